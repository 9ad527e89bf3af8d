//! NumPy arrays. The first line is the header, and the rest is the numbers.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let header = bytes.iter().position(|&byte| byte == b'\n').map_or(bytes.len(), |end| end + 1);
    let file = [b"\x93NUMPY\x01\0", &(header as u16).to_le_bytes()[..], bytes].concat();
    sudoku_check::fuzzing::run(&file, None);
});
