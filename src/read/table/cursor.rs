//! Line and column numbers in a text that is held whole.

/// Counts lines and columns up to an offset, from the last one that it was asked about.
#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Cursor {
    at: usize,
    pub line: u64,
    pub skipped: usize,
}

impl Cursor {
    pub fn at_line(line: u64) -> Self {
        Self { at: 0, line, skipped: 0 }
    }

    /// Moves forward.
    pub fn advance(&mut self, text: &[u8], to: usize) -> Self {
        let passed = &text[self.at..to];
        self.line += memchr::memchr_iter(b'\n', passed).count() as u64;
        self.skipped = match memchr::memrchr(b'\n', passed) {
            Some(last) => characters(&passed[last + 1..]),
            None => self.skipped + characters(passed),
        };
        self.at = to;
        *self
    }
}

/// The number of characters in UTF-8 text.
pub(super) fn characters(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}
