//! Opens a PDF within limits, and reads each page.

mod device;
mod unpacked;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};

use super::super::grid::Seen;
use super::Reader;

const MOST_PAGES: usize = 2000;

/// What each page holds. It may panic on a damaged file.
pub(in crate::printed) fn read(bytes: &[u8], wants_crops: bool) -> Result<Vec<Seen>, String> {
    // The library mends a file that is cut short, and its last pages would go unnoticed.
    let end = bytes.iter().rposition(|&it| it != 0).unwrap_or(0);
    if memchr::memmem::find(&bytes[end.saturating_sub(2048)..], b"%%EOF").is_none() {
        return Err("the PDF is cut short".to_owned());
    }
    unpacked::check_tables(bytes)?;
    let pdf = Pdf::new(bytes.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => "the PDF is encrypted; save a copy without its password",
        LoadPdfError::Invalid => "the PDF is damaged",
    })?;
    let count = pdf.pages().len();
    if count > MOST_PAGES {
        return Err(format!("the PDF has {count} pages, and the limit is {MOST_PAGES}"));
    }
    unpacked::check_streams(&pdf)?;
    let (cache, mut reader) = (InterpreterCache::new(), Reader::new(wants_crops, false));
    let read = |(index, page)| {
        let draw = |in_full| device::draw(page, &cache, in_full);
        let seen = draw(false).and_then(|it| reader.page(&it, || draw(true)));
        seen.map_err(|why| format!("page {} of the PDF {why}", index + 1))
    };
    pdf.pages().iter().enumerate().map(read).collect()
}

/// The first page as a picture.
#[cfg(test)]
pub(in crate::printed) fn painted(bytes: Vec<u8>) -> image::RgbImage {
    let pdf = Pdf::new(bytes).unwrap();
    super::render::render(&device::draw(&pdf.pages()[0], &InterpreterCache::new(), true).unwrap())
        .unwrap()
}
