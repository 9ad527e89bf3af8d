//! Collecting a puzzle's rules, and the checks that their constructors share.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::clue::{Meaning, PlacedClue, Stated, distinct, sorted};
use super::general::Patterns;
use super::pairs::EdgeMarks;
use super::registry::RuleType;
use super::written::spaced;
use crate::model::constraint::{Digits, Relation, each_digit, only};
use crate::model::{BLANK, Cell, Layout, Puzzle, Rule, UnitKind};

/// The most cells that one clue may list.
const LONGEST_CLUE: usize = 1_000;
/// The most cells that all clues together may list.
const MOST_CLUE_CELLS: usize = 100_000;
/// The totals that a clue may state. Larger ones than any clue can reach are merely broken.
pub(super) const TOTALS: RangeInclusive<i64> = 0..=1_000_000;

/// The error says what is wrong with a clue's definition.
pub(crate) type Added = Result<(), String>;

/// The rules of one puzzle. Each rule's file adds its constructor here.
pub(crate) struct Clues {
    pub(super) layout: Arc<Layout>,
    pub(super) marks: EdgeMarks,
    pub(super) cages: usize,
    pub(super) rules: Vec<Arc<dyn Rule>>,
    pub(super) patterns: Patterns,
    listed_cells: usize,
}

impl Clues {
    pub(crate) fn new(layout: Arc<Layout>) -> Self {
        Self {
            layout,
            marks: EdgeMarks::default(),
            cages: 0,
            rules: Vec::new(),
            patterns: Patterns::default(),
            listed_cells: 0,
        }
    }

    /// The rules that a puzzle already has, to add to.
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        Self {
            marks: EdgeMarks::of(&puzzle.rules),
            cages: puzzle.units().filter(|unit| unit.kind == UnitKind::Cage).count(),
            rules: puzzle.rules.clone(),
            ..Self::new(puzzle.layout.clone())
        }
    }

    /// The puzzle with these rules. Cells past the end of `givens` are blank.
    pub(crate) fn finish(mut self, mut givens: Vec<u8>) -> Puzzle {
        self.add_negative_rules();
        givens.resize(self.layout.area(), BLANK);
        Puzzle { layout: self.layout, rules: self.rules, givens }
    }

    pub(crate) fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    /// `r1c2`, or the name of an extra cell.
    pub(crate) fn name(&self, cell: Cell) -> String {
        self.layout.find(cell).map_or_else(|| cell.to_string(), |index| self.layout.name(index))
    }

    /// The indices of a clue's cells, which must lie in the grid and be at least one.
    pub(crate) fn place(&self, noun: &str, cells: &[Cell]) -> Result<Vec<usize>, String> {
        let Some(&first) = cells.first() else { return Err(format!("one {noun} has no cells")) };
        let fault = |fault: String| format!("the {noun} at {} {fault}", self.name(first));
        if cells.len() > LONGEST_CLUE {
            return Err(fault(format!("has more than {LONGEST_CLUE} cells")));
        }
        let index = |&cell: &Cell| match self.layout.find(cell) {
            Some(index) => Ok(index),
            None if cell == first => Err(fault("is outside the grid".into())),
            None => Err(fault(format!("has {cell}, which is outside the grid"))),
        };
        cells.iter().map(index).collect()
    }

    /// Each of a clue's lists of cells, of which there must be one.
    pub(super) fn place_all(
        &self,
        rule: &RuleType,
        lists: &[Vec<Cell>],
    ) -> Result<Vec<Vec<usize>>, String> {
        self.place(rule.noun, &lists.concat())?;
        lists.iter().map(|cells| self.place(rule.noun, cells)).collect()
    }

    pub(super) fn size(&self) -> usize {
        self.layout.size()
    }

    /// "the cage at r1c1", and then the fault, for cells that have been placed.
    pub(super) fn fault(&self, rule: &RuleType, cells: &[usize], fault: &str) -> String {
        format!("the {} at {} {fault}", rule.noun, self.layout.name(cells[0]))
    }

    /// One of a clue's numbers, which must lie in a range.
    pub(super) fn number(
        &self,
        rule: &RuleType,
        cells: &[usize],
        (what, number): (&str, i64),
        range: RangeInclusive<i64>,
    ) -> Result<i32, String> {
        i32::try_from(number).ok().filter(|_| range.contains(&number)).ok_or_else(|| {
            let (low, high) = range.into_inner();
            self.fault(rule, cells, &format!("has the {what} {number}, outside {low} to {high}"))
        })
    }

    /// A clue's number that must be one of the puzzle's digits.
    pub(super) fn digit(
        &self,
        rule: &RuleType,
        cells: &[usize],
        number: (&str, i64),
    ) -> Result<u8, String> {
        let [low, high] = [1, self.size() as u8].map(|it| i64::from(self.layout.number_of(it)));
        self.number(rule, cells, number, low..=high).map(|it| (i64::from(it) - low + 1) as u8)
    }

    /// The set of the digits that a clue lists.
    pub(super) fn digits(
        &self,
        rule: &RuleType,
        cells: &[usize],
        listed: &[i64],
    ) -> Result<Digits, String> {
        listed
            .iter()
            .try_fold(0, |set, &it| Ok(set | only(self.digit(rule, cells, ("digit", it))?)))
    }

    /// Groups of digits that have none in common, in a fixed order, and their text.
    pub(super) fn digit_groups(
        &self,
        rule: &RuleType,
        cells: &[usize],
        groups: &[Vec<i64>],
    ) -> Result<(Vec<Digits>, String), String> {
        let sets = groups.iter().map(|group| self.digits(rule, cells, group));
        let sets = sorted(&sets.collect::<Result<Vec<_>, _>>()?);
        let all = sets.iter().fold(0, |all, set| all | set);
        if sets.first().is_none_or(|&it| it == 0)
            || sets.iter().map(|it| it.count_ones()).sum::<u32>() != all.count_ones()
        {
            return Err(self.fault(rule, cells, "needs groups of digits that have none in common"));
        }
        let text = sets.iter().map(|&set| self.listed(set)).collect::<Vec<_>>().join(" / ");
        Ok((sets, text))
    }

    /// "1 2 5"
    pub(super) fn listed(&self, digits: Digits) -> String {
        spaced(&each_digit(digits).map(|it| self.layout.number_of(it).into()).collect::<Vec<_>>())
    }

    /// The relation between two digits whose numbers pass a test.
    pub(super) fn related(&self, holds: impl Fn(i64, i64) -> bool) -> Relation {
        let number = |digit| self.layout.number_of(digit).into();
        Relation::new(self.size(), |a, b| holds(number(a), number(b)))
    }

    /// Each cell once, of a clue in which no digit may repeat.
    pub(super) fn different_cells(
        &self,
        rule: &RuleType,
        cells: &[usize],
    ) -> Result<Vec<usize>, String> {
        let (different, size) = (distinct(cells), self.size());
        if different.len() > size {
            let fault = format!("has {} cells, but there are only {size} digits", different.len());
            return Err(self.fault(rule, cells, &fault));
        }
        Ok(different)
    }

    pub(super) fn add(&mut self, stated: Stated, meaning: impl Meaning) -> Added {
        self.count_cells(stated.drawn().len().max(1))?;
        self.push(stated, Box::new(meaning));
        Ok(())
    }

    /// Adds a rule over the whole grid, unless the puzzle has one of that name already.
    pub(super) fn add_once(&mut self, stated: Stated, meaning: impl Meaning) {
        if !self.rules.iter().any(|rule| rule.name() == stated.name) {
            self.push(stated, Box::new(meaning));
        }
    }

    /// Adds a rule over the whole grid, of which a puzzle may have several.
    pub(super) fn add_global(&mut self, stated: Stated, meaning: impl Meaning) -> Added {
        self.count_cells(self.layout.area())?;
        self.add(stated, meaning)
    }

    fn push(&mut self, stated: Stated, meaning: Box<dyn Meaning>) {
        self.rules.push(Arc::new(PlacedClue { stated, meaning, grid_end: self.layout.area() }));
    }

    /// Holds the cells that the clues read, all told, to their limit.
    pub(crate) fn count_cells(&mut self, cells: usize) -> Result<(), String> {
        self.listed_cells += cells;
        if self.listed_cells > MOST_CLUE_CELLS {
            return Err(format!("the clues list more than {MOST_CLUE_CELLS} cells in all"));
        }
        Ok(())
    }

    /// The cell some rows and columns away, if there is one.
    pub(super) fn step(&self, cell: usize, by: (isize, isize)) -> Option<usize> {
        self.layout.area_of(cell).step(cell, by).filter(|&cell| !self.layout.is_hole(cell))
    }

    /// Every pair of cells that one of these steps joins.
    pub(super) fn pairs_apart(&self, steps: &[(isize, isize)]) -> Vec<[usize; 2]> {
        let pairs = |cell| steps.iter().filter_map(move |&by| Some([cell, self.step(cell, by)?]));
        self.layout.cells().flat_map(pairs).collect()
    }

    /// Whether there is one grid, in whose whole rows and columns no digit repeats.
    pub(crate) fn has_whole_lines(&self) -> bool {
        let (layout, units) = (&self.layout, self.layout.units());
        let whole = |kind, length| {
            units.iter().filter(|it| it.kind == kind && it.cells.len() == length).count()
        };
        whole(UnitKind::Row, layout.columns()) == layout.rows()
            && whole(UnitKind::Column, layout.rows()) == layout.columns()
    }

    /// Refuses a clue that counts along whole rows or columns, where there are none.
    pub(super) fn need_whole_lines(&self, rule: &RuleType) -> Added {
        match self.layout.units().iter().any(|unit| unit.kind == UnitKind::Row) {
            _ if self.has_whole_lines() => Ok(()),
            true => Err(format!("the {} needs a single grid, not overlapping ones", rule.noun)),
            false => {
                Err(format!("the {} needs rows and columns in which no digit repeats", rule.noun))
            }
        }
    }

    /// The cells of each box or, if there are no boxes, of each jigsaw region.
    pub(super) fn regions(&self, rule: &RuleType) -> Result<Vec<&[usize]>, String> {
        let regions = super::plan::regions(self.layout.units());
        if regions.is_empty() {
            return Err(format!("the {} needs boxes or regions", rule.noun));
        }
        Ok(regions)
    }
}
