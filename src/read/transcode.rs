//! Brings text to what readers expect: no byte-order mark, not UTF-16, and `\n` ending each line.

use std::io::{self, Read};

use super::intake::{Intake, Stream};
use super::{InputError, limits};

/// Leaves an input that needs no change as it is, so that a file stays a file.
pub(super) fn plain_text(mut intake: Intake<'_>) -> Result<Intake<'_>, InputError> {
    if let Some(big_endian) = utf16_order(intake.head()) {
        intake = recode(intake, Utf16 { big_endian })?;
    }
    if intake.head().starts_with("\u{feff}".as_bytes()) {
        intake.skip(3)?;
    }
    let head = intake.head();
    let is_bare = |at: usize| head.get(at + 1).is_some_and(|next| !b"\r\n".contains(next));
    if memchr::memchr_iter(b'\r', head).any(is_bare) {
        intake = recode(intake, BareReturns)?;
    }
    Ok(intake)
}

/// Whether UTF-16 text is big-endian. Without a mark, it shows by the zero half of ASCII.
fn utf16_order(head: &[u8]) -> Option<bool> {
    match head {
        [0xff, 0xfe, ..] => return Some(false),
        [0xfe, 0xff, ..] => return Some(true),
        _ => {}
    }
    let units = head[..head.len().min(1024)].as_chunks::<2>().0;
    [false, true].into_iter().find(|&big_endian| {
        let is_ascii = |&&unit: &&[u8; 2]| matches!(code_unit(unit, big_endian), 9..=13 | 32..=126);
        units.len() >= 4 && units.iter().filter(is_ascii).count() * 2 > units.len()
    })
}

fn code_unit(bytes: [u8; 2], big_endian: bool) -> u16 {
    if big_endian { u16::from_be_bytes(bytes) } else { u16::from_le_bytes(bytes) }
}

trait Recoder: Send {
    /// Returns how much of the input it used: all of it, if that is the last.
    fn recode(&self, input: &[u8], last: bool, output: &mut Vec<u8>) -> usize;
}

struct Utf16 {
    big_endian: bool,
}

impl Recoder for Utf16 {
    fn recode(&self, input: &[u8], last: bool, output: &mut Vec<u8>) -> usize {
        let (mut units, odd_byte) = input.as_chunks::<2>();
        let unit = |&bytes: &[u8; 2]| code_unit(bytes, self.big_endian);
        if !last && units.last().is_some_and(|bytes| (0xd800..0xdc00).contains(&unit(bytes))) {
            units = &units[..units.len() - 1];
        }
        let decoded = char::decode_utf16(units.iter().map(unit)).map(Result::ok);
        for character in decoded.chain((last && !odd_byte.is_empty()).then_some(None)) {
            match character.unwrap_or(char::REPLACEMENT_CHARACTER) {
                ascii @ '\0'..='\x7f' => output.push(ascii as u8),
                other => output.extend(other.encode_utf8(&mut [0; 4]).bytes()),
            }
        }
        if last { input.len() } else { units.len() * 2 }
    }
}

/// Turns each `\r` that no `\n` follows into `\n`.
struct BareReturns;

impl Recoder for BareReturns {
    fn recode(&self, input: &[u8], last: bool, output: &mut Vec<u8>) -> usize {
        let used = input.len() - usize::from(!last && input.ends_with(b"\r"));
        output.extend_from_slice(&input[..used]);
        for at in memchr::memchr_iter(b'\r', &input[..used]) {
            if input.get(at + 1) != Some(&b'\n') {
                output[at] = b'\n';
            }
        }
        used
    }
}

fn recode<'a>(intake: Intake<'a>, recoder: impl Recoder + 'a) -> Result<Intake<'a>, InputError> {
    let (source, input, output) = (Some(intake.into_stream()), Vec::new(), Vec::new());
    Intake::of_stream(Box::new(Recoded { source, recoder, input, output, sent: 0 }))
}

struct Recoded<'a, R> {
    /// `None` once it has ended.
    source: Option<Stream<'a>>,
    recoder: R,
    input: Vec<u8>,
    output: Vec<u8>,
    sent: usize,
}

impl<R: Recoder> Read for Recoded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.sent == self.output.len() {
            let Some(source) = &mut self.source else { return Ok(0) };
            if source.take(limits::HEAD as u64).read_to_end(&mut self.input)? < limits::HEAD {
                self.source = None;
            }
            self.output.clear();
            self.sent = 0;
            let used = self.recoder.recode(&self.input, self.source.is_none(), &mut self.output);
            self.input.drain(..used);
        }
        let count = (&self.output[self.sent..]).read(buffer)?;
        self.sent += count;
        Ok(count)
    }
}
