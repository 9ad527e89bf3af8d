//! PNG, JPEG and WebP files to upright pixels, within limits.

use std::io::Cursor;
use std::sync::Mutex;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Limits, RgbImage};

pub(in crate::printed) const MOST_PIXELS: u64 = 65_000_000;
/// Four bytes a pixel. Only 16-bit pictures reach this before the limit on pixels.
const MOST_UNPACKED: u64 = 4 * MOST_PIXELS;
/// A larger picture is shrunk by a whole factor: no digit needs so many pixels.
const MOST_KEPT_PIXELS: u64 = 13_000_000;
/// What is drawn in a shade this near to the ground's may not be seen.
const LEAST_CONTRAST: u32 = 40;

pub(in crate::printed) fn decode(bytes: &[u8]) -> Result<RgbImage, String> {
    let damaged = |error: ImageError| match error {
        ImageError::Limits(_) => too_large_unpacked(),
        error => format!("the picture is damaged or cut short ({})", error.to_string().trim()),
    };
    let mut reader =
        ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|it| it.to_string())?;
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MOST_UNPACKED);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = check_size(width, height)?;
    if decoder.total_bytes() > MOST_UNPACKED {
        return Err(too_large_unpacked());
    }
    if is_cut_jpeg(bytes) {
        return Err("the picture is cut short".to_owned());
    }
    // However many threads there are, only one huge picture is in memory at a time.
    static HUGE: Mutex<()> = Mutex::new(());
    let _turn = (pixels > MOST_KEPT_PIXELS).then(|| HUGE.lock());
    let orientation = decoder.orientation().ok();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if pixels > MOST_KEPT_PIXELS {
        let factor = (pixels as f64 / MOST_KEPT_PIXELS as f64).sqrt().ceil() as u32;
        picture = picture.thumbnail_exact(width.div_ceil(factor), height.div_ceil(factor));
    }
    orientation.into_iter().for_each(|it| picture.apply_orientation(it));
    Ok(opaque(picture))
}

/// The number of pixels, if that is within the limit.
pub(in crate::printed) fn check_size(width: u32, height: u32) -> Result<u64, String> {
    let pixels = u64::from(width) * u64::from(height);
    if pixels == 0 || pixels > MOST_PIXELS {
        let most = MOST_PIXELS / 1_000_000;
        return Err(format!(
            "the picture has {width}x{height} pixels, and must have from 1 to {most} million"
        ));
    }
    Ok(pixels)
}

fn too_large_unpacked() -> String {
    format!("the picture unpacks to more than {} MB, which is the limit", MOST_UNPACKED / 1_000_000)
}

/// The decoder fills the missing part of a JPEG with grey, which would read as blank cells.
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    if !bytes.starts_with(b"\xff\xd8") {
        return false;
    }
    // Steps over the headers, whose thumbnail has an end marker of its own.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest {
        let length = 2 + usize::from(u16::from_be_bytes([high, low]));
        match marker {
            0xda => break,
            0xff => rest = &rest[1..],
            _ => rest = rest.get(length..).unwrap_or_default(),
        }
    }
    memchr::memmem::find(rest, b"\xff\xd9").is_none()
}

/// Lays what is see-through on the shade against which the least of what is drawn is lost.
fn opaque(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let picture = picture.into_rgba8();
    // Only the edges of what is drawn meet the ground.
    let mut edges = [0usize; 256];
    for pair in picture.as_raw().as_chunks::<4>().0.windows(2).filter(|it| it[0][3] != it[1][3]) {
        let [red, green, blue, _] = pair[usize::from(pair[1][3] > pair[0][3])].map(usize::from);
        edges[(3 * red + 6 * green + blue) / 10] += 1;
    }
    let lost = |behind: &u32| -> usize {
        edges
            .iter()
            .zip(0u32..)
            .filter(|it| it.1.abs_diff(*behind) < LEAST_CONTRAST)
            .map(|it| it.0)
            .sum()
    };
    let behind = [255, 0, 128].into_iter().min_by_key(lost).unwrap_or(255);
    RgbImage::from_fn(picture.width(), picture.height(), |x, y| {
        let [red, green, blue, alpha] = picture.get_pixel(x, y).0.map(u32::from);
        [red, green, blue].map(|it| ((it * alpha + behind * (255 - alpha)) / 255) as u8).into()
    })
}
