//! A puzzle file's clues. A key is a rule's name, and each of its clues is text that it reads.

use toml::de::DeValue;

use super::file::{File, FileFault, Raw};
use crate::rules::registry::{self, RuleType};
use crate::rules::{Clues, DEEPEST_CHOICE, written};
use crate::setters::unread::{UnreadList, quoted};

/// An everyday name, the rule that it stands for, and the value that it gives each clue.
const EVERYDAY: [(&str, &str, &str); 12] = [
    ("german-whisper", "whisper", ""),
    ("dutch-whisper", "whisper", "4:"),
    ("white-dot", "difference", ""),
    ("black-dot", "ratio", ""),
    ("thermo", "thermometer", ""),
    ("inequality", "greater-than", ""),
    ("fortress", "maximum", ""),
    ("region-sum", "region-sum-line", ""),
    ("zipper", "zipper-line", ""),
    ("parity-line", "modular-line", "2:"),
    ("ten-line", "sum-line", "10:"),
    ("product-cage", "product", ""),
];
/// Its clues start with their colour, as in `white: r1c1 r1c2`.
const KROPKI: &str = "kropki";

pub(super) fn is_key(key: &str) -> bool {
    registry::named(key).is_some() || key == KROPKI || EVERYDAY.iter().any(|it| it.0 == key)
}

/// `depth` is how many choices the table lies in.
pub(super) fn add_all(
    file: &File,
    clues: &mut Clues,
    unread: &mut UnreadList,
    depth: usize,
) -> Result<(), FileFault> {
    for rule in registry::all() {
        match (rule.name, file.raw(rule.name)) {
            (_, None) => {}
            ("choice", Some(raw)) => add_choices(&raw, clues, unread, depth)?,
            // `anti-king = true` is a natural slip, and has always been an unknown key.
            (name, Some(raw)) if rule.is_switch() && raw.value.is_bool() => {
                unread.clue(format!("key {}", quoted(name)))
            }
            (name, Some(raw)) => add_clues(rule, (name, ""), file, &raw, clues)?,
        }
    }
    for (key, name, value) in EVERYDAY {
        if let Some((raw, rule)) = file.raw(key).zip(registry::named(name)) {
            add_clues(rule, (key, value), file, &raw, clues)?;
        }
    }
    for dot in file.texts(KROPKI)? {
        let (rule, pair) = match dot.value.split_once(':').map(|it| (it.0.trim(), it.1)) {
            Some(("white", pair)) => (registry::named("difference"), pair),
            Some(("black", pair)) => (registry::named("ratio"), pair),
            _ => (None, ""),
        };
        let rule =
            rule.ok_or_else(|| dot.fault("in `kropki`, a clue starts with `white:` or `black:`"))?;
        written::read(rule, pair, clues).map_err(|it| dot.fault(format!("in `kropki`, {it}")))?;
    }
    Ok(())
}

fn add_clues(
    rule: &'static RuleType,
    (key, value): (&'static str, &str),
    file: &File,
    whole: &Raw,
    clues: &mut Clues,
) -> Result<(), FileFault> {
    let texts = file.texts(key)?;
    let mut add = |text: &str| {
        written::read(rule, &format!("{value}{text}"), clues)
            .map_err(|it| format!("in `{key}`, {it}"))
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
) -> Result<(), FileFault> {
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
