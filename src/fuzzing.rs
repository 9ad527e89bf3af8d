//! The way in for the targets under fuzz/.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::checker::{Asked, Checker, GivenValue};
use crate::model::{BoxShape, Expect, Record};
pub use crate::read::InputFormat;
use crate::read::collect::collect;
use crate::read::{ByteSource, ReadOptions, Tokens, Variant};
use crate::report::{github, json, short};
use crate::run::{self, Event, Show};
use crate::settings::Settings;
use crate::solve::Limits;

/// How many records of one input are written out in every format.
const RENDERED: usize = 3;

/// Checks bytes as a file. Their length picks the options, so that real files serve as seeds.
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
    let plain = collect(ByteSource::Stream(Box::new(bytes)), &options);
    let grids: Vec<_> = plain.records.iter().map(givens).collect();
    assert_eq!(check_and_render(bytes, options), grids, "the pipeline reads what its reader does");
}

/// Scores text as a reply to a puzzle, and as its own prompt.
pub fn reward(text: &str) {
    let value = |text: &str| GivenValue::Text(text.as_bytes().to_vec().into());
    let checker = Checker::new(Expect::Solved).timeout(Some(Duration::from_millis(5)));
    for (puzzle, prompt) in [("1..4.4..2..3..2.", Some(text)), (text, None)] {
        let asked =
            Asked { puzzle: &value(puzzle), prompt, starts_thinking: false, may_be_key: true };
        let question = checker.question(&asked);
        if checker.refusal(&question).is_none() {
            assert!((0.0..=1.0).contains(&checker.reward(&question, &value(text), true)));
        }
    }
}

fn givens(record: &Record) -> Option<Vec<u8>> {
    record.entry.as_ref().ok().map(|entry| entry.puzzle.givens.clone())
}

/// Takes bytes through the whole pipeline, and returns each record's givens.
fn check_and_render(bytes: &[u8], read: ReadOptions) -> Vec<Option<Vec<u8>>> {
    let limits = Limits { timeout: Some(Duration::from_millis(5)), ..Limits::default() };
    let settings = Settings { read, limits, threads: 1, ..Settings::default() };
    let mut grids = Vec::new();
    run::run(&settings, vec![run::Input::reader("input", bytes)], Show::Reports, &mut |event| {
        if let Event::Report(report) = event {
            grids.push(report.entry().map(|entry| entry.puzzle.givens.clone()));
            if grids.len() <= RENDERED {
                let mut text = report.to_string().into_bytes();
                for write in [short::write, github::write, json::write] {
                    write(&report, &mut text);
                }
                assert!(!text.contains(&0x1b), "an escape reached the output");
            }
        }
        ControlFlow::Continue(())
    });
    grids
}
