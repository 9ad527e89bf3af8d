//! Random clues of every kind, for property tests. A new rule adds its row here.

use fastrand::Rng;

use super::{Clues, Indexer, Side};
use crate::model::Cell;

pub(crate) type Draw = fn(&mut Clues, &mut Rng) -> Result<(), String>;

pub(crate) const EVERY_RULE: &[(&str, Draw)] = &[
    ("candidates", |c, r| c.candidates(cell(c, r), &digits(c, r))),
    ("odd", |c, r| c.odd(cell(c, r))),
    ("even", |c, r| c.even(cell(c, r))),
    ("minimum", |c, r| c.minimum(&path(c, r, 2))),
    ("maximum", |c, r| c.maximum(&path(c, r, 2))),
    ("killer-cage", |c, r| c.killer_cage(&path(c, r, 6), Some(total(c, r)).filter(|n| n % 11 > 0))),
    ("sum", |c, r| c.sum(&path(c, r, 8), total(c, r))),
    ("clone", |c, r| c.clone_of(&path(c, r, 2), &path(c, r, 2))),
    ("quadruple", |c, r| c.quadruple(&square(cell(c, r)), &digits(c, r))),
    ("same-values", |c, r| c.same_values(&[path(c, r, 3), path(c, r, 3)].concat(), r.i64(2..4))),
    ("row-indexer", |c, r| c.indexer(Indexer::Row, cell(c, r))),
    ("column-indexer", |c, r| c.indexer(Indexer::Column, cell(c, r))),
    ("box-indexer", |c, r| c.indexer(Indexer::Box, cell(c, r))),
    ("difference", |c, r| c.difference(pair(c, r), r.i64(1..4))),
    ("ratio", |c, r| c.ratio(pair(c, r), r.i64(2..4))),
    ("xv", |c, r| c.xv(pair(c, r), 5 * r.i64(1..3))),
    ("greater-than", |c, r| c.greater_than(pair(c, r))),
    ("anti-knight", |c, _| switch(c, Clues::anti_knight)),
    ("anti-king", |c, _| switch(c, Clues::anti_king)),
    ("global-entropy", |c, _| switch(c, Clues::global_entropy)),
    ("non-consecutive", |c, _| switch(c, Clues::strictly_non_consecutive)),
    ("non-consecutive", |c, r| c.ratio(pair(c, r), 2).and(switch(c, Clues::non_consecutive))),
    ("negative-ratio", |c, r| {
        let ratio = r.i64(2..=c.size() as i64);
        if r.bool() { c.ratio(pair(c, r), ratio) } else { Ok(()) }?;
        switch(c, Clues::negative_ratio)
    }),
    ("negative-xv", |c, r| {
        if r.bool() { c.xv(pair(c, r), 5) } else { Ok(()) }?;
        switch(c, Clues::negative_xv)
    }),
    ("thermometer", |c, r| c.thermometer(&path(c, r, 5))),
    ("slow-thermometer", |c, r| c.slow_thermometer(&path(c, r, 6))),
    ("palindrome", |c, r| c.palindrome(&path(c, r, 6))),
    ("between-line", |c, r| c.between_line(&path(c, r, 6))),
    ("lockout", |c, r| c.lockout(&path(c, r, 6), r.i64(0..5))),
    ("renban", |c, r| c.renban(&path(c, r, 6))),
    ("nabner", |c, r| c.nabner(&path(c, r, 4))),
    ("whisper", |c, r| c.whisper(&path(c, r, 5), r.bool().then_some(2))),
    ("region-sum-line", |c, r| c.region_sum_line(&path(c, r, 9))),
    ("entropic-line", |c, r| c.entropic_line(&path(c, r, 7))),
    ("modular-line", |c, r| c.modular_line(&path(c, r, 7), r.i64(1..5))),
    ("zipper-line", |c, r| c.zipper_line(&path(c, r, 7))),
    ("double-arrow", |c, r| c.double_arrow(&path(c, r, 6))),
    ("arrow", |c, r| arrow(c, 1, path(c, r, 5))),
    ("arrow", |c, r| arrow(c, 2, path(c, r, 12))),
    ("little-killer", |c, r| c.little_killer(cell(c, r), (sign(r), sign(r)), total(c, r))),
    ("sandwich", |c, r| c.sandwich(side(r), r.usize(..c.size()), total(c, r) - 1)),
    ("x-sum", |c, r| c.x_sum(side(r), r.usize(..c.size()), total(c, r))),
    ("skyscraper", |c, r| c.skyscraper(side(r), r.usize(..c.size()), r.i64(1..6))),
];

pub(crate) fn switch(clues: &mut Clues, on: fn(&mut Clues)) -> Result<(), String> {
    on(clues);
    Ok(())
}

fn arrow(clues: &mut Clues, bulb: usize, cells: Vec<Cell>) -> Result<(), String> {
    clues.arrow(&cells[..bulb], &cells[bulb - 1..])
}

fn cell(clues: &Clues, rng: &mut Rng) -> Cell {
    Cell::new(rng.usize(..clues.size()), rng.usize(..clues.size()))
}

/// A king's walk of at least two cells, which may return to one.
fn path(clues: &Clues, rng: &mut Rng, longest: usize) -> Vec<Cell> {
    let mut path = vec![clues.layout.index(cell(clues, rng))];
    let length = rng.usize(2..=longest);
    while path.len() < length {
        let by = (rng.isize(-1..=1), rng.isize(-1..=1));
        path.extend(clues.step(path[path.len() - 1], by).filter(|_| by != (0, 0)));
    }
    path.into_iter().map(|cell| clues.layout.position(cell)).collect()
}

fn square(corner: Cell) -> [Cell; 4] {
    [0, 1, 2, 3].map(|at| Cell::new(corner.row() + at / 2, corner.column() + at % 2))
}

fn pair(clues: &Clues, rng: &mut Rng) -> [Cell; 2] {
    let mut pair = square(cell(clues, rng));
    pair.swap(1, rng.usize(1..3));
    pair.swap(0, rng.usize(..2));
    [pair[0], pair[1]]
}

fn digits(clues: &Clues, rng: &mut Rng) -> Vec<i64> {
    (0..rng.usize(1..=4)).map(|_| rng.i64(1..=clues.size() as i64)).collect()
}

fn total(clues: &Clues, rng: &mut Rng) -> i64 {
    rng.i64(1..=4 * clues.size() as i64)
}

fn sign(rng: &mut Rng) -> isize {
    if rng.bool() { 1 } else { -1 }
}

fn side(rng: &mut Rng) -> Side {
    [Side::Left, Side::Right, Side::Top, Side::Bottom][rng.usize(..4)]
}
