//! The words of prose.

pub(super) fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    text.split(|byte| !byte.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

pub(super) fn is_among(word: &[u8], list: &[&str]) -> bool {
    list.iter().any(|listed| listed.as_bytes() == word)
}
