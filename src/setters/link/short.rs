//! Links that hold only a key into a server's database.

use crate::model::{Advice, Message};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

/// Whatever a shell could take for more than text is escaped.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'/');
const LONGEST_KEY: usize = 200;

pub(in crate::setters) enum Short<'a> {
    /// SudokuPad's server answers with the puzzle.
    SudokuPad(&'a str),
    /// A link shortener answers with the long link.
    Redirect { host: &'static str, key: &'a str },
}

impl Short<'_> {
    pub(super) fn message(&self) -> Message {
        let escaped = |key: &str| {
            let key = key.split(['?', '&', '#']).next().unwrap_or(key).trim_end_matches('/');
            let bytes: Vec<u8> = percent_decode_str(key).take(LONGEST_KEY).collect();
            percent_encode(&bytes, ESCAPED).to_string()
        };
        let (fetch, by_hand) = match self {
            Self::SudokuPad(key) => {
                let address = format!("https://sudokupad.app/api/puzzle/{}", escaped(key));
                let by_hand = format!("open {address} and paste all of the text that it shows");
                (address, by_hand)
            }
            Self::Redirect { host, key } => (
                format!("-o /dev/null -w '%{{url_effective}}' https://{host}/{}", escaped(key)),
                "open it, and paste the long link that the address bar then shows".to_owned(),
            ),
        };
        let cause = "a short link holds no puzzle, only a key into a server's database, and the \
                     network is never used";
        let fetch = format!("to fetch and check it, run `curl -sL {fetch} | sudoku-check`");
        Message::new(cause).advising(Advice::InTerminal(fetch)).advising(Advice::OnPage(by_hand))
    }
}
