//! Nothing on a page is lost in silence, and only what can be seen is read.

use image::{ImageFormat, imageops};

use super::draw::*;
use super::*;

fn causes(bytes: &[u8]) -> Vec<String> {
    let cause = |it: &Record| entry(it).not_read().map_or("read".to_owned(), |why| why.to_string());
    printout(bytes).records.iter().map(cause).collect()
}

/// A form that is painted over a page in this blend mode.
fn blended(content: &str, mode: &str) -> Vec<u8> {
    let keys =
        format!("/Subtype/Form/BBox[0 -300 300 0]/Resources<</ExtGState<</G<</BM/{mode}>>>>>>");
    stream(&keys, format!("/G gs {content}").as_bytes())
}

#[test]
fn a_highlight_hides_no_digit_but_paint_of_its_colour_leaves_doubt() {
    let marked = |mode| {
        let pen = blended("1 1 0 rg 34 -26 22 22 re f", mode);
        only_entry(&pdf_with(&[at(60.0, 60.0, &(grid(SMALL_WITH_SECOND) + "/More Do"))], &[pen]))
    };
    assert_eq!(plain_digits(&marked("Multiply")), SMALL_WITH_SECOND);
    assert_eq!(marked("Normal").unsure_on(Side::Puzzle), [1]);
}

const SMALL_WITH_SECOND: &str = "13.4.4..2..3..2.";

#[test]
fn a_grid_that_runs_off_the_page_or_has_no_digits_is_not_read() {
    let whole = at(20.0, 20.0, &grid(SMALL));
    let mut cut = causes(&pdf(&[whole.clone() + &at(200.0, 500.0, &grid(PUZZLE))]));
    cut.sort();
    assert!(cut[1] == "read" && cut[0].starts_with("a grid runs off the page"), "{cut:?}");
    let empty = causes(&pdf(&[whole, at(20.0, 20.0, &grid(&".".repeat(81)))]));
    assert!(empty[1].starts_with("a grid has no digits"), "{empty:?}");
}

#[test]
fn styling_that_the_library_drops_leaves_an_svg_unread() {
    let styles = [
        "text:not(.a){display:none}",
        "text{fill:var(--ink)}",
        "@media screen{text{opacity:0}}",
        "svg{background:#222}",
        "text{fill:oklch(1 0 0)}",
    ];
    for style in styles {
        let styled = drawings::svg(|_| "black").replace("</style>", &format!("{style}</style>"));
        assert!(causes(styled.as_bytes())[0].starts_with("the SVG uses"), "{style}");
    }
}

#[test]
fn instructions_that_break_off_are_damage() {
    let content = grid(SMALL);
    let (start, end) = content.split_at(content.rfind("BT").unwrap());
    for damage in ["\0".repeat(40), "#?% \n@@ ".to_owned(), "(".to_owned(), "/Lost Do ".to_owned()]
    {
        assert_eq!(error(&page(&format!("{start}{damage}{end}"))), "page 1 of the PDF is damaged");
    }
}

#[test]
#[ignore = "long"]
fn a_book_with_one_grid_spoiled_is_never_wholly_read() {
    let mut random = fastrand::Rng::with_seed(21);
    let blurred =
        imageops::fast_blur(&imageops::thumbnail(&picture(&grid(PUZZLE), 9), 275, 275), 5.0);
    let keys = "/Subtype/Image/Width 275/Height 275/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode";
    let scan = [stream(keys, &file(&blurred, ImageFormat::Jpeg))];
    let is_wholly_read = |pages: &[String]| {
        let is_clear = |it: &Record| entry(it).unread.is_empty() && !entry(it).is_unsure();
        read(&pdf_with(pages, &scan), &PrintOptions::default())
            .is_ok_and(|it| it.records.iter().all(is_clear))
    };
    let whole = vec![at(60.0, 60.0, &grid(PUZZLE)); 3];
    assert!(is_wholly_read(&whole));
    for round in 0..18 {
        let (x, y, side) = (random.u32(..150), random.u32(..150), random.u32(60..280));
        let spoiled = match round % 6 {
            0 => format!("{} 1 g {x} -{y} {side} -{side} re f", grid(PUZZLE)),
            1 => format!("{} .2 g -50 -{y} 500 -{side} re f", grid(PUZZLE)),
            2 => "330 0 0 330 -30 -300 cm /More Do".to_owned(),
            3 => digits(PUZZLE),
            4 => boxes(crate::model::BoxShape::CLASSIC),
            _ => format!("1 0 0 1 {} 0 cm {}", 300 + 2 * x, grid(PUZZLE)),
        };
        let mut pages = whole.clone();
        pages[random.usize(..3)] = at(60.0, 60.0, &spoiled);
        assert!(!is_wholly_read(&pages), "round {round}");
    }
}
