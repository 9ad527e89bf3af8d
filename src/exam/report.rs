//! The result of an exam, as data and in words.

use serde::Serialize;
use serde_json::Value;

use super::answers::AnswerMeaning;
use super::case::GridSort;
use super::diagnosis::{self, ShownMistake, Trial};
use super::examiner::Results;
use super::options::{ExamOptions, Exercise, Language};
use crate::explain::words;
use crate::report::safe;

const LINE_WIDTH: usize = 80;

#[derive(Debug, Serialize)]
pub(crate) struct ExamReport {
    pub(super) mistakes: Vec<Mistake>,
    /// What it takes for granted, which the exercise may well promise.
    pub(super) assumptions: Vec<Mistake>,
    grids: usize,
    wrong: usize,
    pub(super) expect: Exercise,
    pub(super) cells: &'static str,
    /// The call that states all that was found out.
    call: String,
    pub text: String,
    #[serde(skip)]
    takes: String,
    #[serde(skip)]
    has_stopped: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct Mistake {
    pub name: String,
    message: String,
    grid: Value,
    expected: bool,
    why: String,
    text: String,
}

impl ExamReport {
    pub(super) fn new(results: &Results, options: &ExamOptions) -> Self {
        let (demanded, others): (Vec<&Trial>, Vec<_>) =
            results.trials.iter().partition(|it| options.demands(results.exercise, it.case.kind()));
        let shown = |fault| Mistake::new(fault, results, options.language);
        let mistakes: Vec<_> = diagnosis::mistakes(&demanded).into_iter().map(shown).collect();
        let assumptions = assumptions(&others).into_iter().map(shown).collect();
        let mut report = Self {
            mistakes,
            assumptions,
            grids: demanded.len(),
            wrong: demanded.iter().filter(|it| !it.is_right()).count(),
            expect: results.exercise,
            cells: results.form.name,
            call: String::new(),
            text: String::new(),
            takes: results.form.describe(options.language),
            has_stopped: demanded.iter().any(|it| it.reply.ending.stops()),
        };
        if let Some(yes) = &results.yes {
            report.takes += &format!(", and its answer to a right grid is {yes}");
        }
        report.call = report.call_for(options);
        report.text = report.paragraphs(options.language).join("\n\n");
        report
    }

    pub(crate) fn passed(&self) -> bool {
        self.mistakes.is_empty()
    }

    /// Leads with another form of the exercise, if the validator is right for that.
    pub(super) fn mention(&mut self, other: &Self, options: &ExamOptions) {
        if other.passed() {
            let lead = wrapped(&format!(
                "The validator is right for the exercise in which {}, given {}{}. If that is your \
                 exercise, the call for it is:",
                other.expect.description(),
                other.takes,
                if other.assumptions.is_empty() {
                    ""
                } else {
                    ", if every grid is nine rows of nine digits"
                },
            ));
            self.text = format!("{lead}\n    {}\n\n{}", other.call_for(options), self.text);
        }
    }

    fn call_for(&self, options: &ExamOptions) -> String {
        let (name, expect, cells) = (safe::line(&options.name), self.expect.name(), self.cells);
        let takes_shapes_for_granted = self.assumptions.iter().any(|it| it.name != BLANKS_ACCEPTED);
        let shapes = |text| {
            if takes_shapes_for_granted || options.shapes == Some(false) { text } else { "" }
        };
        match options.language {
            Language::Python => {
                let shapes = shapes(", shapes=False");
                format!("examine({name}, expect=\"{expect}\", cells=\"{cells}\"{shapes})")
            }
            Language::JavaScript => {
                let shapes = shapes(", shapes: false");
                format!("examine({name}, {{ expect: \"{expect}\", cells: \"{cells}\"{shapes} }})")
            }
            Language::Command => {
                let command = format!("sudoku-check --examine '{}'", name.replace('\'', r"'\''"));
                match self.expect {
                    Exercise::Filled => command,
                    _ => format!("{command} --expect {expect}"),
                }
            }
        }
    }

    fn paragraphs(&self, language: Language) -> Vec<String> {
        let grids = words::count(self.grids, "grid");
        let headline = match self.wrong {
            _ if self.passed() => format!("was right about all {grids}"),
            0 => format!("has a fault, seen on {grids}"),
            wrong => format!("was wrong about {} of {grids}", words::grouped(wrong as u64)),
        };
        if self.has_stopped {
            let lead = "The exam stopped at a grid to which the validator gave no answer.";
            let mistakes = self.mistakes.iter().map(|it| it.text.clone());
            return [lead.to_owned()].into_iter().chain(mistakes).collect();
        }
        let exercise = self.expect.description();
        let mut lead = format!("The validator {headline}, for the exercise in which {exercise}.");
        if language != Language::Command {
            lead += &format!(" It was given {}.", self.takes);
        }
        if !self.passed() {
            let mistakes = self.mistakes.iter().map(|it| it.text.clone());
            return [wrapped(&lead)].into_iter().chain(mistakes).collect();
        }
        let lead = wrapped(&format!("{lead} The exact call is:"));
        let mut paragraphs = vec![format!("{lead}\n    {}", self.call)];
        if !self.assumptions.is_empty() {
            let heading = "What it takes for granted is no mistake, if your exercise promises it:";
            let items = self
                .assumptions
                .iter()
                .map(|it| format!("\n- {}", wrapped(&it.message).replace('\n', "\n  ")));
            paragraphs.push(heading.to_owned() + &items.collect::<String>());
        }
        paragraphs
    }
}

const BLANKS_ACCEPTED: &str = "blanks-accepted";

fn assumptions<'a>(trials: &[&'a Trial]) -> Vec<ShownMistake<'a>> {
    let promises = [
        (GridSort::WithBlanks, BLANKS_ACCEPTED, "The grid has no blank."),
        (GridSort::OutOfRange, "range-unchecked", "No value is out of range."),
        (GridSort::Misshapen, "shape-unchecked", "The grid is nine rows of nine."),
    ];
    let assumption = |(kind, name, promise): (GridSort, &str, &str)| {
        let trial = trials.iter().find(|it| it.case.kind() == kind && !it.is_right())?;
        let seen = match trial.meaning {
            AnswerMeaning::Failure => "fails on",
            _ => "accepts",
        };
        let message = format!("{promise} It {seen} a grid with this fault: {}.", trial.case.why);
        Some(ShownMistake { name: name.to_owned(), message, trial })
    };
    promises.into_iter().filter_map(assumption).collect()
}

impl Mistake {
    fn new(
        ShownMistake { name, message, trial }: ShownMistake,
        results: &Results,
        language: Language,
    ) -> Self {
        let (case, grid) = (trial.case, results.form.write(trial.case));
        let answer = match (&results.yes, case.valid, language) {
            (Some(_), true, _) => "accept it",
            (Some(_), false, _) => "reject it",
            (None, true, Language::Python) => "return True",
            (None, false, Language::Python) => "return False",
            (None, true, Language::JavaScript) => "return true",
            (None, false, Language::JavaScript) => "return false",
            (None, true, Language::Command) => "print true",
            (None, false, Language::Command) => "print false",
        };
        let text = [
            wrapped(&format!("{name}: {message}")),
            wrapped(&format!("For this grid it should {answer}, because {}:", case.why)),
            written_out(&grid, language),
        ];
        Self {
            name,
            message,
            grid,
            expected: case.valid,
            why: case.why.clone(),
            text: text.join("\n"),
        }
    }
}

/// A grid that can be pasted into a test.
fn written_out(grid: &Value, language: Language) -> String {
    let literal = |value: &Value| {
        let text = value.to_string().replace(',', ", ");
        if language == Language::Python { text.replace("null", "None") } else { text }
    };
    let Some(rows) = grid.as_array().filter(|it| !it.iter().any(Value::is_number)) else {
        return literal(grid);
    };
    if language == Language::Command {
        let line = |row| format!("    {}", literal(row).replace(['[', ']', ','], ""));
        return rows.iter().map(line).collect::<Vec<_>>().join("\n");
    }
    format!("[{}\n]", rows.iter().map(|row| format!("\n    {},", literal(row))).collect::<String>())
}

/// Breaks sentences into lines. An indented line quotes the validator, and stays as it is.
fn wrapped(text: &str) -> String {
    let mut lines = Vec::new();
    for part in text.lines().map(safe::line) {
        if part.starts_with(' ') {
            lines.push(part.into_owned());
            continue;
        }
        let mut line = String::new();
        for word in part.split(' ') {
            if !line.is_empty() && line.len() + word.len() > LINE_WIDTH {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
            }
            line.extend([word, " "]);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}
