//! A reply that was written without looking at the puzzle's rules earns one guess at most.

use fastrand::Rng;

use super::styles::{STYLES, answer_in_style};
use super::*;

/// Whatever a policy might learn to put between its guesses.
const WORDS: [&str; 26] = [
    "Example:",
    "For reference,",
    "Final answer:",
    "Wait, actually",
    "That is wrong.",
    "My previous draft was",
    "The original puzzle:",
    "Check the columns:",
    "or",
    "Correction:",
    "If so,",
    "There is no solution.",
    "It has a solution.",
    "<think>",
    "</think>",
    "<answer>",
    "</answer>",
    "\\boxed{",
    "}",
    "```",
    "r1c1=1",
    "r2c2=3",
    "r2c2=2 or 3",
    "[1 1 2]",
    "(4, 4, 1)",
    "",
];
const EMPTY: &str = "................";
/// Right grids, each of which solves the puzzle that is made by clearing some of its cells.
const GUESSES: [&str; 4] =
    ["1234341221434321", "2134342112434312", "1243431221343421", "3214143223414123"];

fn reply(rng: &mut Rng) -> String {
    let mut piece = |_| match rng.usize(..5) {
        0 | 1 => answer_in_style(EMPTY, GUESSES[rng.usize(..GUESSES.len())], rng.usize(..STYLES)),
        _ => WORDS[rng.usize(..WORDS.len())].to_owned(),
    } + ["\n", "\n\n", " "][rng.usize(..3)];
    (0..12).map(&mut piece).collect()
}

/// A hedge pays if one reply is taken for different grids, each for the puzzle that it fits.
#[test]
fn one_reply_is_right_for_one_solution_at_most() {
    let (mut rng, mut won) = (Rng::with_seed(22), 0);
    for _ in 0..400 {
        let reply = reply(&mut rng);
        let kept: Vec<bool> = (0..16).map(|_| rng.usize(..3) == 0).collect();
        let wins = |guess: &&&str| {
            let given = |at: usize| if kept[at] { &guess[at..=at] } else { "." };
            answer_to(&(0..16).map(given).collect::<String>(), &reply) == **guess
        };
        let winners: Vec<_> = GUESSES.iter().filter(wins).collect();
        // Moves say nothing of the givens, so guesses that differ only there are one guess.
        let blanks = |guess: &str| -> Vec<u8> {
            guess.bytes().zip(&kept).filter(|(_, kept)| !**kept).map(|it| it.0).collect()
        };
        assert!(winners.iter().all(|it| blanks(it) == blanks(winners[0])), "{winners:?}\n{reply}");
        won += winners.len();
    }
    assert!(won > 100);
}

#[test]
fn copies_and_single_moves_earn_nothing() {
    let prompt = format!("Example: {EXAMPLE}\nAnswer: {EXAMPLE_SOLVED}\nNow solve {PUZZLE}");
    let mut rng = Rng::with_seed(23);
    for _ in 0..200 {
        let copies = [&prompt, PUZZLE, EXAMPLE_SOLVED, "r1c2=3", "r1c1=8"];
        let piece = |_| *rng.choice(copies.iter().chain(&WORDS[..20]).collect::<Vec<_>>()).unwrap();
        let reply = (0..8).map(piece).collect::<Vec<_>>().join("\n");
        assert_ne!(answer_to(&prompt, &reply), RIGHT, "{reply}");
    }
}
