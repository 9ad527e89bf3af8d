//! The ways in which a validator may want to be given a grid.

use serde_json::{Value, json};

use super::case::{Case, GridSort};
use super::options::{Language, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Layout {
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
pub(super) struct Form {
    /// The value of the option `cells`.
    pub name: &'static str,
    layout: Layout,
    blank: Blank,
}

const fn form(name: &'static str, layout: Layout, blank: Blank) -> Form {
    Form { name, layout, blank }
}

/// The commonest first, since the first of those that fit equally well is taken.
const FORMS: [Form; 12] = [
    form("numbers", Layout::NumberRows, Blank::Zero),
    form("strings", Layout::StringRows, Blank::Text(".")),
    form("array", Layout::Array, Blank::Zero),
    form("strings-zero", Layout::StringRows, Blank::Text("0")),
    form("strings-empty", Layout::StringRows, Blank::Text("")),
    form("numbers-null", Layout::NumberRows, Blank::Null),
    form("numbers-dot", Layout::NumberRows, Blank::Text(".")),
    form("flat", Layout::Flat, Blank::Zero),
    form("lines", Layout::Lines, Blank::Text(".")),
    form("lines-zero", Layout::Lines, Blank::Text("0")),
    form("text", Layout::Text, Blank::Text(".")),
    form("text-zero", Layout::Text, Blank::Text("0")),
];

impl Form {
    /// The forms that the options leave open. There is at least one.
    pub(super) fn allowed_by(options: &Options) -> Result<Vec<Self>, String> {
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
        self.layout == Layout::Array
    }

    /// Whether a grid of this kind can be written in this form.
    pub(super) fn can_hold(self, kind: GridSort) -> bool {
        match self.layout {
            Layout::NumberRows | Layout::StringRows => true,
            Layout::Array | Layout::Flat => kind != GridSort::Misshapen,
            Layout::Lines | Layout::Text => kind < GridSort::OutOfRange,
        }
    }

    pub(super) fn write(self, case: &Case) -> Value {
        let has_strings = matches!(self.layout, Layout::StringRows | Layout::Lines | Layout::Text);
        let cell = |&cell: &i32| match (cell, self.blank) {
            (0, Blank::Null) => Value::Null,
            (0, Blank::Text(text)) => json!(text),
            _ if has_strings => json!(cell.to_string()),
            _ => json!(cell),
        };
        let rows = case.grid.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>());
        let line = |row: Vec<Value>| row.iter().filter_map(Value::as_str).collect::<String>();
        match self.layout {
            Layout::NumberRows | Layout::StringRows | Layout::Array => rows.collect(),
            Layout::Flat => rows.flatten().collect(),
            Layout::Lines => rows.map(line).collect(),
            Layout::Text => rows.map(line).collect::<String>().into(),
        }
    }

    /// "rows of numbers, with 0 for a blank".
    pub(super) fn describe(self, language: Language) -> String {
        let layout = match self.layout {
            Layout::NumberRows => "rows of numbers",
            Layout::StringRows => "rows of strings",
            Layout::Array => "a NumPy array",
            Layout::Flat => "one list of 81 numbers",
            Layout::Lines => "nine strings, one for each row",
            Layout::Text => "one string of 81 characters",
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
