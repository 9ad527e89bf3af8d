//! Turns the network's outputs into a symbol for each cell, with how sure that is.

use super::super::statistics::mean;
use super::crops::{CropView, Crops};
use super::network;

/// The network's classes, as in `training/samples.py`.
const SYMBOLS: [&str; 25] = [
    "", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "A",
    "B", "C", "D", "E", "F", "G", "0",
];
const NUMBERS: std::ops::Range<usize> = 10..17;
const LETTERS: std::ops::Range<usize> = 17..25;
/// A cage, a line, and a sign between two cells.
const MARKINGS: usize = 3;
/// Where a cage's total stands, as in `training/draw_totals.py`.
const CORNER: CropView = CropView::new(-0.23, -0.23, 2.0);
/// On a screen, digits that are lower than this share of the board's are pencil marks, and those
/// that are lower than the next are in doubt.
const PENCIL_MARK: f32 = 0.56;
const FULL_HEIGHT: f32 = 0.66;
/// In cells.
const SMALLEST_WITH_MARKS: f32 = 0.24;

/// A cell that is less sure than this at first sight is looked at again, moved a little each way.
const SURE_AT_ONCE: f32 = 0.99;
const FURTHER_LOOKS: [CropView; 4] = [
    CropView::new(0.05, 0.04, 1.06),
    CropView::new(-0.05, -0.04, 1.06),
    CropView::new(0.04, -0.05, 0.94),
    CropView::new(-0.04, 0.05, 0.94),
];

/// What the network makes of one cell, as probabilities.
#[derive(Clone)]
struct CellGuess {
    symbols: [f32; SYMBOLS.len()],
    /// Quarter turns anticlockwise.
    turns: [f32; 4],
    handwritten: f32,
    markings: [f32; MARKINGS],
}

impl CellGuess {
    fn at(crops: &Crops, cell: usize, view: CropView) -> Self {
        let outputs = network::run(&crops.input(cell, view));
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
    pub markings: [f32; MARKINGS],
}

/// How many quarter turns anticlockwise the digits lie, judged by the clearest cells.
pub(super) fn turns(crops: &Crops) -> usize {
    let mut cells: Vec<usize> = (0..crops.contrasts.len()).collect();
    cells.sort_by(|&a, &b| crops.contrasts[b].total_cmp(&crops.contrasts[a]));
    // Most pictures are upright, which settles it where the digits look the same either way.
    let mut votes = [2.0, 0.0, 0.0, 0.0];
    for &cell in cells.iter().take(30).filter(|&&it| crops.contrasts[it] > 0.3) {
        let look = CellGuess::at(crops, cell, crops.view_of_digits());
        let filled = 1.0 - look.symbols[0];
        votes.iter_mut().zip(look.turns).for_each(|(sum, it)| *sum += filled * (it + 0.02).ln());
        let best = highest(votes).1;
        if votes.iter().filter(|&&it| it > best - 15.0).count() == 1 {
            break;
        }
    }
    highest(votes).0
}

/// `size` is the number of different digits.
pub(super) fn read(crops: &Crops, size: usize) -> Vec<Digit> {
    let cells = 0..crops.contrasts.len();
    let view = crops.view_of_digits();
    let first: Vec<CellGuess> = cells.map(|cell| CellGuess::at(crops, cell, view)).collect();
    let expected = expected_symbols(size, &first);
    let digit = |looks: &[CellGuess]| {
        let over = |value: &dyn Fn(&CellGuess) -> f32| mean(looks.iter().map(value));
        let chance = |look: &CellGuess, at: usize| {
            // A symbol that the grid should not have is never the guess, but does cast doubt.
            let weight = |at: usize| look.symbols[at] * if expected[at] { 1.0 } else { 0.1 };
            if expected[at] {
                weight(at) / (0..SYMBOLS.len()).map(weight).sum::<f32>()
            } else {
                0.0
            }
        };
        let (best, _) = highest((0..SYMBOLS.len()).map(|at| over(&|it| chance(it, at))));
        // One of the moved looks may have caught a line, so the least sure has no say if it agrees.
        let mut chances: Vec<f32> = looks.iter().map(|it| chance(it, best)).collect();
        chances[1..].sort_by(|one, other| other.total_cmp(one));
        chances.pop_if(|least| looks.len() > 1 && *least > 0.5);
        let sureness = mean(chances);
        let markings = [0, 1, 2].map(|at| over(&|it| it.markings[at]));
        Digit { symbol: SYMBOLS[best], sureness, handwritten: over(&|it| it.handwritten), markings }
    };
    let settle = |(cell, look): (usize, CellGuess)| {
        let mut looks = vec![look];
        if digit(&looks).sureness < SURE_AT_ONCE {
            looks.extend(FURTHER_LOOKS.map(|it| CellGuess::at(crops, cell, view.then(it))));
        }
        let mut digit = digit(&looks);
        if view.zoom > 1.0 {
            digit.markings = CellGuess::at(crops, cell, CropView::WHOLE).markings;
        }
        compare_height(&mut digit, crops, cell);
        digit
    };
    first.into_iter().enumerate().map(settle).collect()
}

/// One cell cannot tell a small digit from a large pencil mark, but the rest of its board can.
fn compare_height(digit: &mut Digit, crops: &Crops, cell: usize) {
    let Some(flat) = &crops.flat else { return };
    let Some((usual, _)) = flat.digits else { return };
    // Digits this small leave no room for pencil marks, and the thinnest of them can go unseen.
    if usual < SMALLEST_WITH_MARKS {
        let is_missed = digit.symbol.is_empty() && crops.contrasts[cell] > 0.4;
        digit.sureness *= f32::from(!is_missed);
        return;
    }
    let Some(glyph) = flat.glyphs[cell] else { return };
    let is_number = digit.symbol.starts_with(|it: char| it.is_ascii_digit());
    match glyph.height / usual {
        ..PENCIL_MARK if (is_number || digit.symbol.is_empty()) && glyph.height < 0.3 => {
            (digit.symbol, digit.sureness) = ("", 1.0)
        }
        ..FULL_HEIGHT if is_number && glyph.height < 0.3 => digit.sureness = 0.0,
        0.8..1.25 if digit.symbol.is_empty() && glyph.is_alone => digit.sureness = 0.0,
        _ => {}
    }
}

/// The number in a cell, if it plainly holds one. Those above 16 are all the same to the network.
pub(super) fn number(crops: &Crops, cell: usize, view: CropView) -> Option<usize> {
    let symbols = CellGuess::at(crops, cell, view).symbols;
    let others = symbols[0] + symbols[LETTERS.start..LETTERS.end - 1].iter().sum::<f32>();
    (others < 0.3).then(|| highest(symbols).0)
}

/// The total in a cell's corner, if it has one, and how sure that is.
pub(super) fn total(crops: &Crops, cell: usize) -> (Option<u8>, f32) {
    /// The outputs before those for the tens. The units follow, and then one for no total.
    const BEFORE: usize = SYMBOLS.len() + 4 + 1 + MARKINGS;
    let look = |view: CropView| -> ([f32; 5], [f32; 11]) {
        let outputs = network::run(&crops.input_of_corner(cell, CORNER.then(view)));
        let (tens, units) = outputs[BEFORE..].split_at(5);
        (shares(std::array::from_fn(|at| tens[at])), shares(std::array::from_fn(|at| units[at])))
    };
    let total = |looks: &[([f32; 5], [f32; 11])]| {
        let (tens, of_tens) = highest((0..5).map(|at| mean(looks.iter().map(|it| it.0[at]))));
        match highest((0..11).map(|at| mean(looks.iter().map(|it| it.1[at])))) {
            (10, sureness) => (None, sureness),
            (units, sureness) => (Some((10 * tens + units) as u8), sureness * of_tens),
        }
    };
    let mut looks = vec![look(CropView::WHOLE)];
    if total(&looks).1 < SURE_AT_ONCE {
        looks.extend(FURTHER_LOOKS.map(look));
    }
    total(&looks)
}

/// Any grid may hold 1 to 9. A large one also has numbers or letters, whichever it shows more of.
fn expected_symbols(size: usize, looks: &[CellGuess]) -> [bool; SYMBOLS.len()] {
    let seen = |range: &std::ops::Range<usize>| -> f32 {
        looks.iter().flat_map(|it| &it.symbols[range.clone()]).sum()
    };
    let further = if seen(&NUMBERS) > seen(&LETTERS) { NUMBERS } else { LETTERS };
    std::array::from_fn(|at| at < NUMBERS.start || size > 9 && further.contains(&at))
}
