//! What a page has beside its grids, and whether that may be a grid that was lost.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use hayro::kurbo::Rect;

use super::super::book::Title;
use super::super::grid::{GridFrame, Missed, PrintedGrid};
use super::cells::{bounds, frame};
use super::drawing::{MarkForm, PageDrawing};
use super::patches::{Patch, PatchForm};
use super::words::{self, IN_WORD};

/// A picture that is smaller than this on the page holds no grid that could be read.
const SMALLEST_PICTURE: f64 = 40.0;
/// No 9x9 puzzle has fewer digits.
const FEWEST_DIGITS: usize = 17;

/// A hash of what is drawn outside the grids, if that is enough to hold another.
pub(super) fn hash(patches: &[Patch], done: &[Rect]) -> Option<u64> {
    let (mut hasher, mut count) = (DefaultHasher::new(), 0);
    for patch in patches.iter().filter(|it| !done.iter().any(|area| area.contains_rect(it.bounds)))
    {
        let Rect { x0, y0, x1, y1 } = patch.bounds;
        ([x0, y0, x1, y1].map(|it| it as i32), patch.form).hash(&mut hasher);
        let is_large = matches!(patch.form, PatchForm::Picture(_))
            && patch.bounds.size().max_side() > SMALLEST_PICTURE;
        count += if is_large { 10 } else { 1 };
    }
    (count >= 10).then(|| hasher.finish())
}

/// Square pictures in which no grid was found, and digits that stand like a grid's with no lines.
pub(super) fn missed(
    drawing: &PageDrawing,
    patches: &[Patch],
    grids: &[PrintedGrid],
) -> Vec<PrintedGrid> {
    let mut taken: Vec<Rect> = grids.iter().map(|it| bounds(&it.frame)).collect();
    let mut missed = Vec::new();
    for patch in patches {
        let (PatchForm::Picture(key), size) = (patch.form, patch.bounds.size()) else { continue };
        let is_square =
            size.min_side() > SMALLEST_PICTURE && size.max_side() < 1.3 * size.min_side();
        if is_square && !taken.iter().any(|it| it.intersect(patch.bounds).area() > 0.3 * it.area())
        {
            taken.push(patch.bounds);
            missed.push(PrintedGrid::missed(frame(patch.bounds), Missed::Picture(key)));
        }
    }
    let glyphs =
        drawing.marks.iter().filter(|it| it.colour[3] > 0).filter_map(|it| match &it.kind {
            MarkForm::Glyph(glyph) => Some(glyph),
            _ => None,
        });
    let is_loose = |at| !taken.iter().any(|it| it.inset(it.width() / 6.0).contains(at));
    let mut digits = words::runs(glyphs.filter(|it| is_loose(it.centre())), IN_WORD);
    digits.retain(|it| it.text.len() == 1 && it.number().is_some());
    let page = drawing.size.to_rect();
    let is_cut = grids.iter().any(|it| it.missed == Some(Missed::CutOff));
    for is_on_page in [true, false].into_iter().filter(|&it| it || !is_cut) {
        let digits: Vec<_> =
            digits.iter().filter(|it| page.contains(it.first) == is_on_page).collect();
        // Each has another in its row and in its column, which digits in prose seldom do.
        let places = |axis: fn(&words::GlyphRun) -> f64| {
            let mut places: Vec<i64> = digits.iter().map(|it| axis(it).round() as i64).collect();
            places.sort_unstable();
            places.chunk_by(|a, b| b - a <= 1).filter(|it| it.len() > 1).count()
        };
        let values: BTreeSet<&str> = digits.iter().map(|it| &*it.text).collect();
        let spread = places(|it| it.first.x).min(places(|it| it.first.y)).min(values.len());
        if digits.len() >= FEWEST_DIGITS && spread >= 6 {
            let start = Rect::from_origin_size(digits[0].first, (1.0, 1.0));
            let area = digits.iter().fold(start, |area, it| area.union_pt(it.first));
            let cause = if is_on_page { Missed::NoLines } else { Missed::CutOff };
            missed.push(PrintedGrid::missed(frame(area), cause));
        }
    }
    missed
}

/// A book's grids, less the pictures and the cover art that are plainly no puzzles.
pub(super) fn left_out(grids: Vec<PrintedGrid>, pages: u32) -> Vec<PrintedGrid> {
    let read: Vec<&PrintedGrid> = grids.iter().filter(|it| it.missed.is_none()).collect();
    let is_as_large =
        |a: &GridFrame, b: &GridFrame, within: f64| (a.side() / b.side() - 1.0).abs() < within;
    let is_numbered = |grid: &PrintedGrid| {
        grid.label
            .as_deref()
            .map(Title::of)
            .is_some_and(|it| it.names_a_grid && !it.numbers.is_empty())
    };
    let is_on_cover = |grid: &PrintedGrid| pages > 2 && [Some(1), Some(pages)].contains(&grid.page);
    let inside: Vec<&PrintedGrid> = read.iter().copied().filter(|it| !is_on_cover(it)).collect();
    // It is alone on the first or the last page, cannot be read, and is not laid out like the rest.
    let is_cover_art = |grid: &PrintedGrid| {
        let is_in_usual_place = |other: &&PrintedGrid| {
            let (own, other) = (bounds(&grid.frame), bounds(&other.frame));
            own.intersect(other).area() > 0.6 * own.union(other).area()
        };
        is_on_cover(grid)
            && !inside.is_empty()
            && !inside.iter().any(is_in_usual_place)
            && grids
                .iter()
                .filter(|it| it.page == grid.page)
                .all(|it| it.is_spoiled() && !is_numbered(it) && it.missed != Some(Missed::CutOff))
    };
    let (mut seen, mut repeated) = (HashSet::new(), HashSet::new());
    for grid in &grids {
        if let Some(Missed::Picture(key)) = grid.missed {
            repeated.extend((!seen.insert(key)).then_some(key));
        }
    }
    let is_ornament = |grid: &PrintedGrid| match grid.missed {
        Some(Missed::Picture(_)) if is_numbered(grid) => false,
        Some(Missed::Picture(key)) => {
            repeated.contains(&key) && pages > 2
                || !read.iter().any(|it| is_as_large(&grid.frame, &it.frame, 0.25))
        }
        _ => false,
    };
    let is_kept: Vec<bool> = grids.iter().map(|it| !is_ornament(it) && !is_cover_art(it)).collect();
    grids.into_iter().zip(is_kept).filter(|it| it.1).map(|it| it.0).collect()
}
