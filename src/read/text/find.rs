//! What the parsers find in text. All offsets count bytes from the start of that text.

use std::ops::Range;

use super::line::SYMBOL;
use super::pairs::Pairs;
use super::word::side;
use crate::cells::{Cells, GridReader, Misfit, Token, regions};
use crate::io::input::{InputFormat, Page};
use crate::model::{Answer, Entry, Places, Record, Source};
use crate::read::value::Value;
use crate::setters;

const NOT_ONE_GRID: &str = "this list is not one grid";

/// What is known of an input before it is parsed, from the options and from its head.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    /// The size that the options state, or that most grids have.
    pub size: Option<usize>,
    pub symbols: Vec<char>,
    pub format: Option<InputFormat>,
    /// Most records are one line, so a line that falls far short is a broken one.
    pub is_line_file: bool,
    /// How the grids are written, if the input holds little else. Then whatever is written in
    /// the same way is meant as one, however little of it there is.
    pub only_form: Option<Form>,
    /// Most lines hold a puzzle and its answer.
    pub has_pairs: bool,
    /// There are grids outside comments, so a grid on a comment line was put aside on purpose.
    pub skips_comments: bool,
    /// Where the two stand on such a line.
    pub pairs: Option<Pairs>,
}

impl Hints {
    pub(crate) fn of(grids: &GridReader) -> Self {
        let options = grids.options();
        Self {
            size: grids.expected_size(),
            symbols: options.symbols.iter().flat_map(|symbols| symbols.chars()).collect(),
            format: options.format,
            ..Self::default()
        }
    }

    /// Whether a plain byte is a decimal digit or one of the stated symbols.
    pub(crate) fn is_digit(&self, byte: u8) -> bool {
        byte.is_ascii_digit() || byte == SYMBOL || self.symbols.contains(&char::from(byte))
    }
}

/// One cell and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub token: Token,
    pub span: Range<usize>,
}

/// Cells and where each was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    pub cells: Cells,
    pub spans: Vec<Range<usize>>,
}

impl Written {
    pub(crate) fn run(spots: impl IntoIterator<Item = Spot>) -> Self {
        let (tokens, spans) = spots.into_iter().map(|spot| (spot.token, spot.span)).unzip();
        Self { cells: Cells { tokens, ..Cells::default() }, spans }
    }

    pub(crate) fn push_row(&mut self, spots: impl IntoIterator<Item = Spot>) {
        let spans = &mut self.spans;
        self.cells.push_row(spots.into_iter().map(|spot| {
            spans.push(spot.span);
            spot.token
        }));
    }

    /// Drops a last `.` that is one cell too many and the only one: it ends a sentence.
    pub(crate) fn drop_full_stop(&mut self) {
        let tokens = &mut self.cells.tokens;
        let first_dot = tokens.iter().position(|token| *token == Token::Char('.'));
        if first_dot.is_some_and(|dot| dot + 1 == tokens.len() && side(dot).is_some()) {
            tokens.pop();
            self.spans.pop();
            if let Some(width) = self.cells.rows.last_mut() {
                *width = width.saturating_sub(1);
            }
        }
    }

    /// Where the cells start, if each is one byte and they stand side by side.
    pub(crate) fn run_start(&self) -> Option<usize> {
        let start = self.spans.first()?.start;
        let in_step =
            |(index, span): (usize, &Range<usize>)| span.start == start + index && span.len() == 1;
        self.spans.iter().enumerate().all(in_step).then_some(start)
    }

    fn places(&self) -> Places {
        let each = || self.spans.iter().map(|span| span.start as u32..span.end as u32).collect();
        self.run_start().map_or_else(|| Places::Each(each()), Places::Run)
    }

    /// The row at fault, or all the cells.
    fn span_of(&self, misfit: &Misfit) -> Option<Range<usize>> {
        let spans = match misfit.row {
            Some(row) => {
                let before: usize = self.cells.rows[..row].iter().sum();
                &self.spans[before..before + self.cells.rows[row]]
            }
            None => &self.spans,
        };
        // Cells that give their own places may stand in any order.
        Some(spans.iter().map(|it| it.start).min()?..spans.iter().map(|it| it.end).max()?)
    }
}

/// How a grid was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Line,
    Pair,
    Progress,
    Link,
    Candidates,
    Block,
    Drawn,
    PencilMarks,
    Marked,
    NestedList,
    FlatList,
    CellObjects,
    Literal,
    Variant,
}

impl Form {
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Line => "one grid per line",
            Self::Pair => "a puzzle and its answer on each line",
            Self::Progress => "one grid per line, with `+` before a player's digits",
            Self::Marked => "pencil-mark grids, with `u` before a player's digits",
            Self::Link => "links with the grid in them",
            Self::Candidates => "729 candidates per line",
            Self::Block => "one row per line",
            Self::Drawn => "drawn grids",
            Self::PencilMarks => "pencil-mark grids",
            Self::NestedList => "nested lists",
            Self::FlatList => "flat lists",
            Self::CellObjects => "an object for each cell",
            Self::Literal => "source code",
            Self::Variant => "puzzle links or ids",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Grid(Written),
    /// A puzzle and its answer.
    Pair(Written, Written),
    /// Givens, and the same with a player's digits.
    Progress(Written, Written),
    /// The cells that have one candidate, and every cell's candidates.
    Candidates(Written, Vec<Vec<i64>>),
    /// Text that one of the variant formats reads.
    Variant(String),
    /// A list or an object that is not one grid, and may hold some.
    Tree(Value),
    /// Why something meant as a grid is not one.
    Fault(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Find {
    pub extent: Range<usize>,
    pub form: Form,
    pub content: Content,
    pub note: Option<&'static str>,
    /// Too little like a grid to be reported, unless the input holds nothing else.
    pub is_faint: bool,
    /// The variable that it is assigned to.
    pub name: Option<Box<str>>,
}

/// Where finds go, in the order of the text.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(Find);

/// Makes a source from places, which are offsets into the text that was searched.
pub(crate) type Locate<'a> = &'a dyn Fn(Places) -> Source;

impl Find {
    pub(crate) fn new(extent: Range<usize>, form: Form, content: Content) -> Self {
        Self { extent, form, content, note: None, is_faint: false, name: None }
    }

    pub(crate) fn fault(extent: Range<usize>, form: Form, cause: impl Into<String>) -> Self {
        Self::new(extent, form, Content::Fault(cause.into()))
    }

    /// The same find in another text, in which each offset is at `moved` of it.
    pub(crate) fn moved(mut self, moved: &dyn Fn(usize) -> usize) -> Self {
        let shift = |span: &mut Range<usize>| {
            let start = moved(span.start);
            *span = start..if span.start < span.end { moved(span.end - 1) + 1 } else { start };
        };
        shift(&mut self.extent);
        match &mut self.content {
            Content::Grid(one) | Content::Candidates(one, _) => {
                one.spans.iter_mut().for_each(shift)
            }
            Content::Pair(one, other) | Content::Progress(one, other) => {
                one.spans.iter_mut().chain(&mut other.spans).for_each(shift);
            }
            Content::Variant(_) | Content::Tree(_) | Content::Fault(_) => {}
        }
        self
    }

    /// Whether it is meant as a grid wherever it stands, which `[]` and `[1, 2]` are not.
    pub(crate) fn is_sure(&self) -> bool {
        !self.is_faint && self.written().is_none_or(|cells| !cells.spans.is_empty())
    }

    /// The regions that it maps, if it is a jigsaw's map rather than a grid.
    pub(crate) fn regions(&self) -> Option<Vec<Option<usize>>> {
        regions::of(&self.written()?.cells.tokens)
    }

    /// The cells that would be the puzzle.
    pub(crate) fn written(&self) -> Option<&Written> {
        match &self.content {
            Content::Grid(written)
            | Content::Pair(written, _)
            | Content::Progress(written, _)
            | Content::Candidates(written, _) => Some(written),
            Content::Variant(_) | Content::Tree(_) | Content::Fault(_) => None,
        }
    }

    /// The record of a find whose offsets are those of a page.
    pub(crate) fn record_on(&self, page: &Page, grids: &mut GridReader) -> Record {
        self.record(grids, &|places| page.source(self.extent.clone(), places))
    }

    pub(crate) fn record(&self, grids: &mut GridReader, locate: Locate) -> Record {
        let whole = |span: Option<Range<usize>>| self.whole(span, locate);
        if let Some(note) = self.note {
            grids.note(note);
        }
        let written = match &self.content {
            Content::Fault(cause) => {
                return Record::new(whole(None), Err(cause.into()));
            }
            Content::Tree(_) => return Record::new(whole(None), Err(NOT_ONE_GRID.into())),
            Content::Variant(text) => {
                let source = whole(None);
                let entry = setters::from_text(text, &source, grids.options());
                return Record::new(source, entry.unwrap_or(Err("not a puzzle".into())));
            }
            Content::Grid(written)
            | Content::Pair(written, _)
            | Content::Progress(written, _)
            | Content::Candidates(written, _) => written,
        };
        let mut entry = match grids.entry(&written.cells) {
            Ok(entry) => entry,
            Err(misfit) => {
                return Record::new(whole(written.span_of(&misfit)), Err(misfit.cause));
            }
        };
        let source = self.source_of(written, &entry, locate);
        match &self.content {
            Content::Pair(_, map) if regions::of(&map.cells.tokens).is_some() => {
                let regions = regions::of(&map.cells.tokens).unwrap_or_default();
                return Record::new(
                    source,
                    regions::apply(&mut entry, &regions).map(|()| entry).map_err(Into::into),
                );
            }
            Content::Pair(_, answer) | Content::Progress(_, answer) => {
                let mut answer = self.attempt(answer, &entry, grids, locate);
                if let Ok(attempt) = &mut answer.attempt {
                    attempt.in_progress = matches!(self.content, Content::Progress(..));
                }
                entry.answer = Some(answer);
            }
            Content::Candidates(_, candidates) => {
                return Record::new(
                    source,
                    super::sukaku::constrain(entry, candidates).map_err(Into::into),
                );
            }
            _ => {}
        }
        Record::new(source, Ok(entry))
    }

    /// This find as the answer to a puzzle. Of two grids, that is the later.
    pub(crate) fn answer(&self, puzzle: &Entry, grids: &mut GridReader, locate: Locate) -> Answer {
        let cause = match &self.content {
            Content::Grid(written)
            | Content::Pair(_, written)
            | Content::Progress(_, written)
            | Content::Candidates(written, _) => {
                return self.attempt(written, puzzle, grids, locate);
            }
            Content::Variant(_) => "the answer is a puzzle link, not a grid".to_owned(),
            Content::Tree(_) => format!("the answer is not a grid: {NOT_ONE_GRID}"),
            Content::Fault(cause) => format!("the answer is not a grid: {cause}"),
        };
        Answer { source: self.whole(None, locate), file: None, attempt: Err(cause.into()) }
    }

    fn attempt(
        &self,
        written: &Written,
        puzzle: &Entry,
        grids: &mut GridReader,
        locate: Locate,
    ) -> Answer {
        let attempt = grids.attempt(&written.cells, puzzle);
        let source = match &attempt {
            Ok(_) => self.source_of(written, puzzle, locate),
            Err(misfit) => self.whole(written.span_of(misfit), locate),
        };
        Answer { source, file: None, attempt: attempt.map_err(|misfit| misfit.cause) }
    }

    /// A samurai written without its holes has fewer places than cells.
    fn source_of(&self, written: &Written, entry: &Entry, locate: Locate) -> Source {
        if written.spans.len() == entry.puzzle.givens.len() {
            locate(written.places())
        } else {
            self.whole(None, locate)
        }
    }

    fn whole(&self, span: Option<Range<usize>>, locate: Locate) -> Source {
        locate(Places::Whole(span.unwrap_or(self.extent.clone())))
    }
}
