//! Duplicates among the rows of a column.

use std::ops::ControlFlow;

use super::{Checker, GivenValue, GridColumn, value};
use crate::cells::GridReader;
use crate::error::Error;
use crate::io::pieces::{Document, Part};
use crate::judge::Claim;
use crate::model::Original;
use crate::report::Report;
use crate::run::{self, Event, Input, Show};
use crate::settings::Settings;

const BATCH: &str = "the batch";
const OTHER_BATCH: &str = "the other batch";

/// The file, line and record of the puzzle that a row repeats, and whether it is a plain copy.
pub type Repeated = (String, Option<u64>, u64, bool);

/// For the bindings, and outside the promise of stability.
#[doc(hidden)]
impl Checker {
    /// The rows that repeat an earlier row, a row of `against` or a puzzle in a file, as the
    /// options ask.
    pub fn repeated_rows(
        &self,
        puzzles: GridColumn,
        against: Option<GridColumn>,
    ) -> Result<Vec<(usize, Repeated)>, Error> {
        let duplicates = self.settings.duplicates || against.is_some();
        let settings = Settings {
            claim: Claim::default(),
            explain: false,
            duplicates,
            ..self.settings.clone()
        };
        let input = |name, column| Input::document(name, document(column, &self.settings));
        let inputs =
            against.map(|it| input(OTHER_BATCH, it)).into_iter().chain([input(BATCH, puzzles)]);
        let (mut found, mut failure) = (Vec::new(), None);
        run::run(&settings, inputs.collect(), Show::Reports, &mut |event| {
            match event {
                Event::Report(report) if report.input() == Some(BATCH) => {
                    let is_asked = |it: &&Original| self.settings.duplicates || &*it.file != BATCH;
                    let repeated =
                        |it: &Original| (it.file.to_string(), it.line, it.record, it.exact);
                    found.extend(
                        report
                            .original()
                            .filter(is_asked)
                            .map(|it| (report.record() as usize - 1, repeated(it))),
                    );
                }
                Event::Error(error) => failure = Some(error),
                _ => {}
            }
            if failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        failure.map_or(Ok(found), Err)
    }

    /// The report on a row that [`Checker::repeated_rows`] has found.
    pub fn check_repeated(
        &self,
        puzzle: &GivenValue,
        answer: Option<&GivenValue>,
        (file, line, record, exact): Repeated,
    ) -> Report {
        self.check_value(puzzle, answer)
            .repeating(Original { file: file.into(), line, record, exact }, &self.settings)
    }
}

fn document<'a>(column: GridColumn<'a>, settings: &'a Settings) -> Document<'a> {
    let mut grids = GridReader::new(&settings.read);
    let record = move |row| value::puzzle(&column.row(row), false, settings, &mut grids);
    Document::of_parts(
        (0..column.rows()).map(record).map(|record| Ok(Part::Record(Box::new(record)))),
    )
}
