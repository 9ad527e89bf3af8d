//! What every format starts from: an input's bytes, the user's options, and the limits.

#[cfg(any(feature = "compressed", feature = "parquet", feature = "pictures"))]
mod contain;
mod encoding;
mod error;
mod intake;
pub(crate) mod limits;
mod options;
mod page;
pub(crate) mod signature;

#[cfg(any(feature = "compressed", feature = "parquet", feature = "pictures"))]
pub(crate) use contain::contained;
pub(crate) use encoding::plain_text;
pub(crate) use error::LeftOut;
pub use error::{ErrorKind, InputError};
pub(crate) use intake::{Bytes, Intake, Stored, Stream};
pub use options::{ClassAxis, InputFormat, ReadOptions, Tokens, Variant};
pub(crate) use page::{Page, count_lines};
