//! The JSON of f-puzzles, packed for a link.
//!
//! SudokuPad draws the editor's own keys, and ignores those of its extensions. So every other clue is
//! drawn freely too, and the puzzle must read back from those drawings and the rules text alone.

use serde_json::{Value, json};

use super::keys::{EXTENSIONS, KeyForm, NATIVE};
use crate::drawing;
use crate::io::input::ReadOptions;
use crate::model::rule::ClueDrawing;
use crate::model::{
    BLANK, BoxShape, Colour, Entry, Layout, Mark, Outline, Point, Puzzle, Rule, SIZES, Source,
    UnitKind,
};
use crate::rules::{self, GridSide};
use crate::setters;
use crate::setters::export::{Unstated, compare, solution};

const OTHER_GRIDS: [&str; 6] = [
    "samurai",
    "overlapping-grids",
    "digits-from-0",
    "no-rows-or-columns",
    "chaos-construction",
    "extra-cells",
];

pub(in crate::setters) fn payload(entry: &Entry) -> Result<String, Unstated> {
    let (puzzle, layout) = (&entry.puzzle, &*entry.puzzle.layout);
    let size = layout.size();
    let is_square = SIZES.contains(&size) && [layout.rows(), layout.columns()] == [size; 2];
    if !is_square || rules::applied(puzzle).iter().any(|name| OTHER_GRIDS.contains(name)) {
        return Err(Unstated::grid(puzzle, &OTHER_GRIDS));
    }
    let cell = |&given: &u8| {
        if given == BLANK { json!({}) } else { json!({"value": given, "given": true}) }
    };
    let grid: Vec<Vec<_>> =
        puzzle.givens.chunks(size).map(|row| row.iter().map(cell).collect()).collect();
    let mut writer = FpuzzlesWriter { layout, object: json!({"size": size, "grid": grid}) };
    writer.add_units();
    let picture = drawing::picture(puzzle, |rule| NATIVE.iter().any(|it| it.1 == rule));
    let picture = picture.map_err(Unstated::rule)?;
    picture.marks.iter().for_each(|(rule, mark)| writer.add_mark(rule, mark));
    writer.object["ruleset"] = picture.text.into();
    writer.add_keys(puzzle, &NATIVE)?;
    writer.add_switches(puzzle);
    reads_back(puzzle, &writer.object)?;

    writer.add_keys(puzzle, &EXTENSIONS)?;
    for rule in puzzle.rules.iter().filter(|it| it.name() == "candidates") {
        writer.set_in_cell(rule.cells()[0], "givenPencilMarks", digits(&**rule).into());
    }
    reads_back(puzzle, &writer.object)?;
    let texts = [("title", &entry.title), ("author", &entry.author)]
        .map(|(key, text)| (key, text.as_deref().map(Value::from)));
    for (key, value) in texts.into_iter().chain([("solution", solution(entry).map(Value::from))]) {
        value.into_iter().for_each(|value| writer.object[key] = value);
    }
    Ok(lz_str::compress_to_base64(writer.object.to_string().as_str()))
}

fn reads_back(puzzle: &Puzzle, object: &Value) -> Result<(), Unstated> {
    let read = setters::from_json(object, &Source::Memory, &ReadOptions::default());
    let read = read.unwrap_or_else(|| Err("it does not read back".into()));
    let unread = read.as_ref().ok().and_then(|it| it.unread.first().cloned());
    compare(puzzle, read)?;
    unread.map_or(Ok(()), |it| {
        Err(Unstated(format!("this puzzle without leaving in doubt {}", it.name())))
    })
}

fn digits(rule: &dyn Rule) -> Vec<u8> {
    rule.statement().value.split(' ').filter_map(|it| it.parse().ok()).collect()
}

/// The cell whose centre a point is, or the two whose edge it is on.
fn spots_at(point: Point) -> Vec<String> {
    let lines = |at: f64| [(at + 0.75) as usize, (at + 1.25) as usize];
    let mut spots: Vec<_> = lines(point.row).into_iter().zip(lines(point.column)).collect();
    spots.dedup();
    spots.into_iter().map(|(row, column)| spot(row, column)).collect()
}

fn hex(Colour([red, green, blue]): Colour) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

struct FpuzzlesWriter<'a> {
    layout: &'a Layout,
    object: Value,
}

/// The margin is row and column 0, and one past the last.
fn spot(row: usize, column: usize) -> String {
    format!("R{row}C{column}")
}

impl FpuzzlesWriter<'_> {
    fn names(&self, cells: &[usize]) -> Vec<String> {
        cells
            .iter()
            .map(|&it| self.layout.position(it))
            .map(|it| spot(it.row() + 1, it.column() + 1))
            .collect()
    }

    fn push(&mut self, key: &str, entry: Value) {
        match self.object[key].as_array_mut() {
            Some(list) => list.push(entry),
            None => self.object[key] = json!([entry]),
        }
    }

    fn set_in_cell(&mut self, cell: usize, field: &str, value: Value) {
        let at = self.layout.position(cell);
        self.object["grid"][at.row()][at.column()][field] = value;
    }

    fn add_units(&mut self) {
        let layout = self.layout;
        let mut regions = vec![None; layout.area()];
        for (label, unit) in layout
            .units()
            .iter()
            .filter(|it| !matches!(it.kind, UnitKind::Row | UnitKind::Column))
            .enumerate()
        {
            let is_free = unit.cells.len() == layout.size()
                && unit.cells.iter().all(|&it| regions[it].is_none());
            match unit.kind {
                UnitKind::Box | UnitKind::Region if is_free => {
                    unit.cells.iter().for_each(|&it| regions[it] = Some(label))
                }
                UnitKind::Diagonal => {
                    self.object[if unit.number == 1 { "diagonal-" } else { "diagonal+" }] =
                        true.into()
                }
                UnitKind::DisjointGroup => self.object["disjointgroups"] = true.into(),
                _ => self.push("extraregion", json!({"cells": self.names(&unit.cells)})),
            }
        }
        if layout.plain_boxes().is_none_or(|shape| Some(shape) != BoxShape::usual(layout.size())) {
            regions
                .into_iter()
                .enumerate()
                .for_each(|(cell, label)| self.set_in_cell(cell, "region", label.into()));
        }
    }

    fn add_switches(&mut self, puzzle: &Puzzle) {
        for rule in puzzle.rules.iter().filter(|it| it.cells().is_empty()) {
            match rule.name() {
                name @ ("anti-knight" | "anti-king" | "non-consecutive") => {
                    self.object[name.replace('-', "")] = true.into()
                }
                "negative-ratio" => self.push("negative", "ratio".into()),
                "negative-xv" => self.push("negative", "xv".into()),
                // The rules text alone states the others.
                _ => {}
            }
        }
    }

    fn add_keys(
        &mut self,
        puzzle: &Puzzle,
        table: &[(&str, &str, KeyForm)],
    ) -> Result<(), Unstated> {
        for &(key, name, form) in table {
            for rule in puzzle
                .rules
                .iter()
                .filter(|it| it.name() == name && self.has_key(&***it, form))
                .collect::<Vec<_>>()
            {
                self.push(key, self.entry(&**rule, form).ok_or(Unstated::rule(name))?);
            }
        }
        Ok(())
    }

    /// Some keys have a number of their own, and a clue with another is only drawn.
    fn has_key(&self, rule: &dyn Rule, form: KeyForm) -> bool {
        match form {
            KeyForm::Lockout => rule.statement().value == "4" && self.layout.size() == 9,
            _ => rule.name() != "modular-line" || rule.statement().value == "3",
        }
    }

    fn entry(&self, rule: &dyn Rule, form: KeyForm) -> Option<Value> {
        let (value, lists) = (&rule.statement().value, &rule.statement().lists);
        let cells = self.names(&lists.concat());
        let mut entry = match (form, rule.drawing()?) {
            (KeyForm::Cell(_) | KeyForm::AllCells(_), _) => json!({"cell": cells[0]}),
            (KeyForm::Cage | KeyForm::Dot(..) | KeyForm::Xv | KeyForm::Indexer(_), _) => {
                json!({"cells": cells})
            }
            (KeyForm::Clone, _) => {
                json!({"cells": self.names(&lists[0]), "cloneCells": self.names(&lists[1])})
            }
            (KeyForm::Quadruple, _) => json!({"cells": cells, "values": digits(rule)}),
            (KeyForm::Line(_) | KeyForm::Whisper | KeyForm::Lockout, _) => {
                json!({"lines": [cells]})
            }
            (KeyForm::Arrow, ClueDrawing::Line { path, circled }) => {
                json!({"cells": self.names(&circled), "lines": [self.names(&path)]})
            }
            (KeyForm::Arrow, _) => return None,
            (KeyForm::LittleKiller, _) => self.little_killer(&lists[0])?,
            (KeyForm::Outside(_), _) => json!({"cell": self.margin(&lists[0])}),
        };
        if form.fields().contains(&"value") && !value.is_empty() {
            entry["value"] = value.as_str().into();
        }
        Some(entry)
    }

    fn add_mark(&mut self, rule: &str, mark: &Mark) {
        const BLACK: &str = "#000000";
        let (key, mut drawing) = match mark {
            Mark::Line(line) => {
                let cells: Vec<_> = line.points.iter().flat_map(|&it| spots_at(it)).collect();
                (
                    "line",
                    json!({"lines": [cells], "outlineC": hex(line.colour), "width": 2.0 * line.width}),
                )
            }
            Mark::Shape(shape) if shape.outline == Outline::Square => {
                let at = shape.centre;
                self.object["grid"][at.row as usize][at.column as usize]["c"] =
                    hex(shape.fill).into();
                return;
            }
            Mark::Shape(shape) => (
                if shape.outline == Outline::Round { "circle" } else { "rectangle" },
                json!({
                    "cells": spots_at(shape.centre),
                    "baseC": hex(shape.fill),
                    "outlineC": hex(shape.border),
                    "width": shape.width,
                    "height": shape.height,
                    "angle": if shape.outline == Outline::Diamond { 45 } else { 0 },
                }),
            ),
            Mark::Text { centre, text } => {
                let size = if text.contains(' ') || rule == "candidates" { 0.25 } else { 0.6 };
                (
                    "text",
                    json!({"cells": spots_at(*centre), "value": text, "fontC": BLACK, "size": size}),
                )
            }
            Mark::Cage { cells, text } => {
                let cells: Vec<_> =
                    cells.iter().map(|it| spot(it.row() + 1, it.column() + 1)).collect();
                ("cage", json!({"cells": cells, "value": text, "outlineC": BLACK, "fontC": BLACK}))
            }
        };
        // The extensions draw their own keys, and drop the pictures that are marked as theirs.
        if let Some((extension, ..)) = EXTENSIONS.iter().find(|it| it.1 == rule) {
            drawing["fromConstraint"] = (*extension).into();
        }
        self.push(key, drawing);
    }

    fn margin(&self, cells: &[usize]) -> String {
        let beyond = self.layout.size() + 1;
        match GridSide::of(cells, self.layout) {
            (GridSide::Left, row) => spot(row + 1, 0),
            (GridSide::Right, row) => spot(row + 1, beyond),
            (GridSide::Top, column) => spot(0, column + 1),
            (GridSide::Bottom, column) => spot(beyond, column + 1),
        }
    }

    /// `None` unless the cells are a whole diagonal.
    fn little_killer(&self, cells: &[usize]) -> Option<Value> {
        let (grid, first) = (self.layout.grid(), self.layout.position(cells[0]));
        let fits = |&(_, (down, right)): &(&str, (isize, isize))| {
            grid.step(cells[0], (down, right)) == cells.get(1).copied()
                && grid.step(cells[0], (-down, -right)).is_none()
        };
        let (direction, (down, right)) =
            [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))]
                .into_iter()
                .find(fits)?;
        let cell = spot(
            first.row().checked_add_signed(1 - down)?,
            first.column().checked_add_signed(1 - right)?,
        );
        Some(json!({"cell": cell, "direction": direction, "cells": self.names(cells)}))
    }
}
