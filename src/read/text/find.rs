//! What the parsers find in text. All offsets count bytes from the start of that text.

use std::ops::Range;

use crate::cells::{Cells, GridReader, Misfit, Token, regions, shortened};
use crate::model::{Advice, Answer, Entry, Message, OptionName, Places, Record, Source};
use crate::read::shape::{self, Expected, Look, Shape, side};
use crate::read::value::Value;
use crate::rules::Clues;
use crate::setters;

const NOT_ONE_GRID: &str = "this list is not one grid";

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
    /// Givens, and a region for each cell.
    Jigsaw(Written, Vec<Option<usize>>),
    /// Givens, and the same with a player's digits.
    Progress(Written, Written),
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
    pub look: Look,
    /// Cells that may take only some digits, with those digits.
    pub candidates: Vec<(usize, Vec<i64>)>,
}

/// Where finds go, in the order of the text.
pub(crate) type FindSink<'a> = &'a mut dyn FnMut(Find);

/// Makes a source from places, which are offsets into the text that was searched.
pub(crate) type Locate<'a> = &'a dyn Fn(Places) -> Source;

impl Find {
    /// Cells, with the look that they have.
    pub(crate) fn new(
        extent: Range<usize>,
        form: Form,
        content: Content,
        expected: &Expected,
    ) -> Self {
        let mut find = Self::looking(extent, form, content, Look::default());
        let fullest = match &find.content {
            Content::Progress(_, all) => Some(all),
            _ => find.written(),
        };
        find.look = fullest.map_or(find.look, |it| shape::look(&it.cells, expected));
        find.look.has_blanks |= matches!(find.content, Content::Progress(..));
        find
    }

    /// Something whose notation says how much like a grid it is.
    pub(crate) fn looking(extent: Range<usize>, form: Form, content: Content, look: Look) -> Self {
        Self { extent, form, content, note: None, look, candidates: Vec::new() }
    }

    pub(crate) fn fault(
        extent: Range<usize>,
        form: Form,
        cause: impl Into<String>,
        look: Look,
    ) -> Self {
        Self::looking(extent, form, Content::Fault(cause.into()), look)
    }

    /// The same find in another text, in which each offset is at `moved` of it.
    pub(crate) fn moved(mut self, moved: &dyn Fn(usize) -> usize) -> Self {
        let shift = |span: &mut Range<usize>| {
            let start = moved(span.start);
            *span = start..if span.start < span.end { moved(span.end - 1) + 1 } else { start };
        };
        shift(&mut self.extent);
        match &mut self.content {
            Content::Grid(one) | Content::Jigsaw(one, _) => one.spans.iter_mut().for_each(shift),
            Content::Progress(one, other) => {
                one.spans.iter_mut().chain(&mut other.spans).for_each(shift);
            }
            Content::Variant(_) | Content::Tree(_) | Content::Fault(_) => {}
        }
        self
    }

    /// The cells that would be the puzzle.
    pub(crate) fn written(&self) -> Option<&Written> {
        match &self.content {
            Content::Grid(written)
            | Content::Jigsaw(written, _)
            | Content::Progress(written, _) => Some(written),
            Content::Variant(_) | Content::Tree(_) | Content::Fault(_) => None,
        }
    }

    /// The record of a find that stands in a record's place.
    pub(crate) fn record(&self, grids: &mut GridReader, locate: Locate) -> Record {
        let whole = |span: Option<Range<usize>>| self.whole(span, locate);
        if let Some(note) = self.note {
            grids.note(note);
        }
        let written = match &self.content {
            _ if matches!(self.look.shape, Shape::Unknown | Shape::Words) => {
                return self.not_read(locate);
            }
            Content::Fault(cause) => return Record::new(whole(None), Err(cause.into())),
            Content::Tree(_) => return Record::new(whole(None), Err(NOT_ONE_GRID.into())),
            Content::Variant(text) => {
                let source = whole(None);
                let entry = setters::from_text(text, &source, grids.options());
                return Record::new(source, entry.unwrap_or(Err("not a puzzle".into())));
            }
            Content::Grid(written)
            | Content::Jigsaw(written, _)
            | Content::Progress(written, _) => written,
        };
        let mut entry = match grids.entry(&written.cells) {
            Ok(entry) => entry,
            Err(misfit) => return Record::new(whole(written.span_of(&misfit)), Err(misfit.cause)),
        };
        let source = self.source_of(written, &entry, locate);
        if let Content::Progress(_, played) = &self.content {
            let mut answer = self.attempt(played, &entry, grids, locate);
            answer.attempt.iter_mut().for_each(|attempt| attempt.in_progress = true);
            entry.answer = Some(answer);
        }
        Record::new(source, self.with_rules(entry).map_err(Into::into))
    }

    fn with_rules(&self, mut entry: Entry) -> Result<Entry, String> {
        if let Content::Jigsaw(_, map) = &self.content {
            regions::apply(&mut entry, map)?;
        }
        if !self.candidates.is_empty() {
            let mut clues = Clues::of(&entry.puzzle);
            for (cell, digits) in &self.candidates {
                clues.candidates(entry.puzzle.layout.position(*cell), digits)?;
            }
            entry.puzzle = clues.finish(entry.puzzle.givens);
        }
        Ok(entry)
    }

    /// The record of a find that may be a puzzle, and may as well be something else.
    pub(crate) fn not_read(&self, locate: Locate) -> Record {
        let tokens = self.written().map_or(&[][..], |it| &it.cells.tokens);
        let why = match (&self.content, self.look.shape) {
            (Content::Fault(cause), _) => Message::new(cause),
            (Content::Variant(_), _) => Message::new("this link holds only the key to a puzzle"),
            (_, Shape::Map) => {
                Message::new("this may be a map of regions, or a grid that is all wrong")
            }
            (_, Shape::Unknown) if self.look.is_real => Message::new("this may be a samurai")
                .advising(Advice::set(OptionName::Variant, "samurai", "reads it as one")),
            (_, Shape::Unknown | Shape::Words) => {
                let odd = tokens.iter().find(|token| !token.is_cell() || token.number().is_none());
                let odd = odd.or(tokens.first()).map(Token::to_string).unwrap_or_default();
                Message::new(format!(
                    "this is laid out as a grid, with symbols such as `{}`",
                    shortened(&odd)
                ))
                .advising(Advice::give(
                    OptionName::Symbols,
                    "names the digits, if the blanks are dots",
                ))
            }
            _ => {
                Message::new(format!("these {} cells may be what is left of a grid", tokens.len()))
            }
        };
        Record::not_read(self.whole(None, locate), why)
    }

    /// This find as the answer to a puzzle. Of givens and a player's digits, that is all of them.
    pub(crate) fn answer(&self, puzzle: &Entry, grids: &mut GridReader, locate: Locate) -> Answer {
        let cause = match &self.content {
            Content::Grid(written)
            | Content::Jigsaw(written, _)
            | Content::Progress(_, written) => {
                return self.attempt(written, puzzle, grids, locate);
            }
            Content::Variant(_) => "the answer is a puzzle link, not a grid".to_owned(),
            Content::Tree(_) => format!("the answer is not a grid: {NOT_ONE_GRID}"),
            Content::Fault(cause) => format!("the answer is not a grid: {cause}"),
        };
        Answer::new(self.whole(None, locate), Err(cause.into()))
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
