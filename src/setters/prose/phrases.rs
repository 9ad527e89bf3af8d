//! How setters word each rule.
//!
//! A pattern is conditions on one sentence, joined by ` + `. A condition is phrases joined by `|`,
//! of which the sentence must have one or, after `!`, none. A phrase is whole words, or the start
//! of its last word if it ends in `*`. After `=` it must be the whole sentence.

/// What shows that a puzzle has a rule.
#[derive(Clone, Copy)]
pub(super) enum Encoded {
    /// One of the rules with these names.
    As(&'static [&'static str]),
    OneDiagonal,
    BothDiagonals,
    Windows,
}

pub(super) struct Mention {
    pub name: &'static str,
    pub said_by: &'static [&'static str],
    pub encoded: Encoded,
    /// The value of `--variant` that adds the rule.
    pub flag: Option<&'static str>,
}

const fn rule(
    name: &'static str,
    said_by: &'static [&'static str],
    encoded_as: &'static [&'static str],
) -> Mention {
    Mention { name, said_by, encoded: Encoded::As(encoded_as), flag: None }
}

const fn flag(name: &'static str, said_by: &'static [&'static str], encoded: Encoded) -> Mention {
    Mention { name, said_by, encoded, flag: Some(name) }
}

use Encoded::{As, BothDiagonals, OneDiagonal, Windows};

/// Rows with one name stand together.
pub(super) const MENTIONS: &[Mention] = &[
    flag(
        "anti-knight",
        &["antiknight*|anti knight*", "knight|knights + !sum*|total*|consecutive"],
        As(&["anti-knight"]),
    ),
    flag(
        "anti-king",
        &[
            "antiking*|anti king*|=king|king sudoku|touchless",
            "kings move*|king move*|king rule*|king constraint* + !sum*|total*|consecutive",
            "same|equal|identical + touch diagonally|touch each other + not|cannot|cant|never",
        ],
        As(&["anti-king"]),
    ),
    rule("a chess-move rule", &["knights move*|kings move* + sum*|total*|consecutive"], &[]),
    flag(
        "diagonal",
        &[
            "x sudoku|xsudoku|sudoku x|sudokux|diagonal sudoku|=x|=diagonals",
            "both diagonals|both main diagonals|both long diagonals|two main diagonals|\
             two diagonals|both marked diagonals + !sum*|may repeat|can repeat|whisper*|differ by",
        ],
        BothDiagonals,
    ),
    flag(
        "diagonal",
        &[
            "=diagonal|diagonal rule*|diagonal constraint*",
            "diagonal|diagonals + not repeat|cannot repeat|cant repeat|no repeat*|never repeat|\
             once|1 9|1 to 9|1 6|1 to 6|different|unique|distinct + \
             !sum*|may repeat|can repeat|king*|antiking|neighbo*|adjacent|touch*",
        ],
        OneDiagonal,
    ),
    flag("windoku", &["windoku*|hyper sudoku|hypersudoku|=hyper|window regions"], Windows),
    flag(
        "disjoint",
        &[
            "=disjoint|disjoint group*|disjoint set*|disjoint sudoku|disjoint rule*|\
             disjointgroup*|disjoint constraint*",
            "same position|same relative position + box*|region* + !clone*|cage*",
        ],
        As(&["disjoint"]),
    ),
    flag(
        "non-consecutive",
        &[
            "nonconsecutive|non consecutive|anti consecutive|anticonsecutive + \
             !line*|nabner*|cage*|diagonal*",
            "adjacent|adj|neighbo*|share an edge|sharing an edge + \
             not be consecutive|cannot be consecutive|cant be consecutive|not consecutive|\
             not contain consecutive|cannot contain consecutive|never consecutive|\
             not have consecutive|cannot have consecutive + !line*|cage*|diagonal*",
        ],
        As(&["non-consecutive", "negative-difference"]),
    ),
    rule("jigsaw", &["jigsaw*|irregular sudoku|irregular region*|=irregular"], &["jigsaw"]),
    rule("extra-region", &["extra region*|extraregion*"], &["extra-region", "windoku", CAGE]),
    rule("little-killer", &["little killer*|littlekiller*"], &["little-killer"]),
    rule(
        CAGE,
        &["killer|killers|killercage* + !little", "cage|cages + sum*|total*|add up"],
        &[CAGE, "sum"],
    ),
    rule("thermometer", &["thermo*"], &["thermometer", "slow-thermometer"]),
    rule(
        "arrow",
        &["=arrow|=arrows|arrow sudoku|arrow rule*", "arrow|arrows + sum* + circle*|bulb*|pill*"],
        &["arrow", "double-arrow"],
    ),
    rule("double-arrow", &["double arrow*|doublearrow*"], &["double-arrow"]),
    // Where all dots are given, a puzzle may have none of one colour.
    rule(
        "difference",
        &["white dot*|white kropki"],
        &["difference", "non-consecutive", "negative-difference"],
    ),
    rule("ratio", &["black dot*|black kropki"], &["ratio", "negative-ratio"]),
    rule("kropki", &["kropki*"], &["difference", "ratio", "negative-ratio", "non-consecutive"]),
    rule(
        "xv",
        &["xv|x v", "an x|a v + sum*|add*|total* + !x sum*"],
        &["xv", "negative-xv", "negative-sum"],
    ),
    rule("greater-than", &["inequalit*|greater than sign*|futoshiki"], &["greater-than"]),
    rule("sandwich", &["sandwich*"], &["sandwich"]),
    rule("x-sum", &["x sums|xsum*|x sum clue*|x sum sudoku|=x sum"], &["x-sum"]),
    rule("skyscraper", &["skyscraper*"], &["skyscraper"]),
    rule("numbered-room", &["numbered room*"], &["numbered-room"]),
    rule("renban", &["renban*"], &["renban"]),
    rule("nabner", &["nabner*"], &["nabner"]),
    rule("whisper", &["whisper*"], &["whisper"]),
    rule("palindrome", &["palindrom*"], &["palindrome"]),
    rule("between-line", &["between line*|betweenline*"], &["between-line"]),
    rule("lockout", &["lockout*"], &["lockout"]),
    rule("region-sum-line", &["region sum*|regionsum*"], &["region-sum-line", "equal-sums"]),
    rule("zipper-line", &["zipper*"], &["zipper-line"]),
    rule("modular-line", &["modular line*"], &["modular-line", "group-line"]),
    rule("entropic-line", &["entropic line*|entropy line*"], &["entropic-line", "group-line"]),
    rule("global-entropy", &["global entrop*"], &["global-entropy", "global-groups"]),
    rule("quadruple", &["quadruple*|quads"], &["quadruple"]),
    rule("clone", &["clone*"], &["clone", "same-values"]),
    rule("fortress", &["fortress*"], &["maximum", "minimum"]),
    rule("indexer", &["indexer*|indexing"], &["row-indexer", "column-indexer", "box-indexer"]),
    rule("look-and-say", &["look and say"], &["look-and-say"]),
    rule("counting-circles", &["counting circle*"], &["counting-circles"]),
    rule("a magic square", &["magic square*"], &["sum", "equal-sums"]),
    rule("full-rank", &["full rank"], &["full-rank"]),
    rule("chaos construction", &["chaos construction"], &["chaos-construction"]),
    rule("a shading or loop rule", &["yin yang|nurikabe|masyu|yajilin|slitherlink"], &[]),
    rule("cells that change a value", &["doubler*|negator*|schrodinger*|schrödinger*"], &[]),
];

const CAGE: &str = "killer-cage";

/// `sentence` is words with a space on either side of each.
pub(super) fn fits(pattern: &str, sentence: &str) -> bool {
    pattern.split(" + ").all(|condition| match condition.strip_prefix('!') {
        Some(phrases) => !phrases.split('|').any(|it| places(it, sentence).next().is_some()),
        None => {
            let is_affirmed = |phrase| places(phrase, sentence).any(|at| !is_denied(sentence, at));
            condition.split('|').any(is_affirmed)
        }
    })
}

/// Where a phrase starts in a sentence.
fn places<'a>(phrase: &'a str, sentence: &'a str) -> impl Iterator<Item = usize> + 'a {
    let words = phrase.trim_start_matches('=').trim_end_matches('*');
    sentence.match_indices(words).map(|(at, _)| at).filter(move |&at| {
        let (before, after) = (&sentence[..at], &sentence[at + words.len()..]);
        let is_alone = before == " " && after == " ";
        let ends_well = phrase.ends_with('*') || after.starts_with(' ');
        before.ends_with(' ') && ends_well && (is_alone || !phrase.starts_with('='))
    })
}

/// "No anti-knight", or "the knight's move rule does not apply".
fn is_denied(sentence: &str, at: usize) -> bool {
    const BEFORE: [&str; 5] = [" no ", " without ", " not a ", " not an ", " without the "];
    const AFTER: [&str; 5] =
        [" not apply ", " doesnt apply ", " dont apply ", " not used ", " not in effect "];
    let before = &sentence[..at];
    let before = before.strip_suffix("anti ").unwrap_or(before);
    // "No knight's move may join equal digits" states the rule.
    let forbids = [" may ", " can ", " contain"].iter().any(|word| sentence[at..].contains(word));
    let near = &sentence[at..sentence.floor_char_boundary(at + 50)];
    (BEFORE.iter().any(|words| before.ends_with(words)) && !forbids)
        || AFTER.iter().any(|words| near.contains(words))
}
