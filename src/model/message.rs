//! What is wrong and what would settle it, as data that each front end puts in its own words.

use std::fmt;
use std::ops::Deref;

use crate::partial_build::NeedsLargerModule;

/// A cause, and perhaps some advice. It prints as the command words it.
///
/// A cause never names an option, since each front end spells those differently. [`Advice`] does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub(crate) cause: Cause,
    pub(crate) advice: Vec<Advice>,
}

/// Code that acts on a cause looks at its variant, never at its words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cause {
    /// There is no grid because an answer says "no solution". It shows only where that is untrue.
    SaysNoSolution,
    /// A record in a file of answers is a model's reply, whose text is the record's excerpt.
    IsAReply,
    /// One that only people need to tell from others.
    Other(String),
}

/// Something that the user can do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Advice {
    /// Set an option.
    Set {
        /// Which option.
        option: OptionName,
        /// The value that the words give it.
        value: Option<String>,
        /// The values that a screen can offer, where the words leave the value open.
        choices: Vec<String>,
        /// What follows the option in a sentence: "writes the rest".
        effect: String,
    },
    /// A whole clause that is of use only to someone who has a terminal.
    InTerminal(String),
    /// A whole clause that only the web page says.
    OnPage(String),
}

/// The options that messages name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the flag of that name")]
pub enum OptionName {
    Against,
    AnswerColumn,
    Answers,
    Box,
    Cell,
    ClassAxis,
    CountLimit,
    EncodedOnly,
    Exact,
    Exclude,
    Expect,
    Export,
    InputFormat,
    MaxShown,
    NoIgnore,
    Pages,
    Partial,
    Pictures,
    PuzzleColumn,
    Record,
    Records,
    RegionsColumn,
    ShowSkipped,
    Size,
    Strict,
    Symbols,
    Timeout,
    Tokens,
    Variant,
}

/// Who puts messages in words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FrontEnd {
    /// `--input-format csv`. The Rust library says the same.
    #[default]
    Command,
    /// `input_format="csv"`
    Python,
    /// `inputFormat: "csv"`
    JavaScript,
    /// Advice is left out of the words, and offered as buttons.
    Page,
}

impl Message {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Cause::Other(cause.into()).into()
    }

    pub(crate) fn advising(mut self, advice: Advice) -> Self {
        self.advice.push(advice);
        self
    }

    /// The same message, after some words that place it: "table `levels`: ".
    pub(crate) fn after(self, words: impl fmt::Display) -> Self {
        Self { cause: Cause::Other(format!("{words}{}", &*self)), ..self }
    }

    /// What the user can do about it.
    pub fn advice(&self) -> &[Advice] {
        &self.advice
    }

    /// The cause and the advice, as one sentence.
    pub fn worded(&self, front_end: FrontEnd) -> String {
        front_end.sentence(self, &self.advice)
    }
}

impl Advice {
    /// To give an option that takes no value, or one that only the user knows.
    pub(crate) fn give(option: OptionName, effect: impl Into<String>) -> Self {
        Self::choose(option, [], effect)
    }

    /// To give an option this value.
    pub(crate) fn set(option: OptionName, value: impl ToString, effect: impl Into<String>) -> Self {
        let (value, effect) = (Some(value.to_string()), effect.into());
        Self::Set { option, value, choices: Vec::new(), effect }
    }

    /// To give an option one of these values, which the cause has listed.
    pub(crate) fn choose(
        option: OptionName,
        choices: impl IntoIterator<Item = String>,
        effect: impl Into<String>,
    ) -> Self {
        let (choices, effect) = (choices.into_iter().collect(), effect.into());
        Self::Set { option, value: None, choices, effect }
    }
}

impl FrontEnd {
    /// An option's name, as this front end spells it.
    pub fn name(self, option: OptionName) -> String {
        let mut name = String::new();
        for (index, letter) in format!("{option:?}").chars().enumerate() {
            let starts_word = index > 0 && letter.is_ascii_uppercase();
            match self {
                Self::Command if starts_word => name.push('-'),
                Self::Python if starts_word => name.push('_'),
                _ => {}
            }
            let keeps_case = starts_word && matches!(self, Self::JavaScript | Self::Page);
            name.push(if keeps_case { letter } else { letter.to_ascii_lowercase() });
        }
        name
    }

    /// An option as it stands in a sentence, with its value if it has one.
    pub(crate) fn option(self, option: OptionName, value: Option<&str>) -> String {
        let name = self.name(option);
        let quote = if value.is_some_and(|it| it.parse::<u64>().is_ok()) { "" } else { "\"" };
        match (self, value) {
            (Self::Command, None) => format!("--{name}"),
            (Self::Command, Some(value)) => format!("--{name} {value}"),
            (Self::Python, None) => format!("`{name}`"),
            (Self::Python, Some(value)) => format!("{name}={quote}{value}{quote}"),
            (_, None) => name,
            (_, Some(value)) => format!("{name}: {quote}{value}{quote}"),
        }
    }

    pub(crate) fn advice(self, advice: &Advice) -> String {
        match advice {
            Advice::Set { option, value, effect, .. } => {
                format!("{} {effect}", self.option(*option, value.as_deref()))
            }
            Advice::InTerminal(clause) | Advice::OnPage(clause) => clause.clone(),
        }
    }

    /// A cause, which may be empty, and then its advice.
    pub(crate) fn sentence(self, cause: &str, advice: &[Advice]) -> String {
        if advice.is_empty() || self == Self::Page && !cause.is_empty() {
            return cause.to_owned();
        }
        let advice = advice.iter().filter(|it| !matches!(it, Advice::OnPage(_)));
        let advice = advice.map(|it| self.advice(it)).collect::<Vec<_>>().join(", and ");
        if cause.is_empty() { advice } else { format!("{cause}; {advice}") }
    }
}

/// The cause alone.
impl Deref for Message {
    type Target = str;

    fn deref(&self) -> &str {
        match &self.cause {
            Cause::SaysNoSolution => "the answer says that there is no solution, but there is one",
            Cause::IsAReply => "this is a reply, not a grid",
            Cause::Other(words) => words,
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(FrontEnd::Command))
    }
}

impl From<Cause> for Message {
    fn from(cause: Cause) -> Self {
        Self { cause, advice: Vec::new() }
    }
}

/// A message about an option itself: "--size must be a number".
impl From<Advice> for Message {
    fn from(advice: Advice) -> Self {
        Self::new("").advising(advice)
    }
}

impl From<String> for Message {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

impl From<&String> for Message {
    fn from(cause: &String) -> Self {
        Self::new(cause)
    }
}

impl From<NeedsLargerModule> for Message {
    fn from(need: NeedsLargerModule) -> Self {
        Self::new(need)
    }
}

impl From<&str> for Message {
    fn from(cause: &str) -> Self {
        Self::new(cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_front_end_words_advice_and_leaves_the_cause_as_it_is() {
        let message = Message::new("`--size` is a column")
            .advising(Advice::set(OptionName::AnswerColumn, "none", "leaves it out"))
            .advising(Advice::give(OptionName::EncodedOnly, "goes on"));
        let cases = [
            (FrontEnd::Command, "; --answer-column none leaves it out, and --encoded-only goes on"),
            (
                FrontEnd::Python,
                "; answer_column=\"none\" leaves it out, and `encoded_only` goes on",
            ),
            (
                FrontEnd::JavaScript,
                "; answerColumn: \"none\" leaves it out, and encodedOnly goes on",
            ),
            (FrontEnd::Page, ""),
        ];
        for (front_end, advice) in cases {
            assert_eq!(message.worded(front_end), format!("`--size` is a column{advice}"));
        }
    }
}
