//! Why a puzzle has no solution: givens and clues that already clash, with none spare.

use std::sync::Arc;

use super::{dead_end, repair, suspects, words};
use crate::model::{BLANK, Clue, Code, Detail, Entry, Finding, Puzzle, Rule, Side};
use crate::rules::LABELS;
use crate::solve::{self, Budget, OutOfTime};

pub(super) fn finding(entry: &Entry, budget: &Budget) -> Finding {
    let Entry { puzzle, symbols, .. } = entry;
    let mut givens = match dead_end::find(puzzle, symbols) {
        Some(dead_end) => dead_end.givens,
        None => puzzle.given_cells().collect(),
    };
    givens.sort_unstable();
    givens.dedup();

    // With some of many clues gone a puzzle can be very hard, but one clue alone never is.
    let alone =
        |rule: &Arc<dyn Rule>| Puzzle { rules: vec![rule.clone()], ..only(puzzle, &givens) };
    let mut singles = puzzle.rules.iter().filter(|_| puzzle.rules.len() > 1).map(alone);
    let single = singles.find(|it| impossible(it, budget) == Ok(true));
    let clashing = single.as_ref().unwrap_or(puzzle);
    // Givens go first: those that are needed under every rule are still needed under fewer.
    let givens_shrunk = shrink(&mut givens, |kept| impossible(&only(clashing, kept), budget));
    let found = suspects::apply_to(entry).then(|| suspects::among(puzzle, &givens, budget));
    let found = found.transpose();
    let fix = found.as_ref().map_err(|&error| error).and_then(|found| {
        match found.as_ref().and_then(|found| suspects::fix(entry, found)) {
            Some(fix) => Ok(Some(fix)),
            None => repair::restore_solution(entry, &givens, budget),
        }
    });
    let core = only(clashing, &givens);
    let mut rules = core.rules.clone();
    let with_rules = |rules: &[Arc<dyn Rule>]| Puzzle { rules: rules.to_vec(), ..core.clone() };
    let rules_shrunk = shrink(&mut rules, |kept| impossible(&with_rules(kept), budget));

    let clues: Vec<Clue> = rules.iter().map(|rule| clue(puzzle, rule.as_ref())).collect();
    let reason = match dead_end::find(&with_rules(&rules), symbols) {
        Some(dead_end) => dead_end.message,
        None => clash(givens.len(), &clues),
    };
    let message = format!("no solution: {reason}");
    Finding {
        complete: givens_shrunk.is_ok() && rules_shrunk.is_ok() && fix.is_ok(),
        fix: fix.ok().flatten(),
        suspects: found.ok().flatten().map(|found| suspects::cells(puzzle, &found)),
        detail: if clues.is_empty() { Detail::None } else { Detail::Clues(clues) },
        ..Finding::new(Code::NoSolution, Side::Puzzle, message).at(&puzzle.layout, &givens)
    }
}

/// A finished grid breaks no rule that can be seen, but leaves no way to fill the extra cells.
pub(super) fn in_extra_cells(
    entry: &Entry,
    side: Side,
    budget: Option<&Budget>,
) -> Option<Finding> {
    let filled = entry.puzzle.with_givens(entry.grid_on(side)?.0.to_vec());
    let mut rules = filled.rules.clone();
    let with_rules = |rules: &[Arc<dyn Rule>]| Puzzle { rules: rules.to_vec(), ..filled.clone() };
    let complete = budget
        .is_some_and(|it| shrink(&mut rules, |kept| impossible(&with_rules(kept), it)).is_ok());
    let labels = rules.iter().map(|rule| rule.label(&filled.layout));
    let clues = if complete { words::list(labels) } else { "all the rules".into() };
    let hidden = if filled.layout.extra_group(LABELS).is_some() {
        "draw the regions"
    } else {
        "fill the extra cells"
    };
    let cells: Vec<_> = rules.iter().filter(|_| complete).flat_map(|rule| rule.cells()).collect();
    let finding =
        Finding::new(Code::BrokenRule, side, format!("no way to {hidden} satisfies {clues}"));
    Some(Finding {
        complete,
        ..finding.at(&filled.layout, &cells).with(Detail::Rule(rules.last()?.name()))
    })
}

fn impossible(puzzle: &Puzzle, budget: &Budget) -> Result<bool, OutOfTime> {
    budget.check()?;
    Ok(!solve::is_solvable(puzzle, budget)?)
}

/// The puzzle with only some of its givens.
fn only(puzzle: &Puzzle, cells: &[usize]) -> Puzzle {
    let mut givens = vec![BLANK; puzzle.givens.len()];
    cells.iter().for_each(|&cell| givens[cell] = puzzle.givens[cell]);
    puzzle.with_givens(givens)
}

/// Drops items for as long as the rest still clash: big runs first, which finds a local clash in
/// few searches, then one at a time, which leaves none spare. Cut short, the items still clash.
fn shrink<T: Clone>(
    items: &mut Vec<T>,
    mut clashes: impl FnMut(&[T]) -> Result<bool, OutOfTime>,
) -> Result<(), OutOfTime> {
    let mut run = items.len();
    while run > 0 {
        let mut start = 0;
        while start < items.len() {
            let end = items.len().min(start + run);
            let rest = [&items[..start], &items[end..]].concat();
            if clashes(&rest)? {
                *items = rest;
            } else {
                start = end;
            }
        }
        run = if run == 1 { 0 } else { run.div_ceil(4) };
    }
    Ok(())
}

fn clue(puzzle: &Puzzle, rule: &dyn Rule) -> Clue {
    let cells = rule.cells().into_iter().map(|cell| puzzle.layout.position(cell)).collect();
    Clue { rule: rule.name(), label: rule.label(&puzzle.layout), cells }
}

fn clash(givens: usize, clues: &[Clue]) -> String {
    let marked = (givens > 0).then(|| words::count(givens, "given"));
    let parts = words::list(marked.into_iter().chain(clues.iter().map(|clue| clue.label.clone())));
    match givens + clues.len() {
        0 => "the grid's regions cannot all be filled".to_owned(),
        1 => format!("{parts} cannot be satisfied"),
        _ => format!("{parts} contradict each other"),
    }
}
