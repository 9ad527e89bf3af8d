//! Files that are damaged, locked, too large or of another kind.

use std::io::Write;

use flate2::{Compression, write::ZlibEncoder};
use image::{ImageFormat, RgbImage};

use super::super::recognises;
use super::draw::*;
use super::*;

fn packed(data: &[u8], times: usize) -> Vec<u8> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    (0..times).for_each(|_| packer.write_all(data).unwrap());
    packer.finish().unwrap()
}

#[test]
fn only_pictures_and_drawings_are_recognised() {
    for text in [PUZZLE, "<?xml version=\"1.0\"?><opensudoku>", "<!-- <svg> -->", "", "RIFF"] {
        assert!(!recognises(text.as_bytes()), "{text}");
    }
}

#[test]
fn noise_holds_no_grid() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, height) in [(1, 1), (3, 500), (25, 24), (200, 150)] {
        let noise = RgbImage::from_fn(width, height, |_, _| [random.u8(..); 3].into());
        assert!(printout(&png(&noise)).records.is_empty());
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let picture = RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8; 3].into());
    let pictures =
        [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP].map(|it| file(&picture, it));
    for whole in pictures.into_iter().chain([page(&grid(SMALL))]) {
        let message = error(&whole[..whole.len() * 3 / 4]);
        assert!(message.contains("cut short"), "{message}");
    }
    assert!(error(b"<svg><g>").starts_with("the SVG cannot be read"));
}

#[test]
fn too_many_pixels_are_refused_from_the_header() {
    let mut jpeg = file(&RgbImage::new(8, 8), ImageFormat::Jpeg);
    let frame = memchr::memmem::find(&jpeg, b"\xff\xc0").unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[0x27, 0x10, 0x27, 0x10]);
    assert!(error(&jpeg).contains("10000x10000 pixels"));
    let image = stream("/Subtype/Image/Width 90000/Height 90000", b"");
    assert!(error(&pdf_with(&["/More Do".into()], &[image])).contains("90000x90000 pixels"));
}

#[test]
fn too_many_pages_are_refused() {
    assert_eq!(
        error(&pdf(&vec![String::new(); 2001])),
        "the PDF has 2001 pages, and the limit is 2000"
    );
}

#[test]
fn a_locked_pdf_says_so() {
    let key = "00".repeat(32);
    let lock = format!(
        "/Root 1 0 R/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>"
    );
    let locked = String::from_utf8(page(&grid(SMALL))).unwrap().replace("/Root 1 0 R", &lock);
    assert!(error(locked.as_bytes()).starts_with("the PDF is encrypted"));
}

#[test]
fn a_part_that_does_not_unpack_is_not_read_as_blank_cells() {
    let form = |data: &[u8]| {
        let form = stream("/Subtype/Form/BBox[0 -200 200 0]/Filter/FlateDecode", data);
        pdf_with(&[at(60.0, 60.0, "/More Do")], &[form])
    };
    let mut data = packed(grid(SMALL).as_bytes(), 1);
    assert_eq!(plain_digits(&only_entry(&form(&data))), SMALL);
    assert!(error(&form(&data[..data.len() - 20])).starts_with("the PDF is damaged"));
    *data.iter_mut().nth_back(20).unwrap() ^= 0x55;
    assert!(error(&form(&data)).starts_with("the PDF is damaged"));
}

#[test]
#[ignore = "long"]
fn a_pdf_that_unpacks_or_draws_without_end_is_refused() {
    let twice = packed(&packed(&[b' '; 1 << 20], 200), 1);
    let bomb = stream("/Filter[/FlateDecode/FlateDecode]", &twice);
    assert!(
        error(&pdf_with(&[String::new()], &[bomb]))
            .starts_with("the PDF unpacks to more than 200 MB")
    );
    // Each form draws the next one twice.
    let form = |next: usize| {
        let keys = format!("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</More {next} 0 R>>>>");
        stream(&keys, b"0 0 1 1 re f /More Do /More Do")
    };
    let forms: Vec<Vec<u8>> = (5..45).map(form).collect();
    assert!(error(&pdf_with(&["/More Do".into()], &forms)).contains("draws more than"));
}
