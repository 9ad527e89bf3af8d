//! Puzzle links and bare payloads. A link is only ever decoded, never followed.

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::lz::{self, Failure};
use super::{fpuzzles, iss, solo};
use crate::model::{Entry, Source};

/// How every packed JSON object starts.
const JSON_START: &str = "N4Ig";
/// Keys into a server's database are shorter than this, and whole puzzles longer.
const SHORTEST_PAYLOAD: usize = 40;

const PUZZLE_HOSTS: [&str; 4] =
    ["f-puzzles.com", "sudokupad.app", "crackingthecryptic.com", "sudokumaker.app"];
const SHORTENERS: [&str; 5] = ["tinyurl.com", "bit.ly", "is.gd", "t.ly", "git.io"];

const SHORT_LINK: &str = "a short link holds no puzzle, only a key into a server's database, and \
    the network is never used; open it, and export the full f-puzzles link or JSON";
const SUDOKUPAD_PACKED: &str = "SudokuPad's packed format (scf) is not read; export the puzzle as \
    an f-puzzles link, or give its grid with `--variant`";
const PENPA: &str = "a Penpa+ link only draws its rules, so it cannot be checked; set the puzzle \
    in f-puzzles, or type it as a puzzle file";

/// What a link holds. Text in it is still percent-encoded.
pub(super) enum Link<'a> {
    /// JSON packed with lz-string.
    Packed(&'a str),
    Iss(&'a str),
    Solo(&'a str),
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
        let parameter = |name: &str| {
            let mut parts = path.split(['?', '&', '#']).skip(1);
            parts.find_map(|part| part.strip_prefix(name)?.strip_prefix('='))
        };

        let is_on_puzzle_host = PUZZLE_HOSTS.iter().any(is_on);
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
        } else if path.contains("penpa") && parameter("p").is_some() {
            Some(Self::Refused(PENPA))
        } else {
            let is_short = (is_on_puzzle_host || SHORTENERS.iter().any(is_on)) && !id.is_empty();
            (is_short && !id.contains(char::is_whitespace)).then_some(Self::Refused(SHORT_LINK))
        }
    }

    /// A SudokuPad id, whose prefix names its format.
    fn of_id(id: &'a str) -> Option<Self> {
        let after = |prefix| id.strip_prefix(prefix);
        let long = |prefix| after(prefix).filter(|payload| is_payload(payload));
        let starts_as_json = |payload: &&str| payload.starts_with(JSON_START);
        let packed = |prefix| after(prefix).filter(starts_as_json).or_else(|| long(prefix));
        if let Some(payload) = packed("fpuzzles").or_else(|| packed("fpuz")) {
            Some(Self::Packed(payload))
        } else if packed("scl").or_else(|| packed("ctc")).is_some() {
            Some(Self::Refused(fpuzzles::SUDOKUPAD_NATIVE))
        } else {
            long("scf").map(|_| Self::Refused(SUDOKUPAD_PACKED))
        }
    }

    pub(super) fn read(&self, source: &Source) -> Result<Entry, String> {
        match *self {
            Self::Packed(payload) => fpuzzles::read(&unpacked(payload)?, source),
            Self::Iss(text) => iss::read(&percent_decode_str(text).decode_utf8_lossy()),
            Self::Solo(id) => solo::read(&percent_decode_str(id).decode_utf8_lossy()),
            Self::Refused(reason) => Err(reason.into()),
        }
    }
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
        serde_json::from_str::<Value>(&lz::unpack(payload)?).map_err(|_| Failure::Damaged)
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
