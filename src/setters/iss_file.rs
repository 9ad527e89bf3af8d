//! A file of Interactive Sudoku Solver text, which is one puzzle or one on each line.
//!
//! The notation ignores line breaks, so only what the lines hold can tell the two apart.

use super::{iss, whole_file};
use crate::io::input::{InputFormat, ReadOptions, count_lines};
use crate::model::{Advice, Message, OptionName, Record};
use crate::partial_build::{Module, require};

/// So many lines under the title show that a text is prose or code, which is then not parsed.
const FIRST_LINES: usize = 20;
/// A puzzle with no tilde is a grid, its regions and a few switches.
const MOST_LINES_WITHOUT_ITEMS: u64 = 200;

pub(super) fn description() -> Message {
    Message::new("Interactive Sudoku Solver text, as one puzzle").advising(Advice::set(
        OptionName::InputFormat,
        "lines",
        "reads one a line",
    ))
}

pub(super) fn is_one_puzzle(head: &str, options: &ReadOptions) -> bool {
    let is_long_list =
        !head.contains('~') && count_lines(head.as_bytes()) > MOST_LINES_WITHOUT_ITEMS;
    if is_long_list
        || head
            .lines()
            .map(str::trim)
            .filter(|line| is_content(line))
            .skip(1)
            .take(FIRST_LINES)
            .any(is_prose)
    {
        return false;
    }
    let mut lines = content(head);
    let sections = iss::sections::sections(&lines.join("\n"));
    lines.retain(|line| !line.is_empty());
    if lines.len() < 2 || options.format == Some(InputFormat::Lines) {
        return false;
    }
    // One plain grid may stand among the items. With several, the file is a collection.
    let (grids, others): (Vec<_>, Vec<_>) =
        sections.iter().partition(|it| iss::sections::is_grid(it));
    let is_items = |section: &&String| iss::is_iss(&section.replace('\n', ""));
    if let ([_] | [_, _], [_, ..]) = (&grids[..], &others[..]) {
        let has_givens = |grid: &&&String| !iss::sections::is_regions(grid);
        return grids.iter().filter(has_givens).count() <= 1
            && others.iter().all(is_items)
            && others.iter().all(|it| !it.contains(".~"));
    }
    if !iss::is_iss(&lines.concat()) || lines.iter().any(|line| iss::sections::is_jigsaw(line)) {
        return false;
    }
    let whole = lines.iter().filter(|line| looks_whole(line)).count();
    options.format == Some(InputFormat::Blocks) || whole < 2 || 2 * whole <= lines.len()
}

fn is_content(line: &str) -> bool {
    !(line.is_empty()
        || line.starts_with('#')
        || line.starts_with("//")
        || whole_file::is_fence(line))
}

/// Items start with a dot or have a tilde, and grids have no words.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &str| word.len() > 3 && word.bytes().all(|it| it.is_ascii_lowercase());
    !line.contains('~')
        && !line.starts_with('.')
        && line.contains(' ')
        && line.split([' ', '_']).any(is_word)
}

/// The lines that are neither a comment nor a title at the top, from the first that is not blank.
fn content(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().map(str::trim).collect();
    lines.retain(|line| line.is_empty() || is_content(line));
    lines.drain(..lines.iter().take_while(|line| line.is_empty()).count());
    let is_title = |line: &&str| {
        line.starts_with(char::is_alphabetic) && line.len() < 60 && !super::is_puzzle(line)
    };
    let next = lines.iter().skip(1).find(|line| !line.is_empty());
    if lines.first().is_some_and(is_title) && next.is_some_and(|it| iss::is_iss(it)) {
        lines.remove(0);
    }
    lines
}

/// A part of a puzzle is a few clues of one kind, or only blocks. A whole one has many clues, or
/// several kinds.
fn looks_whole(line: &str) -> bool {
    if require(Module::Medium).is_err() {
        return false;
    }
    let names = iss::names_outside_blocks(line);
    let has_many_givens = line.starts_with(".~") && line.matches('_').count() >= 17;
    let is_killer_notation = !line.contains('~') && line.len() >= 81;
    let is_rich = names.len() >= 8 || names.iter().any(|name| *name != names[0]);
    iss::is_iss(line) && (is_rich || has_many_givens || is_killer_notation)
}

pub(super) fn read(text: &str) -> Record {
    let start = text.len() - text.trim_start().len();
    let source = whole_file::excerpt(text, start..text.trim_end().len().max(start), None);
    Record::new(source, iss::read(&content(text).join("\n")).map_err(Into::into))
}
