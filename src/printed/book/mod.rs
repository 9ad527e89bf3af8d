//! Pairs a book's puzzles with their printed solutions. It compares digits, and applies no rule.

mod numbers;
mod title;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use numbers::{Numbering, PuzzleNumber};
pub(super) use title::Title;

use crate::model::{Answer, Attempt, Entry, OtherPuzzle, Print, Record, Side, Source};

/// One grid of a book.
#[derive(Clone, Debug)]
pub(crate) struct BookGrid {
    pub record: Record,
    /// Its input, if the book is several.
    pub file: Option<Arc<str>>,
}

pub(crate) struct Book {
    /// Each puzzle with its solution, and then each solution that has no puzzle.
    pub items: Vec<BookGrid>,
    pub notes: Vec<String>,
}

/// Whether a page was read.
type PageTest<'a> = &'a dyn Fn(u32) -> bool;

/// Pairs the grids of one file, in which the solutions are the full ones. Notes come with them.
pub(super) fn within(records: Vec<Record>, was_read: PageTest) -> (Vec<Record>, Vec<String>) {
    let mut items: Vec<BookGrid> =
        records.into_iter().map(|record| BookGrid { record, file: None }).collect();
    // Where nothing could be read, the numbered grids stand for the puzzles and their solutions.
    let is_numbered =
        |item: &BookGrid| item.title().names_a_grid && !item.title().numbers.is_empty();
    if !items.iter().any(BookGrid::was_read) && items.iter().any(is_numbered) {
        items.retain(is_numbered);
    }
    let is_full = |item: &BookGrid| {
        let (digits, entry) = (item.digits(), item.entry().filter(|it| !it.has_unread_grid())?);
        let blanks = crate::check::plain::blanks(&entry.puzzle.layout, digits);
        let blanks = blanks.filter(|it| !entry.unsure_on(Side::Puzzle).contains(it)).count();
        // A misprint may have lost a digit or two.
        let allowed =
            if item.title().names_a_solution { digits.len() / 4 } else { digits.len() / 30 };
        Some(blanks <= allowed)
    };
    let full: Vec<Option<bool>> = items.iter().map(is_full).collect();
    // A grid that was not read is what its title says, or else what the nearest grid is.
    let is_solution = |at: usize| {
        let apart = |other: &usize| (items[*other].page() != items[at].page(), other.abs_diff(at));
        let nearest =
            || full[(0..items.len()).filter(|&it| full[it].is_some()).min_by_key(apart)?];
        full[at].unwrap_or_else(|| items[at].title().names_a_solution || nearest() == Some(true))
    };
    let kinds: Vec<bool> = (0..items.len()).map(is_solution).collect();
    // A third grid under one title, such as a grid of hints, takes no part in the pairing.
    let read: HashSet<_> = (items.iter().zip(&full))
        .filter_map(|(item, is_full)| Some((item.record.label.clone()?, (*is_full)?)))
        .collect();
    let is_third = |item: &BookGrid| {
        let has_both =
            |label| [false, true].iter().all(|&it| read.contains(&(String::clone(label), it)));
        !item.was_read() && item.record.label.as_ref().is_some_and(has_both)
    };
    let mut sides = [Vec::new(), Vec::new(), Vec::new()];
    for (item, kind) in items.into_iter().zip(kinds) {
        sides[if is_third(&item) { 2 } else { usize::from(kind) }].push(item);
    }
    let [puzzles, solutions, others] = sides;
    let Book { items, notes } = sorted_out(puzzles, solutions, was_read);
    (items.into_iter().chain(others).map(|it| it.record).collect(), notes)
}

fn sorted_out(puzzles: Vec<BookGrid>, solutions: Vec<BookGrid>, was_read: PageTest) -> Book {
    if puzzles.is_empty() || solutions.is_empty() {
        let items = numbered(if puzzles.is_empty() { solutions } else { puzzles }, was_read);
        return Book { items, notes: Vec::new() };
    }
    let (puzzle_numbers, solution_numbers) = (numbering(&puzzles), numbering(&solutions));
    // A solved example in the introduction does not make this a book with solutions.
    if puzzle_numbers.is_numbered()
        && !solution_numbers.is_numbered()
        && solutions.len() * 2 < puzzles.len()
    {
        let note = "the few full grids have no numbers, so each was checked alone".to_owned();
        return Book {
            items: [numbered(puzzles, was_read), solutions].concat(),
            notes: vec![note],
        };
    }
    pair(puzzles, solutions, was_read)
}

fn numbering(items: &[BookGrid]) -> Numbering {
    Numbering::of(&items.iter().map(BookGrid::title).collect::<Vec<_>>())
}

/// The items, with any fault in their numbers noted.
fn numbered(mut items: Vec<BookGrid>, was_read: PageTest) -> Vec<BookGrid> {
    let numbering = numbering(&items);
    // A grid whose number was not found may be the one that seems to be missing.
    let is_partly_read = |one: usize, other: usize| {
        let page = |at: usize| items.get(at).and_then(BookGrid::page).unwrap_or(0);
        let is_lost = |at: usize| numbering.numbers[at].is_none();
        (page(one) + 1..page(other)).any(|it| !was_read(it))
            || (one.wrapping_add(1)..other).any(is_lost)
    };
    for (at, fault) in
        numbering.faults(&is_partly_read).into_iter().filter(|_| numbering.is_numbered())
    {
        items[at].misnumber(fault);
    }
    items
}

pub(crate) fn pair(
    mut puzzles: Vec<BookGrid>,
    solutions: Vec<BookGrid>,
    was_read: PageTest,
) -> Book {
    let (of_puzzles, mut of_solutions) = (numbering(&puzzles), numbering(&solutions));
    of_solutions.align_with(&of_puzzles);
    // A camera numbers its files too, but never gives two the same number.
    let is_shared = |it: &Option<PuzzleNumber>| it.is_some() && of_solutions.numbers.contains(it);
    let by_number = of_puzzles.is_numbered()
        && of_solutions.is_numbered()
        && of_puzzles.numbers.iter().any(is_shared);
    puzzles = numbered(puzzles, was_read);
    let partners = if by_number {
        match_numbers(&mut puzzles, &of_puzzles.numbers, &solutions, &of_solutions.numbers)
    } else {
        match_order(&puzzles, &solutions)
    };
    let owners: Vec<Option<OtherPuzzle>> = (puzzles.iter().zip(&partners))
        .map(|(puzzle, partner)| {
            owner(&puzzles, partner.map(|it| &solutions[it]).filter(|it| !it.solves(puzzle))?)
        })
        .collect();
    let mut solutions: Vec<Option<BookGrid>> = solutions.into_iter().map(Some).collect();
    let is_spare = |at: usize| !partners.contains(&Some(at));
    let has_lost_solution =
        solutions.iter().flatten().zip(0..).any(|(it, at)| !it.was_read() && is_spare(at));
    let has_lost_puzzle =
        puzzles.iter().zip(&partners).any(|(it, partner)| !it.was_read() && partner.is_none());
    for (at, (puzzle, owner)) in puzzles.iter_mut().zip(owners).enumerate() {
        // A solution that was not read stays a record of its own.
        match partners[at].map(|it| solutions[it].take_if(|it| it.was_read())) {
            Some(Some(solution)) if puzzle.was_read() => puzzle.answer_with(solution, owner),
            Some(_) => {}
            None if has_lost_solution || !puzzle.was_read() => {}
            // An example without a number needs no solution.
            None if by_number && of_puzzles.numbers[at].is_none() => {}
            None => puzzle.set_answer(Answer::new(
                Source::Memory,
                Err("no solution is printed for it".into()),
            )),
        }
    }
    for (solution, number) in solutions.into_iter().zip(of_solutions.numbers) {
        let Some(mut solution) = solution else { continue };
        match number.filter(|_| by_number) {
            _ if has_lost_puzzle || !solution.was_read() => {}
            Some(it) if of_puzzles.numbers.contains(&number) => {
                solution.misnumber(format!("solution {} is printed twice", it.value))
            }
            Some(it) => solution.misnumber(format!("solution {} has no puzzle", it.value)),
            None if by_number => {}
            None => solution.misnumber("this solution has no puzzle".to_owned()),
        }
        puzzles.push(solution);
    }
    let note = "the puzzles and solutions share no numbers, so they were paired in order";
    Book { items: puzzles, notes: (!by_number).then(|| note.to_owned()).into_iter().collect() }
}

/// For each puzzle, its solution.
fn match_numbers(
    puzzles: &mut [BookGrid],
    numbers: &[Option<PuzzleNumber>],
    solutions: &[BookGrid],
    theirs: &[Option<PuzzleNumber>],
) -> Vec<Option<usize>> {
    let mut free: HashMap<PuzzleNumber, Vec<usize>> = HashMap::new();
    theirs
        .iter()
        .zip(0..)
        .filter_map(|(it, at)| Some(((*it)?, at)))
        .for_each(|(it, at)| free.entry(it).or_default().push(at));
    let mut partners = vec![None; puzzles.len()];
    // Where a number is doubled, the digits say which of the two is meant.
    for must_fit in [true, false] {
        for (at, number) in numbers.iter().enumerate() {
            let Some(same) =
                number.filter(|_| partners[at].is_none()).and_then(|it| free.get_mut(&it))
            else {
                continue;
            };
            let found = same.iter().position(|&it| !must_fit || solutions[it].solves(&puzzles[at]));
            partners[at] = found.map(|it| same.remove(it));
        }
    }
    let mut left: Vec<usize> =
        (0..solutions.len()).filter(|it| !partners.contains(&Some(*it))).collect();
    for (at, puzzle) in puzzles.iter_mut().enumerate() {
        let fitting = || left.iter().position(|&it| solutions[it].solves(puzzle));
        let Some(found) = partners[at].is_none().then(fitting).flatten().map(|it| left.remove(it))
        else {
            continue;
        };
        partners[at] = Some(found);
        if let Some((own, other)) =
            numbers[at].zip(theirs[found]).filter(|(a, b)| a.value != b.value)
        {
            puzzle.misnumber(format!(
                "puzzle {} has its solution under number {}",
                own.value, other.value
            ));
        }
    }
    partners
}

/// Where one side has more grids, the digits show which are spare, so that the rest stay in step.
fn match_order(puzzles: &[BookGrid], solutions: &[BookGrid]) -> Vec<Option<usize>> {
    let mut next = 0;
    let partner = |(at, puzzle): (usize, &BookGrid)| {
        let (own_left, their_left) = (puzzles.len() - at, solutions.len() - next);
        let spare = their_left.saturating_sub(own_left);
        next +=
            solutions[next..].iter().take(spare + 1).position(|it| it.solves(puzzle)).unwrap_or(0);
        let solution = solutions.get(next)?;
        let later = &puzzles[at + 1..][..own_left.saturating_sub(their_left).min(own_left - 1)];
        if !solution.solves(puzzle) && later.iter().any(|it| solution.solves(it)) {
            return None;
        }
        next += 1;
        Some(next - 1)
    };
    puzzles.iter().enumerate().map(partner).collect()
}

/// The puzzle whose givens a solution keeps.
fn owner(puzzles: &[BookGrid], solution: &BookGrid) -> Option<OtherPuzzle> {
    let at = puzzles.iter().position(|it| solution.solves(it))?;
    let BookGrid { record, file } = &puzzles[at];
    Some(OtherPuzzle {
        file: file.clone(),
        record: puzzles[..=at].iter().filter(|it| it.file == *file).count() as u64,
        label: record.label.clone(),
        page: record.source.printed().and_then(|it| it.page),
    })
}

impl BookGrid {
    fn entry(&self) -> Option<&Entry> {
        self.record.entry.as_ref().ok()
    }

    fn was_read(&self) -> bool {
        self.entry().is_none_or(|it| !it.has_unread_grid())
    }

    fn page(&self) -> Option<u32> {
        self.record.source.printed()?.page
    }

    fn title(&self) -> Title {
        Title::of(self.record.label.as_deref().unwrap_or_default())
    }

    /// All that is printed in it, in any colour.
    fn digits(&self) -> &[u8] {
        self.entry()
            .and_then(|it| it.grid_on(Side::Answer).or(it.grid_on(Side::Puzzle)))
            .map_or(&[], |it| it.0)
    }

    /// Whether this grid keeps each given of a puzzle, where both were read for sure.
    fn solves(&self, puzzle: &Self) -> bool {
        let Some((own, puzzle)) = self.entry().zip(puzzle.entry()) else { return false };
        let (digits, givens) = (self.digits(), &puzzle.puzzle.givens);
        let is_unsure =
            |cell| [own, puzzle].iter().any(|it| it.unsure_on(Side::Puzzle).contains(&cell));
        let mut cells = puzzle.puzzle.given_cells().peekable();
        digits.len() == givens.len()
            && cells.peek().is_some()
            && cells.all(|it| digits[it] == givens[it] || is_unsure(it))
    }

    fn print(&mut self) -> Option<&mut Print> {
        Some(self.record.entry.as_mut().ok()?.print.get_or_insert_default())
    }

    fn misnumber(&mut self, fault: String) {
        if let Some(print) = self.print() {
            print.misnumbered.get_or_insert(fault);
        }
    }

    fn set_answer(&mut self, answer: Answer) {
        if let Ok(entry) = &mut self.record.entry {
            entry.answer = Some(answer);
        }
    }

    fn answer_with(&mut self, solution: Self, owner: Option<OtherPuzzle>) {
        let own_size = self.entry().map(|it| it.puzzle.givens.len());
        let attempt = match &solution.record.entry {
            Err(why) => Err(why.clone()),
            Ok(_) if own_size != Some(solution.digits().len()) => {
                Err("the printed solution is of another size".into())
            }
            Ok(entry) => {
                let strays =
                    entry.grid_on(Side::Answer).map_or(&entry.strays[..], |it| it.1).to_vec();
                Ok(Attempt { values: solution.digits().to_vec(), strays, in_progress: false })
            }
        };
        let unsure = solution
            .entry()
            .filter(|_| attempt.is_ok())
            .map_or(&[][..], |it| it.unsure_on(Side::Puzzle));
        if let Some(print) = self.print() {
            (print.unsure_in_answer, print.answer_solves) = (unsure.to_vec(), owner);
        }
        self.set_answer(Answer { source: solution.record.source, file: solution.file, attempt });
    }
}
