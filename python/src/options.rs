//! From Python's keyword arguments to the library's options.

use std::fmt;
use std::str::FromStr;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, Visitor};
use sudoku_check::unstable::Options;

type Object<'py> = Bound<'py, PyAny>;

/// `None` and `False` leave an option as it is by default, except that `timeout=None` is no limit.
pub(crate) fn of(keywords: &Bound<PyDict>) -> PyResult<Options> {
    let (mut given, mut answers, mut against) = (Vec::new(), None, Vec::new());
    for (keyword, value) in keywords {
        let keyword: String = keyword.extract()?;
        let is_unset = value.is_none() || value.cast::<PyBool>().is_ok_and(|it| !it.is_true());
        let value = match keyword.as_str() {
            "timeout" if value.is_none() => 0_u8.into_pyobject(keywords.py())?.into_any(),
            "expect" => value,
            _ if is_unset => continue,
            // A path need not be Unicode, which serde's strings are.
            "answers" => {
                answers = Some(value.extract()?);
                continue;
            }
            "against" => {
                against = value.extract()?;
                continue;
            }
            _ => value,
        };
        given.push((camel_case(&keyword), Argument { keyword, value }));
    }
    let options = Options::deserialize(MapDeserializer::new(given.into_iter()));
    Ok(Options { answers, against, ..options.map_err(|Refusal(error)| error)? })
}

fn camel_case(keyword: &str) -> String {
    let mut words = keyword.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words
        .filter_map(|word| word.split_at_checked(1))
        .fold(first, |name, (initial, rest)| name + &initial.to_ascii_uppercase() + rest)
}

/// Numbers often come as text, from a configuration file or the environment.
pub(crate) fn number<T: FromStr>(keyword: &str, value: &Object, wanted: &str) -> PyResult<T> {
    let refusal = |_| PyValueError::new_err(format!("`{keyword}` must be {wanted}"));
    value.str()?.to_string_lossy().parse().map_err(refusal)
}

/// A keyword's value, which is converted to whatever type its option has, as Python would.
struct Argument<'py> {
    keyword: String,
    value: Object<'py>,
}

impl<'de> Deserializer<'de> for Argument<'_> {
    type Error = Refusal;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_str(&self.value.str()?.to_string_lossy())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_bool(self.value.is_truthy()?)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_u64(number(&self.keyword, &self.value, "a whole number")?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_f64(number(&self.keyword, &self.value, "a number")?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        visitor.visit_some(self)
    }

    /// One item may stand for a list of one.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Refusal> {
        let Self { keyword, value } = self;
        let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let items: Vec<Object> = if is_list { value.extract()? } else { vec![value] };
        let items = items.into_iter().map(|value| Self { keyword: keyword.clone(), value });
        visitor.visit_seq(SeqDeserializer::new(items))
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl IntoDeserializer<'_, Refusal> for Argument<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// An exception, in the form that serde wants its errors.
#[derive(Debug)]
struct Refusal(PyErr);

impl de::Error for Refusal {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    fn unknown_field(name: &str, _: &[&str]) -> Self {
        Self(PyTypeError::new_err(format!("there is no option `{name}`")))
    }
}

impl From<PyErr> for Refusal {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Refusal {}
