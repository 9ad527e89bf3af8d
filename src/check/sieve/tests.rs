//! The kernel equals the plain checker, on each instruction set that this machine has.

use fastrand::Rng;
use fearless_simd::{Level, Simd};

use super::{GridStarts, GridView, sieve_on, sign};
use crate::check::plain;
use crate::model::{BLANK, BoxShape, Encoding, OUT_OF_RANGE, Puzzle, SIZES};
use crate::samples::{punch, solved};

const CLASSIC: BoxShape = BoxShape::CLASSIC;

fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_sse2().map(Simd::level),
        best.as_sse4_2().map(Simd::level),
        best.as_avx2().map(Simd::level),
        best.as_avx512().map(Simd::level),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}

fn plain_signs(shape: BoxShape, encoding: Encoding, puzzle: &[u8], answer: Option<&[u8]>) -> u8 {
    let decode = |bytes: &[u8]| bytes.iter().map(|&byte| encoding.value(byte)).collect::<Vec<_>>();
    let puzzle = Puzzle::boxed(shape, decode(puzzle));
    let when = |condition: bool, sign: u8| if condition { sign } else { 0 };
    let mut signs = when(plain::has_repeat(&puzzle, &puzzle.givens), sign::PUZZLE_REPEAT)
        | when(puzzle.givens.contains(&BLANK), sign::PUZZLE_BLANK)
        | when(puzzle.givens.contains(&OUT_OF_RANGE), sign::FOREIGN);
    if let Some(answer) = answer.map(decode) {
        signs |= when(plain::has_repeat(&puzzle, &answer), sign::ANSWER_REPEAT)
            | when(answer.contains(&BLANK), sign::ANSWER_BLANK)
            | when(plain::changed_givens(&puzzle, &answer).next().is_some(), sign::CHANGED_GIVEN)
            | when(answer.contains(&OUT_OF_RANGE), sign::FOREIGN);
    }
    signs
}

/// Lays the grids out with uneven gaps, sieves them, and returns the signs that all agree on.
fn agreed(
    shape: BoxShape,
    encoding: Encoding,
    puzzles: &[Vec<u8>],
    answers: &[Vec<u8>],
) -> Vec<u8> {
    let (mut bytes, mut spots, mut expected) = (Vec::new(), Vec::new(), Vec::new());
    for (index, puzzle) in puzzles.iter().enumerate() {
        let answer = answers.get(index).map(Vec::as_slice);
        bytes.extend(std::iter::repeat_n(b'\n', index % 3));
        let at = bytes.len() as u32;
        spots.push(GridStarts { puzzle: at, answer: at + puzzle.len() as u32 });
        bytes.extend([puzzle, answer.unwrap_or_default()].concat());
        expected.push(plain_signs(shape, encoding, puzzle, answer));
    }
    let answers = (!answers.is_empty()).then_some(bytes.as_slice());
    let batch = GridView { shape, encoding, puzzles: &bytes, answers, spots: &spots };
    for level in levels() {
        let mut signs = vec![0xAA; 3];
        sieve_on(level, &batch, &mut signs);
        assert_eq!(signs, expected, "{level:?}, {shape} boxes");
    }
    expected
}

fn agreed_on_classic(grids: &[Vec<u8>]) -> Vec<u8> {
    agreed(CLASSIC, Encoding::raw(9), grids, &[])
}

fn with(grid: &[u8], cell: usize, value: u8) -> Vec<u8> {
    let mut grid = grid.to_vec();
    grid[cell] = value;
    grid
}

fn encode(encoding: Encoding, values: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut byte = |value| match value {
        BLANK => encoding.blanks[rng.usize(..2)],
        digit => (0..=u8::MAX).find(|&byte| encoding.value(byte) == digit).unwrap(),
    };
    values.iter().map(|&value| byte(value)).collect()
}

/// A grid that is finished or not, and right or not.
fn spoiled(solution: &[u8], size: usize, rng: &mut Rng) -> Vec<u8> {
    let givens = if rng.bool() { solution.len() } else { rng.usize(..solution.len()) };
    let mut grid = punch(solution, givens, rng);
    for _ in 0..rng.usize(..3) {
        grid[rng.usize(..solution.len())] = rng.u8(..=size as u8);
    }
    grid
}

#[test]
fn every_single_cell_change_is_caught() {
    let grid = solved(CLASSIC, &mut Rng::with_seed(1));
    // One blank takes all the lanes beside it off the path for finished grids.
    for least in [BLANK, 1] {
        let changes = (0..81).flat_map(|cell| (least..=9).map(move |value| (cell, value)));
        let grids: Vec<_> = changes.map(|(cell, value)| with(&grid, cell, value)).collect();
        assert_eq!(agreed_on_classic(&grids).iter().filter(|&&signs| signs == 0).count(), 81);
    }
}

#[test]
fn every_swap_of_two_different_digits_is_caught() {
    let grid = solved(CLASSIC, &mut Rng::with_seed(2));
    let pairs = (0..81).flat_map(|a| (0..a).map(move |b| (a, b)));
    let grids: Vec<_> = pairs.map(|(a, b)| with(&with(&grid, a, grid[b]), b, grid[a])).collect();
    let same_digit_swaps = 9 * 36;
    let passes = agreed_on_classic(&grids).iter().filter(|&&signs| signs == 0).count();
    assert_eq!(passes, same_digit_swaps);
}

#[test]
fn every_byte_in_every_position_is_read_as_the_plain_checker_reads_it() {
    let mut rng = Rng::with_seed(3);
    let encoding = Encoding::text(9);
    let grid = encode(encoding, &solved(CLASSIC, &mut rng), &mut rng);
    let changes = (0..81).flat_map(|cell| (0..=u8::MAX).map(move |byte| (cell, byte)));
    let grids: Vec<_> = changes.map(|(cell, byte)| with(&grid, cell, byte)).collect();
    let signs = agreed(CLASSIC, encoding, &grids, &[]);
    assert_eq!(signs.iter().filter(|&&signs| signs == sign::FOREIGN).count(), 81 * (256 - 11));
}

#[test]
fn every_byte_is_read_rightly_in_other_alphabets_and_in_answers() {
    let mut rng = Rng::with_seed(4);
    let hex = Encoding { runs: [(b'0', 10), (b'A', 6)], blanks: *b".*" };
    let tokens = Encoding { runs: [(2, 9), (0, 0)], blanks: [1, 1] };
    let split = Encoding { runs: [(b'a', 4), (b'1', 5)], blanks: *b".." };
    for (size, encoding) in [(16, hex), (9, tokens), (9, split), (4, Encoding::raw(4))] {
        let shape = BoxShape::usual(size).unwrap();
        let grid = encode(encoding, &solved(shape, &mut rng), &mut rng);
        let answers: Vec<_> =
            (0..=u8::MAX).map(|byte| with(&grid, rng.usize(..grid.len()), byte)).collect();
        agreed(shape, encoding, &vec![grid; 256], &answers);
    }
}

#[test]
fn a_repeat_in_only_one_row_column_or_box_is_caught() {
    let empty = Puzzle::boxed(CLASSIC, vec![BLANK; 81]);
    let mut grids = Vec::new();
    for (a, b) in (0..81).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let shared =
            empty.units().filter(|unit| unit.cells.contains(&a) && unit.cells.contains(&b));
        if shared.count() == 1 {
            grids.extend((1..=9).map(|digit| with(&with(&empty.givens, a, digit), b, digit)));
        }
    }
    let repeat = sign::PUZZLE_REPEAT | sign::PUZZLE_BLANK;
    assert_eq!(agreed_on_classic(&grids), vec![repeat; 9 * 81 * 16 / 2]);
}

#[test]
fn full_grids_wrong_in_only_one_kind_of_unit_are_caught() {
    let grid = solved(CLASSIC, &mut Rng::with_seed(5));
    let swap = |a: usize, b: usize| with(&with(&grid, a, grid[b]), b, grid[a]);
    let latin = (0..81).map(|cell| (cell / 9 + cell) % 9 + 1).collect();
    let one_digit = (1..=9).map(|digit| vec![digit; 81]);
    let grids: Vec<_> = [swap(0, 9), swap(0, 1), latin].into_iter().chain(one_digit).collect();
    assert_eq!(agreed_on_classic(&grids), [sign::PUZZLE_REPEAT; 12]);
}

#[test]
fn every_tail_length_agrees_with_and_without_answers() {
    let mut rng = Rng::with_seed(6);
    let solution = solved(CLASSIC, &mut rng);
    for count in 0..=66 {
        let mut grids = || (0..count).map(|_| spoiled(&solution, 9, &mut rng)).collect::<Vec<_>>();
        let (puzzles, answers) = (grids(), grids());
        agreed_on_classic(&puzzles);
        agreed(CLASSIC, Encoding::raw(9), &puzzles, &answers);
    }
}

#[test]
fn every_size_and_box_shape_agrees() {
    let mut rng = Rng::with_seed(7);
    for size in SIZES {
        for rows in (2..size).filter(|&rows| size.is_multiple_of(rows)) {
            let (shape, encoding) = (BoxShape { rows, columns: size / rows }, Encoding::text(size));
            let solution = solved(shape, &mut rng);
            let mut grid = |_| encode(encoding, &spoiled(&solution, size, &mut rng), &mut rng);
            let grids: Vec<_> = (0..12).map(&mut grid).collect();
            agreed(shape, encoding, &grids[..6], &grids[6..]);
        }
    }
}

#[test]
fn blanks_written_just_past_the_digits_are_no_repeat() {
    let encoding = Encoding { runs: [(1, 9), (0, 0)], blanks: [10, 11] };
    assert_eq!(
        agreed(CLASSIC, encoding, &[vec![10; 81], vec![11; 81]], &[]),
        [sign::PUZZLE_BLANK; 2]
    );
}

#[test]
fn a_repeat_in_the_puzzle_shows_whatever_is_wrong_with_its_answer() {
    let grid = solved(CLASSIC, &mut Rng::with_seed(8));
    let puzzle = with(&grid, 0, grid[1]);
    for answer in [grid.clone(), puzzle.clone(), with(&grid, 0, grid[2])] {
        let signs = agreed(CLASSIC, Encoding::raw(9), std::slice::from_ref(&puzzle), &[answer]);
        assert_ne!(signs[0] & sign::PUZZLE_REPEAT, 0);
    }
}

/// A grid that is blank but for its first row, in which neighbouring values are in different boxes.
fn with_only_a_row(values: &[u8]) -> Vec<u8> {
    let mut grid = vec![BLANK; 81];
    (0..9).for_each(|at| grid[at % 3 * 3 + at / 3] = values[at]);
    grid
}

#[test]
fn a_repeat_beside_all_of_one_to_eight_is_caught() {
    let row = |digit: u8| (1..=digit).chain(digit..=8).collect::<Vec<_>>();
    let grids: Vec<_> = (1..=8).map(|digit| with_only_a_row(&row(digit))).collect();
    assert_eq!(agreed_on_classic(&grids), [sign::PUZZLE_REPEAT | sign::PUZZLE_BLANK; 8]);
}

#[test]
#[ignore = "slow unless optimised"]
fn every_choice_of_values_for_a_row_agrees() {
    let extended = |row: Vec<u8>| {
        (row.last().copied().unwrap_or(BLANK)..=9).map(move |value| [&row[..], &[value]].concat())
    };
    let rows =
        (0..9).fold(vec![Vec::new()], |rows, _| rows.into_iter().flat_map(extended).collect());
    let grids: Vec<_> = rows.iter().map(|row| with_only_a_row(row)).collect();
    let sets_of_digits = 1 << 9;
    let signs = agreed_on_classic(&grids);
    assert_eq!(signs.iter().filter(|&&signs| signs == sign::PUZZLE_BLANK).count(), sets_of_digits);
}
