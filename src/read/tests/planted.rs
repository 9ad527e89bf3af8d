//! One fault in one record of any layout is never silent, and costs no other record.

use fastrand::Rng;

use super::layouts::{LAYOUTS, PACKED, Style};
use super::*;
use crate::model::BoxShape;
use crate::read::collect::collect_by;
use crate::samples::{punch, solved};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Change,
    Cut,
    DropCell,
    DropRow,
    Join,
    Null,
}

fn written(
    grid: &[u8],
    [open, between, row_end, close]: Style,
    fault: Option<Fault>,
    rng: &mut Rng,
) -> String {
    let mut rows: Vec<Vec<String>> =
        grid.chunks(9).map(|row| row.iter().map(u8::to_string).collect()).collect();
    let (row, column) = (rng.usize(..9), rng.usize(..9));
    match fault {
        Some(Fault::Null) => return rng.choice(["None", "null", "nan"]).unwrap().to_owned(),
        Some(Fault::Change) => rows[row][column] = "Z".to_owned(),
        Some(Fault::DropCell) => _ = rows[row].remove(column),
        Some(Fault::DropRow) => _ = rows.remove(row),
        Some(Fault::Cut) => {
            rows.truncate(row + 1);
            rows[row].truncate(column.max(1));
        }
        Some(Fault::Join) | None => {}
    }
    format!(
        "{open}{}{close}",
        rows.iter().map(|row| row.join(between)).collect::<Vec<_>>().join(row_end)
    )
}

fn plant(seed: u64) -> Result<(), String> {
    let rng = &mut Rng::with_seed(seed);
    let (style, [header, template, between, footer]) = LAYOUTS[seed as usize % LAYOUTS.len()];
    let faults =
        [Fault::Change, Fault::Cut, Fault::DropCell, Fault::DropRow, Fault::Join, Fault::Null];
    let (fault, count) =
        (faults[seed as usize / LAYOUTS.len() % faults.len()], rng.choice([6, 20]).unwrap());
    let (damaged, is_paired) =
        (rng.usize(..count - usize::from(fault == Fault::Join)), template.contains("@S"));
    // Only a line break can be lost without harm to the syntax around the records.
    let is_by_line = between.trim().is_empty() && !template.contains('\n');
    let (mut text, mut expected, side) =
        (header.to_owned(), Vec::new(), usize::from(is_paired && rng.bool()));
    for index in 0..count {
        let solution = solved(BoxShape::CLASSIC, rng);
        let grids = [punch(&solution, 36, rng), solution];
        let [puzzle, answer] = [0, 1].map(|it| {
            written(&grids[it], style, (index == damaged && it == side).then_some(fault), rng)
        });
        text += &template
            .replace("@P", &puzzle)
            .replace("@S", &answer)
            .replace("@N", &(index + 1).to_string());
        let is_joined = fault == Fault::Join && index == damaged && is_by_line;
        text += if index + 1 == count {
            footer
        } else if is_joined {
            ""
        } else {
            between
        };
        expected.push(if is_paired {
            format!("{} {}", line(&grids[0]), line(&grids[1]))
        } else {
            line(&grids[0])
        });
    }
    let read = |by_skeleton| {
        collect_by(
            ByteSource::Stream(Box::new(text.as_bytes())),
            &ReadOptions::default(),
            by_skeleton,
        )
    };
    let (plain, fast) = (read(false), read(true));
    let facts = |all: &Collected| {
        all.records
            .iter()
            .map(|it| (show(it), it.label.clone(), it.source.clone()))
            .collect::<Vec<_>>()
    };
    let mut found: Vec<_> = plain.records.iter().map(show).collect();
    // A number at the top is known to be no count only after the last record.
    if damaged == 0 && found.last().is_some_and(|it| it == "not read") {
        found.rotate_right(1);
    }
    let after = damaged + if fault == Fault::Join { 2 } else { 1 };
    let is_faulty = |shown: &String| {
        !expected.contains(shown) && (shown.contains(['?', 'm', 'w']) || shown == "not read")
    };
    let is_told = found.iter().any(is_faulty) || fault == Fault::Join && found == expected;
    // With no gap between blocks, the digits may not show which one has lost rows. The neighbours
    // in doubt are then part of the malformed record.
    let is_malformed = |shown: &String| shown == "malformed" || shown == "not read";
    let is_tangled = (style, template, between) == (PACKED, "@P", "\n")
        // A row that has lost a cell may read as a date.
        && matches!(fault, Fault::Cut | Fault::DropCell | Fault::DropRow | Fault::Join)
        && found.iter().any(is_malformed)
        && found.iter().all(|it| is_malformed(it) || expected.contains(it));
    let problem = match () {
        () if facts(&plain) != facts(&fast) || plain.passed_over != fast.passed_over => {
            "the skeleton reads it otherwise"
        }
        () if !plain.errors.is_empty() => "the input is refused",
        () if is_tangled => return Ok(()),
        () if !found.starts_with(&expected[..damaged]) || !found.ends_with(&expected[after..]) => {
            "another record suffers"
        }
        () if !is_told => "nothing is said",
        () => return Ok(()),
    };
    let near: Vec<_> =
        found.iter().skip(damaged.saturating_sub(1)).take(3).map(|it| &it[..8]).collect();
    Err(format!(
        "seed {seed}, {template:?} {:?}, {fault:?} in {damaged}.{side} of {count}: {problem}: {} {near:?} {:?}\n",
        style[2],
        found.len(),
        plain.errors
    ))
}

fn plant_all(rounds: u64) {
    let problems: String =
        (0..rounds * 6 * LAYOUTS.len() as u64).filter_map(|seed| plant(seed).err()).collect();
    assert!(problems.is_empty(), "{problems}");
}

#[test]
fn each_fault_in_each_layout_is_told_and_costs_no_other_record() {
    plant_all(1);
}

#[test]
#[ignore = "slow unless optimised"]
fn many_faults_in_each_layout_are_told_and_cost_no_other_record() {
    plant_all(30);
}

fn assert_skeleton_agrees(lines: &[String]) {
    let text = lines.join("\n");
    let read = |by_skeleton| {
        let input = ByteSource::Stream(Box::new(text.as_bytes()));
        let all = collect_by(input, &ReadOptions::default(), by_skeleton);
        all.records.iter().map(show).collect::<Vec<_>>()
    };
    assert_eq!(read(true), read(false), "{text}");
}

#[test]
fn a_skeleton_never_takes_a_second_grid_on_a_line_for_its_trailer() {
    let rng = &mut Rng::with_seed(1);
    let mut grid = || line(&punch(&solved(BoxShape::CLASSIC, rng), 36, rng));
    for (usual, joined) in [(8, 0), (8, 3), (70, 3), (100, 3), (100, 40)] {
        for kept in [78, 81] {
            let mut lines: Vec<_> =
                (0..50).map(|_| format!("{} # {}", grid(), "x".repeat(usual))).collect();
            lines[joined] = format!("{} # a,{},b", grid(), &grid()[..kept]);
            assert_skeleton_agrees(&lines);
        }
    }
}

#[test]
fn a_skeleton_never_takes_a_puzzle_for_a_long_id() {
    let solution = "1234341221434321";
    let mut lines: Vec<_> = (0..60).map(|id| format!("a-rather-long-id-{id} {solution}")).collect();
    lines[40] = format!("1004040020030020 {solution}");
    assert_skeleton_agrees(&lines);
}

#[test]
fn a_skeleton_never_takes_a_line_on_which_a_list_starts() {
    let rng = &mut Rng::with_seed(1);
    let grid = line(&punch(&solved(BoxShape::CLASSIC, rng), 36, rng));
    let list =
        "[[8, 3, 5, 4, 1, 6, 9, 2, 7],\n[2, 9, 6, 8, 5, 7, 4, 3, 1],\n[4, 1, 7, 2, 9, 3, 6, 5, 8]]";
    assert_skeleton_agrees(&vec![format!("{grid}, {list}"); 12]);
}
