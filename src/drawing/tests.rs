use fastrand::Rng;

use super::*;
use crate::model::{Answer, Attempt, Cell, Colour, DrawnShape, Outline, Point, Polyline, Source};
use crate::rules::registry;

const GREY: Colour = Colour([0xCF; 3]);
const GREEN: Colour = Colour([0x67, 0xF0, 0x67]);
const PINK: Colour = Colour([0xF0, 0x67, 0xF0]);
const BLUE: Colour = Colour([0x2E, 0xCB, 0xFF]);

/// The centre of a cell that is written as a row and a column from 1: 23 is r2c3.
fn centre(cell: usize) -> Point {
    Point::centre_of(Cell::new(cell / 10 - 1, cell % 10 - 1))
}

fn among(cells: &[usize]) -> Point {
    Point::among(&cells.iter().map(|&it| centre(it)).collect::<Vec<_>>())
}

fn stroke(points: Vec<Point>, colour: Colour, has_head: bool) -> Mark {
    Mark::Line(Polyline { points, width: 0.1, colour, has_head })
}

fn line(cells: &[usize], colour: Colour) -> Mark {
    stroke(cells.iter().map(|&it| centre(it)).collect(), colour, false)
}

fn arrow(cells: &[usize]) -> Mark {
    stroke(cells.iter().map(|&it| centre(it)).collect(), GREY, true)
}

fn shape(outline: Outline, cells: &[usize], [width, height]: [f64; 2], fill: Colour) -> Mark {
    Mark::Shape(DrawnShape { outline, centre: among(cells), width, height, fill, border: GREY })
}

fn circle(cells: &[usize], width: f64, fill: Colour) -> Mark {
    shape(Outline::Round, cells, [width; 2], fill)
}

fn text(centre: Point, text: &str) -> Mark {
    Mark::Text { centre, text: text.into() }
}

fn cage(text: &str) -> Mark {
    Mark::Cage { cells: vec![Cell::new(0, 0), Cell::new(0, 1)], text: text.into() }
}

fn blank() -> Entry {
    Entry::new(Puzzle::boxed(BoxShape::CLASSIC, vec![0; 81]))
}

/// Each clue as a puzzle file writes it, and then what is unread.
fn told(mut entry: Entry) -> Vec<String> {
    recognise(&mut entry);
    let layout = &entry.puzzle.layout;
    let units = rules::applied(&Clues::new(layout.clone()).finish(Vec::new()));
    let clue = |it: &Arc<dyn Rule>| format!("{} {}", it.name(), written::write(&**it, layout));
    let unread = entry.unread.iter().map(|it| format!("? {}", it.name()));
    units
        .into_iter()
        .map(String::from)
        .chain(entry.puzzle.rules.iter().map(clue))
        .chain(unread)
        .collect()
}

fn read(text: &str, marks: &[Mark]) -> Vec<String> {
    told(Entry { rules_text: Some(text.into()), marks: marks.to_vec(), ..blank() })
}

#[test]
fn a_universal_look_needs_no_text_and_any_other_does() {
    let marks =
        [circle(&[11], 0.8, GREY), line(&[13, 11], GREY), cage("7"), line(&[91, 92], GREEN)];
    let expected =
        ["killer-cage 7: r1c1 r1c2", "thermometer r1c1 r1c2 r1c3", "? the green line at r9c1"];
    assert_eq!(read("", &marks), expected);
    assert_eq!(read("", &[cage("")]), ["? the cage at r1c1"]);
}

#[test]
fn a_branch_runs_from_its_bulb_and_a_pill_is_one_number() {
    let marks = [circle(&[11], 0.8, GREY), line(&[11, 13], GREY), line(&[22, 12], GREY)];
    assert_eq!(read("", &marks), ["thermometer r1c1 r1c2 r1c3", "thermometer r1c1 r1c2 r2c2"]);
    let pill = shape(Outline::Round, &[11, 12], [1.85, 0.85], Colour::WHITE);
    assert_eq!(read("", &[pill, arrow(&[12, 14])]), ["arrow r1c1 r1c2 = r1c3 r1c4"]);
    assert_eq!(read("", &[arrow(&[12, 14])]), ["? the arrow at r1c2"]);
}

#[test]
fn a_head_that_is_drawn_apart_makes_an_arrow() {
    let head = [(0.4, 2.35), (0.5, 2.5), (0.6, 2.35)].map(|it| Point::new(it.0, it.1));
    let marks = [
        circle(&[11], 0.8, Colour::WHITE),
        line(&[13, 11], GREY),
        stroke(head.into(), GREY, false),
    ];
    assert_eq!(read("", &marks), ["arrow r1c1 r1c2 r1c3"]);
}

#[test]
fn lines_go_by_their_colours_or_by_those_that_their_names_imply() {
    let marks = [line(&[11, 12], GREEN), line(&[21, 22], PINK), line(&[22, 23], PINK)];
    let expected = ["whisper 5: r1c1 r1c2", "renban r2c1 r2c2 r2c3"];
    let worded = "Neighbours on a green line have a difference of five or more; purple lines hold \
                  a run of consecutive digits.";
    assert_eq!(read(worded, &marks), expected);
    assert_eq!(read("German whispers and renban lines.", &marks), expected);
    let unread = ["? the sentence \"Red lines are palindromes.\"", "? the green line at r1c1"];
    assert_eq!(read("Red lines are palindromes.", &marks[..1]), unread);
}

#[test]
fn a_line_that_loops_or_branches_is_read_only_by_rules_that_allow_it() {
    let ring = [line(&[13, 14, 24, 23, 13], BLUE)];
    assert_eq!(read("Region sum lines.", &ring), ["region-sum-line r1c3 r2c3 r1c4 r2c4"]);
    assert_eq!(read("Palindromes.", &ring), ["? the blue line at r1c3"]);
}

#[test]
fn marks_between_cells_are_read_with_their_negative_rules() {
    let marks = [circle(&[11, 12], 0.3, Colour::WHITE), circle(&[21, 31], 0.3, Colour::BLACK)];
    let dots =
        "A white dot joins consecutive digits, while a black dot joins digits in a 1:2 ratio.";
    let read_dots = |more: &str| read(&format!("{dots} {more}"), &marks);
    assert_eq!(read_dots("Not all dots are given."), ["difference r1c1 r1c2", "ratio r2c1 r3c1"]);
    assert_eq!(
        read_dots("All black dots are given.")[2..],
        ["negative-ratio 2: grid except r1c1 r1c2 = r2c1 r3c1"]
    );
    assert_eq!(read_dots("All dots are given.").len(), 4);

    let marks = [text(among(&[11, 12]), "X"), text(among(&[21, 31]), "^")];
    let both = "Digits joined by X add to 10. The inequality sign points at the lower digit.";
    assert_eq!(read(both, &marks), ["xv X: r1c1 r1c2", "greater-than r3c1 > r2c1"]);
}

#[test]
fn numbers_outside_the_grid_mean_what_the_text_says() {
    let pointer = stroke(vec![Point::new(-0.3, 0.7), Point::new(0.0, 1.0)], Colour::BLACK, true);
    let marks = [text(Point::new(-0.5, 0.5), "40"), pointer, text(Point::new(2.5, 9.5), "12")];
    let expected = ["little-killer 40: r1c2 down-right", "x-sum 12: right r3"];
    assert_eq!(read("Little killer. X-sums.", &marks), expected);
    assert_eq!(read("", &marks), ["? the `40` beside r1c2", "? the `12` beside r3c9"]);
}

#[test]
fn a_cage_means_what_the_text_says() {
    let marks = [cage("12")];
    assert_eq!(read("Cages show their sums. Digits may repeat.", &marks), ["sum 12: r1c1 r1c2"]);
    let expected = ["killer-cage r1c1 r1c2", "product 12: r1c1 r1c2"];
    assert_eq!(read("Digits do not repeat in cages, which show their products.", &marks), expected);
}

#[test]
fn a_relation_that_is_worded_is_applied_along_its_line() {
    let read = read("Adjacent digits on a blue line sum to 17 or more.", &[line(&[11, 12], BLUE)]);
    assert_eq!(read, ["relation 8-9 9-8 9-9: r1c1 r1c2"]);
}

#[test]
fn regions_are_left_to_be_found_only_in_a_grid_that_has_none() {
    let text = "Divide the grid into nine regions of orthogonally connected cells. \
                Each row, column and region contains 1-9.";
    let puzzle = Clues::new(LayoutPlan::latin(9).unwrap().finish()).finish(Vec::new());
    let found = told(Entry { rules_text: Some(text.into()), ..Entry::new(puzzle) });
    assert_eq!(found, ["chaos-construction 9: grid"]);
    assert!(read(text, &[])[0].starts_with("? the sentence"));
}

#[test]
fn rules_that_are_only_worded_are_applied() {
    assert_eq!(read("Cells a king's or a knight's move apart must be different.", &[]).len(), 2);
    assert_eq!(read("Both main diagonals contain 1-9.", &[]), ["diagonal"]);
    assert_eq!(read("No two orthogonal neighbours may sum to 7.", &[]), ["negative-sum 7: grid"]);
}

#[test]
fn a_sentence_with_a_further_rule_is_unread_wherever_it_stands() {
    let marks =
        [circle(&[11], 0.8, Colour::WHITE), arrow(&[11, 13]), line(&[91, 92], GREEN), cage("9")];
    let known = [
        "Normal sudoku rules apply.",
        "Digits on an arrow sum to the digit in its circle.",
        "Adjacent digits on a green line differ by at least 5.",
        "Cages show their sums.",
        "The grid is covered in fog.",
        "Thanks for solving, and have fun!",
    ];
    assert_eq!(read(&known.join(" "), &marks).len(), 3);
    for further in [
        "Digits on an arrow must not sum to the digit in its circle.",
        "Digits on an arrow do not repeat.",
        "Adjacent digits differ by at least 2.",
        "Each cage hides one doubler.",
        "All cages have different sums.",
        "One clue is lying.",
        "The top row sums to the cage total.",
        "Normal sudoku rules do not apply.",
        "Place 0-8 in every row, column and box.",
        "The digit in r5c5 is odd.",
        "Every consecutive pair is marked with a white dot.",
        "Cells in the fog are even.",
        "Have fun, but no 5 may touch a 7.",
        "Keine Ziffer darf neben ihrem Doppelten stehen.",
        "Digits rise along a thermometer.",
    ] {
        for at in 0..=known.len() {
            let text = [&known[..at], &[further], &known[at..]].concat().join(" ");
            assert!(
                read(&text, &marks).contains(&format!("? the sentence \"{further}\"")),
                "{text}"
            );
        }
    }
}

#[test]
fn a_clue_that_the_stored_solution_breaks_was_misread() {
    let values = (0..81).map(|at| ((at / 9 * 3 + at / 27 + at % 9) % 9 + 1) as u8).collect();
    let attempt = Attempt { values, strays: Vec::new(), in_progress: false };
    let stored_solution = Some(Answer::new(Source::Memory, Ok(attempt)));
    let with = |total| {
        told(Entry {
            marks: vec![cage(total)],
            stored_solution: stored_solution.clone(),
            ..blank()
        })
    };
    assert_eq!(with("3"), ["killer-cage 3: r1c1 r1c2"]);
    assert_eq!(with("4"), ["? what looks like the cage at r1c1, which the stored solution breaks"]);
}

#[test]
fn the_sentence_that_each_convention_exports_states_its_rule_and_no_other() {
    let layout = Layout::boxed(BoxShape::CLASSIC);
    for (rule, convention) in registry::conventions().filter(|it| !it.1.says.is_empty()) {
        let sentence = convention
            .says
            .replace("COLOUR", "blue")
            .replace('#', "4")
            .replace("the N in", "the 9 in");
        let (statements, unread) = statements::read(&sentence, &layout);
        let names: BTreeSet<_> = statements.iter().map(|it| it.rule.name).collect();
        assert_eq!((Vec::from_iter(names), unread), (vec![rule.name], vec![]), "{sentence}");
    }
}

#[test]
fn a_drawing_or_a_text_past_its_limit_is_unread() {
    assert_eq!(read(&"Killer. ".repeat(3_000), &[]), ["? a rules text of more than 20000 bytes"]);
    assert!(read("", &vec![cage("3"); MOST_MARKS + 1])[0].starts_with("? a drawing of more than"));
}

#[test]
fn marks_at_random_under_every_sentence_never_panic() {
    let rng = &mut Rng::with_seed(1);
    let sentences: Vec<_> = registry::conventions()
        .map(|it| it.1.says.replace("COLOUR", "").replace('#', "3"))
        .collect();
    for _ in 0..300 {
        let point = |rng: &mut Rng| {
            let [row, column] =
                [(); 2].map(|()| f64::from(rng.i8(-3..8)) / 2.0 + f64::from(rng.u8(..8) / 7) * 6.2);
            Point::new(row, column)
        };
        let mark = |rng: &mut Rng| {
            let (colour, size) = (
                [GREY, Colour::WHITE, BLUE][rng.usize(..3)],
                [0.0, 0.3, 0.8, 1.0, 1.9, -4.0][rng.usize(..6)],
            );
            let outline = [Outline::Round, Outline::Square, Outline::Diamond][rng.usize(..3)];
            match rng.u8(..6) {
                0 => text(point(rng), ["3", "X", "<", "é"][rng.usize(..4)]),
                1 => Mark::Shape(DrawnShape {
                    outline,
                    centre: point(rng),
                    width: size,
                    height: 0.8,
                    fill: colour,
                    border: GREY,
                }),
                2 => Mark::Cage { cells: vec![Cell::new(rng.usize(..11), 0)], text: "2".into() },
                3 => line(&[11 + rng.usize(..3), 22, 21 + 10 * rng.usize(..2)], colour),
                _ => stroke((0..rng.usize(..4)).map(|_| point(rng)).collect(), colour, rng.bool()),
            }
        };
        let marks: Vec<_> = (0..12).map(|_| mark(rng)).chain([line(&[71, 99], PINK)]).collect();
        let text = [(); 3].map(|()| &*sentences[rng.usize(..sentences.len())]).join(" ");
        // No convention has a line that is not straight from cell to cell.
        assert!(read(&text, &marks).contains(&"? the magenta line at r7c1".to_owned()), "{text}");
    }
}

#[test]
fn the_words_of_a_rule_in_another_order_or_about_other_cells_are_unread() {
    let layout = Layout::boxed(BoxShape::CLASSIC);
    let is_read = |text: &str| statements::read(text, &layout).1.is_empty();
    for (usual, other) in [
        ("All Vs are given.", "All Vs are given, but not all Xs."),
        ("Not all dots are given.", "Not all given dots apply."),
        ("Digits do not repeat in cages.", "Digits do not repeat across cages."),
        ("Digits in a cage sum to its clue.", "Two of the digits in a cage sum to its clue."),
        ("Place 1-9 once in each row, column and box.", "Place 1-9 once in each row and column."),
        ("Grey circles contain odd digits.", "All odd digits are in grey circles."),
        ("Renban, for example 3-2-4.", "Renban, for example r1c1 is a 9."),
        ("Renban, for example 3, 2 and 4.", "Renban. For example, the four corners are even."),
        ("Renban, for example 3, 2 and 4.", "Renban. For example, no line contains a 9."),
        ("Renban, for example 7896.", "Renban, for example 8912."),
        ("X and V sum to 10 and 5 respectively.", "X and V sum to 5 and 10 respectively."),
        (
            "Purple lines hold a set of consecutive digits.",
            "Purple lines hold a unique set of consecutive digits.",
        ),
        (
            "Digits on a line are between the circles.",
            "Digits in the circles are between the digits on the line.",
        ),
        ("A line has the same sum as its circles.", "The sum on a line is between its circles."),
        (
            "Neighbours on a green line differ by 5 or more.",
            "Any two digits on a green line differ by 5 or more.",
        ),
        (
            "Neighbours on a green line differ by 5 or more.",
            "Digits next to a green line differ by 5 or more.",
        ),
    ] {
        assert_eq!([usual, other].map(is_read), [true, false], "{other}");
    }
}

#[test]
fn what_is_said_of_all_lines_holds_for_those_with_a_rule_of_their_own() {
    let clues =
        read("All lines are German whispers. Purple lines are renbans.", &[line(&[11, 12], PINK)]);
    assert_eq!(clues, ["whisper 5: r1c1 r1c2", "renban r1c1 r1c2"]);
}

#[test]
fn a_colour_that_the_text_gives_to_a_universal_look_leaves_the_other_colours_unread() {
    let thermometer =
        |row: usize, colour| [circle(&[row + 1], 0.8, colour), line(&[row + 1, row + 2], colour)];
    let marks = [thermometer(10, GREEN), thermometer(30, PINK)].concat();
    assert_eq!(
        read("Digits on green thermometers increase from the bulb.", &marks),
        ["thermometer r1c1 r1c2", "? the line with a bulb at r3c1"]
    );
}

#[test]
fn lines_that_meet_end_to_end_are_shown_so_that_they_stay_two() {
    for name in ["entropic-line", "renban", "palindrome"] {
        let mut clues = Clues::of(&blank().puzzle);
        let lines = ["r1c1 r2c2 r3c3 r4c4", "r4c4 r5c5 r6c6 r7c7"];
        for line in lines {
            written::read(registry::named(name).unwrap(), line, &mut clues).unwrap();
        }
        let shown = picture(&clues.finish(Vec::new()), |_| false).unwrap();
        let marks: Vec<_> = shown.marks.into_iter().map(|it| it.1).collect();
        assert_eq!(read(&shown.text, &marks), lines.map(|line| format!("{name} {line}")));
    }
}

#[test]
fn a_text_that_gives_an_editors_own_mark_another_meaning_is_unread() {
    let mut clues = Clues::of(&blank().puzzle);
    for (name, place) in
        [("difference", "r1c1 r1c2"), ("ratio", "r2c1 r2c2"), ("odd", "r3c1"), ("even", "r4c1")]
    {
        written::read(registry::named(name).unwrap(), place, &mut clues).unwrap();
    }
    let puzzle = clues.finish(vec![0; 81]);
    let is_read = |text: &str| {
        let told = told(Entry { rules_text: Some(text.into()), ..Entry::new(puzzle.clone()) });
        told.iter().all(|it| !it.starts_with('?'))
    };
    let white = "Digits joined by a white dot are consecutive";
    for (usual, other) in [
        (white, &*format!("{white} and have a sum of 9.")),
        (white, "Digits joined by a white dot are in a 1:2 ratio."),
        ("Grey circles contain odd digits.", "Grey circles contain even digits."),
        ("Grey squares contain even digits.", "Grey squares contain odd digits."),
    ] {
        assert_eq!([usual, other].map(is_read), [true, false], "{other}");
    }
}
