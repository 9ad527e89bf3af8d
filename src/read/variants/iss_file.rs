//! A file of Interactive Sudoku Solver text, which is one puzzle or one on each line.
//!
//! The notation ignores line breaks, so only what the lines hold can tell the two apart.

use super::{iss, whole_file};
use crate::model::Record;
use crate::read::{InputFormat, ReadOptions};

pub(super) const DESCRIPTION: &str =
    "Interactive Sudoku Solver text, as one puzzle (`--input-format lines` reads one a line)";

pub(super) fn is_one_puzzle(head: &str, options: &ReadOptions) -> bool {
    let lines: Vec<&str> = head.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    if lines.len() < 2 || options.format == Some(InputFormat::Lines) || !iss::is_iss(head.trim()) {
        return false;
    }
    let whole = lines.iter().filter(|line| looks_whole(line)).count();
    options.format == Some(InputFormat::Blocks) || whole < 2 || 2 * whole <= lines.len()
}

/// A part of a puzzle is a few clues of one kind. A whole one has many, or several kinds.
fn looks_whole(line: &str) -> bool {
    let names: Vec<&str> =
        line.split('.').skip(1).map(|item| item.split('~').next().unwrap_or(item)).collect();
    let has_many_givens = line.starts_with(".~") && line.matches('_').count() >= 17;
    let is_killer_notation = !line.contains('~') && line.len() >= 81;
    let is_rich = names.len() >= 8 || names.iter().any(|name| *name != names[0]);
    iss::is_iss(line) && (is_rich || has_many_givens || is_killer_notation)
}

pub(super) fn read(text: &str) -> Record {
    let start = text.len() - text.trim_start().len();
    let source = whole_file::excerpt(text, start..text.trim_end().len().max(start), None);
    Record { source, entry: iss::read(text.trim()) }
}
