//! The ways in which a validator may want to be given a grid.

use serde_json::{Value, json};

use super::case::{Case, GridSort};
use super::options::{ExamOptions, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ArgumentLayout {
    NumberRows,
    StringRows,
    /// Rows of numbers, of which the front end makes a NumPy array.
    Array,
    Flat,
    Lines,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Blank {
    Zero,
    Null,
    Text(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CallForm {
    /// The value of the option `cells`.
    pub name: &'static str,
    layout: ArgumentLayout,
    blank: Blank,
}

const fn form(name: &'static str, layout: ArgumentLayout, blank: Blank) -> CallForm {
    CallForm { name, layout, blank }
}

/// The commonest first, since the first of those that fit equally well is taken.
const FORMS: [CallForm; 12] = [
    form("numbers", ArgumentLayout::NumberRows, Blank::Zero),
    form("strings", ArgumentLayout::StringRows, Blank::Text(".")),
    form("array", ArgumentLayout::Array, Blank::Zero),
    form("strings-zero", ArgumentLayout::StringRows, Blank::Text("0")),
    form("strings-empty", ArgumentLayout::StringRows, Blank::Text("")),
    form("numbers-null", ArgumentLayout::NumberRows, Blank::Null),
    form("numbers-dot", ArgumentLayout::NumberRows, Blank::Text(".")),
    form("flat", ArgumentLayout::Flat, Blank::Zero),
    form("lines", ArgumentLayout::Lines, Blank::Text(".")),
    form("lines-zero", ArgumentLayout::Lines, Blank::Text("0")),
    form("text", ArgumentLayout::Text, Blank::Text(".")),
    form("text-zero", ArgumentLayout::Text, Blank::Text("0")),
];

impl CallForm {
    /// The forms that the options leave open. There is at least one.
    pub(super) fn allowed_by(options: &ExamOptions) -> Result<Vec<Self>, String> {
        let possible = FORMS.into_iter().filter(|form| match options.language {
            Language::Command => *form == FORMS[0],
            _ => options.has_arrays || !form.is_array(),
        });
        let Some(name) = &options.cells else { return Ok(possible.collect()) };
        possible.clone().find(|form| form.name == name).map(|form| vec![form]).ok_or_else(|| {
            let names: Vec<_> = possible.map(|form| format!("\"{}\"", form.name)).collect();
            format!("`cells` must be one of {}", names.join(", "))
        })
    }

    pub(super) fn is_array(self) -> bool {
        self.layout == ArgumentLayout::Array
    }

    /// Whether a grid of this kind can be written in this form.
    pub(super) fn can_hold(self, kind: GridSort) -> bool {
        match self.layout {
            ArgumentLayout::NumberRows | ArgumentLayout::StringRows => true,
            ArgumentLayout::Array | ArgumentLayout::Flat => kind != GridSort::Misshapen,
            ArgumentLayout::Lines | ArgumentLayout::Text => kind < GridSort::OutOfRange,
        }
    }

    pub(super) fn write(self, case: &Case) -> Value {
        let has_strings = matches!(
            self.layout,
            ArgumentLayout::StringRows | ArgumentLayout::Lines | ArgumentLayout::Text
        );
        let cell = |&cell: &i32| match (cell, self.blank) {
            (0, Blank::Null) => Value::Null,
            (0, Blank::Text(text)) => json!(text),
            _ if has_strings => json!(cell.to_string()),
            _ => json!(cell),
        };
        let rows = case.grid.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>());
        let line = |row: Vec<Value>| row.iter().filter_map(Value::as_str).collect::<String>();
        match self.layout {
            ArgumentLayout::NumberRows | ArgumentLayout::StringRows | ArgumentLayout::Array => {
                rows.collect()
            }
            ArgumentLayout::Flat => rows.flatten().collect(),
            ArgumentLayout::Lines => rows.map(line).collect(),
            ArgumentLayout::Text => rows.map(line).collect::<String>().into(),
        }
    }

    /// "rows of numbers, with 0 for a blank".
    pub(super) fn describe(self, language: Language) -> String {
        let layout = match self.layout {
            ArgumentLayout::NumberRows => "rows of numbers",
            ArgumentLayout::StringRows => "rows of strings",
            ArgumentLayout::Array => "a NumPy array",
            ArgumentLayout::Flat => "one list of 81 numbers",
            ArgumentLayout::Lines => "nine strings, one for each row",
            ArgumentLayout::Text => "one string of 81 characters",
        };
        let blank = match self.blank {
            Blank::Zero => "0".to_owned(),
            Blank::Null if language == Language::Python => "None".to_owned(),
            Blank::Null => "null".to_owned(),
            Blank::Text(text) => format!("\"{text}\""),
        };
        format!("{layout}, with {blank} for a blank")
    }
}
