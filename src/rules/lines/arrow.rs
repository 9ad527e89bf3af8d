//! The digits along an arrow's shaft add up to the number in its bulb.

use super::pill::{LONGEST_PILL, Pill};
use crate::model::Cell;
use crate::rules::check::Check;
use crate::rules::convention::{ClueLook, Convention};
use crate::rules::notation::{self, JUMP};
use crate::rules::registry::RuleType;
use crate::rules::shared::EqualTotals;
use crate::rules::written::WrittenClue;
use crate::rules::{Added, Clues};

pub(super) static RULE: RuleType = RuleType {
    name: "arrow",
    noun: "arrow",
    meaning: "The shaft totals the bulb, which is the line's first cell. A bulb of several cells \
              is a pill, read by joining its digits' decimal texts.",
    forms: &["LINE", "PILL = LINE"],
    read,
    conventions: &[Convention {
        look: ClueLook::Arrow,
        names: "arrow",
        phrases: &["arrow sum circle|pill|bulb"],
        words: "sum or read downward 2 3 tip start shaft mayrepeat ifallowed other either \
            single base",
        remarks: &[
            "mayrepeat",
            "pill read downward",
            "separately sum|count",
            "if circle multiple arrow",
            "if circle more than 1 arrow",
        ],
        says: "Digits along an arrow sum to the number in its circle or pill, read left to \
            right or top to bottom.",
        is_universal: true,
        ..Convention::PLAIN
    }],
};

fn read(clues: &mut Clues, clue: &mut WrittenClue) -> Added {
    let Some((pill, shaft)) = clue.place.split_once('=') else {
        let path = clue.line()?;
        return clues.arrow(&path[..1], &path);
    };
    let pill = notation::area(pill, &clue.layout)?;
    let from =
        |start: &Cell| notation::path(&format!("{} {shaft}", clues.name(*start)), &clue.layout);
    let first = notation::path(&format!("r1c1 {JUMP} {shaft}"), &clue.layout)?[1];
    let touches = |cell: &&Cell| {
        shaft.trim_start().starts_with(JUMP) || notation::distance(**cell, first) == 1
    };
    let start = pill.iter().rev().find(touches);
    let path = from(start.ok_or_else(|| format!("the shaft at {first} does not touch its bulb"))?)?;
    clues.arrow(&pill, &path)
}

impl Clues {
    /// The path's first cell lies in the bulb and is not counted. A longer bulb is a pill.
    pub(crate) fn arrow(&mut self, bulb: &[Cell], path: &[Cell]) -> Added {
        let (bulb, path) = (self.place(RULE.noun, bulb)?, self.place(RULE.noun, path)?);
        let shaft = path[1..].to_vec();
        if !bulb.contains(&path[0]) {
            return Err(self.fault(&RULE, &path, "does not start in its bulb"));
        }
        if shaft.is_empty() {
            return Err(self.fault(&RULE, &path, "has no shaft"));
        }
        if bulb.len() > LONGEST_PILL {
            let fault = format!("has more than {LONGEST_PILL} cells in its pill");
            return Err(self.fault(&RULE, &path, &fault));
        }
        let stated = RULE.circled_line(&path, &bulb);
        match bulb.len() {
            1 => self.add(stated, EqualTotals { groups: vec![shaft, bulb], describe }),
            _ => self
                .add(stated.lists(vec![bulb.clone(), shaft.clone()]), Pill { pill: bulb, shaft }),
        }
    }
}

fn describe(_: &Check<'_>, group: usize, _: &[usize]) -> String {
    if group == 0 { "along its shaft" } else { "in its bulb" }.into()
}
