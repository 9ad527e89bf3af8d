//! Counting very many solutions without visiting them.
//!
//! A filled box matters to the rest of the grid only by which digits are in each of its rows, and in
//! each of its columns. So each band's fillings are tallied by their columns' digits, and the count
//! is the sum, over every three tallies that fit together, of their product.

use std::array::from_fn;

use crate::solve::{Budget, OutOfTime};

/// The digits in each of a box's three rows, or columns: nine bits for each.
type BoxSplit = u32;
const WHOLE: BoxSplit = (1 << 27) - 1;

/// A box's split into rows, and into columns.
type Filling = [BoxSplit; 2];
const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// Past these, a puzzle nearly always has so many solutions that searching reaches a limit sooner.
const MOST_IN_BOXES: usize = 300_000;
const MOST_IN_BANDS: usize = 4_000_000;

/// Adds the solutions to `found` until it reaches `limit`. `None` if there are too many to begin.
pub(super) fn count(
    givens: &[u8; 81],
    limit: u64,
    budget: &Budget,
    found: &mut u64,
) -> Option<Result<(), OutOfTime>> {
    let (mut boxes, mut room): ([Vec<Filling>; 9], _) = (Default::default(), MOST_IN_BOXES);
    for (index, fillings) in boxes.iter_mut().enumerate() {
        let cell = |at: usize| (index / 3 * 3 + at / 3) * 9 + index % 3 * 3 + at % 3;
        fill(&from_fn(|at| candidates(givens, cell(at))), 0, 0, [0, 0], fillings);
        room = room.checked_sub(fillings.len())?;
    }
    // Each pass over the bands and the stacks may drop fillings that the other kept.
    let mut sizes = [0; 2];
    for side in [ROWS, COLUMNS, ROWS, COLUMNS] {
        sizes[side] = (0..3).map(|line| drop_unfit(&mut boxes, line, side)).sum();
    }
    if sizes[COLUMNS] < sizes[ROWS] {
        boxes = from_fn(|at| boxes[at % 3 * 3 + at / 3].iter().map(|it| [it[1], it[0]]).collect());
    }
    (sizes[ROWS].min(sizes[COLUMNS]) <= MOST_IN_BANDS).then(|| {
        let bands = from_fn(|band| Band::new(from_fn(|at| &boxes[band * 3 + at][..])));
        join(&bands, limit, budget, found)
    })
}

fn candidates(givens: &[u8; 81], cell: usize) -> u32 {
    let bit = |cell: usize| 1 << givens[cell] >> 1;
    let line = |at: usize| [cell / 9 * 9 + at, at * 9 + cell % 9];
    let seen = (0..9).flat_map(line).filter(|&it| it != cell).fold(0, |seen, it| seen | bit(it));
    (if givens[cell] == 0 { 0x1FF } else { bit(cell) }) & !seen
}

fn fill(cells: &[u32; 9], at: usize, used: u32, so_far: Filling, all: &mut Vec<Filling>) {
    if at == 9 {
        return all.push(so_far);
    }
    let later = cells[at + 1..].iter().filter(|it| it.is_power_of_two()).fold(0, |a, b| a | b);
    let mut free = cells[at] & !used & !later;
    while free != 0 {
        let bit = free & free.wrapping_neg();
        free ^= bit;
        let longer = [so_far[ROWS] | bit << (at / 3 * 9), so_far[COLUMNS] | bit << (at % 3 * 9)];
        fill(cells, at + 1, used | bit, longer, all);
    }
}

/// The places, in three rising lists, of every three splits that put each digit in each line once.
fn fitting(splits: [&[BoxSplit]; 3]) -> Vec<[usize; 3]> {
    let mut all = Vec::new();
    for (first, &one) in splits[0].iter().enumerate() {
        for (second, &other) in splits[1].iter().enumerate().filter(|it| it.1 & one == 0) {
            all.extend(
                splits[2].binary_search(&(WHOLE ^ one ^ other)).map(|it| [first, second, it]),
            );
        }
    }
    all
}

/// A box's fillings, grouped by their split on one side.
struct Groups {
    splits: Vec<BoxSplit>,
    members: Vec<Vec<Filling>>,
}

impl Groups {
    fn new(fillings: &[Filling], side: usize) -> Self {
        let mut sorted = fillings.to_vec();
        sorted.sort_unstable_by_key(|it| it[side]);
        let members: Vec<_> = sorted.chunk_by(|a, b| a[side] == b[side]).map(Vec::from).collect();
        Self { splits: members.iter().map(|it| it[0][side]).collect(), members }
    }
}

/// Keeps the fillings that take part in some filling of a band or stack, and counts those.
fn drop_unfit(boxes: &mut [Vec<Filling>; 9], line: usize, side: usize) -> usize {
    let index = |at: usize| if side == ROWS { line * 3 + at } else { at * 3 + line };
    let groups: [_; 3] = from_fn(|at| Groups::new(&boxes[index(at)], side));
    let (mut is_fit, mut count) =
        (groups.each_ref().map(|it| vec![false; it.splits.len()]), 0_usize);
    for places in fitting(groups.each_ref().map(|it| &it.splits[..])) {
        count =
            count.saturating_add((0..3).map(|at| groups[at].members[places[at]].len()).product());
        (0..3).for_each(|at| is_fit[at][places[at]] = true);
    }
    for (at, (groups, is_fit)) in groups.into_iter().zip(is_fit).enumerate() {
        let kept = groups.members.into_iter().zip(is_fit).filter(|it| it.1);
        boxes[index(at)] = kept.flat_map(|it| it.0).collect();
    }
    count.min(MOST_IN_BANDS + 1)
}

/// A band's fillings, tallied by the columns' splits of its three boxes.
struct Band {
    /// Those of the first two boxes.
    splits: [Vec<BoxSplit>; 2],
    /// For each two of those, where their part of `thirds` starts.
    starts: Vec<u32>,
    /// A split of the third box, and how many fillings have all three.
    thirds: Vec<(BoxSplit, u32)>,
}

impl Band {
    fn new(boxes: [&[Filling]; 3]) -> Self {
        let splits: [_; 2] = from_fn(|at| Groups::new(boxes[at], COLUMNS).splits);
        let groups = boxes.map(|it| Groups::new(it, ROWS));
        let place =
            |at: usize, it: &Filling| splits[at].partition_point(|&split| split < it[COLUMNS]);
        let mut keys = Vec::new();
        for places in fitting(groups.each_ref().map(|it| &it.splits[..])) {
            let [firsts, seconds, thirds] = from_fn(|at| &groups[at].members[places[at]]);
            for first in firsts.iter().map(|it| place(0, it) * splits[1].len()) {
                for pair in seconds.iter().map(|it| (first + place(1, it)) as u64) {
                    keys.extend(thirds.iter().map(|it| pair << 32 | u64::from(it[COLUMNS])));
                }
            }
        }
        keys.sort_unstable();
        let (mut starts, mut thirds) = (Vec::new(), Vec::new());
        for same in keys.chunk_by(u64::eq) {
            starts.resize((same[0] >> 32) as usize + 1, thirds.len() as u32);
            thirds.push((same[0] as BoxSplit, same.len() as u32));
        }
        starts.resize(splits[0].len() * splits[1].len() + 1, thirds.len() as u32);
        Self { splits, starts, thirds }
    }

    fn thirds(&self, first: usize, second: usize) -> &[(BoxSplit, u32)] {
        let pair = first * self.splits[1].len() + second;
        &self.thirds[self.starts[pair] as usize..self.starts[pair + 1] as usize]
    }
}

fn join(bands: &[Band; 3], limit: u64, budget: &Budget, found: &mut u64) -> Result<(), OutOfTime> {
    let [firsts, seconds] = from_fn(|at| fitting(bands.each_ref().map(|it| &it.splits[at][..])));
    for first in firsts {
        budget.check()?;
        for alike in seconds.chunk_by(|a, b| a[0] == b[0]) {
            let top = bands[0].thirds(first[0], alike[0][0]);
            for second in if top.is_empty() { &[] } else { alike } {
                let [middle, bottom] = [1, 2].map(|at| bands[at].thirds(first[at], second[at]));
                *found += join_thirds([top, middle, bottom]);
            }
        }
        if *found >= limit {
            *found = limit;
            break;
        }
    }
    Ok(())
}

fn join_thirds(mut lists: [&[(BoxSplit, u32)]; 3]) -> u64 {
    // The longest list is searched, and the others are walked.
    for at in 0..2 {
        if lists[at].len() > lists[2].len() {
            lists.swap(at, 2);
        }
    }
    let mut count = 0;
    for &(one, ways) in lists[0] {
        for &(other, more) in lists[1].iter().filter(|it| it.0 & one == 0) {
            if let Ok(at) = lists[2].binary_search_by_key(&(WHOLE ^ one ^ other), |it| it.0) {
                count += u64::from(ways * more) * u64::from(lists[2][at].1);
            }
        }
    }
    count
}
