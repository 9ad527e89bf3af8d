//! Fields of a table, and the replies of models.

use super::*;
use crate::cells::GridReader;
use crate::model::{Message, Source};
use crate::read::reply;

fn puzzle_in(text: &str) -> Option<Result<Entry, Message>> {
    let mut grids = GridReader::new(&ReadOptions::default());
    Some(reply::puzzle(text.as_bytes(), &mut grids, &|_| Source::Memory)?.entry)
}

fn answer_to(puzzle: &str, text: &str) -> Result<String, String> {
    let (puzzle, mut grids) = (
        puzzle_in(puzzle).unwrap().map_err(|it| it.to_string())?,
        GridReader::new(&ReadOptions::default()),
    );
    let answer = reply::answer(text.as_bytes(), &puzzle, &mut grids, &|_| Source::Memory);
    answer.attempt.map(|attempt| line_of(&attempt.values)).map_err(|it| it.to_string())
}

#[test]
fn a_field_holds_a_grid_in_any_layout() {
    let block = fill(&"@ @ @ @\n".repeat(4), SMALL, "_");
    let texts = [
        SMALL.to_owned(),
        format!(" {SMALL} "),
        format!("Solve the following Sudoku puzzle: {}\n", SMALL.replace('.', "0")),
        format!("In 4x4 Mini Sudoku, use 1-4:\n{block}Example of a reply: {SMALL_SOLVED}"),
        fill("[[@, @, @, @], [@, @, @, @], [@, @, @, @], [@, @, @, @]]", SMALL, "*"),
        fill(&format!("[{}]", ["@"; 16].join(" ")), SMALL, "0"),
    ];
    for text in texts {
        assert_eq!(
            puzzle_in(&text).map(|entry| shown(&entry.unwrap())).as_deref(),
            Some(SMALL),
            "{text}"
        );
    }
}

#[test]
fn ids_ratings_and_names_are_not_grids() {
    for text in
        ["", "17", "2.6", "123456789", "1700000000987654", "puzzles4_forum_hardest_1905", "[]"]
    {
        assert!(puzzle_in(text).is_none(), "{text}");
    }
}

#[test]
fn a_field_with_two_different_puzzles_is_in_doubt() {
    let cause = puzzle_in(&format!("{PUZZLE}\n{OTHER}")).unwrap().unwrap_err();
    assert!(cause.contains("several grids"));
}

#[test]
fn the_answer_is_the_last_tagged_block_or_else_the_last_grid() {
    let block = fill(&rows("@ @ @ @ @ @ @ @ @"), SOLVED, "");
    let columns = rows("Column №: [1, 2, 3, 4, 5, 6, 7, 8, 9]") + &rows("Box №: 1 2 3 4 5 6 7 8 9");
    let replies = [
        SOLVED.to_owned(),
        format!("Given {PUZZLE}, I get:\n\n{block}\nEach row has 1 2 3 4 5 6 7 8 9."),
        format!("{block}\nCheck:\n{columns}"),
        format!("<answer>{OTHER}</answer> no, <ANSWER>\n{block}</ANSWER><|eot_id|> {OTHER}"),
        format!(
            "I will use <answer> tags.\n<answer>{}</answer> as the <answer> tag asks",
            block.trim()
        ),
        format!("{OTHER}\n<answer>\n{block}"),
        format!("Final answer: $\\boxed{{{SOLVED}}}$"),
        format!("Final answer: {}", block.trim()),
        format!("**Answer:** {block}"),
        format!("{SOLVED}."),
        format!("{block}\nChecking:\n{}", &block[..54]),
        format!("{block}\n{}", rows("C№: 1 2 3 4 5 6 7 8 9")),
        format!("{{\"grid\": {block:?}}}"),
        fill(&rows("**@ @ @ @ @ @ @ @ @**"), SOLVED, ""),
        fill(&format!("So the rows are {}.", ["@@@@@@@@@"; 9].join(", ")), SOLVED, ""),
        format!("{block}<|eot_id|>").replace("\n<", "<"),
        format!(
            "```json\n{{\"answer\": [\n{}]}}\n```",
            fill(&rows("[@,@,@,@,@,@,@,@,@],"), SOLVED, "")
        ),
    ];
    for reply in replies {
        assert_eq!(answer_to(PUZZLE, &reply).as_deref(), Ok(SOLVED), "{reply}");
    }
    for reply in [
        "1234 3412 2143 4321",
        "The answer is 1234341221434321.",
        "1234\n3412\n2143\n4321",
        "So: 1234 3412 2143 4321",
        "I get 1234 3412 2143 4321.",
    ] {
        assert_eq!(answer_to(SMALL, reply).as_deref(), Ok(SMALL_SOLVED), "{reply}");
    }
}

#[test]
fn several_grids_never_buy_several_tries() {
    let eight_rows = fill(&"@@@@@@@@@\n".repeat(8), SOLVED, "");
    let other = &SOLVED.replace('1', "2");
    assert_eq!(answer_to(PUZZLE, &format!("{SOLVED}\nor\n{other}")).as_ref(), Ok(other));
    assert_eq!(answer_to(PUZZLE, &format!("{SOLVED} {other}")).as_ref(), Ok(other));
    for reply in [
        format!("{SOLVED}\n<answer>{}</answer>", &SOLVED[..80]),
        format!("{SOLVED}\n\\boxed{{{eight_rows}}}"),
        format!("{SOLVED}\n<answer>I give up</answer>"),
        format!("<answer>{SOLVED}</answer><answer></answer>"),
        SMALL_SOLVED.to_owned(),
        "I cannot solve this.".to_owned(),
        String::new(),
    ] {
        assert!(answer_to(PUZZLE, &reply).is_err(), "{reply}");
    }
    assert!(answer_to(SMALL, "I mean 12343412214343211.").is_err());
}
