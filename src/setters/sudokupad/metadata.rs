//! The title, rules text, solution and global rules, from the several places that may hold them.

use serde_json::Value;

use crate::setters::json::{Object, field, is_off, list, text};
use crate::setters::unread::{UnreadList, quoted};

const SWITCHES: [&str; 3] = ["antiknight", "antiking", "norowcol"];
/// These say nothing of the rules, and nor do the messages, whose names start with `msg`.
const REMARKS: [&str; 5] = ["giftmessage", "source", "foganim", "foglight", "bgimageopacity"];

#[derive(Default)]
pub(super) struct Metadata {
    pub title: Option<String>,
    pub author: Option<String>,
    pub rules: Option<String>,
    pub solution: Option<Value>,
    pub switches: Vec<String>,
}

impl Metadata {
    pub(super) fn read(object: &Object, unread: &mut UnreadList) -> Result<Self, String> {
        let mut metadata = Self::default();
        for key in ["title", "author", "rules", "solution"] {
            field(object, key).into_iter().for_each(|value| metadata.add(key, value, unread));
        }
        for (name, value) in list(object, "cages")?.iter().filter_map(in_cage) {
            metadata.add(name, &value.into(), unread);
        }
        let tables = ["metaData", "metadata"].map(|key| object.get(key).and_then(Value::as_object));
        for (name, value) in tables.into_iter().flatten().flatten() {
            metadata.add(name, value, unread);
        }
        metadata.switches.extend(list(object, "global")?.iter().map(text));
        Ok(metadata)
    }

    pub(super) fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|name| name == switch)
    }

    fn add(&mut self, name: &str, value: &Value, unread: &mut UnreadList) {
        match name {
            _ if is_off(value) || value == "false" => {}
            "author" => self.author = Some(text(value)),
            "title" => self.title = Some(text(value)),
            // The short notation turns a small grid's digits into one number.
            "solution" if value.is_number() => self.solution = Some(text(value).into()),
            "solution" => self.solution = Some(value.clone()),
            "rules" | "Rules" => {
                for part in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    unread.rules_text(&text(part));
                    let rules = self.rules.get_or_insert_default();
                    rules.push_str(if rules.is_empty() { "" } else { "\n" });
                    rules.push_str(&text(part));
                }
            }
            _ if SWITCHES.contains(&name) => self.switches.push(name.into()),
            _ if REMARKS.contains(&name) || name.starts_with("msg") => {}
            _ => unread.clue(format!("metadata {}", quoted(name))),
        }
    }
}

/// The name and value in a cage that has no cells and reads `name: value`.
pub(super) fn in_cage(cage: &Value) -> Option<(&str, &str)> {
    let (name, value) = cage["value"].as_str()?.split_once(':')?;
    let has_cells = cage["cells"][0].is_array();
    (!has_cells).then_some((name.trim(), value.trim()))
}
