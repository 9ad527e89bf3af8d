//! One record at a time, from text.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Settings;
use crate::cells::GridReader;
use crate::error::Error;
use crate::io::pieces::Part;
use crate::model::{Answer, Excerpt, Message, Record, Source};
use crate::read::{self, ErrorKind, InputError, ReadOptions, reply};
use crate::report::Report;

/// The one record in some text, and what the reader wants the user to know. Nothing is judged.
pub(crate) fn only_record(
    text: &[u8],
    options: &ReadOptions,
) -> Result<(Record, Vec<Message>), Error> {
    let (mut only, mut notes, mut outcome) = (None, Vec::new(), Ok(()));
    read::open(read::ByteSource::Stream(Box::new(text)), options, &mut |_, document| {
        let take = |part| {
            match part? {
                Part::Record(_) if only.is_some() => {
                    let several = "the text holds more than one grid";
                    return Err(InputError::of_kind(ErrorKind::WrongCount, several));
                }
                Part::Record(record) => only = Some(*record),
                Part::Note(note) => notes.push(note),
                _ => {}
            }
            Ok(())
        };
        outcome = document.and_then(|it| it.one_by_one().try_for_each(take));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let record = outcome.and_then(|()| only.ok_or_else(|| InputError::no_grid("no grid found")));
    Ok((record?, notes))
}

/// The report on the one record in some text.
pub(crate) fn only_report(text: &str, settings: &Settings) -> Result<Report, Error> {
    let (record, _) = only_record(text.as_bytes(), &settings.read)?;
    let report = Report::on(record, settings).in_file(&"<text>".into(), 1);
    if settings.limits.cancel.is_cancelled() {
        return Err(InputError::cancelled().into());
    }
    if let Some(column) = settings.read.answer_column.as_ref().filter(|&it| it != "none")
        && report.passed()
        && report.outcome().answer_is_right().is_none()
    {
        return Err(Error::new(ErrorKind::Unreadable, format!("there is no column `{column}`")));
    }
    Ok(report)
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
