//! `--duplicates`: its time beside `--expect unique`, its memory, and how it scales.

use std::error::Error;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::Value;

use crate::timing::{Timed, best_of, once, ours, peak_memory};

const ROUNDS: usize = 9;
/// Four million, and the count just after the table has last doubled, which is the worst case.
const COUNTS: [usize; 2] = [4_000_000, 3_670_100];

type Grid = [u8; 81];

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let set = arguments.first().ok_or("name a file of proper puzzles, such as the 17-clue set")?;
    for threads in ["--threads=1", "--threads=2"] {
        let check = |claim| ours(&["--format=summary", threads, claim, set]);
        let [unique, duplicates] =
            best_of(ROUNDS, [check("--expect=unique"), check("--duplicates")])?;
        let records = totals(&unique)?["pass"].clone();
        if totals(&duplicates)?["records"] != records {
            return Err("not every puzzle of the set is unique".into());
        }
        let [unique, duplicates] = [unique, duplicates].map(|run| run.seconds * 1000.0);
        println!(
            "{records} puzzles, {threads}: --expect unique {unique:.1} ms, \
             --duplicates {duplicates:.1} ms, ratio {:.2}x",
            duplicates / unique
        );
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("puzzles.txt");
    memory(&path)?;
    scaling(&path)
}

fn memory(path: &Path) -> Result<(), Box<dyn Error>> {
    let rng = &mut Rng::with_seed(1);
    let solutions: Vec<Grid> = (0..1000).map(|_| finished(rng)).collect();
    for count in COUNTS {
        write(path, count, || {
            let solution = solutions[rng.usize(..solutions.len())];
            solution.map(|digit| if rng.u8(..3) == 0 { digit } else { b'.' })
        })?;
        expect_duplicates(&once(&mut search(path))?, count, 0..=0)?;
        let bytes = peak_memory(&search(path), Stdio::null())? as f64 / count as f64;
        println!(
            "{count} different puzzles: {bytes:.0} bytes a puzzle at the whole process's peak"
        );
    }
    Ok(())
}

/// If nothing is quadratic, the time for a record stays level as the file grows.
fn scaling(path: &Path) -> Result<(), Box<dyn Error>> {
    let rng = &mut Rng::with_seed(2);
    let mut puzzle = finished(rng);
    puzzle.iter_mut().step_by(2).for_each(|cell| *cell = b'.');
    let cases =
        [("one puzzle", Some(puzzle)), ("empty grids", Some([b'.'; 81])), ("finished grids", None)];
    for (name, copied) in cases {
        let mut times = Vec::new();
        for count in [50_000, 400_000] {
            write(path, count, || copied.unwrap_or_else(|| finished(rng)))?;
            let run = once(&mut search(path))?;
            // Only 5.5 billion finished grids differ, so about 15 of 400,000 repeat by chance.
            let duplicates = if copied.is_some() { count - 1..=count - 1 } else { 0..=50 };
            expect_duplicates(&run, count, duplicates)?;
            times.push(format!("{:.2} µs at {count}", run.seconds * 1e6 / count as f64));
        }
        println!("{name}, for each record: {}", times.join(", "));
    }
    Ok(())
}

fn search(path: &Path) -> Command {
    ours(&["--format=summary", "--duplicates", &path.to_string_lossy()])
}

fn totals(run: &Timed) -> serde_json::Result<Value> {
    serde_json::from_str(&run.stdout)
}

fn expect_duplicates(
    run: &Timed,
    records: usize,
    duplicates: RangeInclusive<usize>,
) -> Result<(), Box<dyn Error>> {
    let totals = totals(run)?;
    let failed = totals["fail"].as_u64().ok_or("the summary has no `fail`")? as usize;
    if totals["records"] != records || !duplicates.contains(&failed) {
        return Err(format!("{duplicates:?} of {records} should be duplicates: {totals}").into());
    }
    Ok(())
}

fn write(path: &Path, count: usize, mut next: impl FnMut() -> Grid) -> io::Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    for _ in 0..count {
        file.write_all(&next())?;
        file.write_all(b"\n")?;
    }
    file.flush()
}

/// A random finished grid, as text. A dead end costs its row, and now and then two more.
fn finished(rng: &mut Rng) -> Grid {
    let (mut grid, mut cell, mut dead_ends) = ([0; 81], 0, 0);
    while cell < 81 {
        let (row, corner) = (cell / 9 * 9, cell / 27 * 27 + cell % 9 / 3 * 3);
        let peers = (0..9).flat_map(|i| [row + i, cell % 9 + 9 * i, corner + i / 3 * 9 + i % 3]);
        let taken = peers.filter(|&peer| peer < cell).fold(0, |bits, peer| bits | 1 << grid[peer]);
        let free = || (1..=9).filter(|digit| taken >> digit & 1 == 0);
        if let Some(digit) = free().nth(rng.usize(..free().count().max(1))) {
            grid[cell] = digit;
            cell += 1;
        } else {
            dead_ends += 1;
            cell = if dead_ends % 16 == 0 { row.saturating_sub(18) } else { row };
        }
    }
    grid.map(|digit| b'0' + digit)
}
