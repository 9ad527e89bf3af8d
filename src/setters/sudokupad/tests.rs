use serde_json::{Value, json};

use crate::model::{Entry, Side};
use crate::rules;
use crate::setters::tests::{are_copies, digits, of_json, of_text, of_toml, unread};

const SOLUTION: &str = "1234341221434321";

/// A 4x4 with a 1 in its corner, `margin` cells in from the picture's edge, and these further keys.
fn object(margin: usize, keys: Value) -> Value {
    let side = 4 + 2 * margin;
    let mut cells = vec![vec![json!({}); side]; side];
    cells[margin][margin] = json!({"value": "1"});
    let region = |index: usize| -> Vec<_> {
        (0..4)
            .map(|at| [margin + index / 2 * 2 + at / 2, margin + index % 2 * 2 + at % 2])
            .collect()
    };
    let mut object = json!({"cells": cells, "regions": (0..4).map(region).collect::<Vec<_>>()});
    object.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    object
}

fn read(keys: Value) -> Entry {
    of_json(&object(0, keys)).unwrap()
}

fn is(entry: &Entry, keys: &str) -> bool {
    let mut expected = of_toml(&format!("size = 4\n{keys}")).unwrap().puzzle;
    expected.givens[0] = 1;
    are_copies(&entry.puzzle, &expected)
}

#[test]
fn givens_regions_cages_and_the_solution_are_read() {
    let entry = read(json!({
        "cages": [
            {"cells": [[0, 0], [0, 1]], "value": "3", "unique": true},
            {"cells": [[1, 0], [2, 1], [3, 1]], "value": "7", "sum": 7, "unique": false},
            {"value": "title: Small"},
            {"cells": [[2, 2]], "value": "FOGLIGHT"},
        ],
        "metadata": {"solution": SOLUTION, "antiking": true, "msgcorrect": "Well done"},
    }));
    let keys = "killer-cage = '3: r1c1 r1c2'\nsum = '7: r2c1 r3c2 r4c2'\nrules = 'anti-king'";
    assert!(is(&entry, keys) && entry.unread.is_empty());
    assert_eq!(entry.grid_on(Side::StoredSolution).unwrap().0, digits(SOLUTION));
    assert_eq!(entry.title.as_deref(), Some("Small"));
}

#[test]
fn a_cage_that_only_shows_a_number_is_a_killer_unless_the_text_or_the_solution_says_otherwise() {
    let with = |total: &str, metadata: Value| {
        read(json!({"cages": [{"cells": [[0, 0], [0, 1]], "value": total}], "metadata": metadata}))
    };
    let text = "Digits in a cage sum to its number.";
    assert!(is(&with("3", json!({"rules": text})), "killer-cage = '3: r1c1 r1c2'"));
    assert!(is(&with("3", json!({})), "killer-cage = '3: r1c1 r1c2'"));
    let broken = with("4", json!({"rules": text, "solution": SOLUTION}));
    assert!(is(&broken, "") && broken.has_unread_clue());
    assert!(with("3", json!({"rules": "A cage's sum has the remainder shown."})).has_unread_clue());
}

#[test]
fn a_stated_cage_that_the_stored_solution_breaks_is_kept_so_that_the_draft_fails() {
    let cages = json!([{"cells": [[0, 0], [0, 1]], "value": 4, "unique": true}]);
    let metadata = json!({"rules": "Cages show their sums.", "solution": SOLUTION});
    let entry = read(json!({"cages": cages, "metadata": metadata}));
    assert!(is(&entry, "killer-cage = '4: r1c1 r1c2'") && entry.unread.is_empty());
}

#[test]
fn drawings_in_a_margin_are_read_where_the_grid_is() {
    let keys = json!({
        "lines": [{"wayPoints": [[1.5, 1.5], [1.5, 2.5]], "color": "#cccf", "thickness": 19}],
        "underlays": [{"center": [1.5, 1.5], "width": 0.8, "height": 0.8, "rounded": true, "backgroundColor": "#0003"}],
        "overlays": [{"center": [0.5, 4.5], "text": 5}],
        "metadata": {"rules": "Thermos and sandwiches.", "author": "Ann"},
    });
    let entry = of_json(&object(1, keys)).unwrap();
    assert!(is(&entry, "thermometer = 'r1c1 r1c2'\nsandwich = '5: c4'") && entry.unread.is_empty());
    assert_eq!(entry.author.as_deref(), Some("Ann"));
}

#[test]
fn hidden_cages_are_diagonals_and_extra_regions() {
    let hidden = |cells: Value| json!({"cells": cells, "hidden": true, "unique": true});
    let line = |end: f64| json!([{"wayPoints": [[0.01, 0.01], [end, end]]}]);
    let cages = json!([hidden(json!([[0, 0], [1, 1], [2, 2], [3, 3]]))]);
    let entry = read(json!({"cages": cages, "lines": line(3.99)}));
    assert!(is(&entry, "rules = 'falling-diagonal'") && entry.unread.is_empty());
    assert_eq!(
        unread(&read(json!({"cages": cages, "lines": line(2.5)}))),
        ["the black line at r1c1"]
    );

    let group = |at: usize| {
        hidden((0..4).map(|it| json!([it / 2 * 2 + at / 2, it % 2 * 2 + at % 2])).collect())
    };
    let applied = |count| {
        rules::applied(&read(json!({"cages": (0..count).map(group).collect::<Vec<_>>()})).puzzle)
    };
    assert_eq!((applied(4), applied(1)), (vec!["disjoint"], vec!["extra-region"]));
}

#[test]
fn whatever_else_may_be_a_rule_is_unread() {
    for (keys, name) in [
        (json!({"overlays": [{"center": "r1c1"}]}), "drawing 1 of `overlays`"),
        (json!({"metadata": {"bgimage": "a.png"}}), "metadata `bgimage`"),
        (json!({"metadata": {"norowcol": true}}), "a grid without rows and columns"),
        (json!({"metadata": {"solution": "5123235115323215"}}), "digits other than 1 to 4"),
        (json!({"global": ["antiratio"]}), "global rule `antiratio`"),
        (json!({"novelty": 1}), "key `novelty`"),
    ] {
        assert_eq!(unread(&read(keys)), [name]);
    }
}

#[test]
fn a_margin_is_cut_from_the_grid_and_its_solution() {
    let rows =
        SOLUTION.as_bytes().chunks(4).map(|row| format!(".{}.", str::from_utf8(row).unwrap()));
    let solution = format!("......{}......", rows.collect::<String>());
    let entry = of_json(&object(1, json!({"metadata": {"solution": solution}}))).unwrap();
    assert!(is(&entry, ""));
    assert_eq!(entry.grid_on(Side::StoredSolution).unwrap().0, digits(SOLUTION));
}

#[test]
fn the_short_notation_is_read_bare_and_in_a_link() {
    let short = "{id:'a',ce:[[{v:1},,,],[,,,],[,,,],[,,,]],\
        re:[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],\
        [[2,2],[2,3],[3,2],[3,3]]],ca:[{ce:[[0,0],[0,1]],v:3,unique:t,fontC:#0,outlineC:00ff00}],\
        metadata:{t:'Ann\\'s, [1]:t',antiking:f,solution:1234341221434321}}";
    let payload = lz_str::compress_to_base64(short);
    for text in [short.into(), format!("ctc{payload}"), format!("sudokupad.app/scl{payload}")] {
        let entry = of_text(&text).unwrap();
        assert!(is(&entry, "killer-cage = '3: r1c1 r1c2'") && entry.unread.is_empty(), "{text}");
        assert_eq!(entry.title.as_deref(), Some("Ann's, [1]:t"));
        assert_eq!(entry.grid_on(Side::StoredSolution).unwrap().0, digits(SOLUTION));
    }
}

#[test]
fn the_compact_format_has_givens_rules_and_a_title() {
    // A 5 and five blanks, twelve times six blanks, and then 1, 0, 2.
    let board = format!("t{}B2", "o".repeat(12));
    let entry = of_text(&format!("https://sudokupad.app/scf{board}*xwtA%20**b*aAnn")).unwrap();
    assert_eq!(entry.puzzle.givens, digits(&format!("5{}1.2", ".".repeat(77))));
    assert_eq!(rules::applied(&entry.puzzle), ["diagonal", "windoku"]);
    assert_eq!(entry.title.as_deref(), Some("A *b"));
    assert_eq!(rules::applied(&of_text(&format!("scf{board}x")).unwrap().puzzle), ["diagonal"]);
    assert!(of_text("https://sudokupad.app/scftooo").unwrap_err().contains("24 cells, not 81"));
}
