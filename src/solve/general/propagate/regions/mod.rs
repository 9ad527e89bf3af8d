//! The grid divides into connected regions of one size, in none of which a digit repeats.
//!
//! It needs no names for the regions. A *link* is the fact that two cells share one, and every
//! two side neighbours have a link. A *piece* is cells that links are known to join.

mod reasons;

use std::cell::RefCell;

use super::cell_set::CellSet;
use super::{Deduce, Deductions};
use crate::model::Area;
use crate::model::constraint::{Digits, MAX_SIZE, all_digits};
use crate::solve::general::domains::Dead;
use crate::solve::general::network::{OFF, ON, Var, bits, is_fixed};

#[derive(Clone, Copy)]
pub(crate) struct CellLink {
    /// The earlier one first.
    pub cells: [usize; 2],
    pub fact: Var,
}

/// The propagator for regions of `size` cells, in a grid with that many digits or more.
pub(crate) fn regions(
    grid: Area,
    size: usize,
    digits: usize,
    links: Vec<CellLink>,
) -> Box<dyn Deduce> {
    match grid.count {
        ..=128 => Box::new(RegionRule::<1>::new(grid, size, digits, links)),
        _ => Box::new(RegionRule::<{ (MAX_SIZE * MAX_SIZE).div_ceil(128) }>::new(
            grid, size, digits, links,
        )),
    }
}

struct RegionRule<const WORDS: usize> {
    grid: Area,
    size: usize,
    digits: usize,
    links: Vec<CellLink>,
    /// For each cell, its side neighbours and their links.
    sides: Vec<Vec<(usize, Var)>>,
    /// For each cell, the other cells that it has a link with, and those links.
    distant: Vec<Vec<(usize, Var)>>,
    vars: Vec<Var>,
    pieces: RefCell<RegionPieces<WORDS>>,
}

#[derive(Clone, Copy)]
struct RegionPiece<const WORDS: usize> {
    cells: CellSet<WORDS>,
    size: usize,
    /// The digits that are fixed in it.
    digits: Digits,
    /// The pieces that a link says are in another region.
    apart: CellSet<WORDS>,
}

#[derive(Default)]
struct RegionPieces<const WORDS: usize> {
    /// For each cell, the index of its piece.
    of: Vec<usize>,
    /// A piece that was joined to another is left with the size 0.
    all: Vec<RegionPiece<WORDS>>,
    /// Just enough links to join each piece.
    joins: Vec<CellLink>,
}

/// What one run knows.
struct RegionView<'a, const WORDS: usize> {
    regions: &'a RegionRule<WORDS>,
    domains: &'a [Digits],
    pieces: &'a RegionPieces<WORDS>,
    /// The cells that may share a region with the next to the right, and with the one below.
    open: [CellSet<WORDS>; 2],
    /// For each digit, the cells that may hold it.
    places: [CellSet<WORDS>; MAX_SIZE],
    /// For each digit, the cells of the pieces in which it is fixed.
    taken: [CellSet<WORDS>; MAX_SIZE],
    /// For each size, the cells of the pieces that are larger.
    larger: [CellSet<WORDS>; MAX_SIZE + 1],
}

impl<const WORDS: usize> RegionRule<WORDS> {
    fn new(grid: Area, size: usize, digits: usize, links: Vec<CellLink>) -> Self {
        let (mut sides, mut distant) = (vec![Vec::new(); grid.count], vec![Vec::new(); grid.count]);
        for &CellLink { cells: [a, b], fact } in &links {
            let lists =
                if grid.neighbours(a).any(|it| it == b) { &mut sides } else { &mut distant };
            lists[a].push((b, fact));
            lists[b].push((a, fact));
        }
        let vars = (0..grid.count as Var).chain(links.iter().map(|link| link.fact)).collect();
        Self { grid, size, digits, links, sides, distant, vars, pieces: RefCell::default() }
    }

    fn gather(
        &self,
        domains: &[Digits],
        RegionPieces { of, all, joins }: &mut RegionPieces<WORDS>,
    ) {
        let alone = |cell: usize| {
            let digits = if is_fixed(domains[cell]) { domains[cell] } else { 0 };
            RegionPiece { cells: CellSet::of(cell), size: 1, digits, apart: CellSet::NONE }
        };
        of.clear();
        of.extend(self.grid.cells());
        all.clear();
        all.extend(self.grid.cells().map(alone));
        joins.clear();
        let links =
            |state| self.links.iter().filter(move |link| domains[link.fact as usize] == state);
        for link in links(ON) {
            let [a, b] = link.cells.map(|cell| of[cell]);
            if a != b {
                let (kept, joined) = if all[a].size < all[b].size { (b, a) } else { (a, b) };
                let RegionPiece { cells, size, digits, .. } = all[joined];
                cells.cells().for_each(|cell| of[cell] = kept);
                all[kept].cells |= cells;
                all[kept].digits |= digits;
                (all[kept].size, all[joined].size) = (all[kept].size + size, 0);
                joins.push(*link);
            }
        }
        for link in links(OFF) {
            let [a, b] = link.cells.map(|cell| of[cell]);
            let [first, second] = [all[a].cells, all[b].cells];
            all[a].apart |= second;
            all[b].apart |= first;
        }
    }
}

impl<const WORDS: usize> Deduce for RegionRule<WORDS> {
    fn reads(&self) -> &[Var] {
        &self.vars
    }

    fn deduce(&self, domains: &[Digits], found: &mut Deductions) -> Result<(), Dead> {
        let mut pieces = self.pieces.borrow_mut();
        self.gather(domains, &mut pieces);
        let view = RegionView::new(self, domains, &pieces);
        let each_piece = || pieces.all.iter().filter(|piece| piece.size > 0);
        each_piece().filter(|it| it.size > 1).try_for_each(|piece| view.inside(piece, found))?;
        self.links.iter().try_for_each(|link| view.link(link, found))?;
        // What follows costs more, and its reasons are longer.
        if found.conclusions.is_empty() {
            view.enclosures(found)?;
            each_piece().try_for_each(|piece| view.growth(piece, found))?;
        }
        Ok(())
    }
}

impl<'a, const WORDS: usize> RegionView<'a, WORDS> {
    fn new(
        regions: &'a RegionRule<WORDS>,
        domains: &'a [Digits],
        pieces: &'a RegionPieces<WORDS>,
    ) -> Self {
        let none = CellSet::NONE;
        let (open, places, taken, larger) = ([none; _], [none; _], [none; _], [none; _]);
        let mut view = Self { regions, domains, pieces, open, places, taken, larger };
        for (cell, sides) in regions.sides.iter().enumerate() {
            let own = CellSet::of(cell);
            bits(domains[cell]).for_each(|digit| view.places[digit] |= own);
            for &(next, fact) in sides {
                if next > cell && domains[fact as usize] != OFF {
                    view.open[usize::from(next - cell == regions.grid.columns)] |= own;
                }
            }
        }
        for piece in pieces.all.iter().filter(|piece| piece.size > 0) {
            bits(piece.digits).for_each(|digit| view.taken[digit] |= piece.cells);
            view.larger[piece.size.min(regions.size) - 1] |= piece.cells;
        }
        for size in (1..regions.size).rev() {
            let larger = view.larger[size];
            view.larger[size - 1] |= larger;
        }
        view
    }

    fn piece(&self, cell: usize) -> &RegionPiece<WORDS> {
        &self.pieces.all[self.pieces.of[cell]]
    }

    /// The cells of the other pieces that cannot join this one.
    #[inline]
    fn barred(&self, piece: &RegionPiece<WORDS>) -> CellSet<WORDS> {
        let barred = piece.apart | self.larger[self.regions.size - piece.size];
        bits(piece.digits).fold(barred, |all, digit| all | self.taken[digit]) & !piece.cells
    }

    /// The cells, and those one step from them through a link that is not off.
    #[inline]
    fn spread(&self, cells: CellSet<WORDS>) -> CellSet<WORDS> {
        let ([right, down], columns) = (self.open, self.regions.grid.columns);
        let across = (cells & right).later(1) | cells.earlier(1) & right;
        cells | across | (cells & down).later(columns) | cells.earlier(columns) & down
    }

    /// A piece is not too large, and has no digit twice.
    fn inside(&self, piece: &RegionPiece<WORDS>, found: &mut Deductions) -> Result<(), Dead> {
        if piece.size > self.regions.size {
            return found.refute(|why| self.joined(piece, piece.cells, why));
        }
        for digit in bits(piece.digits) {
            let places = self.places[digit] & piece.cells;
            if places.count() > 1 {
                let holder = self.holder(piece, 1 << digit);
                for cell in places.cells().filter(|&cell| cell != holder) {
                    found.narrow(self.domains, (cell as Var, !(1 << digit)), |why| {
                        self.holds(cell, 1 << digit, why);
                    })?;
                }
            }
        }
        Ok(())
    }

    fn link(&self, link: &CellLink, found: &mut Deductions) -> Result<(), Dead> {
        let CellLink { cells: [a, b], fact } = *link;
        let (piece, state) = (self.piece(a), self.domains[fact as usize]);
        if self.pieces.of[a] == self.pieces.of[b] {
            found.narrow(self.domains, (fact, ON), |why| self.path(a, b, why))
        } else if state != OFF && self.barred(piece).has(b) {
            found.narrow(self.domains, (fact, OFF), |why| self.parted(a, b, why))
        } else {
            Ok(())
        }
    }

    /// Whatever is walled in holds whole regions.
    fn enclosures(&self, found: &mut Deductions) -> Result<(), Dead> {
        let mut left = self.larger[0];
        while let Some(first) = left.first() {
            let (mut before, mut cells) = (CellSet::NONE, CellSet::of(first));
            while before != cells {
                (before, cells) = (cells, self.spread(cells));
            }
            if !cells.count().is_multiple_of(self.regions.size) {
                return found.refute(|why| self.walls(cells, why));
            }
            left = left & !cells;
        }
        Ok(())
    }

    /// A piece has room to grow into a region, with a place for each digit that it needs.
    fn growth(&self, piece: &RegionPiece<WORDS>, found: &mut Deductions) -> Result<(), Dead> {
        let RegionRule { size, digits, sides, distant, .. } = self.regions;
        let (free, mut reach) = (!self.barred(piece), piece.cells);
        for _ in piece.size..*size {
            reach = self.spread(reach) & free;
        }
        if reach.count() < *size {
            return found.refute(|why| self.confined(piece, why));
        }
        let exits = self.spread(piece.cells) & !piece.cells;
        if let (Some(exit), 1) = (exits.first(), exits.count()) {
            for &(_, fact) in sides[exit].iter().filter(|side| piece.cells.has(side.0)) {
                found.narrow(self.domains, (fact, ON), |why| {
                    self.joined(piece, piece.cells, why);
                    self.walls(piece.cells, why);
                })?;
            }
        }
        for digit in bits(if size == digits { all_digits(*size) & !piece.digits } else { 0 }) {
            let places = self.places[digit] & reach;
            if places.count() <= 1 {
                let because = |why: &mut Vec<_>| {
                    self.confined(piece, why);
                    why.extend((reach & !places).cells().map(|cell| (cell as Var, !(1 << digit))));
                };
                let Some(cell) = places.first() else { return found.refute(because) };
                found.narrow(self.domains, (cell as Var, 1 << digit), because)?;
            }
        }
        for &(other, fact) in piece.cells.cells().flat_map(|cell| &distant[cell]) {
            if !reach.has(other) && free.has(other) {
                found.narrow(self.domains, (fact, OFF), |why| self.confined(piece, why))?;
            }
        }
        Ok(())
    }
}
