//! Turns the network's outputs into a symbol for each cell, with how sure that is.

use super::super::statistics::mean;
use super::crops::Crops;
use super::geometry::point;
use super::network;

/// The network's classes, as in `training/samples.py`.
const SYMBOLS: [&str; 25] = [
    "", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "A",
    "B", "C", "D", "E", "F", "G", "0",
];
const NUMBERS: std::ops::Range<usize> = 10..17;
const LETTERS: std::ops::Range<usize> = 17..25;
pub(super) const MARKINGS: [&str; 3] = ["cages", "lines", "marks between cells"];

/// A cell that is less sure than this at first sight is looked at again, moved a little each way.
const SURE_AT_ONCE: f32 = 0.99;
const FURTHER_LOOKS: [(f32, f32, f32); 4] =
    [(0.05, 0.04, 1.06), (-0.05, -0.04, 1.06), (0.04, -0.05, 0.94), (-0.04, 0.05, 0.94)];

/// What the network makes of one cell, as probabilities.
#[derive(Clone)]
struct Look {
    symbols: [f32; SYMBOLS.len()],
    /// Quarter turns anticlockwise.
    turns: [f32; 4],
    handwritten: f32,
    markings: [f32; MARKINGS.len()],
}

impl Look {
    fn at(crops: &Crops, cell: usize, (x, y, zoom): (f32, f32, f32)) -> Self {
        let outputs = network::run(&crops.input(cell, point(x, y), zoom));
        let (symbols, rest) = outputs.split_at(SYMBOLS.len());
        let chance = |at: usize| 1.0 / (1.0 + (-rest[at]).exp());
        Self {
            symbols: shares(std::array::from_fn(|at| symbols[at])),
            turns: shares(std::array::from_fn(|at| rest[at])),
            handwritten: chance(4),
            markings: [5, 6, 7].map(chance),
        }
    }
}

fn shares<const N: usize>(outputs: [f32; N]) -> [f32; N] {
    let most = outputs.into_iter().fold(f32::MIN, f32::max);
    let powers = outputs.map(|it| (it - most).exp());
    powers.map(|it| it / powers.iter().sum::<f32>())
}

fn highest(values: impl IntoIterator<Item = f32>) -> (usize, f32) {
    values.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
}

pub(super) struct Digit {
    /// Empty for a blank.
    pub symbol: &'static str,
    /// This and the rest are from 0 to 1.
    pub sureness: f32,
    pub handwritten: f32,
    pub markings: [f32; MARKINGS.len()],
}

/// How many quarter turns anticlockwise the digits lie, judged by the clearest cells.
pub(super) fn turns(crops: &Crops) -> usize {
    let mut cells: Vec<usize> = (0..crops.contrasts.len()).collect();
    cells.sort_by(|&a, &b| crops.contrasts[b].total_cmp(&crops.contrasts[a]));
    // Most pictures are upright, which settles it where the digits look the same either way.
    let mut votes = [2.0, 0.0, 0.0, 0.0];
    for &cell in cells.iter().take(30).filter(|&&it| crops.contrasts[it] > 0.3) {
        let look = Look::at(crops, cell, (0.0, 0.0, 1.0));
        let filled = 1.0 - look.symbols[0];
        votes.iter_mut().zip(look.turns).for_each(|(sum, it)| *sum += filled * (it + 0.02).ln());
        let best = highest(votes).1;
        if votes.iter().filter(|&&it| it > best - 15.0).count() == 1 {
            break;
        }
    }
    highest(votes).0
}

pub(super) fn read(crops: &Crops) -> Vec<Digit> {
    let cells = 0..crops.contrasts.len();
    let first: Vec<Look> = cells.map(|cell| Look::at(crops, cell, (0.0, 0.0, 1.0))).collect();
    let expected = expected_symbols(crops.mesh.size, &first);
    let digit = |looks: &[Look]| {
        let over = |value: &dyn Fn(&Look) -> f32| mean(looks.iter().map(value));
        let chance = |look: &Look, at: usize| {
            // A symbol that the grid should not have is never the guess, but does cast doubt.
            let weight = |at: usize| look.symbols[at] * if expected[at] { 1.0 } else { 0.1 };
            if expected[at] {
                weight(at) / (0..SYMBOLS.len()).map(weight).sum::<f32>()
            } else {
                0.0
            }
        };
        let (best, sureness) = highest((0..SYMBOLS.len()).map(|at| over(&|it| chance(it, at))));
        let markings = [0, 1, 2].map(|at| over(&|it| it.markings[at]));
        Digit { symbol: SYMBOLS[best], sureness, handwritten: over(&|it| it.handwritten), markings }
    };
    let settle = |(cell, look): (usize, Look)| {
        let mut looks = vec![look];
        if digit(&looks).sureness < SURE_AT_ONCE {
            looks.extend(FURTHER_LOOKS.map(|it| Look::at(crops, cell, it)));
        }
        digit(&looks)
    };
    first.into_iter().enumerate().map(settle).collect()
}

/// Any grid may hold 1 to 9. A large one also has numbers or letters, whichever it shows more of.
fn expected_symbols(size: usize, looks: &[Look]) -> [bool; SYMBOLS.len()] {
    let seen = |range: &std::ops::Range<usize>| -> f32 {
        looks.iter().flat_map(|it| &it.symbols[range.clone()]).sum()
    };
    let further = if seen(&NUMBERS) > seen(&LETTERS) { NUMBERS } else { LETTERS };
    std::array::from_fn(|at| at < NUMBERS.start || size > 9 && further.contains(&at))
}
