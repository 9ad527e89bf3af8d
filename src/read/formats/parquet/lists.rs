//! Columns that are lists of text: chats, and several replies to one puzzle.

use crate::read::names::{self, Role};
use crate::read::table::TableRow;
use crate::read::value::{Kind, Value};

/// The items of the list in a column, in one row.
type Items<'a> = &'a dyn Fn(usize) -> Vec<String>;

pub(super) struct ListColumns {
    /// The column of each chat's speakers and that of their words, which become the model's words
    /// and the user's.
    chats: Vec<[usize; 2]>,
    replies: Vec<usize>,
}

fn is_model(speaker: &str) -> bool {
    matches!(speaker, "assistant" | "gpt")
}

fn is_user(speaker: &str) -> bool {
    matches!(speaker, "user" | "human")
}

/// Where the user speaks. A chat that the model does not end is a prompt, whose earlier exchanges
/// are only examples.
fn exchange_starts(speakers: &[String]) -> Vec<usize> {
    let is_answered = speakers.last().is_some_and(|it| is_model(it));
    (0..speakers.len()).filter(|&at| is_answered && is_user(&speakers[at])).collect()
}

fn text(text: &str) -> Value {
    Value::new(0..0, Kind::Decoded(text.into()))
}

impl ListColumns {
    pub fn of(names: &[String]) -> Self {
        let chat = |(speakers, name): (usize, &String)| {
            let words = name.strip_suffix(".role").map(|it| format!("{it}.content"));
            let words = words.or(name.strip_suffix(".from").map(|it| format!("{it}.value")))?;
            Some([speakers, names.iter().position(|name| *name == words)?])
        };
        let chats: Vec<_> = names.iter().enumerate().filter_map(chat).collect();
        let is_replies = |index: &usize| {
            names::role(&names[*index]) == Some(Role::Answer)
                && !chats.as_flattened().contains(index)
        };
        Self { replies: (0..names.len()).filter(is_replies).collect(), chats }
    }

    /// Names a chat's two columns as those of JSON are named, if the sample has their speaker.
    pub fn rename(&self, names: &mut [String], sample: &[TableRow]) {
        for (&index, speaker) in
            self.chats.as_flattened().iter().zip(["assistant", "user"].into_iter().cycle())
        {
            let chat = names[index].rsplit_once('.').map_or("", |(chat, _)| chat);
            names[index] = if sample.iter().any(|row| row.is_filled(index)) {
                format!("{chat}.{speaker}.content")
            } else {
                String::new()
            };
        }
    }

    /// Either column of a chat is read with the help of the other.
    pub fn complete(&self, wanted: &mut [bool]) {
        for chat in &self.chats {
            let is_wanted = chat.iter().any(|&index| wanted[index]);
            chat.iter().for_each(|&index| wanted[index] = is_wanted);
        }
    }

    /// How many times the model answers its user in a row's longest chat, and at least 1.
    pub fn exchanges(&self, items: Items) -> usize {
        self.chats.iter().map(|chat| exchange_starts(&items(chat[0])).len()).fold(1, usize::max)
    }

    /// Puts in the exchange that has so many after it.
    pub fn fill_in(&self, row: &mut TableRow, items: Items, exchanges_after: usize) {
        for &[speakers, words] in &self.chats {
            let mut messages: Vec<_> = items(speakers).into_iter().zip(items(words)).collect();
            let starts = exchange_starts(&items(speakers));
            let next = starts.len().checked_sub(exchanges_after).and_then(|at| starts.get(at));
            next.iter().for_each(|&&next| messages.truncate(next));
            let user = messages.iter().rposition(|(speaker, _)| is_user(speaker));
            let replies = messages[user.map_or(0, |at| at + 1)..]
                .iter()
                .filter(|(speaker, _)| is_model(speaker));
            let mut replies: Vec<_> = replies.map(|(_, said)| text(said)).collect();
            // With no user, these are several replies rather than the steps of one.
            row.fields[speakers] = if user.is_none() && replies.len() > 1 {
                Value::list(0..0, replies)
            } else {
                replies.pop().unwrap_or_default()
            };
            row.fields[words] = user.map(|at| text(&messages[at].1)).unwrap_or_default();
        }
        for &index in &self.replies {
            let replies = items(index);
            if replies.iter().any(|reply| reply.len() > 25) && replies.len() > 1 {
                row.fields[index] =
                    Value::list(0..0, replies.iter().map(|reply| text(reply)).collect());
            }
        }
    }
}
