//! One record at a time, from text.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Event, Run, Settings, Show};
use crate::model::{Answer, Excerpt, Record, Source};
use crate::read::grid::GridReader;
use crate::read::text::field;
use crate::read::{Input, InputError};
use crate::report::Report;

/// The report on the one record in some text.
pub(crate) fn only_report(text: &str, settings: &Settings) -> Result<Report, InputError> {
    let mut only = Err(InputError::no_grid("no grid found"));
    let mut run = Run::new(Settings { threads: 1, ..settings.clone() }, Show::Reports);
    let _ = run.check("<text>", Input::Stream(Box::new(text.as_bytes())), false, &mut |event| {
        only = match event {
            Event::Report(report) if only.is_err() => {
                only = Ok(*report);
                return ControlFlow::Continue(());
            }
            Event::Report(_) => Err(InputError::new("the text holds more than one grid")),
            Event::Error { error, .. } => Err(error.clone()),
            _ => return ControlFlow::Continue(()),
        };
        ControlFlow::Break(())
    });
    only
}

/// Gives a record the answer that is in some free text.
pub(crate) fn with_reply(mut record: Record, reply: &str, settings: &Settings) -> Record {
    if let Ok(entry) = &mut record.entry {
        let text: Arc<[u8]> = reply.as_bytes().into();
        let locate =
            |places| Source::Text(Excerpt { line: 1, skipped: 0, text: text.clone(), places });
        let answer = field::answer(&text, entry, &mut GridReader::new(&settings.read), &locate);
        entry.answer = Some(Answer { file: Some("<answer>".into()), ..answer });
    }
    record
}
