//! Looking for copies of puzzles, disguised or not.

use crate::grids::PUZZLE;
use crate::harness::Scratch;

#[test]
fn nothing_passes_against_a_file_that_has_only_malformed_records() {
    let outcome =
        Scratch::new().write("train.txt", &PUZZLE[1..]).run(&["--against=train.txt", PUZZLE]);
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains("nothing to compare with"), "{outcome:?}");
}

mod data_suite {
    use fastrand::Rng;

    use crate::harness::{Scratch, data};

    /// Moves that swap two bands, two rows of a band or two digits, with transposing between them.
    fn shuffled(puzzle: &str, rng: &mut Rng) -> String {
        let mut cells: Vec<char> = puzzle.chars().collect();
        for _ in 0..rng.usize(40..60) {
            let band = rng.usize(..3) * 27;
            let (a, b, length) = match rng.bool() {
                true => (band, rng.usize(..3) * 27, 27),
                false => (band + rng.usize(..3) * 9, band + rng.usize(..3) * 9, 9),
            };
            (0..length).for_each(|at| cells.swap(a + at, b + at));
            let (a, b) = (rng.char('1'..='9'), rng.char('1'..='9'));
            let renamed = |cell: char| {
                if cell == a {
                    b
                } else if cell == b {
                    a
                } else {
                    cell
                }
            };
            cells = (0..81).map(|at| renamed(cells[at % 9 * 9 + at / 9])).collect();
        }
        cells.into_iter().collect()
    }

    #[test]
    #[ignore = "reads SUDOKU_CHECK_DATA"]
    fn the_17_clue_set_has_no_duplicates_and_every_planted_copy_is_found() {
        let set = std::fs::read_to_string(data("puzzles/17-clue.txt")).unwrap();
        let puzzles: Vec<&str> =
            set.lines().filter(|line| line.len() == 81 && !line.starts_with('#')).collect();
        assert_eq!(puzzles.len(), 49_158);
        let rng = &mut Rng::with_seed(17);
        let copy = |puzzle: &&str| {
            if rng.u8(..50) == 0 { puzzle.to_string() } else { shuffled(puzzle, rng) }
        };
        let copies: Vec<String> = puzzles.iter().map(copy).collect();

        let scratch = Scratch::new();
        scratch.write("planted.txt", format!("{}\n{}\n", puzzles.join("\n"), copies.join("\n")));
        let records = scratch.run(&["--duplicates", "--format=jsonl", "planted.txt"]).records();
        assert_eq!(records.len(), 2 * puzzles.len());
        let (originals, planted) = records.split_at(puzzles.len());
        assert!(originals.iter().all(|record| record["status"] == "pass"));
        for (index, record) in planted.iter().enumerate() {
            let finding = &record["findings"][0];
            assert_eq!(finding["code"], "duplicate", "{record}");
            assert_eq!(finding["of"]["line"], index + 1, "{record}");
            assert_eq!(finding["exact"], copies[index] == puzzles[index], "{record}");
        }
    }
}
