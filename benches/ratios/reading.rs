//! Checking a cached file, beside only reading it with `dd`. It makes its own inputs.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::Value;

use crate::timing::{best_of, dd, ours, peak_memory};

const ROUNDS: usize = 7;
/// Distinct records in a file, which repeat to fill it.
const DISTINCT: usize = 20_000;

struct Case {
    name: &'static str,
    size: usize,
    /// One record in this many is wrong.
    wrong_every: usize,
    header: fn(records: usize) -> Vec<u8>,
    record: fn(solution: &[u8], rng: &mut Rng) -> Vec<u8>,
}

const FINISHED: Case = Case {
    name: "finished grids, 1% wrong",
    size: 9,
    wrong_every: 100,
    header: |_| Vec::new(),
    record: |solution, _| format!("{}\n", spell(solution)).into(),
};

const CASES: [Case; 17] = [
    FINISHED,
    Case { name: "finished grids, all wrong", wrong_every: 1, ..FINISHED },
    Case {
        name: "partial grids",
        record: |solution, rng| format!("{}\n", puzzle(solution, rng)).into(),
        ..FINISHED
    },
    Case {
        name: "puzzle,solution pairs",
        header: |_| "puzzle,solution\n".into(),
        record: |solution, rng| format!("{},{}\n", puzzle(solution, rng), spell(solution)).into(),
        ..FINISHED
    },
    Case {
        name: "source,question,answer,rating",
        header: |_| "source,question,answer,rating\n".into(),
        record: |solution, rng| {
            let (set, puzzle, rating) = (rng.u32(..2000), puzzle(solution, rng), rng.u32(..200));
            format!("collection_{set}_hard,{puzzle},{},{rating}\n", spell(solution)).into()
        },
        ..FINISHED
    },
    Case {
        name: "lines with trailers",
        record: |solution, rng| {
            format!("{} ED={}.2/1.2/1.2\n", puzzle(solution, rng), rng.u32(1..12)).into()
        },
        ..FINISHED
    },
    Case {
        name: "quoted CSV",
        header: |_| "id,puzzle,solution\n".into(),
        record: |it, rng| {
            format!("{},{:?},{:?}\n", rng.u32(..99_999), puzzle(it, rng), spell(it)).into()
        },
        ..FINISHED
    },
    Case {
        name: "81 columns",
        record: |it, rng| set_out(it, rng, ["", ",", ",", "\n"]),
        ..FINISHED
    },
    Case {
        name: "JSON Lines of strings",
        record: |it, rng| {
            let (id, puzzle, solution) = (rng.u32(..99_999), puzzle(it, rng), spell(it));
            format!("{{\"id\": {id}, \"puzzle\": {puzzle:?}, \"solution\": {solution:?}}}\n").into()
        },
        ..FINISHED
    },
    Case {
        name: "JSON Lines of nested lists",
        record: |it, rng| set_out(it, rng, ["{\"board\": [[", ", ", "], [", "]]}\n"]),
        ..FINISHED
    },
    Case {
        name: "nine-line blocks, packed",
        record: |it, rng| set_out(it, rng, ["", "", "\n", "\n\n"]),
        ..FINISHED
    },
    Case {
        name: "nine-line blocks, spaced",
        record: |it, rng| set_out(it, rng, ["", " ", "\n", "\n\n"]),
        ..FINISHED
    },
    Case { name: "uint8 .npy", header: npy_header, record: |it, _| it.to_vec(), ..FINISHED },
    Case { name: "finished 4x4", size: 4, ..FINISHED },
    Case { name: "finished 6x6", size: 6, ..FINISHED },
    Case { name: "finished 16x16", size: 16, ..FINISHED },
    Case { name: "finished 25x25", size: 25, ..FINISHED },
];

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let megabytes: usize = arguments.first().map_or(Ok(820), |it| it.parse())?;
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("input");
    println!(
        "| Input, {megabytes} MB | dd | sudoku-check | Ratio | On one thread |\n|---|---|---|---|---|"
    );
    for case in &CASES {
        let (records, wrong) = write(case, megabytes * 1_000_000, &path)?;
        let summary = |threads| ours(&["--format=summary", threads, &path.to_string_lossy()]);
        let [dd, two, one] =
            best_of(ROUNDS, [dd(&path), summary("--threads=2"), summary("--threads=1")])?;
        let totals: Value = serde_json::from_str(&two.stdout)?;
        if totals["records"] != records || totals["fail"] != wrong || one.stdout != two.stdout {
            return Err(format!("{}: {wrong} of {records} should fail: {totals}", case.name).into());
        }
        let [dd, two, one] = [dd, two, one].map(|run| run.seconds * 1000.0);
        println!(
            "| {} | {dd:.0} ms | {two:.0} ms | {:.2}x | {:.2}x |",
            case.name,
            two / dd,
            one / dd
        );
    }
    memory(megabytes.div_ceil(10), &path)?;
    one_grid()
}

fn memory(megabytes: usize, path: &Path) -> Result<(), Box<dyn Error>> {
    write(&CASES[1], megabytes * 1_000_000, path)?;
    println!("\nPeak memory on {megabytes} MB of wrong grids from a pipe:");
    for format in ["human", "short", "github", "jsonl", "summary"] {
        let mut cat = Command::new("cat").arg(path).stdout(Stdio::piped()).spawn()?;
        let pipe = cat.stdout.take().ok_or("cat has no output")?;
        let peak = peak_memory(&ours(&["--format", format]), pipe.into())?;
        cat.wait()?;
        println!("  {format}: {:.1} MiB", peak as f64 / f64::from(1 << 20));
    }
    Ok(())
}

fn one_grid() -> Result<(), Box<dyn Error>> {
    let rng = &mut Rng::with_seed(0);
    let grid = puzzle(&solution(9, rng), rng);
    let [nothing, one] = best_of(50, [Command::new("true"), ours(&[&grid])])?;
    let [nothing, one] = [nothing, one].map(|run| run.seconds * 1000.0);
    println!("\nOne grid with its ladder: {one:.1} ms, beside {nothing:.1} ms for `true`");
    Ok(())
}

/// Writes about `bytes` of a case, and returns how many records it has and how many are wrong.
fn write(case: &Case, bytes: usize, path: &Path) -> std::io::Result<(usize, usize)> {
    let rng = &mut Rng::with_seed(1);
    let mut batch = Vec::new();
    for index in 0..DISTINCT {
        let mut grid = solution(case.size, rng);
        if index % case.wrong_every == 0 {
            grid[0] = grid[1];
        }
        batch.extend((case.record)(&grid, rng));
    }
    let batches = bytes.div_ceil(batch.len());
    let mut file = BufWriter::new(File::create(path)?);
    file.write_all(&(case.header)(batches * DISTINCT))?;
    (0..batches).try_for_each(|_| file.write_all(&batch))?;
    // Writing back would otherwise compete with the timed runs.
    file.into_inner()?.sync_all()?;
    Ok((batches * DISTINCT, batches * DISTINCT / case.wrong_every))
}

pub fn solution(size: usize, rng: &mut Rng) -> Vec<u8> {
    let height = size.isqrt();
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    rng.shuffle(&mut digits);
    let shift = |row: usize| row % height * (size / height) + row / height;
    (0..size * size).map(|cell| digits[(shift(cell / size) + cell) % size]).collect()
}

/// About a third of the cells. The first two stay, since that is where a wrong grid is wrong.
pub fn puzzle(solution: &[u8], rng: &mut Rng) -> String {
    let given = |(cell, &digit): (usize, &u8)| if cell < 2 || rng.u8(..3) == 0 { digit } else { 0 };
    spell(&solution.iter().enumerate().map(given).collect::<Vec<_>>())
}

/// A puzzle with what opens it, parts its cells, parts its rows, and closes it.
fn set_out(solution: &[u8], rng: &mut Rng, [open, between, row_end, close]: [&str; 4]) -> Vec<u8> {
    let cells: Vec<_> = puzzle(solution, rng).replace('.', "0").chars().map(String::from).collect();
    let rows: Vec<_> = cells.chunks(9).map(|row| row.join(between)).collect();
    format!("{open}{}{close}", rows.join(row_end)).into()
}

pub fn spell(values: &[u8]) -> String {
    values.iter().map(|&it| char::from(b".123456789ABCDEFGHIJKLMNOP"[usize::from(it)])).collect()
}

fn npy_header(records: usize) -> Vec<u8> {
    let fields = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({records}, 81), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{fields:117}\n").as_bytes()].concat()
}
