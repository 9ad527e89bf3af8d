//! Tells a player's digits from the givens: they are handwritten, or in another colour.

use super::super::grid::hues_apart;
use super::colours;
use super::crops::Crops;
use super::digits::Digit;
use super::pixels::Pixels;

/// For each cell, whether what it holds is a player's. `None` if that cannot be told.
pub(super) fn by_player(pixels: &Pixels, crops: &Crops, digits: &[Digit]) -> Option<Vec<bool>> {
    let filled = || digits.iter().filter(|it| !it.symbol.is_empty());
    let count =
        |range: std::ops::Range<f32>| filled().filter(|it| range.contains(&it.handwritten)).count();
    let (printed, unclear, written) = (count(0.0..0.2), count(0.2..0.8), count(0.8..2.0));
    let by_hand = || {
        let is_clear = unclear <= 1 + (printed + written) / 30 && printed >= crops.mesh.size / 2;
        let is_written = |it: &Digit| it.symbol.is_empty() || it.handwritten > 0.5;
        is_clear.then(|| digits.iter().map(is_written).collect())
    };
    if written > 2 {
        return by_hand();
    }
    let hue = |(cell, it): (usize, &Digit)| {
        (!it.symbol.is_empty()).then(|| colours::ink_hue(pixels, crops, cell))
    };
    let coloured = hues_apart(&digits.iter().enumerate().map(hue).collect::<Vec<_>>())?;
    // Blur makes the odd printed digit look written, but seldom plainly so.
    if coloured.contains(&true) || count(0.95..2.0) == 0 { Some(coloured) } else { by_hand() }
}
