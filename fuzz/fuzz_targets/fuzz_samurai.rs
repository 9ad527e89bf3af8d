//! Drawn samurai. A first one, on one line, settles the format.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    sudoku_check::fuzzing::run(&[&[b'#'; 441][..], b"\n", bytes].concat(), None);
});
