//! Reads JSON rows, whose keys may differ from one to the next.

use std::collections::HashMap;

use super::walk::Found;
use crate::read::grid::GridReader;
use crate::read::table::names::{self, Hint};
use crate::read::table::row::{Field, Row};
use crate::read::table::{Column, Table, evidence};
use crate::read::text::field::has_answer_tag;
use crate::read::{InputError, Piece, ReadOptions, limits};

/// How many kinds of row have their table remembered.
const KINDS: usize = 64;

/// A table, and the keys of its columns.
struct Keyed {
    table: Table,
    columns: HashMap<String, usize>,
    parent: String,
}

impl Keyed {
    fn infer(sample: &[&Found], options: &ReadOptions) -> Result<Option<Self>, InputError> {
        let (mut columns, mut list) = (HashMap::new(), Vec::new());
        for name in sample.iter().flat_map(|found| &found.names) {
            if list.len() < limits::FIELDS && !columns.contains_key(name) {
                columns.insert(name.clone(), list.len());
                list.push(Column::of_field(list.len(), name));
            }
        }
        let rows: Vec<_> = sample.iter().map(|found| arranged(found, &columns)).collect();
        let table = Table::infer(list, &rows, options)?;
        Ok(table.map(|table| Self { table, columns, parent: sample[0].parent.clone() }))
    }

    fn describe(&self, format: &str) -> String {
        if self.table.puzzle.name.is_empty() {
            format.to_owned()
        } else {
            self.table.describe(format)
        }
    }

    /// Whether a row has the puzzle's key, and nothing of note under a key that is new.
    fn suits(&self, found: &Found, options: &ReadOptions) -> bool {
        let is_of_note = |(index, name): (usize, &String)| {
            !self.columns.contains_key(name)
                && (names::sure_hint(name).is_some()
                    || has_answer_tag(found.row.raw(index))
                    || holds_grid(found, index, options))
        };
        let is_settled = options.puzzle_column.is_some() && options.answer_column.is_some();
        found.names.contains(&self.table.puzzle.name)
            && (is_settled || !found.names.iter().enumerate().any(is_of_note))
    }

    fn read(&mut self, found: &Found, out: &mut Vec<Piece>) -> Result<(), InputError> {
        self.table.read(&arranged(found, &self.columns), out)
    }
}

/// A row with its fields in the order of a table's columns.
fn arranged<'a>(found: &'a Found, columns: &HashMap<String, usize>) -> Row<'a> {
    let mut fields = vec![Field::default(); columns.len()];
    for (name, field) in found.names.iter().zip(&found.row.fields) {
        if let Some(&index) = columns.get(name) {
            fields[index] = field.clone();
        }
    }
    Row { origin: found.row.origin.clone(), text: (*found.row.text).into(), fields }
}

fn holds_grid(found: &Found, index: usize, options: &ReadOptions) -> bool {
    evidence::holds_grid(&found.row, &Column::of_field(index, ""), options)
}

/// The fields of a row that hold a grid.
fn grid_fields(found: &Found, options: &ReadOptions) -> Vec<usize> {
    (0..found.names.len()).filter(|&index| holds_grid(found, index, options)).collect()
}

/// Whether an object gives each of several grids a name, as `{"easy": …, "hard": …}` does.
fn is_map_of_grids(found: &Found, grids: &[usize], options: &ReadOptions) -> bool {
    let names = || grids.iter().map(|&index| found.names[index].as_str());
    let is_numbered = |name: &str| {
        name.contains(|c: char| c.is_ascii_digit()) && name.contains(char::is_alphabetic)
    };
    let hints_alike = |hint| names().all(|name| names::hint(name) == hint);
    let has_answer = |index: usize| {
        names::sure_hint(&found.names[index]) == Some(Hint::Answer)
            || has_answer_tag(found.row.raw(index))
    };
    grids.len() > 1
        && (found.is_root || grids.len() > 2 || names().all(is_numbered))
        && (hints_alike(None) || hints_alike(Some(Hint::Puzzle)))
        && options.puzzle_column.is_none()
        && options.answer_column.is_none()
        && !(0..found.names.len()).any(has_answer)
}

/// `{"value": 4, "fixed": true}` among `cells` or on a `board`.
fn is_cell_object(found: &Found) -> bool {
    let is_value =
        |name: &String| ["value", "val", "digit"].iter().any(|it| names::is_called(name, it));
    (names::means_one_grid(&found.parent) || names::is_called(&found.parent, "cells"))
        && found.names.iter().any(is_value)
}

pub(super) struct Tables {
    format: &'static str,
    /// The table of the first rows.
    main: Option<Keyed>,
    others: HashMap<Vec<String>, Keyed>,
    /// For grids that are in no table.
    grids: GridReader,
    /// Some row is one cell of a grid.
    has_cell_objects: bool,
}

impl Tables {
    /// `sample` starts with a row for which [`Tables::key_of`] holds, if any does.
    pub fn infer(
        format: &'static str,
        sample: &[Found],
        options: &ReadOptions,
    ) -> Result<Self, InputError> {
        let key = sample.iter().find_map(|found| Self::key_of(found, options));
        let mut alike: Vec<_> = sample.iter().collect();
        alike.retain(|found| key.is_none_or(|key| found.names.iter().any(|name| name == key)));
        let is_map = |found: &&Found| is_map_of_grids(found, &grid_fields(found, options), options);
        let main = match alike.first() {
            Some(first) if !is_map(first) => Keyed::infer(&alike, options)?,
            _ => None,
        };
        Ok(Self {
            format,
            main,
            others: HashMap::new(),
            grids: GridReader::new(options),
            has_cell_objects: false,
        })
    }

    /// The key that marks a row as a record: the one that the options name, or a grid's.
    pub fn key_of<'a>(found: &'a Found, options: &ReadOptions) -> Option<&'a str> {
        if let Some(wanted) = &options.puzzle_column {
            return found
                .names
                .iter()
                .map(String::as_str)
                .find(|name| names::is_called(name, wanted));
        }
        let names =
            grid_fields(found, options).into_iter().map(|index| found.names[index].as_str());
        names.min_by_key(|name| names::hint(name) != Some(Hint::Puzzle))
    }

    pub fn description(&self) -> String {
        self.main.as_ref().map_or(self.format.to_owned(), |main| main.describe(self.format))
    }

    pub fn has_grids(&self) -> bool {
        self.main.is_some() || !self.others.is_empty()
    }

    /// Refuses a grid that is not read, which must not be skipped in a folder as if it were none.
    pub fn finish(&self) -> Result<(), InputError> {
        if self.has_cell_objects && !self.has_grids() {
            return Err(InputError::new(
                "this JSON has an object for each cell, which is not read; export the grid as text",
            ));
        }
        Ok(())
    }

    pub fn read(&mut self, found: &Found, out: &mut Vec<Piece>) -> Result<(), InputError> {
        let options = self.grids.options();
        if let Some(main) = self.main.as_mut().filter(|main| main.suits(found, options)) {
            return main.read(found, out);
        }
        self.has_cell_objects |= is_cell_object(found);
        let mut grids = grid_fields(found, options);
        if let Some(main) = &mut self.main {
            let answer = main.table.answer.as_ref().map(|answer| &answer.name);
            grids.retain(|&index| Some(&found.names[index]) != answer);
            let is_sibling = found.parent == main.parent
                && !found.is_root
                && found.names.iter().any(|name| main.columns.contains_key(name));
            let has_puzzle = match options.puzzle_column {
                Some(_) => Self::key_of(found, options).is_some(),
                None => !grids.is_empty() || found.names.contains(&main.table.puzzle.name),
            };
            if is_sibling && !has_puzzle {
                return main.read(found, out);
            }
        }
        if is_map_of_grids(found, &grids, options) {
            return self.read_each(found, &grids, out);
        }
        self.read_alone(found, out)
    }

    fn read_each(
        &mut self,
        found: &Found,
        grids: &[usize],
        out: &mut Vec<Piece>,
    ) -> Result<(), InputError> {
        self.grids.note("grids under different keys are separate records, and were not paired");
        let is_meant = |index: &usize| {
            grids.contains(index) || evidence::resembles(&found.row, *index, grids[0])
        };
        for index in (0..found.names.len()).filter(is_meant) {
            let record = found.row.puzzle(&Column::of_field(index, ""), &mut self.grids);
            self.grids.report(out)?;
            out.extend(record.map(Piece::from));
        }
        Ok(())
    }

    /// Reads a row that is unlike the first, by a table of its own.
    fn read_alone(&mut self, found: &Found, out: &mut Vec<Piece>) -> Result<(), InputError> {
        if let Some(known) = self.others.get_mut(&found.names) {
            return known.read(found, out);
        }
        let options = self.grids.options();
        let lacks_wanted =
            |wanted: &String| !found.names.iter().any(|name| names::is_called(name, wanted));
        let has_no_puzzle = options.puzzle_column.iter().any(lacks_wanted)
            || (options.answer_column.iter().any(lacks_wanted)
                && Self::key_of(found, options).is_none());
        let keyed = if has_no_puzzle { None } else { Keyed::infer(&[found], options)? };
        let Some(mut keyed) = keyed else { return Ok(()) };
        out.push(Piece::Description(keyed.describe(self.format)));
        keyed.read(found, out)?;
        if self.others.len() < KINDS {
            self.others.insert(found.names.clone(), keyed);
        }
        Ok(())
    }
}
