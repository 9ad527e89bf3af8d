//! Proving variant puzzles unique on one thread, beside Interactive Sudoku Solver.
//!
//! The peer is run as `PEER… FILE SECONDS`. For each puzzle of that JSON Lines file it prints a
//! line with its count of solutions, up to 2 (`-` if the seconds ran out), and the seconds that it
//! took. The peer times itself once warm, best of five where that is quick, and so do we.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::Value;
use sudoku_check::{Checker, Code, Expect};

use crate::timing::{best_of, once, ours};

/// A search that takes fewer seconds than this is timed again.
const QUICK: f64 = 0.1;
/// A puzzle is named if we take twice the peer's time, and so many seconds more.
const NOTICEABLE: f64 = 0.002;
const ROUNDS: usize = 5;

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [folder, program, rest @ ..] = arguments else {
        return Err("give the data folder and the peer's command line".into());
    };
    ["iss.jsonl", "iss-more.jsonl"].iter().try_for_each(|name| {
        println!("{name}");
        beside_peer(
            &Path::new(folder).join("variants").join(name),
            Command::new(program).args(rest),
        )
    })
}

/// A puzzle's count of solutions up to 2, unless time ran out, and the seconds taken.
fn decide(puzzle: &str) -> Result<(Option<u8>, f64), Box<dyn Error>> {
    let checker = Checker::new(Expect::Unique).explain(false).threads(1);
    let timed = || {
        let start = Instant::now();
        checker.check_text(puzzle).map(|report| (report, start.elapsed()))
    };
    let (report, mut time) = timed()?;
    if time < Duration::from_secs_f64(QUICK) {
        for _ in 1..ROUNDS {
            time = time.min(timed()?.1);
        }
    }
    let count = match report.findings().first().map(|finding| finding.code()) {
        None => Some(1),
        Some(Code::ManySolutions) => Some(2),
        Some(Code::NoSolution) => Some(0),
        Some(Code::OutOfTime) => None,
        Some(_) => return Err(format!("unexpected verdict: {report}").into()),
    };
    Ok((count, time.as_secs_f64()))
}

fn as_a_process(puzzle: &str) -> Result<f64, Box<dyn Error>> {
    let command = ours(&["--expect=unique", "--threads=1", "--format=summary", puzzle]);
    let [run] = best_of(ROUNDS, [command])?;
    Ok(run.seconds)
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
    let mut processes = Vec::new();
    for (line, theirs) in puzzles.lines().zip(report.lines()) {
        let row: Value = serde_json::from_str(line)?;
        let text = row["input"].as_str().ok_or("a puzzle has no `input`")?;
        let (count, seconds) = decide(text)?;
        let (their_count, their_seconds) =
            theirs.split_once(' ').ok_or("a peer's line is short")?;
        match (count, their_count.parse::<u8>()) {
            (Some(count), Ok(other)) if count != other => {
                println!("{}: not timed, as we count {count} and the peer {other}", row["name"]);
            }
            (_, Ok(_)) => {
                missed += usize::from(count.is_none());
                // Only the median is wanted, which the slow ones do not move.
                processes.push(if seconds < QUICK { as_a_process(text)? } else { seconds });
                let theirs = their_seconds.parse::<f64>()?;
                if seconds > (2.0 * theirs).max(theirs + NOTICEABLE) {
                    let [we, they] = [seconds, theirs].map(|it| 1e3 * it);
                    println!("{}: we are slower, {we:.1} ms against {they:.1} ms", row["name"]);
                }
                times.push((seconds, theirs));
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
    let whole = 1e3 * median(processes.into_iter());
    println!("median with a process for each puzzle: {whole:.2} ms, {:.1}x", they / whole);
    Ok(())
}
