//! Wording that adds no rule: the rules of Sudoku itself, fog, and thanks.

use super::statements::{has_phrase, is_in};
use crate::model::{Layout, UnitKind};
use crate::rules::LABELS;

/// Any of these clauses may have these words.
const COMMON: &str = "digit show given these normal sudoku rule apply grid";
const UNITS: &str = "range row column box region boxsize all once norepeat or same exactly different \
                     border thick bold heavy set complete irregular jigsaw";
const MARKS: &str = "possible dot kropki x v xv or line pair clue circle square differ inequality \
                     sign arrow may other both colour color";
const FOG: &str = "somewhere covering cover covered fog putting dynamically maybe too own immediate \
 neighbourhood neighborhood task additional gradually fully visible see then down partially partly mostly most some clear cleared clearing lift \
                   remove removed reveal revealed revealing correct correctly touch adjacent clue \
                   more other region boxsize may dynamic initially start hidden hide under segment \
                   light away possibly potentially elsewhere or all when if further new information \
                   disperse dispel nearby only sometimes beneath behind \
                   obscured shrouded uncover entire necessary";

/// What a clause must have, and what else it may.
const CLAUSES: &[(&str, &str)] = &[
    ("sudoku|rule", "irregular jigsaw"),
    ("range|once|norepeat row|column|box|region", UNITS),
    ("range all|grid", ""),
    ("range digit", ""),
    ("all clue normal", ""),
    ("not all given", MARKS),
    ("not negative", "there"),
    ("absence not information", MARKS),
    ("different solution", ""),
    ("solved|solvable logic|logically", "may purely alone"),
    ("line|arrow|thermo|cage may branch|overlap|visit", "or other some"),
    (
        "other|unmarked may consecutive|ratio|sum",
        "adjacent orthogonal pair or 1 2 5 10 ratio consecutive dot letter x v xv",
    ),
    ("line|arrow|thermo|palindrome|doublearrow|regionsum straight", "all line not bend"),
    ("line|arrow|thermo|regionsum not branch|overlap|turn", "line or visit intersection"),
    ("cosmetic|aesthetic|decoration|decorative", "only purely shaded colour color background"),
    ("mayrepeat ifallowed", "other line"),
    ("fog", FOG),
    ("correct reveal|clear", FOG),
    ("not guessing|guess|guesswork|bifurcation|bifurcating", "require required needed necessary"),
];

/// A sentence with one of these, and nothing about the grid, is small talk.
const SMALL_TALK: &str = "i my me our \
thank thanks enjoy luck fun happy birthday dedicated inspired memory \
                          congratulation merry welcome hope feedback tested tester testing credit \
                          copyright http https www tribute honor honour cheer solving video \
                          originally published exported com created featured dedicate";
const ABOUT_THE_GRID: &str = "digit cellname row column box region grid line cage sum product odd even \
                              prime adjacent orthogonal diagonal diagonally touch consecutive repeat \
                              norepeat mayrepeat same different differ larger smaller corner middle \
                              circle square dot arrow thermo shaded clue knight king range count \
                              not only except symmetric symmetry rule loop double atleast outside \
                              liar lying false wrong invalid doubler negator hidden secret \
                              increase decrease high low nonconsecutive antiknight antiking";

/// Whether a clause says only what the layout already has, or nothing about the solution.
pub(super) fn is_harmless(words: &[&str], has_colour: bool, layout: &Layout) -> bool {
    let size = layout.size().to_string();
    let is_about_regions =
        has_phrase(words, "box|region|sudoku") && !has_phrase(words, "fog|correct|mayrepeat");
    let has = |kind| layout.units().iter().any(|unit| unit.kind == kind);
    let has_regions =
        has(UnitKind::Box) || has(UnitKind::Region) || layout.extra_group(LABELS).is_some();
    let fits = |&(phrase, others): &(&str, &str)| {
        let is_units = others == UNITS;
        let allows = |word: &&str| {
            [phrase, others, COMMON].iter().any(|list| is_in(list, word))
                || (is_units && *word == size)
        };
        has_phrase(words, phrase) && words.iter().all(allows) && (!has_colour || others == MARKS)
    };
    // "All Vs are given, but not all Xs" has a rule in it, and so has "not all given dots apply".
    let count = |word: &str| words.iter().filter(|it| **it == word).count();
    if has_phrase(words, "not all") && (count("all") > count("not") || count("apply") > 0) {
        return false;
    }
    let lacks_jigsaw = has_phrase(words, "jigsaw|irregular") && has(UnitKind::Box);
    !lacks_jigsaw
        && (!is_about_regions || (has_regions && has(UnitKind::Row)))
        && CLAUSES.iter().any(fits)
}

/// "1-9 in each row and column" leaves the boxes in doubt, unless the text speaks of them elsewhere.
pub(super) fn names_all_units(text: &[&str], layout: &Layout) -> bool {
    let has_only_lines =
        layout.units().iter().all(|it| !matches!(it.kind, UnitKind::Box | UnitKind::Region));
    has_phrase(text, "sudoku|rule")
        || has_phrase(text, "row column")
            && (has_only_lines || has_phrase(text, "box|region|boxsize"))
}

pub(super) fn is_about_grid(word: &str) -> bool {
    /// A larger number is more likely a year or a count of puzzles than a total.
    const LARGEST_TOTAL: u8 = 99;
    is_in(ABOUT_THE_GRID, word) || word.parse::<u8>().is_ok_and(|it| it <= LARGEST_TOTAL)
}

/// Whether words say something of digits or cells that the rules of Sudoku itself do not need.
#[cfg(feature = "pictures")]
pub(super) fn speaks_of_digits(words: &[String]) -> bool {
    const IN_ANY_BOOK: &str = "digit cellname row column box region grid line square repeat norepeat \
                               same different range not only rule clue smaller larger count";
    let has = |list: &str| words.iter().any(|word| is_in(list, word));
    let is_further = |word: &String| is_in(ABOUT_THE_GRID, word) && !is_in(IN_ANY_BOOK, word);
    has("digit range cage circle dot shaded") && words.iter().any(is_further)
        || has("digit") && has("line clue") && !has("column")
}

pub(super) fn is_small_talk(words: &[String]) -> bool {
    words.iter().any(|word| is_in(SMALL_TALK, word)) && !words.iter().any(|it| is_about_grid(it))
}
