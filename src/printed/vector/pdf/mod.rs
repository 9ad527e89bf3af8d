//! Opens a PDF within limits, and reads each page.

mod annotations;
mod damage;
mod device;
mod unpacked;

use std::sync::{Arc, OnceLock};

use hayro::hayro_interpret::{InterpreterCache, InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::page::Page as PdfPage;
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::RgbImage;

use super::super::PrintOptions;
use super::super::grid::PrintedGrid;
use super::drawing::PAGE;
use super::page::{self, SCALE, VectorPage};
use super::{PageReader, artwork};

const MOST_PAGES: usize = 2000;

/// The grids, and the number of pages. It may panic on a damaged file.
pub(in crate::printed) fn read(
    bytes: &[u8],
    options: &PrintOptions,
) -> Result<(Vec<PrintedGrid>, usize), String> {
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
    if let Some(past) = options.pages.iter().map(|it| *it.start()).find(|&it| it as usize > count) {
        return Err(format!("page {past} was asked for, but the PDF ends at page {count}"));
    }
    unpacked::check_streams(&pdf)?;
    let (settings, lost) = noting_losses();
    let (cache, render_cache) = (InterpreterCache::new(), RenderCache::new());
    let (mut reader, mut grids) = (PageReader::new(options.wants_crops, false), Vec::new());
    for (page, number) in pdf.pages().iter().zip(1..).filter(|it| options.wants_page(it.1)) {
        let mut read = || {
            let drawing = device::draw(page, &cache, &settings)?;
            if damage::is_damaged(page) {
                return Err("is damaged".to_owned());
            }
            let found =
                reader.page(&VectorPage::new(&drawing, &|_| paint(page, &render_cache, &settings)));
            lost.get().map_or(found, |why| Err((*why).to_owned()))
        };
        let found = read().map_err(|why| format!("page {number} of the PDF {why}"))?;
        grids.extend(found.into_iter().map(|it| PrintedGrid { page: Some(number), ..it }));
    }
    Ok((artwork::left_out(grids, count as u32), count))
}

/// Settings under which the library tells of what it could not draw.
fn noting_losses() -> (InterpreterSettings, Arc<OnceLock<&'static str>>) {
    let lost = Arc::new(OnceLock::new());
    let noted = lost.clone();
    let warning_sink = Arc::new(move |warning| match warning {
        InterpreterWarning::ImageDecodeFailure => _ = noted.set("has a picture that is damaged"),
        InterpreterWarning::UnsupportedFont => _ = noted.set("has a font that cannot be read"),
        _ => {}
    });
    (InterpreterSettings { warning_sink, ..InterpreterSettings::default() }, lost)
}

fn paint<'a>(
    page: &'a PdfPage<'a>,
    cache: &RenderCache<'a>,
    settings: &InterpreterSettings,
) -> Result<RgbImage, String> {
    let (width, height) = page.render_dimensions();
    let scale = (PAGE * SCALE) as f32 / width.max(height);
    // Hinting and cached glyphs would move the ink from where the page puts it.
    let exact = RenderSettings {
        hinting: false,
        glyph_caching: false,
        force_image_interpolation: true,
        ..RenderSettings::default()
    };
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixels = hayro::render(page, cache, settings, &exact, &size);
    page::picture(pixels.width().into(), pixels.height().into(), pixels.data_as_u8_slice())
}

/// The first page as a picture.
#[cfg(test)]
pub(in crate::printed) fn painted(bytes: Vec<u8>) -> RgbImage {
    let pdf = Pdf::new(bytes).unwrap();
    paint(&pdf.pages()[0], &RenderCache::new(), &InterpreterSettings::default()).unwrap()
}
