//! How well and how fast pictures are read. Of the sets that training uses, only the fifth that it
//! never saw is measured. A table with a column of givens is of other pictures, and is used whole.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use serde_json::Value;

use crate::timing::{best_of, ours, peak_memory};

/// Counts of boards.
#[derive(Default)]
struct Score {
    all: usize,
    right: usize,
    not_found: usize,
    /// Wrong in a cell that was not listed as unsure.
    wrong_unawares: usize,
    unsure: usize,
    /// A classic that was taken for a variant, or a variant that was not proved.
    rules_missed: usize,
    /// Right, with no doubt and with its rules.
    flawless: usize,
    with_givens: usize,
    givens_right: usize,
}

/// A row of the table, by its column names.
type Row<'a> = BTreeMap<&'a str, &'a str>;

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let named =
        Path::new(arguments.first().ok_or("name a table, or a folder that has labels.tsv")?);
    let named = if named.is_dir() { named.join("labels.tsv") } else { named.to_owned() };
    let table = fs::read_to_string(&named)?;
    let header = table.lines().next().unwrap_or_default();
    let rows: Vec<Row> =
        table.lines().skip(1).map(|it| header.split('\t').zip(it.split('\t')).collect()).collect();
    let labels: BTreeMap<&str, &str> = rows.iter().map(|it| (it["file"], it["digits"])).collect();
    let (mut scores, mut reading, mut decoding, mut memory) =
        (BTreeMap::<_, Score>::new(), Vec::new(), Vec::new(), Vec::new());
    for row in
        rows.iter().filter(|it| it.contains_key("givens") || is_kept_out(it["file"], &labels))
    {
        let (name, path) = (row["file"], named.with_file_name(row["file"]));
        let file = path.to_string_lossy();
        let command =
            || ours(&["--threads", "1", "--expect", "unique", "--format", "jsonl", &file]);
        let [run] = best_of(3, [command()])?;
        let record = run.stdout.lines().next().map(serde_json::from_str).transpose()?;
        // A `newspaper-filled` picture's givens are those of the one that it was made from.
        let source = name.strip_prefix("newspaper-filled/").map(|it| format!("newspaper/{it}"));
        let givens =
            row.get("givens").or_else(|| labels.get(&*source?)).filter(|it| !it.is_empty());
        scores.entry(row.get("kind").map_or(set(name), |it| it)).or_default().add(
            record,
            row,
            givens.copied(),
        );
        if set(name) != "screenshots" && !name.ends_with(".pdf") {
            reading.push(run.seconds * 1e3);
            decoding.push(decode(&path)? * 1e3);
            memory.push(peak_memory(&command(), Stdio::null())? as f64 / f64::from(1 << 20));
        }
    }
    println!(
        "| Set | Boards | All right | And no doubt | No grid found | Wrong and not unsure | Any unsure \
         | Rules missed | Givens right |"
    );
    for (set, it) in scores {
        let counts = [
            it.all,
            it.right,
            it.flawless,
            it.not_found,
            it.wrong_unawares,
            it.unsure,
            it.rules_missed,
        ];
        let counts = counts.map(|it| it.to_string()).join(" | ");
        println!("| {set} | {counts} | {} of {} |", it.givens_right, it.with_givens);
    }
    let [reading, decoding, memory] = [reading, decoding, memory].map(|mut all| {
        all.sort_by(f64::total_cmp);
        (all[all.len() / 2], all[all.len() - 1])
    });
    println!(
        "The median photo: {:.0} ms, {:.1}x the {:.1} ms of decoding, in {:.0} MiB",
        reading.0,
        reading.0 / decoding.0,
        decoding.0,
        memory.0
    );
    println!("The most: {:.0} ms, and {:.0} MiB", reading.1, memory.1);
    Ok(())
}

fn set(name: &str) -> &str {
    name.split('/').next().unwrap_or_default()
}

/// Every fifth puzzle of each set in the order of their digits, as in training/split.py.
fn is_kept_out(name: &str, labels: &BTreeMap<&str, &str>) -> bool {
    let source = name.replace("newspaper-filled/", "newspaper/");
    let puzzles: BTreeSet<&&str> =
        labels.iter().filter(|it| set(it.0) == set(&source)).map(|it| it.1).collect();
    puzzles.into_iter().skip(4).step_by(5).any(|it| Some(it) == labels.get(&*source))
}

/// The best of three times to turn the file into pixels, in seconds.
fn decode(path: &Path) -> Result<f64, Box<dyn Error>> {
    let (bytes, mut best) = (fs::read(path)?, f64::INFINITY);
    for _ in 0..3 {
        let start = Instant::now();
        std::hint::black_box(image::load_from_memory(&bytes)?);
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

impl Score {
    fn add(&mut self, record: Option<Value>, row: &Row, givens: Option<&str>) {
        let digits = row["digits"];
        self.all += 1;
        self.with_givens += usize::from(givens.is_some());
        let Some(record) = record.filter(|it| it["grid"].is_string()) else {
            return self.not_found += 1;
        };
        let read = record["answer"].as_str().or(record["grid"].as_str()).unwrap_or_default();
        let unsure = record["unsure"].as_array().map_or(&[][..], |it| it);
        let size = digits.len().isqrt();
        let is_listed = |cell: usize| {
            unsure.contains(&format!("r{}c{}", cell / size + 1, cell % size + 1).into())
        };
        let mut wrong = (0..digits.len()).filter(|&it| read.get(it..=it) != digits.get(it..=it));
        let findings = record["findings"].as_array().map_or(&[][..], |it| it);
        self.right += usize::from(read == digits);
        self.wrong_unawares += usize::from(read.len() != digits.len() || !wrong.all(is_listed));
        self.unsure += usize::from(!unsure.is_empty());
        let misses_rules = match row.get("variant").is_some_and(|it| !it.is_empty()) {
            true => record["status"] != "pass",
            false => findings.iter().any(|it| it["code"] == "unknown-rule"),
        };
        self.rules_missed += usize::from(misses_rules);
        self.flawless += usize::from(read == digits && unsure.is_empty() && !misses_rules);
        let filled = |cells: &str| cells.chars().map(|it| it != '.').collect::<Vec<_>>();
        self.givens_right += usize::from(givens.map(filled) == record["grid"].as_str().map(filled));
    }
}
