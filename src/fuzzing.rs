//! The way in for the targets under fuzz/.

use crate::model::BoxShape;
pub use crate::read::InputFormat;
use crate::read::collect::collect;
use crate::read::{Input, ReadOptions, Tokens, Variant};

/// Reads bytes as a file. Their length picks the options, so that real files serve as seeds.
pub fn run(bytes: &[u8], format: Option<InputFormat>) {
    let mut options = ReadOptions { format, ..ReadOptions::default() };
    match bytes.len() % 16 {
        0 => options.size = Some(4),
        1 => options.box_shape = Some(BoxShape { rows: 3, columns: 2 }),
        2 => options.symbols = Some("abcd".to_owned()),
        3 => options.puzzle_column = Some("puzzle".to_owned()),
        4 => options.answer_column = Some("2".to_owned()),
        5 => options.tokens = Some(Tokens::Hrm),
        6 => options.variants = vec![Variant::Latin],
        7 => options.variants = vec![Variant::Samurai],
        _ => {}
    }
    collect(Input::Stream(Box::new(bytes)), &options);
}
