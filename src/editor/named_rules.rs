//! A rule's name beside plain digits, which the user is asked about.

use super::rewrite::start_of;
use crate::model::{Advice, Entry, Message, OptionName, Places, Source, Unread};
use crate::read::Variant;
use crate::rules;
use crate::setters::prose;

/// A clause for each rule that some loose words name, and that is not among those `applied`.
pub fn rules_named_in(text: &str, applied: &[&str]) -> Vec<Message> {
    // A heading is no sentence, so each word also counts alone. A lone `x` may be a blank.
    let words = text.split(|it: char| !it.is_alphabetic()).filter(|word| word.len() > 1);
    let text = words.fold(text.to_owned(), |text, word| text + "\n" + word);
    let clause = |name| {
        let has_flag = Variant::NAMES.iter().any(|it| it.0 == name);
        let clause =
            format!("the words beside the digits name the rule `{name}`, which was not applied");
        let advice = has_flag.then(|| Advice::set(OptionName::Variant, name, "adds it"));
        advice.into_iter().fold(Message::new(clause), Message::advising)
    };
    prose::named_rules(&text).into_iter().filter(|it| !applied.contains(it)).map(clause).collect()
}

/// Leaves an entry undecided if the rest of its text names a rule that it lacks.
pub(super) fn query(text: &str, source: &Source, entry: &mut Entry) {
    let states_its_rules = text.contains("\":") || text.contains("sudoku-format");
    if states_its_rules || entry.rules_text.is_some() || !entry.unread.is_empty() {
        return;
    }
    let mut rest = text.as_bytes().to_vec();
    for source in entry.answer.iter().map(|answer| &answer.source).chain([source]) {
        let Source::Text(excerpt) = source else { continue };
        let Some(start) = start_of(excerpt, text) else { return };
        let mut wipe = |from: usize, to: usize| {
            rest.get_mut(start + from..start + to).into_iter().for_each(|it| it.fill(b'\n'));
        };
        match &excerpt.places {
            &Places::Run(first) => wipe(first, first + entry.puzzle.layout.area()),
            Places::Each(all) => all.iter().for_each(|it| wipe(it.start as usize, it.end as usize)),
            Places::Whole(whole) => wipe(whole.start, whole.end),
        }
    }
    let named = rules_named_in(&String::from_utf8_lossy(&rest), &rules::applied(&entry.puzzle));
    entry.unread.extend(named.into_iter().map(Unread::Named));
}
