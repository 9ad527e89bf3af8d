//! Any bytes: detection and text encodings, and with `--features binary` archives and Parquet.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sudoku_check::fuzzing::run(bytes, None));
