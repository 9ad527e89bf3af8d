//! Scoring models' replies with nothing explained, for a training loop.

#![allow(missing_docs)]

use std::sync::Arc;

use super::Checker;
use super::value::{self, GivenValue};
use crate::cells::GridReader;
use crate::check::plain;
use crate::judge::judge;
use crate::model::{Answer, Code, Entry, Record, Side, Source};
use crate::read::reply;
use crate::report::Report;
use crate::score;
use crate::settings::Settings;

/// A puzzle that has been read once, for all the replies to it.
pub struct Question {
    record: Record,
    /// The grid is finished, and was given as the one right answer.
    is_key: bool,
}

/// What a question is made from.
pub struct Asked<'a> {
    /// A puzzle, or a prompt that holds one.
    pub puzzle: &'a GivenValue<'a>,
    /// The prompt, where the puzzle came apart from it.
    pub prompt: Option<&'a str>,
    /// A chat template opens the model's thinking, though the prompt does not show it.
    pub starts_thinking: bool,
    pub may_be_key: bool,
}

/// For the bindings, and outside the promise of stability.
#[doc(hidden)]
impl Checker {
    pub fn question(&self, asked: &Asked) -> Question {
        let (settings, grids) = (&self.settings, &mut GridReader::new(&self.settings.read));
        let mut record = value::puzzle(asked.puzzle, true, settings, grids);
        let Ok(entry) = &mut record.entry else { return Question { record, is_key: false } };
        let is_key = asked.may_be_key
            && is_finished(entry)
            && entry.prompt.is_none()
            && entry.strays.is_empty();
        if let Some(prompt) = asked.prompt {
            reply::with_prompt(entry, prompt.as_bytes(), grids);
        }
        if asked.starts_thinking {
            Arc::make_mut(entry.prompt.get_or_insert_default()).opens_thinking = true;
        }
        Question { record, is_key }
    }

    /// Why no reply to a question can be judged, so that any reward for it would be made up.
    pub fn refusal(&self, question: &Question) -> Option<String> {
        let mut record = question.record.clone();
        if let Ok(entry) = &mut record.entry {
            if question.is_key {
                return None;
            } else if is_finished(entry) && entry.strays.is_empty() {
                return Some(
                    "its only grid is finished, so there is no puzzle to answer".to_owned(),
                );
            }
            entry.answer = Some(Answer::new(Source::Memory, Err("there is no reply".into())));
            let is_read = self.settings.claim.encoded_only || !entry.has_unread_clue();
            if is_read
                && entry.not_read().is_none()
                && !entry.has_unread_grid()
                && entry.strays.is_empty()
            {
                return None;
            }
        }
        let report = Report::on(record, &self.settings);
        let faults = report.findings().iter().filter(|it| it.code() != Code::NoAnswer);
        Some(faults.map(|it| it.message()).collect::<Vec<_>>().join("; "))
    }

    /// 1 if a reply is right, and otherwise 0 or its partial credit.
    pub fn reward(&self, question: &Question, reply: &GivenValue, is_partial: bool) -> f64 {
        let (record, Settings { claim, limits, .. }) =
            (self.answered(question, reply), &self.settings);
        match &record.entry {
            // A key stands for whatever rules its puzzle has.
            Ok(entry) if question.is_key => {
                f64::from(entry.grid_on(Side::Answer).is_some_and(|it| it.0 == entry.puzzle.givens))
            }
            _ if is_partial => {
                score::judge(&record, *claim, limits).credit.map_or(0.0, |it| it.share)
            }
            _ => {
                f64::from(judge(&record, *claim, limits).outcome().answer_is_right() == Some(true))
            }
        }
    }

    pub fn report_on_reply(&self, question: &Question, reply: &GivenValue) -> Report {
        Report::on(self.answered(question, reply), &self.settings)
    }

    fn answered(&self, question: &Question, reply: &GivenValue) -> Record {
        let grids = &mut GridReader::new(&self.settings.read);
        value::answered(question.record.clone(), reply, &self.settings, grids)
    }
}

fn is_finished(entry: &Entry) -> bool {
    plain::blanks(&entry.puzzle.layout, &entry.puzzle.givens).next().is_none()
}
