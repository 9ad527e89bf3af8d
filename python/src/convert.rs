//! From any Python value to what was given as a grid.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};
use sudoku_check::unstable::{GivenCells, GivenValue};

use crate::digits::Square;

/// No grid has more cells than this, so a longer sequence is refused without being read.
const MOST_ITEMS: usize = 1024;
/// A list of strings that are all this long holds rows, not cells.
const SHORTEST_ROW: usize = 4;

type Object<'py> = Bound<'py, PyAny>;

pub(crate) fn given(value: &Object<'_>) -> PyResult<GivenValue<'static>> {
    let value = &plain(value)?;
    let mut square = Square::new();
    if square.read(value) {
        return Ok(GivenValue::Numbers { numbers: square.numbers().to_vec().into(), square: true });
    }
    if let Some(text) = text(value) {
        return Ok(GivenValue::Text(text.into()));
    }
    if let Ok(members) = value.cast::<PyDict>()
        && members.keys().iter().all(|key| key.is_instance_of::<PyString>())
        && let Ok(json) = value.py().import("sudoku_check._json")?.call_method1("text", (members,))
    {
        return given(&json);
    }
    let Some(items) = items(value)? else { return not_a_grid(value).map(GivenValue::Other) };
    let mut written = GivenCells::default();
    let is_row_text = |item| text(item).is_some_and(|text| text.len() >= SHORTEST_ROW);
    let has_rows = items.iter().any(is_sequence) || items.iter().all(is_row_text);
    if !has_rows {
        items.iter().try_for_each(|cell| write(cell, &mut written))?;
        return Ok(GivenValue::Written(written.into()));
    }
    for (row, number) in items.iter().zip(1..) {
        if let Some(text) = text(row).filter(|text| text.len() <= MOST_ITEMS) {
            written.row_text(&String::from_utf8_lossy(&text));
            continue;
        }
        let Some(cells) = self::items(row)? else {
            return Ok(GivenValue::Other(format!("row {number}: {}", not_a_row(row)?)));
        };
        if cells.iter().any(is_sequence) {
            return Ok(GivenValue::Other(format!("row {number} holds lists, not cells")));
        }
        cells.iter().try_for_each(|cell| write(cell, &mut written))?;
        written.end_row();
    }
    Ok(GivenValue::Written(written.into()))
}

/// An array, series or scalar of NumPy, PyTorch, pandas, Polars or Arrow, in Python's own types.
fn plain<'py>(value: &Object<'py>) -> PyResult<Object<'py>> {
    let is_plain = value.is_none()
        || value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyFloat>();
    if is_plain || value.len().is_ok_and(|length| length > MOST_ITEMS) {
        return Ok(value.clone());
    }
    // Asked of the type, since a data frame answers for its columns' names too.
    let (py, class) = (value.py(), value.get_type());
    let methods = [intern!(py, "tolist"), intern!(py, "to_list"), intern!(py, "as_py")];
    for method in methods {
        if class.hasattr(method)? {
            return value.call_method0(method);
        }
    }
    if class.hasattr(intern!(py, "__array__"))? {
        return value.call_method0(intern!(py, "__array__"))?.call_method0(methods[0]);
    }
    let is_missing = class.name()? == "NAType";
    Ok(if is_missing { py.None().into_bound(py) } else { value.clone() })
}

fn text(value: &Object<'_>) -> Option<Vec<u8>> {
    match value.cast::<PyString>() {
        Ok(text) => Some(text.to_string_lossy().as_bytes().to_vec()),
        Err(_) => Some(value.cast::<PyBytes>().ok()?.as_bytes().to_vec()),
    }
}

fn is_sequence(value: &Object<'_>) -> bool {
    let is_scalar = value.is_none()
        || value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyFloat>();
    !is_scalar && value.cast::<PySequence>().is_ok()
}

/// The items of a sequence that is short enough to be a grid or a row.
fn items<'py>(value: &Object<'py>) -> PyResult<Option<Vec<Object<'py>>>> {
    if !is_sequence(value) || value.len()? > MOST_ITEMS {
        return Ok(None);
    }
    value.try_iter()?.map(|item| plain(&item?)).collect::<PyResult<_>>().map(Some)
}

fn write(cell: &Object<'_>, written: &mut GivenCells) -> PyResult<()> {
    if cell.is_none() {
        written.blank();
    } else if let Ok(truth) = cell.cast::<PyBool>() {
        written.stray(if truth.is_true() { "True" } else { "False" });
    } else if cell.is_instance_of::<PyInt>() {
        match cell.extract() {
            Ok(number) => written.integer(number),
            Err(_) => written.stray("a huge number"),
        }
    } else if let Ok(number) = cell.cast::<PyFloat>() {
        written.float(number.value());
    } else if let Some(text) = text(cell) {
        written.text(&String::from_utf8_lossy(&text));
    } else if let Some(number) = long_double(cell)? {
        written.float(number);
    } else {
        written.stray(&format!("<{}>", cell.get_type().name()?));
    }
    Ok(())
}

/// The one real number that NumPy's `tolist` leaves as it is. One that a float cannot hold is none.
fn long_double(cell: &Object<'_>) -> PyResult<Option<f64>> {
    if cell.get_type().name()? != "longdouble" {
        return Ok(None);
    }
    let number: f64 = cell.extract()?;
    Ok((number.is_nan() || cell.eq(number)?).then_some(number))
}

fn not_a_grid(value: &Object<'_>) -> PyResult<String> {
    if value.hasattr("__fspath__")? {
        return Ok("a path is not a grid; check_file reads files".to_owned());
    }
    what_it_is(value, "a grid")
}

fn not_a_row(value: &Object<'_>) -> PyResult<String> {
    what_it_is(value, "a row")
}

fn what_it_is(value: &Object<'_>, wanted: &str) -> PyResult<String> {
    let is_nan = value.cast::<PyFloat>().is_ok_and(|number| number.value().is_nan());
    Ok(match value.len() {
        _ if value.is_none() || is_nan => "the value is missing".to_owned(),
        Ok(length) if length > MOST_ITEMS => format!("{length} items are too many for {wanted}"),
        _ => format!("a value of type {} is not {wanted}", value.get_type().name()?),
    })
}
