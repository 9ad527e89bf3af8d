//! Puzzle links, and the lz-string payloads in them.
#![no_main]

use sudoku_check::fuzzing::run;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(&[b"https://sudokupad.app/", bytes].concat(), None);
    run(&[b"https://f-puzzles.com/?load=", bytes].concat(), None);
});
