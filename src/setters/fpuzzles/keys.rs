//! What each of f-puzzles' rule keys means.

use serde_json::Value;

use super::clue::{self, ClueFields, ClueNumber, NamedCell};
use super::drawings::{Drawings, is_fog};
use super::{Object, integer, is_off, switch, text};
use crate::model::Cell;
use crate::rules::{Clues, GridSide, Indexer};
use crate::setters::unread::{UnreadList, quoted};

type KeyAdded = Result<(), String>;

/// How a key's entries are written, and what adds one to the puzzle.
#[derive(Clone, Copy)]
pub(in crate::setters) enum KeyForm {
    Cell(fn(&mut Clues, Cell) -> KeyAdded),
    /// Entries of one cell each, which only have a meaning together.
    AllCells(fn(&mut Clues, &[Cell]) -> KeyAdded),
    Cage,
    Clone,
    Quadruple,
    /// A dot and its usual value.
    Dot(fn(&mut Clues, [Cell; 2], i64) -> KeyAdded, i64),
    Xv,
    Line(fn(&mut Clues, &[Cell]) -> KeyAdded),
    Whisper,
    Lockout,
    Arrow,
    LittleKiller,
    Outside(fn(&mut Clues, GridSide, usize, i64) -> KeyAdded),
    Indexer(Indexer),
}

/// Each key, its rule and its form, for reading and for writing.
pub(in crate::setters) const NATIVE: [(&str, &str, KeyForm); 16] = [
    ("odd", "odd", KeyForm::Cell(Clues::odd)),
    ("even", "even", KeyForm::Cell(Clues::even)),
    ("minimum", "minimum", KeyForm::AllCells(Clues::minimum)),
    ("maximum", "maximum", KeyForm::AllCells(Clues::maximum)),
    ("killercage", "killer-cage", KeyForm::Cage),
    ("clone", "clone", KeyForm::Clone),
    ("quadruple", "quadruple", KeyForm::Quadruple),
    ("difference", "difference", KeyForm::Dot(Clues::difference, 1)),
    ("ratio", "ratio", KeyForm::Dot(Clues::ratio, 2)),
    ("xv", "xv", KeyForm::Xv),
    ("thermometer", "thermometer", KeyForm::Line(Clues::thermometer)),
    ("palindrome", "palindrome", KeyForm::Line(Clues::palindrome)),
    ("betweenline", "between-line", KeyForm::Line(Clues::between_line)),
    ("arrow", "arrow", KeyForm::Arrow),
    ("littlekillersum", "little-killer", KeyForm::LittleKiller),
    ("sandwichsum", "sandwich", KeyForm::Outside(Clues::sandwich)),
];

/// These come with a drawing of themselves, for readers that lack the extension.
pub(in crate::setters) const EXTENSIONS: [(&str, &str, KeyForm); 15] = [
    ("renban", "renban", KeyForm::Line(Clues::renban)),
    ("whispers", "whisper", KeyForm::Whisper),
    ("regionsumline", "region-sum-line", KeyForm::Line(Clues::region_sum_line)),
    ("entropicline", "entropic-line", KeyForm::Line(Clues::entropic_line)),
    ("modularline", "modular-line", KeyForm::Line(|clues, path| clues.modular_line(path, 3))),
    ("zipperline", "zipper-line", KeyForm::Line(Clues::zipper_line)),
    ("slowthermometer", "slow-thermometer", KeyForm::Line(Clues::slow_thermometer)),
    ("nabner", "nabner", KeyForm::Line(Clues::nabner)),
    ("doublearrow", "double-arrow", KeyForm::Line(Clues::double_arrow)),
    ("lockout", "lockout", KeyForm::Lockout),
    ("xsum", "x-sum", KeyForm::Outside(Clues::x_sum)),
    ("skyscraper", "skyscraper", KeyForm::Outside(Clues::skyscraper)),
    ("rowindexer", "row-indexer", KeyForm::Indexer(Indexer::Row)),
    ("columnindexer", "column-indexer", KeyForm::Indexer(Indexer::Column)),
    ("boxindexer", "box-indexer", KeyForm::Indexer(Indexer::Box)),
];

pub(super) fn is_clue(key: &str) -> bool {
    NATIVE.iter().chain(&EXTENSIONS).any(|(name, ..)| *name == key)
}

impl KeyForm {
    pub(super) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Cell(_) | Self::AllCells(_) => &["cell"],
            Self::Cage | Self::Dot(..) | Self::Xv => &["cells", "value"],
            Self::Clone => &["cells", "cloneCells"],
            Self::Quadruple => &["cells", "values"],
            Self::Line(_) | Self::Lockout => &["lines"],
            Self::Whisper => &["lines", "value"],
            Self::Arrow => &["lines", "cells"],
            Self::LittleKiller => &["cell", "cells", "direction", "value"],
            Self::Outside(_) => &["cell", "value"],
            Self::Indexer(_) => &["cells"],
        }
    }
}

pub(super) struct KeyReader<'a> {
    clues: &'a mut Clues,
    size: usize,
    drawings: &'a mut Drawings,
    unread: &'a mut UnreadList,
    /// A mark that was not understood still exempts its pair, so its negative rule is unsafe.
    has_unread_dot: bool,
    has_unread_xv: bool,
}

impl<'a> KeyReader<'a> {
    pub(super) fn new(
        clues: &'a mut Clues,
        size: usize,
        drawings: &'a mut Drawings,
        unread: &'a mut UnreadList,
    ) -> Self {
        Self { clues, size, drawings, unread, has_unread_dot: false, has_unread_xv: false }
    }

    pub(super) fn add_clues(&mut self, object: &Object) -> KeyAdded {
        for (key, _, form) in NATIVE.into_iter().chain(EXTENSIONS) {
            let list = clue::list(object, key)?;
            for &clue in &list {
                clue.report_fields_other_than(form.fields(), self.unread);
                self.add(clue, form)?;
            }
            if let KeyForm::AllCells(add) = form {
                let cells = list.iter().map(|clue| clue.cell_at(clue.spot()?));
                add(self.clues, &cells.collect::<Result<Vec<_>, _>>()?)?;
            }
            if EXTENSIONS.iter().any(|(name, ..)| *name == key) {
                list.iter().for_each(|clue| self.drawings.expect_picture(clue.fields));
            }
        }
        Ok(())
    }

    pub(super) fn add_switches(&mut self, object: &Object) -> KeyAdded {
        if switch(object, "antiknight")? {
            self.clues.anti_knight();
        }
        if switch(object, "antiking")? {
            self.clues.anti_king();
        }
        if switch(object, "nonconsecutive")? {
            if self.has_unread_dot {
                self.unread.clue("key `nonconsecutive`");
            } else {
                self.clues.non_consecutive();
            }
        }
        let Some(negative) = object.get("negative").filter(|it| !is_off(it)) else { return Ok(()) };
        for name in negative.as_array().ok_or("`negative` is not a list")?.iter().map(text) {
            match name.as_str() {
                "ratio" if !self.has_unread_dot => self.clues.negative_ratio(),
                "xv" if !self.has_unread_xv => self.clues.negative_xv(),
                "foglight" => {}
                _ => self.unread.clue(format!("negative rule {}", quoted(&name))),
            }
        }
        Ok(())
    }

    fn add(&mut self, clue: ClueFields, form: KeyForm) -> KeyAdded {
        match form {
            KeyForm::Cell(add) => add(self.clues, clue.cell_at(clue.spot()?)?),
            KeyForm::AllCells(_) => Ok(()),
            KeyForm::Cage => self.cage(clue),
            KeyForm::Clone => self.clone_of(clue),
            KeyForm::Quadruple => self.quadruple(clue),
            KeyForm::Dot(add, usual) => self.dot(clue, add, usual),
            KeyForm::Xv => self.xv(clue),
            KeyForm::Line(add) => self.lines(clue, add),
            KeyForm::Whisper => match clue.number(self.unread) {
                ClueNumber::Stated(gap) => {
                    self.lines(clue, |clues, path| clues.whisper(path, Some(gap)))
                }
                ClueNumber::Absent => self.lines(clue, |clues, path| clues.whisper(path, None)),
                ClueNumber::Unread => Ok(()),
            },
            KeyForm::Lockout if self.size == 9 => {
                self.lines(clue, |clues, path| clues.lockout(path, 4))
            }
            KeyForm::Lockout => {
                self.unread.clue("key `lockout`, whose gap is agreed only for 9x9");
                Ok(())
            }
            KeyForm::Arrow => self.arrow(clue),
            KeyForm::LittleKiller => self.little_killer(clue),
            KeyForm::Outside(add) => {
                let (side, line) = self.side(clue)?;
                let ClueNumber::Stated(number) = clue.number(self.unread) else { return Ok(()) };
                add(self.clues, side, line, number)
            }
            KeyForm::Indexer(indexer) => {
                clue.cells("cells")?.iter().try_for_each(|&cell| self.clues.indexer(indexer, cell))
            }
        }
    }

    fn lines(
        &mut self,
        clue: ClueFields,
        add: impl Fn(&mut Clues, &[Cell]) -> KeyAdded,
    ) -> KeyAdded {
        for path in clue.paths()? {
            // A stray click in the editor leaves a line of one cell, which says nothing.
            if path.len() == 1 {
                self.clues.place("line", &path)?;
            } else {
                add(self.clues, &path)?;
            }
        }
        Ok(())
    }

    fn cage(&mut self, clue: ClueFields) -> KeyAdded {
        if is_fog(clue.fields) || self.drawings.take_metadata(clue.fields, self.unread) {
            return Ok(());
        }
        let cells = clue.cells("cells")?;
        match clue.number(self.unread) {
            ClueNumber::Absent if cells.is_empty() => Ok(()),
            ClueNumber::Stated(total) if total != 0 => self.clues.killer_cage(&cells, Some(total)),
            _ => self.clues.killer_cage(&cells, None),
        }
    }

    fn clone_of(&mut self, clue: ClueFields) -> KeyAdded {
        let (cells, copy) = (clue.cells("cells")?, clue.cells("cloneCells")?);
        self.clues.clone_of(&cells, &copy)
    }

    fn quadruple(&mut self, clue: ClueFields) -> KeyAdded {
        let cells = clue.cells("cells")?;
        let Some(values) = clue.field("values") else { return Ok(()) };
        let digits: Option<Vec<i64>> =
            values.as_array().and_then(|it| it.iter().map(integer).collect());
        let digits = digits.ok_or_else(|| clue.fault("has `values` that are not digits"))?;
        self.clues.quadruple(&cells, &digits)
    }

    /// The two cells of a mark, unless it is in the margin, where it has no agreed meaning.
    fn pair(&mut self, clue: ClueFields) -> Result<Option<[Cell; 2]>, String> {
        let [a, b] = clue.spots("cells")?[..] else {
            return Err(clue.fault("does not have two cells"));
        };
        let coordinates = [a.0, a.1, b.0, b.1];
        let in_picture = coordinates.iter().all(|&at| at <= self.size + 1);
        if in_picture && coordinates.iter().any(|&at| at == 0 || at > self.size) {
            self.unread.clue(format!("`{}` in the margin", clue.key));
            return Ok(None);
        }
        Ok(Some([clue.cell_at(a)?, clue.cell_at(b)?]))
    }

    fn dot(
        &mut self,
        clue: ClueFields,
        add: fn(&mut Clues, [Cell; 2], i64) -> KeyAdded,
        usual: i64,
    ) -> KeyAdded {
        let Some(pair) = self.pair(clue)? else { return Ok(()) };
        let Some(value) = clue.field("value") else { return add(self.clues, pair, usual) };
        if let Some(number) = integer(value) {
            return add(self.clues, pair, number);
        }
        self.unread.clue(format!("value {} in `{}`", quoted(&text(value)), clue.key));
        self.has_unread_dot = true;
        Ok(())
    }

    fn xv(&mut self, clue: ClueFields) -> KeyAdded {
        let Some(pair) = self.pair(clue)? else { return Ok(()) };
        match clue.field("value").map(text).as_deref() {
            None => Ok(()),
            Some("X" | "x") => self.clues.xv(pair, 10),
            Some("V" | "v") => self.clues.xv(pair, 5),
            Some(other) => {
                self.unread.clue(format!("value {} in `xv`", quoted(other)));
                self.has_unread_xv = true;
                Ok(())
            }
        }
    }

    fn arrow(&mut self, clue: ClueFields) -> KeyAdded {
        let (bulb, mut paths) = (clue.cells("cells")?, clue.paths()?);
        self.clues.place("arrow", &bulb)?;
        paths.retain(|path| path.len() > 1);
        if paths.is_empty() {
            self.unread.clue(format!("the arrow at {}, which has no shaft", bulb[0]));
        } else if !bulb.is_sorted() {
            self.unread.clue(format!("the pill at {}, which may be read either way", bulb[0]));
            paths.clear();
        }
        paths.iter().try_for_each(|path| self.clues.arrow(&bulb, path))
    }

    fn little_killer(&mut self, clue: ClueFields) -> KeyAdded {
        let start = clue.spot()?;
        let step = match clue.field("direction").and_then(Value::as_str) {
            Some("UL") => (-1, -1),
            Some("UR") => (-1, 1),
            Some("DL") => (1, -1),
            Some("DR") => (1, 1),
            _ => return Err(clue.fault("has no `direction` of UL, UR, DL or DR")),
        };
        let inside = |&(row, column): &NamedCell| self.is_inside(row) && self.is_inside(column);
        let next = |&(row, column): &NamedCell| {
            Some((row.checked_add_signed(step.0)?, column.checked_add_signed(step.1)?))
                .filter(inside)
        };
        let mut diagonal: Vec<NamedCell> = std::iter::successors(next(&start), next).collect();
        let fault = |fault| format!("the little killer at r{}c{} {fault}", start.0, start.1);
        if inside(&start) || diagonal.is_empty() {
            return Err(fault("does not point into the grid from its margin"));
        }
        let first = clue.cell_at(diagonal[0])?;
        if clue.field("cells").is_some() {
            let mut listed = clue.spots("cells")?;
            listed.sort_unstable();
            diagonal.sort_unstable();
            if listed != diagonal {
                return Err(fault("lists `cells` that are not the diagonal it points along"));
            }
        }
        match clue.number(self.unread) {
            ClueNumber::Stated(total) if total != 0 => self.clues.little_killer(first, step, total),
            _ => Ok(()),
        }
    }

    /// The side that a clue stands on, and its row or column from 0.
    fn side(&self, clue: ClueFields) -> Result<(GridSide, usize), String> {
        let (row, column) = clue.spot()?;
        let beyond = self.size + 1;
        match (self.is_inside(row), self.is_inside(column)) {
            (true, false) if column == 0 => Ok((GridSide::Left, row - 1)),
            (true, false) if column == beyond => Ok((GridSide::Right, row - 1)),
            (false, true) if row == 0 => Ok((GridSide::Top, column - 1)),
            (false, true) if row == beyond => Ok((GridSide::Bottom, column - 1)),
            _ => Err(clue.fault(&format!("is at r{row}c{column}, not beside a row or a column"))),
        }
    }

    fn is_inside(&self, line: usize) -> bool {
        (1..=self.size).contains(&line)
    }
}
