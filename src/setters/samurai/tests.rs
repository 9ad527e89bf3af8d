use super::*;
use crate::model::{Excerpt, Source};
use crate::setters::tests::of_file;

/// Some digits and blanks, with 0 in the gaps.
fn values() -> Vec<u8> {
    let value = |at: usize| if is_cell(at / SIDE, at % SIDE) { (at * 7 % 20) as u8 } else { 0 };
    (0..SIDE * SIDE).map(value).map(|value| if value > 9 { 0 } else { value }).collect()
}

fn rows(blank: &str, gap: &str, between: &str) -> Vec<String> {
    let mark = |(at, value): (usize, u8)| match value {
        _ if !is_cell(at / SIDE, at % SIDE) => gap.into(),
        0 => blank.into(),
        digit => digit.to_string(),
    };
    let marks: Vec<String> = values().into_iter().enumerate().map(mark).collect();
    marks.chunks(SIDE).map(|row| row.join(between)).collect()
}

fn read(text: &str) -> Vec<Result<Vec<u8>, String>> {
    let records = of_file(text, &ReadOptions::default()).expect("a samurai");
    records
        .into_iter()
        .map(|record| record.entry.map(|entry| entry.puzzle.givens).map_err(|it| it.to_string()))
        .collect()
}

#[test]
fn gaps_may_be_spaces_fillers_or_left_out() {
    let styles = [
        (".", " ", ""),
        (".", "", ""),
        (".", "#", ""),
        (".", "#", " "),
        ("0", "0", " "),
        (".", ".", ""),
        ("0", "x", " | "),
        ("", "", ","),
    ];
    for (blank, gap, between) in styles {
        let rows = rows(blank, gap, between);
        let banded: Vec<String> = rows.chunks(3).map(|band| band.join("\r\n")).collect();
        for text in [rows.join("\n"), banded.join("\r\n\r\n"), banded.join("\n---+---\n")] {
            let twice = format!("Samurai number 1\n{text}\n\n# another one\n{text}\n");
            assert_eq!(read(&twice), [Ok(values()), Ok(values())], "{text}");
        }
    }
}

#[test]
fn a_samurai_may_be_one_line() {
    for gap in ["#", ""] {
        let line = rows(".", gap, "").concat();
        assert_eq!(read(&format!("{line}\n{line}")), [Ok(values()), Ok(values())]);
    }
}

#[test]
fn each_cell_knows_its_place() {
    let text = format!("A title\n{}", rows(".", " ", " ").join("\n"));
    let record = of_file(&text, &ReadOptions::default()).unwrap().remove(0);
    let Source::Text(Excerpt { line: 2, text, places: Places::Each(places), .. }) = record.source
    else {
        panic!("no places")
    };
    for (place, value) in places.into_iter().zip(values()).filter(|&(_, value)| value > 0) {
        assert_eq!(text[place.start as usize..place.end as usize], [b'0' + value]);
    }
}

#[test]
fn a_damaged_samurai_is_named_and_costs_no_other() {
    type Damage = fn(&mut Vec<String>);
    let cases: [(&str, Damage, &str); 4] = [
        (" ", |rows| rows[1].push('1'), "row 2 of the samurai has 19 cells, not 18"),
        ("#", |rows| rows[7].truncate(18), "row 8 of the samurai has 18 cells, not 21"),
        (" ", |rows| rows.truncate(20), "a samurai has 21 rows, not 20"),
        (
            "#",
            |rows| rows[0].replace_range(10..11, "5"),
            "row 1 of the samurai has a digit in a gap, outside all five grids",
        ),
    ];
    for (gap, damage, message) in cases {
        let mut damaged = rows(".", gap, "");
        damage(&mut damaged);
        let text = format!("{}\n\n{}", damaged.join("\n"), rows(".", gap, "").join("\n"));
        assert_eq!(read(&text), [Err(message.into()), Ok(values())]);
    }
}

#[test]
fn a_21x21_sudoku_and_a_stack_of_9x9_grids_are_not_samurai() {
    let symbols = b"123456789ABCDEFGHIJKL";
    let mark = |at: usize| if at.is_multiple_of(5) { symbols[at * 2 % 21] as char } else { '.' };
    let rows: Vec<String> =
        (0..21).map(|row| (row * 21..row * 21 + 21).map(mark).collect()).collect();
    for text in [rows.join("\n"), rows.concat(), "123456789\n".repeat(27)] {
        assert!(!is_drawn(&text, &ReadOptions::default()), "{text}");
    }
}
