//! Why pieces are joined, parted or confined. Shorter reasons make more useful clauses.

use super::{CellSet, RegionPiece, RegionView};
use crate::model::constraint::Digits;
use crate::solve::general::network::{OFF, ON, Var, Within};

type Why<'a> = &'a mut Vec<Within>;

impl<const WORDS: usize> RegionView<'_, WORDS> {
    /// The first cell of a piece in which a digit is fixed.
    pub(super) fn holder(&self, piece: &RegionPiece<WORDS>, digit: Digits) -> usize {
        let holder = piece.cells.cells().find(|&cell| self.domains[cell] == digit);
        holder.expect("a piece's digits are fixed in its cells")
    }

    /// The links that join some cells of a piece.
    pub(super) fn joined(&self, piece: &RegionPiece<WORDS>, cells: CellSet<WORDS>, why: Why) {
        if cells.count() < 2 {
            return;
        }
        let mut joins: Vec<_> =
            self.pieces.joins.iter().filter(|it| piece.cells.has(it.cells[0])).collect();
        loop {
            let (mut once, mut twice) = (CellSet::NONE, CellSet::NONE);
            for cell in joins.iter().flat_map(|link| link.cells).map(CellSet::of) {
                twice |= once & cell;
                once |= cell;
            }
            let loose_ends = once & !twice & !cells;
            if loose_ends == CellSet::NONE {
                return why.extend(joins.iter().map(|link| (link.fact, ON)));
            }
            joins.retain(|link| !link.cells.iter().any(|&cell| loose_ends.has(cell)));
        }
    }

    pub(super) fn path(&self, a: usize, b: usize, why: Why) {
        self.joined(self.piece(a), CellSet::of(a) | CellSet::of(b), why);
    }

    /// Why a cell's region holds a digit that is fixed in its piece.
    pub(super) fn holds(&self, cell: usize, digit: Digits, why: Why) {
        let holder = self.holder(self.piece(cell), digit);
        why.push((holder as Var, digit));
        self.path(cell, holder, why);
    }

    /// Why two cells, of pieces that are barred from each other, are in different regions.
    pub(super) fn parted(&self, a: usize, b: usize, why: Why) {
        let (first, second) = (self.piece(a), self.piece(b));
        let shared = first.digits & second.digits;
        if first.apart.has(b) {
            let Self { regions, domains, .. } = self;
            let links = |from: usize| {
                regions.sides[from]
                    .iter()
                    .chain(&regions.distant[from])
                    .map(move |&(to, fact)| (from, to, fact))
            };
            let walls = first.cells.cells().flat_map(links);
            let walls = walls
                .filter(|&(_, to, fact)| domains[fact as usize] == OFF && second.cells.has(to));
            let columns = regions.grid.columns;
            let distance = |a: usize, b: usize| {
                (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns)
            };
            let nearest = walls.min_by_key(|&(from, to, _)| distance(a, from) + distance(b, to));
            let (from, to, fact) = nearest.expect("a link keeps the pieces apart");
            why.push((fact, OFF));
            self.path(a, from, why);
            self.path(b, to, why);
        } else if shared != 0 {
            [a, b]
                .into_iter()
                .for_each(|cell| self.holds(cell, shared & shared.wrapping_neg(), why));
        } else {
            [first, second].into_iter().for_each(|piece| self.joined(piece, piece.cells, why));
        }
    }

    /// The links that are off between some cells and their neighbours outside them.
    pub(super) fn walls(&self, cells: CellSet<WORDS>, why: Why) {
        let sides = cells.cells().flat_map(|cell| &self.regions.sides[cell]);
        let walls =
            sides.filter(|&&(next, fact)| !cells.has(next) && self.domains[fact as usize] == OFF);
        why.extend(walls.map(|&(_, fact)| (fact, OFF)));
    }

    /// Why a piece's region cannot reach further than it does.
    pub(super) fn confined(&self, piece: &RegionPiece<WORDS>, why: Why) {
        self.joined(piece, piece.cells, why);
        let Some(own) = piece.cells.first() else { return };
        let (free, mut reach, mut newest) = (!self.barred(piece), piece.cells, piece.cells);
        let mut explained = CellSet::<WORDS>::NONE;
        for _ in piece.size..self.regions.size {
            let further = self.spread(reach) & free;
            for &(next, fact) in newest.cells().flat_map(|cell| &self.regions.sides[cell]) {
                if further.has(next) || explained.has(next) {
                    continue;
                }
                if self.domains[fact as usize] == OFF {
                    why.push((fact, OFF));
                } else {
                    explained |= CellSet::of(next);
                    self.parted(own, next, why);
                }
            }
            (newest, reach) = (further & !reach, further);
        }
    }
}
