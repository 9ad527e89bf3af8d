//! The structured formats at a usual size and at ten times that: time must be linear, and memory
//! flat wherever the format streams. The larger file is also timed beside `dd`, which only reads it.

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::Value;

use crate::timing::{best_of, dd, ours, peak_memory};

/// Distinct records in a file, which repeat to fill it.
const DISTINCT: usize = 1000;

struct Format {
    name: &'static str,
    header: fn(records: usize) -> Vec<u8>,
    record: fn(id: usize, puzzle: &[u8], solution: &[u8]) -> Vec<u8>,
    between: &'static str,
    footer: &'static str,
    is_gzipped: bool,
}

const CSV: Format = Format {
    name: "CSV, gzip",
    header: |_| "puzzle,solution\n".into(),
    record: |_, puzzle, solution| format!("{},{}", digits(puzzle, ""), digits(solution, "")).into(),
    between: "\n",
    footer: "\n",
    is_gzipped: true,
};

const JSON_LINES: Format = Format {
    name: "JSON Lines",
    header: |_| Vec::new(),
    record: |id, it, its| fill(r#"{"id": $N, "puzzle": "$P", "solution": "$S"}"#, id, it, its),
    is_gzipped: false,
    ..CSV
};

const FORMATS: [Format; 15] = [
    CSV,
    Format {
        name: "CSV, quoted",
        record: |_, puzzle, solution| {
            format!("{:?},{:?}", digits(puzzle, ""), digits(solution, "")).into()
        },
        ..JSON_LINES
    },
    Format {
        name: "CSV, 81 columns",
        record: |_, puzzle, _| digits(puzzle, ",").into(),
        ..JSON_LINES
    },
    Format {
        name: "CSV, 9 rows of 9",
        record: |_, puzzle, _| {
            puzzle.chunks(9).flat_map(|row| (digits(row, ",") + "\n").into_bytes()).collect()
        },
        ..JSON_LINES
    },
    JSON_LINES,
    Format { name: "JSON Lines, gzip", is_gzipped: true, ..JSON_LINES },
    Format {
        name: "one JSON array",
        header: |_| "[".into(),
        between: ",",
        footer: "]",
        ..JSON_LINES
    },
    Format {
        name: "a JSON array, an item to a line",
        header: |_| "[\n".into(),
        between: ",\n",
        footer: "\n]",
        ..JSON_LINES
    },
    Format {
        name: "indented JSON under a key",
        header: |_| "{\n  \"puzzles\": [\n".into(),
        record: |id, it, its| {
            let item = "    {\n      \"id\": $N,\n      \"puzzle\": \"$P\",\n      \"solution\": \"$S\"\n    }";
            fill(item, id, it, its)
        },
        between: ",\n",
        footer: "\n  ]\n}",
        is_gzipped: false,
    },
    Format {
        name: "a JavaScript file of objects",
        header: |_| "export const puzzles = [\n".into(),
        record: |id, it, its| fill("  { id: $N, puzzle: '$P', solution: '$S' }", id, it, its),
        between: ",\n",
        footer: "\n];\n",
        is_gzipped: false,
    },
    Format {
        name: "TOML",
        record: |id, it, its| {
            fill("[[games]]\nid = $N\npuzzle = '$P'\nsolution = '$S'\n", id, it, its)
        },
        ..JSON_LINES
    },
    Format {
        name: "YAML",
        record: |id, it, its| fill("- id: $N\n  puzzle: '$P'\n  solution: '$S'", id, it, its),
        ..JSON_LINES
    },
    Format {
        name: "XML",
        header: |_| "<games>\n".into(),
        record: |id, it, its| {
            fill("<game id='$N'><puzzle>$P</puzzle><solution>$S</solution></game>", id, it, its)
        },
        footer: "</games>",
        ..JSON_LINES
    },
    Format {
        name: "OpenSudoku XML",
        header: |_| "<opensudoku>\n".into(),
        record: |_, puzzle, _| format!("<game data='{}'/>", digits(puzzle, "")).into(),
        footer: "</opensudoku>",
        ..JSON_LINES
    },
    Format {
        name: "int64 .npy",
        header: |records| {
            let fields =
                format!("{{'descr': '<i8', 'fortran_order': False, 'shape': ({records}, 81)}}");
            [b"\x93NUMPY\x01\x00\x76\x00", format!("{fields:117}\n").as_bytes()].concat()
        },
        record: |_, puzzle, _| {
            puzzle.iter().flat_map(|&digit| i64::from(digit).to_le_bytes()).collect()
        },
        between: "",
        footer: "",
        is_gzipped: false,
    },
];

pub fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let usual: usize = arguments.first().map_or(Ok(100_000), |it| it.parse())?;
    let folder = tempfile::tempdir()?;
    let [small, large] = ["small", "large"].map(|name| folder.path().join(name));
    println!(
        "| Format | {usual} records | Ten times as many | Ratio | Over `dd` | Their size | Peak memory |"
    );
    println!("|---|---|---|---|---|---|---|");
    for format in &FORMATS {
        write(format, usual, &small)?;
        write(format, usual * 10, &large)?;
        let summary = |path: &Path| ours(&["--format=summary", &path.to_string_lossy()]);
        let [few, many, dd] = best_of(3, [summary(&small), summary(&large), dd(&large)])?;
        let totals: Value = serde_json::from_str(&many.stdout)?;
        if totals["pass"] != usual * 10 {
            return Err(format!("{}: every record should pass: {totals}", format.name).into());
        }
        let in_mib = |bytes: u64| bytes as f64 / f64::from(1 << 20);
        println!(
            "| {} | {:.0} ms | {:.0} ms | {:.1}x | {:.1}x | {:.0} MiB | {:.0} MiB |",
            format.name,
            few.seconds * 1000.0,
            many.seconds * 1000.0,
            many.seconds / few.seconds,
            many.seconds / dd.seconds,
            in_mib(large.metadata()?.len()),
            in_mib(peak_memory(&summary(&large), Stdio::null())?),
        );
    }
    Ok(())
}

fn write(format: &Format, count: usize, path: &Path) -> Result<(), Box<dyn Error>> {
    let mut rng = Rng::with_seed(1);
    let record = |id| {
        let mut labels: Vec<u8> = (1..=9).collect();
        rng.shuffle(&mut labels);
        let solution: Vec<_> =
            (0..81).map(|at| labels[(at / 9 % 3 * 3 + at / 27 + at) % 9]).collect();
        let puzzle: Vec<_> = solution.iter().map(|&digit| digit * u8::from(rng.bool())).collect();
        (format.record)(id, &puzzle, &solution)
    };
    let records: Vec<_> = (0..DISTINCT).map(record).collect();
    let mut file = BufWriter::new(File::create(path)?);
    file.write_all(&(format.header)(count))?;
    for (index, record) in records.iter().cycle().take(count).enumerate() {
        file.write_all(record)?;
        file.write_all(if index + 1 < count { format.between } else { format.footer }.as_bytes())?;
    }
    // Writing back would otherwise compete with the timed runs.
    file.into_inner()?.sync_all()?;
    if format.is_gzipped {
        Command::new("gzip").arg("-1").arg(path).status()?;
        std::fs::rename(path.with_extension("gz"), path)?;
    }
    Ok(())
}

fn fill(template: &str, id: usize, puzzle: &[u8], solution: &[u8]) -> Vec<u8> {
    let text = template.replace("$N", &id.to_string()).replace("$P", &digits(puzzle, ""));
    text.replace("$S", &digits(solution, "")).into()
}

fn digits(values: &[u8], separator: &str) -> String {
    values.iter().map(u8::to_string).collect::<Vec<_>>().join(separator)
}
