//! f-puzzles JSON: as it stands, and as further keys after an empty grid.
#![no_main]

use sudoku_check::fuzzing::run;

const GRID: &[u8] =
    br#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes, None);
    run(&[GRID, bytes, b"}"].concat(), None);
});
