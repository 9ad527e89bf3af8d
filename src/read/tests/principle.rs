//! The reader fails closed: the same records get the same verdicts wherever they stand, a worse
//! one never passes, and other text holds none.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::layouts::{LAYOUTS, Style};
use super::{line, write};
use crate::judge::Claim;
use crate::model::{BoxShape, Expect, Status};
use crate::report::RowFormat;
use crate::run::{Event, Input, Show, run};
use crate::samples::{punch, solved};
use crate::settings::Settings;

type Layout = (Style, [&'static str; 4]);
/// The cells of a grid, or else what stands in its place.
type Written = Result<Vec<Vec<String>>, &'static str>;

fn cells(grid: &[u8]) -> Written {
    Ok(grid.chunks(grid.len().isqrt()).map(|row| row.iter().map(u8::to_string).collect()).collect())
}

fn pairs(count: usize, rng: &mut Rng) -> Vec<[Vec<u8>; 2]> {
    let pair = |_| {
        let solution = solved(BoxShape::CLASSIC, rng);
        [punch(&solution, 40, rng), solution]
    };
    (0..count).map(pair).collect()
}

fn text((style, [header, template, between, footer]): Layout, records: &[[Written; 2]]) -> String {
    let [open, cell, row, close] = style;
    let grid = |written: &Written| match written {
        Ok(rows) => format!(
            "{open}{}{close}",
            rows.iter().map(|it| it.join(cell)).collect::<Vec<_>>().join(row)
        ),
        Err(words) if close == "\"" || close.ends_with(']') && *words != "0" => {
            format!("\"{words}\"")
        }
        Err(words) => (*words).to_owned(),
    };
    let record = |(index, [puzzle, answer]): (usize, &[Written; 2])| {
        template
            .replace("@P", &grid(puzzle))
            .replace("@S", &grid(answer))
            .replace("@N", &(index + 1).to_string())
    };
    format!(
        "{header}{}{footer}",
        records.iter().enumerate().map(record).collect::<Vec<_>>().join(between)
    )
}

fn is_paired(layout: Layout) -> bool {
    layout.1[1].contains("@S")
}

/// Each record's status, with `Undecided` for all but a pass and a failure, and the number of errors.
fn verdicts(bytes: &[u8], expect: Expect, threads: usize) -> (Vec<Status>, u64) {
    let settings =
        Settings { claim: Claim { expect, ..Claim::default() }, threads, ..Settings::default() };
    let mut rows = Vec::new();
    let totals = run(
        &settings,
        vec![Input::reader("input", bytes)],
        Show::Rows(RowFormat::Json),
        &mut |event| {
            if let Event::Text(text) = event {
                rows.extend_from_slice(text);
            }
            ControlFlow::Continue(())
        },
    );
    let status = |row: &str| {
        let name = row.split("\"status\":\"").nth(1).unwrap();
        match &name[..4] {
            "pass" => Status::Pass,
            "fail" => Status::Fail,
            _ => Status::Undecided,
        }
    };
    let statuses: Vec<_> = str::from_utf8(&rows).unwrap().lines().map(status).collect();
    assert_eq!(statuses.len() as u64, totals.records());
    (statuses, totals.errors())
}

fn containers(records: &[[Vec<u8>; 2]]) -> Vec<(String, Vec<u8>)> {
    let written: Vec<_> = records.iter().map(|pair| pair.each_ref().map(|it| cells(it))).collect();
    let mut all: Vec<_> = LAYOUTS
        .into_iter()
        .map(|it| (format!("{it:?}"), text(it, &written).into_bytes()))
        .collect();
    let numbers: Vec<_> = records.iter().flat_map(|it| write::floats(&it[0])).collect();
    all.push(("npy".to_owned(), write::npy("|u1", false, &[records.len(), 9, 9], &numbers)));
    let rows: String = records
        .iter()
        .map(|[puzzle, answer]| format!("{},{}\n", line(puzzle), line(answer)))
        .collect();
    let table = format!("puzzle,solution\n{rows}");
    all.push(("UTF-16".to_owned(), write::utf16(&format!("\u{feff}{table}"), u16::to_le_bytes)));
    #[cfg(feature = "compressed")]
    all.push(("gzip".to_owned(), write::gzip(table.as_bytes())));
    #[cfg(feature = "workbook")]
    all.push(("workbook".to_owned(), write::xlsx(&[("Sheet", table.trim_end())])));
    all
}

#[test]
fn the_same_records_get_the_same_verdicts_in_any_container_at_any_place() {
    let rng = &mut Rng::with_seed(1);
    for (count, expect, threads) in [
        (1, Expect::Consistent, 1),
        (3, Expect::Solvable, 2),
        (14, Expect::Consistent, 3),
        (150, Expect::Solvable, 2),
    ] {
        let mut records = pairs(count, rng);
        let wrong = [rng.usize(..count), count - 1];
        for index in wrong {
            records[index][0][..2].fill(5);
        }
        let expected: Vec<_> = (0..count)
            .map(|it| if wrong.contains(&it) { Status::Fail } else { Status::Pass })
            .collect();
        let differs = |(_, bytes): &(String, Vec<u8>)| {
            verdicts(bytes, expect, threads) != (expected.clone(), 0)
        };
        let names: Vec<_> =
            containers(&records).into_iter().filter(differs).map(|it| it.0).collect();
        assert_eq!(names, [""; 0], "{count} records");
    }
}

const WORSE: usize = 9;

fn worse(grid: &[u8], kind: usize, rng: &mut Rng) -> Written {
    let mapped = |value: &dyn Fn(usize) -> usize| {
        cells(&(0..81).map(|cell| value(cell) as u8).collect::<Vec<_>>())
    };
    match kind {
        0 => mapped(&|cell| if cell < 2 { 7 } else { grid[cell].into() }),
        1 => mapped(&|_| 5),
        2 => mapped(&|cell| cell / 9 + 1),
        3 => mapped(&|cell| cell / 27 * 3 + cell % 9 / 3 + 1),
        4 => Err("0"),
        5 => Err(rng.choice(["lost in the post", "TODO", "error"]).unwrap()),
        6 => Ok(grid
            .chunks(9)
            .map(|row| {
                row.iter().map(|&it| char::from(b"zQRSTUVWYK"[usize::from(it)]).into()).collect()
            })
            .collect()),
        7 => cells(&[1, 1, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1]),
        _ => Ok(grid[..rng.usize(1..81)]
            .chunks(9)
            .map(|row| row.iter().map(u8::to_string).collect())
            .collect()),
    }
}

fn with_a_worse_grid(seed: usize) -> Option<String> {
    let rng = &mut Rng::with_seed(seed as u64);
    let (layout, kind) = (LAYOUTS[seed % LAYOUTS.len()], seed / LAYOUTS.len() % WORSE);
    let count = rng.choice([4, 7, 20]).unwrap();
    let (records, side) = (pairs(count, rng), usize::from(is_paired(layout) && rng.bool()));
    // Words above a list are its title.
    let damaged = rng.usize(usize::from(kind == 5)..count);
    let mut written: Vec<_> =
        records.iter().map(|pair| pair.each_ref().map(|it| cells(it))).collect();
    written[damaged][side] = worse(&records[damaged][side], kind, rng);
    let (statuses, errors) = verdicts(text(layout, &written).as_bytes(), Expect::Consistent, 1);
    let passes = statuses.iter().filter(|&&it| it == Status::Pass).count();
    // With nothing between blocks, the digits may not show which of two has lost rows.
    let is_tangled = layout.0[2] == "\n" && layout.1[1..3] == ["@P", "\n"];
    let problem = match () {
        () if errors == 0 && passes == statuses.len() => "it passes",
        () if errors > 0 || passes + 1 + 2 * usize::from(is_tangled) < count => {
            "another record suffers"
        }
        () => return None,
    };
    Some(format!(
        "seed {seed}: {problem}, with kind {kind} in {damaged}.{side} of {count}, {passes} of {}: {layout:?}\n",
        statuses.len()
    ))
}

#[test]
fn a_worse_grid_or_answer_never_passes_and_costs_no_other_record() {
    let problems: String = (0..WORSE * LAYOUTS.len()).filter_map(with_a_worse_grid).collect();
    assert!(problems.is_empty(), "{problems}");
}

#[test]
#[ignore = "slow unless optimised"]
fn many_worse_grids_never_pass() {
    let problems: String = (0..8 * WORSE * LAYOUTS.len()).filter_map(with_a_worse_grid).collect();
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn a_rule_beside_a_grid_is_applied_or_leaves_it_undecided() {
    // It breaks each of the rules below.
    let grid = &line(&solved(BoxShape::CLASSIC, &mut Rng::with_seed(1)));
    let places = [
        "G # R\n",
        "G,R\n",
        "# R\nG\n",
        "R\nG\n",
        "grid,variant\nG,R\n",
        "grid,comment\nG,R\n",
        r#"{"grid": "G", "type": "R"}"#,
        r#"{"title": "R", "grids": ["G", "G", "G"]}"#,
        r#"{"grid": "G", "rules": ["R"]}"#,
        "grid: \"G\"\nvariant: R\n",
        "<level kind='R'><grid>G</grid></level>",
        "// R\nconst level = \"G\";\n",
    ];
    let passes = |text: &str| {
        let (statuses, errors) =
            verdicts(text.replace('G', grid).as_bytes(), Expect::Consistent, 1);
        errors == 0 && statuses.iter().all(|&it| it == Status::Pass)
    };
    for place in places {
        assert!(passes(&place.replace('R', "classic")), "{place}");
        for rule in ["diagonal", "killer", "anti-knight", "thermo sudoku", "non-consecutive"] {
            assert!(!passes(&place.replace('R', rule)), "{place} {rule}");
        }
    }
    for text in [
        r#"{"grid": "G", "cages": [[3, 0]]}"#,
        r#"{"grid": "G", "rules": "Each corner must hold an even digit."}"#,
    ] {
        assert!(!passes(text), "{text}");
    }
    assert!(passes(r#"{"grid": "G", "rules": "Normal sudoku rules apply."}"#));
}

#[test]
fn ordinary_text_code_lock_files_and_numbers_hold_no_grid() {
    let rng = &mut Rng::with_seed(1);
    let mut word = |symbols: &str, length: usize| -> String {
        (0..length).map(|_| rng.choice(symbols.chars().collect::<Vec<_>>()).unwrap()).collect()
    };
    let (hex, digits) = ("0123456789abcdef", "0123456789");
    for _ in 0..20 {
        let texts = [
            format!(
                "[[package]]\nname = \"a\"\nversion = \"1.{}.0\"\nchecksum = \"{}\"\n",
                word(digits, 2),
                word(hex, 64)
            ),
            format!(
                "{{\"engines\": {{\"node\": \"^1{}.0.0 || >=4.0\"}}, \"id\": \"00000000-0000-4000-8000-00000000000{}\"}}",
                word(digits, 1),
                word(digits, 1)
            ),
            format!(
                "commit {}\nDate: 2024-01-{} 10:{}\n",
                word(hex, 40),
                word("12", 2),
                word("12345", 2)
            ),
            format!(
                "const TABLE: [u8; 81] = [{}];\n",
                (0..81).map(|_| format!("0x{}, ", word(hex, 2))).collect::<String>()
            ),
            format!(
                "time,value\n{}",
                (0..30)
                    .map(|_| format!("17{},0.{}\n", word(digits, 14), word(digits, 14)))
                    .collect::<String>()
            ),
            format!(
                "/*{0}\n * A heading\n {0}*/\nint a[] = {{1, 2, 3}};\n{1}\n",
                "*".repeat(81),
                "-".repeat(81)
            ),
            format!(
                "Call {} or write to room {}. It costs {}.50.\n",
                word(digits, 9),
                word(digits, 3),
                word(digits, 2)
            ),
        ];
        for text in texts {
            assert_eq!(verdicts(text.as_bytes(), Expect::Consistent, 1).0, [], "{text}");
        }
    }
}

#[test]
fn only_the_ledger_passes_text_over() {
    fn callers(folder: &std::path::Path) -> Vec<String> {
        let each = |entry: std::fs::DirEntry| match std::fs::read_to_string(entry.path()) {
            Ok(text) => Vec::from_iter(
                text.contains(concat!(".pass_", "over("))
                    .then(|| entry.file_name().into_string().unwrap()),
            ),
            Err(_) => callers(&entry.path()),
        };
        std::fs::read_dir(folder).unwrap().flatten().flat_map(each).collect()
    }
    assert_eq!(callers(concat!(env!("CARGO_MANIFEST_DIR"), "/src/read").as_ref()), ["ledger.rs"]);
}
