//! Whole texts as people paste them: source files, posts and logs.

use super::*;

#[test]
fn text_with_no_grid_yields_no_record() {
    let texts = [
        "",
        "# Notes\n\n- [ ] one\n- [x] two (see [1], [2, 3])\n\n1.2.3\n",
        "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855  a.txt\n",
        "id 123e4567-e89b-12d3-a456-426614174000 at 1700000000123456\n",
        &format!("Title\n{}\n{}\n{}\nText\n", "-".repeat(81), "*".repeat(64), "_".repeat(81)),
        "pi is 3.14159265358979323846264338327950288419716939937510582097494459\n",
        "There are 6670903752021072936960 grids, or 6.67e+21.\n",
        "Contents ................................................................ 5\n",
        "result = []\ndigits = [1, 2, 3, 4, 5, 6, 7, 8, 9]\nfor i in range(9):\n    x = board[i][0]\n",
        "steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]\nboard = [[0] * 9 for _ in range(9)]\n",
        "| size | ms | MB | runs |\n|---|---|---|---|\n| 4 | 0.5 | 120 | 1000 |\n| 9 | 1.5 | 130 | 1000 |\n| 16 | 9.5 | 190 | 100 |\n| 25 | 99 | 400 | 10 |\n",
        &"1\n2\n3\n4\n5\n6\n7\n8\n9\n".repeat(9),
        "THE SOFTWARE IS PROVIDED AS IS\nWITHOUT WARRANTY\nOF ANY KIND\nUNCOPYRIGHTABLE\n",
        "0.1.0\n",
    ];
    check(texts.map(|text| case(text, &[])));
    assert!(read("Dear reader,\n").error.unwrap().holds_no_grid());
}

#[test]
fn only_the_grids_in_a_source_file_are_records() {
    let list = fill(&rows("    [@, @, @, @, @, @, @, @, @],"), PUZZLE, "0");
    let braces = fill(&rows("    {@, @, @, @, @, @, @, @, @},"), OTHER, "0");
    let python = format!(
        "import sys  # it's 9x9 :(\nDIGITS = {{1, 2, 3, 4, 5, 6, 7, 8, 9}}\nseen = []\n\n\
         def main():\n  board = [\n{list}  ]\n  print(board[0][1], (1, 2, 3, 4))\n\
         \x20 assert solve('{OTHER}')\n"
    );
    let c = format!(
        "#include <stdio.h>\n/* 1) read\n * 2) check */\nint main(void) {{\n  int g[9][9] = {{\n\
         {braces}  }};\n  int seen[10] = {{0}};\n  for (int i = 0; i < 9; i++) {{ f(g[i]); }}\n}}\n"
    );
    let tests = format!("cases = [\n ([\n{list}], True),\n ([\n{list}], False),\n]\n");
    let dictionary = format!("{{'id': 7, 'puzzle': [\n{list}], 'solution': '{SOLVED}'}}");
    check([
        case(python, &[PUZZLE, OTHER]),
        case(c, &[OTHER]),
        case(tests, &[PUZZLE, PUZZLE]),
        case(dictionary, &[PUZZLE]),
        case(format!("puzzles = ['{PUZZLE}', '{OTHER}',\n '{SOLVED}']"), &[PUZZLE, OTHER, SOLVED]),
        case(format!("input:\n[{list}]\noutput:\ntrue\n\ninput:\n[{list}]\n"), &[PUZZLE, PUZZLE]),
    ]);
}

#[test]
fn layouts_and_sizes_may_be_mixed_in_one_text() {
    let drawn = fill(&banded("| @ @ @ | @ @ @ | @ @ @ |", "+-------+\n"), OTHER, " ");
    let small = fill(&"@ @ @ @\n".repeat(4), SMALL, "_");
    let plain = fill(&rows("@@@@@@@@@"), PUZZLE, "0");
    check([
        case(format!("Hi!\n[code]\n{drawn}[/code]\n{PUZZLE}\nthanks"), &[OTHER, PUZZLE]),
        case(format!("{small}\n{plain}\n{drawn}\n{small}"), &[SMALL, PUZZLE, OTHER, SMALL]),
        case(format!("{SMALL}\n{PUZZLE}\n{SMALL_SOLVED}\n"), &[SMALL, PUZZLE, SMALL_SOLVED]),
        case(format!("```\n{plain}```\n\n```text\n{small}```"), &[PUZZLE, SMALL]),
        case(format!("The puzzle is {}.", PUZZLE.replace('.', "0")), &[PUZZLE]),
        case(
            format!("{}\n{}", OTHER.replace('.', " "), PUZZLE.replace('.', " ")),
            &[OTHER, PUZZLE],
        ),
        case([&PUZZLE[..27], &PUZZLE[27..54], &PUZZLE[54..]].join("\n"), &[PUZZLE]),
        case(format!("The answer is **{SOLVED}**."), &[SOLVED]),
    ]);
}

#[test]
fn grids_side_by_side_are_each_read() {
    let [left, right] = [PUZZLE, SOLVED].map(|grid| fill(&rows("@@@ @@@ @@@"), grid, "."));
    for between in ["    ", " -> ", " → "] {
        let lines = left
            .lines()
            .zip(right.lines())
            .map(|(left, right)| format!("{left}{between}{right}\n"));
        assert_eq!(read(lines.collect::<String>()).grids(), [PUZZLE, SOLVED]);
    }
}

#[test]
fn space_blanks_survive_an_editor_that_cuts_trailing_spaces() {
    let gapped = format!("{}.........{}", &PUZZLE[..36], &PUZZLE[45..]);
    let trimmed = |template: &str, grid: &str| -> String {
        fill(&rows(template), grid, " ")
            .lines()
            .map(|line| format!("{}\n", line.trim_end()))
            .collect()
    };
    check(["@@@@@@@@@", "@ @ @ @ @ @ @ @ @", "    @@@@@@@@@", "@@@|@@@|@@@"].into_iter().flat_map(
        |row| [case(trimmed(row, PUZZLE), &[PUZZLE]), case(trimmed(row, &gapped), &[&gapped])],
    ));
}

#[test]
fn a_row_may_follow_the_code_that_opens_its_string() {
    let added = |grid| fill(&rows("    rows.add(\"@@@@@@@@@\");"), grid, ".");
    let block = fill(&rows("@@@ @@@ @@@"), PUZZLE, "_");
    let indices: String = (0..9).map(|row| format!("{row}, ").repeat(9) + "\n").collect();
    check([
        case(
            format!("void a() {{\n{}}}\nvoid b() {{\n{}}}\n", added(PUZZLE), added(OTHER)),
            &[PUZZLE, OTHER],
        ),
        case(format!("const FIRST: &str = \"{}\";\n", block.trim_end()), &[PUZZLE]),
        case(format!("a = '{PUZZLE}'\nROWS.should eq([{indices}])\n"), &[PUZZLE]),
    ]);
}

#[test]
fn a_zero_is_a_digit_where_the_blanks_are_written_otherwise() {
    check([case("0023\n23_1\n1_32\n321_\n", &["113434.22.43432."])]);
}

#[test]
fn a_footer_with_figures_is_no_lost_record_unless_it_tells_of_a_failure() {
    let list = format!("{PUZZLE}\n{OTHER}\n{SOLVED}\n");
    for footer in [
        "Copyright (c) 2005-2024 A. Setter",
        "3 puzzles solved in 0.0012 seconds",
        "https://example.org/t/a",
        "Generated 2024-01-15 10:22:31",
    ] {
        check([
            case(format!("{list}{footer}\n"), &[PUZZLE, OTHER, SOLVED]),
            case(format!("{footer}\n{list}"), &[PUZZLE, OTHER, SOLVED]),
        ]);
    }
    check([case(format!("{list}Timed out after 30 s\n"), &[PUZZLE, OTHER, SOLVED, "!?"])]);
}

#[test]
fn a_time_in_a_label_does_not_part_a_pair() {
    for (first, second) in [
        ("Puzzle:", "Solution (12 ms):"),
        ("Puzzle 3:", "Solution found in 12 ms:"),
        ("2024-01-15 10:22:30,123 INFO puzzle:", "2024-01-15 10:22:30,456 INFO solution:"),
    ] {
        let reading = read(format!("{first} {PUZZLE}\n{second} {SOLVED}\n"));
        assert!(reading.records.len() == 1 && reading.entry(0).answer.is_some(), "{second}");
    }
}

#[test]
fn what_is_no_row_and_no_digit_is_no_failure() {
    let candidates = format!(
        "puzzle = [[1, 2],{}]",
        fill(&rows(" [@], [@], [@], [@], [@], [@], [@], [@], [@],"), SOLVED, "")
            .replacen(" [8],", "", 1)
    );
    check([
        case(fill(&banded("@@@|@@@|@@@", "___ ___ ___\n"), SOLVED, ""), &[SOLVED]),
        case(candidates, &["!?this list has candidates"]),
    ]);
}
