//! Which cells are peers: those that the rules never let hold the same digit.

use super::network::{Var, bits};

/// Cells outside a group that are peers of all its cells except `unseen`. A digit that the group
/// needs, and that no unseen cell can hold, is lost to them.
pub(super) struct Overlap {
    pub unseen: Vec<Var>,
    pub outside: Vec<Var>,
}

/// A square matrix of bits.
pub(super) struct PeerMatrix {
    words: usize,
    matrix: Vec<u32>,
}

impl PeerMatrix {
    pub(super) fn new(area: usize) -> Self {
        let words = area.div_ceil(32);
        Self { words, matrix: vec![0; words * area] }
    }

    pub(super) fn join_all(&mut self, cells: &[usize]) {
        for &a in cells {
            for &b in cells {
                self.matrix[a * self.words + b / 32] |= u32::from(a != b) << (b % 32);
            }
        }
    }

    pub(super) fn sees(&self, a: Var, b: Var) -> bool {
        self.row(a)[b as usize / 32] >> (b % 32) & 1 != 0
    }

    pub(super) fn peers(&self, cell: Var) -> impl Iterator<Item = Var> {
        members(self.row(cell))
    }

    /// The cells outside a group that see at least two of its cells, by which ones they see.
    pub(super) fn overlaps(&self, group: &[Var]) -> Vec<Overlap> {
        // Each costs time whenever the group is propagated.
        const MOST: usize = 12;
        let (mut once, mut twice) = (vec![0; self.words], vec![0; self.words]);
        for &cell in group {
            for ((once, twice), seen) in once.iter_mut().zip(&mut twice).zip(self.row(cell)) {
                *twice |= *once & seen;
                *once |= seen;
            }
        }
        let unseen = |cell| {
            group.iter().rev().fold(0_u32, |set, &it| set << 1 | u32::from(!self.sees(it, cell)))
        };
        let outside = members(&twice).filter(|cell| !group.contains(cell));
        let mut outside: Vec<_> = outside.map(|cell| (unseen(cell), cell)).collect();
        outside.sort_unstable_by_key(|&(unseen, cell)| (unseen.count_ones(), unseen, cell));
        let overlap = |alike: &[(u32, Var)]| Overlap {
            unseen: bits(alike[0].0).map(|at| group[at]).collect(),
            outside: alike.iter().map(|it| it.1).collect(),
        };
        outside.chunk_by(|a, b| a.0 == b.0).take(MOST).map(overlap).collect()
    }

    /// Divides cells into groups of mutual peers, as large as are easily found.
    pub(super) fn cliques(&self, mut cells: Vec<Var>, longest: usize) -> Vec<Vec<Var>> {
        const SEEDS: usize = 16;
        let mut cliques = Vec::new();
        while !cells.is_empty() {
            let grow = |seed: usize| {
                let mut clique = Vec::new();
                for &cell in cells[seed..].iter().chain(&cells[..seed]) {
                    if clique.len() < longest && clique.iter().all(|&it| self.sees(it, cell)) {
                        clique.push(cell);
                    }
                }
                clique
            };
            let tries = (0..cells.len().min(SEEDS)).rev().map(grow);
            let mut clique = tries.max_by_key(Vec::len).unwrap_or_default();
            cells.retain(|cell| !clique.contains(cell));
            clique.sort_unstable();
            cliques.push(clique);
        }
        cliques
    }

    fn row(&self, cell: Var) -> &[u32] {
        &self.matrix[cell as usize * self.words..][..self.words]
    }
}

fn members(set: &[u32]) -> impl Iterator<Item = Var> {
    (0..)
        .step_by(32)
        .zip(set)
        .flat_map(|(first, &word)| bits(word).map(move |bit| first + bit as Var))
}
