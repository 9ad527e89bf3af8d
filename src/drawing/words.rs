//! A sentence as the few plain words that conventions are written in.
//!
//! Fillers are left out and synonyms become one word. A word that is not known here stays as it
//! is, and since no convention has it, the clause that holds it is not understood.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::model::{Cell, Layout};

/// Stands between clauses, for a comma, a bracket or a word such as "but".
pub(super) const BREAK: &str = ",";
/// Stands for a colon or a dash, which may follow a heading.
pub(super) const COLON: &str = ":";

/// A plain word, and what it stands for. Plurals need not be listed.
const SYNONYMS: &[(&str, &str)] = &[
    (
        "",
        "as per|emerging|emerge|extending|leaving|come|coming|originating|need be|re|regarding|that is why|for the avoidance of doubt|for clarity|simultaneously|either side of|following|valid|much|\
a|an|the|of|in|into|on|onto|along|alongside|within|inside|at|to|by|with|from|for|is|are|\
          be|been|being|will|must|shall|should|has|have|having|need to|contain|containing|\
          contained|hold|holding|include|consist|comprise|feature|that|thats|it|its|itself|their|\
          them|there|do|does|also|additionally|in addition|furthermore|then|so|as|each other|\
          one another|place|placed|placing|put|enter|entered|fill|filled|appear|appearing|lie|\
          lying on|occur|written|printed|located|found|please|note|nb|such that|chess|strictly|\
          through|any|form|forming|make|making|up|drawn|always|use|using|occupy|occupied|take|\
          you|your|we|puzzle|respective|itll|here|just|simply|still|thus|therefore|directly|\
          immediately|numerically|arranged|exist|present|get|go|stand|sit|themselves|s",
    ),
    (
        BREAK,
        "but|while|whilst|whereas|which|ie|i e|that is to say|in other words|meaning|however|\
             where|whose",
    ),
    (
        "example",
        "ex|ie if|i e if|that is if|that is , if|ie , if|i e , if|because|\
eg|e g|for example|for instance|such as|example",
    ),
    ("digit", "digit|number|value|cell|numeral|entry|entries|integer|empty cell"),
    ("count", "number of|how many|count|counting|that many"),
    (
        "show",
        "say|act as|\
show|showing|give|giving|indicate|indicating|represent|denote|tell|mean|mark|equal to|\
              equals|must equal|specify|specifies|display|signify|signifies|identify|identifies",
    ),
    (
        "given",
        "given|shown|indicated|marked|provided|displayed|specified|stated|denoted|\
               represented|outlined|labelled|labeled|designated",
    ),
    (
        "join",
        "across|\
join|joined|joining|connect|connected|connecting|separate|separated|seperated|\
              separating|link|linked|linking|attached|associated|corresponding|adjoining",
    ),
    ("these", "these|those|they|such|this"),
    ("all", "all|each|every"),
    ("normal", "normal|standard|classic|usual|regular|ordinary|basic|traditional|typical"),
    ("sudoku", "sudoku|suduko|soduku"),
    ("rule", "rule|ruleset|constraint|variant"),
    ("apply", "apply|applies|follow|in effect|obey"),
    (
        "not",
        "not|no|never|cannot|cant|dont|doesnt|mustnt|wont|without|non|none|neither|nor|isnt|arent",
    ),
    ("may", "may|can|might|could"),
    ("allowed", "allowed|permitted|allow|permit|fine|ok|okay"),
    (
        "ifallowed",
        "as long as permitted|as long as allowed|if the rules allow|\
if allowed|when allowed|where allowed|if permitted|where permitted|as allowed|\
                   when permitted|if otherwise allowed|if otherwise permitted|if other rules allow|\
                   as long as they follow|if they follow|subject to|if possible|provided they follow",
    ),
    (
        "ifgiven",
        "if given|where known|if known|when shown|where present|when present|if it has one|if shown|if provided|where given|when given|if present|if there is one|\
                 if one is given|if any|where provided|when provided|if indicated|where shown",
    ),
    ("repeat", "repeat|repeated|repeating|repetition|duplicate|duplicated|more than once"),
    ("norepeat", "nonrepeating|not appear twice|not occur twice|cannot appear twice"),
    ("once", "once|exactly once|once each|one time|one of each|only once"),
    ("different", "different|distinct|unique|vary"),
    ("differ", "differ|difference|differing"),
    ("same", "same|identical|equal|matching"),
    ("sum", "sum|summing|summed|add|adding|added|total|totalling|totaling"),
    ("product", "product|multiply|multiplies|multiplied|multiplying"),
    ("atleast", "at least|or more|or greater|or higher|or larger|minimum|no less than"),
    (
        "adjacent",
        "adjacent|neighbouring|neighboring|neighbour|neighbor|next to|successive|beside|\
                  side by side",
    ),
    (
        "orthogonal",
        "share a border|sharing a border|\
orthogonal|orthogonally|share an edge|sharing an edge|share a side|sharing a side|\
                    domino|dominoes|horizontally or vertically|vertically or horizontally",
    ),
    (
        "touch",
        "touch|touching|touches|touched|surround|surrounding|surrounded|around|overlapped|\
               covered by",
    ),
    ("consecutive", "consecutive|sequential|consecutively"),
    ("nonconsecutive", "non consecutive|nonconsecutive|anti consecutive"),
    ("set", "set|sequence|series|run|group|string|collection"),
    (
        "anyorder",
        "regardless of order|\
any order|some order|not necessarily in order|no particular order|\
                  not in any particular order|do not necessarily appear in order|arbitrary order|\
                  random order|any arrangement",
    ),
    ("increase", "increase|increasing|ascend|ascending|rise|rising|grow|get larger|get bigger"),
    ("decrease", "decrease|decreasing|fall|descend"),
    (
        "frombulb",
        "from the bulb|from bulb|from a bulb|from its bulb|from their bulb|at the bulb|\
                  from the round bulb|at the round bulb|from the circle to|from the round end|from the circular end",
    ),
    ("fromtip", "from the tip|from tip|from its tip"),
    ("tip", "tip|endpoint|end point|end"),
    ("start", "start|starting|beginning|begin|moving|move away|going|away"),
    ("double", "double|twice|half|two times"),
    ("larger", "larger|greater|higher|bigger|largest|taller"),
    ("smaller", "smaller|lower|less|lesser|smallest|shorter"),
    ("small", "small|little|tiny"),
    ("middle", "middle|medium|mid|centre|center|central"),
    (
        "corner",
        "leftmost cell in the top row|leftmost cell of its top row|upper left hand|top left hand|left corner|\
corner|top left|upper left|left hand|top lefthand|upper lefthand|leftmost",
    ),
    ("box", "box|boxes|block"),
    ("region", "region|area|shape|zone"),
    ("border", "border|boundary|boundaries"),
    ("divide", "divide|divided|split|cut|break|broken|partition"),
    ("segment", "segment|section|part|piece|portion"),
    ("visit", "visit|visited|pass|passes|passing|cross|crosses|it enters|travel"),
    ("read", "read|reading"),
    (
        "bothways",
        "backwards as it does forwards|forwards as it does backwards|from both ends|from either end|from each end|forward and backward|\
forwards and backwards|backwards and forwards|forwards or backwards|both directions|\
                  either direction|both ways|each way|either way|each direction|forwards as backwards|\
                  backwards as forwards|backwards or forwards",
    ),
    ("downward", "left to right|top to bottom|downward|top down"),
    (
        "equidistant",
        "equal distance|same distance|equidistant|equally distant|equally far|equally spaced",
    ),
    (
        "first",
        "next to the clue|\
first|nearest|closest",
    ),
    ("see", "see|seen|visible|looking|viewed"),
    ("outside", "outside|outer|external"),
    ("possible", "possible|necessarily"),
    ("shaded", "shaded|coloured|colored|highlighted|tinted|opaque|solid|shading"),
    ("circle", "circle|circled|circular"),
    (
        "pill",
        "capsule|\
pill|oval",
    ),
    ("line", "line|path"),
    ("cage", "cage|caged"),
    ("grey", "grey|gray|silver"),
    ("green", "green|lime|sage"),
    ("gold", "gold|golden"),
    ("lavender", "lavender|lilac"),
    ("turquoise", "turquoise|cyan|aqua"),
    ("x", "xs"),
    ("v", "vs"),
    (
        "inequality",
        "inequality|inequalities|greater than sign|greater than symbol|chevron|futoshiki",
    ),
    ("sign", "sign|symbol"),
    ("point", "point|pointing|pointed"),
    ("thermo", "thermo|thermometer|themometer"),
    ("palindrome", "palindrome|palindromic"),
    ("sandwich", "sandwich|sandwiched|sandwiches|sandwich sum"),
    ("quadruple", "quadruple|quad"),
    ("entropic", "entropic|entropy"),
    ("modular", "modular|mod|modulo"),
    ("clone", "clone|cloned|copy|copies"),
    ("fortress", "fortress|fortresses"),
    ("index", "index|indexes|indexing|indexer"),
    ("atmost", "at most|or less|or fewer|no more than|maximum"),
    ("multiple", "multiple|factor|divisor"),
    ("previous", "previous|before|preceding"),
    ("alternate", "alternate|alternating"),
    ("overlap", "overlap|overlapping"),
    ("position", "cell of different|cell in different"),
    ("samedifference", "same difference"),
    ("columnindexer", "column indexer|column indexer everywhere"),
    ("rowindexer", "row indexer"),
    ("boxindexer", "box indexer"),
    ("littlekiller", "little killer"),
    ("regionsum", "region sum|equal sum line"),
    ("doublearrow", "double arrow"),
    ("betweenline", "between line"),
    ("xsum", "x sum clue|x sum rule|x sum sudoku"),
    ("numberedroom", "numbered room"),
    ("antiknight", "anti knight"),
    ("antiking", "anti king"),
    ("windoku", "windoku|hyper sudoku|hypersudoku"),
    ("sudokux", "sudoku x|x sudoku|xsudoku|diagonal sudoku"),
    ("fog", "fog|foggy|fogged|fog of war"),
    ("1", "one"),
    ("2", "two"),
    ("3", "three"),
    ("4", "four"),
    ("5", "five"),
    ("6", "six"),
    ("7", "seven"),
    ("8", "eight"),
    ("9", "nine"),
    ("10", "ten"),
];

/// Plain words that come to one word where they stand side by side.
const JOINED: &[(&[&str], &str)] = &[
    (&["may", "not"], "not"),
    (&["may", "or", "not"], "may"),
    (&["not", "allowed"], "not"),
    (&["not", "repeat"], "norepeat"),
    (&["not", "digit", "repeat"], "norepeat"),
    (&["not", "digit", "mayrepeat"], "norepeat"),
    (&["repeat", "not"], "norepeat"),
    (&["may", "repeat"], "mayrepeat"),
    (&["repeat", "allowed"], "mayrepeat"),
    (&["allowed", "repeat"], "mayrepeat"),
    (&["may", "norepeat"], "norepeat"),
    (&["may", "anyorder"], "anyorder"),
    (&["2", "digit"], "digit"),
    (&["2", "adjacent"], "adjacent"),
    (&["2", "consecutive"], "consecutive"),
    (&["2", "orthogonal"], "orthogonal"),
    (&["2", "circle"], "circle"),
    (&["not", "dot"], "unmarked"),
    (&["not", "join"], "unmarked"),
    (&["not", "rotation", "or", "reflection"], "same"),
    (&["1", "knight"], "knight"),
    (&["1", "king"], "king"),
    (&["different", "box"], "box"),
    (&["different", "boxsize"], "boxsize"),
    (&["column", "1"], "column1"),
    (&["column", "5"], "column5"),
    (&["column", "9"], "column9"),
    (&["x", "v"], "xv"),
    (&["v", "x"], "xv"),
    (&["x", "and", "v"], "xv"),
    (&["v", "and", "x"], "xv"),
    (&["x", "or", "v"], "xv"),
    (&["v", "or", "x"], "xv"),
];
const LONGEST_SYNONYM: usize = 7;

static PLAIN: LazyLock<HashMap<String, &'static str>> = LazyLock::new(|| {
    let mut plain = HashMap::new();
    for &(word, synonyms) in SYNONYMS {
        for synonym in synonyms.split('|') {
            let key = match synonym.contains(' ') {
                true => synonym.split(' ').map(singular).collect::<Vec<_>>().join(" "),
                false => synonym.into(),
            };
            plain.insert(key, word);
        }
    }
    plain
});

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|it| it.len() > 2 && !it.ends_with('s')).unwrap_or(word)
}

/// The sentences of a text, and the lines of a list.
pub(super) fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    // Some editors store a line break as the two characters.
    for line in text.split(['\n', '\r', '•']).flat_map(|line| line.split("\\n")) {
        let mut start = 0;
        for (at, stop) in line.match_indices(['.', '!', '?']) {
            let word = line[start..at].rsplit([' ', '(']).next().unwrap_or_default();
            let is_short_form =
                ["i", "i.e", "ie", "e", "e.g", "eg"].contains(&&*word.to_lowercase());
            let goes_on = line[at + 1..]
                .starts_with(|it: char| it.is_ascii_digit() || it.is_lowercase() || it == ')');
            if stop != "." || !(is_short_form || goes_on) {
                sentences.push(&line[start..=at]);
                start = at + 1;
            } else if line[at + 1..].starts_with(") ") && !is_short_form {
                sentences.push(&line[start..at + 2]);
                start = at + 2;
            }
        }
        sentences.push(&line[start..]);
    }
    sentences.into_iter().map(str::trim).filter(|it| !it.is_empty()).collect()
}

/// The plain words of a sentence about a puzzle on this layout.
pub(super) fn plain_words(sentence: &str, layout: &Layout) -> Vec<String> {
    let [lowest, highest] = [1, layout.size() as u8].map(|it| layout.number_of(it).to_string());
    let range = [lowest.as_str(), highest.as_str()];
    let mut words: Vec<String> = Vec::new();
    for word in without_synonyms(&split(sentence)) {
        words.push(about_grid(&word, layout).map_or(word, String::from));
        loop {
            let ends_with = |end: &[&str]| {
                words.len().checked_sub(end.len()).is_some_and(|at| words[at..] == *end)
            };
            let joined = JOINED.iter().copied().chain([(&range[..], "range")]);
            let Some((parts, whole)) = joined.into_iter().find(|it| ends_with(it.0)) else { break };
            words.truncate(words.len() - parts.len());
            words.push(whole.into());
        }
    }
    words
}

/// Whether a sentence has a turn of speech, as a convention's `unless` writes one.
pub(super) fn has_turn(sentence: &str, turn: &str) -> bool {
    fn starts(words: &[&str], turn: &[&str]) -> bool {
        let Some((&group, rest)) = turn.split_first() else { return true };
        let after = |skipped: usize| words.get(skipped..).is_some_and(|it| starts(it, rest));
        match group {
            "*" => (0..words.len()).any(after),
            "?" => (0..2).any(after),
            _ => {
                words.first().is_some_and(|word| group.split('|').any(|it| it == *word)) && after(1)
            }
        }
    }
    let words = split(sentence);
    let words: Vec<_> =
        words.iter().map(|it| singular(it)).filter(|it| !["a", "an", "the"].contains(it)).collect();
    starts(&words, &Vec::from_iter(["*"].into_iter().chain(turn.split(' '))))
}

/// Lower-case words and punctuation, apart from the number of an item in a list.
fn split(sentence: &str) -> Vec<String> {
    let unnumbered = sentence.trim_start_matches(|it: char| it.is_ascii_digit());
    let sentence =
        unnumbered.strip_prefix([')', '.']).or(sentence.strip_prefix("+ ")).unwrap_or(sentence);
    let mut spaced = String::new();
    let sentence = sentence.replace(" - ", ":").replace(" – ", ":").replace("X-sum", "xsum");
    let mut last = ' ';
    for letter in sentence.replace("X-Sum", "xsum").replace("x-sum", "xsum").chars().map(upright) {
        match letter {
            '\'' | '’' | '‘' | '´' | '`' | '\u{200b}' | '\u{fe0f}' => {}
            '×' => spaced.push('x'),
            '&' => spaced.push_str(" and "),
            // The colon of a ratio parts no clauses.
            ':' if last.is_ascii_digit() => spaced.push(' '),
            '—' | ':' => spaced.push_str(" : "),
            ',' | ';' => spaced.push_str(" , "),
            '(' | '[' | '{' => spaced.push_str(" ( "),
            ')' | ']' | '}' => spaced.push_str(" ) "),
            '<' | '>' | '=' | '+' | '≠' | '≤' | '≥' | '^' | '%' => {
                spaced.extend([' ', letter, ' '])
            }
            _ if letter.is_alphanumeric() => spaced.extend(letter.to_lowercase()),
            _ => spaced.push(' '),
        }
        last = letter;
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Setters stress a word with Unicode's mathematical alphabets, each of which runs A-Z, a-z.
fn upright(letter: char) -> char {
    const ALPHABETS: std::ops::Range<u32> = 0x1D400..0x1D6A4;
    match ALPHABETS.contains(&letter.into()) {
        true => char::from(b'a' + ((u32::from(letter) - ALPHABETS.start) % 26) as u8),
        false => letter,
    }
}

/// An example runs to the end of its bracket or sentence, and only its first word is kept.
fn without_synonyms(words: &[String]) -> Vec<String> {
    let stems: Vec<&str> = words.iter().map(|word| singular(word)).collect();
    let (mut plain, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let mut lengths = (2..=LONGEST_SYNONYM.min(words.len() - at)).rev();
        let several = lengths.find_map(|it| Some((it, *PLAIN.get(&stems[at..at + it].join(" "))?)));
        let one = || {
            PLAIN
                .get(&words[at])
                .or(PLAIN.get(stems[at]))
                .copied()
                .unwrap_or_else(|| respelled(stems[at]))
        };
        let (length, word) = several.unwrap_or_else(|| (1, one()));
        at += length;
        match word {
            "" => {}
            "(" | ")" => plain.push(BREAK.into()),
            "example" => {
                let mut depth = 0;
                let is_closed = |it: &&str| {
                    depth += i32::from(*it == "(") - i32::from(*it == ")");
                    depth < 0
                };
                let end = stems[at..].iter().position(is_closed).map_or(words.len(), |it| at + it);
                let is_a_case = !states_a_fact(&stems[at - length..end]);
                plain.extend([BREAK, if is_a_case { word } else { "claim" }].map(String::from));
                at = end;
            }
            _ => plain.push(word.into()),
        }
    }
    plain
}

/// Whether an example says what a cell holds or what is true in general, rather than what would follow.
fn states_a_fact(example: &[&str]) -> bool {
    let has = |list: &str| example.iter().any(|word| list.split(' ').any(|it| it == *word));
    let is_digit = |word: &&&str| word.parse::<u8>().is_ok();
    let fills = |at: usize| {
        let mut next = example[at + 1..]
            .iter()
            .filter(|it| !"is a an = must be contain".split(' ').any(|word| word == **it));
        Cell::named(example[at]).is_some() && next.next().filter(is_digit).is_some()
    };
    let has_digits = example.iter().any(|word| word.contains(|it: char| it.is_ascii_digit()));
    let is_general = has("may can never cannot no every always")
        || (!has_digits && has("is are must contain have has sum"));
    ((0..example.len()).any(fills) || is_general) && !has("if would could suppose when then mean")
}

/// The plain word that a long one is a slip for. Only its inside may differ, since an ending
/// changes the meaning, as in "doubler".
fn respelled(word: &str) -> &str {
    const SHORTEST: usize = 6;
    let ends = |word: &str| (word.chars().next(), word.chars().last());
    let is_meant = |known: &&str| {
        known.len() >= SHORTEST
            && ends(known) == ends(word)
            && strsim::osa_distance(known, word) == 1
    };
    let is_long = (SHORTEST..3 * SHORTEST).contains(&word.len());
    let mut known = SYNONYMS.iter().filter(|_| is_long).flat_map(|it| it.1.split('|'));
    known.find(is_meant).and_then(|it| PLAIN.get(it)).map_or(word, |it| it)
}

/// The plain word for a cell's name, or for a size such as `3x3` that fits the grid or its boxes.
fn about_grid(word: &str, layout: &Layout) -> Option<&'static str> {
    if Cell::named(word).is_some() {
        return Some("cellname");
    }
    let (rows, columns) = word.split_once('x')?;
    let sides: [usize; 2] = [rows.parse::<u8>().ok()?.into(), columns.parse::<u8>().ok()?.into()];
    match sides {
        _ if sides == [layout.rows(), layout.columns()] => Some("grid"),
        [rows, columns] => (rows * columns == layout.size()).then_some("boxsize"),
    }
}
