//! Measures a PDF's packed streams before the library, which has no limit, unpacks them.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::{DeflateDecoder, ZlibDecoder};
use hayro::hayro_syntax::object::{Name, Object};
use hayro::hayro_syntax::{Filter, Pdf};
use memchr::memmem;

/// For each picture, and for all else together.
const MOST_UNPACKED: u64 = 200_000_000;

fn too_large() -> String {
    format!("the PDF unpacks to more than {} MB, which is the limit", MOST_UNPACKED / 1_000_000)
}

/// The tables of objects are unpacked as the file is opened, so they are found by their names.
pub(super) fn check_tables(bytes: &[u8]) -> Result<(), String> {
    let mut total = 0;
    let mut checked = 0;
    let mut names: Vec<usize> =
        ["/ObjStm", "/XRef"].iter().flat_map(|it| memmem::find_iter(bytes, it)).collect();
    names.sort_unstable();
    for name in names {
        if name < checked {
            continue;
        }
        let Some(start) = memmem::find(&bytes[name..], b"stream") else { break };
        checked = name + start + "stream".len();
        total += inflated(bytes[checked..].trim_ascii_start(), &mut io::sink()).unwrap_or(0);
        if total > MOST_UNPACKED {
            return Err(too_large());
        }
    }
    Ok(())
}

pub(super) fn check_streams(pdf: &Pdf) -> Result<(), String> {
    let mut total = 0;
    for object in pdf.objects() {
        let Object::Stream(stream) = object else { continue };
        let is = |key: &[u8], value: &[u8]| {
            stream.dict().get::<Name>(key).is_some_and(|it| *it == *value)
        };
        if is(b"Type", b"XRef") || is(b"Type", b"EmbeddedFile") || is(b"Type", b"Metadata") {
            continue;
        }
        let size = size(stream.raw_data(), &stream.filters())
            .ok_or("the PDF is damaged: a part of it does not unpack")?;
        if is(b"Subtype", b"Image") {
            let side = |key: &[u8]| stream.dict().get::<u32>(key).unwrap_or(1).max(1);
            crate::printed::picture::check_size(side(b"Width"), side(b"Height"))?;
        } else {
            total += size;
        }
        if total.max(size) > MOST_UNPACKED {
            return Err(too_large());
        }
    }
    Ok(())
}

/// The size after these filters, or some size past the limit. `None` if the data is damaged.
fn size(data: Cow<[u8]>, filters: &[Filter]) -> Option<u64> {
    let Some((first, rest)) = filters.split_first().filter(|_| !data.is_empty()) else {
        return Some(data.len() as u64);
    };
    let grows = |it: &Filter| {
        matches!(it, Filter::FlateDecode | Filter::LzwDecode | Filter::RunLengthDecode)
    };
    let grows_again = rest.iter().any(grows);
    match first {
        Filter::FlateDecode if grows_again => {
            let mut inner = Vec::new();
            let first_size = inflated(&data, &mut inner)?;
            if first_size > MOST_UNPACKED { Some(first_size) } else { size(inner.into(), rest) }
        }
        Filter::FlateDecode => inflated(&data, &mut io::sink()),
        Filter::Ascii85Decode => size(from_ascii85(&data).into(), rest),
        Filter::AsciiHexDecode => size(from_hex(&data).into(), rest),
        Filter::Crypt => size(data, rest),
        // No program packs these again, so the worst is assumed.
        _ if grows_again => Some(u64::from(u32::MAX)),
        Filter::LzwDecode => Some(lzw_size(&data)),
        Filter::RunLengthDecode => Some(run_length_size(&data)),
        // The rest are pictures, which have a limit on pixels.
        _ => Some(data.len() as u64),
    }
}

fn inflated(data: &[u8], into: &mut impl io::Write) -> Option<u64> {
    match io::copy(&mut ZlibDecoder::new(data).take(MOST_UNPACKED + 1), into) {
        // Some programs leave out the checksum.
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => io::copy(
            &mut DeflateDecoder::new(data.get(2..)?).take(MOST_UNPACKED + 1),
            &mut io::sink(),
        )
        .ok(),
        size => size.ok(),
    }
}

fn from_hex(text: &[u8]) -> Vec<u8> {
    let digits: Vec<u32> = text.iter().filter_map(|&it| char::from(it).to_digit(16)).collect();
    digits.chunks(2).map(|it| (it[0] * 16 + it.get(1).unwrap_or(&0)) as u8).collect()
}

fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let body = text.iter().take_while(|&&it| it != b'~').filter(|it| it.is_ascii_graphic());
    let spelled = body.flat_map(|it| if *it == b'z' { b"!!!!!" } else { std::slice::from_ref(it) });
    let digits: Vec<u8> =
        spelled.map(|it| it - b'!').take(MOST_UNPACKED as usize / 4 * 5 + 5).collect();
    let group = |digits: &[u8]| {
        let value =
            (0..5).fold(0u64, |sum, at| sum * 85 + u64::from(*digits.get(at).unwrap_or(&84)));
        (value as u32).to_be_bytes().into_iter().take(digits.len() - 1)
    };
    digits.chunks(5).flat_map(group).collect()
}

fn run_length_size(mut data: &[u8]) -> u64 {
    let mut size = 0;
    while let Some((&count, rest)) = data.split_first().filter(|it| *it.0 != 128) {
        let (written, read) =
            if count < 128 { (count + 1, count + 1) } else { (255 - count + 2, 1) };
        size += u64::from(written);
        data = rest.get(read.into()..).unwrap_or_default();
    }
    size
}

/// Follows the codes, keeping only the length of what each stands for.
fn lzw_size(data: &[u8]) -> u64 {
    const CLEAR: usize = 256;
    const END: usize = 257;
    let mut lengths = vec![1u64; END + 1];
    let (mut size, mut previous, mut bits, mut held) = (0, None, 0u32, 0);
    for &byte in data {
        (bits, held) = (bits << 8 | u32::from(byte), held + 8);
        let width = (lengths.len() + 1).ilog2().min(11) + 1;
        if held < width {
            continue;
        }
        held -= width;
        match (bits >> held) as usize & ((1 << width) - 1) {
            END => break,
            CLEAR => (lengths, previous) = (vec![1; END + 1], None),
            code => {
                lengths.extend(previous.filter(|_| lengths.len() < 4096).map(|it| it + 1));
                previous = Some(*lengths.get(code).unwrap_or(&4096));
                size += previous.unwrap_or(0);
            }
        }
    }
    size
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_older_packings_are_measured_without_unpacking() {
        // Ten bytes as the codes 256 45 258 258 65 259 66 257.
        assert_eq!(lzw_size(&[0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01]), 10);
        assert_eq!(run_length_size(&[2, b'a', b'b', b'c', 129, b'x', 128, 5]), 3 + 128);
        assert_eq!(from_ascii85(b"z;f\nuVhCNT~>"), b"\0\0\0\0Sudoku".as_slice());
        assert_eq!(from_hex(b"53 7>"), b"Sp");
    }
}
