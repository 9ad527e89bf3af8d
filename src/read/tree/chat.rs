//! Chats, in which each exchange is a puzzle and a model's answer.

use crate::read::text::literal::{self, Dialect};
use crate::read::value::{Kind, Value};

const SPEAKER: [&str; 2] = ["role", "from"];
const TEXT: [&str; 3] = ["content", "value", "text"];

/// A user's message and the last reply to it.
#[derive(Clone)]
pub(super) struct Exchange {
    pub user: Option<Value>,
    pub assistant: Option<Value>,
}

pub(super) fn is_one(list: &Value, text: &[u8]) -> bool {
    list.items().first().and_then(|message| is_reply(message, text)).is_some()
}

/// Whether a model speaks in a message, if the value is one. ShareGPT has `human` and `gpt`.
fn is_reply(message: &Value, text: &[u8]) -> Option<bool> {
    let speaker = message
        .member(&SPEAKER)
        .filter(|_| message.member(&TEXT).is_some())?
        .text(text)
        .to_lowercase();
    let is_model = ["assistant", "gpt", "model", "bot", "ai"].contains(&&*speaker);
    let is_other = ["user", "human", "system", "developer", "tool"].contains(&&*speaker);
    (is_model || is_other).then_some(is_model)
}

/// The exchanges of a chat, as fields under `path`. What the system said may state the rules, so
/// it comes before each of the user's messages.
pub(super) fn exchanges(path: &str, messages: &[Value], text: &[u8]) -> Vec<Exchange> {
    let (mut all, mut instructions) = (Vec::<Exchange>::new(), Vec::new());
    for message in messages {
        let speaker = message.member(&SPEAKER).map(|it| it.text(text).to_lowercase());
        let said = |speaker: &str, before: &[&Value]| {
            let dot = if path.is_empty() { "" } else { "." };
            let whole = joined(&[before, &parts(message)].concat(), text)?;
            Some(whole.named(format!("{path}{dot}{speaker}.content")))
        };
        match (speaker.as_deref(), is_reply(message, text), all.last_mut()) {
            (Some("system" | "developer"), ..) => instructions.extend(parts(message)),
            (Some("user" | "human"), ..) => {
                all.push(Exchange { user: said("user", &instructions), assistant: None });
            }
            (_, Some(true), Some(last)) => last.assistant = said("assistant", &[]),
            (_, Some(true), None) => {
                all.push(Exchange { user: None, assistant: said("assistant", &[]) });
            }
            _ => {}
        }
    }
    all
}

/// What a message says. Its content may be a list of parts, of which some are text.
fn parts(message: &Value) -> Vec<&Value> {
    let Some(content) = message.member(&TEXT) else { return Vec::new() };
    let has_parts = content.items().iter().any(Value::is_object);
    match has_parts {
        true => content.items().iter().filter_map(|part| part.member(&["text"])).collect(),
        false => vec![content],
    }
}

/// Several texts as one, which keeps the place of the last.
fn joined(parts: &[&Value], text: &[u8]) -> Option<Value> {
    let (&last, earlier) = parts.split_last()?;
    if earlier.is_empty() || !last.is_scalar() {
        return Some(last.clone());
    }
    let texts: Vec<_> = parts.iter().map(|part| part.text(text)).collect();
    Some(Value::new(last.span.clone(), Kind::Decoded(texts.join("\n\n").into())))
}

/// What a model is asked in a chat or a message, given as JSON. It is `None` for any other value.
///
/// Its own earlier turns are left out, or it could set itself an easier puzzle. One at the very end
/// is the start of the reply, as the trainer wrote it.
pub fn prompt(json: &str) -> Option<String> {
    let (text, messages) = (json.as_bytes(), messages(json)?);
    let is_asked = |(at, message): &(usize, &Value)| {
        at + 1 == messages.len() || is_reply(message, text) != Some(true)
    };
    let parts: Vec<_> =
        messages.iter().enumerate().filter(is_asked).flat_map(|it| parts(it.1)).collect();
    Some(joined(&parts, text).map(|it| it.text(text).into_owned()).unwrap_or_default())
}

/// The model's last words in a chat or a message, given as JSON. A tool's may follow them.
pub fn reply(json: &str) -> Option<String> {
    let (text, messages) = (json.as_bytes(), messages(json)?);
    let last = messages.iter().rfind(|message| is_reply(message, text) != Some(false));
    let words = last.and_then(|message| joined(&parts(message), text));
    Some(words.map(|it| it.text(text).into_owned()).unwrap_or_default())
}

fn messages(json: &str) -> Option<Vec<Value>> {
    let value = literal::parse_json(json.as_bytes(), 0..json.len()).0.pop()?;
    let items = if value.is_object() { vec![value] } else { value.into_items() };
    let parsed = |item| literal::parsed(item, json.as_bytes(), Dialect::Json);
    let messages: Vec<_> = items.into_iter().map(parsed).collect();
    messages.iter().any(|message| message.member(&TEXT).is_some()).then_some(messages)
}
