//! Writes small PDFs, and makes pictures of them.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};

use crate::model::BoxShape;

/// A cell's side, on a page that is 600 each way.
pub(super) const CELL: f64 = 30.0;

/// A PDF of these page contents. `more` are objects from number 4 on, and `/More` names the first.
pub(super) fn pdf_with(pages: &[String], more: &[Vec<u8>]) -> Vec<u8> {
    let first = 4 + more.len();
    let kids: String = (0..pages.len()).map(|it| format!("{} 0 R ", first + 2 * it)).collect();
    let mut objects: Vec<Vec<u8>> = vec![
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/Kids[{kids}]/Count {}>>", pages.len()).into(),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".into(),
    ];
    objects.extend_from_slice(more);
    for content in pages {
        let resources = "/Resources<</Font<</F 3 0 R>>/XObject<</More 4 0 R>>>>";
        let next = objects.len() + 2;
        objects.push(
            format!(
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 600]{resources}/Contents {next} 0 R>>"
            )
            .into(),
        );
        objects.push(stream("", content.as_bytes()));
    }
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::from("0000000000 65535 f \n"));
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (count, start) = (objects.len() + 1, file.len());
    let trailer = format!("trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n");
    [file, format!("xref\n0 {count}\n{table}{trailer}").into()].concat()
}

pub(super) fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_with(pages, &[])
}

pub(super) fn stream(keys: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{keys}/Length {}>>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"]
        .concat()
}

/// Moves what is drawn so that its origin is `x` from the left and `y` from the top.
pub(super) fn at(x: f64, y: f64, content: &str) -> String {
    format!("q 1 0 0 1 {x} {} cm {content} Q ", 600.0 - y)
}

/// Text that starts `x` cells across and `y` cells down.
pub(super) fn text(x: f64, y: f64, size: f64, words: &str) -> String {
    format!("BT /F {size} Tf {} {} Td ({words}) Tj ET ", x * CELL, -y * CELL)
}

pub(super) fn line(from: (f64, f64), to: (f64, f64), width: f64) -> String {
    format!(
        "{width} w {} {} m {} {} l S ",
        from.0 * CELL,
        -from.1 * CELL,
        to.0 * CELL,
        -to.1 * CELL
    )
}

pub(super) fn shade(cells: impl IntoIterator<Item = usize>, colour: &str) -> String {
    let square = |cell: usize| {
        format!("{} {} {CELL} -{CELL} re ", (cell % 9) as f64 * CELL, (cell / 9) as f64 * -CELL)
    };
    format!("q {colour} rg {} f Q ", cells.into_iter().map(square).collect::<String>())
}

/// Thin lines, and thick ones between cells of different regions.
pub(super) fn lines(size: usize, region: impl Fn(usize, usize) -> usize) -> String {
    let mut content = String::new();
    for (line_at, cell) in (0..=size).flat_map(|it| (0..size).map(move |cell| (it, cell))) {
        let (a, b, is_border) = (line_at as f64, cell as f64, line_at % size == 0);
        let width = |differs: &dyn Fn() -> bool| if is_border || differs() { 2.2 } else { 0.6 };
        content += &line(
            (b, a),
            (b + 1.0, a),
            width(&|| region(line_at - 1, cell) != region(line_at, cell)),
        );
        content += &line(
            (a, b),
            (a, b + 1.0),
            width(&|| region(cell, line_at - 1) != region(cell, line_at)),
        );
    }
    content
}

pub(super) fn boxes(shape: BoxShape) -> String {
    lines(shape.size(), |row, column| row / shape.rows * 100 + column / shape.columns)
}

pub(super) fn digits(cells: &str) -> String {
    let size = cells.len().isqrt();
    let digit = |(cell, it): (usize, char)| {
        text((cell % size) as f64 + 0.31, (cell / size) as f64 + 0.74, 20.0, &it.to_string())
    };
    cells.chars().enumerate().filter(|it| it.1 != '.').map(digit).collect()
}

pub(super) fn grid(cells: &str) -> String {
    boxes(BoxShape::usual(cells.len().isqrt()).unwrap()) + &digits(cells)
}

/// A page with this near its top left.
pub(super) fn page(content: &str) -> Vec<u8> {
    pdf(&[at(60.0, 60.0, content)])
}

/// The top left of that page as a picture, with about 100 pixels a cell.
pub(super) fn picture(content: &str, cells: u32) -> RgbImage {
    let whole = super::super::vector::pdf::painted(page(content));
    image::imageops::crop_imm(&whole, 100, 100, 100 * cells + 200, 100 * cells + 200).to_image()
}

pub(super) fn file(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub(super) fn png(picture: &RgbImage) -> Vec<u8> {
    file(picture, ImageFormat::Png)
}
