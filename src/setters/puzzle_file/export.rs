//! A puzzle file.

use std::sync::Arc;

use crate::model::rule::ClueDrawing;
use crate::model::{BoxShape, Entry, Layout, Rule, SIZES, UnitKind};
use crate::rules::{self, LABELS, LayoutPlan, Negative, registry, written};
use crate::setters::export::{Unstated, compare, solution};

pub(in crate::setters) fn write(entry: &Entry) -> Result<String, Unstated> {
    let checked = |text: String| compare(&entry.puzzle, super::read(&text).entry).map(|()| text);
    checked(text(entry, true)).or_else(|_| checked(text(entry, false)))
}

/// With `marks_exempt`, negative rules are switches, which take their exempt pairs from the marks.
fn text(entry: &Entry, marks_exempt: bool) -> String {
    let (puzzle, layout) = (&entry.puzzle, &*entry.puzzle.layout);
    let mut keys = vec![("sudoku-format", "1".to_owned())];
    keys.extend(entry.title.as_deref().map(|title| ("title", string(title))));
    keys.extend(entry.author.as_deref().map(|author| ("author", string(author))));
    keys.extend(entry.rules_text.as_deref().map(|text| ("rules-text", string(text))));
    let mut switches = add_layout(layout, &rules::applied(puzzle), &mut keys);

    let is_switch = |rule: &Arc<dyn Rule>| {
        let is_plain =
            Negative::of(rule.name()).map_or(rule.statement().value.is_empty(), |_| marks_exempt);
        is_plain && registry::named(rule.name()).is_some_and(|it| it.is_switch())
    };
    let (plain, clues): (Vec<_>, Vec<_>) = puzzle.rules.iter().cloned().partition(is_switch);
    switches.extend(plain.iter().map(|rule| rule.name()));
    if !switches.is_empty() {
        keys.push((
            "rules",
            format!("[{}]", switches.into_iter().map(string).collect::<Vec<_>>().join(", ")),
        ));
    }
    keys.extend(puzzle.given_cells().next().map(|_| ("givens", digits(layout, &puzzle.givens))));
    keys.extend(by_rule(&clues, layout).into_iter().map(|(name, clues)| (name, list(&clues))));
    keys.extend(solution(entry).map(|values| ("solution", digits(layout, values))));
    keys.iter().map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join("\n")
}

/// Adds the layout's keys, and returns its switches.
fn add_layout(
    layout: &Layout,
    applied: &[&'static str],
    keys: &mut Vec<(&str, String)>,
) -> Vec<&'static str> {
    let of_kind = |kind| {
        layout.units().iter().filter(move |unit| unit.kind == kind).map(|unit| &unit.cells[..])
    };
    let (size, origins) = (layout.size(), LayoutPlan::of(layout).origins);
    let named = ["samurai", "digits-from-0", "no-rows-or-columns", "disjoint", "windoku"];
    let mut switches: Vec<_> =
        applied.iter().copied().filter(|name| named.contains(name)).collect();
    keys.push(("size", size.to_string()));
    let are_whole =
        of_kind(UnitKind::Box).chain(of_kind(UnitKind::Region)).all(|it| it.len() == size);
    if applied.contains(&"overlapping-grids") {
        keys.push((
            "origins",
            string(&origins.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")),
        ));
    } else if origins.len() == 1
        && !(are_whole && SIZES.contains(&size) && [layout.rows(), layout.columns()] == [size; 2])
    {
        keys.push(("shape", format!("\"{}x{}\"", layout.rows(), layout.columns())));
    }
    if let Some(cells) = of_kind(UnitKind::Box).next() {
        let rows =
            layout.position(cells[cells.len() - 1]).row() + 1 - layout.position(cells[0]).row();
        keys.push(("box", format!("\"{}\"", BoxShape { rows, columns: cells.len() / rows })));
    }
    switches.extend(applied.iter().find(|&&name| name == "latin"));

    let (mut labels, mut others) = (vec![None; layout.area()], Vec::new());
    for (label, cells) in (1_usize..).zip(of_kind(UnitKind::Region)) {
        match cells.iter().all(|&cell| labels[cell].is_none()) {
            true => cells.iter().for_each(|&cell| labels[cell] = Some(label)),
            false => others.push(cells),
        }
    }
    if labels.iter().any(Option::is_some) {
        keys.push((
            "regions",
            map(layout, |cell| labels[cell].map_or(".".into(), |it| it.to_string())),
        ));
    }
    for (number, name) in [(1, "falling-diagonal"), (0, "rising-diagonal")] {
        switches.extend(
            layout
                .units()
                .iter()
                .any(|it| it.kind == UnitKind::Diagonal && it.number % 2 == number)
                .then_some(name),
        );
    }
    let windows = LayoutPlan::of(layout)
        .windows()
        .filter(|_| applied.contains(&"windoku"))
        .unwrap_or_default();
    others.extend(
        of_kind(UnitKind::ExtraRegion).filter(|&cells| !windows.iter().any(|it| it == cells)),
    );
    let names = |cells: &&[usize]| {
        string(&cells.iter().map(|&it| layout.name(it)).collect::<Vec<_>>().join(" "))
    };
    keys.extend(
        (!others.is_empty())
            .then(|| ("extra-region", list(&others.iter().map(names).collect::<Vec<_>>()))),
    );

    let groups = layout.extras().iter().filter(|group| group.name != LABELS);
    let groups: Vec<_> = groups
        .map(|it| format!("\"{}: {} in rows of {}\"", it.name, it.area.count, it.area.columns))
        .collect();
    keys.extend((!groups.is_empty()).then(|| ("extra-cells", list(&groups))));
    switches
}

/// Each rule's name, with its clues as TOML.
fn by_rule(clues: &[Arc<dyn Rule>], layout: &Layout) -> Vec<(&'static str, Vec<String>)> {
    let option = |clues: &Vec<_>| {
        let keys = by_rule(clues, layout)
            .into_iter()
            .map(|(name, clues)| format!("{name} = [{}]", clues.join(", ")));
        format!("{{ {} }}", keys.collect::<Vec<_>>().join(", "))
    };
    let clue = |rule: &Arc<dyn Rule>| match rule.name() {
        "choice" => format!(
            "[{}]",
            rule.statement().options.iter().map(option).collect::<Vec<_>>().join(", ")
        ),
        _ => string(&written::write(&**rule, layout)),
    };
    // A line of one cell says nothing, and has no form. An idle mark may still excuse a neighbour.
    let says_something = |rule: &&Arc<dyn Rule>| {
        rule.unit().is_some()
            || matches!(rule.drawing(), Some(ClueDrawing::Mark { .. }))
            || !rules::RuleSet::is_idle(&***rule, layout)
    };
    let of_rule = |name| {
        (
            name,
            clues
                .iter()
                .filter(|it| it.name() == name)
                .filter(says_something)
                .map(clue)
                .collect::<Vec<_>>(),
        )
    };
    registry::all().map(|rule| of_rule(rule.name)).filter(|(_, clues)| !clues.is_empty()).collect()
}

/// Control characters are escaped, so the text is safe in a terminal too.
fn string(text: &str) -> String {
    let escaped = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".into(),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

fn list(items: &[String]) -> String {
    match items {
        [item] => format!("[{item}]"),
        _ => format!("[\n  {},\n]", items.join(",\n  ")),
    }
}

fn digits(layout: &Layout, values: &[u8]) -> String {
    let spelled = layout.spell(values);
    map(layout, |cell| spelled[cell..=cell].into())
}

fn map(layout: &Layout, mark: impl Fn(usize) -> String) -> String {
    let marks: Vec<_> = (0..layout.area())
        .map(|it| if layout.is_hole(it) { "#".into() } else { mark(it) })
        .collect();
    let width = marks.iter().map(String::len).max().unwrap_or(1);
    let row = |marks: &[String]| {
        marks.iter().map(|it| format!("{it:>width$}")).collect::<Vec<_>>().join(" ") + "\n"
    };
    format!("\"\"\"\n{}\"\"\"", marks.chunks(layout.columns()).map(row).collect::<String>())
}
