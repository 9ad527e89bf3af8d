use super::write::{floats, gzip, npy, zip, zstd};
use super::*;

fn csv() -> Vec<u8> {
    fill("$P,$S\n").into_bytes()
}

#[test]
fn joined_streams_are_all_read() {
    assert_eq!(seen(&read(gzip(&csv()).repeat(2))), [PAIR; 2]);
    assert_eq!(seen(&read(zstd(&csv()).repeat(2))), [PAIR; 2]);
}

#[test]
fn a_zip_is_read_like_a_folder() {
    let inner = zip(&[("c.csv", &csv())]);
    let all = read(zip(&[
        ("b.zip", &inner),
        ("a/1.csv", &csv()),
        ("__MACOSX/a", b"\0"),
        ("a/.x", b"\0"),
    ]));
    assert_eq!(seen(&all), [PAIR; 2]);
    assert_eq!(all.members, ["a/1.csv", "b.zip/c.csv"]);
}

#[test]
fn an_archive_that_is_cut_off_is_named() {
    let csv = csv().repeat(3000);
    for file in [gzip(&csv), zstd(&csv), zip(&[("a", &csv)])] {
        for length in [5, file.len() / 2, file.len() - 1] {
            assert_refused(&read(&file[..length]), "cut off");
        }
    }
}

#[test]
fn a_wrong_checksum_is_an_error() {
    let mut file = gzip(&npy("|u1", false, &[5000, 16], &floats(&values(PUZZLE).repeat(5000))));
    let checksum = file.len() - 8;
    file[checksum] ^= 1;
    assert_refused(&read(file), "cannot be unpacked");
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| (0..depth).fold(csv(), |inner, _| gzip(&inner));
    assert_eq!(seen(&read(nested(4))), [PAIR]);
    assert_refused(&read(nested(5)), "limit of 4");
}

#[test]
fn documents_that_are_zips_are_refused_by_name() {
    assert_refused(&read(zip(&[("model/data.pkl", b"")])), "PyTorch");
    assert_refused(&read(zip(&[("word/document.xml", b"")])), "Word");
}

#[test]
fn arrays_in_a_bundle_are_paired_by_content_and_name() {
    let array = |grid| npy("|u1", false, &[1, 16], &floats(&values(grid)));
    let (x, y) = (array(PUZZLE), array(SOLUTION));
    let splits = zip(&[("x_a.npy", &x), ("y_a.npy", &y), ("x_b.npy", &x), ("y_b.npy", &y)]);
    assert_eq!(seen(&read(splits)), [PAIR; 2]);
    let two_answers = zip(&[("inputs.npy", &x), ("labels.npy", &y), ("preds.npy", &x)]);
    assert_refused(&read(&two_answers), "--answer-column");
    assert_eq!(seen(&read_with(&two_answers, &columns(Some("inputs"), Some("labels")))), [PAIR]);
}
