//! OpenSudoku's XML.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sudoku_check::fuzzing::run(&[b"<opensudoku>", bytes].concat(), None);
});
