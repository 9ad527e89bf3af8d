//! Our own puzzle file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sudoku_check::fuzzing::run(&[b"sudoku-format = 1\n", bytes].concat(), None);
});
