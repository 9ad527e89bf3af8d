use super::*;
use crate::model::{BoxShape, Excerpt, OUT_OF_RANGE, Places};
use crate::rules;
use crate::setters::tests::{are_copies, digits, of_toml, unread};

/// The line and the text that a record points at.
fn pointed_at(record: &Record, cell: usize) -> (u64, String) {
    let Source::Text(Excerpt { line, text, places, .. }) = &record.source else {
        panic!("no text")
    };
    let place = match places {
        Places::Each(places) => places[cell].start as usize..places[cell].end as usize,
        Places::Whole(place) => place.clone(),
        Places::Run(_) => panic!("a run"),
    };
    (*line, String::from_utf8_lossy(&text[place]).into())
}

#[test]
fn a_map_may_be_drawn_in_several_ways() {
    for map in [
        "'1....2....3....4'",
        "'1000 0200 0030 0004'",
        "'1 . . . . 2 . . . . 3 . . . . 4'",
        r#""1...\n.2..\n..3.\n...4""#,
        "'''\r\n  1...\r\n  .2..\r\n\r\n  ..3.\r\n  ...4\r\n'''",
        "\"\"\"\n1 _ | _ _\n_ 2 | _ _\n----+----\n_ _ | 3 _\n_ _ | _ 4\"\"\"",
    ] {
        let puzzle = of_toml(&format!("givens = {map}")).unwrap().puzzle;
        assert_eq!(puzzle.givens, digits("1....2....3....4"), "{map}");
        assert!(puzzle.plain_boxes().is_some());
    }
}

#[test]
fn digits_above_nine_are_letters_or_numbers_and_others_are_out_of_range() {
    let rest = "............\n".repeat(11);
    for (row, name) in [("1AcD........", "C"), ("1 10 12 13 . . . . . . . .", "12")] {
        let entry = of_toml(&format!("box = '4x3'\ngivens = '''\n{row}\n{rest}'''")).unwrap();
        assert_eq!(entry.puzzle.givens[..5], [1, 10, 12, OUT_OF_RANGE, 0]);
        assert_eq!((entry.symbols.name(12).as_str(), entry.strays[0].cell), (name, 3));
        assert_eq!(entry.puzzle.plain_boxes(), Some(BoxShape { rows: 4, columns: 3 }));
    }
}

#[test]
fn totals_are_a_list_in_reading_order_or_a_table() {
    let listed = "size = 4\nkiller-cage = ['3: r1c1 r1c2', 'r1c3 r1c4', '7: r2c1 r2c2']";
    let listed = of_toml(listed).unwrap().puzzle;
    for totals in
        ["totals = [3, 0, 7]", "totals = {a = 0, B = 7, b = 3}", "[totals]\nb=3\na=0\nB=7"]
    {
        let mapped = of_toml(&format!("cages = 'bbaa BB.. .... ....'\n{totals}")).unwrap();
        assert!(are_copies(&mapped.puzzle, &listed), "{totals}");
    }
}

#[test]
fn regions_replace_the_boxes_unless_a_box_is_named() {
    let units = |more| {
        let entry = of_toml(&format!("regions = 'aaab abbb ccdd ccdd'\n{more}"));
        entry.unwrap().puzzle.layout.units().len()
    };
    assert_eq!((units(""), units("box = '2x2'")), (12, 16));
}

#[test]
fn overlapping_grids_may_mark_their_gaps_or_leave_them_out() {
    for map in [
        "1...##\n....##\n......\n......\n##....\n##...2",
        "1...\n....\n......\n......\n  ....\n  ...2",
    ] {
        let keys = format!("size = 4\norigins = ['r1c1', 'r3c3']\ngivens = '''\n{map}'''");
        let puzzle = of_toml(&keys).unwrap().puzzle;
        assert_eq!(rules::applied(&puzzle), ["overlapping-grids"]);
        assert_eq!(
            (puzzle.givens[0], puzzle.givens[35], puzzle.layout.cells().count()),
            (1, 2, 28)
        );
    }
}

#[test]
fn marks_listed_apart_are_still_exempt_from_each_other() {
    let [apart, together] = ["['r1c1', 'r1c2']", "'r1c1 r1c2'"]
        .map(|cells| of_toml(&format!("minimum = {cells}")).unwrap().puzzle);
    assert!(are_copies(&apart, &together));
}

#[test]
fn a_solution_is_stored_and_what_is_not_understood_is_unread() {
    let entry = of_toml(
        "size = 4\ntitle = 'T'\nauthor = 'A'\nnotes = 'N'\nsolution = '1234341221434321'\n\
         rules = ['anti-queen']\nrules-text = 'Normal sudoku rules apply.'\nthermomter = 'r1c1 r1c2'",
    )
    .unwrap();
    let parts = unread(&entry);
    assert!(parts[0].starts_with("rule `anti-queen` (did you mean `anti-king`? The others are "));
    assert!(parts[0].contains("windoku"));
    assert_eq!(parts[1..], ["key `thermomter` (did you mean `thermometer`?)"]);
    assert_eq!(entry.title.as_deref(), Some("T"));
    assert_eq!(entry.stored_solution.unwrap().attempt.unwrap().values, digits("1234341221434321"));
}

#[test]
fn a_file_of_a_newer_format_or_none_is_refused_clearly() {
    let message = read("sudoku-format = 2\ngivens = 5").entry.unwrap_err();
    assert!(message.contains("format 2") && message.contains("newer release"), "{message}");
    let forgotten = "cages = 'aa.. .... .... ....'\ntotals = [3]";
    assert!(is_one(forgotten));
    assert!(read(forgotten).entry.unwrap_err().contains("`sudoku-format = 1`"));
    assert!(!is_one("[package]\nname = 'x'\nrules = []") && !is_one("givens = '1234'"));
}

#[test]
fn a_bad_definition_is_refused_by_naming_the_part() {
    let cages = "cages = 'aabb .... .... ....'";
    for (keys, part) in [
        ("size = ", "not TOML"),
        ("title = “T”", "straight quotation marks"),
        ("size = '9'", "`size` takes a whole number"),
        ("size = 3", "`size` gives the size 3, outside 4 to 25"),
        ("size = 7", "size 7 has no boxes"),
        ("size = 6\nbox = '2x2'", "boxes of 2x2 do not hold 6 digits"),
        ("box = 'big'", "`box` takes rows x columns"),
        ("box = '2x2'\nrules = 'latin'", "a `latin` square has no `box`"),
        ("origins = 'r2c2 r5c5'", "count from r1c1"),
        ("origins = 'r1c1'\nrules = 'samurai'", "not both"),
        ("givens = '''\n....\n....\n....'''", "`givens` has 3 rows, not 4"),
        ("givens = '''\n....\n...\n....\n....'''", "row 2 of `givens` has 3 cells, not 4"),
        ("givens = '...............'", "`givens` has 15 cells, not 16"),
        ("size = 4\norigins = 'r1c1 r2c2'\ngivens = '....1....................'", "marks r1c5"),
        ("regions = 'aaaa abbb ccdd ccdd'", "region `a` has 5 cells, not 4"),
        (cages, "`cages` needs `totals`"),
        ("totals = [1]", "`totals` needs `cages`"),
        (&format!("{cages}\ntotals = [3]"), "`totals` has 1 numbers for 2 cages"),
        (&format!("{cages}\ntotals = {{a = 3}}"), "lacks cage `b`"),
        (&format!("{cages}\ntotals = {{a = 3, b = 7, c = 1}}"), "has `c`, which is not in `cages`"),
        ("odd = 3", "`odd` takes text"),
        ("odd = 'a1'", "in `odd`, `a1` is not a cell"),
        ("odd = 'r0c1'", "`r0c1` is not a cell"),
        ("odd = 'r10c1'", "r10c1 is outside the grid"),
        ("odd = '3: r1c1'", "takes no value"),
        ("odd = ''", "has no cells"),
        ("odd = 'r1c1..r200c200'", "more than 10000 cells"),
        ("sum = 'r1c1'", "starts with its number"),
        ("sum = 'ten: r1c1'", "`ten` is not a whole number"),
        ("extra-region = 'r2c2-r4c4'", "a block is r2c2..r4c4"),
        ("thermometer = 'r1c1 r1c4'", "a straight run is r1c1-r1c4"),
        ("thermometer = 'r1c1-r2c4'", "not a straight run"),
        ("thermometer = 'r1c1'", "only one cell"),
        ("difference = 'r1c1-r1c3'", "exactly two cells"),
        ("xv = 'r1c1 r1c2'", "`X:` or `V:`"),
        ("clone = 'r1c1 = r2c4 r2c5'", "differ in length"),
        ("arrow = 'r1c1 r1c2 = r5c5'", "does not touch its bulb"),
        ("quadruple = '1: r1c1-r1c4'", "a 2x2 block"),
        ("x-sum = '9: r1'", "`left r3`"),
        ("little-killer = '9: r1c1'", "a direction"),
    ] {
        let message = of_toml(keys).unwrap_err();
        assert!(message.contains(part), "{keys}: {message}");
    }
}

#[test]
fn a_record_points_at_its_givens_or_at_the_part_at_fault() {
    let good =
        "# é\nsudoku-format = 1\ngivens = '''\r\n1 . . .\r\n. 2 . .\n. . . .\n. . . .\n'''\n";
    assert_eq!(pointed_at(&read(good), 5), (3, "2".into()));
    assert_eq!(pointed_at(&read(&good.replace(". 2", "2")), 0), (5, "2 . .".into()));
    let killer = "sudoku-format = 1\ncages = 'aabb .... .... ....'\ntotals = [3, 7]";
    assert_eq!(pointed_at(&read(killer), 2), (2, "b".into()));
    let unmapped = "sudoku-format = 1\ntitle = 'A'\nodd = 'r1c1'\neven = 'r1c1'\nauthor = 'B'";
    assert_eq!(pointed_at(&read(unmapped), 0), (3, "odd = 'r1c1'\neven = 'r1c1'".into()));
    let bad_clue = format!("{good}odd = [\n  'r1c1',\n  'r1c9',\n]");
    assert_eq!(pointed_at(&read(&bad_clue), 0), (11, "'r1c9'".into()));
}
