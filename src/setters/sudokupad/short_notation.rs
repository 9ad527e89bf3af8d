//! SudokuPad's shortened JSON: `{ce:[[,{v:5}]],metadata:{t:'Title',antiking:t}}`.

use serde_json::Value;

/// The short keys that matter here. The others only style a drawing.
const KEYS: [(&str, &str); 22] = [
    ("ce", "cells"),
    ("cs", "cellSize"),
    ("re", "regions"),
    ("ca", "cages"),
    ("l", "lines"),
    ("a", "arrows"),
    ("o", "overlays"),
    ("u", "underlays"),
    ("v", "value"),
    ("vd", "videos"),
    ("wp", "wayPoints"),
    ("ct", "center"),
    ("te", "text"),
    ("t", "title"),
    ("c", "color"),
    ("d", "duration"),
    ("c1", "borderColor"),
    ("c2", "backgroundColor"),
    ("w", "width"),
    ("h", "height"),
    ("r", "rounded"),
    ("th", "thickness"),
];

/// The value that a whole puzzle in the short notation stands for.
pub(in crate::setters) fn expanded(text: &str) -> Option<Value> {
    if !text.starts_with('{') || !text.contains("ce:[") {
        return None;
    }
    let (mut json, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        rest = match first {
            '\'' | '"' => string(&rest[1..], first, &mut json)?,
            '{' | '}' | '[' | ']' | ',' | ':' => {
                // An empty place in a list is an empty object.
                if matches!(first, ',' | ']') && json.ends_with(['[', ',']) {
                    json.push_str("{}");
                }
                json.push(first);
                &rest[1..]
            }
            _ => {
                let (word, after) = rest.split_at(rest.find([',', ':', '}', ']'])?);
                bare_word(word.trim(), after.starts_with(':'), &mut json);
                after
            }
        }
        .trim_start();
    }
    serde_json::from_str(&json).ok()
}

/// Copies a string up to its closing quotation mark, and returns what follows that.
fn string<'a>(text: &'a str, quote: char, json: &mut String) -> Option<&'a str> {
    json.push('"');
    let mut letters = text.chars();
    loop {
        match letters.next()? {
            letter if letter == quote => break,
            '"' => json.push_str("\\\""),
            '\\' => match letters.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            letter => json.push(letter),
        }
    }
    json.push('"');
    Some(letters.as_str())
}

fn bare_word(word: &str, is_key: bool, json: &mut String) {
    let is_colour = word.starts_with('#')
        || (word.len() == 6 && word.bytes().all(|byte| byte.is_ascii_hexdigit()));
    let value = match word {
        _ if is_key => KEYS.iter().find(|it| it.0 == word).map_or(word, |it| it.1).into(),
        "t" => Value::Bool(true),
        "f" => Value::Bool(false),
        _ if is_colour => word.into(),
        _ => return json.push_str(word),
    };
    json.push_str(&value.to_string());
}
