//! The library's messages in the page's own words: where advice names an option, the page offers
//! a choice.

use serde::Serialize;
use sudoku_check::Error;
use sudoku_check::unstable::{Advice, FrontEnd, OptionName, spell_out_first_cell};

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Message {
    pub text: String,
    /// Options, each with a value that might settle the matter.
    pub offers: Vec<(String, String)>,
}

impl Message {
    pub(super) fn of(cause: &str) -> Self {
        Self::advising(cause, &[])
    }

    pub(super) fn of_error(error: &Error) -> Self {
        Self::advising(error.clone().worded(FrontEnd::Page).message(), error.cause().advice())
    }

    pub(super) fn advising(cause: &str, advice: &[Advice]) -> Self {
        let mut text = spell_out_first_cell(cause).unwrap_or_else(|| cause.to_owned());
        for advice in advice {
            if let Advice::OnPage(clause) = advice {
                text = format!("{text}; {clause}");
            }
        }
        Self { text, offers: advice.iter().flat_map(offers).collect() }
    }
}

fn offers(advice: &Advice) -> Vec<(String, String)> {
    use OptionName::{AnswerColumn, Box, EncodedOnly, InputFormat, PuzzleColumn, Tokens, Variant};
    let Advice::Set { option, value, choices, .. } = advice else { return Vec::new() };
    let offer = |value: &String| (FrontEnd::Page.name(*option), value.clone());
    match option {
        EncodedOnly => vec![offer(&String::new())],
        AnswerColumn | Box | InputFormat | PuzzleColumn | Tokens | Variant => {
            value.iter().chain(choices).map(offer).collect()
        }
        _ => Vec::new(),
    }
}
