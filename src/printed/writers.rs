//! Tells a player's digits from the givens on a screen, where they differ in colour, weight or tile.
//!
//! No one digit shows whose it is. The board's digits fall into groups, and one group is the givens.

use std::collections::BTreeSet;

use super::grid::{CellReading, Writer};
use super::statistics::{mean, quantile};

/// Red, green and blue, from 0 to 255.
pub(super) type Rgb = [f32; 3];

/// How a cell looks.
#[derive(Clone, Copy, Default)]
pub(super) struct CellStyle {
    pub paper: Rgb,
    pub ink: Rgb,
    /// The width of its digit's strokes, in any unit.
    pub weight: f32,
}

/// Colours of ink this near are one. So are groups whose means are nearer than the second.
const SAME_INK: f32 = 14.0;
const OTHER_INK: f32 = 30.0;
const SAME_PAPER: f32 = 5.0;
/// Two groups differ in tone, or in the logarithm of weight, by at least this much.
const OTHER_TONE: f32 = 28.0;
const OTHER_WEIGHT: f32 = 0.16;
/// And by at least this many times what their own members do.
const APART: f32 = 4.2;
/// A group with fewer digits for each cell is hardly the givens, if another has more.
const FEWEST_GIVENS: f32 = 0.2;
/// Groups that look more nearly alike in importance than this could each be the givens.
const CLEAR_LEAD: f32 = 0.04;

pub(super) fn distance(first: Rgb, second: Rgb) -> f32 {
    (0..3).map(|at| (first[at] - second[at]).powi(2)).sum::<f32>().sqrt()
}

pub(super) fn brightness([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// Sets the writer of each of the `cells`.
pub(super) fn assign(cells: &mut [CellReading], styles: &[CellStyle]) {
    let board = Handwriting { cells, styles };
    let cues = [
        board.by_ink(),
        board.by_measure(|it| brightness(it.ink), OTHER_TONE),
        board.by_measure(|it| it.weight.max(f32::EPSILON).ln(), OTHER_WEIGHT),
        board.by_tile(),
    ];
    // Where a highlight changes a digit's colour, its weight or its tile may still tell.
    let writer = |cell: usize| {
        let mut told = cues.iter().flatten().map(|it| it[cell]);
        let none = if told.clone().next().is_some() { Writer::Unknown } else { Writer::Printer };
        told.find(|&it| it != Writer::Unknown).unwrap_or(none)
    };
    let writers: Vec<Writer> = (0..cells.len()).map(writer).collect();
    cells.iter_mut().zip(writers).for_each(|(cell, writer)| cell.writer = writer);
}

struct Handwriting<'a> {
    cells: &'a [CellReading],
    styles: &'a [CellStyle],
}

type LookAlikes = Vec<usize>;

/// The cells, in groups that chains of near neighbours join. The largest is first.
fn groups(mut cells: LookAlikes, is_near: impl Fn(usize, usize) -> bool) -> Vec<LookAlikes> {
    let mut groups: Vec<LookAlikes> = Vec::new();
    while let Some(first) = cells.pop() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&member) = group.get(next) {
            group.extend(cells.extract_if(.., |it| is_near(*it, member)));
            next += 1;
        }
        groups.push(group);
    }
    groups.sort_by_key(|it| std::cmp::Reverse(it.len()));
    groups
}

/// Adds each group to the first larger one that `is_near` it.
fn merged(
    groups: Vec<LookAlikes>,
    is_near: impl Fn(&LookAlikes, &LookAlikes) -> bool,
) -> Vec<LookAlikes> {
    let mut kept: Vec<LookAlikes> = Vec::new();
    for mut group in groups {
        match kept.iter_mut().find(|it| is_near(it, &group)) {
            Some(larger) => larger.append(&mut group),
            None => kept.push(group),
        }
    }
    kept
}

impl Handwriting<'_> {
    fn filled(&self) -> LookAlikes {
        (0..self.cells.len()).filter(|&it| !self.cells[it].symbol.is_empty()).collect()
    }

    fn ink(&self, group: &LookAlikes) -> Rgb {
        [0, 1, 2].map(|at| mean(group.iter().map(|&it| self.styles[it].ink[at])))
    }

    fn weight(&self, group: &[usize]) -> f32 {
        mean(group.iter().map(|&it| self.styles[it].weight.max(f32::EPSILON).ln()))
    }

    /// Whether a group has every copy of its digits, so that it shows a digit and not a writer.
    fn follows_digits(&self, group: &LookAlikes) -> bool {
        let has = |symbol: &str| group.iter().any(|&it| self.cells[it].symbol == symbol);
        self.filled().iter().all(|it| group.contains(it) || !has(&self.cells[*it].symbol))
    }

    fn may_be_givens(&self, group: &LookAlikes) -> bool {
        group.len() as f32 >= FEWEST_GIVENS * self.cells.len() as f32
    }

    fn by_ink(&self) -> Option<Vec<Writer>> {
        // Thin strokes look paler than they are, so a difference of tone counts for less.
        let apart = |first: Rgb, second: Rgb| {
            let tone = brightness(first) - brightness(second);
            distance(first.map(|it| it - 0.6 * tone), second)
        };
        let is_near = |a: usize, b: usize| apart(self.styles[a].ink, self.styles[b].ink) < SAME_INK;
        let mut inks = merged(groups(self.filled(), is_near), |larger, group| {
            let doubt = if group.len() < 3 { 2.0 } else { 1.0 };
            apart(self.ink(larger), self.ink(group)) < doubt * OTHER_INK
        });
        let is_highlight = |group: &LookAlikes| {
            let paper = self.styles[group[0]].paper;
            let on_it = self.styles.iter().filter(|it| distance(it.paper, paper) < SAME_PAPER);
            let is_one_digit =
                group.iter().all(|&it| self.cells[it].symbol == self.cells[group[0]].symbol);
            let has_own_tile = is_one_digit && on_it.count() <= group.len();
            // The one stroke of a small 1 comes out paler than any other digit.
            let ink = self.ink(group);
            let is_thin = self.cells[group[0]].symbol == "1"
                && distance(ink, [brightness(ink); 3]) < OTHER_INK;
            has_own_tile
                || is_one_digit && (group.len() > 1 || is_thin)
                || group.len() > 1
                    && group.len() < self.filled().len()
                    && self.follows_digits(group)
        };
        inks.retain(|it| !is_highlight(it));
        self.with_givens_among(&inks)
    }

    /// Cuts the digits in two where that leaves the groups most alike within, if they lie far apart.
    fn by_measure(&self, measure: fn(&CellStyle) -> f32, least: f32) -> Option<Vec<Writer>> {
        const FEWEST: usize = 3;
        let (mut cells, value) = (self.filled(), |cell: &usize| measure(&self.styles[*cell]));
        cells.sort_by(|a, b| value(a).total_cmp(&value(b)));
        let middle = |group: &[usize]| mean(group.iter().map(value));
        let scatter = |at: usize| {
            let deviations = [&cells[..at], &cells[at..]].map(|group| {
                let middle = middle(group);
                group.iter().map(|it| (value(it) - middle).powi(2)).sum::<f32>()
            });
            ((deviations[0] + deviations[1]) / cells.len() as f32).sqrt()
        };
        let cuts = FEWEST..=cells.len().checked_sub(FEWEST)?;
        let (at, scatter) = cuts.map(|at| (at, scatter(at))).min_by(|a, b| a.1.total_cmp(&b.1))?;
        let groups = [cells[..at].to_vec(), cells[at..].to_vec()];
        // Some digits are thinner than others in any font, so both groups must have the same ones.
        let symbols = groups
            .each_ref()
            .map(|it| BTreeSet::from_iter(it.iter().map(|&it| &self.cells[it].symbol)));
        let shared = symbols[0].intersection(&symbols[1]).count();
        let is_apart = middle(&groups[1]) - middle(&groups[0]) > least.max(APART * scatter);
        let is_mixed = shared > 1 && 3 * shared > 2 * symbols[0].len().min(symbols[1].len());
        self.with_givens_among(&groups).filter(|_| is_apart && is_mixed)
    }

    /// The givens are the strongest, the greyest and the boldest, and are often symmetric.
    fn with_givens_among(&self, groups: &[LookAlikes]) -> Option<Vec<Writer>> {
        let importance = |group: &LookAlikes| {
            let ink = self.ink(group);
            let paper = quantile(self.styles.iter().map(|it| brightness(it.paper)), 0.5);
            let colour = distance(ink, [brightness(ink); 3]);
            let is_symmetric = group.iter().all(|it| group.contains(&(self.cells.len() - 1 - it)));
            ((brightness(ink) - paper).abs() - colour) / 255.0
                + self.weight(group)
                + f32::from(is_symmetric)
                + 3.0 * f32::from(self.may_be_givens(group))
        };
        let mut ranked: Vec<(f32, &LookAlikes)> =
            groups.iter().map(|it| (importance(it), it)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [first, second, ..] = ranked[..] else { return None };
        // A highlight changes the look of whatever it covers, blank cells among them.
        let shares_paper = |cell: &usize, other: usize| {
            distance(self.styles[*cell].paper, self.styles[other].paper) < SAME_PAPER
        };
        let is_highlighted = |cell: &usize| {
            !first.1.iter().any(|&it| shares_paper(cell, it))
                && (0..self.cells.len())
                    .any(|it| self.cells[it].symbol.is_empty() && shares_paper(cell, it))
        };
        if second.1.len() <= 2 * self.cells.len().isqrt()
            && ranked[1..].iter().all(|it| it.1.iter().all(is_highlighted))
        {
            return None;
        }
        let mut writers = vec![Writer::Unknown; self.cells.len()];
        if first.0 - second.0 > CLEAR_LEAD {
            groups.iter().flatten().for_each(|&it| writers[it] = Writer::Player);
            first.1.iter().for_each(|&it| writers[it] = Writer::Printer);
        }
        Some(writers)
    }

    /// The givens may stand on tiles of a colour that no blank cell has.
    fn by_tile(&self) -> Option<Vec<Writer>> {
        let (size, filled) = (self.cells.len().isqrt(), self.filled());
        let is_near =
            |a: usize, b: usize| distance(self.styles[a].paper, self.styles[b].paper) < SAME_PAPER;
        let papers = groups((0..self.cells.len()).collect(), is_near);
        let fading =
            |group: &&LookAlikes| -distance(self.styles[group[0]].paper, self.ink(&filled));
        let bare = papers.iter().filter(|it| it.len() >= size);
        let bare = bare.min_by(|a, b| fading(a).total_cmp(&fading(b)))?;
        let is_bare = |group: &LookAlikes| {
            group.iter().any(|it| !filled.contains(it))
                || group == bare && filled.len() == self.cells.len()
        };
        let mut writers = vec![Writer::Unknown; self.cells.len()];
        for group in &papers {
            let writer = match group.len() {
                _ if is_bare(group) || is_highlighted_area(group, size) => Writer::Player,
                1 => Writer::Unknown,
                _ if self.follows_digits(group) => Writer::Unknown,
                _ => Writer::Printer,
            };
            group.iter().for_each(|&it| writers[it] = writer);
        }
        let of = |writer| {
            filled.iter().copied().filter(|&it| writers[it] == writer).collect::<LookAlikes>()
        };
        (self.may_be_givens(&of(Writer::Printer)) && !of(Writer::Player).is_empty())
            .then_some(writers)
    }
}

/// Whether cells lie in blocks and lines, as shaded boxes and a highlighted row do and givens do not.
fn is_highlighted_area(cells: &LookAlikes, size: usize) -> bool {
    let is_in_line = |&cell: &usize| {
        let across = cells.iter().filter(|it| *it / size == cell / size).count();
        across.max(cells.iter().filter(|it| *it % size == cell % size).count()) + 2 >= size
    };
    let has =
        |cell: usize, by: isize| cell.checked_add_signed(by).is_some_and(|it| cells.contains(&it));
    let is_in_block = |&cell: &usize| {
        let corners = [-1, 1].into_iter().flat_map(|x| [-1, 1].map(|y| (x, y * size as isize)));
        corners.into_iter().any(|(x, y)| has(cell, x) && has(cell, y) && has(cell, x + y))
    };
    cells.iter().filter(|it| is_in_line(it) || is_in_block(it)).count() * 10 >= cells.len() * 9
}
