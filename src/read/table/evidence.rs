//! What a sample of rows shows about one column.

use super::{Column, TableRow, stated};
use crate::cells::{GridReader, rounded_to_a_float};
use crate::io::input::{InputError, ReadOptions};
use crate::model::BLANK;
use crate::read::roles::{Holds, Likeness};
use crate::read::shape::{Expected, Look, Place, Reading, Shape};
use crate::read::{names, reply};
use crate::setters;

pub(super) struct Evidence {
    pub column: Column,
    /// For each row. `None` where the field is empty.
    pub looks: Vec<Option<Look>>,
    pub holds: Holds,
    /// Whether it has grids, which a column of replies need not.
    pub has_grids: bool,
    /// The values of each row's grid, if that is whole.
    values: Vec<Option<Vec<u8>>>,
    /// A reader that has learnt the column's size and symbols.
    pub grids: GridReader,
}

impl Evidence {
    pub fn gather(column: Column, sample: &[TableRow], options: &ReadOptions) -> Self {
        let grids = GridReader::new(options);
        let expected = Expected::of(&grids);
        let look = |row: &TableRow| (!row.is_blank(&column)).then(|| row.look(&column, &expected));
        let looks = sample.iter().map(look).collect();
        Self { looks, holds: Holds::Nothing, has_grids: false, values: Vec::new(), grids, column }
    }

    /// Says what the column holds, now that the size of the table's grids is known.
    pub fn settle(&mut self, sample: &[TableRow], usual: Option<usize>) {
        let name = self.column.name.as_str();
        let is_named =
            names::role(name).is_some() && !names::has_word(name, "id") || self.column.is_cells();
        let is_rule = names::role(name).is_none() && stated::may_state_a_rule(name);
        let is_grid = |look: &Look| match look
            .reading(if is_named { Place::Named } else { Place::Loose }, usual)
        {
            _ if is_rule => look.is_real && !stated::names_regions(name),
            _ if look.shape == Shape::Fragment => look.is_real || names::says_grid(name),
            reading => reading != Reading::Nothing,
        };
        let filled =
            || sample.iter().zip(&self.looks).filter_map(|(row, look)| Some((row, (*look)?)));
        let grids: Vec<_> = filled().filter(|(_, look)| is_grid(look)).collect();
        // A name that speaks of grids needs only one to bear it out.
        self.has_grids = !grids.is_empty() && (is_named || grids.len() * 4 >= filled().count());
        let text = |row: &TableRow| row.string(&self.column).into_owned();
        let most = |test: &dyn Fn(&TableRow, Look) -> bool| {
            grids.iter().filter(|(row, look)| test(row, *look)).count() * 2 > grids.len()
        };
        let is_marked =
            |(row, _): (&TableRow, _)| reply::is_marked(row.raw(self.column.fields.start));
        let is_list = |(row, look): (&TableRow, Look)| {
            matches!(look.shape, Shape::Mask | Shape::Words) || row.is_list(&self.column)
        };
        self.holds = match () {
            () if filled().next().is_none() => Holds::Nothing,
            () if names::role(name) != Some(names::Role::Puzzle) && filled().any(is_marked) => {
                Holds::Replies
            }
            () if !self.has_grids && filled().any(is_list) => Holds::Lists,
            () if !self.has_grids && filled().all(|(row, _)| is_number(&text(row))) => {
                Holds::Numbers
            }
            () if !self.has_grids => Holds::Words,
            () if most(&|row, look| look == Look::PUZZLE && setters::is_puzzle(&text(row))) => {
                Holds::Links
            }
            () if grids.iter().all(|(_, look)| look.shape == Shape::Map) => Holds::Maps,
            () if most(&|_, look| look.is_finished() && look.shape != Shape::Unknown) => {
                Holds::Finished
            }
            () if most(&|row, _| is_prose(&text(row))) => Holds::Prompts,
            () => Holds::Unfinished,
        };
        let is_read = self.has_grids && self.holds != Holds::Links;
        let mut values = |(row, look): (&TableRow, &Option<Look>)| {
            look.filter(|look| is_read && is_grid(look) && look.shape == Shape::Grid)?;
            Some(row.puzzle(&self.column, &mut self.grids)?.entry.ok()?.puzzle.givens)
        };
        self.values = sample.iter().zip(&self.looks).map(&mut values).collect();
        self.grids.settle();
    }

    /// How its grids compare with the puzzles beside them.
    pub fn likeness(&self, puzzles: &Self) -> Likeness {
        let beside = || {
            self.values
                .iter()
                .zip(&puzzles.values)
                .filter_map(|it| it.0.as_ref().zip(it.1.as_ref()))
        };
        let givens = || {
            beside().flat_map(|(own, puzzle)| own.iter().zip(puzzle)).filter(|it| *it.1 != BLANK)
        };
        let kept = givens().filter(|(own, given)| own == given).count();
        if beside().next().is_some() && beside().all(|(own, puzzle)| own == puzzle) {
            Likeness::Same
        } else if kept * 2 >= givens().count() && (kept > 0 || beside().next().is_none()) {
            Likeness::Continued
        } else {
            Likeness::Unrelated
        }
    }

    /// What has befallen the column as a whole, so that none of it can be checked.
    pub fn accident(&self, sample: &[TableRow]) -> Option<InputError> {
        let rounded = |row: &TableRow| {
            Some(format!("{}: {}", row.place(), rounded_to_a_float(&row.string(&self.column))?))
        };
        let causes: Vec<_> = sample.iter().filter_map(rounded).collect();
        let is_rounded = causes.len() * 2 > self.looks.iter().flatten().count();
        causes
            .into_iter()
            .next()
            .filter(|_| is_rounded)
            .map(InputError::new)
            .or_else(|| self.grids.doubt())
    }
}

fn is_number(text: &str) -> bool {
    let is_flag = ["true", "false", "yes", "no"].iter().any(|it| text.eq_ignore_ascii_case(it));
    is_flag || text.parse::<f64>().is_ok()
}

fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 4 && word.chars().all(char::is_alphabetic);
    text.contains(' ') && text.split(' ').any(is_word)
}
