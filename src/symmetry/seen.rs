//! The puzzles met so far, and where each first stood.

use std::collections::HashMap;

use hashbrown::HashTable;

use super::key::{Family, PuzzleKey};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FirstSeen {
    pub file: u32,
    pub line: Option<u64>,
    pub record: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub origin: FirstSeen,
    /// A plain copy of that record, with nothing moved or relabelled.
    pub exact: bool,
}

#[derive(Default)]
pub(crate) struct Seen {
    shelves: HashMap<Family, Shelf>,
}

impl Seen {
    /// Returns the first earlier puzzle that matches, or else remembers this one.
    pub(crate) fn insert(&mut self, key: &PuzzleKey, origin: FirstSeen) -> Option<Match> {
        let shelf = self.shelves.entry(key.family.clone()).or_default();
        let earlier = shelf.find(key);
        if earlier.is_none() {
            shelf.add(key, origin);
        }
        earlier
    }

    /// The first puzzle that matches.
    pub(crate) fn find(&self, key: &PuzzleKey) -> Option<Match> {
        self.shelves.get(&key.family)?.find(key)
    }
}

/// Puzzles are kept in blocks, since one list would hold up to three times its content as it grew.
const BLOCK: usize = 1024;

/// The puzzles of one family. A 9x9 takes 87 bytes in a block, and 10 to 31 in the table.
#[derive(Default)]
struct Shelf {
    table: HashTable<Slot>,
    blocks: Vec<Block>,
}

struct Slot {
    /// Kept here so that the table can grow without reading the blocks.
    hash: u32,
    index: u32,
}

struct Block {
    /// Each key's grid and then its moves.
    keys: Vec<u8>,
    origins: Vec<FirstSeen>,
}

impl Shelf {
    fn find(&self, key: &PuzzleKey) -> Option<Match> {
        let width = key.grid().len() + key.moves().len();
        let candidates = self.table.iter_hash(widened(key.hash));
        candidates.filter(|slot| slot.hash == key.hash).find_map(|slot| {
            let index = slot.index as usize;
            let (block, at) = (&self.blocks[index / BLOCK], index % BLOCK);
            let moves = block.keys[at * width..][..width].strip_prefix(key.grid())?;
            Some(Match { origin: block.origins[at], exact: moves == key.moves() })
        })
    }

    fn add(&mut self, key: &PuzzleKey, origin: FirstSeen) {
        let index = self.table.len();
        if index == self.blocks.len() * BLOCK {
            // The first block starts small: in a file of variants, each is a family of its own.
            let room = if index == 0 { 1 } else { BLOCK };
            let keys = Vec::with_capacity(room * (key.grid().len() + key.moves().len()));
            self.blocks.push(Block { keys, origins: Vec::with_capacity(room) });
        }
        let block = &mut self.blocks[index / BLOCK];
        block.keys.extend_from_slice(key.grid());
        block.keys.extend_from_slice(key.moves());
        block.origins.push(origin);
        let index = u32::try_from(index).expect("fewer than 2^32 different puzzles");
        let slot = Slot { hash: key.hash, index };
        self.table.insert_unique(widened(key.hash), slot, |slot| widened(slot.hash));
    }
}

/// The table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
