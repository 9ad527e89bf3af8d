//! Tells a player's digits from the givens in a picture: they are handwritten, or in another style.

use super::super::grid::{CellReading, Writer};
use super::super::statistics::{mean, quantile};
use super::super::writers::{self, CellStyle};
use super::colours;
use super::crops::Crops;
use super::digits::Digit;

/// These are logarithms of the odds that a digit is handwritten. One that is nearer to even than the
/// first is in doubt. The second is all that any one measure may add.
const IN_DOUBT: f32 = 0.7;
const MOST_FROM_A_MEASURE: f32 = 2.5;

pub(super) fn assign(cells: &mut [CellReading], crops: &Crops, digits: &[Digit]) {
    let filled: Vec<usize> = (0..cells.len()).filter(|&it| !cells[it].symbol.is_empty()).collect();
    let count = |least: f32| filled.iter().filter(|&&it| digits[it].handwritten > least).count();
    // Blur or a fancy font makes the odd printed digit look written, but seldom plainly so.
    let has_handwriting =
        count(0.8) > 2 + filled.len() / 15 || count(0.97) > 0 && crops.flat.is_none();
    let hues: Vec<[f32; 2]> = filled.iter().map(|&it| colours::ink_hue(crops, it)).collect();
    let by_colour = || {
        let coloured = hues_apart(&hues)?.into_iter();
        Some(
            coloured
                .map(|it| if it { Writer::Player } else { Writer::Printer })
                .collect::<Vec<_>>(),
        )
    };
    let mut told = None;
    if has_handwriting {
        let measures = |(&cell, hue): (&usize, &[f32; 2])| {
            [crops.contrasts[cell] / 0.06, hue[0] / 3.0, hue[1] / 3.0]
        };
        let measures: Vec<[f32; 3]> = filled.iter().zip(&hues).map(measures).collect();
        let all = by_hand(
            &filled.iter().map(|&it| digits[it].handwritten).collect::<Vec<_>>(),
            &measures,
        );
        let printed = all.iter().filter(|it| **it == Writer::Printer).count();
        told = (printed >= crops.mesh.size / 2 && printed * 8 >= filled.len()).then_some(all);
    }
    match (told, &crops.flat) {
        (Some(told), _) => filled.iter().zip(told).for_each(|(&cell, it)| cells[cell].writer = it),
        (None, Some(flat)) => {
            let usual = quantile(flat.glyphs.iter().flatten().map(|it| it.weight), 0.5);
            let style = |cell: usize| CellStyle {
                paper: flat.tones[cell].paper,
                ink: flat.tones[cell].ink,
                weight: flat.glyphs[cell].map_or(usual, |it| it.weight),
            };
            writers::assign(cells, &(0..cells.len()).map(style).collect::<Vec<_>>());
        }
        // A puzzle that was copied out by hand can be told from its answer only by the pen.
        (None, None) => {
            let told = by_colour().filter(|it| !has_handwriting || it.contains(&Writer::Player));
            let told = told.unwrap_or_else(|| vec![Writer::Unknown; filled.len()]);
            filled.iter().zip(told).for_each(|(&cell, it)| cells[cell].writer = it);
        }
    }
}

/// The network has judged each digit by its shape. The board's print also shares one tone and one
/// hue, and its handwriting others, which settles the digits whose shape leaves doubt.
/// Each of the `measures` is in units of its usual noise.
fn by_hand(chances: &[f32], measures: &[[f32; 3]]) -> Vec<Writer> {
    let spread = |at: usize, is_written: bool| {
        let own = || {
            measures.iter().zip(chances).filter(|it| (*it.1 > 0.5) == is_written).map(|it| it.0[at])
        };
        let middle = quantile(own(), 0.5);
        (middle, (1.25 * mean(own().map(|it| (it - middle).abs()))).max(1.0))
    };
    let spreads = [0, 1, 2].map(|at| [false, true].map(|it| spread(at, it)));
    let writer = |(&chance, measures): (&f32, &[f32; 3])| {
        let evidence = |(value, spreads): (&f32, &[(f32, f32); 2])| {
            // With long tails, since a shadow or a smudge may spoil any measure.
            let [printed, written] = spreads.map(|(middle, spread)| {
                -2.5 * (((value - middle) / spread).powi(2) / 4.0).ln_1p() - spread.ln()
            });
            (written - printed).clamp(-MOST_FROM_A_MEASURE, MOST_FROM_A_MEASURE)
        };
        let chance = chance.clamp(0.001, 0.999);
        match (chance / (1.0 - chance)).ln()
            + measures.iter().zip(&spreads).map(evidence).sum::<f32>()
        {
            IN_DOUBT.. => Writer::Player,
            odds if odds > -IN_DOUBT => Writer::Unknown,
            _ => Writer::Printer,
        }
    };
    chances.iter().zip(measures).map(writer).collect()
}

/// Which digits are in another colour than the givens, which are the ones nearest to grey.
/// A hue is red less green, and blue less green. `None` if there is no clear gap between colours.
fn hues_apart(hues: &[[f32; 2]]) -> Option<Vec<bool>> {
    let mut inks: Vec<[f32; 2]> = hues.to_vec();
    inks.sort_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
    inks.truncate(inks.len().div_ceil(4));
    let given = [0, 1].map(|at| quantile(inks.iter().map(|it| it[at]), 0.5));
    let distance = |it: &[f32; 2]| (it[0] - given[0]).hypot(it[1] - given[1]);
    let farthest = hues.iter().map(distance).fold(0.0, f32::max);
    if farthest < 50.0 {
        return Some(vec![false; hues.len()]);
    }
    // The widest gap, by ratio, parts the givens from the rest.
    let mut distances: Vec<f32> = hues.iter().map(|it| distance(it).max(15.0)).collect();
    distances.sort_by(f32::total_cmp);
    let gaps = distances.windows(2).filter(|it| it[0] < 60.0 && it[1] > 35.0);
    let gap = gaps.max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0])))?;
    (gap[1] > 1.3 * gap[0]).then(|| hues.iter().map(|it| distance(it) >= gap[1]).collect())
}
