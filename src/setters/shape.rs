//! A shape with writing on it, which the editors can turn by any angle.

use crate::model::{DrawnShape, Mark, Outline};

/// What `>` becomes with each quarter turn clockwise.
const SIGNS: [&str; 4] = [">", "v", "<", "^"];

/// The marks that it shows, unless it stands at an angle that no convention has.
pub(super) fn marks(
    mut shape: DrawnShape,
    degrees: f64,
    writing: Option<String>,
) -> Option<Vec<Mark>> {
    let eighths = degrees.rem_euclid(360.0) / 45.0;
    let is_regular = shape.width == shape.height;
    match (eighths.fract() == 0.0).then_some(eighths as usize % 4) {
        _ if is_regular && shape.outline == Outline::Round => {}
        Some(0) => {}
        Some(2) => (shape.width, shape.height) = (shape.height, shape.width),
        Some(_) if is_regular => shape.outline = Outline::Diamond,
        _ => return None,
    }
    let text = match writing.filter(|it| !it.is_empty()) {
        Some(sign) if eighths != 0.0 => {
            let at = SIGNS.iter().position(|it| *it == sign).filter(|_| eighths % 2.0 == 0.0)?;
            Some(SIGNS[(at + eighths as usize / 2) % SIGNS.len()].into())
        }
        writing => writing,
    };
    let text = text.map(|text| Mark::Text { centre: shape.centre, text });
    let has_area = shape.width > 0.0 && shape.height > 0.0;
    Some(has_area.then_some(Mark::Shape(shape)).into_iter().chain(text).collect())
}
