//! Free text: as a file, and as a puzzle's field and a model's answer in a table.
#![no_main]

use sudoku_check::fuzzing::{InputFormat, run};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    run(bytes, None);
    run(bytes, Some(InputFormat::Blocks));
    let field: Vec<u8> =
        bytes.iter().map(|&byte| if byte == b'"' { b'\'' } else { byte }).collect();
    let grids = b"puzzle,answer\n1..4.4..2..3..2.,1234341221434321\n1..4.4..2..3..2.,\"";
    run(&[&grids[..], &field, b"\"\n\"", &field, b"\",\n"].concat(), Some(InputFormat::Csv));
});
