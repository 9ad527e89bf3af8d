//! What a grid's heavy lines say about its boxes or regions.

use super::statistics::quantile;
use crate::model::BoxShape;

/// Cells along the side of a samurai.
pub(super) const SAMURAI_SIDE: usize = 21;
/// A region's border is at least this many times as heavy as the usual line.
const HEAVIER: f32 = 1.3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum PrintedRegions {
    Boxes(BoxShape),
    /// Each cell's region, counted from 0.
    Jigsaw(Vec<usize>),
    Samurai,
    /// Heavy lines that make neither boxes nor regions of the right size.
    Odd,
    /// All lines look alike.
    Unmarked,
}

impl PrintedRegions {
    pub(super) fn boxes(&self, size: usize) -> Option<BoxShape> {
        match self {
            Self::Boxes(shape) => Some(*shape),
            Self::Jigsaw(_) | Self::Samurai => None,
            Self::Odd | Self::Unmarked => BoxShape::usual(size),
        }
    }
}

/// Whether a cell of the square round a samurai is in one of its five grids.
pub(super) fn is_in_samurai(cell: usize) -> bool {
    let (row, column) = (cell / SAMURAI_SIDE / 3, cell % SAMURAI_SIDE / 3);
    (row != 3 || (2..5).contains(&column)) && (column != 3 || (2..5).contains(&row))
}

/// `weight` gives the ink in one side of a cell. It takes 0 for a level line or 1 for an upright
/// one, the line's number from 0, and how many cells along that line the side is.
pub(super) fn of(size: usize, weight: impl Fn(usize, usize, usize) -> f32) -> PrintedRegions {
    let weights = [0, 1].map(|way| {
        let sides = (1..size).flat_map(|line| (0..size).map(move |cell| (line, cell)));
        sides.map(|(line, cell)| (line, weight(way, line, cell))).collect::<Vec<_>>()
    });
    let shapes = (2..size).filter(|&rows| size.is_multiple_of(rows));
    let shapes = shapes.map(|rows| BoxShape { rows, columns: size / rows });
    if let Some(labels) = enclosed(size, &weights) {
        let is_same = |&BoxShape { rows, columns }: &BoxShape| {
            (0..size * size).all(|it| labels[it] == it / size / rows * rows + it % size / columns)
        };
        return shapes
            .clone()
            .find(is_same)
            .map_or_else(|| PrintedRegions::Jigsaw(labels.clone()), PrintedRegions::Boxes);
    }
    let mut sides = Vec::new();
    for (way, weights) in weights.iter().enumerate() {
        // Blur may favour one direction, so each is measured against its own lines.
        let [light, heavy] = [0.25, 0.88].map(|it| quantile(weights.iter().map(|it| it.1), it));
        if heavy < 1.35 * light + 0.02 {
            return PrintedRegions::Unmarked;
        }
        sides.extend(weights.iter().map(|&(line, it)| (way, line, (it - light) / (heavy - light))));
    }
    // The sides that are light though a box ends there, and those that are heavy within a box.
    let misfits = |shape: BoxShape| {
        let is_border =
            |way: usize, line: usize| line.is_multiple_of([shape.rows, shape.columns][way]);
        let light = sides.iter().filter(|it| is_border(it.0, it.1) && it.2 < 0.25).count();
        (light, sides.iter().filter(|it| !is_border(it.0, it.1) && it.2 > 0.7).count())
    };
    match shapes.map(|it| (it, misfits(it))).min_by_key(|(_, (light, heavy))| light + heavy) {
        Some((shape, (light, heavy))) if light.min(heavy) < size / 3 + 1 && heavy < 2 * size => {
            PrintedRegions::Boxes(shape)
        }
        _ if is_two_weights(sides.iter().map(|it| it.2)) => PrintedRegions::Odd,
        _ => PrintedRegions::Unmarked,
    }
}

/// Each cell's region, if taking away the lightest sides leaves regions with a cell for each digit.
/// `weights` has the line and the weight of each side, as [`of`] lists them.
fn enclosed(size: usize, weights: &[Vec<(usize, f32)>; 2]) -> Option<Vec<usize>> {
    let mut sides = Vec::new();
    for (weights, (across, along)) in weights.iter().zip([(size, 1), (1, size)]) {
        let cell = |at: usize, line: usize| line * across + at % size * along;
        let pairs = weights.iter().enumerate();
        sides.extend(pairs.map(|(at, &(line, it))| (it, cell(at, line - 1), cell(at, line))));
    }
    sides.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Each cell has the first cell of its region.
    let (mut firsts, mut count): (Vec<usize>, _) = ((0..size * size).collect(), size * size);
    for &(_, one, other) in &sides {
        let (kept, joined) = (firsts[one].min(firsts[other]), firsts[one].max(firsts[other]));
        if kept != joined && count > size {
            firsts.iter_mut().filter(|it| **it == joined).for_each(|it| *it = kept);
            count -= 1;
        }
    }
    let mut starts = firsts.clone();
    starts.sort_unstable();
    let is_even = starts.chunk_by(|a, b| a == b).all(|it| it.len() == size);
    starts.dedup();
    let of_kind = |is_border: bool| {
        let (sides, firsts) = (&sides, &firsts);
        sides.iter().filter(move |it| (firsts[it.1] != firsts[it.2]) == is_border).map(|it| it.0)
    };
    let is_clear = quantile(of_kind(true), 0.1) > HEAVIER * quantile(of_kind(false), 0.5);
    // Blur may make all the lines of one direction heavier.
    let is_stripes = (0..size * size).all(|it| firsts[it] == it % size)
        || (0..size * size).all(|it| firsts[it] == it - it % size);
    let label = |first: &usize| starts.partition_point(|it| it < first);
    (is_even && is_clear && !is_stripes).then(|| firsts.iter().map(label).collect())
}

/// Drawn regions have light and heavy lines, where creases and shadows make every weight between.
fn is_two_weights(weights: impl ExactSizeIterator<Item = f32>) -> bool {
    let count = weights.len();
    weights.filter(|it| (0.3..0.65).contains(it)).count() * 8 < count
}
