use crate::model::{BoxShape, OUT_OF_RANGE};
use crate::setters::is_puzzle;
use crate::setters::tests::{FINISHED, are_copies, digits, of_text, of_toml};

#[test]
fn letters_skip_cells_and_numbers_fill_them() {
    for id in ["2x2:4a1_2k3", "2:4a1_2k3", "2x2r2db:4a1_2k3", "2x2md4:4a1_2k3"] {
        assert_eq!(of_text(id).unwrap().puzzle.givens, digits("4.12...........3"), "{id}");
    }
    let tall = of_text("4x3:12_11zzzzzl").unwrap().puzzle;
    assert_eq!(tall.plain_boxes(), Some(BoxShape { rows: 4, columns: 3 }));
    assert_eq!(tall.givens[..3], [12, 11, 0]);
    assert_eq!(of_text("2x2:5o").unwrap().puzzle.givens[0], OUT_OF_RANGE);
}

#[test]
fn walls_enclose_regions_and_cages() {
    // Edges row by row are `..| |.. .|. .|.`, and column by column `.|. ||. ||. .|.`.
    let walls = "b_cbba_a_ba";
    let map = "'aaab abbb ccdd ccdd'";
    let cases = [
        (format!("4j:p,{walls}"), format!("regions = {map}")),
        (format!("2x2jx:p,{walls}"), format!("regions = {map}\nrules = 'diagonal'")),
        (format!("2x2k:p,{walls},10b9d8a7e"), format!("cages = {map}\ntotals = [10, 9, 8, 7]")),
    ];
    for (id, ours) in cases {
        assert!(are_copies(&of_text(&id).unwrap().puzzle, &of_toml(&ours).unwrap().puzzle), "{id}");
    }
}

#[test]
fn the_count_of_edges_decides_what_z_stands_for() {
    // Each row is a region: 30 open edges, and then 31 walls.
    for open in ["ze", "zd"] {
        let puzzle = of_text(&format!("6j:zj,{open}{}", "_".repeat(30))).unwrap().puzzle;
        assert_eq!(crate::rules::applied(&puzzle), ["latin"]);
    }
}

#[test]
fn a_bad_id_is_refused_by_naming_the_part() {
    for (id, part) in [
        ("3x3#12345", "seed"),
        ("2x2:o", "clues cover 15 cells, not 16"),
        ("2x2:q", "clues cover more than 16 cells"),
        ("2x2:p,a", "more parts"),
        ("2x2:o99999999999", "too large"),
        ("2x2:oQ", "the character `Q`"),
        ("4j:p", "lacks its regions"),
        ("4j:p,a", "do not fit"),
        ("4j:p,x", "has 16 cells, not 4"),
        ("2x2k:p,x,p", "the cage at r1c1 has 0 totals"),
        ("6x6:a", "the size is 36"),
    ] {
        let message = of_text(id).unwrap_err();
        assert!(message.contains(part), "{id}: {message}");
    }
}

#[test]
fn a_label_before_an_ordinary_grid_is_not_an_id() {
    let with_blanks = |blank: &str| FINISHED.replace(['1', '2', '3'], blank);
    for label in ["3", "9x9", "3x3"] {
        for grid in [FINISHED.into(), with_blanks("_"), with_blanks("x"), with_blanks(".")] {
            assert!(!is_puzzle(&format!("{label}:{grid}")), "{label}:{grid}");
        }
    }
    assert!(!is_puzzle("12:30pm") && !is_puzzle("9x9: easy puzzles"));
}

#[test]
fn a_drawn_jigsaw_has_the_regions_of_its_walls() {
    use crate::io::input::ReadOptions;
    use crate::setters::tests::{are_copies, of_file, of_toml};

    let drawing = "\
1   .   . | 4
  +-------+
. | .   2 | .
--+   +---+
.   . | .   .
------+------
.   .   .   .
";
    let read = |text: &str| of_file(text, &ReadOptions::default()).map(|mut it| it.remove(0).entry);
    let maps = "givens = '''\n1..4\n..2.\n....\n....'''\nregions = '''\nAAAB\nACCB\nCCBB\nDDDD'''";
    let expected = of_toml(maps).unwrap().puzzle;
    for text in [drawing.into(), format!("Mine\r\n\r\n{}", drawing.replace('\n', "\r\n"))] {
        assert!(are_copies(&read(&text).unwrap().unwrap().puzzle, &expected));
    }
    let marked = drawing.replace(". | .   2", ". | _   2").replace(".   . | .", ".   _ | _");
    let marked = marked.replace("\n.   .   .   .", "\n_   .   .   _");
    assert_eq!(
        crate::rules::applied(&read(&marked).unwrap().unwrap().puzzle),
        ["jigsaw", "diagonal"]
    );
    assert!(read(&drawing.replace("2 |", "2  ")).unwrap().unwrap_err().contains("8 cells"));
    assert!(read(&drawing.repeat(2)).unwrap().unwrap_err().contains("only that one grid"));
    assert!(
        read("1   . | .   4\n\n.   . | 2   .\n------+------\n.   . | .   .\n\n.   . | .   .")
            .is_none()
    );
}
