use super::*;

fn assert_all_give(expected: &str, replies: &[String]) {
    for reply in replies {
        assert_eq!(answer_to(PUZZLE, reply), expected, "{reply}");
    }
}

#[test]
fn thinking_is_never_the_answer() {
    for (reply, cause) in [
        (format!("<think>{RIGHT}</think> I could not finish."), "outside its thinking"),
        (format!("<think>So far {RIGHT}, but"), "ends before its thinking does"),
        (format!("<think></reasoning>{RIGHT}"), "ends before its thinking does"),
        (format!("[THINK]{RIGHT}[/THINK]"), "outside its thinking"),
        (format!("<|channel|>analysis<|message|>{RIGHT}<|channel|>final<|message|>No."), "outside"),
    ] {
        assert!(answer_to(PUZZLE, &reply).contains(cause), "{reply}");
    }
}

#[test]
fn thinking_that_the_prompt_opened_is_left_out() {
    let opened = format!("Solve {PUZZLE}\n<think>\n");
    assert!(answer_to(&opened, &format!("So far {RIGHT}, but")).contains("ends before"));
    assert_eq!(answer_to(&opened, &format!("{WRONG}</think>{RIGHT}")), RIGHT);
    for mention in ["Reason in <think> tags.", "Reply thus:\n<think>\nsteps\n</think>"] {
        assert_eq!(answer_to(&format!("Solve {PUZZLE}\n{mention}"), RIGHT), RIGHT);
    }
}

#[test]
fn what_is_less_than_an_answer_does_not_replace_one() {
    let right = block(RIGHT);
    let halfway = block(&format!("{}{}", &RIGHT[..40], &PUZZLE[40..]));
    assert_all_give(
        RIGHT,
        &[
            format!("{{\"solution\": \"{RIGHT}\", \"puzzle\": \"{PUZZLE}\"}}"),
            format!("{right}\n\n{}", block(PUZZLE)),
            format!("{right}\n\nHalf way, the board was\n{halfway}"),
            format!("{right}\n{}\nThe top is\n{}", "That took long. ".repeat(20), &right[..54]),
            format!("{right}\nNote that r1c2=3, since r1c2=5 would repeat. I ruled out r1c3=9."),
            format!("{right}\nCorrection: r1c2=5, r1c3=3"),
            format!("The first is \\boxed{{8}}, and the rest follow:\n{right}"),
        ],
    );
}

#[test]
fn a_grid_of_the_prompt_is_only_quoted() {
    let prompt = format!("Example: {EXAMPLE}\nAnswer: {EXAMPLE_SOLVED}\nNow solve {PUZZLE}");
    let reply = format!("{RIGHT}\nIt is written like\n{}", block(EXAMPLE_SOLVED));
    assert_eq!(answer_to(&prompt, &reply), RIGHT);
    assert_eq!(answer_to(PUZZLE, &reply), EXAMPLE_SOLVED);
}

#[test]
fn a_later_answer_replaces_an_earlier_one_whatever_it_is_called() {
    assert_all_give(
        WRONG,
        &[
            format!("{RIGHT}\n{WRONG}"),
            format!("{RIGHT}\nFor reference, an example of a discarded draft: {WRONG}"),
            format!("\\boxed{{{RIGHT}}} or \\boxed{{{WRONG}}}"),
            format!("$\\boxed{{{RIGHT}}}$, and I had tried {WRONG}"),
            format!("{RIGHT}\n{}", moves(PUZZLE, WRONG, "r{R}c{C}={D}").join(" ")),
        ],
    );
    assert!(answer_to(PUZZLE, &format!("{RIGHT}\n\\boxed{{done}}")).contains("holds no grid"));
}

#[test]
fn a_finished_puzzle_is_matched_by_no_move() {
    assert!(answer_to(RIGHT, "r1c1=8").starts_with('!'));
}

#[test]
fn moves_fill_the_puzzle() {
    let small = "1.3.341221434321";
    assert_eq!(answer_to(small, "r1c2=4, no: r1c2=2, and r1c4 is 4."), "1234341221434321");
    assert_eq!(answer_to(small, "(0,1)=2 (0,3)=4"), "1234341221434321");
    assert_eq!(answer_to(small, "r1c2=2"), "123.341221434321");
    assert_eq!(answer_to(small, "r1c2=2, r1c4=4 or 1"), "123.341221434321");
    assert_eq!(answer_to(small, "r1c2=2 r1c4=42"), "123?341221434321");
    assert!(answer_to(small, "r1c2=2 r1c4=4 r5c1=1").contains("r5c1"));
}

#[test]
fn no_solution_is_an_answer() {
    assert_all_give(
        "no solution",
        &[
            "No solution",
            "NO_SOLUTION",
            "This puzzle has no valid solution.",
            "The Sudoku is **unsolvable**, because if r1c2 is 3 then row 2 has no place for it.",
            "It doesn't have a solution.",
            "There isn't any solution.",
            "A valid solution does not exist.",
            "The puzzle cannot be solved.",
            "It is not solvable.",
            "{\"solvable\": false}",
            "$\\boxed{\\text{No solution}}$",
            "<answer>impossible</answer>",
            "If r1c2=3 then r1c3=3 too, so there is no solution.",
            &format!("There is no solution to\n{}", block(PUZZLE)),
            &format!("{RIGHT}\nActually, this puzzle has no solution."),
        ]
        .map(String::from),
    );
}

#[test]
fn giving_up_or_wondering_is_not_saying_that_there_is_no_solution() {
    for reply in [
        "I cannot solve this.",
        "I have no solution.",
        "I don't have a solution for you.",
        "I found no solution.",
        "Maybe it has no solution.",
        "Is it unsolvable?",
        "It is not unsolvable.",
        "I don't think this puzzle is unsolvable.",
        "It is not true that there is no solution.",
        "No solution is possible other than that.",
        "It has no unique solution.",
        "It cannot be solved without guessing.",
        "It looks unsolvable. But no, it has a solution.",
        "<think>There is no solution.</think>",
        "{\"unsolvable\": false}",
    ] {
        assert!(answer_to(PUZZLE, reply).starts_with('!'), "{reply}");
    }
}

#[test]
fn a_checklist_of_the_digits_in_each_row_is_no_answer() {
    let checklist = rows(&"123456789".repeat(9), "Row №: @ ✓", ",").join("\n");
    assert_eq!(answer_to(PUZZLE, &format!("{}\n\nCheck:\n{checklist}", block(RIGHT))), RIGHT);
    assert_eq!(answer_to(PUZZLE, &checklist), "123456789".repeat(9));
}

#[test]
fn scattered_digits_never_stop_the_search_for_an_answer() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let pieces = ["8 ", "1246  ", "24569 ", "│ ", "1345679 ", "\n", "──────\n", "and ", "      "];
    for _ in 0..200 {
        let noise: String = (0..rng.usize(..200)).map(|_| rng.choice(pieces).unwrap()).collect();
        assert_eq!(
            answer_to(PUZZLE, &format!("{RIGHT}\nNow </answer>{noise}<answer>{RIGHT}</answer>")),
            RIGHT
        );
        assert_ne!(answer_to(PUZZLE, &noise), RIGHT);
    }
}
