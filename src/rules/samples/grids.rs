//! Finished grids on every kind of layout, and brute force.

use std::sync::Arc;

use fastrand::Rng;

use crate::check::plain::obeys_rules;
use crate::model::{BLANK, BoxShape, Layout, Puzzle};
use crate::rules::{Clues, LABELS, LayoutPlan};
use crate::samples::{punch, solved};

type Make = fn(&mut Rng) -> Puzzle;

/// A finished grid, whose `givens` go on into any extra cells, and as many givens as leave brute force some dozens or hundreds of grids.
pub(crate) const GRIDS: [(Make, usize); 11] = [
    (|rng| boxed(4, rng), 1),
    (|rng| filled(LayoutPlan::latin(5).unwrap(), rng), 7),
    (chaos, 6),
    (|rng| changed(4, rng, LayoutPlan::start_at_zero), 1),
    (|rng| changed(4, rng, |plan| plan.extra_cells("A", 4, 2).unwrap()), 7),
    (|rng| filled(lined(3, 4, 5), rng), 6),
    (|rng| filled(LayoutPlan::rectangle(2, 3, 3).unwrap(), rng), 1),
    (|rng| boxed(6, rng), 8),
    (|rng| changed(6, rng, LayoutPlan::start_at_zero), 8),
    (|rng| boxed(9, rng), 34),
    (|rng| boxed(12, rng), 88),
];

fn boxed(size: usize, rng: &mut Rng) -> Puzzle {
    let shape = BoxShape::usual(size).unwrap();
    Puzzle::boxed(shape, solved(shape, rng))
}

fn changed(size: usize, rng: &mut Rng, change: fn(&mut LayoutPlan)) -> Puzzle {
    let mut plan = LayoutPlan::of(&Layout::boxed(BoxShape::usual(size).unwrap()));
    change(&mut plan);
    filled(plan, rng)
}

fn lined(rows: usize, columns: usize, size: usize) -> LayoutPlan {
    let mut plan = LayoutPlan::rectangle(rows, columns, size).unwrap();
    plan.lines().unwrap();
    plan
}

fn chaos(rng: &mut Rng) -> Puzzle {
    const REGIONS: [&[u8; 16]; 3] = [b"1122112233443344", b"1112132233324444", b"1222112314334443"];
    let regions = REGIONS[rng.usize(..REGIONS.len())].map(|label| label - b'0');
    let mut plan = lined(4, 4, 4);
    plan.labels().unwrap();
    let mut clues = Clues::new(plan.finish());
    clues.chaos_construction(None).unwrap();
    let mut plan = lined(4, 4, 4);
    plan.regions(&regions.map(|label| Some(label.into()))).unwrap();
    match fill(&plan.finish(), rng) {
        Some(digits) => {
            Puzzle { givens: [&digits[..], &regions].concat(), ..clues.finish(Vec::new()) }
        }
        None => chaos(rng),
    }
}

fn filled(plan: LayoutPlan, rng: &mut Rng) -> Puzzle {
    let layout = plan.finish();
    let values = fill(&layout, rng).unwrap();
    Puzzle { givens: values, ..Clues::new(layout).finish(Vec::new()) }
}

fn fill(layout: &Arc<Layout>, rng: &mut Rng) -> Option<Vec<u8>> {
    let mut open = vec![(0, vec![BLANK; layout.area() + layout.extra_cells()])];
    while let Some((cell, grid)) = open.pop() {
        if cell == grid.len() {
            return Some(grid);
        }
        let mut longer = with_each_digit(layout, &grid, cell);
        rng.shuffle(&mut longer);
        open.extend(longer.into_iter().map(|grid| (cell + 1, grid)));
    }
    None
}

fn with_each_digit(layout: &Layout, grid: &[u8], cell: usize) -> Vec<Vec<u8>> {
    let units = layout.units().iter().filter(|unit| unit.cells.contains(&cell));
    let taken = units.flat_map(|unit| &unit.cells).fold(0_u32, |taken, &it| taken | 1 << grid[it]);
    let with = |digit| [&grid[..cell], &[digit], &grid[cell + 1..]].concat();
    (1..=layout.size() as u8).filter(|digit| taken >> digit & 1 == 0).map(with).collect()
}

/// The puzzle that keeps so many digits of a finished grid.
pub(crate) fn punched(grid: &Puzzle, givens: usize, rng: &mut Rng) -> Puzzle {
    grid.with_givens(punch(&grid.givens[..grid.layout.area()], givens, rng))
}

/// Every way to fill the blanks and then any extra cells, with no repeat in the layout's units.
pub(crate) fn fillings(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let layout = &puzzle.layout;
    let blanks = layout.cells().filter(|&cell| puzzle.givens[cell] == BLANK);
    let (extra, count) =
        (layout.area()..layout.area() + layout.extra_cells(), layout.extra_cells());
    let fill = |grids: Vec<Vec<u8>>, cell| {
        grids.iter().flat_map(|grid| with_each_digit(layout, grid, cell)).collect()
    };
    let grids = blanks.fold(vec![[&puzzle.givens[..], &vec![BLANK; count]].concat()], fill);
    if layout.extra_group(LABELS).is_none() {
        return extra.fold(grids, fill);
    }
    let divisions = divisions(layout);
    grids
        .iter()
        .flat_map(|grid| divisions.iter().map(|labels| [&grid[..extra.start], labels].concat()))
        .collect()
}

/// What brute force accepts, without the extra cells, and sorted.
pub(crate) fn right_fillings(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    let right = fillings(puzzle).into_iter().filter(|grid| obeys_rules(puzzle, grid));
    let mut right: Vec<_> = right.map(|grid| grid[..puzzle.layout.area()].to_vec()).collect();
    right.sort();
    right
}

/// Every way to label a small square with connected regions, in order of their first cells.
fn divisions(layout: &Layout) -> Vec<Vec<u8>> {
    let (grid, size) = (layout.grid(), layout.size());
    let sets = (0..1_u32 << grid.count).filter(|set| set.count_ones() as usize == size);
    let piece = |set: u32| grid.reach(set.trailing_zeros() as usize, |cell| set >> cell & 1 == 1);
    let pieces: Vec<_> = sets.map(piece).filter(|cells| cells.len() == size).collect();
    (1..=size as u8).fold(vec![vec![BLANK; grid.count]], |all, label| {
        let mut more = Vec::new();
        for labels in all {
            let first = labels.iter().position(|&it| it == BLANK).unwrap();
            for cells in pieces
                .iter()
                .filter(|it| it.contains(&first) && it.iter().all(|&cell| labels[cell] == BLANK))
            {
                more.push(
                    grid.cells()
                        .map(|it| if cells.contains(&it) { label } else { labels[it] })
                        .collect(),
                );
            }
        }
        more
    })
}
