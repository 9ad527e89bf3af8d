//! Each way of writing a grid, alone, twice over, and amid prose.

use super::*;
use crate::model::BoxShape;

const SPACED: &str = "@ @ @ @ @ @ @ @ @";
const BOXED: &str = "| @ @ @ | @ @ @ | @ @ @ |";
const CELLED: &str = "| @ | @ | @ | @ | @ | @ | @ | @ | @ |";
const LISTED: &str = "@, @, @, @, @, @, @, @, @";
const RULE: &str = "+-------+-------+-------+\n";

fn check_templates(templates: &[String], blanks: &[&str]) {
    let mut cases = Vec::new();
    for template in templates {
        for blank in blanks {
            let (first, second) = (fill(template, PUZZLE, blank), fill(template, OTHER, blank));
            cases.push(case(&first, &[PUZZLE]));
            cases
                .push(case(format!("{first}\n\n{second}").replace('\n', "\r\n"), &[PUZZLE, OTHER]));
            let prose = format!("Puzzle 12 (9x9, 2024-01-31):\n{first}\nIt took 3.5 s; use 1-9.\n");
            cases.push(case(prose, &[PUZZLE]));
        }
        cases.push(case(fill(template, SOLVED, ""), &[SOLVED]));
    }
    check(cases);
}

#[test]
fn a_grid_on_one_line_is_found_whatever_surrounds_it() {
    let run = "@".repeat(81);
    let around = [
        "~",
        "  ~",
        "~ #Medium",
        "~\tname",
        "~ ED=2.3/1.2/1.2",
        "~ // source, 2011-06-26",
        "~:2",
        "123456789012 ~  2.6",
        "qz: ~",
        "17. ~",
        "grid = \"~\";",
        "`~`",
        "“~”",
        "- ~",
        "> ~",
        "https://www.sudokuwiki.org/sudoku.htm?bd=~",
        "see [this](https://x.org/?s=~&d=3).",
        "Try ~ for size",
        "<p>~</p>",
        "\x1b[1m~\x1b[0m",
        "# ~",
        "~,tarx0134,tarek,95532,,4674",
    ];
    let mut templates: Vec<String> = around.iter().map(|text| text.replace('~', &run)).collect();
    for separator in [" ", "/", "|", ",", "\\n"] {
        templates.push(["@@@@@@@@@"; 9].join(separator));
    }
    templates.extend([" ", ",", ", "].map(|separator| ["@"; 81].join(separator)));
    templates.push([SPACED; 9].join("\\n"));
    check_templates(&templates, &[".", "0", "_", "x"]);
}

#[test]
fn blocks_are_read_with_any_blank() {
    let templates = [
        rows("@@@@@@@@@"),
        rows(SPACED),
        banded("@@@ @@@ @@@", "\n"),
        banded("  @  @  @    @  @  @    @  @  @", "\n"),
        banded("@@@|@@@|@@@", "-----------\n"),
        banded(" @ @ @ | @ @ @ | @ @ @", "-------|-------|-------\n"),
        RULE.to_owned() + &banded(BOXED, RULE) + RULE,
        rows(LISTED),
        rows("@\t@\t@\t@\t@\t@\t@\t@\t@"),
        rows(&format!("{SPACED}\n")),
    ];
    check_templates(&templates, &[".", "0", "_", "*", "-", "x", "?", "·"]);
}

#[test]
fn drawings_are_read_with_written_or_space_blanks() {
    let cell_rule = "+---+---+---+---+---+---+---+---+---+\n";
    let markdown_rule = "|---|---|---|---|---|---|---|---|---|\n";
    let markdown = rows(CELLED);
    let (first_row, other_rows) = markdown.split_at(CELLED.len() + 1);
    let framed = RULE.to_owned() + &banded(BOXED, RULE) + RULE;
    let prefixed = |prefix: &str| framed.lines().map(|line| format!("{prefix}{line}\n")).collect();
    let templates = [
        rows("@@@@@@@@@"),
        rows(SPACED),
        framed.clone(),
        prefixed("# "),
        prefixed("// "),
        prefixed(" * "),
        prefixed("; "),
        prefixed("> "),
        banded("@ @ @ |@ @ @ |@ @ @ ", "------+------+------\n"),
        banded("@ @ @ | @ @ @ | @ @ @", "- - - - - - - - - - -\n"),
        banded("|@@@|@@@|@@@|", "-------------\n"),
        banded("@@@|@@@|@@@", "---+---+---\n"),
        banded("! @ @ @ ! @ @ @ ! @ @ @ !", "*-----------------------*\n"),
        banded("| @  @  @ | @  @  @ | @  @  @ |", ":---------+---------+---------:\n"),
        cell_rule.to_owned() + &rows(&format!("{CELLED}\n{}", cell_rule.trim_end())),
        banded("║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║", "╠═══════════╬═══════════╬═══════════╣\n"),
        banded("|| @ | @ | @ || @ | @ | @ || @ | @ | @ ||", "++===========++\n"),
        format!("{first_row}{markdown_rule}{other_rows}"),
        format!("{}\n{markdown_rule}{markdown}", CELLED.replace('@', " ")),
        format!("{}\n{markdown_rule}{markdown}", fill(CELLED, "123456789", "")),
        format!(
            "|   {}\n|---{markdown_rule}{}",
            fill(CELLED, "123456789", ""),
            rows(&format!("| **§** {CELLED}"))
        ),
        format!(
            "|   {}\n|---{markdown_rule}{}",
            fill(CELLED, "ABCDEFGHI", ""),
            rows(&format!("| № {CELLED}"))
        ),
        format!("| | C1 | C2 | C3 |\n|---{markdown_rule}{}", rows(&format!("| Row № {CELLED}"))),
        format!(
            "    1 2 3   4 5 6   7 8 9\n  {RULE}{}  {RULE}",
            banded(&format!("§ {BOXED}"), &format!("  {RULE}"))
        ),
        format!(
            "    A B C   D E F   G H I\n{}",
            banded(&format!("№ {BOXED} №"), &format!("  {RULE}"))
        ),
        rows("[@][@][@][@][@][@][@][@][@]"),
        rows(
            "<tr><td>@</td><td>@</td><td>@</td><td>@</td><td>@</td><td>@</td><td>@</td><td>@</td><td>@</td></tr>",
        ),
        format!(
            "\\begin{{array}}{{|c|c|c|c|c|c|c|c|c|}}\n\\hline\n{}\\end{{array}}",
            rows("@ & @ & @ & @ & @ & @ & @ & @ & @ \\\\ \\hline")
        ),
        rows("@,@,@,@,@,@,@,@,@"),
    ];
    check_templates(&templates, &[".", " "]);
}

#[test]
fn labels_and_titles_are_never_cells() {
    let templates = [
        format!("Grid 01\n{}", rows("@@@@@@@@@")),
        format!("20240131\n{}", rows("@@@@@@@@@")),
        format!("2024.01.31\n{}RATING: 0.0", rows("@@@@@@@@@")),
        format!("Seed: 123456789\n{}Time: 0.0012345", rows("@@@@@@@@@")),
        format!("1234\n{}b5f3c0a735caed24a844cfb6837ecc58", rows(SPACED)),
        format!("3\n{}", rows(SPACED)),
        format!("9 9\n{}", rows(SPACED)),
        format!("#AAuthor\n#B2024-01-31\n[Puzzle]\n{}", rows("@@@@@@@@@")),
        format!("# 1 2 3 4 5 6 7 8 9\n{}", banded(SPACED, "# next band\n")),
        format!("  1 2 3 4 5 6 7 8 9\n{}", rows(&format!("№ {SPACED}"))),
        format!("  A B C D E F G H I\n{}", rows(&format!("№ {SPACED}"))),
        rows(&format!("§ {SPACED}")),
        rows("№ @@@@@@@@@"),
        rows("№ @@@ @@@ @@@"),
        rows("№. @@@@@@@@@"),
        rows(&format!("№) {SPACED}")),
        rows(&format!("Row №: {LISTED}")),
        rows(&format!("- **Row №:** {SPACED} ✓")),
        rows(&format!("r№ {BOXED}")),
        rows(&format!("{SPACED}   <- row №")),
        rows(&format!("{SPACED}  # row №")),
        rows(&format!(" * {SPACED}")),
        rows(&format!("Row №: [{LISTED}]")),
        rows(&format!("row№ = [{LISTED}]")),
    ];
    check_templates(&templates, &[".", "0"]);
    let block = |grid| fill(&rows("@@@@@@@@@"), grid, "0");
    check([case(format!("1001\n{}1002\n{}", block(PUZZLE), block(OTHER)), &[PUZZLE, OTHER])]);
}

#[test]
fn whole_numbers_printed_as_floats_are_one_cell_each() {
    let templates =
        ["@.0", "@.", "@.000000000000000000e+00"].map(|cell| rows(&[cell; 9].join(" ")));
    check_templates(&templates, &["0"]);
}

#[test]
fn walls_and_spacers_between_boxes_are_not_cells() {
    let spacer = "|_______|_______|_______|\n|       |       |       |\n";
    let templates = [
        banded("@ @ @ + @ @ @ + @ @ @", "------+-------+------\n"),
        banded("* @ @ @ * @ @ @ * @ @ @ *", "*************************\n"),
        banded(BOXED, spacer),
        rows("| @ | @ | @ | | @ | @ | @ | | @ | @ | @ |"),
    ];
    check_templates(&templates, &["."]);
}

#[test]
fn literals_are_read_in_many_languages() {
    let each = |before: &str, row: &str, after: &str| {
        format!("{before}\n{}{after}", rows(&row.replace('~', LISTED)))
    };
    let templates = [
        each("grid = [", "    [~],  # row №", "]"),
        each("int board[9][9] = {", "  {~}, /* № */", "};"),
        each("int[][] board = new int[][] {", "  new int[] {~}, // [№]", "};"),
        each("let grid: [[u8; 9]; 9] = [", "  [~],", "];"),
        each("let grid = vec![", "  vec![~],", "];"),
        each("board := [9][9]int{", "  [9]int{~},", "}"),
        each("val board = arrayOf(", "  intArrayOf(~),", ")"),
        each("$grid = array(", "  array(~),", ");"),
        each("List<List<Integer>> g = List.of(", "  Arrays.asList(~),", ");"),
        each("GRID = (", "  (~),", ")"),
        each("local grid = {", "  {~}, -- row №", "}"),
        each("array([", "  [~],", "], dtype=int8)"),
        each(">>> grid = [", "...   [~],", "... ]"),
        each("# board = [", "#   [~],", "# ]"),
        each("flat = [", "  ~,", "]"),
        each("", "[~]", ""),
        each("grid = []", "grid.append([~])", ""),
        each("$grid = [", "  № => [~],", "];"),
        each("grid = [", &format!("  %w[{SPACED}],"), "]"),
        each("grid = [", "  [@, @, @, @,\n\n   @, @, @, @, @],", "]"),
        each("[", &format!(" [{SPACED}]"), "]"),
        each("(def board '(", &format!(" ({SPACED}) ; row №"), "))"),
        each("A = [", &format!(" {SPACED};"), "];"),
        each("let g = [|", " [|@;@;@;@;@;@;@;@;@|];", "|]"),
        each("board = [", " \"@@@@@@@@@\",", "]"),
        each("String s =", " \"@@@@@@@@@\" +", " \"\";"),
        each("s = (", " \"@@@@@@@@@\\n\"", ")"),
        each("s = \"\"\"", "@@@@@@@@@", "\"\"\""),
        each("[", "[\"@\",\"@\",\"@\",\"@\",\"@\",\"@\",\"@\",\"@\",\"@\"],", "]")
            .replace('\n', ""),
        each("[", "[‘@’,‘@’,‘@’,‘@’,‘@’,‘@’,‘@’,‘@’,‘@’],", "]"),
        each("[", &format!("[{}],", ["np.int64(@)"; 9].join(", ")), "]"),
        format!("{{{}}}", vec![format!("{{{LISTED}}}"); 9].join(",")),
        vec![format!("[{LISTED}]"); 9].join(", "),
    ];
    check_templates(&templates, &["0", "."]);
    check_templates(
        &[each("[", "[~],", "]")],
        &["None", "null", "nil", "-1", "*", "''", "' '", "nan"],
    );
    check_templates(&[each("[", "[@. @. @. @. @. @. @. @. @.]", "]")], &["0"]);
}

#[test]
fn pencil_marks_are_blanks_and_lone_digits_are_givens() {
    let template = banded("| @  @  @ | @  @  @ | @  @  @ |", "+------+\n");
    for marks in ["12", "389", "123456789"] {
        let reading = read(fill(&template, PUZZLE, marks));
        assert_eq!(reading.grids(), [PUZZLE]);
        assert!(reading.mentions("other marks are ignored"));
    }
}

#[test]
fn a_players_digits_are_an_answer_in_progress() {
    let marked = PUZZLE.replacen("..", "+3+5", 1);
    let reading = read(format!(":0100:3:{marked}:549 569:384 386::"));
    assert_eq!(reading.grids(), [PUZZLE]);
    let attempt = reading.entry(0).answer.clone().unwrap().attempt.unwrap();
    assert!(attempt.in_progress);
    assert_eq!(line_of(&attempt.values), PUZZLE.replacen("..", "35", 1));
}

#[test]
fn candidates_are_givens_and_rules() {
    let slots = |cell: char| match cell {
        '.' => "12.4.6789".to_owned(),
        given => ('1'..='9').map(|digit| if digit == given { digit } else { '.' }).collect(),
    };
    let reading = read(PUZZLE.chars().map(slots).collect::<String>());
    assert_eq!(reading.grids(), [PUZZLE]);
    assert_eq!(reading.entry(0).puzzle.rules.len(), PUZZLE.matches('.').count());
}

#[test]
fn a_solution_after_its_puzzle_is_the_answer_and_not_a_second_puzzle() {
    for separator in [":1:", " ", "\t", ",", " -> "] {
        for (puzzle, solved) in [(PUZZLE, SOLVED), (SMALL, SMALL_SOLVED)] {
            let reading = read(format!("{puzzle}{separator}{solved}\n"));
            assert_eq!(reading.grids(), [puzzle]);
            let attempt = reading.entry(0).answer.clone().unwrap().attempt.unwrap();
            assert_eq!(line_of(&attempt.values), solved);
        }
    }
    assert_eq!(read(format!("{PUZZLE} {OTHER}")).grids(), [PUZZLE, OTHER]);
}

#[test]
fn labelled_lines_are_a_pair_only_if_the_labels_are_known() {
    let reading = read(format!("qz: {PUZZLE}\nsn: {SOLVED}\naccuracy = 47/47 = 1.00\n"));
    assert_eq!(reading.grids(), [PUZZLE, SOLVED]);
    let reading = read(format!("Puzzle: {PUZZLE}\nSolution: {SOLVED}\n"));
    assert_eq!(reading.grids(), [PUZZLE]);
    assert!(reading.entry(0).answer.is_some());
}

#[test]
fn a_commented_out_line_is_passed_over_with_a_note() {
    let reading = read(format!("# {OTHER}\n{PUZZLE}\n"));
    assert_eq!(reading.grids(), [PUZZLE]);
    assert!(reading.mentions("comment lines were not checked"));
}

#[test]
fn bars_and_rules_show_the_box_shape() {
    let grid = "142536253614361425415263526341634152";
    let shape = |template: String| {
        let entry = read(fill(&template, grid, "")).entry(0).clone();
        (entry.puzzle.plain_boxes().unwrap(), entry.boxes_assumed)
    };
    let (tall, wide) = (BoxShape { rows: 3, columns: 2 }, BoxShape { rows: 2, columns: 3 });
    assert_eq!(shape("@ @ | @ @ | @ @\n".repeat(6)), (tall, false));
    assert_eq!(shape("@@ @@ @@\n".repeat(6)), (tall, false));
    assert_eq!(shape(("@@@@@@\n".repeat(3) + "\n").repeat(2)), (tall, false));
    assert_eq!(shape("@@@|@@@\n".repeat(6)), (wide, false));
    assert_eq!(shape("@@@@@@\n".repeat(6)), (wide, true));
}

#[test]
fn typography_and_legacy_bytes_change_nothing() {
    let wide = |char: char| char::from_u32(u32::from(char) + 0xfee0).unwrap();
    let block = fill(&rows(SPACED), PUZZLE, ".");
    check([
        case(PUZZLE.chars().map(wide).collect::<String>(), &[PUZZLE]),
        case(PUZZLE.replace("...", "…"), &[PUZZLE]),
        case(block.replace(' ', "\u{a0}"), &[PUZZLE]),
        case(block.replace(' ', "\u{3000}\u{200b}"), &[PUZZLE]),
        case(block.replace('5', "\x1b[31;1m5\x1b[0m"), &[PUZZLE]),
        case(block.replace('5', "**5**"), &[PUZZLE]),
    ]);
    assert_eq!(read([b"R\xe4tsel f\xfcr 9\xd79\n", block.as_bytes()].concat()).grids(), [PUZZLE]);
}
