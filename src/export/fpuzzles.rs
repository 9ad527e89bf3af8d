//! The JSON of f-puzzles, packed for a link.

use serde_json::{Value, json};

use super::{Unstated, compare, solution};
use crate::io::input::ReadOptions;
use crate::model::rule::Drawing;
use crate::model::{BLANK, BoxShape, Entry, Layout, Rule, SIZES, Source, UnitKind};
use crate::rules::{self, Negative, Side};
use crate::setters;

const OTHER_GRIDS: [&str; 6] = [
    "samurai",
    "overlapping-grids",
    "digits-from-0",
    "no-rows-or-columns",
    "chaos-construction",
    "extra-cells",
];

/// A rule, its key and, if only an extension knows the key, the colour of its picture.
const LINES: [(&str, &str, &str); 13] = [
    ("thermometer", "thermometer", ""),
    ("palindrome", "palindrome", ""),
    ("between-line", "betweenline", ""),
    ("renban", "renban", "#F067F0"),
    ("whisper", "whispers", "#67F067"),
    ("region-sum-line", "regionsumline", "#2ECBFF"),
    ("entropic-line", "entropicline", "#FFCCAA"),
    ("modular-line", "modularline", "#33BBAA"),
    ("zipper-line", "zipperline", "#AA8FD0"),
    ("slow-thermometer", "slowthermometer", "#BBBBBB"),
    ("nabner", "nabner", "#C9C883"),
    ("double-arrow", "doublearrow", "#888888"),
    ("lockout", "lockout", "#8899EE"),
];

pub(super) fn payload(entry: &Entry) -> Result<String, Unstated> {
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
    let mut writer = Writer { layout, object: json!({"size": size, "grid": grid}) };
    writer.add_units();
    puzzle.rules.iter().try_for_each(|rule| writer.add_rule(&**rule))?;
    let texts = [("title", &entry.title), ("ruleset", &entry.rules_text)]
        .map(|(key, text)| (key, text.as_deref().map(Value::from)));
    for (key, value) in texts.into_iter().chain([("solution", solution(entry).map(Value::from))]) {
        value.into_iter().for_each(|value| writer.object[key] = value);
    }
    let payload = lz_str::compress_to_base64(writer.object.to_string().as_str());
    let read = setters::from_json(&writer.object, &Source::Memory, &ReadOptions::default());
    compare(puzzle, read.unwrap_or_else(|| Err("it does not read back".into()))).map(|()| payload)
}

struct Writer<'a> {
    layout: &'a Layout,
    object: Value,
}

/// The margin is row and column 0, and one past the last.
fn spot(row: usize, column: usize) -> String {
    format!("R{row}C{column}")
}

impl Writer<'_> {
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

    fn add_rule(&mut self, rule: &dyn Rule) -> Result<(), Unstated> {
        let (name, value, lists) = (rule.name(), &rule.statement().value, &rule.statement().lists);
        let (cells, key) = (self.names(&lists.concat()), name.replace('-', ""));
        let digits = || value.split(' ').filter_map(|it| it.parse().ok()).collect::<Vec<u8>>();
        let valued = |mut entry: Value| {
            if !value.is_empty() {
                entry["value"] = value.as_str().into();
            }
            entry
        };
        match name {
            "anti-knight" | "anti-king" | "non-consecutive" => self.object[key] = true.into(),
            _ if Negative::of(name) == Some(Negative::Ratio) => {
                self.push("negative", "ratio".into())
            }
            "negative-xv" => self.push("negative", "xv".into()),
            "odd" | "even" | "minimum" | "maximum" => self.push(&key, json!({"cell": cells[0]})),
            "candidates" => self.set_in_cell(lists[0][0], "givenPencilMarks", digits().into()),
            "killer-cage" | "difference" | "ratio" | "xv" => {
                self.push(&key, valued(json!({"cells": cells})))
            }
            "greater-than" => self.push("thermometer", json!({"lines": [[cells[1], cells[0]]]})),
            "quadruple" => self.push(&key, json!({"cells": cells, "values": digits()})),
            "clone" => self.push(
                &key,
                json!({"cells": self.names(&lists[0]), "cloneCells": self.names(&lists[1])}),
            ),
            "row-indexer" | "column-indexer" | "box-indexer" => {
                self.push(&key, json!({"cells": cells}));
                self.set_in_cell(
                    lists[0][0],
                    "c",
                    if name == "row-indexer" { "#7CC7FF" } else { "#FFA0A0" }.into(),
                );
            }
            "arrow" => {
                let Some(Drawing::Line { path, circled }) = rule.drawing() else {
                    return Err(Unstated::rule(name));
                };
                self.push(
                    &key,
                    json!({"cells": self.names(&circled), "lines": [self.names(&path)]}),
                );
            }
            "little-killer" => self.push(
                "littlekillersum",
                valued(self.little_killer(&lists[0]).ok_or(Unstated::rule(name))?),
            ),
            "sandwich" => self.push("sandwichsum", valued(json!({"cell": self.margin(&lists[0])}))),
            "x-sum" | "skyscraper" => {
                let cell = self.margin(&lists[0]);
                self.push(&key, valued(json!({"cell": cell})));
                self.push("text", valued(json!({"cells": [cell], "fontC": "#000000", "size": 0.7, "fromConstraint": key})));
            }
            _ => {
                let (_, key, colour) =
                    LINES.into_iter().find(|it| it.0 == name).ok_or(Unstated::rule(name))?;
                let entry = json!({"lines": [cells]});
                self.push(key, if name == "whisper" { valued(entry) } else { entry });
                if !colour.is_empty() {
                    self.push("line", json!({"lines": [cells], "outlineC": colour, "width": 0.3, "isNewConstraint": true}));
                }
            }
        }
        Ok(())
    }

    fn margin(&self, cells: &[usize]) -> String {
        let beyond = self.layout.size() + 1;
        match Side::of(cells, self.layout) {
            (Side::Left, row) => spot(row + 1, 0),
            (Side::Right, row) => spot(row + 1, beyond),
            (Side::Top, column) => spot(0, column + 1),
            (Side::Bottom, column) => spot(beyond, column + 1),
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
