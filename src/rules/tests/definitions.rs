//! What the gate refuses, what it just lets through, and that the manual lists it.

use super::{Add, at, classic};
use crate::model::Cell;
use crate::rules::registry::{self, GROUPS, RuleType};
use crate::rules::{Clues, GridSide, Indexer, LayoutPlan, written};

#[test]
fn a_bad_definition_is_refused_and_named() {
    #[rustfmt::skip]
    let cases: &[(Add, &str)] = &[
        (|c| c.renban(&[]), "one renban line has no cells"),
        (|c| c.odd(Cell::new(usize::MAX, 0)), "is outside the grid"),
        (|c| c.odd(Cell::new(9, 0)), "the odd cell at r10c1 is outside the grid"),
        (|c| c.thermometer(&[Cell::new(0, 0), Cell::new(0, 9)]), "at r1c1 has r1c10, which is outside"),
        (|c| c.palindrome(&[Cell::new(0, 0); 1_001]), "has more than 1000 cells"),
        (|c| (0..101).try_for_each(|_| c.sum(&[Cell::new(0, 0); 1_000], 1)), "more than 100000 cells"),
        (|c| c.killer_cage(&at([11]), Some(i64::MIN)), "the cage at r1c1 has the total -9"),
        (|c| c.killer_cage(&at([11, 12, 13, 14, 15, 16, 17, 18, 19, 21]), None), "has 10 cells"),
        (|c| c.candidates(Cell::new(0, 0), &[10]), "has the digit 10, outside 1 to 9"),
        (|c| c.difference(at([11, 22]), 1), "joins r1c1 and r2c2, which are not neighbours"),
        (|c| c.modular_line(&at([11]), 0), "has the modulus 0"),
        (|c| c.clone_of(&at([11]), &at([21, 22])), "has halves of 1 and 2 cells"),
        (|c| c.arrow(&at([11]), &at([11])), "has no shaft"),
        (|c| c.arrow(&at([11]), &at([12, 13])), "does not start in its bulb"),
        (|c| c.arrow(&at([11, 12, 13, 14, 15, 16, 17]), &at([17, 18])), "more than 6 cells in its pill"),
        (|c| c.lockout(&at([11]), 4), "has only one cell"),
        (|c| c.quadruple(&at([11, 12, 21, 22]), &[1, 2, 3, 4, 5]), "lists more than 4 digits"),
        (|c| c.sandwich(GridSide::Top, 9, 0), "the sandwich of column 10 is outside the grid"),
        (|c| c.little_killer(Cell::new(0, 0), (0, 0), 5), "does not run diagonally"),
    ];
    for (add, expected) in cases {
        let error = add(&mut classic()).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_definition_at_a_limit_is_accepted() {
    let at_limits: [Add; 3] = [
        |c| (0..100).try_for_each(|_| c.sum(&[Cell::new(0, 0); 1_000], 1_000_000)),
        |c| c.killer_cage(&at([11, 12, 13, 14, 15, 16, 17, 18, 19]), None),
        |c| c.arrow(&at([11, 12, 13, 14, 15, 16]), &at([16, 17])),
    ];
    assert_eq!(at_limits.map(|add| add(&mut classic())), [const { Ok(()) }; 3]);
}

#[test]
fn a_clue_that_its_layout_cannot_carry_is_refused() {
    let mut clues = Clues::new(LayoutPlan::overlapping(4, &at([11, 33])).unwrap().finish());
    assert_eq!(clues.odd(at([15])[0]).unwrap_err(), "the odd cell at r1c5 is outside the grid");
    let error = clues.indexer(Indexer::Row, at([11])[0]).unwrap_err();
    assert_eq!(error, "the row indexer needs a single grid, not overlapping ones");
    let error = clues.region_sum_line(&at([11, 12])).unwrap_err();
    assert_eq!(error, "the region sum line needs boxes or regions");
}

#[test]
fn a_pattern_past_a_limit_is_refused() {
    let nested = format!("{}1{}", "(".repeat(60), ")".repeat(60));
    let cases = [
        ("pattern", "1".repeat(20_001), "longer than 20000"),
        ("pattern", nested, "50"),
        ("pattern", "((.?){999}){999}".into(), "200000"),
        ("pattern", "(((){9999}){9999}){9999}".into(), "200000"),
        ("state-machine", "_w".into(), "is damaged"),
    ];
    for (name, value, expected) in cases {
        let clue = format!("{value}: r1c1-r1c9");
        let error =
            written::read(registry::named(name).unwrap(), &clue, &mut classic()).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn the_manual_has_the_tables_of_the_registry() {
    let manual = include_str!("../../../docs/rules.md").replace("\r\n", "\n");
    let row = |rule: &&RuleType| {
        let form = |form: &&str| {
            if form.is_empty() { "under `rules`".into() } else { format!("`{form}`") }
        };
        let forms = rule.forms.iter().map(form).collect::<Vec<_>>().join("; ");
        format!("| `{}` | {forms} | {} |\n", rule.name, rule.meaning)
    };
    for (heading, rules) in GROUPS {
        let rows: String = rules.iter().map(row).collect();
        let table =
            format!("## {heading}\n\n| Name | Written | Meaning |\n|---|---|---|\n{rows}\n");
        assert!(manual.contains(&table), "docs/rules.md should have:\n\n{table}");
    }
}
