//! The header of a `.npy` file, and the numbers that it describes.

use crate::io::input::{InputError, Intake, LeftOut};
use crate::read::names::quoted;

/// Stands for -1 among bytes that are numbers.
pub(super) const MINUS_ONE: u8 = 254;
/// Stands for any other number that a byte cannot hold.
pub(super) const UNFIT: u8 = 255;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Header {
    pub element: NumberType,
    /// The first axis varies fastest.
    pub is_fortran: bool,
    pub shape: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NumberType {
    kind: NumberKind,
    pub width: usize,
    is_big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NumberKind {
    Signed,
    Unsigned,
    Float,
    Boolean,
}

pub(super) fn cut_off() -> InputError {
    InputError::new("the .npy file is cut off; copy or download it again")
}

impl Header {
    /// Reads the header, and leaves the intake at the first number.
    pub fn read(intake: &mut Intake) -> Result<Self, InputError> {
        let (start, length) = match *intake.head().get(6..).unwrap_or_default() {
            [1, _, a, b, ..] => (10, usize::from(u16::from_le_bytes([a, b]))),
            [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
            [version @ (0 | 4..), ..] => {
                return Err(InputError::new(format!("version {version} of .npy is not read")));
            }
            _ => return Err(cut_off()),
        };
        let damaged = || InputError::new("the header of the .npy file is damaged");
        let Some(text) = intake.head()[start..].get(..length) else {
            return Err(if intake.is_whole() { cut_off() } else { damaged() });
        };
        let text = String::from_utf8_lossy(text).replace('"', "'");
        let value =
            |key: &str| Some(text.split_once(key)?.1.trim_start().strip_prefix(':')?.trim_start());
        let descr = value("'descr'").ok_or_else(damaged)?;
        let element =
            NumberType::parse(descr.strip_prefix('\'').and_then(|d| d.split('\'').next()))?;
        let is_fortran = match value("'fortran_order'") {
            Some(order) if order.starts_with("True") => true,
            Some(order) if order.starts_with("False") => false,
            _ => return Err(damaged()),
        };
        let axes = value("'shape'").and_then(|shape| shape.strip_prefix('(')?.split_once(')'));
        let axes = axes.ok_or_else(damaged)?.0.split(',').map(str::trim).filter(|a| !a.is_empty());
        // Python 2 wrote a long integer as `9L`.
        let shape = axes.map(|axis| axis.trim_end_matches('L').parse().map_err(|_| damaged()));
        let shape: Vec<u64> = shape.collect::<Result<_, _>>()?;
        shape
            .iter()
            .try_fold(8_u64, |bytes, &axis| bytes.checked_mul(axis.max(1)))
            .ok_or_else(damaged)?;
        intake.skip(start + length)?;
        Ok(Self { element, is_fortran, shape })
    }

    /// The header as version 1 of the format has it, padded to a multiple of 64 bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let NumberType { kind, width, is_big_endian } = self.element;
        let order = if width == 1 {
            '|'
        } else if is_big_endian {
            '>'
        } else {
            '<'
        };
        let (code, shape) = (['i', 'u', 'f', 'b'][kind as usize], self.shape_text());
        let fields = format!(
            "{{'descr': '{order}{code}{width}', 'fortran_order': False, 'shape': {shape}, }}"
        );
        let length = (10 + fields.len() + 1).next_multiple_of(64) - 10;
        let text = format!("{fields:0$}\n", length - 1);
        [&b"\x93NUMPY\x01\x00"[..], &(length as u16).to_le_bytes(), text.as_bytes()].concat()
    }

    /// `(15, 9, 9)`
    pub fn shape_text(&self) -> String {
        let axes: Vec<_> = self.shape.iter().take(8).map(u64::to_string).collect();
        format!("({}{})", axes.join(", "), if axes.len() == 1 { "," } else { "" })
    }
}

impl NumberType {
    /// From a type such as `<i8`; `None` is a list of named fields.
    pub fn parse(descr: Option<&str>) -> Result<Self, InputError> {
        let code = descr.unwrap_or("V").trim_start_matches(['<', '>', '|', '=']);
        let (kind, width) = match code.as_bytes() {
            [b'i', width @ (b'1' | b'2' | b'4' | b'8')] => (NumberKind::Signed, width),
            [b'u', width @ (b'1' | b'2' | b'4' | b'8')] => (NumberKind::Unsigned, width),
            [b'f', width @ (b'2' | b'4' | b'8')] => (NumberKind::Float, width),
            [b'b', width @ b'1'] => (NumberKind::Boolean, width),
            other => {
                let holds = match other.first() {
                    Some(b'O') => "Python objects".to_owned(),
                    Some(b'U' | b'S') => "strings".to_owned(),
                    Some(b'V') => "named fields".to_owned(),
                    Some(b'f') => "long doubles, which differ from machine to machine".to_owned(),
                    _ => format!("the type {}", quoted(code)),
                };
                let message = format!(
                    "this array holds {holds}; only arrays of integers and floats are read"
                );
                // Names and masks may lie beside puzzles, but grids that go unchecked are an error.
                let may_be_grids = matches!(other, [b'O', ..] | [b'U' | b'S', b'8', b'1']);
                return Err(match may_be_grids {
                    // Objects are a pickle, which may be anything.
                    true if code.starts_with('O') => {
                        InputError::new(message).leaving_out(Some(LeftOut::Format))
                    }
                    true => InputError::new(message),
                    false => InputError::no_grid(message),
                });
            }
        };
        let is_big_endian = descr.is_some_and(|descr| descr.starts_with('>'));
        Ok(Self { kind, width: usize::from(width - b'0'), is_big_endian })
    }

    /// NumPy's name for the type.
    pub fn name(self) -> String {
        let kind = match self.kind {
            NumberKind::Signed => "int",
            NumberKind::Unsigned => "uint",
            NumberKind::Float => "float",
            NumberKind::Boolean => return "bool".to_owned(),
        };
        format!("{kind}{}", self.width * 8)
    }

    /// The width of a float that has its lowest byte first.
    pub fn little_float_width(self) -> Option<usize> {
        (self.kind == NumberKind::Float && !self.is_big_endian).then_some(self.width)
    }

    /// Whether each byte is its own number, so that nothing need be done to it.
    pub fn is_byte(self) -> bool {
        self.kind == NumberKind::Unsigned && self.width == 1
    }

    /// A byte for each number: itself, [`MINUS_ONE`] or [`UNFIT`]. NaN, a blank, is `nan`.
    pub fn narrow(self, raw: &[u8], nan: u8) -> Vec<u8> {
        fn each<const N: usize>(raw: &[u8], swap: bool, byte: impl Fn([u8; N]) -> u8) -> Vec<u8> {
            let numbers = raw.as_chunks::<N>().0.iter().copied();
            if swap {
                numbers.map(|bytes| byte(std::array::from_fn(|at| bytes[N - 1 - at]))).collect()
            } else {
                numbers.map(byte).collect()
            }
        }
        let unsigned = |number: u64| if number < 128 { number as u8 } else { UNFIT };
        let signed = |number: i64| if number == -1 { MINUS_ONE } else { unsigned(number as u64) };
        let float = |number: f64| match number as i32 {
            whole if f64::from(whole) == number => signed(whole.into()),
            _ if number.is_nan() => nan,
            _ => UNFIT,
        };
        let swap = self.is_big_endian;
        match (self.kind, self.width) {
            (NumberKind::Signed, 1) => each(raw, swap, |b| signed(i8::from_le_bytes(b).into())),
            (NumberKind::Signed, 2) => each(raw, swap, |b| signed(i16::from_le_bytes(b).into())),
            (NumberKind::Signed, 4) => each(raw, swap, |b| signed(i32::from_le_bytes(b).into())),
            (NumberKind::Signed, _) => each(raw, swap, |b| signed(i64::from_le_bytes(b))),
            (NumberKind::Unsigned, 1) | (NumberKind::Boolean, _) => {
                each(raw, swap, |b| unsigned(u8::from_le_bytes(b).into()))
            }
            (NumberKind::Unsigned, 2) => {
                each(raw, swap, |b| unsigned(u16::from_le_bytes(b).into()))
            }
            (NumberKind::Unsigned, 4) => {
                each(raw, swap, |b| unsigned(u32::from_le_bytes(b).into()))
            }
            (NumberKind::Unsigned, _) => each(raw, swap, |b| unsigned(u64::from_le_bytes(b))),
            (NumberKind::Float, 2) => each(raw, swap, |b| float(half(u16::from_le_bytes(b)))),
            (NumberKind::Float, 4) => each(raw, swap, |b| float(f32::from_le_bytes(b).into())),
            (NumberKind::Float, _) => each(raw, swap, |b| float(f64::from_le_bytes(b))),
        }
    }

    pub fn is_boolean(self) -> bool {
        self.kind == NumberKind::Boolean
    }

    fn bits(self, raw: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if self.is_big_endian { raw.iter().fold(0, push) } else { raw.iter().rev().fold(0, push) }
    }

    pub fn number(self, raw: &[u8]) -> f64 {
        let (bits, spare) = (self.bits(raw), 64 - 8 * self.width);
        match (self.kind, self.width) {
            (NumberKind::Unsigned | NumberKind::Boolean, _) => bits as f64,
            (NumberKind::Signed, _) => ((bits << spare) as i64 >> spare) as f64,
            (NumberKind::Float, 2) => half(bits as u16),
            (NumberKind::Float, 4) => f32::from_bits(bits as u32).into(),
            (NumberKind::Float, _) => f64::from_bits(bits),
        }
    }

    /// One number as a message quotes it.
    pub fn text(self, raw: &[u8]) -> String {
        let (bits, spare) = (self.bits(raw), 64 - 8 * self.width);
        let text = match (self.kind, self.width) {
            (NumberKind::Unsigned | NumberKind::Boolean, _) => bits.to_string(),
            (NumberKind::Signed, _) => ((bits << spare) as i64 >> spare).to_string(),
            (NumberKind::Float, 2) => format!("{:?}", half(bits as u16) as f32),
            (NumberKind::Float, 4) => format!("{:?}", f32::from_bits(bits as u32)),
            (NumberKind::Float, _) => format!("{:?}", f64::from_bits(bits)),
        };
        text.strip_suffix(".0").unwrap_or(&text).to_owned()
    }
}

fn half(bits: u16) -> f64 {
    half::f16::from_bits(bits).into()
}
