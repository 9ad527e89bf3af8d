//! "This puzzle has no solution", in the ways that people and models say it.

use std::ops::Range;

use super::words::{is_among, words};

const ADJECTIVES: &[&str] =
    &["a", "any", "consistent", "correct", "feasible", "legal", "possible", "sudoku", "valid"];
/// `t` is what is left of "doesn't".
const NOT: &[&str] = &["not", "t", "cannot", "never"];
const SUPPOSING: &[&str] = &[
    "assume",
    "assuming",
    "doubt",
    "either",
    "else",
    "if",
    "may",
    "maybe",
    "mean",
    "might",
    "other",
    "otherwise",
    "perhaps",
    "seemed",
    "suppose",
    "thought",
    "unless",
    "when",
    "whether",
    "would",
];
/// "I do not think that", "it is not true that".
const HOLDING: &[&str] = &["believe", "claim", "say", "sure", "think", "true"];
const CONCLUDING: &[&str] = &["hence", "so", "therefore", "thus"];

pub(super) struct Denial {
    pub sentence: Range<usize>,
    /// The sentence starts by supposing something, so it may speak of one branch of a search.
    pub ends_an_argument: bool,
}

/// The last sentence that says whether there is a solution, if it says that there is none.
pub(super) fn last(text: &[u8]) -> Option<Denial> {
    let mut end = text.len();
    for sentence in text.rsplit(|byte| matches!(byte, b'.' | b'!' | b'?' | b'\n')) {
        let span = end - sentence.len()..end;
        let is_question = text.get(end) == Some(&b'?');
        end = span.start.saturating_sub(1);
        if is_question || !may_speak_of_solving(sentence) {
            continue;
        }
        let lower = sentence.to_ascii_lowercase();
        let words: Vec<&[u8]> = words(&lower).collect();
        let said = (0..words.len()).rev().find_map(|at| Some((at, denies(&words, at)?)));
        let Some((at, is_denial)) = said else { continue };
        let doubts = |pair: &[&[u8]]| is_among(pair[0], NOT) && is_among(pair[1], HOLDING);
        let supposes = |words: &[&[u8]]| {
            words.iter().any(|word| is_among(word, SUPPOSING)) || words.windows(2).any(doubts)
        };
        let conclusion = words[..at].iter().rposition(|word| is_among(word, CONCLUDING));
        if !supposes(&words[conclusion.unwrap_or(0)..at]) && !is_qualified(&words[at + 1..]) {
            let ends_an_argument = supposes(&words[..at]);
            return is_denial.then_some(Denial { sentence: span, ends_an_argument });
        }
    }
    None
}

/// Spares most sentences the cost of being cut into words.
fn may_speak_of_solving(sentence: &[u8]) -> bool {
    let is_at = |at: usize| {
        let three = sentence.get(at.wrapping_sub(1)..at + 2).unwrap_or_default();
        three.eq_ignore_ascii_case(b"sol") || three.eq_ignore_ascii_case(b"pos")
    };
    memchr::memchr2_iter(b'o', b'O', sentence).any(is_at)
}

/// Whether the phrase around one word denies that there is a solution, or affirms it.
fn denies(words: &[&[u8]], at: usize) -> Option<bool> {
    let (before, after) = (&words[..at], &words[at + 1..]);
    let is_not = |word: &[u8]| is_among(word, NOT);
    let is_negated = before.last().is_some_and(|word| is_not(word));
    let is_false = matches!(after, [b"false" | b"no", ..]);
    match words[at] {
        b"solution" | b"solutions" => {
            let adjectives = before.iter().rev().take(3).take_while(|it| is_among(it, ADJECTIVES));
            match (&before[..at - adjectives.count()], after) {
                // That is giving up.
                ([.., b"find" | b"found" | b"see", b"no"] | [.., b"i", b"have", b"no"], _) => None,
                ([.., b"i", _, _, b"have"] | [.., b"i", _, b"have"], _) => None,
                ([.., b"no" | b"zero"], _) => Some(!is_false),
                ([.., not, b"have" | b"admit" | b"exist"], _) if is_not(not) => Some(true),
                ([.., b"there", _, not], _) if is_not(not) => Some(true),
                (_, [_, not, b"exist", ..]) if is_not(not) => Some(true),
                (_, [b"exists", ..]) => Some(matches!(after, [_, b"false" | b"no", ..])),
                ([.., b"has" | b"have"] | [.., b"there", b"is"], _) => Some(is_false),
                _ => None,
            }
        }
        b"unsolvable" | b"insoluble" => Some(!is_negated && !is_false),
        b"solvable" => Some(is_negated || is_false),
        b"solved" => matches!(before, [.., not, b"be"] if is_not(not)).then_some(true),
        b"impossible" => match (before, after) {
            ([.., b"puzzle" | b"sudoku", b"is"], _) | ([] | [b"text"], []) => Some(true),
            (_, [b"to", b"solve" | b"complete", ..]) => Some(!is_negated),
            _ => None,
        },
        _ => None,
    }
}

/// "No solution other than this", "cannot be solved without guessing", "unsolvable if".
fn is_qualified(after: &[&[u8]]) -> bool {
    const AT_ONCE: &[&str] =
        &["besides", "by", "except", "or", "other", "uniquely", "using", "without", "yet"];
    let next =
        after.iter().find(|word| !is_among(word, &["exists", "exist", "is", "found", "possible"]));
    let mut clause = after.iter().take_while(|word| !is_among(word, &["because", "since", "as"]));
    next.is_some_and(|word| is_among(word, AT_ONCE))
        || clause.any(|word| is_among(word, &["if", "unless", "when", "me"]))
}
