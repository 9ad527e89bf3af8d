//! SudokuMaker's free lines, cages and symbols, as marks.

use serde_json::Value;

use super::MakerConstraint;
use crate::model::{Colour, DrawnShape, Mark, Outline, Point, Polyline};
use crate::setters::json::{is_off, length, text};
use crate::setters::{colour, shape};

const LINES: i64 = 2000;
const CAGES: i64 = 2001;
const SYMBOLS: i64 = 2002;
pub(super) const TYPES: [i64; 3] = [LINES, CAGES, SYMBOLS];

/// The marks of a constraint of one of the [`TYPES`], if they can all be read.
pub(super) fn marks(element: MakerConstraint) -> Option<Vec<Mark>> {
    let field = |key: &str| element.fields.get(key).unwrap_or(&Value::Null);
    match element.kind {
        LINES => element.list("lines").ok()?.iter().map(|it| line(it, field("style"))).collect(),
        CAGES => {
            let cage = |cage: &Value| {
                let text = Some(&cage["value"]).filter(|it| !is_off(it)).map(text);
                let cells = element.cells(&cage["cells"]).ok()?;
                Some(Mark::Cage { cells, text: text.unwrap_or_default() })
            };
            element.list("cages").ok()?.iter().map(cage).collect()
        }
        _ => {
            let symbols =
                element.list("symbols").ok()?.iter().map(|it| symbol(it, field("params")));
            Some(symbols.collect::<Option<Vec<_>>>()?.concat())
        }
    }
}

fn line(points: &Value, style: &Value) -> Option<Mark> {
    let point = |it: &Value| Some(Point::new(length(&it["y"])?, length(&it["x"])?));
    Some(Mark::Line(Polyline {
        points: points.as_array()?.iter().map(point).collect::<Option<_>>()?,
        width: length(&style["thickness"])?,
        colour: colour::read(style.get("color")?)?,
        has_head: false,
    }))
}

/// A symbol is an x, a y, and which of the `styles` it has if not the first.
fn symbol(symbol: &Value, styles: &Value) -> Option<Vec<Mark>> {
    let centre = Point::new(length(&symbol[1])?, length(&symbol[0])?);
    let style = &styles[usize::try_from(symbol[2].as_u64().unwrap_or(0)).ok()?];
    let size = |key: &str| length(&style[key]);
    let (fill, border) = (colour::read(&style["fill"])?, colour::read(&style["stroke"])?);
    let shape =
        |outline, width, height| DrawnShape { outline, centre, width, height, fill, border };
    let (shape, writing) = match style["type"].as_str()? {
        "ellipse" => (shape(Outline::Round, 2.0 * size("rx")?, 2.0 * size("ry")?), None),
        "rectangle" => (shape(Outline::Square, size("width")?, size("height")?), None),
        "text" => {
            let unseen = DrawnShape { fill: Colour::WHITE, ..shape(Outline::Square, 0.0, 0.0) };
            (unseen, Some(text(&style["text"])))
        }
        _ => return None,
    };
    shape::marks(shape, size("angle").unwrap_or(0.0), writing)
}
