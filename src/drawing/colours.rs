//! The names that setters give to colours. They are loose: one's pink is another's purple.

use crate::model::Colour;

/// A name, a colour that it typically means, and how many degrees of hue it reaches either way.
const NAMES: [(&str, [u8; 3], f64); 17] = [
    ("green", [0x67, 0xE0, 0x60], 55.0),
    ("purple", [0xB0, 0x40, 0xE0], 42.0),
    ("blue", [0x34, 0xA0, 0xF0], 45.0),
    ("orange", [0xFF, 0x90, 0x20], 20.0),
    ("red", [0xE6, 0x30, 0x30], 22.0),
    ("grey", [0xBB, 0xBB, 0xBB], 0.0),
    ("yellow", [0xF7, 0xE6, 0x38], 18.0),
    ("teal", [0x33, 0xBB, 0xAA], 28.0),
    ("pink", [0xF8, 0x88, 0xD8], 45.0),
    ("brown", [0x90, 0x58, 0x28], 22.0),
    ("lavender", [0xC0, 0xA0, 0xE8], 40.0),
    ("peach", [0xFF, 0xCC, 0xAA], 22.0),
    ("gold", [0xE0, 0xB8, 0x30], 18.0),
    ("turquoise", [0x40, 0xE0, 0xE0], 28.0),
    ("magenta", [0xF0, 0x40, 0xE0], 30.0),
    ("black", [0x00, 0x00, 0x00], 0.0),
    ("white", [0xFF, 0xFF, 0xFF], 0.0),
];
/// With less between its strongest and weakest channel, a colour is a grey.
const LEAST_CHROMA: u8 = 20;
/// The lightness from which a grey cannot be told from the paper.
const PAPER: f64 = 0.975;
/// Greys darker than this may be called black, and those lighter than half of it grey.
const DARK: f64 = 0.36;
/// The whole range of lightness counts as this many degrees of hue.
const LIGHTNESS_IN_DEGREES: f64 = 70.0;

pub(super) fn named(word: &str) -> Option<&'static str> {
    let word = if word == "violet" { "purple" } else { word };
    NAMES.iter().map(|it| it.0).find(|name| *name == word)
}

/// Names for the clues of different rules in one picture.
pub(super) fn easily_told_apart() -> impl Iterator<Item = &'static str> {
    const PLAIN_NAMES: usize = 10;
    NAMES.iter().map(|it| it.0).take(PLAIN_NAMES)
}

/// Black, for a name that is not known.
pub(super) fn typical(name: &str) -> Colour {
    NAMES.iter().find(|it| it.0 == name).map_or(Colour::BLACK, |it| Colour(it.1))
}

impl Colour {
    /// The colour that a name typically means.
    pub(crate) fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|it| Some(it.0) == named(name)).map(|it| Self(it.1))
    }

    fn lightness(self) -> f64 {
        let (least, most) = self.extremes();
        (f64::from(least) + f64::from(most)) / 510.0
    }

    fn extremes(self) -> (u8, u8) {
        let [red, green, blue] = self.0;
        (red.min(green).min(blue), red.max(green).max(blue))
    }

    /// In degrees. A grey has none.
    fn hue(self) -> Option<f64> {
        let ((least, most), [red, green, blue]) = (self.extremes(), self.0.map(f64::from));
        let angle = (3_f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
        (most - least >= LEAST_CHROMA).then(|| angle.to_degrees())
    }

    pub(super) fn is_grey(self) -> bool {
        self.hue().is_none()
    }

    pub(super) fn is_white(self) -> bool {
        self.is_grey() && self.lightness() >= PAPER
    }

    /// How far it is from what a name typically means, if it could be called that at all.
    pub(super) fn distance_to(self, name: &str) -> Option<f64> {
        let &(_, typical, reach) = NAMES.iter().find(|it| it.0 == name)?;
        let (typical, lightness) = (Self(typical), self.lightness());
        let lighter = LIGHTNESS_IN_DEGREES * (lightness - typical.lightness()).abs();
        match (self.hue(), typical.hue()) {
            (Some(own), Some(other)) => {
                let turn = 180.0 - ((own - other).abs() - 180.0).abs();
                (turn <= reach).then_some(turn + lighter)
            }
            (None, None) => match name {
                "white" => self.is_white(),
                "black" => lightness < DARK,
                _ => lightness > DARK / 2.0 && !self.is_white(),
            }
            .then_some(lighter),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        let distances = NAMES.iter().filter_map(|it| Some((self.distance_to(it.0)?, it.0)));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map_or("coloured", |it| it.1)
    }

    /// Whether two marks look to be of one colour, though one may be paler.
    pub(super) fn is_like(self, other: Self) -> bool {
        self.distance_to(other.name()).is_some()
    }
}
