use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;

use super::*;
use crate::model::{BoxShape, Cell, Layout};
use crate::rules::samples::switch;
use crate::rules::{Clues, Diagonal, LayoutPlan, registry, written};

fn puzzle(values: &[u8]) -> Puzzle {
    let side = values.len().isqrt().isqrt();
    Puzzle::boxed(BoxShape { rows: side, columns: side }, values.to_vec())
}

fn origin(record: u64) -> FirstSeen {
    FirstSeen { file: 0, line: Some(record + 1), record }
}

/// Every order of the lines that keeps bands together.
fn line_orders(side: usize) -> Vec<Vec<usize>> {
    let mut orders = vec![Vec::new()];
    for at in 0..side * side {
        let extend = |order: &Vec<usize>| {
            let fits = |line: &usize| {
                !order.contains(line) && (at % side == 0 || line / side == order[at - 1] / side)
            };
            let lines = (0..side * side).filter(fits);
            lines.map(|line| [order.as_slice(), &[line]].concat()).collect::<Vec<_>>()
        };
        orders = orders.iter().flat_map(extend).collect();
    }
    orders
}

/// Tries every move, naming the digits as they appear.
fn least_by_brute_force(values: &[u8]) -> Vec<u8> {
    let size = values.len().isqrt();
    let orders = line_orders(size.isqrt());
    let mut best = vec![u8::MAX; values.len()];
    let mut moved = best.clone();
    for (down, across) in [(size, 1), (1, size)] {
        for (rows, columns) in orders.iter().flat_map(|a| orders.iter().map(move |b| (a, b))) {
            let (mut names, mut met) = ([0; 10], 0);
            let cells =
                rows.iter().flat_map(|r| columns.iter().map(move |c| r * down + c * across));
            let mut order = Ordering::Equal;
            for ((cell, out), least) in cells.zip(&mut moved).zip(&best) {
                let value = usize::from(values[cell]);
                if value != 0 && names[value] == 0 {
                    met += 1;
                    names[value] = met;
                }
                *out = names[value];
                order = order.then((*out).cmp(least));
                if order.is_gt() {
                    break;
                }
            }
            if order.is_lt() {
                best.copy_from_slice(&moved);
            }
        }
    }
    best
}

fn disguised(values: &[u8], rng: &mut Rng) -> Vec<u8> {
    let size = values.len().isqrt();
    let side = size.isqrt();
    let mut shuffled = |count: usize| {
        let mut list: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut list);
        list
    };
    let mut lines = || -> Vec<usize> {
        let bands = shuffled(side).into_iter();
        bands.flat_map(|band| shuffled(side).into_iter().map(move |at| band * side + at)).collect()
    };
    let (rows, columns, names) = (lines(), lines(), shuffled(size));
    let (down, across) = if rng.bool() { (size, 1) } else { (1, size) };
    let moved = |cell: usize| values[rows[cell / size] * down + columns[cell % size] * across];
    let renamed = |value: u8| if value == 0 { 0 } else { names[usize::from(value) - 1] as u8 + 1 };
    (0..values.len()).map(|cell| renamed(moved(cell))).collect()
}

/// Any number of givens, from any number of digits, repeats and all.
fn scattered(size: usize, rng: &mut Rng) -> Vec<u8> {
    let (density, digits) = (rng.f32() * 1.2, rng.u8(1..=size as u8));
    (0..size * size).map(|_| if rng.f32() < density { rng.u8(1..=digits) } else { 0 }).collect()
}

fn finished(rng: &mut Rng) -> Vec<u8> {
    fn fill(grid: &mut Vec<u8>, rng: &mut Rng) -> bool {
        let cell = grid.len();
        let sees = |other: usize| {
            other / 9 == cell / 9
                || other % 9 == cell % 9
                || (other / 27, other % 9 / 3) == (cell / 27, cell % 9 / 3)
        };
        let taken = (0..cell).filter(|&other| sees(other)).fold(0, |bits, at| bits | 1 << grid[at]);
        let first = rng.u8(0..9);
        let mut free = (0..9).map(|step| (first + step) % 9 + 1).filter(|d| taken >> d & 1 == 0);
        cell == 81
            || free.any(|digit| {
                grid.truncate(cell);
                grid.push(digit);
                fill(grid, rng)
            })
    }
    let mut grid = Vec::new();
    assert!(fill(&mut grid, rng));
    grid
}

/// Grids with many symmetries of their own.
fn regular() -> Vec<Vec<u8>> {
    let patterns: [fn(usize, usize) -> usize; 12] = [
        |_, _| 0,
        |_, _| 1,
        |row, _| row + 1,
        |row, column| usize::from(row == column),
        |row, column| 1 + usize::from(row == column),
        |row, column| if row == column { row + 1 } else { 0 },
        |row, column| if row == 0 { column + 1 } else { 0 },
        |row, column| if row == 8 { column + 1 } else { row + 1 },
        |row, column| row / 3 * 3 + column / 3 + 1,
        |row, column| (row + column) % 9 + 1,
        |row, column| (row * 3 + row / 3 + column) % 9 + 1,
        |row, column| (row + column / 3) % 3 * 3 + (row / 3 + column) % 3 + 1,
    ];
    patterns.map(|value| (0..81).map(|cell| value(cell / 9, cell % 9) as u8).collect()).to_vec()
}

/// A regular grid with a few cells changed, which leaves many ties and fewer symmetries.
fn nearly_regular(rng: &mut Rng) -> Vec<u8> {
    let mut grid = rng.choice(regular()).unwrap();
    for _ in 0..rng.usize(1..4) {
        grid[rng.usize(..81)] = rng.u8(0..3);
    }
    grid
}

fn of_every_kind(count: usize, rng: &mut Rng) -> Vec<Vec<u8>> {
    let mut grids = regular();
    for _ in 0..count {
        let keep = rng.f32();
        let dug = finished(rng).iter().map(|&v| if rng.f32() < keep { v } else { 0 }).collect();
        grids.extend([scattered(9, rng), nearly_regular(rng), finished(rng), dug]);
    }
    grids
}

/// Each grid must match the first with the same least string, and no other.
fn assert_matches_follow(least: impl Fn(&[u8]) -> Vec<u8>, grids: &[Vec<u8>]) {
    let (mut seen, mut firsts) = (Seen::default(), HashMap::new());
    for (record, grid) in grids.iter().enumerate() {
        let first = *firsts.entry(least(grid)).or_insert(record);
        let expected = Match { origin: origin(first as u64), exact: grids[first] == *grid };
        let key = PuzzleKey::of(&puzzle(grid), false);
        let found = seen.insert(&key, origin(record as u64));
        assert_eq!(found, (first != record).then_some(expected), "{grid:?}");
        assert_eq!(seen.find(&key), Some(expected));
    }
}

fn assert_disguises_are_seen_through(count: usize, copies: usize) {
    let mut rng = Rng::with_seed(3);
    let mut grids = Vec::new();
    for grid in of_every_kind(count, &mut rng) {
        let least = canonical(&puzzle(&grid));
        for _ in 0..copies {
            grids.push(disguised(&grid, &mut rng));
            assert_eq!(canonical(&puzzle(&grids[grids.len() - 1])), least, "{grid:?}");
        }
        grids.extend([grid.clone(), grid]);
    }
    rng.shuffle(&mut grids);
    assert_matches_follow(|grid| canonical(&puzzle(grid)).unwrap(), &grids);
}

#[test]
fn the_brute_force_tries_the_whole_group() {
    assert_eq!((line_orders(2).len(), line_orders(3).len()), (8, 1296));
}

#[test]
fn a_4x4_has_the_least_string_and_the_matches_that_brute_force_gives() {
    let mut rng = Rng::with_seed(1);
    let mut grids: Vec<_> = (0..400).map(|_| scattered(4, &mut rng)).collect();
    for finished in [b"1234341221434321", b"1234341223414123", b"1234214334124321"] {
        grids.push(finished.map(|byte| byte - b'0').to_vec());
    }
    grids.extend(grids.clone().iter().map(|grid| disguised(grid, &mut rng)));
    for grid in &grids {
        assert_eq!(canonical(&puzzle(grid)), Some(least_by_brute_force(grid)), "{grid:?}");
    }
    assert_matches_follow(least_by_brute_force, &grids);
}

#[test]
#[ignore = "tries every 4x4 pattern of givens under every move"]
fn every_4x4_pattern_matches_as_brute_force_says() {
    let grids: Vec<Vec<u8>> =
        (0..=u16::MAX).map(|bits| (0..16).map(|at| (bits >> at & 1) as u8).collect()).collect();
    assert_matches_follow(least_by_brute_force, &grids);
}

#[test]
#[ignore = "tries 3.4 million moves on each grid"]
fn a_9x9_has_the_least_string_that_brute_force_gives() {
    for grid in of_every_kind(10, &mut Rng::with_seed(2)) {
        assert_eq!(canonical(&puzzle(&grid)), Some(least_by_brute_force(&grid)), "{grid:?}");
    }
}

#[test]
fn a_9x9_matches_its_disguises_and_nothing_else() {
    assert_disguises_are_seen_through(6, 1);
}

#[test]
#[ignore = "thousands of grids"]
fn thousands_of_9x9_grids_match_their_disguises_and_nothing_else() {
    assert_disguises_are_seen_through(400, 3);
}

#[test]
fn puzzles_are_found_again_after_the_table_has_grown() {
    let mut rng = Rng::with_seed(4);
    let grids: Vec<Vec<u8>> = (0..2500).map(|_| (0..81).map(|_| rng.u8(0..10)).collect()).collect();
    let keys: Vec<PuzzleKey> =
        grids.iter().map(|grid| PuzzleKey::of(&puzzle(grid), false)).collect();
    let mut seen = Seen::default();
    for (key, record) in keys.iter().zip(0..) {
        assert_eq!(seen.insert(key, origin(record)), None);
    }
    for (key, record) in keys.iter().zip(0..) {
        assert_eq!(seen.find(key), Some(Match { origin: origin(record), exact: true }));
    }
}

#[test]
fn equal_hashes_do_not_make_a_match() {
    let [first, mut second] = [1, 2].map(|at| PuzzleKey::of(&puzzle(&regular()[at]), false));
    second.hash = first.hash;
    let mut seen = Seen::default();
    assert_eq!(seen.insert(&first, origin(0)), None);
    assert_eq!(seen.insert(&second, origin(1)), None);
    assert_eq!(seen.find(&second).unwrap().origin, origin(1));
}

#[test]
fn only_plain_copies_match_when_exact_or_at_other_sizes() {
    let mut rng = Rng::with_seed(5);
    for (size, exact) in [(9, true), (4, true), (16, false)] {
        let grid: Vec<u8> = (0..size * size).map(|_| rng.u8(0..=size as u8)).collect();
        let key = |grid: &[u8]| PuzzleKey::of(&puzzle(grid), exact);
        let mut seen = Seen::default();
        assert_eq!(seen.insert(&key(&grid), origin(0)), None);
        assert_eq!(seen.insert(&key(&disguised(&grid, &mut rng)), origin(1)), None);
        assert_eq!(seen.find(&key(&grid)), Some(Match { origin: origin(0), exact: true }));
    }
}

#[test]
fn the_same_givens_on_another_layout_are_another_puzzle() {
    let wide = BoxShape { rows: 2, columns: 3 };
    let classic = puzzle(&[0; 81]);
    let with_units = |count: usize| {
        let units = classic.layout.units()[..count].to_vec();
        Puzzle { layout: Arc::new(Layout::new(9, 9, 9, vec![false; 81], units)), ..classic.clone() }
    };
    let puzzles = || {
        let boxed = [wide, wide.transposed()].map(|shape| Puzzle::boxed(shape, vec![0; 36]));
        [classic.clone(), puzzle(&[0; 16]), with_units(18), with_units(19)].into_iter().chain(boxed)
    };
    let mut seen = Seen::default();
    for (puzzle, record) in puzzles().zip(0..) {
        assert_eq!(handles(&puzzle), record < 2);
        assert_eq!(canonical(&puzzle).is_some(), record < 2);
        assert_eq!(seen.insert(&PuzzleKey::of(&puzzle, false), origin(record)), None);
    }
    for (puzzle, record) in puzzles().zip(0..) {
        assert_eq!(seen.find(&PuzzleKey::of(&puzzle, false)).unwrap().origin, origin(record));
    }
}

type Add = fn(&mut Clues) -> Result<(), String>;

const LINE: [Cell; 4] = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 2), Cell::new(0, 3)];

fn variant(layout: Arc<Layout>, clues: &[Add]) -> PuzzleKey {
    let mut all = Clues::new(layout);
    clues.iter().for_each(|add| add(&mut all).unwrap());
    PuzzleKey::of(&all.finish(Vec::new()), false)
}

#[test]
fn variants_that_differ_in_anything_drawn_or_not_are_different_puzzles() {
    let dot: Add = |c| c.ratio([LINE[0], LINE[1]], 2);
    let variants: &[&[Add]] = &[
        &[|c| c.killer_cage(&LINE, None)],
        &[|c| c.killer_cage(&LINE, Some(20))],
        &[|c| c.killer_cage(&LINE[1..], Some(20))],
        &[|c| c.sum(&LINE, 20)],
        &[|c| c.whisper(&LINE, Some(4))],
        &[|c| c.whisper(&LINE, Some(5))],
        &[|c| c.modular_line(&LINE, 2)],
        &[|c| c.modular_line(&LINE, 3)],
        &[|c| c.between_line(&LINE)],
        &[|c| c.lockout(&LINE, 0)],
        &[|c| c.lockout(&LINE, 4)],
        &[|c| c.same_values(&LINE, 2)],
        &[|c| c.same_values(&LINE, 4)],
        &[dot],
        &[dot, |c| switch(c, Clues::non_consecutive)],
        &[dot, |c| switch(c, Clues::strictly_non_consecutive)],
    ];
    let mut seen = Seen::default();
    for (clues, record) in variants.iter().zip(0..) {
        let key = || variant(Layout::boxed(BoxShape::CLASSIC), clues);
        assert_eq!(seen.insert(&key(), origin(record)), None, "row {record}");
        assert_eq!(seen.find(&key()), Some(Match { origin: origin(record), exact: true }));
    }
}

#[test]
fn a_variant_is_the_same_puzzle_in_whatever_order_its_parts_are_listed() {
    let key = |diagonals: [Diagonal; 2], cages: [Add; 2]| {
        let mut plan = LayoutPlan::latin(9).unwrap();
        diagonals.into_iter().for_each(|diagonal| plan.diagonal(diagonal));
        variant(plan.finish(), &cages)
    };
    let left: Add = |c| c.killer_cage(&LINE[..2], Some(3));
    let right: Add = |c| c.killer_cage(&LINE[2..], Some(7));
    let mut seen = Seen::default();
    seen.insert(&key([Diagonal::Falling, Diagonal::Rising], [left, right]), origin(0));
    let found = seen.find(&key([Diagonal::Rising, Diagonal::Falling], [right, left]));
    assert_eq!(found, Some(Match { origin: origin(0), exact: true }));
}

#[test]
fn a_clue_from_its_other_end_is_the_same_clue_unless_its_direction_matters() {
    let is_same = |name, one: &str, other: &str| {
        let [one, other] = [one, other].map(|text| {
            let mut clues = Clues::new(Layout::boxed(BoxShape::CLASSIC));
            written::read(registry::named(name).unwrap(), text, &mut clues).unwrap();
            crate::rules::RuleSet::of(&clues.finish(Vec::new()))
        });
        one == other
    };
    for name in ["renban", "whisper", "palindrome", "between-line", "zipper-line", "killer-cage"] {
        assert!(is_same(name, "r1c1-r1c4-r2c4", "r2c4-r1c4-r1c1"), "{name}");
        assert!(!is_same(name, "r1c1-r1c4-r2c4", "r1c1-r1c5"), "{name}");
    }
    for name in ["difference", "ratio"] {
        assert!(is_same(name, "r1c1 r1c2", "r1c2 r1c1"), "{name}");
    }
    for name in ["thermometer", "arrow"] {
        assert!(!is_same(name, "r1c1-r1c4", "r1c4-r1c1"), "{name}");
    }
}

#[test]
fn a_value_out_of_range_has_no_least_string() {
    assert_eq!(canonical(&puzzle(&[5; 16])), None);
}
