//! Formats that are not read, known by their first bytes.

use std::ops::Range;

use super::{InputError, LeftOut};
use crate::check::plain;
use crate::model::{BLANK, BoxShape, Puzzle};
use crate::partial_build::{Module, require};

/// A format that is not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foreign {
    name: &'static str,
    advice: &'static str,
}

/// How much of an input shows whether it is text.
const BYTES_LOOKED_AT: usize = 1024;

const TYPE_IT: &str = "type or paste the grid as text";
const CONVERT: &str = "convert it to JPEG or PNG, as with `magick FILE out.jpg`, \
                       or `sips -s format jpeg FILE --out out.jpg` on a Mac";
const UNPACK: &str = "unpack it, or pipe its contents in";
const AS_NPY: &str = "save the grids with numpy.save";
const AS_TABLE: &str = "export the grids as CSV or Parquet";
const AS_XLSX: &str = "save it as .xlsx or CSV";

impl Foreign {
    pub const PYTORCH: Self = Self { name: "a PyTorch file (.pt)", advice: AS_NPY };
    pub const OPEN_DOCUMENT: Self = Self { name: "an OpenDocument file", advice: AS_XLSX };
    pub const XLSB: Self = Self { name: "a binary Excel workbook (.xlsb)", advice: AS_XLSX };
    pub const WORD: Self = Self { name: "a Word document", advice: TYPE_IT };
    pub const POWERPOINT: Self = Self { name: "a PowerPoint file", advice: TYPE_IT };
    pub const IWORK: Self = Self { name: "an Apple Numbers or Pages file", advice: AS_XLSX };
    const UNMARKED_UTF16: Self =
        Self { name: "UTF-16 text with no byte-order mark", advice: "save it as UTF-8" };
    pub const SVG: Self = Self { name: "an SVG picture", advice: TYPE_IT };
    pub const HTML: Self = Self { name: "an HTML page", advice: TYPE_IT };

    pub fn refusal(self) -> InputError {
        // The small module takes a picture for one of these.
        if let Err(need) = require(Module::Medium) {
            return need.into();
        }
        let message = format!("this is {}, which is not read; {}", self.name, self.advice);
        match self.advice {
            TYPE_IT => InputError::no_grid(message),
            CONVERT => InputError::no_grid(message).leaving_out(Some(LeftOut::Picture)),
            _ => InputError::new(message).leaving_out(Some(LeftOut::Format)),
        }
    }

    /// The refusal, which no folder may skip if these bytes of the data show a Sudoku.
    pub fn refusal_of(self, bytes: &[u8]) -> InputError {
        let refusal = self.refusal();
        let holds_puzzles = Module::Medium.is_built() && shows_a_grid(bytes);
        if holds_puzzles { InputError::new(refusal.message().clone()) } else { refusal }
    }
}

/// What ends the names of the files in which SQLite keeps changes beside a database.
pub(crate) const SQLITE_LOGS: [&str; 2] = ["-wal", "-journal"];

/// Offset, mark, name and advice.
const FOREIGN: &[(usize, &[u8], &str, &str)] = &[
    (0, b"\x89PNG\r\n", "a PNG picture", TYPE_IT),
    (0, b"\xff\xd8\xff", "a JPEG picture", TYPE_IT),
    (0, b"GIF87a", "a GIF picture", CONVERT),
    (0, b"GIF89a", "a GIF picture", CONVERT),
    (0, b"II*\0", "a TIFF picture", CONVERT),
    (0, b"MM\0*", "a TIFF picture", CONVERT),
    (8, b"WEBPVP8", "a WebP picture", TYPE_IT),
    (4, b"ftyphei", "a HEIC picture", CONVERT),
    (4, b"ftypmif1", "a HEIC picture", CONVERT),
    (4, b"ftypavif", "an AVIF picture", CONVERT),
    (0, b"%PDF-", "a PDF document", TYPE_IT),
    (0, b"{\\rtf", "a rich-text document (.rtf)", TYPE_IT),
    (0, b"\xd0\xcf\x11\xe0", "an old or password-protected Office file (.xls, .doc)", AS_XLSX),
    (0, b"\xfd7zXZ\0", "an xz archive", UNPACK),
    (4, b"1AY&SY", "a bzip2 archive", UNPACK),
    (0, b"\x5d\0\0", "an LZMA archive", UNPACK),
    (0, b"\x1f\x9d", "a Unix compress archive (.Z)", UNPACK),
    (0, b"\x04\x22\x4d\x18", "an LZ4 archive", UNPACK),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7-Zip archive", UNPACK),
    (0, b"Rar!\x1a\x07", "a RAR archive", UNPACK),
    (257, b"ustar\0", "a tar archive", UNPACK),
    (257, b"ustar  \0", "a tar archive", UNPACK),
    (0, b"\x80\x02\x8a\x0a\x6c\xfc\x9c", Foreign::PYTORCH.name, AS_NPY),
    (0, b"\x80\x02", "a Python pickle", AS_NPY),
    (0, b"\x80\x03", "a Python pickle", AS_NPY),
    (0, b"\x80\x04", "a Python pickle", AS_NPY),
    (0, b"\x80\x05", "a Python pickle", AS_NPY),
    (4, b"\0\0\0\0{\"", "a safetensors file", AS_NPY),
    (0, b"\x89HDF\r\n", "an HDF5 file", AS_NPY),
    (0, b"MATLAB 5.0 MAT", "a MATLAB file (.mat)", AS_TABLE),
    (0, b"ARROW1\0", "an Arrow or Feather file", AS_TABLE),
    (0, b"Obj\x01", "an Avro file", AS_TABLE),
    (0, b"PARE\x15", "an encrypted Parquet file", AS_TABLE),
    (0, b"\xff\xfe\0\0", "UTF-32 text", "save it as UTF-8"),
    (0, b"\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8"),
    (0, b"version https://git-lfs", "a Git LFS pointer", "fetch the data with `git lfs pull`"),
];

/// Refuses a binary format that is not read, by its name.
pub(crate) fn refuse_foreign(head: &[u8]) -> Result<(), InputError> {
    let marked = |at: usize, mark: &[u8]| head.get(at..).is_some_and(|head| head.starts_with(mark));
    // A build that has the feature has taken these already.
    match head {
        [b'P', b'A', b'R', b'1', 0..=8 | 0x15, ..] => {
            return Err(left_out("a Parquet file", "parquet"));
        }
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [b'P', b'K', 3, 4, ..] => {
            return Err(left_out("a gzip, zstd, zip, .npz or .xlsx file", "compressed"));
        }
        [0x37, 0x7f, 0x06, 0x82 | 0x83, ..]
        | [0xd9, 0xd5, 0x05, 0xf9, ..]
        | [0x18, 0xe2, 0x2d, 0, ..] => {
            return Err(InputError::no_grid(
                "this is a log, which is read with its SQLite database",
            ));
        }
        _ if marked(0, b"SQLite format 3\0") => {
            return Err(left_out("a SQLite database", "sqlite"));
        }
        _ => {}
    }
    let (name, advice) = match (head, FOREIGN.iter().find(|(at, mark, ..)| marked(*at, mark))) {
        // What Hugging Face's `save_to_disk` writes.
        ([0xff, 0xff, 0xff, 0xff, _, _, _, 0, 1..=32, 0, 0, 0, ..], _) => {
            ("an Arrow stream", AS_TABLE)
        }
        ([b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..], _) => ("a BMP picture", CONVERT),
        (_, Some(&(.., name, advice))) => (name, advice),
        ([0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => return Ok(()),
        _ if is_unmarked_utf16(head) => {
            let text: Vec<u8> = head.iter().copied().filter(|&byte| byte != 0).collect();
            return Err(Foreign::UNMARKED_UTF16.refusal_of(&text));
        }
        (_, None) => return Ok(()),
    };
    Err(Foreign { name, advice }.refusal_of(head))
}

/// Whether a sound 9x9 lies as plain text in some bytes, as in a tar archive, a pickle or Arrow.
fn shows_a_grid(bytes: &[u8]) -> bool {
    const FEWEST_GIVENS: usize = 17;
    /// As many as one wrong digit makes.
    const MOST_REPEATS: usize = 3;
    let is_sudoku = |cells: &[u8; 81]| {
        let givens = cells.map(|cell| cell.saturating_sub(b'0'));
        givens.iter().filter(|&&given| given != BLANK).count() >= FEWEST_GIVENS
            && plain::repeats(&Puzzle::boxed(BoxShape::CLASSIC, givens.into()), &givens).len()
                <= MOST_REPEATS
    };
    let runs = bytes.split(|byte| !byte.is_ascii_digit() && *byte != b'.');
    runs.filter_map(<[u8]>::first_chunk).any(is_sudoku)
}

/// UTF-16 shows by the zero half of each ASCII character. This only names it for the refusal.
fn is_unmarked_utf16(head: &[u8]) -> bool {
    const FEWEST_UNITS: usize = 4;
    let units = head[..head.len().min(BYTES_LOOKED_AT)].as_chunks::<2>().0;
    let is_mostly_ascii = |unit: fn([u8; 2]) -> u16| {
        let ascii = units.iter().filter(|&&bytes| matches!(unit(bytes), 9..=13 | 32..=126));
        ascii.count() * 2 > units.len()
    };
    units.len() >= FEWEST_UNITS
        && units.as_flattened().contains(&0)
        && (is_mostly_ascii(u16::from_le_bytes) || is_mostly_ascii(u16::from_be_bytes))
}

/// NUL bytes enough to have wiped out a grid.
const HOLE: [u8; 16] = [0; 16];
pub(crate) const AS_A_CRASH_LEAVES: &str =
    "such as a crash or an unfinished download leaves in place of text";

/// The first long run of NUL bytes.
pub(crate) fn hole(text: &[u8]) -> Option<Range<usize>> {
    let first = memchr::memchr(0, text)?;
    let start = first + memchr::memmem::find(&text[first..], &HOLE)?;
    Some(start..start + text[start..].iter().take_while(|&&byte| byte == 0).count())
}

/// Refuses bytes of no known format that are not text. A stray NUL or a [`hole`] leaves them text.
pub(crate) fn require_text(head: &[u8]) -> Result<(), InputError> {
    let hole = hole(head).unwrap_or_default();
    if hole.len() == head.len() {
        return Err(match head {
            [] => InputError::no_grid("the input is empty"),
            _ => InputError::new(format!("this starts with only NUL bytes, {AS_A_CRASH_LEAVES}"))
                .leaving_out(Some(LeftOut::Format)),
        });
    }
    let start = head[..hole.start].iter().chain(&head[hole.end..]).take(BYTES_LOOKED_AT);
    let controls = start.clone().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    if controls > 4 && controls * 16 > start.count() {
        return Err(InputError::no_grid("this is binary data, in no format that is read"));
    }
    Ok(())
}

/// The error for a format that a Cargo feature left out of this build.
pub(crate) fn left_out(name: &str, feature: &str) -> InputError {
    if let Err(need) = require(Module::Full) {
        return need.into();
    }
    InputError::new(format!(
        "this is {name}, which this build does not read: it lacks the `{feature}` feature"
    ))
}
