//! Whole runs beside the plainest tool that touches the same bytes: answers in a second file, a line
//! of output for every record, and folders. It makes its own inputs, unless it is given trees.

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use serde_json::Value;

use crate::reading::{puzzle, solution, spell};
use crate::timing::{Timed, best_of, best_of_unread, dd, once, ours};

const ROUNDS: usize = 7;
const RECORDS: usize = 1_000_000;
/// Distinct records, which repeat to fill a file. Each is also a file of the folder.
const DISTINCT: usize = 20_000;
const ONE_WRONG_IN: usize = 100;

type Outcome = Result<(), Box<dyn Error>>;

/// `trees` are folders with no Sudoku in them, such as `/usr/include`.
pub fn run(trees: &[String]) -> Outcome {
    let (folder, rng) = (tempfile::tempdir()?, &mut Rng::with_seed(1));
    let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
    for index in 0..DISTINCT {
        let mut grid = solution(9, rng);
        puzzles.push(puzzle(&grid, rng) + "\n");
        if index % ONE_WRONG_IN == 0 {
            grid[0] = grid[1];
        }
        answers.push(spell(&grid) + "\n");
    }
    let name = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    for (file, lines) in [("puzzles", &puzzles), ("answers", &answers)] {
        fs::write(name(file), lines.concat().repeat(RECORDS / DISTINCT))?;
        // Writing back would otherwise compete with the timed runs.
        fs::File::open(name(file))?.sync_all()?;
    }
    println!("| Work | Beside | Baseline | sudoku-check | Ratio |\n|---|---|---|---|---|");
    second_file(&name("puzzles"), &name("answers"))?;
    every_record(&name("puzzles"))?;
    small_files(&folder.path().join("folder"), &answers)?;
    trees.iter().try_for_each(|tree| no_sudoku(tree))
}

fn second_file(puzzles: &str, answers: &str) -> Outcome {
    let check = ours(&["--threads=2", "--format=summary", "--answers", answers, puzzles]);
    let [first, second, check] = best_of(ROUNDS, [dd(puzzles), dd(answers), check])?;
    require(&check, &[("records", RECORDS), ("fail", RECORDS / ONE_WRONG_IN)])?;
    print("`--answers` in a second file", "`dd` of both", first.seconds + second.seconds, &check);
    Ok(())
}

fn every_record(puzzles: &str) -> Outcome {
    for (format, pass) in [("jsonl", r#""status":"pass""#), ("csv", ",pass,")] {
        let check = || ours(&["--threads=2", "--format", format, puzzles]);
        if once(&mut check())?.stdout.lines().filter(|it| it.contains(pass)).count() != RECORDS {
            return Err(format!("{format}: every record should pass").into());
        }
        let [dd, check] = best_of_unread(ROUNDS, [dd(puzzles), check()])?;
        print(&format!("`--format {format}`, a million passes"), "`dd`", dd.seconds, &check);
    }
    Ok(())
}

fn small_files(folder: &Path, grids: &[String]) -> Outcome {
    fs::create_dir(folder)?;
    let names: Vec<String> = (0..grids.len()).map(|index| format!("{index}.txt")).collect();
    names.iter().zip(grids).try_for_each(|(name, grid)| fs::write(folder.join(name), grid))?;
    let (mut cat, mut check) =
        (Command::new("cat"), ours(&["--threads=2", "--format=summary", "."]));
    cat.args(&names).current_dir(folder);
    require(
        &once(check.current_dir(folder))?,
        &[("records", DISTINCT), ("fail", DISTINCT / ONE_WRONG_IN)],
    )?;
    let [cat, check] = best_of_unread(ROUNDS, [cat, check])?;
    print("a folder of 20,000 small files", "`cat`", cat.seconds, &check);
    Ok(())
}

fn no_sudoku(tree: &str) -> Outcome {
    let mut grep = Command::new("grep");
    grep.args(["-r", "[0-9.]\\{81\\}", tree]).env("LC_ALL", "C");
    let mut plain_grep = Command::new("grep");
    plain_grep.args(["-r", "sudoku", tree]);
    let check = ours(&["--threads=2", "--no-ignore", "--expect=unique", "--format=summary", tree]);
    let [grep, plain_grep, check] = best_of(3, [grep, plain_grep, check])?;
    let totals: Value = serde_json::from_str(&check.stdout)?;
    let work =
        format!("{tree}: {} skipped, {} false records", totals["skipped"], totals["records"]);
    print(&work, "`grep -r` for a word", plain_grep.seconds, &check);
    print(&work, "`grep -r` for 81 cells", grep.seconds, &check);
    Ok(())
}

fn require(check: &Timed, counts: &[(&str, usize)]) -> Outcome {
    let totals: Value = serde_json::from_str(&check.stdout)?;
    match counts.iter().find(|&&(name, count)| totals[name] != count) {
        Some((name, count)) => Err(format!("`{name}` should be {count}: {totals}").into()),
        None => Ok(()),
    }
}

fn print(work: &str, beside: &str, baseline: f64, check: &Timed) {
    let [baseline, check] = [baseline, check.seconds].map(|seconds| seconds * 1000.0);
    println!("| {work} | {beside} | {baseline:.0} ms | {check:.0} ms | {:.1}x |", check / baseline);
}
