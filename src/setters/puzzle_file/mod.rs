//! Our own puzzle file: TOML that someone can type from a newspaper. See docs/variants.md.

mod clues;
pub(super) mod export;
mod file;
mod layout;
mod maps;
mod switches;
#[cfg(test)]
mod tests;

use std::ops::Range;

use toml::de::DeTable;

use super::unread::{UnreadList, quoted};
use super::whole_file::excerpt;
use crate::model::{Answer, Attempt, Entry, Record, Source};
use crate::partial_build::{Module, require};
use crate::rules::Clues;
use file::{File, FileFault};
use switches::Switches;

/// The key whose value is the format's version.
const FORMAT_KEY: &str = "sudoku-format";
const VERSION: i64 = 1;

/// A file that has forgotten its version counts too: as free text, its rules would be lost.
pub(super) fn is_one(head: &str) -> bool {
    let keys = || head.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    let has_any = |wanted: &[&str]| keys().any(|key| wanted.contains(&key));
    let has_rule =
        || has_any(&["totals", "regions", "origins", "rules"]) || keys().any(clues::is_key);
    let leading = [FORMAT_KEY, "givens", "cages"];
    let is_mentioned = |key: &&str| memchr::memmem::find(head.as_bytes(), key.as_bytes()).is_some();
    if !leading.iter().any(is_mentioned) || !has_any(&leading) || require(Module::Medium).is_err() {
        return false;
    }
    has_any(&[FORMAT_KEY]) || (has_rule() && DeTable::parse(head).is_ok())
}

pub(crate) fn read(text: &str) -> Record {
    match entry(text) {
        Ok((entry, source)) => Record::new(source, Ok(entry)),
        Err(FileFault { message, span }) => {
            Record::new(excerpt(text, span, None), Err(message.into()))
        }
    }
}

fn entry(text: &str) -> Result<(Entry, Source), FileFault> {
    let table = file::parse(text)?;
    let file = File::new(text, &table);
    let mut unread = UnreadList::default();
    check_version(&file)?;

    let mut switches = Switches::read(&file)?;
    let layout = layout::read(&file, &mut switches)?;
    let mut clues = Clues::new(layout.clone());
    maps::add_cages(&file, &layout, &mut clues)?;
    clues::add_all(&file, &mut clues, &mut unread, 0)?;
    switches.add_to(&mut clues, &mut unread)?;

    let givens = file.text("givens")?.map(|map| maps::digits(&map, &layout)).transpose()?;
    let solution = file.text("solution")?.map(|map| maps::digits(&map, &layout)).transpose()?;
    let title = file.text("title")?.map(|title| title.value.to_owned());
    let author = file.text("author")?.map(|author| author.value.to_owned());
    file.text("notes")?;
    if let Some(prose) = file.text("rules-text")? {
        unread.rules_text(prose.value);
    }
    for key in file.keys_not_asked_for() {
        unread.clue(unknown_key(key, &file));
    }

    let mut entry = unread.entry(clues.finish(Vec::new()));
    (entry.title, entry.author) = (title, author);
    entry.stored_solution = solution.map(|maps::DigitMap { values, strays, source, .. }| Answer {
        source,
        file: None,
        attempt: Ok(Attempt { values, strays, in_progress: false }),
    });
    let Some(givens) = givens else {
        let map = file.text("cages")?.or(file.text("regions")?);
        let source = map.map(|map| maps::source(&map, &layout)).transpose()?;
        return Ok((entry, source.unwrap_or_else(|| excerpt(text, rules_span(&table), None))));
    };
    (entry.puzzle.givens, entry.strays, entry.symbols) =
        (givens.values, givens.strays, givens.symbols);
    Ok((entry, givens.source))
}

fn unknown_key(key: &str, file: &File) -> String {
    let nearest = nearest(key, file.asked_for());
    format!(
        "key {}{}",
        quoted(key),
        nearest.map(|it| format!(" (did you mean `{it}`?)")).unwrap_or_default()
    )
}

/// The name that an unknown one was most likely meant to be.
fn nearest<'a>(unknown: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let unknown: String = unknown.chars().take(100).flat_map(char::to_lowercase).collect();
    let scored = names.into_iter().map(|name| (strsim::jaro_winkler(&unknown, name), name));
    scored.filter(|it| it.0 > 0.85).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// From the first rule or clue to the last, which stand for a puzzle that has no map.
fn rules_span(table: &DeTable) -> Range<usize> {
    let spans = |is_wanted: fn(&str) -> bool| {
        let entries = table.iter().filter(|(key, _)| is_wanted(key.get_ref()));
        let spans = entries.map(|(key, value)| key.span().start..value.span().end);
        spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
    };
    let is_rule = |key: &str| clues::is_key(key) || matches!(key, "rules" | "extra-region");
    spans(is_rule).or_else(|| spans(|_| true)).unwrap_or_default()
}

fn check_version(file: &File) -> Result<(), FileFault> {
    let Some(version) = file.number(FORMAT_KEY)? else {
        let message = format!("a puzzle file needs the line `{FORMAT_KEY} = {VERSION}` at its top");
        return Err(FileFault { message, span: 0..0 });
    };
    match version.value {
        VERSION => Ok(()),
        newer if newer > VERSION => Err(version.fault(format!(
            "this puzzle file is in format {newer}, and this sudoku-check reads format \
             {VERSION}; a newer release is needed"
        ))),
        _ => Err(version.fault(format!("`{FORMAT_KEY}` counts from 1"))),
    }
}
