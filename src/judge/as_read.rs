//! What can be said of a puzzle that has an unread rule, by the rules that were read.

use super::Verdict;
use crate::model::{Code, Entry, Side};
use crate::solve::{self, Budget};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AsRead {
    Unique,
    ManySolutions,
    NoSolution,
    /// The givens, the answer or the stored solution break a rule.
    BrokenRule(Side),
}

impl AsRead {
    /// Counts the solutions, unless the verdict has them. Out of time, it says nothing.
    pub(super) fn of(entry: &Entry, verdict: &mut Verdict, budget: &Budget) -> Option<Self> {
        let breaches = [Code::Repeat, Code::BrokenRule, Code::OutOfRange, Code::ChangedGiven];
        let is_broken = |&side: &Side| breaches.iter().any(|&code| verdict.on(side).has(code));
        if let Some(side) = Side::ALL.into_iter().find(is_broken) {
            return Some(Self::BrokenRule(side));
        } else if verdict.solutions.is_none() {
            budget.check().ok()?;
            verdict.solutions = solve::solutions(&entry.puzzle, 2, budget).ok();
        }
        Some(match verdict.solutions.as_ref()?.len() {
            0 => Self::NoSolution,
            1 => Self::Unique,
            _ => Self::ManySolutions,
        })
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::ManySolutions => Code::ManySolutions.as_str(),
            Self::NoSolution => Code::NoSolution.as_str(),
            Self::BrokenRule(_) => Code::BrokenRule.as_str(),
        }
    }
}
