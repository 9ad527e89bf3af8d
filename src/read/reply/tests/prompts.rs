use super::*;

#[test]
fn the_puzzle_is_the_last_that_the_prompt_does_not_answer() {
    let (puzzle, example, solved) = (block(PUZZLE), block(EXAMPLE), block(EXAMPLE_SOLVED));
    let by_moves = moves(EXAMPLE, EXAMPLE_SOLVED, "r{R}c{C}={D}").join(" ");
    for prompt in [
        format!("Example:\n{example}\nAnswer:\n{solved}\n\nNow solve:\n{puzzle}\nAnswer:"),
        format!("A conversation follows.\nUser: {puzzle}\nAssistant:"),
        format!("Q: {EXAMPLE}\nA: {EXAMPLE_SOLVED}\nQ: {PUZZLE}\nA:"),
        format!("{EXAMPLE} -> {EXAMPLE_SOLVED}\n{PUZZLE} ->"),
        format!("Solve\n{puzzle}\nFor instance,\n{example}\nbecomes\n{solved}"),
        format!("Solve {PUZZLE}. For instance, {EXAMPLE} is answered by {by_moves}"),
        format!("Solve {PUZZLE}\nExample: {EXAMPLE}\nAnswer: No solution."),
        format!("Solve:\n{puzzle}\nReply in this form:\n{}", block(&"_".repeat(81))),
        format!("Solve:\n{puzzle}\nReply in this form:\n{solved}"),
        format!("A board looks like {EXAMPLE}. Solve {PUZZLE}\nSay \"no solution\" or a grid."),
        format!("Small: 1..4.4..2..3..2. gives 1234341221434321. Solve this 9x9:\n{puzzle}"),
        format!("Solve {PUZZLE}\nAgain, the puzzle is\n{puzzle}\nIts solution is {RIGHT}"),
    ] {
        let entry = entry_in(&prompt).unwrap_or_else(|cause| panic!("{cause}: {prompt}"));
        assert_eq!(entry.puzzle.layout.spell(&entry.puzzle.givens), PUZZLE, "{prompt}");
    }
}

#[test]
fn a_misshapen_puzzle_does_not_give_way_to_the_example() {
    let prompt = format!("Example: {EXAMPLE}\nAnswer: {EXAMPLE_SOLVED}\nSolve: {}", &PUZZLE[..80]);
    assert!(entry_in(&prompt).unwrap_err().contains("80"));
}

#[test]
fn a_puzzle_with_a_stray_symbol_is_not_searched_for_the_sake_of_a_doubtful_sentence() {
    let entry = entry_in("The corners must differ.\n1..4.4..2..3..9.").unwrap();
    assert_eq!(entry.strays.len(), 1);
}

#[test]
fn an_empty_grid_before_a_list_of_cages_is_the_puzzle_whatever_else_looks_like_one() {
    let (empty, cages) = (block(&"0".repeat(81)), "Cages:\n- r1c1 + r1c2 = 10\n");
    let prompt = format!("Sums: {}\nInitial state:\n{empty}\n{cages}", &PUZZLE[..80]);
    assert_eq!(entry_in(&prompt).unwrap().puzzle.rules.len(), 1);
    let prompt = format!("Solve: {}\n{cages}Reply in this form:\n{empty}", &PUZZLE[..80]);
    assert!(entry_in(&prompt).unwrap_err().contains("80"));
}

#[test]
fn a_rule_about_places_or_in_another_language_is_unread_though_the_grid_has_one_solution() {
    for rule in [
        "The digit in r1c3 must be greater than 4.",
        "The four corners must all be greater than 4.",
        "No 5 may be in a corner.",
        "Auch auf den Hauptdiagonalen darf jede Ziffer nur einmal vorkommen.",
        "Deux cases à un saut de cavalier sont différentes.",
    ] {
        assert!(entry_in(&format!("{rule}\n{PUZZLE}")).unwrap().has_unread_clue(), "{rule}");
    }
}
