//! Is this Sudoku right, and if not, exactly why?
//!
//! For a yes or no, there are [`is_solved`] and [`is_valid`]:
//!
//! ```
//! let grid = [
//!     [8, 3, 5, 4, 1, 6, 9, 2, 7],
//!     [2, 9, 6, 8, 5, 7, 4, 3, 1],
//!     [4, 1, 7, 2, 9, 3, 6, 5, 8],
//!     [5, 6, 9, 1, 3, 4, 7, 8, 2],
//!     [1, 2, 3, 6, 7, 8, 5, 4, 9],
//!     [7, 4, 8, 5, 2, 9, 1, 6, 3],
//!     [6, 5, 2, 7, 8, 1, 3, 9, 4],
//!     [9, 8, 1, 3, 4, 5, 2, 7, 6],
//!     [3, 7, 4, 9, 6, 2, 8, 1, 5],
//! ];
//! assert!(sudoku_check::is_solved(&grid));
//! ```
//!
//! For the reason, a [`Checker`] holds a [`Grid`], some text, a batch or a file to one claim, and
//! its [`Report`] has every [`Finding`] as data:
//!
//! ```
//! use sudoku_check::{Checker, Expect};
//!
//! let report = Checker::new(Expect::Solved).check_text("1234\n3412\n2143\n4331")?;
//! let finding = &report.findings()[0];
//! assert_eq!(finding.message(), "3 is twice in row 4");
//! let edit = finding.fix().unwrap()[0];
//! assert_eq!((edit.cell.to_string().as_str(), edit.digit), ("r4c3", Some(2)));
//! # Ok::<(), sudoku_check::Error>(())
//! ```
//!
//! # Features
//!
//! The default, `cli`, brings the command and every format. With `default-features = false` the
//! library reads all the text formats and `.npy`, and builds for WebAssembly. Add `compressed`
//! (gzip, zstd, zip), `workbook` (xlsx), `parquet`, `sqlite`, `pictures` (PNG, JPEG, WebP) or `pdf`
//! (PDF, SVG) as needed.
// A build without some feature leaves the code that only serves it unused.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod cells;
mod check;
mod checker;
#[cfg(feature = "command")]
mod command;
mod drawing;
mod editor;
mod error;
mod exam;
mod explain;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod grid;
mod io;
mod judge;
mod model;
mod options;
mod partial_build;
#[cfg(feature = "pictures")]
mod printed;
mod questions;
mod quick;
mod read;
mod report;
mod rules;
mod run;
#[cfg(test)]
mod samples;
mod score;
mod setters;
mod settings;
mod solve;
mod symmetry;
#[doc(hidden)]
pub mod unstable;

pub use checker::{Checker, Summary};
pub use error::Error;
pub use grid::Grid;
pub use judge::Outcome;
pub use model::{Cell, Code, Edit, Expect, Finding, Side, Status};
pub use questions::{Count, SpareClue, Symmetry};
pub use quick::{is_solved, is_valid};
pub use read::{ClassAxis, ErrorKind, InputFormat, Tokens, Variant};
pub use report::{Report, Totals};
pub use run::{Event, Input, Show};
pub use setters::export::Export;
pub use solve::Cancel;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/guides/ship-an-app.md")]
struct Guide;
