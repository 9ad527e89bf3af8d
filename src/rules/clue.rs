//! What every clue has in common: a rule, a statement, a drawing, and a label for messages.

use std::fmt::Debug;

use super::check::Check;
use super::notation::shortened;
use super::registry::RuleType;
use crate::model::constraint::Constraint;
use crate::model::rule::{Breach, ClueDrawing, Filled, Statement};
use crate::model::{Layout, Rule, Unit};

/// What a clue demands. The methods are those of [`Rule`].
///
/// Copies are found by their constraints, so those must not depend on how the clue was written:
/// a meaning sorts whatever has no order.
pub(super) trait Meaning: Debug + Send + Sync + 'static {
    fn check(&self, check: &mut Check<'_>);

    fn constraints(&self, layout: &Layout) -> Vec<Constraint>;

    fn unit(&self) -> Option<&Unit> {
        None
    }

    /// Whether `check` sees at once that blanks cannot be filled. If not, fillings are tried.
    fn sees_dead_ends(&self) -> bool {
        true
    }
}

/// A clue apart from its meaning.
#[derive(Debug)]
pub(super) struct Stated {
    pub name: &'static str,
    pub noun: &'static str,
    /// The setter's name for it.
    title: String,
    drawing: Option<ClueDrawing>,
    pub statement: Statement,
}

impl RuleType {
    /// A clue over the whole grid.
    pub(super) fn global(&self) -> Stated {
        Stated {
            name: self.name,
            noun: self.noun,
            title: String::new(),
            drawing: None,
            statement: Statement::default(),
        }
    }

    fn drawn(&self, drawing: ClueDrawing) -> Stated {
        let lists = vec![drawn_cells(&drawing).to_vec()];
        Stated { drawing: Some(drawing), ..self.global() }.lists(lists)
    }

    pub(super) fn area(&self, cells: &[usize]) -> Stated {
        self.drawn(ClueDrawing::Area { cells: cells.to_vec(), text: String::new() })
    }

    pub(super) fn line(&self, path: &[usize]) -> Stated {
        self.circled_line(path, &[])
    }

    pub(super) fn circled_line(&self, path: &[usize], circled: &[usize]) -> Stated {
        self.drawn(ClueDrawing::Line { path: path.to_vec(), circled: circled.to_vec() })
    }

    pub(super) fn mark(&self, cells: &[usize], text: impl Into<String>) -> Stated {
        self.drawn(ClueDrawing::Mark { cells: cells.to_vec(), text: text.into() })
    }

    pub(super) fn outside(&self, cells: &[usize]) -> Stated {
        self.drawn(ClueDrawing::Outside { cells: cells.to_vec(), text: String::new() })
    }
}

impl Stated {
    /// An area or an outside clue shows its value too.
    pub(super) fn value(mut self, value: impl ToString) -> Self {
        self.statement.value = value.to_string();
        if let Some(ClueDrawing::Area { text, .. } | ClueDrawing::Outside { text, .. }) =
            &mut self.drawing
        {
            *text = shortened(&self.statement.value);
        }
        self
    }

    /// For a clue whose cells are written in parts.
    pub(super) fn lists(mut self, lists: Vec<Vec<usize>>) -> Self {
        self.statement.lists = lists;
        self
    }

    pub(super) fn titled(self, title: &str) -> Self {
        Self { title: shortened(title), ..self }
    }

    /// The cells that it is drawn on, in order.
    pub(super) fn drawn(&self) -> &[usize] {
        self.drawing.as_ref().map_or(&[], drawn_cells)
    }
}

#[derive(Debug)]
pub(super) struct PlacedClue {
    pub stated: Stated,
    pub meaning: Box<dyn Meaning>,
    /// The index of the first extra cell.
    pub grid_end: usize,
}

impl PlacedClue {
    fn drawn_and_circled(&self) -> Vec<usize> {
        match &self.stated.drawing {
            Some(ClueDrawing::Line { path, circled }) => [&path[..], circled].concat(),
            _ => self.stated.drawn().to_vec(),
        }
    }
}

impl Rule for PlacedClue {
    fn name(&self) -> &'static str {
        self.stated.name
    }

    fn label(&self, layout: &Layout) -> String {
        let Stated { noun, title, drawing, .. } = &self.stated;
        let noun = if title.is_empty() { noun.to_string() } else { format!("{noun} \"{title}\"") };
        let place = |cell: &usize| layout.name(*cell);
        match (drawing, self.stated.drawn()) {
            (Some(ClueDrawing::Mark { .. }), [a, b]) => {
                format!("the {noun} between {} and {}", place(a), place(b))
            }
            (Some(ClueDrawing::Outside { .. }), [first, .., last]) => {
                format!("the {noun} from {} to {}", place(first), place(last))
            }
            (Some(ClueDrawing::Line { .. }), [first, ..]) => {
                format!("the {noun} at {}", place(first))
            }
            (_, cells) => match cells.iter().min() {
                Some(first) => format!("the {noun} at {}", place(first)),
                None => format!("the {noun}"),
            },
        }
    }

    fn cells(&self) -> Vec<usize> {
        let mut cells = distinct(&self.drawn_and_circled());
        cells.retain(|&cell| cell < self.grid_end);
        cells
    }

    fn unit(&self) -> Option<&Unit> {
        self.meaning.unit()
    }

    fn breaches(&self, board: Filled<'_>) -> Vec<Breach> {
        let mut check = Check { board, clue: self, breaches: Vec::new() };
        self.meaning.check(&mut check);
        if !check.is_broken() && !self.meaning.sees_dead_ends() {
            check.try_fillings(matches!(self.stated.drawing, Some(ClueDrawing::Outside { .. })));
        }
        check.breaches
    }

    fn constraints(&self, layout: &Layout) -> Vec<Constraint> {
        self.meaning.constraints(layout)
    }

    fn drawing(&self) -> Option<ClueDrawing> {
        let is_in_grid = self.drawn_and_circled().iter().all(|&cell| cell < self.grid_end);
        self.stated.drawing.clone().filter(|_| is_in_grid)
    }

    fn statement(&self) -> &Statement {
        &self.stated.statement
    }
}

pub(super) fn drawn_cells(drawing: &ClueDrawing) -> &[usize] {
    match drawing {
        ClueDrawing::Area { cells, .. }
        | ClueDrawing::Mark { cells, .. }
        | ClueDrawing::Outside { cells, .. }
        | ClueDrawing::Line { path: cells, .. } => cells,
    }
}

/// Each cell once, in reading order.
pub(super) fn distinct(cells: &[usize]) -> Vec<usize> {
    let mut cells = sorted(cells);
    cells.dedup();
    cells
}

pub(super) fn sorted<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort_unstable();
    items
}

/// A path that means the same from either end, from the end that sorts first.
pub(super) fn either_way(path: &[usize]) -> Vec<usize> {
    path.to_vec().min(path.iter().rev().copied().collect())
}
