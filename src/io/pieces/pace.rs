//! How big each piece of an input should be.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub threads: usize,
    /// Puzzles are searched. That varies so much in cost that the last pieces must be small.
    pub searches: bool,
    /// Many records are written out, which can take a hundred times the room of their grids.
    pub is_verbose: bool,
    /// Pieces cost little beyond reading and sieving them.
    pub is_light: bool,
}

impl Pace {
    /// For one thread that takes the records one by one.
    pub(crate) const ALONE: Self =
        Self { threads: 1, searches: false, is_verbose: true, is_light: false };

    /// Small enough to stay in a core's cache between the read and the kernel.
    const QUIET: usize = 128 << 10;
    const VERBOSE: usize = 8 << 10;
    const LEAST: u64 = 512;

    /// Where the input's length is known, pieces shrink towards its end.
    pub(super) fn bytes_before(self, left: u64) -> usize {
        self.part_of(if self.threads == 1 { u64::MAX } else { left }, 2)
    }

    /// Where it is not, any piece may be the last, so pieces grow only slowly. That also brings
    /// the first results of a slow search early.
    pub(super) fn bytes_after(self, done: u64) -> usize {
        self.part_of(done, 8)
    }

    fn part_of(self, bytes: u64, pieces_per_thread: u64) -> usize {
        let most = if self.is_verbose { Self::VERBOSE } else { Self::QUIET };
        if !self.searches {
            return most;
        }
        (bytes / (self.threads as u64 * pieces_per_thread)).clamp(Self::LEAST, most as u64) as usize
    }
}
