//! Long inputs: skeletons, headers, long lines and long stacks of rows.

use super::*;
use crate::model::{Places, Source};
use crate::read::collect::collect;
use crate::read::{ByteSource, InputFormat};

fn document(text: &str) -> Document<'_> {
    open(text.as_bytes(), &ReadOptions::default()).unwrap()
}

#[test]
fn ordinary_records_get_a_skeleton() {
    for record in [
        format!("{PUZZLE}\r\n"),
        format!("{SMALL}\n"),
        format!("  {PUZZLE}\tname\n"),
        format!("0123456789ab {PUZZLE}  2.6\n"),
        format!("{PUZZLE}:1:{SOLVED}\n"),
        format!("{}\n", PUZZLE.replace('.', "_")),
        fill(&rows("@@@@@@@@@"), PUZZLE, "."),
        fill(&format!("Grid 01\n{}", rows("@ @ @ @ @ @ @ @ @")), PUZZLE, "0"),
    ] {
        assert!(document(&format!("A title\n{}", record.repeat(90))).forget_skeleton(), "{record}");
    }
}

#[test]
fn a_line_format_has_a_header_and_a_block_format_has_none() {
    let header = |text: &str| document(text).header;
    assert_eq!(header(&format!("# easy\r\n{PUZZLE}\r\n")), Some(b"# easy\r\n".to_vec()));
    assert_eq!(header(&fill(&rows("@@@@@@@@@"), PUZZLE, ".")), None);
}

#[test]
fn one_long_line_of_grids_is_read_in_parts_with_short_excerpts() {
    let list = format!("[{}]", fill(&["[@,@,@,@,@,@,@,@,@]"; 9].join(","), PUZZLE, "0"));
    for (item, separator) in [(list.as_str(), ", "), (PUZZLE, " ")] {
        let text = format!("é\né = [{}]\n{OTHER}", vec![item; 900].join(separator));
        let reading = read(&text);
        assert_eq!(reading.grids(), [vec![PUZZLE; 900], vec![OTHER]].concat());
        let Source::Text(excerpt) = &reading.records[800].source else { panic!() };
        assert_eq!((excerpt.line, excerpt.skipped), (2, 5 + 800 * (item.len() + separator.len())));
        assert_eq!(&excerpt.text[..], item.as_bytes());
    }
}

#[test]
fn a_long_stack_of_rows_stays_in_step_past_a_short_grid() {
    for (row_end, grid_end) in [("", ""), ("", "\n"), ("\n", "\n"), ("\n", "\n\n"), ("", "Grid\n")]
    {
        let block = |grid| fill(&banded("@@@@@@@@@", row_end), grid, ".") + grid_end;
        let grids: Vec<&str> = [PUZZLE, OTHER, SOLVED].into_iter().cycle().take(150).collect();
        let mut blocks: Vec<String> = grids.iter().map(|grid| block(grid)).collect();
        blocks[71].drain(..10);
        let mut expected = grids;
        expected[71] = "!8 rows, one short";
        assert_eq!(read(blocks.concat()).grids(), expected, "{row_end:?} {grid_end:?}");
    }
}

#[test]
fn a_fault_points_at_its_row() {
    let text =
        "Title\n".to_owned() + &fill(&rows("  @@@@@@@@@"), SOLVED, "").replace("2968", "29968");
    let Source::Text(excerpt) = read(text).records.remove(0).source else { panic!() };
    assert_eq!((excerpt.line, excerpt.places), (2, Places::Whole(14..24)));
}

fn survives_mangling(rounds: u64) {
    let templates = [
        rows("@@@@@@@@@"),
        banded("№ | @ @ @ | @ @ @ | @ @ @ |", "  +-------+\n"),
        rows("║ @ │ @ │ @ ║ @ │ @ │ @ ║ @ │ @ │ @ ║"),
        format!("x = [[\n{}], []]\n", rows("[@,@,@,@,@,@,@,@,@], # №")),
        format!("[{}]\n", rows("@ @ @ @ @ @ @ @ @;")),
        format!("{}:1:{SOLVED}\n{SMALL}\n", "@".repeat(81)),
    ];
    let scraps = [
        "\n", "\n\n", " ", "\t", "[", "]", "(", "\"", ",", "|", "#", "/*", "...", "…", "**5**",
        "-1", "42", "\\boxed{", "}", "\x1b[1m", "<td>", "５", "+", ":", "Row 1:", SMALL, "\r",
        "&nbsp;",
    ];
    let mut without_records = 0;
    for seed in 0..rounds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let template = rng.choice(&templates).unwrap();
        let mut text =
            fill(template, PUZZLE, rng.choice([".", " ", "0"]).unwrap()).repeat(2).into_bytes();
        for _ in 0..rng.usize(1..12) {
            let start = rng.usize(..=text.len());
            let longest = rng.choice([0, 1, 3, 40]).unwrap();
            let end = text.len().min(start + rng.usize(..=longest));
            text.splice(start..end, rng.choice(scraps).unwrap().bytes());
        }
        let options = ReadOptions { format: Some(InputFormat::Blocks), ..ReadOptions::default() };
        let all = collect(ByteSource::Stream(Box::new(&text[..])), &options);
        without_records += u64::from(all.records.is_empty() && all.errors.is_empty());
    }
    // The run refuses those few, as it does any input with no record.
    assert!(without_records * 100 <= rounds, "{without_records} of {rounds}");
}

#[test]
fn mangled_text_gives_records_with_sound_places_or_an_error() {
    survives_mangling(100);
}

#[test]
#[ignore = "slow unless optimised"]
fn much_mangled_text_gives_records_with_sound_places_or_an_error() {
    survives_mangling(5_000);
}
