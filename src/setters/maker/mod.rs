//! SudokuMaker's JSON: a grid, and a list of constraints, each of a numbered type.
//!
//! Custom constraints are JavaScript, which is never run. They are unread.

mod clues;
mod drawings;
mod edges;
mod lines;
mod outside;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::json::{Object, Values, field, integer, list, text};
use super::unread::{UnreadList, quoted, unknown_grid};
use crate::model::{BLANK, Cell, Entry, Source};
use crate::rules::{Clues, Diagonal, LayoutPlan};

const GIVENS: i64 = 0;
const REGIONS: i64 = 1;
const FALLING_DIAGONAL: i64 = 10;
const RISING_DIAGONAL: i64 = 11;
const DISJOINT_GROUPS: i64 = 14;
const EXTRA_REGION: i64 = 305;
const ROWS_AND_COLUMNS: i64 = 2003;

/// Keys of the puzzle that are read here, or change no solution.
const KEYS: [&str; 15] = [
    "type",
    "size",
    "width",
    "height",
    "minDigit",
    "maxDigit",
    "cells",
    "constraints",
    "name",
    "author",
    "comment",
    "id",
    "creationTimestamp",
    "export",
    "messages",
];
/// Keys that any constraint may have.
const COMMON_KEYS: [&str; 7] =
    ["type", "name", "id", "style", "disabled", "enabled", "solverIgnored"];

/// One entry of `constraints`.
#[derive(Clone, Copy)]
struct MakerConstraint<'a> {
    kind: i64,
    fields: &'a Object,
    /// The grid's, by which cells are numbered.
    width: usize,
}

impl<'a> MakerConstraint<'a> {
    fn list(self, key: &str) -> Result<&'a [Value], String> {
        list(self.fields, key)
    }

    fn is_on(self, key: &str) -> bool {
        field(self.fields, key).is_some()
    }

    fn cell(self, id: &Value) -> Result<Cell, String> {
        index(id).map(|at| Cell::new(at / self.width, at % self.width))
    }

    fn cells(self, ids: &Value) -> Result<Vec<Cell>, String> {
        let ids = ids
            .as_array()
            .ok_or_else(|| format!("constraint type {} lacks a list of cells", self.kind))?;
        ids.iter().map(|id| self.cell(id)).collect()
    }

    fn own_cells(self) -> Result<Vec<Cell>, String> {
        self.list("cells")?.iter().map(|id| self.cell(id)).collect()
    }

    fn paths(self, key: &str) -> Result<Vec<Vec<Cell>>, String> {
        self.list(key)?.iter().map(|ids| self.cells(ids)).collect()
    }

    /// "custom constraint `no roping`"
    fn describe(self, noun: &str) -> String {
        let name =
            field(self.fields, "name").or_else(|| self.fields.get("definition")?.get("name"));
        name.map_or(noun.into(), |name| format!("{noun} {}", quoted(&text(name))))
    }
}

fn number(value: &Value) -> Result<i64, String> {
    integer(value).ok_or_else(|| format!("{} is not a whole number", quoted(&text(value))))
}

fn numbers(values: &[Value]) -> Result<Vec<i64>, String> {
    values.iter().map(number).collect()
}

/// The number of a cell, an edge or a corner.
fn index(value: &Value) -> Result<usize, String> {
    u16::try_from(number(value)?)
        .map(usize::from)
        .map_err(|_| format!("{value} is not a place in the grid"))
}

fn puzzle(object: &Object) -> Option<&Object> {
    object.get("puzzle").or(object.get("sudoku"))?.as_object()
}

pub(super) fn is_one(object: &Object) -> bool {
    object.contains_key("formatVersion")
        && puzzle(object).is_some_and(|it| it.get("cells").is_some_and(Value::is_array))
}

pub(super) fn read(object: &Object, source: &Source) -> Result<Entry, String> {
    let puzzle = puzzle(object).ok_or("the payload has no `puzzle`")?;
    let version = object.get("formatVersion").map(text).unwrap_or_default();
    let kind = field(puzzle, "type").map_or("sudoku".into(), text);
    let stated =
        |key: &str| field(puzzle, key).map(|it| number(it).map(|it| it.clamp(-1, 999))).transpose();
    let width = stated("width")?.or(stated("size")?).unwrap_or(9);
    let (height, least) = (stated("height")?.unwrap_or(width), stated("minDigit")?.unwrap_or(1));
    let most = stated("maxDigit")?.unwrap_or(if kind == "sudoku" { least + width - 1 } else { 9 });
    let mut entry = match (&*kind, least) {
        _ if !version.starts_with("1.") => {
            unknown_grid(format!("SudokuMaker's format {}", quoted(&version)))
        }
        ("sudoku" | "custom", 0 | 1) if width.max(height) <= 25 => {
            let [rows, columns, digits] =
                [height, width, most - least + 1].map(|it| it.max(0) as usize);
            let mut plan = LayoutPlan::rectangle(rows, columns, digits)?;
            if least == 0 {
                plan.start_at_zero();
            }
            read_on(plan, kind == "sudoku", puzzle, source)?
        }
        ("sudoku" | "custom", _) => {
            unknown_grid(format!("a {height}x{width} grid with digits from {least}"))
        }
        _ => unknown_grid(format!("puzzle type {}", quoted(&kind))),
    };
    entry.author = field(puzzle, "author").map(text);
    entry.title = field(puzzle, "name").map(text);
    Ok(entry)
}

fn read_on(
    mut plan: LayoutPlan,
    is_sudoku: bool,
    puzzle: &Object,
    source: &Source,
) -> Result<Entry, String> {
    let (mut unread, mut elements, frame) =
        (UnreadList::default(), Vec::new(), plan.clone().finish());
    let mut has_givens = true;
    for element in list(puzzle, "constraints")? {
        let fields = element.as_object().ok_or("one of the `constraints` is not an object")?;
        let kind = number(fields.get("type").ok_or("one of the `constraints` has no `type`")?)?;
        let element = MakerConstraint { kind, fields, width: frame.columns() };
        if element.is_on("disabled") || fields.get("enabled") == Some(&Value::Bool(false)) {
            has_givens &= kind != GIVENS;
        } else if element.is_on("solverIgnored") {
            // It is shown, so it stands for something, but not for its own rule.
            unread.clue(element.describe("a constraint that the solver ignores"));
        } else {
            elements.push(element);
        }
    }
    add_units(&mut plan, is_sudoku, &elements, &mut unread)?;
    let mut clues = Clues::new(plan.finish());
    for &element in &elements {
        let known = clues::add(element, &mut clues, &mut unread)?;
        let is_known =
            |key: &str| COMMON_KEYS.contains(&key) || known.is_none_or(|it| it.contains(&key));
        for key in element.fields.keys().filter(|key| !is_known(key) && element.is_on(key)) {
            unread.clue(format!("key {} of constraint type {}", quoted(key), element.kind));
        }
    }
    edges::add_negative_rules(&elements, &mut clues)?;
    for key in
        puzzle.keys().filter(|key| !KEYS.contains(&key.as_str()) && field(puzzle, key).is_some())
    {
        unread.clue(format!("key {}", quoted(key)));
    }
    field(puzzle, "comment").into_iter().for_each(|rules| unread.rules_text(&text(rules)));

    let (cells, least) = (list(puzzle, "cells")?, i64::from(frame.number_of(1)));
    if cells.len() > frame.area() {
        return Err(format!("there are {} `cells`, not {}", cells.len(), frame.area()));
    }
    let (mut givens, mut entered) = (Values::default(), Values::default());
    for cell in cells.iter().chain(std::iter::repeat(&Value::Null)).take(frame.area()) {
        let is_given = has_givens && cell["given"] == true;
        givens.push_from(least, if is_given { &cell["value"] } else { &Value::Null }, frame.size());
        entered.push_from(least, &cell["value"], frame.size());
    }
    // The setter's digits are the solution, or else as far as the setter has got.
    let is_partial = entered.values.contains(&BLANK);
    let entered = (entered != givens).then(|| entered.into_answer(is_partial, source));
    let (answer, stored_solution) = if is_partial { (entered, None) } else { (None, entered) };
    Ok(Entry {
        strays: givens.strays,
        answer,
        stored_solution,
        ..unread.entry(clues.finish(givens.values))
    })
}

fn add_units(
    plan: &mut LayoutPlan,
    is_sudoku: bool,
    elements: &[MakerConstraint],
    unread: &mut UnreadList,
) -> Result<(), String> {
    let of_kind = |kind| elements.iter().copied().filter(move |element| element.kind == kind);
    if of_kind(ROWS_AND_COLUMNS).any(|element| element.is_on("areas")) {
        unread.clue("rows and columns within areas");
    }
    if is_sudoku || of_kind(ROWS_AND_COLUMNS).any(|element| !element.is_on("areas")) {
        plan.lines()?;
    }
    for element in of_kind(REGIONS) {
        let labels: Vec<_> = numbers(element.list("regions")?)?
            .into_iter()
            .map(|it| usize::try_from(it).ok())
            .collect();
        if is_sudoku { plan.regions(&labels)? } else { plan.small_regions(&labels)? }
    }
    for (kind, diagonal) in
        [(FALLING_DIAGONAL, Diagonal::Falling), (RISING_DIAGONAL, Diagonal::Rising)]
    {
        match of_kind(kind).next() {
            Some(_) if plan.has_diagonals() => plan.diagonal(diagonal),
            Some(_) => unread.clue("a diagonal of a grid that has none"),
            None => {}
        }
    }
    for element in of_kind(EXTRA_REGION) {
        Some(element.own_cells()?)
            .filter(|cells| cells.len() > 1)
            .map_or(Ok(()), |it| plan.extra_region(&it))?;
    }
    of_kind(DISJOINT_GROUPS).next().map_or(Ok(()), |_| plan.disjoint_groups())
}
