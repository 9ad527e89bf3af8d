//! A puzzle file's clues. A key is a rule's name, and each of its clues is text that it reads.

use toml::de::DeValue;

use super::file::{Fault, File, Raw};
use crate::rules::registry::{self, RuleType};
use crate::rules::{Clues, DEEPEST_CHOICE, written};
use crate::setters::unread::{UnreadList, quoted};

pub(super) fn is_key(key: &str) -> bool {
    registry::named(key).is_some()
}

/// `depth` is how many choices the table lies in.
pub(super) fn add_all(
    file: &File,
    clues: &mut Clues,
    unread: &mut UnreadList,
    depth: usize,
) -> Result<(), Fault> {
    for rule in registry::all() {
        match (rule.name, file.raw(rule.name)) {
            (_, None) => {}
            ("choice", Some(raw)) => add_choices(&raw, clues, unread, depth)?,
            // `anti-king = true` is a natural slip, and has always been an unknown key.
            (name, Some(raw)) if rule.is_switch() && raw.value.is_bool() => {
                unread.clue(format!("key {}", quoted(name)))
            }
            (_, Some(raw)) => add_clues(rule, file, &raw, clues)?,
        }
    }
    Ok(())
}

fn add_clues(
    rule: &'static RuleType,
    file: &File,
    whole: &Raw,
    clues: &mut Clues,
) -> Result<(), Fault> {
    let texts = file.texts(rule.name)?;
    let mut add = |text: &str| {
        written::read(rule, text, clues).map_err(|it| format!("in `{}`, {it}", rule.name))
    };
    // Neighbours with the same mark are exempt from each other, so these are one clue.
    if matches!(rule.name, "minimum" | "maximum") && !texts.is_empty() {
        let cells: Vec<&str> = texts.iter().map(|text| text.value).collect();
        return add(&cells.join(" ")).map_err(|it| whole.fault(it));
    }
    texts.iter().try_for_each(|text| add(text.value).map_err(|it| text.fault(it)))
}

/// A list of tables is one choice, and a list of such lists is several.
fn add_choices(
    raw: &Raw,
    clues: &mut Clues,
    unread: &mut UnreadList,
    depth: usize,
) -> Result<(), Fault> {
    let misshapen = |part: &Raw| {
        part.fault(
            "`choice` takes a list of tables, such as [{ odd = \"r1c1\" }, { odd = \"r2c2\" }]",
        )
    };
    let parts: Vec<_> =
        raw.value.as_array().ok_or_else(|| misshapen(raw))?.iter().map(|it| raw.part(it)).collect();
    if depth == DEEPEST_CHOICE {
        return Err(raw.fault(format!("choices are nested more than {DEEPEST_CHOICE} deep")));
    }
    if parts.iter().all(|part| part.value.is_array()) {
        return parts.iter().try_for_each(|part| add_choices(part, clues, unread, depth));
    }
    let mut options = Vec::new();
    for part in &parts {
        let DeValue::Table(table) = part.value else { return Err(misshapen(part)) };
        let option = File::new(raw.whole, table);
        options.push(clues.option(|clues| add_all(&option, clues, unread, depth + 1))?);
        option.keys_not_asked_for().for_each(|key| unread.clue(super::unknown_key(key, &option)));
    }
    clues.choice(options).map_err(|message| raw.fault(message))
}
