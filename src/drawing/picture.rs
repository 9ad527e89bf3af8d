//! The recogniser's opposite: from a puzzle to the marks and the rules text that show it.

use super::colours;
use crate::model::rule::ClueDrawing;
use crate::model::{Colour, DrawnShape, Layout, Mark, Outline, Point, Polyline, Puzzle, Rule};
use crate::rules::convention::{ClueLook, ClueReading, Convention, ValueSource};
use crate::rules::{self, registry};

const LINE_WIDTH: f64 = 0.15;
const CIRCLE_WIDTH: f64 = 0.75;
const DIAMOND_WIDTH: f64 = 0.55;

/// What a player needs to see, apart from the givens and the regions.
pub(crate) struct Picture {
    /// Each with the name of its rule.
    pub marks: Vec<(&'static str, Mark)>,
    pub text: String,
}

/// One sentence, and the clues that it explains.
struct LegendEntry<'a> {
    rule: &'static str,
    convention: &'static Convention,
    value: &'a str,
    clues: Vec<&'a dyn Rule>,
}

/// Shows every clue, but for those of rules that the player's program `draws` by itself, in their
/// usual colours. The error names a rule that cannot be shown, or not told from another.
pub(crate) fn picture(puzzle: &Puzzle, draws: fn(&str) -> bool) -> Result<Picture, &'static str> {
    let (layout, applied) = (&puzzle.layout, rules::applied(puzzle));
    let mut keys = keys(puzzle, draws)?;
    keys.sort_by_key(|key| !draws(key.rule));
    let mut sentences = vec![match applied.contains(&"latin") {
        true => "Digits do not repeat in a row or column.".to_owned(),
        false => "Normal sudoku rules apply.".to_owned(),
    }];
    let of_units = |it: &(&registry::RuleType, _)| {
        applied.contains(&it.0.name) && registry::named(it.0.name).is_none()
    };
    sentences.extend(registry::conventions().filter(of_units).map(|it| it.1.says.to_owned()));

    let (mut marks, mut taken) = (Vec::new(), Vec::new());
    for key in &keys {
        let LegendEntry { rule, convention, value, .. } = *key;
        let is_rival = |it: &LegendEntry| it.convention.look == convention.look && it.rule != rule;
        if matches!(convention.look, ClueLook::Cage | ClueLook::Outside)
            && keys.iter().any(is_rival)
        {
            return Err(rule);
        }
        let mut name = convention.colour;
        if !draws(rule) && convention.says.contains("COLOUR") {
            let mut choices = std::iter::once(name).chain(colours::easily_told_apart());
            name = choices.find(|it| !taken.contains(it)).ok_or(rule)?;
        }
        taken.push(if convention.is_universal { "grey" } else { name });
        let sentence = convention.says.replace("COLOUR", name).replace(" a orange", " an orange");
        let highest = format!("the {} in", layout.size());
        sentences.push(sentence.replace('#', value).replace("the N in", &highest));
        for clue in key.clues.iter().filter(|_| !draws(rule)) {
            let drawn = marks_of(*clue, convention.look, colours::typical(name), layout);
            marks.extend(drawn.ok_or(rule)?.into_iter().map(|mark| (rule, mark)));
        }
    }
    sentences.retain(|it| !it.is_empty());
    Ok(Picture { marks, text: sentences.join("\n") })
}

fn keys(puzzle: &Puzzle, draws: fn(&str) -> bool) -> Result<Vec<LegendEntry<'_>>, &'static str> {
    let mut keys: Vec<LegendEntry> = Vec::new();
    for clue in puzzle.rules.iter().map(|it| &**it) {
        let convention = convention_of(clue).ok_or(clue.name())?;
        let value = if convention.says.contains('#') { &*clue.statement().value } else { "" };
        // Two lines of one colour that meet would look like one.
        let may_merge = convention.look == ClueLook::Line
            && convention.reading != ClueReading::Steps
            && !draws(clue.name());
        let has_room = |key: &&mut LegendEntry| {
            std::ptr::eq(key.convention, convention)
                && key.value == value
                && !(may_merge
                    && key.clues.iter().any(|&it| ends_on(it, clue) || ends_on(clue, it)))
        };
        match keys.iter_mut().find(has_room) {
            Some(key) => key.clues.push(clue),
            None => {
                keys.push(LegendEntry { rule: clue.name(), convention, value, clues: vec![clue] })
            }
        }
    }
    Ok(keys)
}

fn ends_on(line: &dyn Rule, other: &dyn Rule) -> bool {
    let (path, cells) = (line.statement().lists.concat(), other.cells());
    path.first().into_iter().chain(path.last()).any(|end| cells.contains(end))
}

/// The convention whose sentence fits a clue most closely.
pub(super) fn convention_of(clue: &dyn Rule) -> Option<&'static Convention> {
    let statement = clue.statement();
    let misfit = |convention: &Convention| {
        let closeness = match convention.value {
            ValueSource::Said(usual) if usual == statement.value || statement.value.is_empty() => 0,
            ValueSource::None if statement.value.is_empty() => 0,
            ValueSource::Said(_) if convention.says.contains('#') => 1,
            ValueSource::Shown => 2,
            _ => return None,
        };
        // A negative rule's lists are the pairs that their marks exempt.
        let is_for_marks = matches!(convention.look, ClueLook::Unmarked(_));
        Some((clue.cells().is_empty() && is_for_marks == statement.lists.is_empty(), closeness))
    };
    let worded = registry::named(clue.name())?.conventions.iter().filter(|it| !it.says.is_empty());
    worded.filter_map(|it| Some((misfit(it)?, it))).min_by_key(|it| it.0).map(|it| it.1)
}

fn marks_of(clue: &dyn Rule, look: ClueLook, colour: Colour, layout: &Layout) -> Option<Vec<Mark>> {
    let cells: Vec<_> =
        clue.statement().lists.concat().iter().map(|&it| layout.position(it)).collect();
    let points: Vec<_> = cells.iter().map(|&it| Point::centre_of(it)).collect();
    let shape = |outline, width, fill| {
        move |&centre: &Point| {
            Mark::Shape(DrawnShape { outline, centre, width, height: width, fill, border: colour })
        }
    };
    let line = || {
        Mark::Line(Polyline { points: points.clone(), width: LINE_WIDTH, colour, has_head: false })
    };
    let ends = || points.first().into_iter().chain(points.last());
    let (text, white) = (clue.statement().value.clone(), Colour::WHITE);
    let bulb = shape(Outline::Round, CIRCLE_WIDTH, colour);
    let with_line = |shapes: Vec<Mark>| [vec![line()], shapes].concat();
    Some(match (look, clue.drawing(), &points[..]) {
        (ClueLook::Nothing | ClueLook::Unmarked(_), ..) => Vec::new(),
        (ClueLook::Line, ..) => vec![line()],
        (ClueLook::Bulb, _, [first, ..]) => vec![line(), bulb(first)],
        (ClueLook::CircledEnds, ..) => {
            with_line(ends().map(shape(Outline::Round, CIRCLE_WIDTH, white)).collect())
        }
        (ClueLook::DiamondEnds, ..) => {
            with_line(ends().map(shape(Outline::Diamond, DIAMOND_WIDTH, white)).collect())
        }
        (ClueLook::Circle, ..) => points.iter().map(bulb).collect(),
        (ClueLook::Shading, ..) => points.iter().map(shape(Outline::Square, 1.0, colour)).collect(),
        (ClueLook::Cage, ..) => vec![Mark::Cage { cells, text }],
        (ClueLook::Digits, _, &[centre]) => vec![Mark::Text { centre, text }],
        (ClueLook::Sign, Some(ClueDrawing::Mark { text, .. }), _) => {
            vec![Mark::Text { centre: Point::among(&points), text }]
        }
        (ClueLook::Outside, _, [first, next, ..]) => {
            let centre = Point::new(2.0 * first.row - next.row, 2.0 * first.column - next.column);
            vec![Mark::Text { centre, text }]
        }
        _ => return None,
    })
}
