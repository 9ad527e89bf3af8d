//! What a rules text states, sentence by sentence.
//!
//! A sentence is understood only if it can be cut into clauses that are each a statement of a
//! rule, a remark on one, or harmless. Every word must be one that the clause's convention allows.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::words::{self, BREAK, COLON};
use super::{colours, harmless};
use crate::model::Layout;
use crate::rules::convention::{ClueLook, Convention, ValueSource};
use crate::rules::registry::{self, RuleType};

/// No sentence that states rules in the usual way has more clauses than this.
const MOST_CLAUSES: usize = 24;
/// Words that any clause may have.
const NEUTRAL: &str = "digit show given join these and normal sudoku rule apply grid";
/// Words that a heading may have, beside a name, a colour and what is drawn.
const IN_HEADING: &str = "normal sudoku rule apply and all these clue pair given show grid";
/// What a clause may be about. One that has none of these is about the same as the last.
const SUBJECTS: &str = "line arrow thermo dot circle square cage diagonal outside shaded x v xv \
                        row column box knight king inequality";

/// A rule as a sentence states it.
#[derive(Clone, Debug)]
pub(super) struct StatedRule<'a> {
    pub rule: &'static RuleType,
    pub convention: &'static Convention,
    pub colours: Vec<&'static str>,
    pub value: String,
    /// The clause has the rule's name, so it is not about every mark of that look.
    pub is_named: bool,
    /// It speaks of marks that are filled in.
    pub is_shaded: bool,
    /// It only names the rule.
    pub is_heading: bool,
    pub sentence: &'a str,
}

/// A convention, with every word that a clause about it may have.
struct Wording {
    rule: &'static RuleType,
    convention: &'static Convention,
    words: HashSet<&'static str>,
}

static WORDINGS: LazyLock<Vec<Wording>> = LazyLock::new(|| {
    let wording = |(rule, convention): (_, &'static Convention)| {
        let lists = [NEUTRAL, words_for(convention.look), convention.names, convention.words];
        Wording { rule, convention, words: lists.into_iter().flat_map(each_word).collect() }
    };
    registry::conventions().map(wording).collect()
});

static NAMES: LazyLock<HashSet<&str>> =
    LazyLock::new(|| registry::conventions().flat_map(|it| each_word(it.1.names)).collect());

pub(super) fn each_word(list: &str) -> impl Iterator<Item = &str> {
    list.split([' ', '|']).filter(|word| !word.is_empty())
}

pub(super) fn is_in(list: &str, word: &str) -> bool {
    each_word(list).any(|it| it == word)
}

/// How a text refers to the marks of one look.
fn words_for(look: ClueLook) -> &'static str {
    match look {
        ClueLook::Nothing | ClueLook::Unmarked(_) => "",
        ClueLook::Line => "line all shaded thick thin light dark hollow",
        ClueLook::Bulb => "line all thermo region",
        ClueLook::Arrow => "line all arrow circle pill bulb",
        ClueLook::CircledEnds => "line all circle tip",
        ClueLook::DiamondEnds => "line all diamond tip",
        ClueLook::Diagonal => "line all diagonal main long",
        ClueLook::Dot => "dot kropki small smaller circle adjacent orthogonal between pair if",
        ClueLook::Letter => "xv adjacent orthogonal between pair if clue letter sign touch",
        ClueLook::Sign => "inequality sign all adjacent between pair",
        ClueLook::Corner => "circle all small large clue corner",
        ClueLook::Circle => "circle all shaded large",
        ClueLook::Square => "square all shaded large",
        ClueLook::Digits => "small all",
        ClueLook::Shading => "shaded all region light dark",
        ClueLook::Cage => "cage all killer dotted dashed",
        ClueLook::Outside => "outside all clue row column or",
        ClueLook::OutsideArrow => "outside all clue arrow diagonal small point direction",
    }
}

/// What makes any rule about the marks of one look into another: see [`Convention::unless`].
fn turns_for(look: ClueLook) -> &'static [&'static str] {
    const ONLY_SOME: &str = "two|three|four|2|3|4|some|most of digit|cell|number|value";
    const BESIDE: &str =
        "digit|cell|number ? adjacent|next to ? line|cage|arrow|thermo|thermometer";
    match look {
        ClueLook::Cage => &[ONLY_SOME, BESIDE, "across|between|among ? cage"],
        ClueLook::Line | ClueLook::Bulb | ClueLook::Arrow | ClueLook::CircledEnds => {
            &[ONLY_SOME, BESIDE]
        }
        _ => &[],
    }
}

/// Whether the words have all that a phrase asks for.
pub(super) fn has_phrase(words: &[&str], phrase: &str) -> bool {
    phrase.split(' ').all(|group| group == "#" || group.split('|').any(|it| words.contains(&it)))
}

/// The words of a clause, with its colours apart.
#[derive(Clone, Default)]
struct SentenceClause<'a> {
    words: Vec<&'a str>,
    colours: Vec<&'static str>,
}

impl Wording {
    /// The clause's number, or nothing, if it has the phrase and no word that is out of place.
    fn fit(&self, clause: &SentenceClause, phrase: &str, highest: &str) -> Option<String> {
        let has = |word: &str| clause.words.contains(&word) || clause.colours.contains(&word);
        let asks = |word: &str| word == "#" || has(if word == "N" { highest } else { word });
        if !phrase.split(' ').all(|group| group.split('|').any(asks)) {
            return None;
        }
        let allows = |word: &str| self.words.contains(word) || is_in(phrase, word);
        let is_drawn = !matches!(self.convention.look, ClueLook::Nothing | ClueLook::Unmarked(_));
        let colours = clause.colours.iter().filter(|_| !is_drawn);
        let words = clause.words.iter().chain(colours).copied();
        let mut others = words.filter(|&it| !(allows(it) || (it == highest && allows("N"))));
        match (others.next(), is_in(phrase, "#")) {
            (None, false) => Some(String::new()),
            (Some(number), true) if number.parse::<u16>().is_ok() => {
                others.all(|it| it == number).then(|| number.into())
            }
            _ => None,
        }
    }

    fn is_turned_by(&self, sentence: &str) -> bool {
        let mut turns = self.convention.unless.iter().chain(turns_for(self.convention.look));
        turns.any(|turn| words::has_turn(sentence, turn))
    }

    fn is_named_in(&self, clause: &SentenceClause) -> bool {
        clause.words.iter().any(|word| is_in(self.convention.names, word))
    }

    fn is_heading(&self, clause: &SentenceClause) -> bool {
        let lists = [self.convention.names, IN_HEADING, words_for(self.convention.look)];
        let is_allowed = |word: &&str| lists.iter().any(|list| is_in(list, word));
        // "All thermometers are given" says that no other line of cells rises.
        // "Odd" and "even" are everyday words, which name a rule only where they stand alone.
        let is_bare_name = !self.convention.colour.is_empty()
            && clause.words.contains(&self.rule.name)
            && clause.colours.is_empty()
            && clause.words.iter().all(|word| is_in("odd even", word));
        is_bare_name
            || self.is_named_in(clause)
                && clause.words.iter().all(is_allowed)
                && !has_phrase(&clause.words, "all given|show")
    }
}

/// What has been understood so far.
#[derive(Clone, Default)]
struct Understood<'a> {
    statements: Vec<StatedRule<'a>>,
    /// What the last clause was about.
    subject: Vec<String>,
    /// The next clause goes on from it, being in the same sentence or under a heading.
    goes_on: bool,
}

struct SentenceReader<'a, 'l> {
    layout: &'l Layout,
    highest: String,
    /// The text names Sudoku, or every kind of unit that the layout has.
    has_all_units: bool,
    earlier: Vec<StatedRule<'a>>,
}

/// The statements of a text, and the sentences that were not understood.
pub(super) fn read<'a>(text: &'a str, layout: &Layout) -> (Vec<StatedRule<'a>>, Vec<&'a str>) {
    let highest = layout.number_of(layout.size() as u8).to_string();
    let sentences: Vec<_> =
        words::sentences(text).into_iter().map(|it| (it, words::plain_words(it, layout))).collect();
    let all: Vec<_> = sentences.iter().flat_map(|it| &it.1).map(String::as_str).collect();
    let has_all_units = harmless::names_all_units(&all, layout);
    let mut reader = SentenceReader { layout, highest, has_all_units, earlier: Vec::new() };
    let (mut unread, mut last) = (Vec::new(), Understood::default());
    for (sentence, words) in sentences {
        let read = reader.sentence(sentence, &words, &last).or_else(|| {
            let read = reader.sentence(sentence, after_nickname(&words)?, &Understood::default());
            read.filter(|it| it.statements.iter().any(|statement| !statement.is_heading))
        });
        if let Some(mut read) = read {
            let is_heading = read.statements.last().is_some_and(|it| it.is_heading);
            read.goes_on = is_heading || sentence.ends_with(':');
            reader.earlier.append(&mut read.statements);
            last = read;
        } else if !harmless::is_small_talk(&words) {
            unread.push(sentence);
            last = Understood::default();
        }
    }
    (reader.earlier, unread)
}

/// What follows a setter's own name for a rule, as in "Tinsel: adjacent digits on…".
fn after_nickname(words: &[String]) -> Option<&[String]> {
    const LONGEST: usize = 3;
    let colon = words.iter().take(LONGEST + 1).position(|word| word == COLON)?;
    let may_state = |word: &String| {
        NAMES.contains(&**word) || colours::named(word).is_some() || harmless::is_about_grid(word)
    };
    let mut nickname =
        words[..colon].iter().filter(|it| *it != "rule" && !words[colon..].contains(it));
    (!nickname.any(may_state)).then(|| &words[colon + 1..])
}

impl<'a> SentenceReader<'a, '_> {
    fn sentence(
        &self,
        sentence: &'a str,
        words: &[String],
        last: &Understood<'a>,
    ) -> Option<Understood<'a>> {
        let clauses = words.split(|word| matches!(&**word, BREAK | COLON | "and"));
        let clauses: Vec<_> = clauses.filter(|it| !it.is_empty()).collect();
        (clauses.len() <= MOST_CLAUSES).then_some(())?;
        self.clauses(sentence, &clauses, last, &mut HashSet::new())
    }

    /// Takes as many clauses together as it can, and fewer if the rest then makes no sense.
    /// `failed` has the numbers of clauses that were left where nothing more made sense.
    fn clauses(
        &self,
        sentence: &'a str,
        clauses: &[&[String]],
        so_far: &Understood<'a>,
        failed: &mut HashSet<usize>,
    ) -> Option<Understood<'a>> {
        if clauses.is_empty() {
            return Some(so_far.clone());
        } else if failed.contains(&clauses.len()) {
            return None;
        }
        let read = (1..=clauses.len()).rev().find_map(|taken| {
            are_about_one_thing(&clauses[..taken]).then_some(())?;
            let words = clauses[..taken].iter().copied().flatten().map(String::as_str);
            let further = self.clause(sentence, &SentenceClause::of(words), so_far)?;
            self.clauses(sentence, &clauses[taken..], &further, failed)
        });
        failed.insert(clauses.len());
        read
    }

    fn clause(
        &self,
        sentence: &'a str,
        own: &SentenceClause,
        so_far: &Understood<'a>,
    ) -> Option<Understood<'a>> {
        let stated = || self.earlier.iter().chain(&so_far.statements);
        let subject = so_far.subject.iter().map(String::as_str);
        let continued =
            SentenceClause::of(own.words.iter().chain(&own.colours).copied().chain(subject));
        let refers_back = has_phrase(&own.words, "these|norepeat|mayrepeat") || so_far.goes_on;
        let has_new_subject = !own.colours.is_empty()
            || own.subject().any(|word| !so_far.subject.iter().any(|it| it == word));

        let (mut clause, mut statements) = (own, self.statements(sentence, own));
        // Under "Nabner lines:", "adjacent digits are not consecutive" is not about the whole grid.
        let is_under_heading = so_far.goes_on
            && stated()
                .last()
                .is_some_and(|it| it.is_heading && it.convention.look != ClueLook::Nothing);
        statements.retain(|it| {
            !is_under_heading
                || it.is_named
                || it.convention.look != ClueLook::Nothing
                || !own.words.contains(&"adjacent")
                || own.words.contains(&"orthogonal")
        });
        if statements.is_empty() && refers_back && !has_new_subject && !own.is_neutral() {
            (clause, statements) = (&continued, self.statements(sentence, &continued));
            statements.retain(|it| !it.is_heading);
        }
        let mut next = Understood { goes_on: true, ..so_far.clone() };
        if !statements.is_empty() {
            next.subject =
                clause.subject().chain(clause.colours.clone()).map(String::from).collect();
            next.statements.append(&mut statements);
            return Some(next);
        }
        let is_remark = |wording: &Wording| {
            let fits = |remark: &&str| wording.fit(own, remark, &self.highest).is_some();
            let is_about = |it: &StatedRule| {
                it.rule.name == wording.rule.name
                    && own.colours.iter().all(|name| it.colours.contains(name))
            };
            stated().any(is_about)
                && wording.convention.remarks.iter().any(fits)
                && !wording.is_turned_by(sentence)
        };
        let is_example = own.words == ["example"] && stated().next().is_some();
        if is_example || WORDINGS.iter().any(is_remark) {
            return Some(next);
        }
        next.subject.clear();
        let is_harmless = harmless::is_harmless(&own.words, !own.colours.is_empty(), self.layout);
        (is_harmless && (self.has_all_units || !has_phrase(&own.words, "row|column")))
            .then_some(next)
    }

    /// Each rule that a clause states. "A king's or a knight's move" states two.
    fn statements(&self, sentence: &'a str, clause: &SentenceClause) -> Vec<StatedRule<'a>> {
        let statement = |wording: &Wording| {
            let Wording { rule, convention, .. } = *wording;
            let mut phrases = convention.phrases.iter();
            let number = phrases.find_map(|phrase| wording.fit(clause, phrase, &self.highest));
            let is_heading = number.is_none();
            let number = number.or_else(|| wording.is_heading(clause).then(String::new))?;
            let value = match convention.value {
                ValueSource::Said(usual) if number.is_empty() => usual.into(),
                _ => number,
            };
            // Words such as "digits do not repeat" say nothing of any cell that is shaded.
            let is_shaded = has_phrase(&clause.words, "shaded");
            let is_pointed_out = is_shaded || !clause.colours.is_empty();
            if convention.look == ClueLook::Shading
                && !is_pointed_out
                && !wording.is_named_in(clause)
                || wording.is_turned_by(sentence)
            {
                return None;
            }
            let is_about_all =
                clause.words.starts_with(&["all", "line"]) && clause.colours.is_empty();
            let (colours, is_named) =
                (clause.colours.clone(), wording.is_named_in(clause) && !is_about_all);
            Some(StatedRule {
                rule,
                convention,
                colours,
                value,
                is_named,
                is_shaded,
                is_heading,
                sentence,
            })
        };
        WORDINGS.iter().filter_map(statement).collect()
    }
}

/// "White dots are consecutive, black dots" is not one statement, but "white and black dots" is.
fn are_about_one_thing(clauses: &[&[String]]) -> bool {
    let clauses = clauses.iter().map(|it| SentenceClause::of(it.iter().map(String::as_str)));
    let colours = clauses.filter(|it| it.subject().next().is_some()).map(|it| it.colours);
    let colours: Vec<_> = colours.filter(|it| !it.is_empty()).collect();
    colours.windows(2).all(|it| it[0] == it[1])
}

impl<'a> SentenceClause<'a> {
    fn of(words: impl Iterator<Item = &'a str>) -> Self {
        let mut clause = Self::default();
        for word in words {
            match colours::named(word) {
                Some(colour) if clause.colours.contains(&colour) => {}
                Some(colour) => clause.colours.push(colour),
                None => clause.words.push(word),
            }
        }
        clause
    }

    fn is_neutral(&self) -> bool {
        self.words.iter().all(|word| is_in(NEUTRAL, word))
    }

    /// What it is about: things that are drawn, and the names of rules.
    fn subject(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.words.iter().copied().filter(|word| is_in(SUBJECTS, word) || NAMES.contains(word))
    }
}
