//! A picture in colour, and in grey at every halving of its size.

use image::RgbImage;

use super::geometry::Point;

pub(super) struct Grey {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u8>,
    /// Its pixels for each pixel of the picture.
    pub scale: f32,
}

impl Grey {
    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut values = Vec::with_capacity(width * height);
        for rows in self.values.chunks_exact(2 * self.width) {
            let (upper, lower) = rows.split_at(self.width);
            let blocks = upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0);
            values.extend(blocks.map(|(&[a, b], &[c, d])| {
                ((u16::from(a) + u16::from(b) + u16::from(c) + u16::from(d) + 2) / 4) as u8
            }));
        }
        Self { width, height, values, scale: self.scale / 2.0 }
    }

    /// The shade at a place in the picture. The edge pixels go on for ever.
    #[inline]
    pub(super) fn at(&self, place: Point) -> f32 {
        let x = (place.x * self.scale - 0.5).clamp(0.0, self.width as f32 - 1.01);
        let y = (place.y * self.scale - 0.5).clamp(0.0, self.height as f32 - 1.01);
        let (left, top) =
            ((x as i32).min(self.width as i32 - 2), (y as i32).min(self.height as i32 - 2));
        let (right_share, lower_share) = (x - left as f32, y - top as f32);
        let block = &self.values[top as usize * self.width + left as usize..][..self.width + 2];
        let row = |at: usize| {
            f32::from(block[at]) + (f32::from(block[at + 1]) - f32::from(block[at])) * right_share
        };
        row(0) + (row(self.width) - row(0)) * lower_share
    }
}

pub(super) struct Pixels<'a> {
    colour: &'a RgbImage,
    /// The largest first.
    pub greys: Vec<Grey>,
}

impl<'a> Pixels<'a> {
    const SHORTEST_SIDE: usize = 24;

    /// `None` if the picture is too small to hold a grid.
    pub(super) fn new(colour: &'a RgbImage) -> Option<Self> {
        let (width, height) = (colour.width() as usize, colour.height() as usize);
        if width.min(height) < Self::SHORTEST_SIDE {
            return None;
        }
        let values = colour.as_raw().as_chunks::<3>().0.iter().map(|&[red, green, blue]| {
            ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
        });
        let full = Grey { width, height, values: values.collect(), scale: 1.0 };
        let smaller =
            |it: &Grey| (it.width.min(it.height) >= 2 * Self::SHORTEST_SIDE).then(|| it.halved());
        Some(Self { colour, greys: std::iter::successors(Some(full), smaller).collect() })
    }

    /// The smallest grey in which this length still has so many pixels.
    pub(super) fn grey_for(&self, length: f32, pixels: f32) -> &Grey {
        self.greys.iter().rfind(|it| length * it.scale >= pixels).unwrap_or(&self.greys[0])
    }

    pub(super) fn colour_at(&self, place: Point) -> [u8; 3] {
        let x = (place.x as u32).min(self.colour.width() - 1);
        let y = (place.y as u32).min(self.colour.height() - 1);
        self.colour.get_pixel(x, y).0
    }

    pub(super) fn contains(&self, place: Point) -> bool {
        (0.0..self.colour.width() as f32).contains(&place.x)
            && (0.0..self.colour.height() as f32).contains(&place.y)
    }
}
