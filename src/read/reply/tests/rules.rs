use super::*;
use crate::rules;

const EMPTY: &str = ". . . .\n. . . .\n. . . .\n. . . .";

/// The further rules that are read from a prompt, or `unread`.
fn rules_of(words: &str) -> String {
    let entry = entry_in(&words.replace('@', EMPTY)).unwrap_or_else(|it| panic!("{it}: {words}"));
    if entry.has_unread_clue() {
        return format!("unread: {:?}", entry.unread);
    }
    let clues =
        entry.puzzle.rules.iter().map(|it| format!("{} {:?}", it.statement().value, it.cells()));
    rules::applied(&entry.puzzle).join(" ") + &clues.collect::<String>()
}

fn assert_all_have(expected: &str, prompts: &[&str]) {
    let is_wrong =
        |found: &String| !found.contains(expected) || found.is_empty() != expected.is_empty();
    let faults = prompts.iter().map(|it| (it, rules_of(it))).filter(|(_, found)| is_wrong(found));
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn instructions_and_the_usual_rules_add_nothing() {
    assert_all_have(
        "",
        &[
            "Solve this Sudoku.\n@",
            "Fill in the grid so that each row, column and smaller 2x2 box has 1 to 4.\n@",
            "No digit may appear more than once in the same row. Do not add extra text.\n@",
            "Each row must sum to 10. Even if it is hard, do not change any given number.\n@",
            "## Rules\nYou win when nothing clashes!\n## Board\n@\nMoves look like r1c1=2, r1c2=3.",
            "r1c1 is the top-left cell, and r1c2 is beside it.\n@\nSay <answer>r1c1: 2</answer>",
            "No number may be greater than 4. You must keep the given digits the same.\n@",
            "No extra rules apply. Sum up your reasoning for each row.\n@",
            "Résous ce sudoku. 请解这个数独。\n@",
        ],
    );
}

#[test]
fn cages_are_read_from_words_and_json() {
    assert_all_have(
        "7 [0, 1]",
        &[
            "Killer Sudoku, 4x4. The cage r1c1, r1c2 adds up to 7.\n@",
            "Please solve this 4x4 Killer Sudoku:\n@\nCage 1: R1C1 R1C2 (sum = 7)",
            "@\nCages:\n- (0,0), (0,1) = 7\n- (3,3) = 1",
            "The grid is divided into cages. Each cage has a target sum.\nr1c1 r1c2: 7\n@",
            "@\nCages:\n1. r1c1 + r1c2 = 7\n2. r4c4 = 1",
            "@\nCage A: cells (1, 1) and (1, 2), total 7; cage B: cells (4, 3), (4, 4), total 3",
            "Solve:\n@\n{\"cages\": [{\"cells\": [[0, 0], [0, 1]], \"sum\": 7}]}",
            "Solve:\n@\n[{\n \"sum\": 7,\n \"type\": \"cage\",\n \"cells\": [\"r1c1\",\n \"r1c2\"]\n}]",
            "Digits in a cage sum to the number in its corner.\n- killer cage (value 7): r1c1 r1c2\n@",
        ],
    );
}

#[test]
fn rules_in_words_go_to_the_recogniser() {
    assert_all_have(
        "diagonal",
        &["Solve this diagonal Sudoku:\n@", "Solve the following Sudoku X.\n@"],
    );
    assert_all_have(
        "anti-knight",
        &["@\nExtra rule: cells a knight's move apart cannot have the same digit."],
    );
}

#[test]
fn described_drawings_are_read_and_the_notes_on_format_are_not() {
    let prompt = "Solve this variant.\n## Format ##\nA thermo or arrow in r0c1 is described as is.\n\
        ## Rules ##\nNormal sudoku rules apply. Digits increase along thermometers from the bulb. \
        Digits separated by a white dot are consecutive.\n## Visual Elements ##\n\
        - line, color: light gray, coords: r1c1 r1c2 r1c3\n\
        - shape: circle, color: light gray, location: r1c1\n\
        - shape: circle, color: white (stroke color: black), location: between r4c1 and r4c2\n\
        ## Board ##\n@";
    assert_all_have("[0, 1, 2]", &[prompt]);
    assert_all_have("[12, 13]", &[prompt]);
    assert_all_have(
        "unread",
        &[&prompt.replace("Normal sudoku", "Mice eat the 3s. Normal sudoku")],
    );
}

#[test]
fn a_rule_that_is_not_understood_is_unread() {
    assert_all_have(
        "unread",
        &[
            "Solve this killer Sudoku.\n@",
            "Solve this jigsaw Sudoku.\n@",
            "@\nThe cage r1c1, r1c2 adds up to less than 7.",
            "@\nThe cage r1c1, r1c2 adds up to 4. Digits may repeat.",
            "@\nCage: (1,1), (1,2), sum 7",
            "@\nCage 7: r1c1 r1c2",
            "@\nr1c1 > r1c2",
            "@\nThe first cell of the top row is greater than the second.",
            "@\nAll cage sums are equal.\nCage r1c1 r1c2, sum 7",
            "@\nThe first cell of each row must be odd.",
            "@\nThe four corners must all differ.",
            "@\nThere is one additional rule, which the picture shows.",
            "对角线数独\n@",
        ],
    );
}

#[test]
fn a_doubtful_sentence_does_not_matter_where_there_is_one_solution() {
    let words = "There must be 16 digits in total.";
    assert_all_have("", &[&format!("{words}\n1.3.341221434321")]);
    assert_all_have("unread", &[&format!("{words}\n@")]);
}
