//! Pictures, read by the network. It is slow without optimisation, so most of these are long.

use image::{ImageFormat, RgbImage, imageops};

use super::draw::*;
use super::*;
use crate::judge::{Claim, judge};
use crate::model::{BoxShape, Expect, Side, Status};
use crate::settings::Settings;

/// As a phone sees it: at an angle, on bent paper, half in shadow, with noise.
fn photographed(flat: &RgbImage) -> RgbImage {
    let mut random = fastrand::Rng::with_seed(1);
    let photo = RgbImage::from_fn(1300, 1300, |x, y| {
        let (x, y) = (x as f32 / 1300.0 - 0.5, y as f32 / 1300.0 - 0.5);
        let depth = 0.85 + 0.25 * y - 0.1 * x;
        let (u, v) = ((x + 0.15 * y) / depth, (y - 0.15 * x) / depth + 0.015 * (6.0 * x).sin());
        let shade = imageops::sample_bilinear(flat, u + 0.5, v + 0.5).map_or(90, |it| it[1]);
        let light = 0.65 + 0.2 * (30.0 * (x + y)).clamp(-1.0, 1.0);
        [((f32::from(shade) * 0.7 + 60.0) * light) as u8 + random.u8(..16); 3].into()
    });
    imageops::thumbnail(&photo, 650, 650)
}

#[test]
fn a_screenshot_is_read() {
    let entry = only_entry(&png(&picture(&grid(SMALL), 4)));
    assert_eq!(plain_digits(&entry), SMALL);
}

#[test]
#[ignore = "long"]
fn a_photo_is_read_with_its_repeat_whichever_way_it_is_turned() {
    let repeat = PUZZLE.replacen(".4", "44", 1);
    let mut photo = photographed(&picture(&grid(&repeat), 9));
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP, ImageFormat::Jpeg] {
        assert_eq!(plain_digits(&only_entry(&file(&photo, format))), repeat);
        photo = imageops::rotate90(&photo);
    }
}

#[test]
#[ignore = "long"]
fn a_mirrored_photo_is_put_right_by_its_exif() {
    let mirrored = file(&imageops::flip_horizontal(&picture(&grid(SMALL), 4)), ImageFormat::Jpeg);
    let exif =
        b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x02\0\0\0\0\0\0";
    assert_eq!(plain_digits(&only_entry(&[&mirrored[..2], exif, &mirrored[2..]].concat())), SMALL);
}

#[test]
#[ignore = "long"]
fn an_apps_highlights_and_pencil_marks_are_not_digits_in_either_theme() {
    let highlight = shade((0..81).filter(|it| it / 9 == 4 || it % 9 == 2), ".85 .9 1")
        + &shade([38], ".7 .8 1");
    let marks = text(0.1, 0.3, 8.0, "2") + &text(0.42, 0.6, 8.0, "5") + &text(2.42, 0.6, 8.0, "5");
    let players = format!("q .1 .3 .9 rg {} Q ", digits(&format!("{}2", ".".repeat(80))));
    let mut screen = picture(&(highlight + &grid(PUZZLE) + &marks + &players), 9);
    for _ in ["light", "dark"] {
        let entry = only_entry(&png(&screen));
        assert_eq!(plain_digits(&entry), PUZZLE);
        assert_eq!(spelled(&entry, Side::Answer), PUZZLE[..80].to_owned() + "2");
        imageops::invert(&mut screen);
    }
}

#[test]
#[ignore = "long"]
fn a_players_digits_are_told_by_their_tone_their_weight_or_their_tile() {
    let entered: String = PUZZLE
        .chars()
        .zip("123456789.".chars().cycle())
        .map(|(given, it)| if given == '.' { it } else { '.' })
        .collect();
    let tiles = shade(PUZZLE.match_indices(|it| it != '.').map(|it| it.0), ".85 .85 .85");
    let styles = [
        grid(PUZZLE) + ".5 g ",
        format!("{} q 1 w 2 Tr {} Q ", boxes(BoxShape::CLASSIC), digits(PUZZLE)),
        tiles + &grid(PUZZLE),
    ];
    for givens in styles {
        let entry = only_entry(&png(&picture(&(givens + &digits(&entered)), 9)));
        assert_eq!(plain_digits(&entry), PUZZLE);
        assert!(entry.answer.is_some());
    }
}

#[test]
#[ignore = "long"]
fn several_grids_of_any_size_are_read_in_order() {
    let six = "62.5.3.1..4.5...3..6..2.1..346..6..5";
    let right = format!("q 1 0 0 1 210 0 cm {} Q ", grid(&six.replace('6', "4")));
    let records = printout(&png(&picture(&(right + &grid(six)), 13))).records;
    let read: Vec<String> = records.iter().map(|it| plain_digits(entry(it))).collect();
    assert_eq!(read, [six.to_owned(), six.replace('6', "4")]);
    let sixteen: String = "1.2A3.B4.5C.6D7.E8.F9G.".chars().cycle().take(256).collect();
    assert_eq!(plain_digits(&only_entry(&png(&picture(&grid(&sixteen), 16)))), sixteen);
}

#[test]
#[ignore = "long"]
fn a_digit_printed_over_another_is_unsure() {
    let first =
        |digit: &str| format!("q .3 g {} Q ", digits(&(digit.to_owned() + &".".repeat(80))));
    let entry = only_entry(&png(&picture(&(first("4") + &first("7") + &grid(PUZZLE)), 9)));
    assert_eq!(entry.unsure_on(Side::Puzzle), [0]);
}

#[test]
#[ignore = "long"]
fn a_variant_is_never_read_as_a_classic() {
    let jigsaw = lines(9, |row, column| (row + column % 2) / 3 * 3 + column / 3) + &digits(PUZZLE);
    let cage = |x: usize, y: usize| {
        format!("q [2 2] 0 d .5 w {} -{} 54 -24 re S Q ", 30 * x + 3, 30 * y + 3)
    };
    let thermometer = format!("q .7 G {} Q ", line((0.5, 0.5), (4.5, 0.5), 8.0));
    let windows = (0..45).filter(|it| it / 9 % 4 != 0 && it % 9 % 4 != 0);
    let samurai = format!(
        "q .7 0 0 .7 0 0 cm {} 1 0 0 1 180 -180 cm {} Q ",
        grid(PUZZLE),
        boxes(BoxShape::CLASSIC)
    );
    let cases = [
        (jigsaw, "odd regions"),
        (grid(PUZZLE) + &cage(0, 0) + &cage(3, 4) + &cage(6, 7), "cages"),
        (thermometer + &grid(PUZZLE), "lines"),
        (grid(PUZZLE) + &line((0.0, 0.0), (9.0, 9.0), 1.0), "the diagonal line from r1c1"),
        (shade(windows, ".8 .8 .8") + &grid(PUZZLE), "shading"),
    ];
    for (content, name) in cases {
        let records = printout(&png(&picture(&content, 11))).records;
        assert!(records.len() == 1 && markings(entry(&records[0])).contains(&name), "{name}");
    }
    // Overlapping grids may be seen as one that goes on, or as a larger one with odd regions.
    let records = printout(&png(&picture(&samurai, 11))).records;
    let is_in_doubt = |it: &Record| entry(it).is_marked_print() || entry(it).not_read().is_some();
    assert!(!records.is_empty() && records.iter().all(is_in_doubt));
}

#[test]
#[ignore = "long"]
fn a_scanned_page_is_read_as_a_picture() {
    let jpeg = file(&picture(&grid(PUZZLE), 9), ImageFormat::Jpeg);
    let keys = "/Subtype/Image/Width 1100/Height 1100/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode";
    let scan = pdf_with(&["400 0 0 400 50 50 cm /More Do".into()], &[stream(keys, &jpeg)]);
    let records = read(&scan, &PrintOptions { wants_crops: true, ..PrintOptions::default() })
        .unwrap()
        .records;
    assert_eq!(plain_digits(entry(&records[0])), PUZZLE);
    let place = records[0].source.printed().unwrap();
    assert!(place.recognised && place.crop.as_ref().unwrap().starts_with(b"\xff\xd8"));
}

#[test]
#[ignore = "long"]
fn grids_that_nearly_touch_are_read_apart() {
    let second = PUZZLE.replace('4', "2");
    let right = format!("q 1 0 0 1 279 0 cm {} Q ", grid(&second));
    let both = format!("q .8 0 0 .8 0 0 cm {}{right} Q ", grid(PUZZLE));
    let records = printout(&png(&picture(&both, 15))).records;
    let read: Vec<String> = records.iter().map(|it| plain_digits(entry(it))).collect();
    assert_eq!(read, [PUZZLE, &second]);
}

#[test]
#[ignore = "long"]
fn a_tiny_digit_is_never_a_sure_blank() {
    let digit = |(cell, it): (usize, char)| {
        text((cell % 9) as f64 + 0.44, (cell / 9) as f64 + 0.58, 6.5, &it.to_string())
    };
    let digits: String = PUZZLE.chars().enumerate().filter(|it| it.1 != '.').map(digit).collect();
    let screen = imageops::thumbnail(&picture(&(boxes(BoxShape::CLASSIC) + &digits), 9), 700, 700);
    let entry = only_entry(&png(&screen));
    for (cell, (read, printed)) in
        spelled(&entry, Side::Puzzle).chars().zip(PUZZLE.chars()).enumerate()
    {
        assert!(read == printed || entry.unsure_on(Side::Puzzle).contains(&cell), "{cell}");
    }
}

#[test]
#[ignore = "long"]
fn givens_in_another_colour_do_not_make_a_proper_puzzle_fail() {
    const PROPER: &str =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let (black, blue) = (format!("{:.<81}", &PROPER[..54]), format!("{:.>81}", &PROPER[54..]));
    let screen = png(&picture(&format!("{} .1 .3 .9 rg {}", grid(&black), digits(&blue)), 9));
    let record = printout(&screen).records.remove(0);
    assert_eq!(spelled(entry(&record), Side::Puzzle), black);
    let Settings { claim, limits, .. } = Settings::default();
    let verdict = judge(&record, Claim { expect: Expect::Unique, ..claim }, &limits);
    assert_eq!(verdict.outcome().status(), Status::Undecided);
}

#[test]
#[ignore = "long"]
fn a_digit_so_bold_that_it_covers_most_of_its_cells_middle_is_not_lost() {
    let eight = PUZZLE.find('8').unwrap();
    let (x, y) = ((eight % 9) as f64, (eight / 9) as f64);
    let bold = format!("q 2 Tr 2.6 w {} Q ", text(x + 0.24, y + 0.84, 28.0, "8"));
    let entry = only_entry(&png(&picture(&(grid(&PUZZLE.replacen('8', ".", 1)) + &bold), 9)));
    let all = entry.grid_on(Side::Answer).or(entry.grid_on(Side::Puzzle)).unwrap().0;
    assert_eq!(all[eight], 8);
}
