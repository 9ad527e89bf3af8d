use super::*;
use crate::io::input::{Bytes, Intake, plain_text};

#[test]
fn encodings_and_line_endings_change_nothing() {
    // Long enough that characters and line endings straddle the blocks that are recoded.
    let text = fill(&format!("name,puzzle,solution\n{}", "é😀 and more,$P,$S\n".repeat(1500)));
    let marked = format!("\u{feff}{text}");
    for file in [
        marked.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        text.replacen('\n', "\r", 1).replace('\n', "\r\n").into_bytes(),
        write::utf16(&marked, u16::to_be_bytes),
        write::utf16(&marked.replace('\n', "\r\n"), u16::to_le_bytes),
    ] {
        let all = read(file);
        assert_eq!(seen(&all), [PAIR; 1500]);
        assert!((2..).zip(&all.records).all(|(line, r)| position(&r.source, 0) == (line, 13)));
    }
}

#[test]
fn a_regular_file_stays_a_file_past_its_byte_order_mark() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, fill(&format!("\u{feff}{}", "$P,$S\r\n".repeat(3000)))).unwrap();
    let bytes = plain_text(Intake::of_path(file.path()).unwrap()).unwrap().into_bytes();
    assert!(matches!(bytes, Bytes::File { start: 3, .. }));
}

#[test]
fn formats_that_are_not_read_are_refused_by_name() {
    let cases: [(&[u8], _, _); 12] = [
        (b"p\0u\0z\0z\0l\0e\0s\0,\0", "UTF-16 text with no byte-order mark", false),
        (b"\0\0\0\x18ftypheic", "HEIC picture, which is not read; convert it to JPEG", true),
        (b"GIF89a", "GIF picture", true),
        (b"\0\x01\x02\x03\0\0\0\x01", "binary data", true),
        (b"", "empty", true),
        (b"<?xml version='1.0'?><ksudoku/>", "<ksudoku>", false),
        (&[0; 100], "only NUL bytes", false),
        (b"\xff\xff\xff\xff\xf8\0\0\0\x10\0\0\0", "Arrow stream", false),
        (b"\x5d\0\0\x80\0", "LZMA", false),
        (b"\xfd7zXZ\0\0", "xz archive", false),
        (b"\xd0\xcf\x11\xe0\xa1", ".xls", false),
        (b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46", "PyTorch", false),
    ];
    for (bytes, name, is_skipped_in_a_folder) in cases {
        let all = read(bytes);
        assert_refused(&all, name);
        assert_eq!(all.errors[0].holds_no_grid(), is_skipped_in_a_folder, "{name}");
    }
    assert_eq!(records(r#"{"cells": [{"value": 4}, {"value": 2}]}"#), [""; 0]);
}

#[test]
fn a_few_grids_before_many_nul_bytes_are_still_text() {
    assert_eq!(records(&format!("$P\n$P\n{}", "\0".repeat(900))), [PUZZLE, PUZZLE, "malformed"]);
}

#[test]
fn a_column_cannot_be_chosen_from_plain_text() {
    assert_refused(&read_with("no table here", &columns(Some("grid"), None)), "no column `grid`");
}

#[cfg(not(feature = "compressed"))]
#[test]
fn a_format_left_out_of_the_build_names_its_feature() {
    assert_refused(&read(b"\x1f\x8b\x08"), "`compressed` feature");
}
