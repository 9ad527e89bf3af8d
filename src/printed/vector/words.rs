//! Joins glyphs into words and lines.

use hayro::kurbo::{Point, Vec2};

use super::cells::plain_width;
use super::drawing::PageGlyph;

/// The widest gap within a word, and within a line, in ems.
pub(super) const IN_WORD: f64 = 0.17;
pub(super) const IN_LINE: f64 = 1.5;

pub(super) struct GlyphRun {
    pub text: String,
    /// The middles of its first and last glyph.
    pub first: Point,
    pub last: Point,
    pub direction: Vec2,
    pub em: f64,
}

impl GlyphRun {
    pub(super) fn middle(&self) -> Point {
        self.first.midpoint(self.last)
    }

    pub(super) fn number(&self) -> Option<u32> {
        self.text.parse().ok()
    }
}

/// The stretches of text that have no gap wider than `widest`.
pub(super) fn runs<'a>(
    glyphs: impl IntoIterator<Item = &'a PageGlyph>,
    widest: f64,
) -> Vec<GlyphRun> {
    let (mut runs, mut end): (Vec<GlyphRun>, _) = (Vec::new(), Point::ZERO);
    for glyph in glyphs.into_iter().filter(|it| !it.is_space()) {
        let (centre, direction, em) = (glyph.centre(), glyph.direction(), glyph.em());
        let text = glyph.text.as_deref().unwrap_or("\u{fffd}").chars().map(plain_width);
        let text = text.collect::<String>().replace('ﬁ', "fi").replace('ﬂ', "fl");
        let step = (glyph.origin() - end) / em;
        let (gap, rise) = (step.dot(direction), step.cross(direction));
        match runs.last_mut() {
            Some(run)
                if run.direction.dot(direction) > 0.99
                    && rise.abs() < 0.5
                    && (-0.4..widest).contains(&gap) =>
            {
                run.text.extend((gap > IN_WORD).then_some(' ').into_iter().chain(text.chars()));
                run.last = centre;
            }
            _ => runs.push(GlyphRun { text, first: centre, last: centre, direction, em }),
        }
        end = glyph.end();
    }
    runs
}
