//! One diagnostic: a headline, the user's own text underlined, the board, and what would help.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::board::Board;
use super::locate::{Location, Point, Whereabouts};
use super::style::{FRAME, Palette, STRONG};
use super::{Report, safe, short};
use crate::explain::words;
use crate::model::{Cell, Code, Detail, Excerpt, Finding, Places, Source, Status};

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

impl Story<'_> {
    pub(super) fn tell(&self, out: &mut String) {
        let cells = self.cells();
        out.push_str(&self.heading(&cells));
        out.push('\n');
        let board = self.board(&cells);
        if !board.is_empty() {
            out.push('\n');
            for line in board {
                out.push_str(format!("    {line}").trim_end());
                out.push('\n');
            }
            out.push('\n');
        }
        for finding in self.further.iter().take(MOST_FURTHER_FINDINGS) {
            remark(self.palette, "also", &finding.message, out);
        }
        if let Some(more @ 1..) = self.further.len().checked_sub(MOST_FURTHER_FINDINGS) {
            let more = words::count(more, "more finding");
            remark(self.palette, "also", &format!("{more}, which --format short lists"), out);
        }
        if !self.first.complete && self.report.in_full {
            remark(self.palette, "note", "time ran out while explaining; the verdict stands", out);
        }
        let fix = self.first.fix.as_ref().map(|fix| fix.words.as_str());
        for help in self.first.hint.as_deref().into_iter().chain(fix).chain(self.flag()) {
            remark(self.palette, "help", help, out);
        }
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

    fn flag(&self) -> Option<&'static str> {
        match self.first.code {
            Code::UnknownRule if !self.report.entry()?.has_unread_grid() => {
                Some("--encoded-only judges by the rules that were read")
            }
            Code::OutOfTime => Some("--timeout allows more time"),
            _ => None,
        }
    }

    fn board(&self, cells: &[Cell]) -> Vec<String> {
        let Some(entry) = self.report.entry().filter(|_| !cells.is_empty()) else { return vec![] };
        let board = Board::new(entry, self.palette);
        match (&self.first.detail, entry.grid_on(self.first.side)) {
            (Detail::Solutions(pair), _) => board.draw_pair(pair, cells),
            (_, Some((values, _))) => board.draw(values, cells),
            (_, None) => Vec::new(),
        }
    }

    fn heading(&self, cells: &[Cell]) -> String {
        let level = match self.first.code.status() {
            Status::Undecided => Level::WARNING.with_name("undecided"),
            _ => Level::ERROR,
        };
        let headline = safe::line(&short::headline(self.first)).into_owned();
        let mut group =
            Group::with_title(level.primary_title(headline).id(self.first.code.as_str()));
        let place = Whereabouts::of(self.report, self.first.side);
        let location = Location::of(self.report, self.first);
        if !matches!(location.point, Point::Nowhere) {
            group = group.element(Origin::path(location.to_string()));
        }
        if let Source::Text(excerpt) = place.source {
            group = group.element(self.snippet(place, excerpt, cells));
        }
        let renderer = match self.palette {
            Palette::Plain => Renderer::plain(),
            Palette::Coloured => Renderer::styled(),
        };
        renderer.render(&[group])
    }

    fn snippet(
        &self,
        place: Whereabouts,
        excerpt: &Excerpt,
        cells: &[Cell],
    ) -> Snippet<'static, Annotation<'static>> {
        let shown = Shown::new(&excerpt.text);
        let each = !matches!(excerpt.places, Places::Whole(_));
        let underlined: Vec<Option<Cell>> = match cells.len() {
            1..=MOST_UNDERLINED if each => cells.iter().copied().map(Some).collect(),
            _ => vec![None],
        };
        let annotations: Vec<_> = (underlined.into_iter())
            .map(|cell| {
                let span = shown.span(place.span(excerpt, cell));
                AnnotationKind::Primary.span(span).label(cell.and_then(|cell| self.label(cell)))
            })
            .collect();
        Snippet::source(shown.text).line_start(excerpt.line as usize).annotations(annotations)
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

/// A line under a diagnostic: `= help: …`.
pub(super) fn remark(palette: Palette, kind: &str, text: &str, out: &mut String) {
    let (sign, kind) = (palette.paint(FRAME, '='), palette.paint(STRONG, kind));
    *out += &format!("  {sign} {kind}: {}\n", safe::line(text));
}

/// An excerpt made safe to print, and where each of its bytes went.
struct Shown {
    text: String,
    offsets: Vec<usize>,
}

impl Shown {
    fn new(bytes: &[u8]) -> Self {
        let mut shown = Self { text: String::new(), offsets: Vec::with_capacity(bytes.len()) };
        for chunk in bytes.utf8_chunks() {
            for character in chunk.valid().chars() {
                let ends_line = matches!(bytes.get(shown.offsets.len() + 1), None | Some(b'\n'));
                shown.offsets.extend(std::iter::repeat_n(shown.text.len(), character.len_utf8()));
                match character {
                    '\r' if ends_line => {}
                    '\n' | '\t' => shown.text.push(character),
                    _ => shown.text.push(safe::visible(character)),
                }
            }
            for _ in chunk.invalid() {
                shown.offsets.push(shown.text.len());
                shown.text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        shown
    }

    fn span(&self, bytes: Range<usize>) -> Range<usize> {
        let moved = |at: usize| self.offsets.get(at).copied().unwrap_or(self.text.len());
        moved(bytes.start)..moved(bytes.end)
    }
}
