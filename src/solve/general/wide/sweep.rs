//! Running every gate of a circuit once, on all lanes together.
//!
//! ```text
//!                 node 0  node 1  ...  node 511
//! r1c1 may be 1      1       0            1        one `Lanes`
//! r1c1 may be 2      0       1            1
//! ...
//! ```
//!
//! Everything here is inlined, so that it is compiled for the caller's instruction set.

use fearless_simd::prelude::*;

use super::circuit::{Circuit, Fans, Field, LARGEST_SIZE, NeededDigits, Paths};
use super::lanes::{self, Lanes};
use crate::model::constraint::all_digits;
use crate::solve::general::network::{Var, bits};

pub(super) struct Sweep<S: Simd> {
    none: Lanes<S>,
    pub literals: Vec<Lanes<S>>,
    /// The nodes that may still have a solution.
    pub alive: Lanes<S>,
    /// The nodes that the last sweep narrowed.
    pub changed: Lanes<S>,
    /// For each of the circuit's paths, the nodes that it has refuted.
    pub refuted: Vec<u32>,
    /// For each cell, where it has several digits.
    open: Vec<Lanes<S>>,
    /// For each literal of a cell, where a house has no other place for its digit.
    forced: Vec<Lanes<S>>,
    reached: Vec<Lanes<S>>,
    finishes: Vec<Lanes<S>>,
}

/// Where at least one, and at least two, of some inputs hold.
#[derive(Clone, Copy)]
struct OneAndTwo<S: Simd> {
    once: Lanes<S>,
    twice: Lanes<S>,
}

impl<S: Simd> OneAndTwo<S> {
    #[inline(always)]
    fn new(none: Lanes<S>) -> Self {
        Self { once: none, twice: none }
    }

    #[inline(always)]
    fn add(&mut self, input: Lanes<S>) {
        self.twice |= self.once & input;
        self.once |= input;
    }
}

#[inline(always)]
fn narrow<S: Simd>(literal: &mut Lanes<S>, keep: Lanes<S>, changed: &mut Lanes<S>) {
    *changed |= *literal & !keep;
    *literal &= keep;
}

/// Where both inputs hold for any of the first `count` pairs, which are then passed over.
#[cfg_attr(not(debug_assertions), inline(always))]
fn any_pair<S: Simd>(
    pairs: &mut &[[u16; 2]],
    count: u32,
    left: &[Lanes<S>],
    right: &[Lanes<S>],
) -> Lanes<S> {
    let (fan, rest) = pairs.split_at(count as usize);
    *pairs = rest;
    let mut any = Lanes::splat(left[0].simd, 0);
    for &[a, b] in fan {
        any |= left[usize::from(a)] & right[usize::from(b)];
    }
    any
}

impl<S: Simd> Sweep<S> {
    pub(super) fn new(simd: S, circuit: &Circuit) -> Self {
        let none = Lanes::splat(simd, 0);
        let nodes = circuit.paths.iter().map(|paths| paths.nodes).max().unwrap_or(0);
        Self {
            none,
            literals: vec![none; 64 * circuit.words],
            alive: none,
            changed: none,
            refuted: vec![0; circuit.paths.len()],
            open: vec![none; circuit.fields.len()],
            forced: vec![none; 64 * circuit.words],
            reached: vec![none; nodes],
            finishes: vec![none; nodes],
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn run(&mut self, circuit: &Circuit) {
        let mut changed = self.none;
        self.settle_cells(circuit, &mut changed);
        for house in &circuit.houses {
            self.house(circuit, house, &mut changed);
        }
        for (cell, rivals) in &circuit.rivals {
            self.rivals(circuit, *cell, rivals, &mut changed);
        }
        self.settle_cells(circuit, &mut changed);
        for (literal, others) in &circuit.supports {
            let mut any = self.none;
            for &other in others {
                any |= self.literals[usize::from(other)];
            }
            narrow(&mut self.literals[usize::from(*literal)], any, &mut changed);
        }
        for (index, paths) in circuit.paths.iter().enumerate() {
            let has_path = self.paths(paths, &mut changed);
            self.refuted[index] += lanes::count(self.alive & !has_path);
            self.alive &= has_path;
        }
        for claim in &circuit.claims {
            self.claim(circuit, claim, &mut changed);
        }
        self.changed = changed & self.alive;
    }

    /// Places the hidden singles that houses have found, and notes which cells are open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn settle_cells(&mut self, circuit: &Circuit, changed: &mut Lanes<S>) {
        let mut alive = self.alive;
        for &cell in &circuit.cells {
            let Field { first, width } = circuit.fields[cell as usize];
            let (literals, forced) =
                (&mut self.literals[first..][..width], &mut self.forced[first..][..width]);
            let (mut hidden, mut digits) = (OneAndTwo::new(self.none), OneAndTwo::new(self.none));
            for &forced in &*forced {
                hidden.add(forced);
            }
            for (literal, forced) in literals.iter_mut().zip(forced) {
                narrow(literal, *forced | !hidden.once, changed);
                *forced = self.none;
                digits.add(*literal);
            }
            self.open[cell as usize] = digits.twice;
            alive &= digits.once & !hidden.twice;
        }
        self.alive = alive;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn house(&mut self, circuit: &Circuit, cells: &[Var], changed: &mut Lanes<S>) {
        let mut alive = self.alive;
        for digit in 0..circuit.size {
            let (mut places, mut placed) = (OneAndTwo::new(self.none), OneAndTwo::new(self.none));
            for &cell in cells {
                let literal = self.literals[circuit.fields[cell as usize].first + digit];
                places.add(literal);
                placed.add(literal & !self.open[cell as usize]);
            }
            alive &= places.once & !placed.twice;
            for &cell in cells {
                let at = circuit.fields[cell as usize].first + digit;
                narrow(&mut self.literals[at], !(placed.once & self.open[cell as usize]), changed);
                self.forced[at] |= self.literals[at] & !places.twice;
            }
        }
        self.alive = alive;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rivals(&mut self, circuit: &Circuit, cell: Var, rivals: &[Var], changed: &mut Lanes<S>) {
        for digit in 0..circuit.size {
            let mut taken = self.none;
            for &rival in rivals {
                let literal = self.literals[circuit.fields[rival as usize].first + digit];
                taken |= literal & !self.open[rival as usize];
            }
            narrow(
                &mut self.literals[circuit.fields[cell as usize].first + digit],
                !taken,
                changed,
            );
        }
    }

    /// Keeps the literals that lie on a path, and says where there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn paths(&mut self, paths: &Paths, changed: &mut Lanes<S>) -> Lanes<S> {
        let (reached, finishes) = (&mut self.reached[..], &mut self.finishes[..]);
        let literals = &mut self.literals[..];
        (reached[paths.nodes - 1], finishes[0]) = (!self.none, !self.none);
        spread(&paths.forward, reached, literals);
        spread(&paths.backward, finishes, literals);
        let mut pairs = &paths.uses.pairs[..];
        for &(literal, count) in &paths.uses.keys {
            let used = any_pair(&mut pairs, count, reached, finishes);
            narrow(&mut literals[usize::from(literal)], used, changed);
        }
        reached[0]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn claim(&mut self, circuit: &Circuit, claim: &NeededDigits, changed: &mut Lanes<S>) {
        let at = |cell: Var, digit| circuit.fields[cell as usize].first + digit;
        // Where the group may yet do without each digit.
        let mut spare = [self.none; LARGEST_SIZE];
        if !claim.sets.is_empty() {
            let mut present = [self.none; LARGEST_SIZE];
            for (digit, present) in present.iter_mut().enumerate().take(circuit.size) {
                for &cell in &claim.cells {
                    *present |= self.literals[at(cell, digit)];
                }
            }
            for &set in &claim.sets {
                let mut possible = !self.none;
                for digit in bits(set) {
                    possible &= present[digit];
                }
                for digit in bits(!set & all_digits(circuit.size)) {
                    spare[digit] |= possible;
                }
            }
        }
        for overlap in &claim.overlaps {
            for (digit, &spare) in spare.iter().enumerate().take(circuit.size) {
                let mut free = spare;
                for &cell in &overlap.unseen {
                    free |= self.literals[at(cell, digit)];
                }
                for &cell in &overlap.outside {
                    narrow(&mut self.literals[at(cell, digit)], free, changed);
                }
            }
        }
    }
}

/// Marks each node that an edge with a live literal joins to a marked one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn spread<S: Simd>(fans: &Fans, marked: &mut [Lanes<S>], literals: &[Lanes<S>]) {
    let mut pairs = &fans.pairs[..];
    for &(node, count) in &fans.keys {
        marked[usize::from(node)] = any_pair(&mut pairs, count, marked, literals);
    }
}
