//! What a sample of rows shows about one column.

use super::field::last_message;
use super::names::{self, Hint};
use super::{Column, Row, cells, stated};
use crate::cells::{GridReader, Token, commonest, is_blank_mark, regions, rounded_to_a_float};
use crate::io::input::{InputError, ReadOptions};
use crate::model::BLANK;
use crate::read::reply;
use crate::setters;

/// What one field seems to be.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Look {
    Empty,
    Grid(Vec<u8>),
    /// A link or the like, which is too dear to decode for a look.
    Setters,
    /// Meant as a grid of about this many cells, but misshapen or rounded off.
    Misshapen(usize),
    /// Reads as a grid, but no better than an id or a hash might.
    Doubtful,
    /// A count, a score or a flag.
    Small,
    Other,
}

fn look(row: &Row, column: &Column, grids: &mut GridReader) -> Look {
    if row.is_blank(column) {
        return Look::Empty;
    }
    if let replies @ [_, ..] = row.replies(column, grids)
        && !std::ptr::eq(&replies[0], row.value(column.fields.start))
    {
        let first = Row {
            fields: vec![last_message(&replies[0]).clone()],
            span: row.span.clone(),
            origin: row.origin.clone(),
            page: row.page,
        };
        return look(&first, &Column::of_field(0, ""), grids);
    }
    let text = row.string(column);
    if !column.is_cells() {
        if setters::is_puzzle(&text) {
            // A short link only cites a puzzle, as in a column of sources.
            return if setters::is_short_link(&text) { Look::Doubtful } else { Look::Setters };
        }
        let is_flag = ["true", "false", "yes", "no"].iter().any(|w| text.eq_ignore_ascii_case(w));
        // A 4x4 with one blank reads as a decimal too.
        let is_4x4 = text.len() == 16 && text.bytes().all(|byte| b".1234".contains(&byte));
        let is_short = text.len() < 8 || (text.len() < 25 && text.contains('.') && !is_4x4);
        if is_flag
            || (is_short && text.parse::<f64>().is_ok() && rounded_to_a_float(&text).is_none())
        {
            return Look::Small;
        }
    }
    match row.puzzle(column, grids).map(|record| record.entry) {
        None => Look::Other,
        Some(Ok(entry)) if entry.strays.len() * 4 >= entry.puzzle.givens.len() => Look::Doubtful,
        Some(Ok(entry)) => Look::Grid(entry.puzzle.givens),
        Some(Err(_)) if text.contains('{') && !text.contains('\n') && text.starts_with('[') => {
            Look::Misshapen(81)
        }
        Some(Err(_)) if column.is_cells() => Look::Misshapen(column.fields.len()),
        Some(Err(_)) => intended_area(&text).map_or(Look::Doubtful, Look::Misshapen),
    }
}

/// The usual number of cells that a misshapen grid comes near to.
fn intended_area(text: &str) -> Option<usize> {
    let is_symbol = |char: char| char.is_alphanumeric() || is_blank_mark(char);
    let words: Vec<_> = text.split(|char| !is_symbol(char)).filter(|w| !w.is_empty()).collect();
    let is_rounded = rounded_to_a_float(text).is_some();
    let count = if is_rounded {
        text.rsplit(['E', 'e']).next()?.parse::<usize>().ok()? + 1
    } else if words.iter().filter(|word| Token::parse(word).is_cell()).count() * 2 > words.len() {
        words.len()
    } else {
        words.iter().map(|word| word.len()).sum()
    };
    let area = cells::AREAS.into_iter().find(|&area| count.abs_diff(area) * 4 <= area)?;
    // A time, a score or a hash of about that length has symbols that such a grid has not.
    let side = area.isqrt() as u32;
    let is_foreign = |char: &char| char.to_digit(36).is_some_and(|digit| digit > side);
    let foreign = words.iter().flat_map(|word| word.chars()).filter(is_foreign).count();
    (is_rounded || side > 9 || words.len() > 2 || foreign * 6 < count).then_some(area)
}

/// Whether one field holds a grid or something close to one, whatever its column is called.
pub(crate) fn holds_grid(row: &Row, column: &Column, grids: &GridReader) -> bool {
    let is_long = column.is_cells()
        || row.raw(column.fields.start).len() >= 6
        || !row.value(column.fields.start).is_scalar();
    is_long
        && matches!(
            look(row, column, &mut grids.unrehearsed()),
            Look::Grid(_) | Look::Setters | Look::Misshapen(_)
        )
}

/// Whether the second of two fields is an attempt at the puzzle in the first, to judge by the givens.
pub(crate) fn is_pair(row: &Row, fields: [usize; 2], grids: &GridReader) -> bool {
    let looks =
        fields.map(|index| look(row, &Column::of_field(index, ""), &mut grids.unrehearsed()));
    matches!(&looks, [Look::Grid(puzzle), Look::Grid(answer)] if completes(answer, puzzle))
}

/// Whether a grid fills a puzzle's blanks and keeps most of its givens.
pub(crate) fn completes(answer: &[u8], puzzle: &[u8]) -> bool {
    let givens = || puzzle.iter().zip(answer).filter(|&(&given, _)| given != BLANK);
    let kept = givens().filter(|(given, digit)| given == digit).count();
    puzzle.contains(&BLANK)
        && !answer.contains(&BLANK)
        && kept > 0
        && kept * 4 >= givens().count() * 3
}

/// Whether a field is about as long as one that holds a grid.
pub(crate) fn resembles(row: &Row, index: usize, grid: usize) -> bool {
    row.raw(index).len().abs_diff(row.raw(grid).len()) * 2 < row.raw(grid).len()
}

pub(super) struct Evidence {
    pub column: Column,
    pub hint: Option<Hint>,
    /// How many fields are not empty.
    pub filled: usize,
    /// Some field has an `<answer>` tag.
    pub is_tagged: bool,
    /// Some field is a list, of whatever shape.
    pub has_list: bool,
    /// The grids come with words around them.
    pub is_prose: bool,
    looks: Vec<Look>,
    /// How many grids were rounded to a float, and the words for the first.
    rounded: (usize, Option<String>),
    /// A reader that has been rehearsed on the column.
    pub grids: GridReader,
}

impl Evidence {
    pub fn gather(column: Column, sample: &[Row], options: &ReadOptions) -> Self {
        let mut grids = GridReader::new(options);
        let mut evidence = Self {
            hint: names::hint(&column.name),
            filled: 0,
            is_tagged: false,
            has_list: false,
            is_prose: false,
            looks: sample.iter().map(|row| look(row, &column, &mut grids)).collect(),
            rounded: (0, None),
            grids,
            column,
        };
        evidence.grids.settle();
        for row in sample.iter().filter(|row| !row.is_blank(&evidence.column)) {
            let text = row.string(&evidence.column);
            let is_word = |word: &str| word.len() > 4 && word.chars().all(char::is_alphabetic);
            evidence.filled += 1;
            evidence.has_list |= text.starts_with('[');
            evidence.is_tagged |= reply::is_marked(text.as_bytes());
            evidence.is_prose |= text.contains(' ') && text.split(' ').any(is_word);
            if let Some(cause) = rounded_to_a_float(&text) {
                evidence.rounded.0 += 1;
                evidence.rounded.1.get_or_insert_with(|| format!("{}: {cause}", row.place()));
            }
        }
        evidence
    }

    fn count(&self, test: impl Fn(&Look) -> bool) -> usize {
        self.looks.iter().filter(|look| test(look)).count()
    }

    fn grids(&self) -> impl Iterator<Item = &[u8]> {
        self.looks.iter().filter_map(|look| match look {
            Look::Grid(values) => Some(values.as_slice()),
            _ => None,
        })
    }

    /// A name that hints at grids lowers the bar.
    pub fn holds_grids(&self) -> bool {
        let likely =
            self.count(|l| matches!(l, Look::Grid(_) | Look::Setters | Look::Misshapen(_)));
        let doubtful = self.count(|look| *look == Look::Doubtful);
        let is_hinted =
            self.hint.is_some() && !self.column.name.to_ascii_lowercase().ends_with("id");
        let is_rule = self.hint.is_none() && stated::may_state_a_rule(&self.column.name);
        likely > 0 && likely * 4 >= self.filled && !is_rule || is_hinted && likely + doubtful > 0
    }

    /// Whether it holds only counts or flags, as a column called `solutions` may.
    pub fn holds_counts(&self) -> bool {
        self.filled > 0 && self.count(|look| *look == Look::Small) == self.filled
    }

    pub fn holds_regions(&self) -> bool {
        self.grids().next().is_some_and(|values| regions::of(values).is_some())
    }

    pub fn holds_setters_puzzles(&self) -> bool {
        self.count(|look| *look == Look::Setters) * 2 > self.filled
    }

    /// The number of cells that most of its grids have.
    pub fn area(&self) -> Option<usize> {
        let area = |look: &Look| match look {
            Look::Grid(values) => Some(values.len()),
            Look::Misshapen(area) => Some(*area),
            _ => None,
        };
        let areas: Vec<_> = self.looks.iter().filter_map(area).collect();
        (!areas.is_empty()).then(|| commonest(&areas))
    }

    /// Whether most of its grids have no blank.
    pub fn is_finished(&self) -> bool {
        self.grids().filter(|values| !values.contains(&BLANK)).count() * 2 > self.grids().count()
    }

    /// The share of blank cells, in thousandths.
    pub fn blankness(&self) -> Option<usize> {
        let blanks = self.grids().flatten().filter(|&&value| value == BLANK).count();
        (blanks * 1000).checked_div(self.grids().map(<[u8]>::len).sum())
    }

    fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        self.looks.iter().zip(&other.looks).filter_map(|pair| match pair {
            (Look::Grid(own), Look::Grid(other)) => Some((own.as_slice(), other.as_slice())),
            _ => None,
        })
    }

    /// Whether it holds the same grids as another column, as a prompt does.
    pub fn repeats(&self, other: &Self) -> bool {
        self.beside(other).next().is_some() && self.beside(other).all(|(own, other)| own == other)
    }

    /// Whether its grids could be attempts at the puzzles beside them, to judge by the givens.
    pub fn follows(&self, puzzles: &Self) -> bool {
        let cells = self.beside(puzzles).flat_map(|(own, puzzle)| own.iter().zip(puzzle));
        let kept = cells.filter(|&(_, &given)| given != BLANK).map(|(own, given)| own == given);
        kept.map(|is_kept| if is_kept { 1 } else { -1 }).sum::<isize>() >= 0
    }

    /// What has befallen the column as a whole, so that none of it can be checked.
    pub fn accident(&self) -> Option<InputError> {
        if let (count, Some(cause)) = &self.rounded
            && count * 2 > self.filled
        {
            return Some(InputError::new(cause));
        }
        self.grids.token_doubt(self.area()?.isqrt())
    }
}
