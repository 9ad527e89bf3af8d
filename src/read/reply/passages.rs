//! A prompt cut into passages, each with the signs that it may state a rule.
//!
//! A *passage* is a sentence, a line, a member of a JSON object, or an object that has cells.

use std::ops::{BitOr, Range};

use memchr::memmem;

use crate::drawing::other_languages;

/// Kinds of word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Signs(u32);

impl Signs {
    pub(super) const NONE: Self = Self(0);
    /// A word that only variants use.
    const NAME: Self = Self(1);
    pub(super) const CAGE: Self = Self(1 << 1);
    /// The boxes are not the usual ones.
    pub(super) const REGIONS: Self = Self(1 << 2);
    const ARITHMETIC: Self = Self(1 << 3);
    const NEIGHBOURS: Self = Self(1 << 4);
    /// A word that rules use, but so do instructions.
    const RELATION: Self = Self(1 << 5);
    const GRID: Self = Self(1 << 6);
    const DEMAND: Self = Self(1 << 7);
    pub(super) const CELL_NAME: Self = Self(1 << 8);
    /// `(0, 1)`, which may be a cell.
    pub(super) const NUMBER_PAIR: Self = Self(1 << 9);
    /// How a mark looks, or where it is.
    const DRAWN: Self = Self(1 << 10);
    pub(super) const VARIANT: Self = Self(1 << 11);
    const FURTHER: Self = Self(1 << 12);
    const RULE: Self = Self(1 << 13);
    const REPEAT: Self = Self(1 << 14);
    const PERMISSION: Self = Self(1 << 15);
    /// It speaks of the reply, or of keeping the givens.
    const TASK: Self = Self(1 << 16);
    const COMPARISON: Self = Self(1 << 17);

    /// Whether it has any of these.
    pub(super) fn has(self, signs: Self) -> bool {
        self.0 & signs.0 != 0
    }
}

impl BitOr for Signs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a row adds up to at the usual sizes, which is no further rule.
const ROW_TOTALS: [&[u8]; 4] = [b"10", b"21", b"45", b"136"];

/// What a word in lower case is a sign of, given the one before it.
#[rustfmt::skip]
fn signs_of(before: &[u8], word: &[u8]) -> Signs {
    match word {
        b"cage" | b"cages" | b"killer" | b"jaula" | b"jaulas" | b"gaiola" => Signs::CAGE,
        b"jigsaw" | b"irregular" | b"squiggly" | b"nonomino" => Signs::REGIONS,
        b"latin" if !matches!(before, b"a" | b"of") => Signs::REGIONS,
        b"thermo" | b"thermos" | b"thermometer" | b"thermometers" | b"arrow" | b"arrows"
        | b"knight" | b"knights" | b"king" | b"kings" | b"antiknight" | b"antiking"
        | b"nonconsecutive" | b"kropki" | b"whisper" | b"whispers" | b"renban" | b"palindrome"
        | b"palindromes" | b"sandwich" | b"skyscraper" | b"skyscrapers" | b"windoku" | b"hyper"
        | b"hypersudoku" | b"disjoint" | b"futoshiki" | b"inequality" | b"inequalities" | b"xv"
        | b"parity" | b"sudokux" | b"xsudoku" | b"quadruple" | b"quadruples" | b"kenken"
        | [b'd', b'i', b'a', b'g', b'o', b'n', ..] => Signs::NAME,
        b"x" if before == b"sudoku" => Signs::NAME,
        b"sudoku" if before == b"x" => Signs::NAME,
        b"consecutive" if before == b"non" => Signs::NAME,
        b"regions" if before == b"extra" => Signs::NAME,
        b"sum" | b"sums" | b"product" | b"odd" | b"prime" => Signs::ARITHMETIC,
        b"up" if matches!(before, b"add" | b"adds" | b"adding") => Signs::ARITHMETIC,
        b"even" if matches!(before, b"be" | b"is" | b"are" | b"an" | b"all") => Signs::ARITHMETIC,
        b"digit" | b"digits" | b"numbers" if before == b"even" => Signs::ARITHMETIC | Signs::GRID,
        b"adjacent" | b"neighbouring" | b"neighboring" | b"neighbours" | b"neighbors"
        | b"orthogonally" | b"shaded" | b"circled" | b"increase" | b"decrease" | b"increasing"
        | b"decreasing" | b"ascending" | b"descending" => Signs::NEIGHBOURS,
        b"greater" | b"larger" | b"less" | b"higher" | b"bigger" => Signs::COMPARISON,
        b"than" if matches!(before, b"smaller" | b"lower") => Signs::COMPARISON,
        b"corners" => Signs::NEIGHBOURS | Signs::GRID,
        b"corner" if matches!(before, b"a" | b"any" | b"each" | b"every") => Signs::NEIGHBOURS | Signs::GRID,
        b"corner" | b"centre" | b"center" | b"central" | b"middle" | b"edge"
        | b"edges" | b"opposite" | b"symmetric" | b"symmetrical" | b"mirror" | b"touch"
        | b"touching" | b"apart" | b"total" | b"totals" | b"double" | b"half"
        | b"divisible" | b"differ" | b"difference" | b"equal" | b"same" | b"consecutive" => Signs::RELATION,
        b"answer" | b"output" | b"reply" | b"response" | b"format" | b"reasoning" | b"solution"
        | b"given" | b"givens" | b"original" | b"initial" => Signs::TASK,
        b"cell" | b"cells" | b"digit" | b"digits" | b"number" | b"numbers" | b"value" | b"values"
        | b"row" | b"rows" | b"column" | b"columns" | b"squares" => Signs::GRID,
        b"must" | b"cannot" | b"never" | b"not" | b"no" | b"should" | b"t" => Signs::DEMAND,
        b"coords" | b"location" | b"color" | b"shape" => Signs::DRAWN,
        b"region" if before.is_empty() => Signs::DRAWN,
        b"variant" => Signs::VARIANT,
        b"additional" | b"extra" | b"special" | b"further" => Signs::FURTHER,
        b"rule" | b"rules" | b"constraint" | b"constraints" => Signs::RULE,
        b"repeat" | b"repeats" | b"repeated" => Signs::REPEAT,
        b"may" | b"can" | b"allowed" => Signs::PERMISSION,
        [b'r', b'0'..=b'9', .., b'0'..=b'9'] if word.contains(&b'c') => Signs::CELL_NAME,
        _ if other_languages::is_rule_word(word) => Signs::NAME,
        _ => Signs::NONE,
    }
}

/// The signs that a word takes back from the one before it.
fn taken_back(before: &[u8], word: &[u8]) -> Signs {
    match (before, word) {
        (b"same", b"row" | b"column" | b"number" | b"digit") => Signs::RELATION,
        (b"than", [b'0'..=b'9', ..]) => Signs::COMPARISON,
        (b"up", b"your") => Signs::ARITHMETIC,
        _ => Signs::NONE,
    }
}

pub(super) struct Passage<'a> {
    pub span: Range<usize>,
    pub text: &'a [u8],
    pub signs: Signs,
    /// It stands under a heading such as `## Rules`.
    pub is_under_rules: bool,
}

impl Passage<'_> {
    pub(super) fn states_a_rule(&self) -> bool {
        let has = |signs| self.signs.has(signs);
        let about_cells = Signs::ARITHMETIC
            | Signs::NEIGHBOURS
            | Signs::RELATION
            | Signs::COMPARISON
            | Signs::DRAWN;
        has(Signs::NAME | Signs::CAGE | Signs::REGIONS)
            || has(Signs::CELL_NAME) && has(about_cells)
            || has(Signs::ARITHMETIC) && has(Signs::GRID | Signs::NUMBER_PAIR)
            || has(Signs::NEIGHBOURS) && has(Signs::GRID) && has(Signs::DEMAND)
    }

    /// "The corners must differ", but also "There must be 81 digits in total".
    pub(super) fn may_state_a_rule(&self) -> bool {
        let has = |signs| self.signs.has(signs);
        let relates = has(Signs::RELATION | Signs::NEIGHBOURS) && has(Signs::DEMAND);
        (relates || has(Signs::COMPARISON) && has(Signs::GRID)) && !has(Signs::TASK)
    }

    pub(super) fn announces_a_rule(&self) -> bool {
        let has = |signs| self.signs.has(signs);
        (has(Signs::VARIANT) || has(Signs::FURTHER) && has(Signs::RULE)) && !has(Signs::DEMAND)
    }

    /// "Digits may repeat."
    pub(super) fn may_alter_a_rule(&self) -> bool {
        let has = |signs| self.signs.has(signs);
        has(Signs::REPEAT) && has(Signs::PERMISSION) && !has(Signs::DEMAND)
    }
}

/// Whether a name, such as that of a column, is one that only a variant's data would have.
pub fn names_a_rule(name: &str) -> bool {
    signs_in(&name.to_ascii_lowercase().into_bytes())
        .has(Signs::NAME | Signs::CAGE | Signs::REGIONS)
}

/// The passages in some parts of a text. Where the rules have a heading of their own, the sections
/// on format and the tips are left out, since they speak of rules that the puzzle need not have.
pub(super) fn of<'a>(text: &'a [u8], parts: &[Range<usize>]) -> Vec<Passage<'a>> {
    #[derive(Clone, Copy, PartialEq)]
    enum Section {
        Rules,
        Advice,
        Other,
    }
    let lower = text.to_ascii_lowercase();
    let (mut all, mut section) = (Vec::new(), Section::Other);
    for span in parts.iter().flat_map(|part| spans(&lower, part.clone())) {
        let words = lower[span.clone()].trim_ascii();
        let is_heading = words.starts_with(b"#");
        if is_heading {
            let has = |word: &str| memmem::find(words, word.as_bytes()).is_some();
            section = match () {
                () if has("format") || has("tips") => Section::Advice,
                () if has("rules") => Section::Rules,
                () => Section::Other,
            };
        }
        if words.iter().any(u8::is_ascii_alphanumeric) || !words.is_ascii() {
            let is_under_rules = section == Section::Rules && !is_heading;
            let text = text[span.clone()].trim_ascii();
            all.push((Passage { span, text, signs: signs_in(words), is_under_rules }, section));
        }
    }
    let has_rules = all.iter().any(|(_, section)| *section == Section::Rules);
    all.retain(|(_, section)| !has_rules || *section != Section::Advice);
    all.into_iter().map(|(passage, _)| passage).collect()
}

fn spans(text: &[u8], within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let (text, mut start) = (&text[..within.end], within.start);
    std::iter::from_fn(move || {
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let is_in_object = start > 0 && text[start - 1] == b'{';
        let length = is_in_object.then(|| object_with_cells(rest)).flatten();
        let length = length.or_else(|| (0..rest.len()).find(|&at| ends_a_passage(rest, at)));
        let span = start..start + length.unwrap_or(rest.len());
        start = span.end + 1;
        Some(span)
    })
}

/// The length of an object's members, if they name cells and hold no other object.
fn object_with_cells(members: &[u8]) -> Option<usize> {
    let end = memchr::memchr2(b'{', b'}', members).filter(|&at| members[at] == b'}')?;
    let has = |key: &&[u8]| memmem::find(&members[..end], key).is_some();
    [&b"cells"[..], b"coords"].iter().any(has).then_some(end)
}

fn ends_a_passage(text: &[u8], at: usize) -> bool {
    match text[at] {
        b'\n' | b'!' | b'?' | b';' | b'{' | b'}' => true,
        b'.' => {
            text.get(at + 1).is_none_or(u8::is_ascii_whitespace) && !text[..at].ends_with(b"e.g")
        }
        b':' | b',' => {
            at > 0 && text[at - 1] == b'"' && text[at..].starts_with(b", \"") | (text[at] == b':')
        }
        _ => false,
    }
}

fn signs_in(passage: &[u8]) -> Signs {
    let words = passage.split(|byte| !byte.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let (mut signs, mut before, mut count) = (Signs::NONE, &b""[..], 0);
    let (mut has_row_total, mut has_each) = (false, false);
    for word in words {
        signs = signs | signs_of(before, word);
        if word[0].is_ascii_digit() && before.first().is_some_and(u8::is_ascii_digit) {
            signs = signs | Signs::NUMBER_PAIR;
        }
        // "Greater than 4" may state the range of the digits, but not of one cell.
        if !signs.has(Signs::CELL_NAME) || before != b"than" {
            signs.0 &= !taken_back(before, word).0;
        }
        has_row_total |= ROW_TOTALS.contains(&word);
        has_each |= matches!((before, word), (b"each" | b"every", b"row"));
        (before, count) = (word, count + 1);
    }
    if has_row_total && has_each {
        signs.0 &= !Signs::ARITHMETIC.0;
    }
    // A heading over a map of regions.
    if count == 1 && before == b"regions" {
        signs = signs | Signs::REGIONS;
    }
    if signs.has(Signs::CELL_NAME) && compares_cells(passage) {
        signs = signs | Signs::RELATION;
    }
    if other_languages::has_rule_word_with_other_letters(passage) {
        signs = signs | Signs::NAME;
    }
    signs
}

/// `r1c1 + r1c2` or `r1c1 < r1c2`.
fn compares_cells(passage: &[u8]) -> bool {
    let is_between_cells = |at: usize| {
        passage[..at].trim_ascii_end().last().is_some_and(u8::is_ascii_digit)
            && matches!(passage[at + 1..].trim_ascii_start(), [b'r', b'0'..=b'9', ..])
    };
    (0..passage.len()).any(|at| b"+<>=".contains(&passage[at]) && is_between_cells(at))
}
