//! Pairing puzzles with solutions.

use super::super::book::Title;
use super::draw::*;
use super::*;

/// Four puzzles whose first digits differ, so that no solution fits another.
fn solution(which: usize) -> String {
    "1234341221434321".bytes().map(|it| char::from(b'1' + (it - b'1' + which as u8) % 4)).collect()
}

fn puzzle(which: usize) -> String {
    solution(which)[..6].to_owned() + &".".repeat(10)
}

/// For each record: its label, which solution it has, and what is wrong.
fn book(puzzles: &[(&str, usize)], solutions: &[(&str, usize)]) -> (Vec<String>, Vec<String>) {
    let page = |label: &str, cells: String| {
        at(60.0, 60.0, &(text(0.0, -0.5, 12.0, label) + &grid(&cells)))
    };
    let pages = puzzles.iter().map(|it| page(it.0, puzzle(it.1)));
    let pages: Vec<String> =
        pages.chain(solutions.iter().map(|it| page(it.0, solution(it.1)))).collect();
    let Printout { records, notes, .. } = printout(&pdf(&pages));
    let describe = |record: &Record| {
        let (entry, mut parts) = (entry(record), Vec::from_iter(record.label.clone()));
        parts.extend(entry.answer.as_ref().map(|it| match &it.attempt {
            Ok(attempt) => format!("has {}", attempt.values[0] - 1),
            Err(_) => "has none".to_owned(),
        }));
        let print = entry.print.as_ref().unwrap();
        parts.extend(print.answer_solves.as_ref().map(|it| format!("of record {}", it.record)));
        parts.extend(print.misnumbered.clone());
        parts.join(", ")
    };
    (records.iter().map(describe).collect(), notes.iter().map(ToString::to_string).collect())
}

#[test]
fn solutions_are_paired_by_number_in_any_order() {
    let (records, notes) = book(
        &[("#1", 0), ("#2", 1), ("#3", 2)],
        &[("Answer 3", 2), ("Answer 1", 0), ("Answer 2", 1)],
    );
    assert_eq!(records, ["#1, has 0", "#2, has 1", "#3, has 2"]);
    assert!(notes.is_empty());
}

#[test]
fn swapped_and_missing_solutions_are_named() {
    let (records, _) =
        book(&[("1", 0), ("2", 1), ("3", 2), ("4", 3)], &[("1", 1), ("2", 0), ("4", 3)]);
    assert_eq!(
        records,
        ["1, has 1, of record 2", "2, has 0, of record 1", "3, has none", "4, has 3"]
    );
}

#[test]
fn numbers_may_start_again_in_each_section() {
    let puzzles = [("Easy 1", 0), ("Easy 2", 1), ("Hard 1", 2), ("Hard 2", 3)];
    let (records, _) =
        book(&puzzles, &[("Easy answer 1", 0), ("Hard answer 1", 2), ("Hard answer 2", 3)]);
    assert_eq!(records, ["Easy 1, has 0", "Easy 2, has none", "Hard 1, has 2", "Hard 2, has 3"]);
    let plain = [("1", 0), ("2", 1), ("1", 2), ("2", 3)];
    assert_eq!(book(&plain, &plain).0, ["1, has 0", "2, has 1", "1, has 2", "2, has 3"]);
}

#[test]
fn a_doubled_or_missing_number_is_one_fault() {
    let (right, doubled) =
        ([("1", 0), ("2", 1), ("3", 2), ("4", 3)], [("1", 0), ("2", 1), ("2", 2), ("4", 3)]);
    assert_eq!(
        book(&doubled, &right).0,
        ["1, has 0", "2, has 1", "2, has 2, number 2 is printed twice", "4, has 3"]
    );
    assert_eq!(book(&right, &doubled).0[2], "3, has 2, puzzle 3 has its solution under number 2");
    assert_eq!(
        book(&[("1", 0), ("2", 1), ("4", 3)], &[]).0,
        ["1", "2", "4, number 3 is missing: 4 follows 2"]
    );
    assert_eq!(book(&right[..3], &right).0[3], "4, solution 4 has no puzzle");
    assert_eq!(book(&[("#507", 0), ("#9001", 1)], &[]).0, ["#507", "#9001"]);
}

#[test]
fn without_numbers_the_order_is_used_and_that_is_said() {
    let (records, notes) = book(&[("", 0), ("", 1), ("", 2)], &[("", 0), ("", 2)]);
    assert_eq!(records, ["has 0", "has none", "has 2"]);
    assert!(notes[0].ends_with("paired in order"));
}

#[test]
fn labels_under_their_grids_are_not_given_to_the_next() {
    let one = |which: usize| {
        at(
            60.0,
            40.0 + 150.0 * which as f64,
            &(grid(&puzzle(which)) + &text(1.0, 4.7, 10.0, &format!("No. {which}"))),
        )
    };
    let records = printout(&pdf(&[(0..3).map(one).collect()])).records;
    let labels: Vec<&str> = records.iter().filter_map(|it| it.label.as_deref()).collect();
    assert_eq!(labels, ["No. 0", "No. 1", "No. 2"]);
}

#[test]
fn a_size_or_a_page_in_a_title_is_not_its_number() {
    let title = Title::of("Puzzle 12, 9x9 (solution on page 90)");
    assert_eq!((title.numbers, title.names_a_solution), (vec![12], false));
    assert!(Title::of("LÖSUNG 3").names_a_solution);
}

#[test]
fn a_measure_is_not_a_puzzles_number() {
    assert_eq!(
        book(&[("25 points", 0), ("25 points", 1), ("40 pts", 2)], &[]).0,
        ["25 points", "25 points", "40 pts"]
    );
    assert_eq!(Title::of("Puzzle 3, clues: 28").numbers, [3]);
}

#[test]
fn a_gap_is_found_in_a_section_whose_numbers_start_again() {
    let faults = |hard: [&str; 2]| {
        let titles = [("Easy 1", 0), ("Easy 2", 1), ("Easy 3", 2), (hard[0], 3), (hard[1], 0)];
        book(&titles, &[]).0.split_off(3)
    };
    assert_eq!(faults(["Hard 1", "Hard 4"])[1], "Hard 4, numbers 2 to 3 are missing: 4 follows 1");
    assert_eq!(
        faults(["Hard 2", "Hard 3"]),
        ["Hard 2, number 1 is missing: the section starts at 2", "Hard 3"]
    );
}

#[test]
fn grids_of_hints_under_the_puzzles_titles_are_neither_puzzles_nor_solutions() {
    let hints = |_| "?!*+".repeat(4);
    let sections: [fn(usize) -> String; 3] = [puzzle, hints, solution];
    let page = |cells: fn(usize) -> String, which: usize| {
        let title = text(0.0, -0.5, 12.0, &format!("#{}", which + 1));
        at(60.0, 60.0, &(title + &grid(&cells(which))))
    };
    let pages: Vec<_> = sections.iter().flat_map(|&it| (0..3).map(move |n| page(it, n))).collect();
    let records = printout(&pdf(&pages)).records;
    let (paired, rest) = records.split_at(3);
    for (which, entry) in paired.iter().map(entry).enumerate() {
        let answer = entry.answer.as_ref().unwrap().attempt.as_ref().unwrap();
        assert_eq!(usize::from(answer.values[0]), which + 1);
    }
    assert_eq!(rest.iter().filter(|it| entry(it).has_unread_grid()).count(), 3);
    assert!(records.iter().flat_map(|it| &entry(it).print).all(|it| it.misnumbered.is_none()));
}
