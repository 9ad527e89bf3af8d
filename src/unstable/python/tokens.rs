//! Noticing a column of a model's tokens that is about to be read as digits.

use std::ops::ControlFlow;

use super::Column;
use crate::command::embedded::in_keywords;
use crate::read::Input;
use crate::run::{Event, Run, Settings, Show};

/// The command's error for these rows, if they look like tokens.
///
/// They go through its reader as JSON Lines, so that there is one rule for what tokens look like.
pub fn token_doubt(column: Column, settings: &Settings) -> Option<String> {
    if settings.read.tokens.is_some() {
        return None;
    }
    let grids: Vec<_> = (0..column.rows()).filter_map(|row| column.row(row).numbers()).collect();
    let size = grids.first()?.len().isqrt();
    let grids = grids.iter().filter(|grid| grid.len() == size * size);
    if !grids.clone().flatten().any(|&number| number == size as i64 + 1) {
        return None;
    }
    let lines: String = grids.map(|grid| format!("{{\"grid\": {grid:?}}}\n")).collect();
    let mut doubt = None;
    let mut run = Run::new(Settings { threads: 1, ..Settings::default() }, Show::Nothing);
    let _ = run.check("", Input::Stream(Box::new(lines.as_bytes())), true, &mut |event| {
        if let Event::Error { error, .. } = event {
            doubt = Some(in_keywords(&error.to_string()));
        }
        ControlFlow::Continue(())
    });
    doubt
}
