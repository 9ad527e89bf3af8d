//! A stretch of a column, copied so that threads can read it while Python goes on, and may write to it.

use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use sudoku_check::unstable::{GivenValue, GridColumn};

use crate::convert;

pub(crate) enum Held {
    Values(Vec<GivenValue<'static>>),
    Array { numbers: Vec<u8>, area: usize, square: bool },
    Lists { numbers: Vec<u8>, bounds: Vec<usize>, square: bool },
    Texts { bytes: Vec<u8>, bounds: Vec<usize> },
}

impl Held {
    /// Takes a list of values, or a `Packed` as `_packed.py` describes it.
    pub(crate) fn of(rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(values) = rows.cast::<PyList>() {
            let given = |value| rows.py().check_signals().and_then(|()| convert::given(&value));
            return values.iter().map(given).collect::<PyResult<_>>().map(Self::Values);
        }
        let (kind, buffer, bounds): (String, PyBuffer<u8>, Option<PyBuffer<usize>>) =
            rows.extract()?;
        let bounds = bounds.map(|bounds| bounds.to_vec(rows.py())).transpose()?;
        let is_sound = match &bounds {
            Some(it) => it.is_sorted() && it.last().is_some_and(|&end| end <= buffer.item_count()),
            None => buffer.dimensions() == 2 && buffer.shape()[1] > 0,
        };
        if !is_sound || !buffer.is_c_contiguous() {
            return Err(PyValueError::new_err("the column's buffers do not fit together"));
        }
        let (square, numbers) = (kind == "square", buffer.to_vec(rows.py())?);
        Ok(match bounds {
            None => Self::Array { numbers, area: buffer.shape()[1], square },
            Some(bounds) if kind == "text" => Self::Texts { bytes: numbers, bounds },
            Some(bounds) => Self::Lists { numbers, bounds, square },
        })
    }

    pub(crate) fn view(&self) -> GridColumn<'_> {
        match *self {
            Self::Values(ref values) => GridColumn::Values(values),
            Self::Array { ref numbers, area, square } => {
                GridColumn::Array { numbers, area, square }
            }
            Self::Lists { ref numbers, ref bounds, square } => {
                GridColumn::Lists { numbers, bounds, square }
            }
            Self::Texts { ref bytes, ref bounds } => GridColumn::Texts { bytes, bounds },
        }
    }
}
