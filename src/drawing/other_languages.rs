//! Words for diagonals, cages and knights' moves in languages other than English. Such rules are not
//! read, but a sentence that has one must not be passed over.

use memchr::memmem;

/// Parts of words that are not all ASCII.
const WITH_OTHER_LETTERS: [&str; 13] = [
    "对角",
    "對角",
    "対角",
    "대각",
    "диагонал",
    "杀手",
    "殺手",
    "キラー",
    "킬러",
    "笼",
    "ケージ",
    "äfig",
    "össelsprung",
];

/// Whether a run of ASCII letters, in lower case, is such a word.
#[rustfmt::skip]
pub(crate) fn is_rule_word(word: &[u8]) -> bool {
    matches!(
        word,
        b"jaula" | b"jaulas" | b"gaiola" | b"cavalier" | b"caballo" | b"cavallo" | b"cavalo"
            | b"springerzug" | b"paardensprong" | b"diagonale" | b"diagonales" | b"diagonalen"
            | b"diagonali" | b"diagonais" | b"hauptdiagonale" | b"hauptdiagonalen"
    )
}

/// Whether a sentence has such a word with letters beyond ASCII.
pub(crate) fn has_rule_word_with_other_letters(sentence: &[u8]) -> bool {
    !sentence.is_ascii()
        && WITH_OTHER_LETTERS.iter().any(|it| memmem::find(sentence, it.as_bytes()).is_some())
}
