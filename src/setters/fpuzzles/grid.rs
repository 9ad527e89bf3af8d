//! The cells of an f-puzzles object, and its stored solution.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Object, integer, is_off, text};
use crate::model::{Answer, BoxShape, Cell, SIZES, Source};
use crate::setters::json::{self, Values};
use crate::setters::unread::{UnreadList, quoted};

const READ_FIELDS: [&str; 4] = ["value", "given", "region", "givenPencilMarks"];
const NOTE_FIELDS: [&str; 3] = ["centerPencilMarks", "cornerPencilMarks", "candidates"];
const COLOUR_FIELDS: [&str; 4] = ["c", "cArray", "highlight", "highlightArray"];

#[derive(Default)]
pub(super) struct FpuzzlesGrid {
    pub size: usize,
    pub givens: Values,
    /// The givens and whatever a player has typed.
    filled: Values,
    pub has_centre_marks: bool,
    pub regions: Vec<Option<usize>>,
    pub candidates: Vec<(Cell, Vec<i64>)>,
    /// The cells of each colour, in reading order.
    pub colours: BTreeMap<String, Vec<Cell>>,
}

impl FpuzzlesGrid {
    pub(super) fn read(object: &Object, unread: &mut UnreadList) -> Result<Self, String> {
        let rows =
            object.get("grid").and_then(Value::as_array).ok_or("`grid` is not a list of rows")?;
        let size = match object.get("size") {
            Some(size) => integer(size).ok_or("`size` is not a whole number")?,
            None => rows.len() as i64,
        };
        let (least, most) = SIZES.into_inner();
        let size = usize::try_from(size)
            .ok()
            .filter(|size| SIZES.contains(size))
            .ok_or_else(|| format!("`size` is {size}, outside {least} to {most}"))?;
        if rows.len() != size {
            return Err(format!("`grid` has {} rows, not {size}", rows.len()));
        }
        let mut grid = Self { size, ..Self::default() };
        for (row, cells) in rows.iter().enumerate() {
            let cells = cells.as_array().map_or(&[][..], Vec::as_slice);
            if cells.len() != size {
                return Err(format!(
                    "row {} of `grid` has {} cells, not {size}",
                    row + 1,
                    cells.len()
                ));
            }
            for (column, fields) in cells.iter().enumerate() {
                let cell = Cell::new(row, column);
                let fields =
                    fields.as_object().ok_or(format!("{cell} of `grid` is not an object"))?;
                grid.add_cell(cell, fields, unread)?;
            }
        }
        Ok(grid)
    }

    fn add_cell(
        &mut self,
        cell: Cell,
        fields: &Object,
        unread: &mut UnreadList,
    ) -> Result<(), String> {
        let field = |name| fields.get(name).filter(|value| !is_off(value));
        let value = field("value").unwrap_or(&Value::Null);
        let is_given = match field("given") {
            None => false,
            Some(Value::Bool(true)) => true,
            Some(_) => return Err(format!("`given` of {cell} is neither true nor false")),
        };
        self.givens.push(if is_given { value } else { &Value::Null }, self.size);
        self.filled.push(value, self.size);

        let shape = BoxShape::usual(self.size).unwrap_or(BoxShape { rows: 1, columns: self.size });
        self.regions.push(match fields.get("region") {
            None => Some(cell.row() / shape.rows * shape.rows + cell.column() / shape.columns),
            Some(Value::Null) => None,
            Some(region) => {
                let number = integer(region).and_then(|number| usize::try_from(number).ok());
                Some(number.ok_or_else(|| format!("`region` of {cell} is not a number from 0"))?)
            }
        });

        // A given hides the marks under it, and they have no effect.
        let is_covered = is_given && !value.is_null();
        self.has_centre_marks |= value.is_null() && field("centerPencilMarks").is_some();
        if let Some(marks) = field("givenPencilMarks").filter(|_| !is_covered) {
            let digits = marks.as_array().and_then(|marks| marks.iter().map(integer).collect());
            let fault = || format!("`givenPencilMarks` of {cell} is not a list of digits");
            self.candidates.push((cell, digits.ok_or_else(fault)?));
        }
        for colours in COLOUR_FIELDS.into_iter().filter_map(field) {
            let colours = colours.as_array().map_or(std::slice::from_ref(colours), Vec::as_slice);
            for colour in colours.iter().map(|colour| text(colour).to_ascii_uppercase()) {
                // White is the first of the editor's colours, and the way to clear one.
                if !matches!(colour.as_str(), "0" | "#FFF" | "#FFFFFF") {
                    self.colours.entry(colour).or_default().push(cell);
                }
            }
        }
        let lists = [&READ_FIELDS[..], &NOTE_FIELDS, &COLOUR_FIELDS];
        for (name, value) in fields {
            if !is_off(value) && !lists.iter().any(|list| list.contains(&name.as_str())) {
                unread.clue(format!("cell key {}", quoted(name)));
            }
        }
        Ok(())
    }

    pub(super) fn typed_answer(&self, source: &Source) -> Option<Answer> {
        (self.filled != self.givens).then(|| self.filled.clone().into_answer(true, source))
    }

    pub(super) fn stored_solution(
        &self,
        stored: &Value,
        source: &Source,
    ) -> Result<Option<Answer>, String> {
        let area = self.size * self.size;
        let mut solution = Values::default();
        for value in json::solution_cells(stored, self.size, area)? {
            solution.push(&value, self.size);
        }
        json::stored_solution(solution, area, source)
    }
}
