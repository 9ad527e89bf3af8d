//! The replies to a setter's questions: for programs, as JSON, and in words.

use serde::Serialize;

use super::style::{FRAME, Palette};
use super::{Report, safe, zones};
use crate::error::Error;
use crate::explain::words;
use crate::model::constraint::{Digits, each_digit};
use crate::model::{Cell, Entry, OptionName};
use crate::questions::{self, Count, SpareClue, Symmetry};
use crate::read::ErrorKind;
use crate::setters::export::{self, Export};
use crate::solve::OutOfTime;

impl Report {
    /// How many solutions the puzzle has, if that was asked.
    pub fn count(&self) -> Option<Count> {
        self.replies.count
    }

    /// For each cell, row by row, the digits that it holds in some solution, in rising order.
    ///
    /// `None` if that was not asked, or not found out in time.
    pub fn candidates(&self) -> Option<Vec<Vec<u8>>> {
        let candidates = self.replies.candidates.as_ref()?.as_ref().ok()?;
        Some(candidates.iter().map(|&digits| each_digit(digits).collect()).collect())
    }

    /// Each clue that could go alone and leave one solution.
    ///
    /// `None` if that was not asked, or not found out in time.
    pub fn spare_clues(&self) -> Option<&[SpareClue]> {
        self.replies.spare_clues.as_ref()?.as_deref().ok()
    }

    /// The number of givens, unless there is no grid.
    pub fn given_count(&self) -> Option<usize> {
        Some(self.with_grid()?.puzzle.given_cells().count())
    }

    /// The turns and mirrors that leave the pattern of the givens as it is.
    pub fn symmetry(&self) -> Vec<Symmetry> {
        self.with_grid().map(|entry| questions::symmetries(&entry.puzzle)).unwrap_or_default()
    }

    /// The puzzle as it was read, in another program's format.
    ///
    /// ```
    /// use sudoku_check::{Checker, Expect, Export, Variant};
    ///
    /// let checker = Checker::new(Expect::Consistent).variant(Variant::Diagonal);
    /// let report = checker.check_text("1... .... .... ....")?;
    /// assert!(report.export(Export::Iss)?.contains(".Diagonal"));
    /// assert!(report.export(Export::Line).unwrap_err().message().contains("`diagonal`"));
    /// # Ok::<(), sudoku_check::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no grid, or the format cannot state one of its rules. A part that was not
    /// understood is an error too, unless the checker was told to judge only what is encoded.
    pub fn export(&self, format: Export) -> Result<String, Error> {
        let error = |kind, message| Error::new(kind, message).at(self.file.as_deref(), self.line());
        match &self.record.entry {
            Ok(entry) => export::write(entry, format, self.encoded_only)
                .map_err(|message| error(ErrorKind::Unwritable, message)),
            Err(cause) => Err(error(ErrorKind::InvalidGrid, cause.clone())),
        }
    }

    fn with_grid(&self) -> Option<&Entry> {
        self.entry().filter(|entry| !entry.has_unread_grid())
    }
}

/// A field is absent if its question was not asked, and `null` if it has no reply.
#[derive(Serialize)]
pub(super) struct ReplyFields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count_exact: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spare_clues: Option<Option<Vec<SpareClueObject<'a>>>>,
    given_count: Option<usize>,
    symmetry: Vec<&'static str>,
}

#[derive(Serialize)]
struct SpareClueObject<'a> {
    rule: &'a str,
    cells: Vec<String>,
}

pub(super) fn fields(report: &Report) -> Option<ReplyFields<'_>> {
    let asked = Some(report.replies.asked).filter(|asked| asked.any())?;
    let object = |clue| SpareClueObject {
        rule: SpareClue::rule(clue),
        cells: clue.cells().iter().map(Cell::to_string).collect(),
    };
    let spare_clues = || Some(report.spare_clues()?.iter().map(object).collect());
    Some(ReplyFields {
        count: asked.count.map(|_| report.count().map(|count| count.solutions)),
        count_exact: asked.count.map(|_| report.count().is_some_and(|count| count.exact)),
        candidates: asked.candidates.then(|| spelled_candidates(report)),
        spare_clues: asked.spare_clues.then(spare_clues),
        given_count: report.given_count(),
        symmetry: report.symmetry().into_iter().map(Symmetry::as_str).collect(),
    })
}

/// Each cell's candidates, in the characters of a record's `grid`.
pub(crate) fn spelled_candidates(report: &Report) -> Option<Vec<String>> {
    let layout = &report.entry()?.puzzle.layout;
    let candidates = report.candidates()?;
    let everywhere = |digit| layout.spell(&vec![digit; candidates.len()]).into_bytes();
    let boards: Vec<Vec<u8>> = (1..=layout.size() as u8).map(everywhere).collect();
    let spell = |(cell, digits): (usize, &Vec<u8>)| {
        digits.iter().map(|&digit| char::from(boards[usize::from(digit) - 1][cell])).collect()
    };
    Some(candidates.iter().enumerate().take(boards[0].len()).map(spell).collect())
}

/// "24, with half-turn symmetry".
pub(super) fn givens(report: &Report) -> String {
    let count = report.given_count().unwrap_or(0);
    match &report.symmetry()[..] {
        [] if count == 0 => "none".into(),
        [] => format!("{count}, with no symmetry"),
        [_, _, _, _, _, _] => format!("{count}, with every symmetry of a square"),
        some => format!("{count}, with {} symmetry", words::list(some)),
    }
}

/// A name and a sentence for each reply. The candidates are listed only if `with_candidates`.
pub(super) fn in_words(report: &Report, with_candidates: bool) -> Vec<(&'static str, String)> {
    const LATE: &str = "not found out in time";
    let replies = &report.replies;
    let count = replies.count.map(|Count { solutions, exact }| {
        let counted = words::count(solutions, "solution");
        let option = |name| report.option(name, None);
        match replies.asked.count {
            _ if exact => format!("exactly {counted}"),
            Some(limit) if limit == solutions => {
                format!("more than {counted}; {} counts further", option(OptionName::CountLimit))
            }
            _ => format!(
                "at least {counted}; time ran out, and {} allows more",
                option(OptionName::Timeout)
            ),
        }
    });
    let candidates = replies.candidates.as_ref().and_then(|candidates| match candidates {
        Err(OutOfTime) => Some(LATE.into()),
        Ok(cells) if cells.iter().all(|&it| it == 0) => {
            Some("none, as there is no solution".into())
        }
        Ok(_) => spelled_candidates(report).filter(|_| with_candidates).map(|it| it.join(" ")),
    });
    let spare_clues = replies.spare_clues.as_ref().map(|clues| match clues.as_deref() {
        Err(OutOfTime) => LATE.into(),
        Ok([]) => "no cage, line or dot could go and leave one solution".into(),
        Ok([clue]) => format!("{} could go", clue.label),
        Ok(clues) => {
            let labels: Vec<_> = clues.iter().map(|clue| &*clue.label).collect();
            format!("any one of these could go: {}", labels.join(", "))
        }
    });
    let is_partly_read = report.entry().is_some_and(Entry::has_unread_clue);
    let proviso = if is_partly_read { " (by the rules that were read)" } else { "" };
    let all = [("count", count), ("candidates", candidates), ("spare clues", spare_clues)];
    all.into_iter().filter_map(|(name, text)| Some((name, text? + proviso))).collect()
}

/// The board with every cell's candidates, if they were found and there are any.
pub(super) fn draw_candidates(report: &Report, palette: Palette, out: &mut String) {
    let (Some(entry), Some(Ok(candidates))) = (report.entry(), &report.replies.candidates) else {
        return;
    };
    if candidates.iter().all(|&digits| digits == 0) {
        return;
    }
    let layout = &*entry.puzzle.layout;
    let is_wide = entry.symbols.name(layout.size() as u8).chars().count() > 1;
    let spell = |&digits: &Digits| {
        let names: Vec<_> = each_digit(digits).map(|digit| entry.symbols.name(digit)).collect();
        safe::line(&names.join(if is_wide { "," } else { "" })).into_owned()
    };
    let texts: Vec<String> = candidates.iter().map(spell).collect();
    let (rows, columns, zones) = (layout.rows(), layout.columns(), zones(layout));
    let width = |column: usize| {
        (0..rows).map(|row| texts[row * columns + column].chars().count()).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(width).collect();
    let parts = |one: usize, other: usize| zones[one] != zones[other];

    let proviso = if entry.has_unread_clue() { ", by the rules that were read" } else { "" };
    *out += &format!("\nThe digits that each cell holds in some solution{proviso}:\n\n");
    for row in 0..rows {
        let (mut wall, mut line) = (String::from("  "), String::from("  "));
        for (column, &width) in widths.iter().enumerate() {
            let cell = row * columns + column;
            if column > 0
                && (0..rows).any(|it| parts(it * columns + column - 1, it * columns + column))
            {
                line += &palette.paint(FRAME, if parts(cell - 1, cell) { "|" } else { " " });
                wall.push(if wall.ends_with('-') { '+' } else { ' ' });
            }
            line += &format!(" {:width$} ", texts[cell]);
            wall +=
                &if row > 0 && parts(cell - columns, cell) { "-" } else { " " }.repeat(width + 2);
        }
        if wall.contains('-') {
            *out += &format!("{}\n", palette.paint(FRAME, wall.trim_end()));
        }
        *out += &format!("{}\n", line.trim_end());
    }
}
