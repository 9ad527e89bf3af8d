//! Proving variant puzzles unique on one thread, beside Interactive Sudoku Solver.
//!
//! The peer is run as `PEER… FILE SECONDS`. For each puzzle of that JSON Lines file it prints a
//! line with its count of solutions, up to 2 (`-` if the seconds ran out), and the seconds that it
//! took. The peer times itself, once warm. Our times are those of a whole process for each puzzle.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::timing::{once, ours};

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [folder, peer @ ..] = arguments else { return Err("name the data folder".into()) };
    let folder = Path::new(folder).join("variants");
    match peer {
        [] => println!("no peer given, so iss.jsonl is left out"),
        [program, rest @ ..] => {
            beside_peer(&folder.join("iss.jsonl"), Command::new(program).args(rest))?
        }
    }
    large_grids(&folder.join("25x25.tsv"), "10")?;
    large_grids(&folder.join("25x25-hard.tsv"), "60")
}

/// A puzzle's count of solutions up to 2, unless time ran out, and the seconds taken.
fn decide(puzzle: &str, timeout: &str) -> Result<(Option<u8>, f64), Box<dyn Error>> {
    let options = ["--expect", "unique", "--threads", "1", "--format", "summary", "--timeout"];
    let mut run = once(ours(&options).args([timeout, puzzle]))?;
    // Starting a process is noisy beside a short search.
    for _ in 0..if run.seconds < 0.1 { 4 } else { 0 } {
        run.seconds = run.seconds.min(once(ours(&options).args([timeout, puzzle]))?.seconds);
    }
    let summary: Value = serde_json::from_str(&run.stdout)?;
    let has = |code: &str| summary["codes"][code] == 1;
    let count = match () {
        () if summary["pass"] == 1 => Some(1),
        () if has("many-solutions") => Some(2),
        () if has("no-solution") => Some(0),
        () if has("out-of-time") => None,
        () => return Err(format!("unexpected verdict: {}", run.stdout).into()),
    };
    Ok((count, run.seconds))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn beside_peer(file: &Path, peer: &mut Command) -> Result<(), Box<dyn Error>> {
    let (puzzles, report) = (fs::read_to_string(file)?, once(peer.arg(file).arg("20"))?.stdout);
    if report.lines().count() != puzzles.lines().count() {
        return Err("the peer did not print a line for each puzzle".into());
    }
    // Our seconds and the peer's, where it finished.
    let (mut times, mut missed) = (Vec::new(), 0);
    for (line, theirs) in puzzles.lines().zip(report.lines()) {
        let row: Value = serde_json::from_str(line)?;
        let text = row["input"].as_str().ok_or("a puzzle has no `input`")?;
        let (count, seconds) = decide(&text.split_whitespace().collect::<String>(), "10")?;
        let (their_count, their_seconds) =
            theirs.split_once(' ').ok_or("a peer's line is short")?;
        match (count, their_count.parse::<u8>()) {
            (Some(count), Ok(other)) if count != other => {
                return Err(format!("{}: {count} solutions, the peer {other}", row["name"]).into());
            }
            (_, Ok(_)) => {
                missed += usize::from(count.is_none());
                times.push((seconds, their_seconds.parse::<f64>()?));
            }
            (Some(count), Err(_)) => {
                println!("{}: the peer gave up; we count {count} in {seconds:.2} s", row["name"]);
            }
            (None, Err(_)) => println!("{}: both gave up", row["name"]),
        }
    }
    let (our_times, their_times) = (times.iter().map(|it| it.0), times.iter().map(|it| it.1));
    let slowest = our_times.clone().fold(0.0, f64::max);
    println!(
        "the peer finished {}; we missed {missed}, and our slowest took {slowest:.2} s",
        times.len()
    );
    let (we, they) = (our_times.clone().sum::<f64>(), their_times.clone().sum::<f64>());
    println!("total: {we:.2} s against {they:.2} s, {:.1}x faster", they / we);
    let (we, they) = (1e3 * median(our_times), 1e3 * median(their_times));
    println!("median: {we:.2} ms against {they:.2} ms, {:.1}x faster", they / we);
    let idle = 1e3 * decide(".Shape~4x4", "10")?.1;
    println!("median, less {idle:.2} ms to start a process: {:.1}x faster", they / (we - idle));
    Ok(())
}

fn large_grids(file: &Path, timeout: &str) -> Result<(), Box<dyn Error>> {
    let (mut rows, mut decided) = (0, Vec::new());
    for line in fs::read_to_string(file)?.lines().skip(1) {
        let (count, seconds) =
            decide(line.split('\t').nth(1).ok_or("a row has no givens")?, timeout)?;
        rows += 1;
        decided.extend(count.map(|_| seconds));
    }
    let (name, slowest) = (file.display(), decided.iter().copied().fold(0.0, f64::max));
    println!(
        "{name}: {} of {rows} decided within {timeout} s, the slowest in {slowest:.2} s",
        decided.len()
    );
    Ok(())
}
