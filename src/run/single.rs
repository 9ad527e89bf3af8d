//! One record at a time, from text.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Event, Input, Settings, Show, run};
use crate::cells::GridReader;
use crate::error::Error;
use crate::model::{Answer, Excerpt, Record, Source};
use crate::read::ErrorKind;
use crate::read::reply;
use crate::report::Report;

/// The report on the one record in some text.
pub(crate) fn only_report(text: &str, settings: &Settings) -> Result<Report, Error> {
    let mut only = Err(Error::new(ErrorKind::NoGrid, "no grid found"));
    let settings = &Settings { threads: 1, ..settings.for_one_record() };
    let inputs = vec![Input::reader("<text>", text.as_bytes())];
    run(settings, inputs, Show::Reports, &mut |event| {
        only = match event {
            Event::Report(report) if only.is_err() => {
                only = Ok(*report);
                return ControlFlow::Continue(());
            }
            Event::Report(_) => {
                Err(Error::new(ErrorKind::WrongCount, "the text holds more than one grid"))
            }
            Event::Error(error) => Err(error.unnamed()),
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
        let answer = reply::answer(&text, entry, &mut GridReader::new(&settings.read), &locate);
        entry.answer = Some(Answer { file: Some("<answer>".into()), ..answer });
    }
    record
}
