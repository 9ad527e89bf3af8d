//! Which figures each statement is about.

use super::figures::Figure;
use super::picture::convention_of;
use super::statements::StatedRule;
use crate::model::Rule;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry;

/// The statements that count: none twice, and no heading of a rule that is stated in full.
pub(super) fn without_repeats(all: Vec<StatedRule>) -> Vec<StatedRule> {
    let mut kept: Vec<StatedRule> = Vec::new();
    for statement in all {
        let is_same = |it: &StatedRule| {
            std::ptr::eq(it.convention, statement.convention)
                && (&it.colours, &it.value, it.is_named, it.is_heading)
                    == (
                        &statement.colours,
                        &statement.value,
                        statement.is_named,
                        statement.is_heading,
                    )
        };
        if !kept.iter().any(is_same) {
            kept.push(statement);
        }
    }
    let is_spelled_out = |heading: &StatedRule| {
        let says_more = |it: &StatedRule| {
            let is_kin =
                it.rule.name == heading.rule.name && it.convention.look == heading.convention.look;
            is_kin && !it.is_heading && it.colours.starts_with(&heading.colours)
        };
        heading.is_heading && kept.iter().any(says_more)
    };
    kept.iter().filter(|it| !is_spelled_out(it)).cloned().collect()
}

/// What stands for the conventions that need no text. A text that speaks of "red thermometers"
/// leaves it open what the others are.
pub(super) fn unspoken<'a>(spoken: &[StatedRule]) -> Vec<StatedRule<'a>> {
    let is_narrowed = |convention: &Convention| {
        spoken.iter().any(|it| std::ptr::eq(it.convention, convention) && !it.colours.is_empty())
    };
    let universal = registry::conventions().filter(|it| it.1.is_universal && !is_narrowed(it.1));
    let heading = |(rule, convention)| StatedRule {
        rule,
        convention,
        colours: Vec::new(),
        value: String::new(),
        is_named: true,
        is_shaded: false,
        is_heading: true,
        sentence: "",
    };
    universal.map(heading).collect()
}

/// Whether a statement gives a meaning to all of a figure, its writing too.
pub(super) fn accounts_for(statement: &StatedRule, figure: &Figure) -> bool {
    match (statement.convention.value, figure.look) {
        (_, ClueLook::Letter) => figure.text == statement.value,
        (ValueSource::Shown, _) => true,
        _ => {
            figure.text.is_empty()
                || (figure.look == ClueLook::Cage && figure.text == statement.value)
        }
    }
}

/// Whether a statement gives another meaning to the dot, circle or square that an editor draws for
/// a clue of its own.
pub(super) fn contradicts(statement: &StatedRule, clue: &dyn Rule) -> bool {
    let look = statement.convention.look;
    matches!(look, ClueLook::Dot | ClueLook::Circle | ClueLook::Square)
        && !statement.is_heading
        && statement.rule.name != clue.name()
        && convention_of(clue).is_some_and(|drawn| {
            drawn.look == look
                && (statement.colours.is_empty() || statement.colours.contains(&drawn.colour))
        })
}

pub(super) fn is_overruled(statement: &StatedRule, by: &StatedRule) -> bool {
    by.convention.overrules.contains(&statement.rule.name)
        && by.convention.look == statement.convention.look
        && (statement.convention.value == ValueSource::Shown
            || statement.convention.look != ClueLook::Cage)
}

/// The statements that are about a figure, by their place in the list.
pub(super) fn about(figure: &Figure, statements: &[StatedRule]) -> Vec<usize> {
    let fits = |at: &usize| {
        let statement = &statements[*at];
        // A cage that the data states is a killer's for sure, so its faults are real.
        let restates_data = figure.is_optional
            && statement.rule.name == "killer-cage"
            && statement.value.is_empty();
        statement.convention.look == figure.look
            && (accounts_for(statement, figure) || figure.look == ClueLook::Cage)
            && !restates_data
    };
    let fitting: Vec<usize> = (0..statements.len()).filter(fits).collect();
    let (coloured, plain): (Vec<usize>, Vec<usize>) = fitting
        .iter()
        .partition(|&&at| !statements[at].colours.is_empty() && has_colour(figure.look));
    let (named, general): (Vec<usize>, Vec<usize>) = plain
        .iter()
        .partition(|&&at| statements[at].is_named && !statements[at].convention.colour.is_empty());

    // "Green lines" are the green ones, "lines" are all, and "renban lines" are those that are left.
    let mut found = nearest(figure, &coloured, |at| statements[at].colours.clone());
    if figure.is_optional && figure.look == ClueLook::Circle {
        // An arrow's circle is one of "the circles", but not one of "the grey circles".
        return general.into_iter().filter(|&at| !statements[at].is_shaded).collect();
    }
    if found.is_empty() {
        let has_one_meaning = named
            .iter()
            .all(|&at| statements[at].convention.colour == statements[named[0]].convention.colour);
        found = match has_one_meaning && figure.look != ClueLook::Dot {
            true => named,
            false => nearest(figure, &named, |at| vec![statements[at].convention.colour]),
        };
    }
    found.extend(general);
    let all = found.clone();
    found.retain(|&at| !all.iter().any(|&by| is_overruled(&statements[at], &statements[by])));
    found
}

/// The colours of writing and of outlines are not kept.
fn has_colour(look: ClueLook) -> bool {
    !matches!(look, ClueLook::Letter | ClueLook::Sign | ClueLook::Corner | ClueLook::Diagonal)
}

/// Of some statements, those with the colour that is most like the figure's.
fn nearest(
    figure: &Figure,
    among: &[usize],
    colours: impl Fn(usize) -> Vec<&'static str>,
) -> Vec<usize> {
    let distance = |name: &'static str| match name {
        "white" if figure.is_hollow => Some((0.0, name)),
        _ => Some((figure.colour.distance_to(name)?, name)),
    };
    let distances = among.iter().flat_map(|&at| colours(at)).filter_map(distance);
    let best = distances.min_by(|a, b| a.0.total_cmp(&b.0));
    among.iter().copied().filter(|&at| best.is_some_and(|it| colours(at).contains(&it.1))).collect()
}
