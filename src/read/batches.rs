//! The frame of a reader that is not fed lines, and gives its pieces a batch at a time.

use std::vec;

use super::{Body, Document, InputError, Piece};

pub(super) trait Batches: Send {
    /// Adds the next few pieces, and says whether more may follow. Pieces that come with an error
    /// are handed on before it.
    fn next_batch(&mut self, out: &mut Vec<Piece>) -> Result<bool, InputError>;
}

pub(super) fn document<'a>(
    description: Option<String>,
    mut reader: impl Batches + 'a,
) -> Document<'a> {
    let mut pending = vec::IntoIter::default();
    let mut outcome = Ok(true);
    let pieces = std::iter::from_fn(move || {
        while pending.len() == 0 && outcome == Ok(true) {
            let mut batch = Vec::new();
            outcome = reader.next_batch(&mut batch);
            pending = batch.into_iter();
        }
        pending.next().map(Ok).or_else(|| std::mem::replace(&mut outcome, Ok(false)).err().map(Err))
    });
    Document { description, header: None, body: Body::Pieces(Box::new(pieces)) }
}
