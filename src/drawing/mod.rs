//! The one recogniser, from marks and a rules text to clues and what was not understood.
//!
//! The text is read into *statements*, and the marks are put together into *figures*. Each
//! statement then makes clues of the figures that have its look and colour. Whatever is left over
//! on either side is unread. What each rule looks like, and how it is worded, is in the rule's file.

mod board;
mod clues;
mod colours;
mod figures;
mod harmless;
pub(crate) mod other_languages;
mod pairing;
mod picture;
mod statements;
mod strokes;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeSet;
use std::sync::Arc;

use board::BoardLines;
use figures::Figure;
pub(crate) use picture::picture;
use statements::StatedRule;

use crate::check::plain;
use crate::model::{BoxShape, Colour, Entry, Layout, Mark, Puzzle, Rule, Side, UnitKind, Unread};
use crate::rules::convention::{ClueLook, ValueSource};
use crate::rules::{self, Clues, LayoutPlan, written};

/// Rules texts run to a few thousand bytes.
const LONGEST_TEXT: usize = 20_000;
const MOST_MARKS: usize = 3_000;
/// Of all lines together.
const MOST_POINTS: usize = 20_000;
const MOST_LISTED: usize = 100;
/// A sentence is quoted up to this many characters.
const LONGEST_QUOTE: usize = 300;

/// Adds the clues that an entry's `marks` and `rules_text` stand for, and lists as unread each
/// mark and sentence that is not accounted for. Set its stored solution or its answer first.
///
/// A stored solution is a witness: clues that it breaks were misread, so their marks are unread.
pub(crate) fn recognise(entry: &mut Entry) {
    let marks = std::mem::take(&mut entry.marks);
    let text = entry.rules_text.clone().unwrap_or_default();
    if entry.has_unread_grid() || (marks.is_empty() && text.is_empty()) {
        return;
    }
    let mut unread = match beyond_limits(&marks, &text) {
        Some(limit) => vec![limit],
        None => {
            let mut recogniser = Recogniser::new(entry);
            recogniser.read(&marks, &text);
            let Recogniser { puzzle, unread, .. } = recogniser;
            entry.puzzle = puzzle;
            unread
        }
    };
    let mut seen = BTreeSet::new();
    unread.retain(|it| seen.insert(it.clone()));
    if unread.len() > MOST_LISTED {
        let more = unread.split_off(MOST_LISTED).len();
        unread.push(format!("{more} more"));
    }
    entry.unread.extend(unread.into_iter().map(Unread::Clue));
}

/// Whether every sentence of a text would be understood of a classic grid.
pub(crate) fn is_understood(text: &str) -> bool {
    text.len() <= LONGEST_TEXT
        && statements::read(text, &Layout::boxed(BoxShape::CLASSIC)).1.is_empty()
}

/// The sentences of a printed page that name a rule or speak of digits. The rest are its headings,
/// its credits and its small print.
#[cfg(feature = "pictures")]
pub(crate) fn about_rules(text: &str) -> String {
    let layout = Layout::boxed(BoxShape::CLASSIC);
    let is_about_rules = |sentence: &&str| {
        let words = words::plain_words(sentence, &layout);
        let is_name = |word: &String| {
            rules::registry::conventions().any(|it| statements::is_in(it.1.names, word))
        };
        words.iter().any(is_name)
            || harmless::speaks_of_digits(&words)
            || words.iter().any(|it| other_languages::is_rule_word(it.as_bytes()))
            || other_languages::has_rule_word_with_other_letters(sentence.as_bytes())
    };
    words::sentences(text).into_iter().filter(is_about_rules).collect::<Vec<_>>().join("\n")
}

fn beyond_limits(marks: &[Mark], text: &str) -> Option<String> {
    let points = |mark: &Mark| match mark {
        Mark::Line(line) => line.points.len(),
        Mark::Cage { cells, .. } => cells.len(),
        _ => 1,
    };
    if text.len() > LONGEST_TEXT {
        Some(format!("a rules text of more than {LONGEST_TEXT} bytes"))
    } else if marks.len() > MOST_MARKS || marks.iter().map(points).sum::<usize>() > MOST_POINTS {
        Some(format!("a drawing of more than {MOST_MARKS} marks or {MOST_POINTS} points"))
    } else {
        None
    }
}

fn quote(sentence: &str) -> String {
    let end = sentence.char_indices().nth(LONGEST_QUOTE).map_or(sentence.len(), |it| it.0);
    format!("the sentence \"{}{}\"", &sentence[..end], if end < sentence.len() { "…" } else { "" })
}

struct Recogniser {
    /// The puzzle as its data states it.
    encoded: Puzzle,
    puzzle: Puzzle,
    witness: Option<Vec<u8>>,
    unread: Vec<String>,
}

impl Recogniser {
    fn new(entry: &Entry) -> Self {
        let bare = Clues::new(entry.puzzle.layout.clone()).finish(Vec::new());
        let stored = entry.grid_on(Side::StoredSolution).map(|it| it.0);
        let witness = stored.filter(|it| plain::obeys_rules(&bare, it)).map(Vec::from);
        Self {
            encoded: entry.puzzle.clone(),
            puzzle: entry.puzzle.clone(),
            witness,
            unread: Vec::new(),
        }
    }

    fn read(&mut self, marks: &[Mark], text: &str) {
        self.make_room_for_regions(text);
        let layout = self.encoded.layout.clone();
        let (statements, sentences) = statements::read(text, &layout);
        let mut statements = pairing::without_repeats(statements);
        let is_stated = |look| statements.iter().any(|it| it.convention.look == look);
        let (mut figures, strays) = figures::find(marks, BoardLines(&layout), &is_stated);
        if statements.iter().all(|it| !it.convention.overrules.contains(&"killer-cage")) {
            figures.extend(encoded_cages(&self.encoded));
        }
        self.unread.extend(sentences.into_iter().map(quote));

        let spoken = statements.len();
        statements.extend(pairing::unspoken(&statements));
        let mut owned: Vec<Vec<&Figure>> = vec![Vec::new(); statements.len()];
        let mut unowned = Vec::new();
        for figure in &figures {
            let mut about = pairing::about(figure, &statements[..spoken]);
            let is_known = |about: &[usize]| {
                about.iter().any(|&at| pairing::accounts_for(&statements[at], figure))
            };
            let is_picture = figure.is_optional || is_picture(figure, &self.encoded);
            // A cage with nothing in its corner is used for all kinds of rule.
            if !is_known(&about)
                && !is_picture
                && (figure.look != ClueLook::Cage || !figure.text.is_empty())
            {
                about.extend(
                    pairing::about(figure, &statements[spoken..]).iter().map(|at| at + spoken),
                );
            }
            if !is_known(&about) && !is_picture {
                unowned.push(figure);
            }
            // A cage that is a killer's by its total need not be said to have no repeat as well.
            let says_more = |at: usize, other: usize| {
                let (one, other) = (&statements[at], &statements[other]);
                one.rule.name == other.rule.name
                    && one.convention.value == ValueSource::None
                    && other.convention.value == ValueSource::Shown
            };
            for &at in about.iter().filter(|&&at| !about.iter().any(|&other| says_more(at, other)))
            {
                owned[at].push(figure);
            }
        }

        let is_drawn = |at: &usize| {
            !matches!(statements[*at].convention.look, ClueLook::Nothing | ClueLook::Unmarked(_))
        };
        let (drawn, stated): (Vec<usize>, Vec<usize>) = (0..statements.len()).partition(is_drawn);
        for &at in drawn.iter().filter(|&&at| !owned[at].is_empty()) {
            self.add_drawn(&statements[at], &owned[at]);
        }
        for at in stated {
            self.add_stated(&statements[at], &statements[..spoken]);
        }
        for &at in drawn.iter().filter(|&&at| at < spoken) {
            if !self.has_something_to_say(&statements[at], &owned[at], &statements[..spoken]) {
                self.unread.push(quote(statements[at].sentence));
            }
        }
        // Setters also colour the cages and cells that they have only drawn or worded.
        unowned.retain(|it| {
            it.look != ClueLook::Shading || spoken == 0 || !is_picture(it, &self.puzzle)
        });
        self.unread.extend(unowned.into_iter().map(Figure::describe).chain(strays));
    }

    /// Regions that the solver must find are numbered in cells beside the grid.
    fn make_room_for_regions(&mut self, text: &str) {
        let mut plan = LayoutPlan::of(&self.encoded.layout);
        if !rules::applied(&self.encoded).contains(&"latin")
            || self.encoded.layout.extra_cells() > 0
            || plan.labels().is_err()
        {
            return;
        }
        let layout = plan.finish();
        if statements::read(text, &layout).0.iter().any(|it| it.rule.name == "chaos-construction") {
            (self.encoded.layout, self.puzzle.layout) = (layout.clone(), layout);
        }
    }

    fn add_drawn(&mut self, statement: &StatedRule, figures: &[&Figure]) {
        let layout = self.encoded.layout.clone();
        let clues = clues::written(statement, figures, BoardLines(&layout));
        let Err(why) = self.add(statement, &clues.clone().unwrap_or_default(), true) else {
            return self
                .unread
                .extend(figures.iter().filter(|_| clues.is_none()).map(|it| it.describe()));
        };
        self.unread.push(why);
    }

    fn add_stated(&mut self, statement: &StatedRule, all: &[StatedRule]) {
        let layout = self.encoded.layout.clone();
        let clues = match statement.convention.look {
            ClueLook::Unmarked(marks) => {
                let has_marks = |name: &str| {
                    all.iter().any(|it| it.rule.name == name)
                        || rules::applied(&self.puzzle).contains(&name)
                };
                // "All dots are given" is about the kinds of dot that the puzzle has.
                let is_meant = |it: &StatedRule| {
                    it.sentence == statement.sentence
                        && matches!(it.convention.look, ClueLook::Unmarked(name) if has_marks(name))
                };
                if !has_marks(marks) && statement.colours.is_empty() && all.iter().any(is_meant) {
                    return;
                }
                let is_known = has_marks(marks) || !statement.colours.is_empty();
                clues::unmarked(statement, &self.puzzle).filter(|_| is_known).map(|it| vec![it])
            }
            _ => clues::written(statement, &[], BoardLines(&layout)),
        };
        let is_inferred = statement.convention.look != ClueLook::Nothing;
        let is_encoded = self.encoded.rules.iter().any(|it| {
            it.name() == statement.rule.name
                && it.cells().is_empty()
                && it.statement().value == statement.value
        });
        if !is_encoded && clues.is_none_or(|it| self.add(statement, &it, is_inferred).is_err()) {
            self.unread.push(quote(statement.sentence));
        }
    }

    /// Adds all of a statement's clues or none. The error names the clue that cannot be right.
    fn add(
        &mut self,
        statement: &StatedRule,
        clues: &[String],
        is_inferred: bool,
    ) -> Result<(), String> {
        let mut all = Clues::of(&self.puzzle);
        for clue in clues {
            let refused = |why| format!("a drawing that is no {} ({why})", statement.rule.noun);
            written::read(statement.rule, clue, &mut all).map_err(refused)?;
        }
        let mut puzzle = all.finish(self.puzzle.givens.clone());
        let mut added =
            Puzzle { rules: puzzle.rules.split_off(self.puzzle.rules.len()), ..puzzle.clone() };
        if let Some(witness) =
            self.witness.as_ref().filter(|it| is_inferred && !plain::obeys_rules(&added, it))
        {
            let is_broken = |rule: &&Arc<dyn Rule>| {
                !plain::obeys_rules(
                    &Puzzle { rules: vec![(*rule).clone()], ..self.puzzle.clone() },
                    witness,
                )
            };
            let label = added.rules.iter().find(is_broken).map(|it| it.label(&added.layout));
            let label = label.unwrap_or_else(|| format!("the {}", statement.rule.noun));
            return Err(format!("what looks like {label}, which the stored solution breaks"));
        }
        let known = rules::RuleSet::of(&self.puzzle);
        added.rules.retain(|rule| !known.includes(&**rule, &added.layout));
        puzzle.rules.append(&mut added.rules);
        self.puzzle = puzzle;
        Ok(())
    }

    /// A rule that is stated of marks that are not there may have been misread, or be hidden.
    fn has_something_to_say(
        &self,
        statement: &StatedRule,
        own: &[&Figure],
        all: &[StatedRule],
    ) -> bool {
        let convention = statement.convention;
        let contradicts = |clue: &Arc<dyn Rule>| pairing::contradicts(statement, &**clue);
        if own.is_empty() && self.encoded.rules.iter().any(contradicts) {
            return false;
        }
        let has_clue = |statement: &StatedRule| {
            let is_usual = matches!(statement.convention.value, ValueSource::Said(it) if it == statement.value);
            let mut clues =
                self.puzzle.rules.iter().filter(|it| it.name() == statement.rule.name).peekable();
            match statement.convention.value {
                _ if statement.convention.allows.is_some()
                    || (statement.rule.name == "extra-region"
                        && convention.look == ClueLook::Line) =>
                {
                    false
                }
                _ if clues.peek().is_none() => {
                    rules::applied(&self.puzzle).contains(&statement.rule.name)
                }
                ValueSource::Said(_) if !statement.value.is_empty() => clues.any(|it| {
                    it.statement().value == statement.value
                        || (is_usual && it.statement().value.is_empty())
                }),
                ValueSource::Shown
                    if !statement.is_heading && convention.look == ClueLook::Cage =>
                {
                    clues.any(|it| !it.statement().value.is_empty())
                }
                _ => true,
            }
        };
        // Stock texts explain both kinds of dot, or X and V, where a puzzle has one kind.
        let is_stock = matches!(convention.look, ClueLook::Dot | ClueLook::Letter)
            && !self
                .encoded
                .rules
                .iter()
                .any(|it| it.name() == statement.rule.name && convention.look == ClueLook::Dot)
            && all.iter().any(|it| match it.convention.look {
                ClueLook::Unmarked(marks) => marks == statement.rule.name,
                look => look == convention.look && has_clue(it),
            });
        let says_nothing = convention.value == ValueSource::Shown
            && !statement.is_heading
            && own.iter().all(|it| it.text.is_empty());
        (!own.is_empty() && !says_nothing)
            || (own.is_empty() && has_clue(statement))
            || is_stock
            || all.iter().any(|by| {
                let is_same_line = !by.colours.is_empty() && by.colours == statement.colours;
                pairing::is_overruled(statement, by)
                    && (convention.look != ClueLook::Line || is_same_line)
            })
    }
}

/// Whether a figure only shows what a puzzle already has.
fn is_picture(figure: &Figure, puzzle: &Puzzle) -> bool {
    let layout = &puzzle.layout;
    let cells: BTreeSet<usize> =
        figure.parts.iter().flatten().map(|&it| layout.index(it)).collect();
    let is_further = |kind| !matches!(kind, UnitKind::Row | UnitKind::Column | UnitKind::Box);
    let units = layout.units().iter().filter(|it| is_further(it.kind)).map(|it| it.cells.clone());
    let mut areas = units.chain(puzzle.rules.iter().map(|rule| rule.cells()));
    match figure.look {
        ClueLook::Line | ClueLook::Diagonal => areas.any(|area| cells.iter().eq(&area)),
        ClueLook::Shading => {
            let within = areas.filter(|area| area.iter().all(|cell| cells.contains(cell)));
            within.flatten().collect::<BTreeSet<_>>() == cells
        }
        _ => false,
    }
}

/// The cages that the data states, since the text may say more of them.
fn encoded_cages(puzzle: &Puzzle) -> impl Iterator<Item = Figure> {
    puzzle.rules.iter().filter(|it| it.name() == "killer-cage" && it.unit().is_some()).map(|cage| {
        let cells = cage.cells().into_iter().map(|it| puzzle.layout.position(it)).collect();
        let text = cage.statement().value.clone();
        Figure {
            text,
            is_optional: true,
            ..Figure::new(ClueLook::Cage, Colour::BLACK, vec![cells])
        }
    })
}
