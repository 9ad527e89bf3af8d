//! Colour, which only ever repeats what the text already says.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

pub(super) const BAD: Style = AnsiColor::BrightRed.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const FRAME: Style = AnsiColor::BrightBlue.on_default();
pub(super) const STRONG: Style = Style::new().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Plain,
    Coloured,
}

impl Palette {
    pub(super) fn paint(self, style: Style, text: impl Display) -> String {
        match self {
            Self::Plain => text.to_string(),
            Self::Coloured => format!("{style}{text}{style:#}"),
        }
    }
}
