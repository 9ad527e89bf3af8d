//! A batch that a model gave: logits, or tokens that are not the digits themselves.

use super::{Checker, GridColumn};
use crate::cells::tokens::{self, Histogram};
use crate::error::Error;
use crate::read::{InputError, Logits, NumberType};
use crate::run::scheduler;

const GRIDS_PER_JOB: usize = 256;

/// For the bindings, and outside the promise of stability.
#[doc(hidden)]
impl Checker {
    /// If an array of this shape holds logits: the cells in a grid, and a note on how they are read.
    pub fn describe_logits(&self, shape: &[u64]) -> Option<(usize, String)> {
        Logits::of(shape, self.settings.read.class_axis).map(|it| (it.area(), it.note()))
    }

    /// A byte for each cell of an array of logits, as a `.npy` file of them is read. `element` is
    /// NumPy's name for its type, such as `<f4`, and `raw` its bytes in C order.
    pub fn digits_of_logits(
        &self,
        shape: &[u64],
        element: &str,
        raw: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let settings = &self.settings;
        let logits = Logits::of(shape, settings.read.class_axis)
            .ok_or_else(|| InputError::new("this array holds no logits"))?;
        let element = NumberType::parse(Some(element))?;
        logits.require_sure_axis(raw, element)?;
        let (cell_bytes, blank) =
            (logits.classes * element.width, tokens::blank(settings.read.tokens));
        let mut digits = vec![0; raw.len() / (logits.area() * cell_bytes) * logits.area()];
        let (per_job, threads) = (GRIDS_PER_JOB * logits.area(), settings.thread_count());
        scheduler::fill(&mut digits, per_job, threads, &settings.limits.cancel, |cells, out| {
            let raw = &raw[cells.start * cell_bytes..cells.end * cell_bytes];
            out.copy_from_slice(&logits.digits(raw, element, blank));
        });
        Ok(digits)
    }

    /// Fails if the rows look like a model's tokens, and the options do not say that they are.
    pub fn refuse_tokens(&self, column: GridColumn) -> Result<(), Error> {
        let grids: Vec<_> =
            (0..column.rows()).filter_map(|row| column.row(row).numbers()).collect();
        let Some(first) = grids.first().filter(|_| self.settings.read.tokens.is_none()) else {
            return Ok(());
        };
        let (size, mut histogram) = (first.len().isqrt(), Histogram::default());
        let numbers = grids.iter().filter(|grid| grid.len() == size * size).flatten();
        numbers.for_each(|&number| histogram.add(number));
        histogram.token_doubt(size).map_or(Ok(()), |doubt| Err(doubt.into()))
    }
}
