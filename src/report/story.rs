//! One diagnostic: a headline, the user's own text underlined, the board, and what would help.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::board::TextBoard;
use super::excerpt::ShownLines;
use super::locate::{Location, Whereabouts};
use super::style::{FRAME, Palette, STRONG};
use super::{Report, safe, short};
use crate::explain::words;
use crate::model::{
    Cell, Code, Detail, Excerpt, Finding, FrontEnd, OptionName, Places, Side, Source, Status,
};

/// Stands in for the location until the diagnostic is rendered.
const LOCATION: &str = "LOCATION";
/// Long lines are cut after their last underline, up to the width of a 25x25 on one line.
const WIDTHS: std::ops::RangeInclusive<usize> = 120..=700;
/// Room for the line number and a label.
const MARGINS: usize = 30;
const MOST_FURTHER_FINDINGS: usize = 8;
const MOST_LABELS: usize = 2;
/// With more cells than this, underlining each says less than the board does.
const MOST_UNDERLINED: usize = 40;

/// Findings that are told together.
pub(super) struct Story<'a> {
    report: &'a Report,
    first: &'a Finding,
    further: &'a [Finding],
    palette: Palette,
}

/// All that shows in one grid's digits is one story, since one wrong cell often causes it all.
pub(super) fn stories(report: &Report, palette: Palette) -> impl Iterator<Item = Story<'_>> {
    let shows = |finding: &Finding| {
        use Code::{Blank, BrokenRule, ChangedGiven, OutOfRange, Repeat};
        matches!(finding.code, OutOfRange | Repeat | BrokenRule | ChangedGiven | Blank)
    };
    let together = move |a: &Finding, b: &Finding| a.side == b.side && shows(a) && shows(b);
    let groups = report.findings.chunk_by(together);
    groups.map(move |group| Story { report, first: &group[0], further: &group[1..], palette })
}

/// Explains the first name of a cell in a record's messages.
#[derive(Default)]
pub(super) struct FirstMention {
    is_past: bool,
}

impl FirstMention {
    fn explained(&mut self, message: &str) -> String {
        let spelled = words::spell_out_first_cell(message).filter(|_| !self.is_past);
        self.is_past |= spelled.is_some();
        spelled.unwrap_or_else(|| message.to_owned())
    }
}

impl Story<'_> {
    pub(super) fn tell(&self, mention: &mut FirstMention, out: &mut String) {
        let cells = self.cells();
        out.push_str(&self.heading(mention.explained(&short::headline(self.first)), &cells));
        out.push('\n');
        let board = self.board(&cells);
        indented(&board, out);
        for finding in self.further.iter().take(MOST_FURTHER_FINDINGS) {
            remark(self.palette, "also", &mention.explained(&finding.message), out);
        }
        if let Some(more @ 1..) = self.further.len().checked_sub(MOST_FURTHER_FINDINGS) {
            let more = words::count(more, "more finding");
            let is_command = self.report.front_end == FrontEnd::Command;
            let list = if is_command { "--format short" } else { "`findings`" };
            remark(self.palette, "also", &format!("{more}, which {list} lists"), out);
        }
        if !self.first.complete && self.report.in_full {
            remark(self.palette, "note", "time ran out while explaining; the verdict stands", out);
        }
        let fix = self.first.fix.as_ref().map(|fix| fix.words.as_str());
        for help in self.first.hint.as_deref().into_iter().chain(fix) {
            remark(self.palette, "help", &mention.explained(help), out);
        }
        self.flag().into_iter().for_each(|help| remark(self.palette, "help", &help, out));
    }

    /// Whether it draws the puzzle's digits as they were read.
    pub(super) fn draws_puzzle(&self) -> bool {
        self.first.side == Side::Puzzle
            && !self.first.cells.is_empty()
            && !matches!(self.first.detail, Detail::Solutions(_))
    }

    /// The cells to mark. Blanks are left out beside other faults, which they would drown.
    fn cells(&self) -> Vec<Cell> {
        let further = self.further.iter().filter(|finding| finding.code != Code::Blank);
        let mut cells = self.first.cells.clone();
        cells.extend(further.flat_map(|finding| &finding.cells));
        if let Detail::Clues(clues) = &self.first.detail {
            cells.extend(clues.iter().flat_map(|clue| &clue.cells));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn flag(&self) -> Option<String> {
        let option = |name| self.report.option(name, None);
        match self.first.code {
            Code::UnknownRule if !self.report.entry()?.has_unread_grid() => {
                Some(option(OptionName::EncodedOnly) + " judges by the rules that were read")
            }
            Code::UnsureReading => {
                let example = match self.report.front_end {
                    FrontEnd::Python => "cell={\"r4c7\": 8}",
                    _ => "--cell r4c7=8",
                };
                Some(format!(
                    "compare the marked cells with the picture, and set each as in {example}"
                ))
            }
            Code::OutOfTime => Some(option(OptionName::Timeout) + " allows more time"),
            _ => None,
        }
    }

    fn board(&self, cells: &[Cell]) -> Vec<String> {
        let Some(entry) = self.report.entry().filter(|_| !cells.is_empty()) else { return vec![] };
        let board = TextBoard::new(entry, self.palette);
        match (&self.first.detail, entry.grid_on(self.first.side)) {
            (Detail::Solutions(pair), _) => board.draw_pair(pair, cells),
            (_, Some((values, _))) => board.draw(values, cells),
            (_, None) => Vec::new(),
        }
    }

    fn heading(&self, headline: String, cells: &[Cell]) -> String {
        let level = match self.first.code.status() {
            Status::Undecided => Level::WARNING.with_name("undecided"),
            _ => Level::ERROR,
        };
        let headline = short::labelled(self.report, headline);
        let headline = safe::line(&headline).into_owned();
        let mut group =
            Group::with_title(level.primary_title(headline).id(self.first.code.as_str()));
        let place = Whereabouts::of(self.report, self.first.side);
        let location = Location::of(self.report, self.first);
        let mut renderer = match self.palette {
            Palette::Plain => Renderer::plain(),
            Palette::Coloured => Renderer::styled(),
        };
        match place.source {
            Source::Text(excerpt) => {
                let (snippet, width) = self.snippet(place, excerpt, cells);
                group = group.element(snippet);
                renderer = renderer.term_width(width);
            }
            Source::Binary(_) | Source::Printed(_) => group = group.element(Origin::path(LOCATION)),
            // A whole file that was not read has no other place than its name.
            Source::Memory if self.first.code == Code::NotRead && place.file.is_some() => {
                group = group.element(Origin::path(LOCATION));
            }
            Source::Memory => {}
        }
        // The renderer counts columns in the excerpt, which may be only part of its line.
        let rendered = renderer.render(&[group]);
        let mut lines: Vec<String> = rendered.lines().map(str::to_owned).collect();
        if let Some((arrow, _)) = lines.get(1).and_then(|line| line.split_once(LOCATION)) {
            lines[1] = format!("{arrow}{location}");
        }
        lines.join("\n")
    }

    /// The underlined text, and a width at which no underline is cut off.
    fn snippet(
        &self,
        place: Whereabouts,
        excerpt: &Excerpt,
        cells: &[Cell],
    ) -> (Snippet<'static, Annotation<'static>>, usize) {
        let shown = ShownLines::new(&excerpt.text, place.span(excerpt, None).start);
        let each = !matches!(excerpt.places, Places::Whole(_));
        let underlined: Vec<Option<Cell>> = match cells.len() {
            1..=MOST_UNDERLINED if each => cells.iter().copied().map(Some).collect(),
            _ => vec![None],
        };
        let label = |cell: Option<Cell>| self.label(cell?);
        // Where a fix names its cells, they get the carets and the others dashes.
        let any_label = underlined.iter().any(|&cell| label(cell).is_some());
        let annotation = |cell| {
            let stands_out = !any_label || label(cell).is_some();
            let kind = if stands_out { AnnotationKind::Primary } else { AnnotationKind::Context };
            kind.span(shown.span(place.span(excerpt, cell))).label(label(cell))
        };
        let reach = underlined.iter().map(|&it| shown.column(place.span(excerpt, it).end)).max();
        let width =
            (reach.filter(|_| each).unwrap_or(0) + MARGINS).clamp(*WIDTHS.start(), *WIDTHS.end());
        let annotations: Vec<_> = underlined.into_iter().map(annotation).collect();
        let snippet = Snippet::source(shown.text).path(LOCATION);
        (snippet.line_start(excerpt.line as usize).annotations(annotations), width)
    }

    fn label(&self, cell: Cell) -> Option<String> {
        let edits = self.first.fix().filter(|edits| edits.len() <= MOST_LABELS)?;
        let symbols = &self.report.entry()?.symbols;
        Some(match edits.iter().find(|edit| edit.cell == cell)?.digit {
            Some(digit) => format!("make this {}", safe::line(&symbols.name(digit))),
            None => "clear this".to_owned(),
        })
    }
}

/// A board, set apart by empty lines.
pub(super) fn indented(board: &[String], out: &mut String) {
    if !board.is_empty() {
        out.push('\n');
        for line in board {
            out.push_str(format!("    {line}").trim_end());
            out.push('\n');
        }
        out.push('\n');
    }
}

/// A line under a diagnostic: `= help: …`.
pub(super) fn remark(palette: Palette, kind: &str, text: &str, out: &mut String) {
    let (sign, kind) = (palette.paint(FRAME, '='), palette.paint(STRONG, kind));
    *out += &format!("  {sign} {kind}: {}\n", safe::line(text));
}
