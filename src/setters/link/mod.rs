//! Puzzle links and bare payloads. A link is only ever decoded, never followed.

mod puzzlink;
mod short;
mod sudokuwiki;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::lz::{self, Failure};
use super::sudokupad::{self, scf};
use super::{iss, json, solo};
use crate::model::{Entry, Message, Source};
use short::Short;

/// How every packed JSON object starts.
const JSON_START: &str = "N4Ig";
/// Keys into a server's database are shorter than this, and whole puzzles longer.
const SHORTEST_PAYLOAD: usize = 40;

const SUDOKUPAD_HOSTS: [&str; 4] = [
    "sudokupad.app",
    "crackingthecryptic.com",
    "sudokupad.svencodes.com",
    "cracking-the-cryptic.web.app",
];
const EDITOR_HOSTS: [&str; 2] = ["f-puzzles.com", "sudokumaker.app"];
const SUDOKUWIKI_HOSTS: [&str; 2] = ["sudokuwiki.org", "sudokuwiki.com"];
const SHORTENERS: [&str; 6] = ["tinyurl.com", "tinypuz.com", "bit.ly", "is.gd", "t.ly", "git.io"];

const PENPA: &str = "a Penpa+ link only draws its rules, so it cannot be checked; set the puzzle \
    in f-puzzles, or type it as a puzzle file";

/// What a link holds. Text in it is still percent-encoded.
pub(super) enum Link<'a> {
    /// JSON packed with lz-string.
    Packed(&'a str),
    Scf(&'a str),
    Iss(&'a str),
    Solo(&'a str),
    Puzzlink(&'a str),
    /// The path and query.
    SudokuWiki(&'a str),
    SudokuWikiBoard(&'a str),
    Short(Short<'a>),
    Refused(&'static str),
}

impl<'a> Link<'a> {
    pub(super) fn of(text: &'a str) -> Option<Self> {
        let text = text.strip_prefix('<').and_then(|text| text.strip_suffix('>')).unwrap_or(text);
        // A payload may hold spaces, but not another link.
        if text
            .split_whitespace()
            .skip(1)
            .any(|word| word.contains("://") || word.contains(JSON_START))
        {
            return None;
        }
        if text.starts_with(JSON_START) && is_payload(text) {
            return Some(Self::Packed(text));
        }
        if sudokuwiki::is_bare_board(text) {
            return Some(Self::SudokuWikiBoard(text));
        }
        Self::of_address(text).or_else(|| Self::of_id(text))
    }

    fn of_address(text: &'a str) -> Option<Self> {
        let address = match text.split_once(":/") {
            Some((scheme, address)) if is_web(scheme) => address.trim_start_matches('/'),
            _ => text,
        };
        let (host, path) = address.split_at(address.find(['/', '?'])?);
        let in_host = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
        let is_named = host.contains(char::is_alphabetic) && host.contains('.');
        if !host.bytes().all(in_host) || !(is_named || address.len() < text.len()) {
            return None;
        }
        let host = host.to_ascii_lowercase();
        let is_on = |name: &&str| host == *name || host.ends_with(&format!(".{name}"));
        let parameter = |name| parameter(path, name);

        let is_on_sudokupad = SUDOKUPAD_HOSTS.iter().any(is_on);
        let is_on_puzzle_host = is_on_sudokupad || EDITOR_HOSTS.iter().any(is_on);
        let is_packed = |payload: &&str| is_on_puzzle_host || payload.starts_with(JSON_START);
        if let Some(payload) = parameter("load").or(parameter("puzzle")).filter(is_packed) {
            return Some(Self::of_id(payload).unwrap_or(Self::Packed(payload)));
        }
        let path_id = path.trim_start_matches('/');
        let under = |folder| path_id.strip_prefix(folder);
        let id = parameter("puzzleid").or(under("sudoku/")).or(under("puzzle/")).unwrap_or(path_id);
        if let Some(link) = Self::of_id(id) {
            Some(link)
        } else if let Some((_, id)) = path.split_once("solo.html#") {
            Some(Self::Solo(id))
        } else if path.contains("Interactive-Sudoku-Solver") {
            parameter("q").map(Self::Iss)
        } else if let Some(body) = puzzlink::body(path) {
            Some(Self::Puzzlink(body))
        } else if SUDOKUWIKI_HOSTS.iter().any(is_on) {
            sudokuwiki::has_own_board(path).then_some(Self::SudokuWiki(path))
        } else if path.contains("penpa") && parameter("p").is_some() {
            Some(Self::Refused(PENPA))
        } else if id.is_empty() || id.contains(char::is_whitespace) {
            None
        } else if is_on_sudokupad {
            let is_key = !id.starts_with(['?', '#']);
            let cut_short = id.strip_prefix("scf").map(Self::Scf);
            cut_short.or(is_key.then_some(Self::Short(Short::SudokuPad(id))))
        } else if is_on(&"f-puzzles.com") {
            // Its keys are TinyURL's.
            parameter("id").map(|key| Self::Short(Short::Redirect { host: SHORTENERS[0], key }))
        } else {
            let host = SHORTENERS.into_iter().find(is_on)?;
            Some(Self::Short(Short::Redirect { host, key: id }))
        }
    }

    /// A SudokuPad id, whose prefix names its format.
    fn of_id(id: &'a str) -> Option<Self> {
        let after = |prefix| id.strip_prefix(prefix);
        let long = |prefix| after(prefix).filter(|payload| is_payload(payload));
        let starts_as_json = |payload: &&str| payload.starts_with(JSON_START);
        let packed = |prefix| after(prefix).filter(starts_as_json).or_else(|| long(prefix));
        let payload = ["fpuzzles", "fpuz", "scl", "ctc"].into_iter().find_map(packed);
        payload
            .map(Self::Packed)
            .or_else(|| after("scf").filter(|it| scf::is_one(it)).map(Self::Scf))
    }

    pub(super) fn read(&self, source: &Source) -> Result<Entry, Message> {
        let entry = match *self {
            Self::Packed(payload) => json::read(&unpacked(payload)?, source),
            Self::Scf(text) => {
                let text = text.split(['&', '?', '#']).next().unwrap_or(text);
                scf::read(&percent_decode_str(text).decode_utf8_lossy())
            }
            Self::Puzzlink(body) => puzzlink::read(body),
            Self::SudokuWiki(path) => sudokuwiki::read_link(path, source),
            Self::SudokuWikiBoard(board) => sudokuwiki::read_bare(board, source),
            Self::Short(ref short) => return Err(short.message()),
            Self::Iss(text) => iss::read(&percent_decode_str(text).decode_utf8_lossy()),
            Self::Solo(id) => solo::read(&percent_decode_str(id).decode_utf8_lossy()),
            Self::Refused(reason) => Err(reason.into()),
        };
        Ok(entry?)
    }
}

/// The value of a parameter in a link's query or fragment.
fn parameter<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    // A link copied from a page's source has `&amp;` for `&`.
    let mut parts = path.split(['?', '&', '#']).skip(1).map(|it| it.trim_start_matches("amp;"));
    parts.find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
}

fn is_web(scheme: &str) -> bool {
    scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http")
}

/// Base64 from the start, mixed as no prose is.
fn is_payload(text: &str) -> bool {
    let Some(start) = text.as_bytes().get(..SHORTEST_PAYLOAD) else { return false };
    start.iter().all(|&byte| byte == b'%' || lz::value(byte).is_some())
        && start.iter().filter(|byte| byte.is_ascii_uppercase()).count() >= 4
}

fn unpacked(payload: &str) -> Result<Value, String> {
    let payload = payload.split(['&', '?', '#']).next().unwrap_or(payload);
    let payload: Vec<u8> = percent_decode_str(payload).collect();
    let json = |payload: &[u8]| {
        let text = lz::unpack(payload)?;
        let value = serde_json::from_str::<Value>(&text).ok();
        value.or_else(|| sudokupad::expanded(&text)).ok_or(Failure::Damaged)
    };
    json(&payload).or_else(|failure| {
        if failure == Failure::TooLarge {
            let most = lz::MOST_OUTPUT / 1_000_000;
            return Err(format!(
                "the link's payload unpacks to more than {most} million characters"
            ));
        }
        with_slashes_restored(&payload).find_map(|payload| json(&payload).ok()).ok_or_else(|| {
            let fault = if failure == Failure::CutShort { "cut short" } else { "damaged" };
            format!("the link's payload is {fault}; copy the whole link again")
        })
    })
}

/// Servers turn `//` into `/`. These are the payload with every slash doubled, and then each alone.
fn with_slashes_restored(payload: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    const MOST_BYTES: usize = 20_000;
    const MOST_SLASHES: usize = 100;
    let slashes: Vec<usize> = memchr::memchr_iter(b'/', payload).collect();
    let is_worth_it = payload.len() <= MOST_BYTES && (1..=MOST_SLASHES).contains(&slashes.len());
    let all =
        is_worth_it.then(|| payload.split(|&b| b == b'/').collect::<Vec<_>>().join(&b"//"[..]));
    let each = slashes.into_iter().filter(move |_| is_worth_it);
    all.into_iter().chain(each.map(|at| [&payload[..=at], &payload[at..]].concat()))
}

#[cfg(test)]
mod tests;
