//! The text of Interactive Sudoku Solver.
//!
//! A clue is written as that solver's own item if one reads back as the same clue, and otherwise
//! as the sums, pairs and choices that it comes to.

mod items;

use std::sync::Arc;

use crate::model::constraint::Constraint;
use crate::model::{Layout, Puzzle, Rule, UnitKind};
use crate::rules::{self, Clues, LABELS, Negative, RuleSet};
use crate::setters::export::{Unstated, compare};
use crate::setters::iss::layout::box_shape;
use crate::setters::iss::{self, names};

const LARGEST: usize = 16;

pub(in crate::setters) fn write(puzzle: &Puzzle) -> Result<String, Unstated> {
    let layout = &puzzle.layout;
    if layout.size().max(layout.rows()).max(layout.columns()) > LARGEST
        || layout.cells().count() < layout.area()
    {
        return Err(Unstated::grid(puzzle, &["samurai", "overlapping-grids"]));
    }
    let mut writer = IssWriter {
        layout,
        has_lines: Clues::new(layout.clone()).has_whole_lines(),
        head: String::new(),
    };
    writer.head = writer.head(puzzle);
    let given =
        |cell: usize| format!("~{}_{}", writer.name(cell), layout.number_of(puzzle.givens[cell]));
    let givens: String = puzzle.given_cells().map(given).collect();
    let mut text = writer.head.clone() + if givens.is_empty() { "" } else { "." } + &givens;
    let (negative, others): (Vec<_>, Vec<_>) =
        puzzle.rules.iter().partition(|it| Negative::of(it.name()).is_some());
    for rule in others.into_iter().filter(|rule| rule.name() != "chaos-construction") {
        text += &writer.clue(rule)?;
    }

    let checked =
        |text: String| compare(puzzle, iss::read(&text).map_err(Into::into)).map(|()| text);
    let has = |name| negative.iter().any(|rule| rule.name() == name);
    let strict = [("negative-ratio", ".StrictKropki"), ("negative-xv", ".StrictXV")]
        .map(|it| if has(it.0) { it.1 } else { "" });
    checked(text.clone() + &strict.concat()).or_else(|_| {
        checked(
            text + &negative.iter().map(|rule| writer.clue(rule)).collect::<Result<String, _>>()?,
        )
    })
}

struct IssWriter<'a> {
    layout: &'a Arc<Layout>,
    has_lines: bool,
    /// The items that give the layout.
    head: String,
}

impl IssWriter<'_> {
    /// Groups are named in the order of the alphabet, which is how that solver orders them.
    fn group(&self, cell: usize) -> Option<String> {
        let groups = self.layout.extras();
        let at = groups.iter().position(|group| group.area.cells().contains(&cell))?;
        let are_fit = groups.is_sorted_by_key(|it| &it.name)
            && groups
                .iter()
                .all(|it| it.name == LABELS || (it.name.len() > 1 && it.name.starts_with('V')));
        let letters = [at / 676, at / 26 % 26, at % 26].map(|it| char::from(b'A' + it as u8));
        Some(if are_fit || groups[at].name == LABELS {
            groups[at].name.clone()
        } else {
            format!("V{}", String::from_iter(letters))
        })
    }

    fn name(&self, cell: usize) -> String {
        match (self.group(cell), self.layout.area_of(cell)) {
            (None, _) => names::name(self.layout.position(cell)),
            (Some(group), area) if area.count == 1 => group,
            (Some(group), area) => format!("{group}{}", cell - area.first + 1),
        }
    }

    fn names(&self, cells: &[usize]) -> String {
        cells.iter().map(|&cell| self.name(cell)).collect::<Vec<_>>().join("~")
    }

    fn head(&self, puzzle: &Puzzle) -> String {
        let (layout, applied) = (&**self.layout, rules::applied(puzzle));
        let (rows, columns, size) = (layout.rows(), layout.columns(), layout.size());
        let mut head = format!(".Shape~{rows}x{columns}");
        if layout.starts_at_zero() || size != rows.max(columns) || !self.has_lines {
            let [low, high] = [1, size as u8].map(|digit| layout.number_of(digit));
            head += &format!("~{low}-{high}{}", if self.has_lines { "" } else { "~Raw" });
        }
        let of_kind =
            |kind| layout.units().iter().filter(move |it| it.kind == kind && self.has_lines);
        let chaos = puzzle.rules.iter().find(|rule| rule.name() == "chaos-construction");
        let first =
            of_kind(UnitKind::Box).chain(of_kind(UnitKind::Region)).next().map(|it| it.cells.len());
        let region_size = chaos
            .and_then(|it| it.statement().value.parse().ok())
            .or(first)
            .unwrap_or(rows.max(columns));
        let usual = box_shape(rows, columns, region_size);
        let last = usual.map(|it| (it.rows - 1) * columns + it.columns - 1);
        let has_boxes = of_kind(UnitKind::Box)
            .next()
            .is_some_and(|it| it.cells.len() == region_size && it.cells.last().copied() == last);
        let mut labels = vec!['x'; layout.area()];
        let pieces = of_kind(UnitKind::Box).filter(|_| !has_boxes).chain(of_kind(UnitKind::Region));
        for (label, piece) in
            ('0'..='9').chain('a'..='w').zip(pieces.filter(|it| it.cells.len() == region_size))
        {
            if piece.cells.iter().all(|&cell| labels[cell] == 'x') {
                piece.cells.iter().for_each(|&cell| labels[cell] = label);
            }
        }
        let left_out = labels.iter().filter(|&&label| label == 'x').count();
        let items = [
            (region_size != rows.max(columns), format!(".RegionSize~{region_size}")),
            (self.has_lines && !has_boxes, ".NoBoxes".into()),
            (
                left_out < labels.len() && !(1..=size).contains(&left_out),
                format!(".Jigsaw~{}", String::from_iter(&labels)),
            ),
            (chaos.is_some(), ".ChaosConstruction".into()),
            (of_kind(UnitKind::Diagonal).any(|it| it.number == 1), ".Diagonal~-1".into()),
            (of_kind(UnitKind::Diagonal).any(|it| it.number == 2), ".Diagonal~1".into()),
            (
                applied.contains(&"windoku") && self.has_lines && region_size == size,
                ".Windoku".into(),
            ),
            (applied.contains(&"disjoint") && has_boxes && rows == columns, ".DisjointSets".into()),
            (
                puzzle.rules.iter().any(|it| it.statement().value.ends_with("tied")),
                ".FullRankTies~any".into(),
            ),
        ];
        head.extend(items.into_iter().filter(|item| item.0).map(|item| item.1));
        for area in
            layout.extras().iter().filter(|group| group.name != LABELS).map(|group| group.area)
        {
            let size = if area.columns == columns {
                area.count.to_string()
            } else {
                format!("{}x{}", area.count / area.columns, area.columns)
            };
            head += &format!(".Var~{}~~{size}", &self.group(area.first).unwrap_or_default()[1..]);
        }
        let stated =
            iss::read(&head).map(|entry| entry.puzzle.layout.units().to_vec()).unwrap_or_default();
        let others =
            layout.units().iter().filter(|unit| stated.iter().all(|it| it.cells != unit.cells));
        head + &others
            .map(|unit| format!(".AllDifferent~{}", self.names(&unit.cells)))
            .collect::<String>()
    }

    fn clue(&self, rule: &Arc<dyn Rule>) -> Result<String, Unstated> {
        if rule.name() == "choice" {
            let option = |clues: &Vec<_>| {
                Ok(format!(
                    ".And{}.End",
                    clues.iter().map(|it| self.clue(it)).collect::<Result<String, _>>()?
                ))
            };
            return Ok(format!(
                ".Or{}.End",
                rule.statement().options.iter().map(option).collect::<Result<String, _>>()?
            ));
        }
        let reads_back = |item: &String| {
            iss::read(&format!("{}{item}", self.head)).is_ok_and(|mut entry| {
                let read = RuleSet::of(&entry.puzzle);
                entry.puzzle.rules =
                    iss::read(&self.head).map(|it| it.puzzle.rules).unwrap_or_default();
                entry.puzzle.rules.push(rule.clone());
                read == RuleSet::of(&entry.puzzle)
            })
        };
        let unit = rule.unit().map(|unit| Constraint::different(&unit.cells));
        let general = || {
            rule.constraints(self.layout).iter().chain(&unit).map(|it| self.general(it)).collect()
        };
        self.own_item(&**rule)
            .map(|it| format!(".{it}"))
            .filter(reads_back)
            .or_else(general)
            .ok_or_else(|| Unstated::rule(rule.name()))
    }
}
