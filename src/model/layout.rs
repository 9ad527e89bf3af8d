//! Which cells exist, and the units that they form.

use std::sync::{Arc, OnceLock};

use super::{Area, BoxShape, Cell, SIZES, Symbols, Unit, UnitKind};

const SPELLING: &str = "0123456789ABCDEFGHIJKLMNOP";

/// A rectangle of cells, some of which may be holes, and the units over them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    size: usize,
    rows: usize,
    columns: usize,
    holes: Vec<bool>,
    units: Vec<Unit>,
    plain_boxes: Option<BoxShape>,
    /// The lowest digit is written 0, and counts as 0 in a total.
    starts_at_zero: bool,
    extras: Vec<ExtraCells>,
}

/// Cells beside the grid, which hold digits like any other but which no answer shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExtraCells {
    /// They are called `NAME1`, `NAME2` and so on, and one alone is called `NAME`.
    pub name: String,
    pub area: Area,
}

/// Each group of extra cells has its positions this many rows further down, far from any other.
const GROUP_ROWS: usize = 1 << 20;

impl Layout {
    /// Rows, columns and boxes. The shape's size must be one of [`SIZES`].
    pub(crate) fn boxed(shape: BoxShape) -> Arc<Self> {
        const SIDES: usize = *SIZES.end() / 2 + 1;
        static BUILT: [[OnceLock<Arc<Layout>>; SIDES]; SIDES] =
            [const { [const { OnceLock::new() }; SIDES] }; SIDES];
        let build = || {
            let size = shape.size();
            let mut units = lines(size);
            units.extend(boxes(shape));
            let layout = Self::new(size, size, size, vec![false; size * size], units);
            Arc::new(Self { plain_boxes: Some(shape), ..layout })
        };
        match BUILT.get(shape.rows).and_then(|built| built.get(shape.columns)) {
            Some(slot) => slot.get_or_init(build).clone(),
            None => build(),
        }
    }

    /// Any other layout. `holes` has an entry for each cell of the rectangle.
    pub(crate) fn new(
        size: usize,
        rows: usize,
        columns: usize,
        holes: Vec<bool>,
        units: Vec<Unit>,
    ) -> Self {
        Self {
            size,
            rows,
            columns,
            holes,
            units,
            plain_boxes: None,
            starts_at_zero: false,
            extras: Vec::new(),
        }
    }

    /// The same cells and digits under other units.
    pub(crate) fn with_units(&self, units: Vec<Unit>) -> Self {
        let (holes, extras) = (self.holes.clone(), self.extras.clone());
        Self { holes, units, plain_boxes: None, extras, ..*self }
    }

    pub(crate) fn start_at_zero(&mut self) {
        self.starts_at_zero = true;
    }

    pub(crate) fn add_extra_cells(&mut self, name: &str, count: usize, columns: usize) {
        let area = Area { first: self.area() + self.extra_cells(), count, columns };
        self.extras.push(ExtraCells { name: name.into(), area });
    }

    /// How many extra cells there are. Their indices follow the grid's.
    pub(crate) fn extra_cells(&self) -> usize {
        self.extras.last().map_or(0, |group| group.area.cells().end - self.area())
    }

    /// The position of the extra cell with this name.
    pub(crate) fn extra_named(&self, name: &str) -> Option<Cell> {
        let group = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let area = self.extra_group(group)?;
        let at = match &name[group.len()..] {
            "" if area.count == 1 => 0,
            number => number.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < area.count)?,
        };
        Some(self.position(area.first + at))
    }

    pub(crate) fn extra_group(&self, name: &str) -> Option<Area> {
        self.extras.iter().find(|group| group.name == name).map(|group| group.area)
    }

    pub(crate) fn extras(&self) -> &[ExtraCells] {
        &self.extras
    }

    pub(crate) fn grid(&self) -> Area {
        Area { first: 0, count: self.area(), columns: self.columns }
    }

    /// The grid, or the group of extra cells, that a cell is in.
    pub(crate) fn area_of(&self, cell: usize) -> Area {
        self.group_of(cell).map_or(self.grid(), |group| self.extras[group].area)
    }

    fn group_of(&self, cell: usize) -> Option<usize> {
        self.extras.partition_point(|group| group.area.first <= cell).checked_sub(1)
    }

    /// `r1c2`, or the name of an extra cell.
    pub(crate) fn name(&self, cell: usize) -> String {
        match self.group_of(cell).map(|group| &self.extras[group]) {
            None => self.position(cell).to_string(),
            Some(ExtraCells { name, area }) if area.count == 1 => name.clone(),
            Some(ExtraCells { name, area }) => format!("{name}{}", cell - area.first + 1),
        }
    }

    /// The index of the cell or the extra cell at a position, if there is one.
    pub(crate) fn find(&self, cell: Cell) -> Option<usize> {
        let area = match (cell.row() / GROUP_ROWS).checked_sub(1) {
            Some(group) => self.extras.get(group)?.area,
            None => self.grid(),
        };
        let at = (cell.column() < area.columns)
            .then(|| cell.row() % GROUP_ROWS * area.columns + cell.column())?;
        Some(area.first + at).filter(|&index| at < area.count && !self.is_hole(index))
    }

    pub(crate) fn starts_at_zero(&self) -> bool {
        self.starts_at_zero
    }

    /// What a digit counts as.
    pub(crate) fn number_of(&self, digit: u8) -> i32 {
        i32::from(digit) - i32::from(self.starts_at_zero)
    }

    /// The digit that counts as a number, if there is one.
    pub(crate) fn digit_of(&self, number: i64) -> Option<u8> {
        let digit = u8::try_from(number.checked_add(self.starts_at_zero.into())?).ok()?;
        (1..=self.size).contains(&digit.into()).then_some(digit)
    }

    /// The names of the digits, where the input has none of its own.
    pub(crate) fn symbols(&self) -> Symbols {
        match self.starts_at_zero {
            true => Symbols::alphabet(&SPELLING[..self.size]),
            false => Symbols::Numbers,
        }
    }

    /// The number of digits.
    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// The length of a list of values for this layout, holes included.
    pub(crate) fn area(&self) -> usize {
        self.rows * self.columns
    }

    /// Whether a cell lies outside every grid. A hole's value is always blank.
    pub(crate) fn is_hole(&self, cell: usize) -> bool {
        self.holes.get(cell) == Some(&true)
    }

    /// Every cell that is not a hole, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.area()).filter(|&cell| !self.holes[cell])
    }

    pub(crate) fn units(&self) -> &[Unit] {
        &self.units
    }

    /// The box shape, if the units are one grid's rows, columns and boxes and nothing more.
    pub(crate) fn plain_boxes(&self) -> Option<BoxShape> {
        self.plain_boxes
    }

    /// Values on one line: `.` blank, `A` for 10 onward, `?` out of range and `#` a hole.
    pub(crate) fn spell(&self, values: &[u8]) -> String {
        let letters = &SPELLING.as_bytes()[usize::from(!self.starts_at_zero)..];
        let letter = |(&value, &is_hole): (&u8, &bool)| match letters
            .get(usize::from(value).wrapping_sub(1))
        {
            _ if is_hole => '#',
            _ if value == 0 => '.',
            Some(&letter) => char::from(letter),
            None => '?',
        };
        values.iter().zip(&self.holes).map(letter).collect()
    }

    /// Whether a grid on another layout can be an answer to a puzzle on this one.
    pub(crate) fn accept_answer_on(&self, other: &Self) -> Result<(), String> {
        if (self.size, self.columns, &self.holes) == (other.size, other.columns, &other.holes) {
            return Ok(());
        }
        let sides = |layout: &Self| format!("{}x{}", layout.rows, layout.columns);
        Err(format!(
            "the answer is {}, which does not fit the {} puzzle",
            sides(other),
            sides(self)
        ))
    }

    /// An extra cell has a position too, which only [`find`](Self::find) can make sense of.
    pub(crate) fn position(&self, cell: usize) -> Cell {
        let Some(group) = self.group_of(cell) else {
            return Cell::new(cell / self.columns, cell % self.columns);
        };
        let Area { first, columns, .. } = self.extras[group].area;
        Cell::new((group + 1) * GROUP_ROWS + (cell - first) / columns, (cell - first) % columns)
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row() * self.columns + cell.column()
    }
}

/// The rows, then the columns, of a square grid.
fn lines(size: usize) -> Vec<Unit> {
    let unit = |kind, index: usize, first, step| Unit {
        kind,
        number: index + 1,
        cells: (0..size).map(|along| first + along * step).collect(),
    };
    let rows = (0..size).map(|row| unit(UnitKind::Row, row, row * size, 1));
    let columns = (0..size).map(|column| unit(UnitKind::Column, column, column, size));
    rows.chain(columns).collect()
}

/// The boxes of a square grid, in reading order.
fn boxes(shape: BoxShape) -> impl Iterator<Item = Unit> {
    let size = shape.size();
    (0..size).map(move |index| {
        let (top, left) = (index / shape.rows * shape.rows, index % shape.rows * shape.columns);
        let cell = |at| (top + at / shape.columns) * size + left + at % shape.columns;
        Unit { kind: UnitKind::Box, number: index + 1, cells: (0..size).map(cell).collect() }
    })
}
