use serde_json::{Value, json};

use super::*;
use crate::io::input::{ReadOptions, Variant};
use crate::model::Source;
use crate::setters::from_json;
use crate::setters::tests::fpuzzle;

#[test]
fn a_rule_is_named_in_the_ways_that_setters_and_apps_word_it() {
    for (text, names) in [
        ("Normal sudoku rules apply. Put 1-9 once in each row, column and box.", &[][..]),
        ("Cells a knight’s move apart must differ.", &["anti-knight"]),
        ("No knight's move may join equal digits.", &["anti-knight"]),
        ("antiKnight, ANTI_KING", &["anti-knight", "anti-king"]),
        ("Cells a knight's move apart never sum to 5.", &["a chess-move rule"]),
        ("Equal digits may not touch diagonally.", &["anti-king"]),
        ("Digits may not repeat along the marked diagonal.", &["diagonal"]),
        ("Both main diagonals hold 1 to 9 once.", &["diagonal"]),
        ("x-sudoku", &["diagonal"]),
        ("Little killer: digits may repeat along a diagonal.", &["little-killer"]),
        ("Orthogonally adjacent cells cannot be consecutive.", &["non-consecutive"]),
        (
            "Digits rise along thermos; those in a cage add up to its clue",
            &["killer-cage", "thermometer"],
        ),
        ("There is no anti-knight rule. The anti-king rule does not apply.", &[]),
        ("For the King of Spain, on a dark night. Keep thinking!", &[]),
    ] {
        assert_eq!(named_rules(text), names, "{text}");
    }
}

fn lacking(text: &str, keys: Value, variants: &[Variant]) -> Vec<Unread> {
    let entry = from_json(&fpuzzle(9, keys), &Source::Memory, &ReadOptions::default());
    let entry = Entry { rules_text: Some(text.into()), ..entry.unwrap().unwrap() };
    let mut entry = crate::setters::with_variants(entry, variants).unwrap();
    assert_eq!(entry.rules_text.as_deref(), Some(text));
    let first = entry.unread.clone();
    hold_to_rules_text(&mut entry);
    assert_eq!(entry.unread, first);
    first
}

#[test]
fn a_named_rule_is_unread_until_the_data_or_a_flag_encodes_it() {
    let text = "Cells a knight's move apart differ.";
    let clause =
        "the rules text names anti-knight, which is not encoded; --variant anti-knight adds it";
    let parts = lacking(text, json!({}), &[]);
    assert!(matches!(&parts[..], [Unread::Named(named)] if named.to_string() == clause));
    assert_eq!(lacking(text, json!({"antiknight": true}), &[]), []);
    assert_eq!(lacking(text, json!({}), &[Variant::AntiKnight]), []);
}

#[test]
fn one_diagonal_does_not_stand_for_both() {
    let one = || json!({"diagonal+": true});
    assert_eq!(lacking("Digits cannot repeat on the diagonal.", one(), &[]), []);
    assert_eq!(lacking("Digits cannot repeat on both diagonals.", one(), &[]).len(), 1);
}

#[test]
fn cages_encode_windoku_only_if_they_are_its_windows() {
    let cages = |corners: &[(usize, usize)]| {
        let cage = |&(row, column): &(usize, usize)| {
            let cells = (0..9).map(|at| format!("R{}C{}", row + at / 3, column + at % 3));
            json!({"cells": cells.collect::<Vec<_>>()})
        };
        json!({"killercage": corners.iter().map(cage).collect::<Vec<_>>()})
    };
    assert_eq!(lacking("Windoku", cages(&[(2, 2), (2, 6), (6, 2), (6, 6)]), &[]), []);
    assert_eq!(lacking("Windoku", cages(&[(2, 2), (2, 6), (6, 2)]), &[]).len(), 1);
}
