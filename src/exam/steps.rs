//! The exam for a front end that cannot be called back.
//!
//! The front end sends every round of replies so far. The exam, which always takes the same
//! course, is run again on those until it needs a new round or is over.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answers::ValidatorReply;
use super::examiner::{ExamQuestion, Validator, examine};
use super::options::ExamOptions;
use super::report::ExamReport;
use crate::partial_build::{Module, require};

#[derive(Deserialize)]
struct Request {
    options: ExamOptions,
    rounds: Vec<Vec<ValidatorReply>>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum ExamStep {
    /// Grids to call the validator with, and whether to make NumPy arrays of them.
    Ask {
        grids: Vec<Value>,
        arrays: bool,
    },
    Report(Box<ExamReport>),
}

enum Pause {
    Needs(Vec<ExamQuestion>),
    Refused(String),
}

impl From<String> for Pause {
    fn from(cause: String) -> Self {
        Self::Refused(cause)
    }
}

struct Recording(std::vec::IntoIter<Vec<ValidatorReply>>);

impl Validator for Recording {
    type Error = Pause;

    fn ask(&mut self, questions: &[ExamQuestion]) -> Result<Vec<ValidatorReply>, Pause> {
        self.0.next().ok_or_else(|| Pause::Needs(questions.to_vec()))
    }
}

/// Takes `{options, rounds}` and gives `{ask: {grids, arrays}}` or `{report}`, all as JSON.
///
/// # Errors
/// If an option is wrong.
pub fn step(request: &str) -> Result<String, String> {
    require(Module::Medium)?;
    let Request { options, rounds } = serde_json::from_str(request).map_err(|error| {
        let cause = error.to_string();
        cause.rsplit_once(" at line ").map_or(&cause[..], |(cause, _)| cause).to_owned()
    })?;
    let step = match examine(&mut Recording(rounds.into_iter()), &options) {
        Ok(report) => ExamStep::Report(report.into()),
        Err(Pause::Needs(questions)) => ExamStep::Ask {
            grids: questions.iter().map(|it| it.form.write(it.case)).collect(),
            arrays: questions.iter().any(|it| it.form.is_array()),
        },
        Err(Pause::Refused(cause)) => return Err(cause),
    };
    Ok(serde_json::to_string(&step).expect("plain data always serialises"))
}
