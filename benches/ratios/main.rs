//! Times the whole command beside a baseline or a peer in the same run, and prints the ratios.
//!
//! `cargo bench --bench ratios` lists the benchmarks; docs/performance.md gives the method.

mod book;
mod counting;
mod duplicates;
mod formats;
mod large;
#[cfg(feature = "pictures")]
mod pictures;
mod proofs;
mod reading;
mod runs;
mod timing;
mod variants;

use std::process::ExitCode;

type Benchmark = fn(&[String]) -> Result<(), Box<dyn std::error::Error>>;

/// Each benchmark's name, its arguments, and what runs it.
const BENCHMARKS: &[(&str, &str, Benchmark)] = &[
    ("duplicates", "PUZZLES", duplicates::run),
    ("reading", "[MEGABYTES]", reading::run),
    ("formats", "[RECORDS]", formats::run),
    ("runs", "[TREE…]", runs::run),
    ("proofs", "FOLDER PEER [MINIMAL_PEER]", proofs::run),
    ("counting", "PEER…", counting::run),
    ("variants", "FOLDER PEER…", variants::run),
    ("large", "FOLDER", large::run),
    #[cfg(feature = "pictures")]
    ("pictures", "FOLDER", pictures::run),
    ("book", "[CHROMIUM_FLAG…]", book::run),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| it != "--bench").collect();
    let chosen =
        BENCHMARKS.iter().find(|(name, ..)| arguments.first().is_some_and(|it| it == name));
    let Some((_, _, run)) = chosen else {
        for (name, usage, _) in BENCHMARKS {
            println!("cargo bench --bench ratios -- {name} {usage}");
        }
        return if arguments.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    };
    run(&arguments[1..]).map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
