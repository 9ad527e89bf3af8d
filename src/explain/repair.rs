//! The fewest digits to clear or change so that a solution exists again.

use super::words;
use crate::check::plain;
use crate::model::{BLANK, Code, Entry, Finding, Fix, Puzzle, Side};
use crate::solve::{self, Budget, OutOfTime};

/// Past this many searches, looking for a fix of two cells costs more than it is worth.
const MOST_PAIRS: usize = 2500;

/// A fix for a puzzle with no solution. It must touch `core`, the givens that clash. There is
/// none if the other clues clash with no givens at all.
pub(super) fn restore_solution(
    entry: &Entry,
    core: &[usize],
    budget: &Budget,
) -> Result<Option<Fix>, OutOfTime> {
    let puzzle = &entry.puzzle;
    let layout = &puzzle.layout;
    let givens: Vec<usize> = puzzle.given_cells().collect();
    let cells = match first_culprit(puzzle, core, budget)? {
        Some(cell) => Some(vec![cell]),
        None => several_culprits(puzzle, core, &givens, budget)?,
    };
    Ok(cells.map(|cells| Fix {
        edits: words::clearing(layout, &cells),
        words: format!("clearing {} makes the puzzle solvable", words::cells(layout, &cells)),
    }))
}

/// The digits of a partial answer that keep it from being completed. The fix clears them, and so
/// gives nothing away.
pub(super) fn wrong_digits(entry: &Entry, budget: &Budget) -> Option<Finding> {
    let (puzzle, layout) = (&entry.puzzle, &entry.puzzle.layout);
    let progress = puzzle.with_givens(entry.grid_on(Side::Answer)?.0.to_vec());
    // Where there are several solutions, the stored one says which digits are not to blame.
    let stored = entry.grid_on(Side::StoredSolution).map(|it| it.0).filter(|stored| {
        plain::obeys_rules(puzzle, stored) && plain::changed_givens(puzzle, stored).next().is_none()
    });
    let is_suspect = |&cell: &usize| {
        puzzle.givens[cell] == BLANK && stored.is_none_or(|it| it[cell] != progress.givens[cell])
    };
    let entered: Vec<usize> = progress.given_cells().filter(is_suspect).collect();
    let cells = first_culprit(&progress, &entered, budget).and_then(|culprit| match culprit {
        Some(cell) => Ok(Some(vec![cell])),
        None => several_culprits(&progress, &entered, &entered, budget),
    });
    let says = |message: String| Finding::new(Code::WrongDigit, Side::Answer, message);
    let Ok(Some(cells)) = cells else {
        let message = "the answer cannot be completed, though the puzzle can".to_owned();
        return Some(Finding { complete: false, ..says(message) });
    };
    let named = |&cell: &usize| {
        format!("{} at {}", entry.symbols.name(progress.givens[cell]), layout.position(cell))
    };
    let verb =
        if cells.len() == 1 { "breaks no rule yet, but is" } else { "break no rule yet, but are" };
    let message = format!("{} {verb} wrong", words::list(cells.iter().map(named)));
    let words =
        format!("after clearing {} the answer can be completed", words::cells(layout, &cells));
    let fix = Fix { edits: words::clearing(layout, &cells), words };
    Some(Finding { fix: Some(fix), ..says(message).at(layout, &cells) })
}

fn changed(puzzle: &Puzzle, cells: &[usize], value: u8) -> Puzzle {
    let mut puzzle = puzzle.clone();
    cells.iter().for_each(|&cell| puzzle.givens[cell] = value);
    puzzle
}

fn count(puzzle: &Puzzle, limit: u64, budget: &Budget) -> Result<u64, OutOfTime> {
    budget.check()?;
    solve::count(puzzle, limit, budget)
}

/// The first suspect whose clearing alone leaves a solution.
fn first_culprit(
    puzzle: &Puzzle,
    suspects: &[usize],
    budget: &Budget,
) -> Result<Option<usize>, OutOfTime> {
    for &cell in suspects {
        if count(&changed(puzzle, &[cell], BLANK), 1, budget)? == 1 {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

/// Few of the `removable` cells to clear, none of them spare, where one is known not to be enough.
fn several_culprits(
    puzzle: &Puzzle,
    suspects: &[usize],
    removable: &[usize],
    budget: &Budget,
) -> Result<Option<Vec<usize>>, OutOfTime> {
    let (mut order, last): (Vec<usize>, Vec<usize>) =
        removable.iter().partition(|cell| !suspects.contains(cell));
    order.extend(last);
    let Some(mut cells) = put_back(puzzle, &order, budget)? else { return Ok(None) };
    if cells.len() > 2 && suspects.len() * removable.len() <= MOST_PAIRS {
        for pair in suspects.iter().flat_map(|&a| removable.iter().map(move |&b| [a, b])) {
            if count(&changed(puzzle, &pair, BLANK), 1, budget)? == 1 {
                cells = pair.to_vec();
                break;
            }
        }
    }
    cells.sort_unstable();
    Ok(Some(cells))
}

/// Clears the cells, puts their digits back one by one, and returns those that would not go back.
fn put_back(
    puzzle: &Puzzle,
    cells: &[usize],
    budget: &Budget,
) -> Result<Option<Vec<usize>>, OutOfTime> {
    let mut kept = changed(puzzle, cells, BLANK);
    let Some(mut solution) = solve::solutions(&kept, 1, budget)?.pop() else { return Ok(None) };
    let mut refused = Vec::new();
    for &cell in cells {
        kept.givens[cell] = puzzle.givens[cell];
        if solution[cell] != kept.givens[cell] {
            budget.check()?;
            if let Some(other) = solve::solutions(&kept, 1, budget)?.pop() {
                solution = other;
            } else {
                kept.givens[cell] = BLANK;
                refused.push(cell);
            }
        }
    }
    Ok(Some(refused))
}
