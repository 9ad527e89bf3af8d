//! The totals for a person to read, as an audit.

use super::locate::Whereabouts;
use super::style::{BAD, GOOD, Palette, STRONG, UNSURE};
use super::{Totals, safe};
use crate::explain::words;
use crate::model::{Code, Expect, FrontEnd, OptionName, Source, Status};

pub fn totals(expect: Expect, totals: &Totals, palette: Palette, front_end: FrontEnd) -> String {
    let records = totals.records();
    let width = words::grouped(records).len();
    let row = |count: u64, text: &str| format!("  {:>width$}  {text}\n", words::grouped(count));
    let checked = format!("Checked {}", words::count(records, "record"));
    let mut out = format!("{} for {}:\n", palette.paint(STRONG, checked), claim(expect));

    let statuses = [Status::Pass, Status::Fail, Status::Malformed, Status::Undecided];
    for (status, style) in statuses.into_iter().zip([GOOD, BAD, BAD, UNSURE]) {
        let count = totals.with_status(status);
        if count > 0 || status == Status::Pass {
            let status = palette.paint(style, status);
            out += &row(count, &format!("{status} ({})", share(count, records)));
        }
    }
    let mut faults = totals.faults().filter(|&(code, _)| code != Code::Malformed).peekable();
    if faults.peek().is_some() {
        out += "Records with each kind of fault:\n";
        faults.for_each(|(code, count)| out += &row(count, &format!("{code}: {}", meaning(code))));
    }
    let (right, wrong) = (totals.right_answers(), totals.wrong_answers());
    if right + wrong > 0 {
        let (some, all) = (words::grouped(right), words::grouped(right + wrong));
        out += &format!("Answers: {some} of {all} right ({})\n", share(right, right + wrong));
        out += &estimates(totals);
    }
    out += &groups(totals, front_end);
    if totals.unproved > 0 {
        out += &format!(
            "{} had blanks and {} not checked for a solution: {} does that.\n",
            words::count(totals.unproved, "passing grid"),
            if totals.unproved == 1 { "was" } else { "were" },
            front_end.option(OptionName::Expect, Some("unique")),
        );
    }
    if let finished @ 1.. = totals.finished() {
        let grids = words::count(finished, "record");
        out += &format!("{grids} had no blank, and so nothing to solve.\n");
    }
    if let ignored @ 1.. = totals.ignored() {
        out += &format!("Comments left out {}.\n", words::count(ignored, "record"));
    }
    if !totals.rules.is_empty() {
        let rules: Vec<_> = totals.rules.iter().copied().collect();
        out += &format!("Rules applied: {}\n", rules.join(", "));
    }
    for (part, &count) in &totals.unread {
        let records = words::count(count, "record");
        out += &format!("Unread, so not checked: {} (in {records})\n", safe::line(part));
    }
    out
}

fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// What the answers show of a model that gave them, where some are wrong.
fn estimates(totals: &Totals) -> String {
    let scores = &totals.scores;
    let Some((accuracy, credit)) = scores
        .accuracy()
        .zip(scores.credit())
        .filter(|_| scores.wrong > 0 && totals.printed_or_not_read == 0)
    else {
        return String::new();
    };
    let range = |[low, high]: [f64; 2]| format!("{} to {}", percent(low), percent(high));
    let at_least = if scores.inexact > 0 { "at least " } else { "" };
    let mut out = format!(
        "  On more puzzles like these, expect {} right (95% confidence).\n",
        range(accuracy.interval)
    );
    out += &format!(
        "  Partial credit, the share of blanks filled rightly: {at_least}{} ({})\n",
        percent(credit.mean),
        range(credit.interval)
    );
    if let Some(k) = scores.most_replies() {
        out += &format!(
            "  Puzzles with a right answer among {k} replies (pass@{k}): {}\n",
            percent(scores.pass_at(k))
        );
    }
    out
}

fn groups(totals: &Totals, front_end: FrontEnd) -> String {
    const MOST_SHOWN: usize = 50;
    let line = |(name, group): (&str, &Totals)| {
        let (passed, all) = (group.with_status(Status::Pass), group.records());
        let name = if name.is_empty() { "(empty)".into() } else { safe::line(name) };
        let credit = group
            .credit()
            .map(|credit| format!(", partial credit {}", percent(credit)))
            .unwrap_or_default();
        format!(
            "  {name}: {} of {} pass ({}){credit}\n",
            words::grouped(passed),
            words::grouped(all),
            share(passed, all)
        )
    };
    let lines: String = totals.groups().take(MOST_SHOWN).map(line).collect();
    let list = if front_end == FrontEnd::Command { "--format summary" } else { "`to_dict()`" };
    match totals.groups.len() {
        0 => lines,
        1..=MOST_SHOWN => format!("By group:\n{lines}"),
        all => format!("By group:\n{lines}  and {} more, which {list} lists\n", all - MOST_SHOWN),
    }
}

/// The files that were skipped, as one sentence.
pub fn skipped(totals: &Totals, front_end: FrontEnd) -> Option<String> {
    let skipped = Some(totals.skipped).filter(|it| it.files > 0)?;
    let option = |name| front_end.option(name, None);
    let pictures = (skipped.pictures > 0).then(|| {
        format!(
            "{} that only {} reads",
            words::grouped(skipped.pictures),
            option(OptionName::Pictures)
        )
    });
    let formats = (skipped.formats > 0)
        .then(|| format!("{} in a format that is not read", words::grouped(skipped.formats)));
    let among = match words::list(pictures.iter().chain(&formats)) {
        none if none.is_empty() => " with no Sudoku".to_owned(),
        some => format!(", among them {some}"),
    };
    let files = words::count(skipped.files, "file");
    Some(format!("Skipped {files}{among}; {} lists them.", option(OptionName::ShowSkipped)))
}

/// How many lines or rows were passed over, and the first of them.
pub fn passed_over(totals: &Totals, front_end: FrontEnd) -> Option<String> {
    const MOST_QUOTED: usize = 60;
    let passed_over = totals.passed_over.as_ref()?;
    let input = safe::line(&passed_over.input);
    let (unit, place) = match &passed_over.first {
        Source::Text(excerpt) => {
            let text = String::from_utf8_lossy(&excerpt.text);
            let line = text.lines().next().unwrap_or_default().trim();
            let start: String = line.chars().take(MOST_QUOTED).collect();
            let rest = if start.len() < line.len() { "…" } else { "" };
            ("line", format!("{input}:{}: `{}{rest}`", excerpt.line, safe::line(&start)))
        }
        source => ("row", Whereabouts::at(&passed_over.input, source).locate(None).to_string()),
    };
    let (count, first) =
        (passed_over.count, if passed_over.count == 1 { "" } else { ", the first" });
    Some(format!(
        "Passed over {} with no grid{first} at {place}\n\
         With {}, each such {unit} is a malformed record.\n",
        words::count(count, unit),
        front_end.option(OptionName::Strict, None),
    ))
}

fn claim(expect: Expect) -> &'static str {
    match expect {
        Expect::Consistent => "no broken rule, blanks allowed",
        Expect::Solved => "no broken rule and no blank",
        Expect::Solvable => "at least one solution",
        Expect::Unique => "exactly one solution",
        Expect::Minimal => "exactly one solution and no spare given",
    }
}

pub(crate) fn meaning(code: Code) -> &'static str {
    match code {
        Code::Repeat => "a digit twice in a row, column, box or other group",
        Code::OutOfRange => "a value that the size does not have",
        Code::Blank => "not finished",
        Code::ChangedGiven => "the answer differs from a given",
        Code::NoAnswer => "no grid of the puzzle's size as an answer",
        Code::WrongDigit => "the answer cannot be completed",
        Code::NoSolution => "the givens contradict each other",
        Code::ManySolutions => "more than one solution",
        Code::RedundantGiven => "a given can be removed",
        Code::BrokenRule => "a variant rule is broken",
        Code::Duplicate => "the same puzzle as another",
        Code::Malformed => "not a grid",
        Code::UnknownRule => "something that may be a rule was not understood",
        Code::OutOfTime => "the search did not finish",
        Code::UnsureReading => "a cell could not be read for sure",
        Code::WrongAnswerNumber => "the answer solves another puzzle",
        Code::WrongNumber => "a number is missing or doubled",
        Code::NotRead => "it may hold a puzzle, and was not read",
    }
}

/// A percentage that reads 0% or 100% only when it is exactly that.
fn share(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part == whole => "100%".to_owned(),
        ..0.05 => "under 0.1%".to_owned(),
        99.95.. => "over 99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}
