//! gzip, zstd and zip, and the formats that are a zip inside.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::ControlFlow;

use flate2::bufread::GzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::{EachDocument, array, documents};
use crate::io::input::signature::{self, Foreign};
use crate::io::input::{InputError, Intake, ReadOptions, Stored, Stream, contained, limits};

const WORKBOOK: &str = "xl/workbook.xml";

pub(super) fn is_one(head: &[u8]) -> bool {
    // The last is a skippable frame of zstd, with which parallel compressors begin.
    matches!(
        head,
        [0x1f, 0x8b, ..]
            | [b'P', b'K', 3, 4, ..]
            | [b'P', b'K', 5, 6, ..]
            | [0x28, 0xb5, 0x2f, 0xfd, ..]
            | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
    )
}

/// Shows the documents in an archive that lies inside `depth` others.
pub(super) fn open(
    intake: Intake<'_>,
    options: &ReadOptions,
    depth: usize,
    each: EachDocument,
) -> Result<ControlFlow<()>, InputError> {
    let stream: Stream = match intake.head() {
        _ if depth == limits::ARCHIVE_DEPTH => {
            return Err(InputError::new(format!("archives are nested past the limit of {depth}")));
        }
        [b'P', b'K', ..] => return open_zip(intake, options, depth, each),
        [0x1f, ..] => {
            let packed = BufReader::with_capacity(limits::HEAD, intake.into_stream());
            Box::new(Unpacked { stream: Gzip(Some(GzDecoder::new(packed))), format: "gzip" })
        }
        _ => {
            Box::new(Unpacked { stream: zstd::Decoder::new(intake.into_stream())?, format: "zstd" })
        }
    };
    Ok(documents(Intake::of_stream(stream), options, depth + 1, each))
}

/// Reads every member, and takes zeros after one for padding, as `zcat` does.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.0.as_mut().filter(|_| !buffer.is_empty()) {
            if let count @ 1.. = member.read(buffer)? {
                return Ok(count);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let has_more = !rest.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| has_more).map(|last| GzDecoder::new(last.into_inner()));
        }
        Ok(0)
    }
}

/// Words a decoder's errors for the user.
struct Unpacked<R> {
    stream: R,
    format: &'static str,
}

impl<R: Read> Read for Unpacked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let format = self.format;
        self.stream.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            io::ErrorKind::UnexpectedEof => io::Error::other(cut_off(format)),
            _ if error.raw_os_error().is_some() => error,
            _ if error.get_ref().is_some_and(|inner| inner.is::<InputError>()) => error,
            _ => io::Error::other(damaged(format, &error)),
        })
    }
}

fn cut_off(format: &str) -> InputError {
    InputError::new(format!("the {format} archive is cut off; copy or download it again"))
}

fn damaged(format: &str, cause: &dyn std::error::Error) -> InputError {
    InputError::new(format!("the {format} archive cannot be unpacked: {cause}"))
}

#[derive(Clone)]
pub(super) struct Zip {
    archive: ZipArchive<Stored>,
}

/// A zip ends with a record of 22 bytes that starts with this mark, and a comment of up to 64 KiB.
fn lacks_its_end(stored: &Stored) -> bool {
    const RECORD: usize = 22;
    let (mut tail, start) = (Vec::new(), stored.length().saturating_sub(RECORD as u64 + 0xffff));
    stored.at(start).read_to_end(&mut tail).is_ok()
        && memchr::memmem::find(&tail, b"PK\x05\x06").is_none_or(|at| at + RECORD > tail.len())
}

impl Zip {
    fn new(stored: Stored) -> Result<Self, InputError> {
        let archive = contained("zip archive", || {
            let is_cut_off = lacks_its_end(&stored);
            ZipArchive::new(stored).map_err(|error| match error {
                ZipError::InvalidArchive(_) if is_cut_off => cut_off("zip"),
                error => damaged("zip", &error),
            })
        })?;
        Ok(Self { archive })
    }

    /// The index and name of each file, in name order, hidden ones left out as in a folder.
    fn members(&self) -> Result<Vec<(usize, String)>, InputError> {
        let is_hidden = |part: &str| {
            part == "__MACOSX" || (part.starts_with('.') && !matches!(part, "." | ".."))
        };
        if self.archive.has_duplicate_names() {
            return Err(InputError::new("the zip archive has two files of the same name"));
        }
        let names = self.archive.file_names_raw().map(String::from_utf8_lossy);
        let mut members: Vec<_> = names.map(String::from).enumerate().collect();
        members.retain(|(_, name)| !name.ends_with('/') && !name.split('/').any(is_hidden));
        members.sort_by(|(_, one), (_, other)| one.cmp(other));
        Ok(members)
    }

    /// The latest changes to a SQLite database may be in other members.
    fn member_with_logs(&mut self, index: usize, name: &str) -> Result<Intake<'_>, InputError> {
        let mut logs = Vec::new();
        for ending in signature::SQLITE_LOGS {
            if let Some(log) = self.archive.index_for_name(&format!("{name}{ending}")) {
                logs.push((ending, self.member(log)?.into_vec("a SQLite log")?));
            }
        }
        let mut member = self.member(index)?;
        member.logs = logs;
        Ok(member)
    }

    /// Whether a workbook says that the values saved with its formulas were never worked out.
    #[cfg(feature = "workbook")]
    fn asks_for_calculation(&mut self) -> Result<bool, InputError> {
        let Some(index) = self.archive.index_for_name(WORKBOOK) else { return Ok(false) };
        let xml = self.member(index)?.into_vec("a workbook")?;
        let has = |words: &&str| memchr::memmem::find(&xml, words.as_bytes()).is_some();
        Ok([r#"fullCalcOnLoad="1""#, r#"fullCalcOnLoad="true""#].iter().any(has))
    }

    pub fn member(&mut self, index: usize) -> Result<Intake<'_>, InputError> {
        let archive = &mut self.archive;
        let stream = contained("zip archive", move || {
            archive.by_index(index).map_err(|error| damaged("zip", &error))
        })?;
        let stream: Stream = Box::new(Unpacked { stream, format: "zip" });
        Intake::of_stream(stream)
    }
}

/// A zip that is really a document, by the end of a member's name.
const FOREIGN: [(&str, Foreign); 6] = [
    ("/data.pkl", Foreign::PYTORCH),
    ("META-INF/manifest.xml", Foreign::OPEN_DOCUMENT),
    ("xl/workbook.bin", Foreign::XLSB),
    ("word/document.xml", Foreign::WORD),
    ("ppt/presentation.xml", Foreign::POWERPOINT),
    ("Index/Document.iwa", Foreign::IWORK),
];

fn open_zip(
    intake: Intake<'_>,
    options: &ReadOptions,
    depth: usize,
    each: EachDocument,
) -> Result<ControlFlow<()>, InputError> {
    let stored = intake.into_stored("a zip archive that is not a file of its own")?;
    let mut zip = Zip::new(stored.clone())?;
    let members = zip.members()?;
    let has = |end: &str| members.iter().any(|(_, name)| name.ends_with(end));
    if let Some((_, foreign)) = FOREIGN.iter().find(|(end, _)| has(end)) {
        return Err(foreign.refusal());
    }
    if members.iter().any(|(_, name)| name == WORKBOOK) {
        #[cfg(feature = "workbook")]
        return {
            let unpacked = zip.archive.decompressed_size().unwrap_or(0);
            Ok(each(
                None,
                super::workbook::open(stored, unpacked, zip.asks_for_calculation()?, options),
            ))
        };
        #[cfg(not(feature = "workbook"))]
        return Err(signature::left_out("an Excel workbook", "workbook"));
    }
    if members.is_empty() {
        return Err(InputError::no_grid("the zip archive is empty"));
    }
    if members.iter().all(|(_, name)| name.ends_with(".npy") && !name.contains('/')) {
        return array::bundle::open(&zip, &members, options, each);
    }
    // A file of answers is in step only if none of its members is passed by.
    let options = &ReadOptions { is_found: !options.holds_answers, ..options.clone() };
    Ok(members.iter().try_for_each(|(index, name)| {
        documents(zip.member_with_logs(*index, name), options, depth + 1, &mut |inner, document| {
            match inner {
                Some(inner) => each(Some(&format!("{name}/{inner}")), document),
                None => each(Some(name), document),
            }
        })
    }))
}
