//! JSON, as one document and line by line.
#![no_main]

use sudoku_check::fuzzing::{InputFormat, run};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes, Some(InputFormat::Json));
    run(bytes, Some(InputFormat::Jsonl));
});
