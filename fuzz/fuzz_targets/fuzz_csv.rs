//! CSV, with a grid or a cell in each field.
#![no_main]

use sudoku_check::fuzzing::{InputFormat, run};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run(bytes, Some(InputFormat::Csv)));
