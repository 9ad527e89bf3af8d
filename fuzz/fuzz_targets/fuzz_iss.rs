//! Interactive Sudoku Solver text, and its killer notations.
#![no_main]

use sudoku_check::fuzzing::run;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes, None);
    run(&[b".AntiKing\n", bytes].concat(), None);
});
