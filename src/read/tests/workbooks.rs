use super::write::xlsx;
use super::*;
use crate::model::Address;

#[test]
fn every_sheet_is_read_and_its_cells_have_addresses() {
    let list = fill("\n,puzzle,solution\n,$P,$S");
    let all = read(xlsx(&[
        ("Notes", "Hello"),
        ("List", &list),
        ("Grid", "\n,,1,,,4\n,,,4\n,,2,,,3\n,,,,2"),
    ]));
    assert_eq!(seen(&all), [PAIR, PUZZLE]);
    assert_eq!(all.said[0], "sheet `Notes` holds no grid");
    let cell = Address::SheetCell { sheet: "List".into(), row: 2, column: 1 };
    let block = Address::SheetBlock { sheet: "Grid".into(), row: 1, column: 2, width: 4 };
    assert_eq!(all.records[0].source, Source::Binary(cell));
    assert_eq!(all.records[1].source, Source::Binary(block));
}

#[test]
fn blank_edges_are_found_from_the_corner_or_from_borders() {
    assert_eq!(seen(&read(xlsx(&[("A", "1,,4\n,4\n2,,3")]))), ["1.4..4..2.3....."]);
    let bordered = "\n\n\n,,,~,~,~,~\n,,,~,4,~,~\n,,,2,~,~,3\n,,,~,~,2,~";
    assert_eq!(seen(&read(xlsx(&[("A", bordered)]))), [".....4..2..3..2."]);
}

#[test]
fn a_grid_kept_as_a_number_has_lost_digits() {
    let all = read(xlsx(&[("Bad", "puzzle\n=1234341221434320"), ("Good", &fill("$P"))]));
    assert_refused(&all, "scientific notation");
    assert_eq!(all.records.len(), 1);
}

#[test]
fn a_damaged_workbook_is_an_error() {
    assert_refused(&read(write::zip(&[("xl/workbook.xml", b"<workbook")])), "damaged");
}

#[test]
fn the_zero_that_a_program_saves_for_a_formula_is_no_blank() {
    let all = read(xlsx(&[("Good", &fill("$P")), ("Formulas", &"f,f,f,f\n".repeat(4))]));
    let is_unread =
        |it: &Record| it.entry.as_ref().map_or(true, |entry| entry.not_read().is_some());
    assert_eq!(all.records.iter().map(is_unread).collect::<Vec<_>>(), [false, true]);
}
