//! Right and wrong answers in every style: each must be read as exactly what it is.

use fastrand::Rng;

use super::*;
use crate::model::{BoxShape, Layout};
use crate::samples::{punch, solved};

const GRID_STYLES: usize = 17;
pub(super) const STYLES: usize = GRID_STYLES + 11;

fn grid_in_style(grid: &str, style: usize) -> String {
    let size = grid.len().isqrt();
    let lines = |frame: &str, between: &str| rows(grid, frame, between).join("\n");
    let list = |frame: &str, between: &str, after: &str| rows(grid, frame, between).join(after);
    match style {
        0 => grid.to_owned(),
        1 => lines("@", ""),
        2 => lines("@", " "),
        3 => lines("@", ", "),
        4 => format!("[{}]", list("[@]", ", ", ", ")),
        5 => format!("[\n{}\n]", list("  [@]", ",", ",\n")),
        6 => format!("[{}]", list("\"@\"", "", ", ")),
        7 => lines("Row №: @", " "),
        8 => lines("- **Row №:** @", ", "),
        9 => {
            format!("|{}\n|{}\n{}", "   |".repeat(size), "---|".repeat(size), lines("| @ |", " | "))
        }
        10 => format!(
            "\\begin{{array}}{{{}}}\n{}\n\\end{{array}}",
            "c".repeat(size),
            list("@", " & ", " \\\\\n")
        ),
        11 => format!("\\begin{{bmatrix}} {} \\end{{bmatrix}}", list("@", " & ", " \\\\ ")),
        12 => format!("[{}]", list("@", ", ", ", ")),
        13 => format!("[\n{}\n]", list("  [\n    @\n  ]", ",\n    ", ",\n")),
        14 => list("@", " ", "\r\n"),
        15 => lines("№. @", " "),
        _ => {
            let shape = BoxShape::usual(size).unwrap();
            let row = |row: &String| {
                let boxes = row.as_bytes().chunks(2 * shape.columns);
                boxes.map(|part| str::from_utf8(part).unwrap()).collect::<Vec<_>>().join("| ")
            };
            let rows: Vec<String> = rows(grid, "@ ", " ").iter().map(row).collect();
            let rule = vec!["-".repeat(2 * shape.columns); shape.rows].join("+");
            let bands: Vec<_> = rows.chunks(shape.rows).map(|band| band.join("\n")).collect();
            bands.join(&format!("\n{rule}\n"))
        }
    }
}

pub(super) fn answer_in_style(puzzle: &str, answer: &str, style: usize) -> String {
    let list = |frame: &str, between: &str| moves(puzzle, answer, frame).join(between);
    match style.checked_sub(GRID_STYLES) {
        None => grid_in_style(answer, style),
        Some(0) => list("r{R}c{C}={D}", "\n"),
        Some(1) => list("R{R}C{C} = {D}", ", "),
        Some(2) => list("- **r{R}c{C}**: {D}", "\n"),
        Some(3) => list("({R}, {C}) -> {D}", "\n"),
        Some(4) => list("Place {D} in row {R}, column {C}.", " "),
        Some(5) => format!("{{{}}}", list("\"r{R}c{C}\": {D}", ", ")),
        Some(6) => list("[{R} {C} {D}]", " is what the box needs, and that leaves one place for\n"),
        Some(7) => format!("[{}]", list("({R}, {C}, {D})", ", ")),
        Some(8) => format!("[{}]", list("[{R},{C},{D}]", ",")),
        Some(9) => list("{R} {C} {D}", "\n"),
        _ => format!("[{}]", list("{\"row\": {R}, \"col\": {C}, \"value\": {D}}", ", ")),
    }
}

/// `@` is the answer, `%` a rival that must not count, and `~` the puzzle.
const FRAMES: [&str; 20] = [
    "@",
    "The solution is:\n\n@\n\nEvery row, column and box holds 1-9.",
    "Step 12:\n@\n\n1. Each row is complete.\n2. So is each column.",
    "```\n@\n```",
    "Here it is.\n```json\n@\n```\nHope this helps!",
    "<answer>@</answer>",
    "%\n<answer>\n@\n</answer>\nand not\n%",
    "<think>\n%\n</think>\n@",
    "Let me see.\n%\n</think>\n\n@",
    "<think><answer>%</answer> there is no solution</think>@",
    "@\n<think>Or is it\n%\n</think>\nDone.",
    "<reasoning>\n%\n</reasoning>\n<answer>\n@\n</answer>",
    "\\[\\boxed{@}\\]",
    "First try:\n%\n\nThat repeats a digit. Final answer:\n@",
    "@\n\nThis keeps the givens of\n~\n",
    "The puzzle is\n~\nand its solution is\n@",
    "%\n\nFor comparison, here is a draft as an example:\n@",
    "If r1c1 were 2, there would be no solution.\n\n@\n\nThere is no other solution.",
    "@\n\nIf any digit were changed, a row would clash, so there is no solution but this.",
    "$\\boxed{%}$\nWait, that is wrong. It must be\n@",
];

#[test]
fn no_wrong_answer_is_accepted_and_no_right_one_is_missed() {
    let mut rng = Rng::with_seed(14);
    let mut faults = Vec::new();
    for (style, frame) in (0..STYLES).flat_map(|style| FRAMES.map(|frame| (style, frame))) {
        let shape = BoxShape::usual([9, 9, 9, 4, 6][rng.usize(..5)]).unwrap();
        let (layout, size) = (Layout::boxed(shape), shape.size());
        let solution = solved(shape, &mut rng);
        let givens = punch(&solution, size * size * 2 / 5, &mut rng);
        let mut wrong = solution.clone();
        let blanks: Vec<usize> = layout.cells().filter(|&cell| givens[cell] == 0).collect();
        let slip = blanks[rng.usize(..blanks.len())];
        wrong[slip] = wrong[slip] % size as u8 + 1;
        let [puzzle, right, wrong] = [givens, solution, wrong].map(|grid| layout.spell(&grid));
        for (answer, rival) in [(&right, &wrong), (&wrong, &right)] {
            let reply = (frame.replace('%', &block(rival)).replace('~', &block(&puzzle)))
                .replace('@', &answer_in_style(&puzzle, answer, style));
            let found = answer_to(&puzzle, &reply);
            if found != *answer {
                faults.push(format!("{reply}\nwas read as {found}"));
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n\n"));
}

#[test]
fn rows_may_be_labelled_inline_or_in_other_languages_and_decorated_by_latex() {
    let joined = |frame: &str, between: &str, after: &str| rows(RIGHT, frame, between).join(after);
    let array = |rows: String| format!("\\begin{{array}}{{ccc}}\n{rows}\n\\end{{array}}");
    let mut replies = vec![
        joined("Row №: @.", " ", " "),
        joined("Row №: @", ", ", "; "),
        joined("R№: @", "", " "),
        joined("第№行：@", " ", "；"),
        array(joined("@", " & ", " \\\\[2pt] ")),
    ];
    let labels =
        ["第№行：@", "第一行：@", "№行目: @", "№행: @", "Строка №: @", "Riga №: @", "Next row: @"];
    replies.extend(labels.map(|frame| joined(frame, " ", "\n")));
    let decorations = [
        "\\textcolor{blue}{5}",
        "\\cellcolor{gray!20}5",
        "\\color{red}{5}",
        "\\bm{5}",
        "\\mathbf 5",
        "\\boxed{5}",
    ];
    replies.extend(decorations.map(|it| array(joined("@", " & ", " \\\\\n")).replace('5', it)));
    let framed = replies.iter().flat_map(|it| [it.clone(), format!("So we get:\n{it}\nDone.")]);
    let faults: Vec<_> =
        framed.map(|it| (answer_to(PUZZLE, &it), it)).filter(|it| it.0 != RIGHT).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_list_of_columns_after_the_answer_is_no_grid() {
    let columns: String = (0..81).map(|cell| &RIGHT[cell % 9 * 9 + cell / 9..][..1]).collect();
    for (label, after) in [("Column №: @", "\n"), ("Column №: @.", " "), ("第№列：@", "\n")]
    {
        let reply =
            format!("{}\n\nChecks:\n{}", block(RIGHT), rows(&columns, label, " ").join(after));
        assert_eq!(answer_to(PUZZLE, &reply), RIGHT, "{reply}");
    }
}

#[test]
fn twenty_seven_triples_are_not_a_grid() {
    let puzzle: String =
        (0..81).map(|at| if at % 3 == 0 { "." } else { &RIGHT[at..=at] }).collect();
    for style in [0, 2, GRID_STYLES + 7, GRID_STYLES + 8, GRID_STYLES + 9] {
        assert_eq!(answer_to(&puzzle, &answer_in_style(&puzzle, RIGHT, style)), RIGHT, "{style}");
    }
}

#[test]
fn scraps_of_replies_never_panic() {
    let scraps = [
        "<think>",
        "</think>",
        "<answer>",
        "</answer>",
        "\\boxed{",
        "}",
        "r1c2=3",
        "(0,0)=",
        "[1 2 3]",
        "cage r1c1 r0c2 sum 3",
        "line, color: red, coords: r0c0 r1c99",
        "{\"cells\": [[0, 9]]}",
        "\n",
        " ",
        "no solution",
        "é",
        "数",
        "１",
        "Wait",
        ". ",
        "[",
        "]",
        "1 2 3 4 5 6 7 8 9",
        PUZZLE,
        RIGHT,
        EXAMPLE,
        "Row 1: ",
        "\\",
    ];
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let text: String =
            (0..rng.usize(..16)).map(|_| scraps[rng.usize(..scraps.len())]).collect();
        let _ = entry_in(&text);
        assert!(answer_to(PUZZLE, &text) != RIGHT || text.contains(RIGHT), "{text}");
    }
}
