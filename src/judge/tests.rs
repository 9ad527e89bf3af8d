//! Each claim means what the manual says, and the fast twin agrees with the plain judge.

use fastrand::Rng;

use super::*;
use crate::check::sieve::{self, GridView};
use crate::model::{Attempt, BLANK, BoxShape, Encoding, Source, Status};
use crate::run::batch;
use crate::samples::{entry, minimal, punch, solved};
use crate::settings::Settings;

const SOLVED: &str = "1234341221434321";
const OTHER_SOLUTION: &str = "1234341223414123";
const PROPER: &str = "1..4.4..2..3..2.";
const AMBIGUOUS: &str = "12343412........";
const IMPOSSIBLE: &str = ".23.....1...4...";
const REPEATING: &str = "11..............";

fn claim(expect: Expect) -> Claim {
    Claim { expect, ..Claim::default() }
}

fn answer(values: Vec<u8>, in_progress: bool) -> Option<Answer> {
    let attempt = Ok(Attempt { values, strays: Vec::new(), in_progress });
    Some(Answer { source: Source::Memory, file: None, attempt })
}

fn answered(puzzle: &str, text: &str) -> Entry {
    Entry { answer: answer(entry(text).puzzle.givens, false), ..entry(puzzle) }
}

fn verdict(entry: &Entry, claim: Claim) -> Verdict {
    judge_entry(entry, claim, &Limits::default().budget())
}

fn codes(entry: &Entry, claim: Claim) -> String {
    names(verdict(entry, claim).outcome())
}

fn names(outcome: Outcome) -> String {
    outcome.codes().map(Code::as_str).collect::<Vec<_>>().join(" ")
}

fn under_each_claim(entry: &Entry) -> [String; 5] {
    Expect::ALL.map(|expect| codes(entry, claim(expect)))
}

fn cancelled() -> Limits {
    let limits = Limits::default();
    limits.cancel.cancel();
    limits
}

#[test]
fn each_claim_asks_for_more_than_the_last() {
    let (none, many, spare) = ("no-solution", "many-solutions", "redundant-given");
    assert_eq!(under_each_claim(&entry(SOLVED)), ["", "", "", "", spare]);
    assert_eq!(under_each_claim(&entry(PROPER)), ["", "blank", "", "", spare]);
    assert_eq!(under_each_claim(&entry(AMBIGUOUS)), ["", "blank", "", many, many]);
    assert_eq!(under_each_claim(&entry(IMPOSSIBLE)), ["", "blank", none, none, none]);
}

#[test]
fn repeats_and_values_out_of_range_are_reported_before_any_search() {
    let repeat = ["repeat", "repeat blank", "repeat", "repeat", "repeat"];
    assert_eq!(under_each_claim(&entry(REPEATING)), repeat);
    assert_eq!(under_each_claim(&entry("1234341221434329")), ["out-of-range"; 5]);
}

#[test]
fn any_right_answer_passes_and_the_claim_is_about_the_puzzle() {
    for solution in [SOLVED, OTHER_SOLUTION] {
        let pair = answered(AMBIGUOUS, solution);
        assert_eq!(under_each_claim(&pair), ["", "", "", "many-solutions", "many-solutions"]);
        assert_eq!(verdict(&pair, claim(Expect::Unique)).outcome().answer_is_right(), Some(true));
    }
}

#[test]
fn an_answer_must_be_solved_and_keep_every_given() {
    let wrong = [
        (OTHER_SOLUTION, "changed-given"),
        ("1334341221434321", "repeat"),
        ("1.34341221434321", "blank"),
        (".234341221434321", "blank changed-given"),
        ("1934341221434321", "out-of-range"),
    ];
    for (text, expected) in wrong {
        let pair = answered(PROPER, text);
        assert_eq!(codes(&pair, Claim::default()), expected);
        assert_eq!(verdict(&pair, Claim::default()).outcome().answer_is_right(), Some(false));
    }
}

#[test]
fn a_wrong_answer_does_not_prove_a_puzzle_solvable() {
    let found = codes(&answered(IMPOSSIBLE, SOLVED), claim(Expect::Solvable));
    assert_eq!(found, "changed-given no-solution");
}

#[test]
fn a_missing_answer_fails() {
    let missing = Answer { source: Source::Memory, file: None, attempt: Err("empty".into()) };
    let outcome =
        verdict(&Entry { answer: Some(missing), ..entry(PROPER) }, Claim::default()).outcome();
    assert_eq!((outcome.status(), outcome.answer_is_right()), (Status::Fail, Some(false)));
}

#[test]
fn a_partial_answer_must_be_completable_and_says_who_is_at_fault() {
    let partial = |expect| Claim { partial: true, ..claim(expect) };
    let right_so_far = answered(PROPER, "12.4.4..2..3..2.");
    assert_eq!(codes(&right_so_far, partial(Expect::Unique)), "");
    assert_eq!(codes(&right_so_far, partial(Expect::Solved)), "blank");
    for expect in [Expect::Consistent, Expect::Solvable, Expect::Unique] {
        assert_eq!(codes(&answered(PROPER, "13.4.4..2..3..2."), partial(expect)), "wrong-digit");
        let blameless = verdict(&answered(IMPOSSIBLE, IMPOSSIBLE), partial(expect));
        assert_eq!(blameless.on(Side::Puzzle), Code::NoSolution.into());
        assert_eq!(blameless.on(Side::Answer), Codes::NONE);
        assert_eq!(blameless.outcome().answer_is_right(), Some(false));
    }
}

#[test]
fn typed_digits_are_a_partial_answer_without_the_flag() {
    let typed = Entry { answer: answer(entry(PROPER).puzzle.givens, true), ..entry(PROPER) };
    assert_eq!(under_each_claim(&typed)[..4], ["", "blank", "", ""]);
}

#[test]
fn a_stored_solution_is_checked_but_never_meets_solved() {
    let stored =
        |text| Entry { stored_solution: answer(entry(text).puzzle.givens, false), ..entry(PROPER) };
    assert_eq!(under_each_claim(&stored(SOLVED))[..4], ["", "blank", "", ""]);
    assert_eq!(codes(&stored(OTHER_SOLUTION), Claim::default()), "changed-given");
    assert_eq!(codes(&stored(PROPER), Claim { partial: true, ..Claim::default() }), "blank");
}

#[test]
fn a_fault_in_the_stored_solution_does_not_make_a_right_answer_wrong() {
    let stored_solution = answer(entry("1934341221434321").puzzle.givens, false);
    let pair = Entry { stored_solution, ..answered(PROPER, SOLVED) };
    let outcome = verdict(&pair, Claim::default()).outcome();
    assert_eq!((outcome.passed(), outcome.answer_is_right()), (false, Some(true)));
}

#[test]
fn a_solution_is_given_only_when_it_is_proved_to_be_the_only_one() {
    let solution = |text, expect| verdict(&entry(text), claim(expect)).solution().map(Vec::from);
    assert_eq!(solution(PROPER, Expect::Unique), Some(entry(SOLVED).puzzle.givens));
    assert_eq!(solution(PROPER, Expect::Solvable), None);
    assert_eq!(solution(AMBIGUOUS, Expect::Unique), None);
}

#[test]
fn a_duplicate_fails_though_it_would_have_passed() {
    let mut verdict = verdict(&entry(SOLVED), Claim::default());
    assert!(verdict.outcome().passed());
    let original = Original { file: "a.txt".into(), line: Some(1), record: 1, exact: true };
    verdict.mark_duplicate(original.clone());
    assert_eq!(verdict.outcome(), Outcome::of(Code::Duplicate));
    assert_eq!(verdict.original, Some(original));
}

#[test]
fn an_unread_clue_leaves_undecided_what_a_further_rule_could_change() {
    use crate::model::Unread;
    let with = |text, part: Unread| Entry { unread: vec![part], ..entry(text) };
    let clue = || Unread::Clue("a drawing".into());
    let unique = claim(Expect::Unique);
    let encoded_only = Claim { encoded_only: true, ..unique };
    let status = |entry: &Entry, claim| verdict(entry, claim).outcome().status();

    assert_eq!(status(&with(PROPER, clue()), unique), Status::Undecided);
    assert_eq!(verdict(&with(PROPER, clue()), unique).solution(), None);
    assert_eq!(codes(&with(AMBIGUOUS, clue()), unique), "unknown-rule");
    for (grid, as_read) in [
        (PROPER, "unique"),
        (AMBIGUOUS, "many-solutions"),
        (IMPOSSIBLE, "no-solution"),
        (REPEATING, "broken-rule"),
    ] {
        let verdict = verdict(&with(grid, clue()), claim(Expect::Consistent));
        assert_eq!(verdict.outcome(), Outcome::of(Code::UnknownRule));
        assert_eq!(verdict.as_read.map(AsRead::as_str), Some(as_read));
    }
    assert_eq!(status(&with(PROPER, clue()), encoded_only), Status::Pass);
    assert_eq!(status(&with(PROPER, Unread::Grid("6x8".into())), encoded_only), Status::Undecided);

    let pair = Entry { unread: vec![clue()], ..answered(PROPER, SOLVED) };
    assert_eq!(verdict(&pair, unique).outcome().answer_is_right(), None);
}

#[test]
fn a_search_that_is_cut_short_is_undecided_and_never_no_solution() {
    let (limits, empty) = (cancelled(), ".".repeat(625));
    for expect in [Expect::Solvable, Expect::Unique, Expect::Minimal] {
        let outcome = judge_entry(&entry(&empty), claim(expect), &limits.budget()).outcome();
        assert_eq!(outcome, Outcome::of(Code::OutOfTime));
        assert_eq!(outcome.status(), Status::Undecided);
    }
    let partial = Claim { partial: true, ..Claim::default() };
    let outcome = judge_entry(&answered(&empty, &empty), partial, &limits.budget()).outcome();
    assert_eq!((outcome.status(), outcome.answer_is_right()), (Status::Undecided, None));
}

#[test]
fn only_a_pass_with_blanks_and_no_search_is_unproved() {
    let unproved = |entry: &Entry, expect| verdict(entry, claim(expect)).outcome().is_unproved();
    assert!(unproved(&entry(IMPOSSIBLE), Expect::Consistent));
    assert!(!unproved(&entry(SOLVED), Expect::Consistent));
    assert!(!unproved(&entry(REPEATING), Expect::Consistent));
    assert!(!unproved(&entry(PROPER), Expect::Unique));
    assert!(!unproved(&answered(PROPER, SOLVED), Expect::Consistent));
}

#[test]
fn the_ladder_is_the_same_whatever_was_claimed() {
    let rungs = [
        (SOLVED, true, 0, true, true),
        (PROPER, true, 10, true, true),
        (AMBIGUOUS, true, 8, true, false),
        (IMPOSSIBLE, true, 12, false, false),
        (REPEATING, false, 14, false, false),
    ];
    for (text, consistent, blanks, solvable, unique) in rungs {
        let expected =
            Ladder { consistent, blanks, solvable: Some(solvable), unique: Some(unique) };
        for expect in Expect::ALL {
            let (entry, limits) = (entry(text), Limits::default());
            let verdict = verdict(&entry, claim(expect));
            assert_eq!(Ladder::climb(&entry.puzzle, &verdict, &limits.budget()), expected);
        }
    }
    let (empty, limits) = (entry(&".".repeat(625)), cancelled());
    let ladder = Ladder::climb(&empty.puzzle, &Verdict::default(), &limits.budget());
    assert_eq!((ladder.solvable, ladder.unique), (None, None));
}

#[test]
fn the_ladder_does_not_search_for_what_is_settled_or_has_already_taken_too_long() {
    let solvable = |text: &str, verdict: Verdict, limits: Limits| {
        Ladder::climb(&entry(text).puzzle, &verdict, &limits.budget()).solvable
    };
    let (empty, repeating) = (".".repeat(81), format!("{:.<81}", 11));
    assert_eq!(solvable(&repeating, Verdict::default(), cancelled()), Some(false));
    assert_eq!(solvable(&empty, Verdict::only(Code::NoSolution), cancelled()), Some(false));
    assert_eq!(solvable(&empty, Verdict::only(Code::OutOfTime), Limits::default()), None);
}

/// Leaving everything to the plain judge would be right too, so the next test cannot see this.
#[test]
fn the_fast_twin_settles_classic_puzzles_by_itself_in_any_encoding() {
    let (rng, shape) = (&mut Rng::with_seed(2), BoxShape::CLASSIC);
    let solution = solved(shape, rng);
    let start = |text: &str| entry(&format!("{text:.<81}")).puzzle.givens;
    let proper = minimal(shape, &solution, rng);
    let grids = [start("11"), proper, solution, start(""), start(".234567891")].concat();
    let expected = [
        (Expect::Solved, ["repeat blank", "blank", "", "blank", "blank"]),
        (Expect::Solvable, ["repeat", "", "", "", "no-solution"]),
        (Expect::Minimal, ["repeat", "", "redundant-given", "many-solutions", "no-solution"]),
    ];
    let from_zero = Encoding { runs: [(0, 9), (0, 0)], blanks: [9, 9] };
    let split = Encoding { runs: [(b'a', 4), (b'1', 5)], blanks: *b".." };
    let spots: Vec<_> = sieve::packed_spots(81, 5).collect();
    for encoding in [Encoding::text(9), from_zero, split] {
        let byte = |&value: &u8| (0..=u8::MAX).find(|&byte| encoding.value(byte) == value).unwrap();
        let bytes: Vec<u8> = grids.iter().map(byte).collect();
        let batch = GridView { shape, encoding, puzzles: &bytes, answers: None, spots: &spots };
        for (expect, expected) in expected {
            let (mut bins, table) = (Vec::new(), sorted::outcomes(claim(expect), false));
            sieve::sieve(&batch, &mut bins);
            sorted::prove(&batch, expect, &Limits::default(), &mut bins);
            let settled = bins.iter().map(|&bin| names(table[usize::from(bin)].unwrap()));
            assert_eq!(settled.collect::<Vec<_>>(), expected, "{expect} {encoding:?}");
        }
    }
    let blank_answer =
        |claim| sorted::outcomes(claim, true)[usize::from(sieve::sign::ANSWER_BLANK)];
    assert_eq!(blank_answer(Claim::default()).map(names).as_deref(), Some("blank"));
}

#[test]
fn sorted_batches_have_the_outcomes_of_the_plain_judge() {
    let rng = &mut Rng::with_seed(1);
    for shape in [BoxShape::CLASSIC, BoxShape { rows: 2, columns: 2 }] {
        let (size, solution) = (shape.size(), solved(shape, rng));
        let (area, proper) = (solution.len(), minimal(shape, &solution, rng));
        let spoil = |mut grid: Vec<u8>, rng: &mut Rng| {
            for _ in 0..rng.usize(..4) / 2 {
                grid[rng.usize(..area)] = rng.u8(BLANK..=size as u8 + 1);
            }
            grid
        };
        let mut pairs = Vec::new();
        for round in 0..60 {
            let puzzle = match round % 4 {
                0 => solution.clone(),
                1 => punch(&solution, rng.usize(area / 3..area), rng),
                _ => proper.clone(),
            };
            let attempt = if rng.u8(..3) == 0 { &puzzle } else { &solution }.clone();
            pairs.push((spoil(puzzle, rng), spoil(attempt, rng)));
        }
        let (puzzles, answers): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let cases =
            Expect::ALL.into_iter().flat_map(|expect| (0..3).map(move |mode| (expect, mode)));
        for (expect, mode) in cases {
            let claim = Claim { partial: mode == 2, ..claim(expect) };
            let settings = Settings { claim, threads: 1 + mode, ..Settings::default() };
            let packed = (mode > 0).then(|| answers.concat());
            let fast = batch::check_packed(&settings, shape, &puzzles.concat(), packed.as_deref());
            let read = |grid: &[u8]| -> Vec<u8> {
                grid.iter().map(|&it| Encoding::raw(size).value(it)).collect()
            };
            let plainly = |(puzzle, attempt): (&Vec<u8>, &Vec<u8>)| {
                let mut entry = Entry::new(Puzzle::boxed(shape, read(puzzle)));
                entry.answer = answer(read(attempt), false).filter(|_| mode > 0);
                verdict(&entry, claim).outcome()
            };
            assert_eq!(fast, puzzles.iter().zip(&answers).map(plainly).collect::<Vec<_>>());
        }
    }
}
