//! Proving 25x25 puzzles unique: how many are decided in time, and in how much memory.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::timing::{once, ours, under_time};

/// Each table, and the seconds that a puzzle of it gets.
const TABLES: [(&str, &str); 2] = [("25x25.tsv", "10"), ("25x25-hard.tsv", "60")];

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [folder] = arguments else { return Err("name the data folder".into()) };
    let memory = tempfile::NamedTempFile::new()?;
    for (name, timeout) in TABLES {
        let table = fs::read_to_string(Path::new(folder).join("variants").join(name))?;
        let (mut rows, mut decided, mut slowest, mut kibibytes) = (0, 0, 0.0_f64, 0_u64);
        for line in table.lines().skip(1) {
            let puzzle = line.split('\t').nth(1).ok_or("a row has no givens")?;
            let command =
                ours(&["--expect=unique", "--format=summary", "--timeout", timeout, puzzle]);
            let run = once(&mut under_time(&command, memory.path()))?;
            let summary: Value = serde_json::from_str(&run.stdout)?;
            rows += 1;
            if summary["pass"] == 1 || summary["fail"] == 1 {
                decided += 1;
                slowest = slowest.max(run.seconds);
            }
            kibibytes = kibibytes.max(fs::read_to_string(memory.path())?.trim().parse()?);
        }
        println!(
            "{name}: {decided} of {rows} decided within {timeout} s, the slowest in \
             {slowest:.2} s; peak memory {} MiB",
            kibibytes >> 10
        );
    }
    Ok(())
}
