//! Solo's game ids. The link makes any text count as one.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sudoku_check::fuzzing::run(&[b"https://example.org/solo.html#", bytes].concat(), None);
});
