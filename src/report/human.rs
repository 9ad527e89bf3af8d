//! One record for a person to read.

use std::time::Duration;

use super::board::TextBoard;
use super::locate::Location;
use super::story::{FirstMention, indented, remark, stories};
use super::style::{BAD, GOOD, Palette, UNSURE};
use super::{Report, replies, safe, short};
use crate::check::plain;
use crate::explain::words;
use crate::judge::Ladder;
use crate::model::{Entry, Expect, OptionName, Side};
use crate::rules;
use crate::solve::Limits;

/// The ladder is only information, so it waits less long than a claim does.
const LADDER_TIME: Duration = Duration::from_secs(2);

/// A record's diagnostics, or what its pass means. It ends with an empty line.
pub fn record(report: &Report, palette: Palette) -> String {
    let (mut out, mut mention) = (String::new(), FirstMention::default());
    for (index, story) in stories(report, palette).enumerate() {
        if index > 0 {
            end_paragraph(&mut out);
        }
        story.tell(&mut mention, &mut out);
    }
    if let Some(entry) = report.entry() {
        if report.passed() {
            let words = what_passed(report, entry);
            let words = if entry.title.is_some() { words } else { short::labelled(report, words) };
            // Passes are otherwise shown only where there is one record.
            if report.replies.asked.any()
                && report.file.as_ref().is_some_and(|it| !it.starts_with('<') || report.number > 1)
            {
                out += &format!("{}: ", Location::of_record(report));
            }
            out += &format!("{}: {}\n", palette.paint(GOOD, "pass"), safe::line(&words));
        }
        let applied = rules::applied(&entry.puzzle);
        let notes = [
            entry.title.as_ref().map(|title| format!("title: {title}")),
            (!applied.is_empty()).then(|| format!("rules applied: {}", applied.join(", "))),
            entry.rules_text.as_ref().map(|text| {
                format!("rules text: {}", text.split_whitespace().collect::<Vec<_>>().join(" "))
            }),
            short::unread_note(report),
        ];
        notes.iter().flatten().for_each(|note| remark(palette, "note", note, &mut out));
        for (name, reply) in replies::in_words(report, false) {
            remark(palette, name, &reply, &mut out);
        }
        replies::draw_candidates(report, palette, &mut out);
        draw_reading(report, entry, palette, &mut out);
    }
    end_paragraph(&mut out);
    out
}

/// What was read from a picture, so that the user can compare the two.
fn draw_reading(report: &Report, entry: &Entry, palette: Palette, out: &mut String) {
    let Some(place) = report.record.source.printed() else { return };
    if !(place.recognised || report.passed()) || entry.has_unread_grid() {
        return;
    }
    let (board, givens) = (TextBoard::new(entry, palette), &entry.puzzle.givens);
    let (words, lines) = match entry.grid_on(Side::Answer) {
        Some((answer, _)) => {
            let pair = [givens.clone(), answer.to_vec()];
            ("The puzzle and its answer were read as:", board.draw_pair(&pair, &report.unsure()))
        }
        None if stories(report, palette).any(|story| story.draws_puzzle()) => return,
        None => ("The grid was read as:", board.draw(givens, &[])),
    };
    end_paragraph(out);
    *out += &format!("{words}\n");
    indented(&lines, out);
}

fn end_paragraph(out: &mut String) {
    if !out.ends_with("\n\n") {
        out.push('\n');
    }
}

fn what_passed(report: &Report, entry: &Entry) -> String {
    let layout = &entry.puzzle.layout;
    let blanks_on = |side| Some(plain::blanks(layout, entry.grid_on(side)?.0).count());
    let grid = format!("the {}x{}", layout.rows(), layout.columns());
    let clean =
        if entry.puzzle.rules.is_empty() { "no digit repeats" } else { "no rule is broken" };
    let answer = blanks_on(Side::Answer).map(|blanks| match blanks {
        0 => "the answer is right: it is full, breaks no rule and keeps every given".to_owned(),
        _ => format!("the answer is right so far, with {} to go", words::count(blanks, "blank")),
    });
    let denial = entry.answer.as_ref().filter(|answer| answer.says_no_solution());
    let answer = answer.or(denial.map(|_| "the answer is right: there is no solution".to_owned()));
    let puzzle = match (report.expect, blanks_on(Side::Puzzle).unwrap_or(0)) {
        (Expect::Consistent | Expect::Solved, _) if answer.is_some() => None,
        (Expect::Minimal, _) => {
            Some(format!("{grid} puzzle has exactly one solution, and needs every given"))
        }
        (_, 0) => Some(format!("{grid} grid is solved: it has no blank, and {clean}")),
        (Expect::Solvable, _) => Some(format!("{grid} puzzle has a solution")),
        (Expect::Unique, _) => Some(format!("{grid} puzzle has exactly one solution")),
        (_, blanks) => {
            Some(format!("{clean} in {grid} grid, which has {}", words::count(blanks, "blank")))
        }
    };
    let stored = entry.stored_solution.as_ref().map(|_| "its stored solution is right".to_owned());
    [puzzle, answer, stored].into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// The ladder of a record's puzzle, if it has one.
pub(crate) fn climb(report: &Report, limits: &Limits) -> Option<Ladder> {
    let timeout = Some(limits.timeout.map_or(LADDER_TIME, |timeout| timeout.min(LADDER_TIME)));
    let limits = Limits { timeout, ..limits.clone() };
    let entry =
        report.entry().filter(|entry| !entry.has_unread_grid() && !entry.is_marked_print())?;
    Some(Ladder::climb(&entry.puzzle, &report.verdict, &limits.budget()))
}

/// Each rung for a record's puzzle, whatever was claimed. It is empty for a malformed record.
pub fn ladder(report: &Report, limits: &Limits, palette: Palette) -> String {
    let Some((entry, ladder)) = report.entry().zip(climb(report, limits)) else {
        return String::new();
    };
    let say = |holds: Option<bool>| match holds {
        Some(true) => palette.paint(GOOD, "yes"),
        Some(false) => palette.paint(BAD, "no"),
        None => palette.paint(UNSURE, "not found out in time"),
    };
    let finished = match ladder.blanks {
        0 => say(Some(true)),
        blanks => format!("no, {}", words::count(blanks, "blank")),
    };
    let several = ladder.solvable == Some(true) && ladder.unique == Some(false);
    let plain = entry.puzzle.rules.is_empty() && entry.strays.is_empty();
    let rungs = [
        (if plain { "no repeats" } else { "keeps the rules" }, say(Some(ladder.consistent))),
        ("finished", finished),
        ("solvable", say(ladder.solvable)),
        ("one solution", say(ladder.unique) + if several { ", several" } else { "" }),
    ];
    let subject = if entry.answer.is_some() { "The puzzle" } else { "The grid" };
    let proviso = match entry.unread.is_empty() {
        _ if entry.is_unsure() => ", if it was read right",
        true => "",
        false => ", by the rules that were read",
    };
    let mut out = format!("{subject}{proviso}:\n");
    rungs.iter().for_each(|(rung, answer)| out += &format!("  {rung:<17}{answer}\n"));
    if ladder.blanks > 0 {
        out += &format!("  {:<17}{}\n", "givens", replies::givens(report));
    }
    if report.passed() && ladder.solvable == Some(false) {
        let option = report.option(OptionName::Expect, Some("solvable"));
        out += &format!("It passes, but has no solution: {option} says why.\n");
    }
    out + "\n"
}
