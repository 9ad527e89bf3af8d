//! A picture in colour, and in grey at every halving of its size.

use std::cell::OnceCell;

use image::RgbImage;

use super::geometry::{PixelPoint, Quad};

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
    pub(super) fn at(&self, place: PixelPoint) -> f32 {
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
    /// The same for red, green and blue, which a photo never needs.
    channels: OnceCell<[Vec<Grey>; 3]>,
}

impl<'a> Pixels<'a> {
    const SHORTEST_SIDE: usize = 24;

    /// `None` if the picture is too small to hold a grid.
    pub(super) fn new(colour: &'a RgbImage) -> Option<Self> {
        let (width, height) = (colour.width() as usize, colour.height() as usize);
        if width.min(height) < Self::SHORTEST_SIDE {
            return None;
        }
        let greys = Self::halvings(colour, |[red, green, blue]| {
            ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8) as u8
        });
        Some(Self { colour, greys, channels: OnceCell::new() })
    }

    fn halvings(colour: &RgbImage, shade: impl Fn([u8; 3]) -> u8) -> Vec<Grey> {
        let (width, height) = (colour.width() as usize, colour.height() as usize);
        let values = colour.as_raw().as_chunks().0.iter().map(|&it| shade(it)).collect();
        let smaller =
            |it: &Grey| (it.width.min(it.height) >= 2 * Self::SHORTEST_SIDE).then(|| it.halved());
        std::iter::successors(Some(Grey { width, height, values, scale: 1.0 }), smaller).collect()
    }

    fn level_for(&self, length: f32, pixels: f32) -> usize {
        self.greys.iter().rposition(|it| length * it.scale >= pixels).unwrap_or(0)
    }

    /// The smallest grey in which this length still has so many pixels.
    pub(super) fn grey_for(&self, length: f32, pixels: f32) -> &Grey {
        &self.greys[self.level_for(length, pixels)]
    }

    /// The same for red, green and blue.
    pub(super) fn channels_for(&self, length: f32, pixels: f32) -> [&Grey; 3] {
        let split = || [0, 1, 2].map(|at| Self::halvings(self.colour, |it| it[at]));
        self.channels.get_or_init(split).each_ref().map(|it| &it[self.level_for(length, pixels)])
    }

    pub(super) fn colour_at(&self, place: PixelPoint) -> [u8; 3] {
        let x = (place.x as u32).min(self.colour.width() - 1);
        let y = (place.y as u32).min(self.colour.height() - 1);
        self.colour.get_pixel(x, y).0
    }

    /// Whether a margin of the picture shows all round a shape, so that none of it is cut off.
    pub(super) fn has_room_around(&self, shape: &Quad) -> bool {
        shape.0.iter().all(|&it| self.contains(shape.centre().towards(it, 1.25)))
    }

    pub(super) fn contains(&self, place: PixelPoint) -> bool {
        (0.0..self.colour.width() as f32).contains(&place.x)
            && (0.0..self.colour.height() as f32).contains(&place.y)
    }
}
