//! Joins neighbouring holes into lattices, and says where in each a grid could lie.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use super::super::geometry::{Perspective, PixelPoint, Quad, point};
use super::super::mesh::Mesh;
use super::SIZES;
use crate::printed::regions::{SAMURAI_SIDE, is_in_samurai};

/// Holes of one size, in rows and columns.
pub(super) struct Lattice {
    /// From a column and row to the picture. Holes have their middles at whole numbers.
    map: Perspective,
    columns: i32,
    rows: i32,
    pub members: usize,
    /// Its own holes, and others near it that are in step with them.
    taken: BTreeSet<(i32, i32)>,
}

/// More than this many holes are a texture, and the smallest are left out.
const MOST_HOLES: usize = 8000;

/// The largest first.
pub(super) fn lattices(mut holes: Vec<Quad>) -> Vec<Lattice> {
    holes.sort_by(|a, b| b.area().total_cmp(&a.area()));
    holes.truncate(MOST_HOLES);
    holes.sort_by(|a, b| a.centre().y.total_cmp(&b.centre().y));
    let mut seen = vec![false; holes.len()];
    let groups = (0..holes.len()).map(|seed| gather(&holes, seed, &mut seen));
    let mut found: Vec<Lattice> = groups.filter_map(|group| Lattice::new(&group, &holes)).collect();
    found.sort_by_key(|it| Reverse(it.members));
    found
}

/// The column, row and middle of each hole that a chain of neighbours leads to.
fn gather(holes: &[Quad], seed: usize, seen: &mut [bool]) -> Vec<(i32, i32, PixelPoint)> {
    if std::mem::replace(&mut seen[seed], true) {
        return Vec::new();
    }
    let mut group = Vec::new();
    let mut queue = VecDeque::from([(0, 0, holes[seed])]);
    while let Some((column, row, hole)) = queue.pop_front() {
        let (middle, across, down) = (hole.centre(), hole.across(), hole.down());
        group.push((column, row, middle));
        let (reach, area) = (1.8 * across.length().max(down.length()), across.cross(down));
        let first = holes.partition_point(|it| it.centre().y < middle.y - reach);
        let last = holes.partition_point(|it| it.centre().y < middle.y + reach);
        for index in first..last {
            let (other, offset) = (holes[index], holes[index].centre() - middle);
            if seen[index]
                || offset.x.abs() > reach
                || !(0.6..1.67).contains(&(other.area() / area))
            {
                continue;
            }
            let (x, y) = (offset.cross(down) / area, across.cross(offset) / area);
            if x.abs().min(y.abs()) > 0.25 || !(0.9..1.7).contains(&x.abs().max(y.abs())) {
                continue;
            }
            let is_aligned =
                |it: &Quad| it.across().dot(across) > 0.93 * it.across().length() * across.length();
            if let Some(other) = (0..4).map(|turns| other.turned(turns)).find(is_aligned) {
                let step = |it: f32| i32::from(it > 0.5) - i32::from(it < -0.5);
                seen[index] = true;
                queue.push_back((column + step(x), row + step(y), other));
            }
        }
    }
    group
}

impl Lattice {
    fn new(group: &[(i32, i32, PixelPoint)], holes: &[Quad]) -> Option<Self> {
        let (left, top) = (group.iter().map(|it| it.0).min()?, group.iter().map(|it| it.1).min()?);
        let columns = group.iter().map(|it| it.0 - left + 1).max()?;
        let rows = group.iter().map(|it| it.1 - top + 1).max()?;
        if group.len() < 4 || columns.min(rows) < 2 {
            return None;
        }
        let place = |&(x, y, middle): &(i32, i32, PixelPoint)| {
            (point((x - left) as f32, (y - top) as f32), middle)
        };
        let mut pairs: Vec<(PixelPoint, PixelPoint)> = group.iter().map(place).collect();
        let rough = Perspective::fit(&pairs)?;
        let pitch = (rough.at(1.0, 0.0) - rough.at(0.0, 0.0)).length();
        pairs.retain(|(at, middle)| (rough.at(at.x, at.y) - *middle).length() < 0.5 * pitch);
        let map = Perspective::fit(&pairs)?;
        let mut taken: BTreeSet<_> =
            pairs.iter().map(|it| (it.0.x as i32, it.0.y as i32)).collect();
        if pairs.len() >= 8 {
            let back = Perspective::fit(&pairs.iter().map(|&(a, b)| (b, a)).collect::<Vec<_>>())?;
            for hole in holes.iter().filter(|it| (0.35..1.3).contains(&(it.area() / pitch / pitch)))
            {
                let at = back.at(hole.centre().x, hole.centre().y);
                if (at - point(at.x.round(), at.y.round())).length() < 0.3 && at.length() < 100.0 {
                    taken.insert((at.x.round() as i32, at.y.round() as i32));
                }
            }
        }
        Some(Self { map, columns, rows, members: pairs.len(), taken })
    }

    fn window(&self, left: i32, top: i32, columns: i32, rows: i32) -> Quad {
        let corners = [(0, 0), (columns, 0), (columns, rows), (0, rows)];
        Quad(corners.map(|(x, y)| self.map.at((left + x) as f32 - 0.5, (top + y) as f32 - 0.5)))
    }

    pub(super) fn outline(&self) -> Quad {
        self.window(0, 0, self.columns, self.rows)
    }

    /// The square round five grids that overlap at their corners, if these are their cells.
    pub(super) fn samurai(&self) -> Option<Mesh> {
        let side = SAMURAI_SIDE as i32;
        let fits = |cell: &i32| {
            self.taken.contains(&(cell % side, cell / side)) == is_in_samurai(*cell as usize)
        };
        let is_one = (self.columns, self.rows) == (side, side)
            && (0..side * side).filter(fits).count() > SAMURAI_SIDE * SAMURAI_SIDE * 9 / 10;
        Mesh::flat(&self.outline(), SAMURAI_SIDE).filter(|_| is_one)
    }

    /// Whether the holes could be the boxes of a grid whose thin lines are faint.
    pub(super) fn may_be_boxes(&self) -> bool {
        self.columns.max(self.rows) <= 4
    }

    /// Places and sizes for a grid whose cells are these holes, the likeliest first.
    pub(super) fn windows(&self) -> Vec<(Quad, usize)> {
        let (shorter, longer) = (self.columns.min(self.rows), self.columns.max(self.rows));
        let mut windows = Vec::new();
        for size in SIZES.map(|it| it as i32) {
            let fits = shorter >= size - 2 && longer <= size + 1;
            if !(fits || size == 9 && self.members >= 8 && shorter >= 3) {
                continue;
            }
            let starts = |extent: i32| (extent - size).min(0)..=(extent - size).max(0);
            let mut ranked = Vec::new();
            for (left, top) in
                starts(self.columns).flat_map(|x| starts(self.rows).map(move |y| (x, y)))
            {
                let column = |x| self.taken.range((x, top)..(x, top + size)).count();
                let count: usize = (left..left + size).map(column).sum();
                // Empty places count against a window, so that the size that fits comes first.
                let fullness = 3 * count as i32 - size * size;
                // With no border, only the inner cells are holes, so a tie goes to the middle.
                let aside =
                    (2 * left + size - self.columns).abs() + (2 * top + size - self.rows).abs();
                ranked.push(((fullness, -aside), left, top, size));
            }
            ranked.sort_by_key(|it| Reverse(it.0));
            windows.extend(ranked.into_iter().take(if size == 9 { 4 } else { 1 }));
        }
        windows.sort_by_key(|it| Reverse(it.0));
        let place = |(_, left, top, size)| (self.window(left, top, size, size), size as usize);
        windows.into_iter().map(place).collect()
    }
}
