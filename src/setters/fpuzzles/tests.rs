use serde_json::{Value, json};

use crate::io::input::ReadOptions;
use crate::model::{OUT_OF_RANGE, Source};
use crate::rules;
use crate::setters::from_json;
use crate::setters::tests::{are_copies, digits, fpuzzle, of_json, of_toml, unread};

/// An empty 4x4 whose first cells have these fields.
fn with_cells(cells: &[Value], keys: Value) -> Value {
    let mut object = fpuzzle(4, keys);
    for (at, cell) in cells.iter().enumerate() {
        object["grid"][at / 4][at % 4] = cell.clone();
    }
    object
}

#[test]
fn typed_digits_are_an_answer_in_progress_and_not_givens() {
    let cells = [json!({"value": 1, "given": true}), json!({"value": "2"}), json!({"given": true})];
    let entry = of_json(&with_cells(&cells, json!({"title": "Tiny"}))).unwrap();
    assert_eq!(entry.puzzle.givens, digits("1..............."));
    assert!(entry.puzzle.plain_boxes().is_some());
    assert_eq!(entry.title.as_deref(), Some("Tiny"));
    let typed = entry.answer.unwrap().attempt.unwrap();
    assert_eq!((typed.values, typed.in_progress), (digits("12.............."), true));
    assert!(of_json(&with_cells(&cells[..1], json!({}))).unwrap().answer.is_none());
}

#[test]
fn a_given_that_the_size_lacks_is_out_of_range() {
    let entry = of_json(&with_cells(&[json!({"value": 260, "given": true})], json!({}))).unwrap();
    assert_eq!((entry.puzzle.givens[0], entry.strays[0].text.as_str()), (OUT_OF_RANGE, "260"));
}

#[test]
fn a_stored_solution_is_read_in_each_of_its_forms() {
    let text = "1234341221434321";
    let words: Vec<String> = text.chars().map(String::from).collect();
    let stored = |keys| of_json(&fpuzzle(4, keys)).unwrap().stored_solution;
    for keys in [
        json!({"solution": digits(text)}),
        json!({"solution": words}),
        json!({"solution": text}),
        json!({"solution": words.join(", ")}),
        json!({"cage": [{"value": format!("solution: {text}")}]}),
    ] {
        assert_eq!(stored(keys).unwrap().attempt.unwrap().values, digits(text));
    }
    assert!(stored(json!({"solution": vec![0; 16]})).is_none());
    assert!(stored(json!({"solution": ".".repeat(16)})).is_none());
}

#[test]
fn regions_may_be_listed_only_where_they_leave_their_box() {
    let mut object = with_cells(&[json!({"givenPencilMarks": [1, 2]})], json!({}));
    object["grid"][0][2] = json!({"region": 0});
    object["grid"][1][1] = json!({"region": 1});
    let ours = of_toml("regions = 'aaab abbb ccdd ccdd'\ncandidates = '1 2: r1c1'").unwrap();
    assert!(are_copies(&of_json(&object).unwrap().puzzle, &ours.puzzle));
}

#[test]
fn a_prime_size_or_null_regions_make_a_latin_square() {
    for object in [fpuzzle(5, json!({})), with_cells(&vec![json!({"region": null}); 16], json!({}))]
    {
        assert_eq!(rules::applied(&of_json(&object).unwrap().puzzle), ["latin"]);
    }
}

#[test]
fn what_says_nothing_is_neither_a_rule_nor_unread() {
    let keys = json!({
        "author": "A", "ruleset": " ", "antiknight": false, "thermometer": [], "mystery": [],
        "disabledlogic": ["tuples"], "fogofwar": ["R1C1"], "highlightConflicts": true,
        "sandwichsum": [{"cell": "R0C1"}, {"cell": "R0C2", "value": "?"}],
        "xv": [{"cells": ["R1C1", "R1C2"], "value": ""}],
        "quadruple": [{"cells": ["R1C1", "R1C2", "R2C1", "R2C2"], "values": []}],
        "palindrome": [{"lines": [["R1C1"], []]}],
        "cage": [{"cells": ["R1C1"], "value": "FOGLIGHT"}, {"cells": [], "value": "title: T"}],
    });
    let cell =
        json!({"c": "#ffffff", "cArray": [], "centerPencilMarks": [1], "givenPencilMarks": null});
    let entry = of_json(&with_cells(&[cell], keys)).unwrap();
    assert!(entry.puzzle.plain_boxes().is_some());
    assert_eq!(unread(&entry), [""; 0]);
}

#[test]
fn whatever_may_stand_for_a_rule_is_listed_as_unread() {
    let pair = ["R1C1", "R1C2"];
    let cases = [
        (json!({"ruleset": "Fill in primes."}), "the sentence \"Fill in primes.\""),
        (json!({"cage": [{"value": "rules: Use primes."}]}), "the sentence \"Use primes.\""),
        (json!({"cage": [{"value": "antiknight: true"}]}), "metadata `antiknight`"),
        (json!({"mystery": true}), "key `mystery`"),
        (json!({"negative": ["mystery"]}), "negative rule `mystery`"),
        (json!({"line": [{"lines": [pair]}]}), "the black line at r1c1"),
        (
            json!({"line": [{"lines": [pair], "fromConstraint": "Renban"}]}),
            "the black line at r1c1",
        ),
        (json!({"cage": [{"cells": pair}]}), "the cage at r1c1"),
        (json!({"circle": [{"cells": pair}]}), "the white dot beside r1c1"),
        (json!({"rectangle": [{"cells": pair}]}), "the shape at r1c2"),
        (json!({"text": [{"cells": pair, "value": ">"}]}), "the sign beside r1c1"),
        (json!({"killercage": [{"cells": pair, "value": "<5"}]}), "value `<5` in `killercage`"),
        (json!({"killercage": [{"cells": pair, "unique": false}]}), "key `unique` in `killercage`"),
        (json!({"ratio": [{"cells": ["R0C1", "R0C2"]}]}), "`ratio` in the margin"),
        (
            json!({"lockout": [{"lines": [pair]}]}),
            "key `lockout`, whose gap is agreed only for 9x9",
        ),
        (
            json!({"arrow": [{"cells": ["R1C1"], "lines": []}]}),
            "the arrow at r1c1, which has no shaft",
        ),
        (
            json!({"arrow": [{"cells": ["R1C2", "R1C1"], "lines": [["R1C1", "R2C1"]]}]}),
            "the pill at r1c2, which may be read either way",
        ),
    ];
    for (keys, name) in cases {
        assert_eq!(unread(&of_json(&fpuzzle(4, keys)).unwrap()), [name]);
    }
    for (cell, name) in [
        (json!({"c": "#FF0000"}), "the red shading at r1c1"),
        (json!({"highlightArray": ["#FF0000"]}), "the red shading at r1c1"),
        (json!({"parity": "Odd"}), "cell key `parity`"),
    ] {
        assert_eq!(unread(&of_json(&with_cells(&[cell], json!({}))).unwrap()), [name]);
    }
}

#[test]
fn a_negative_rule_is_not_applied_beside_a_mark_that_was_not_understood() {
    let keys = json!({"xv": [{"cells": ["R1C1", "R1C2"], "value": "XV"}], "negative": ["xv"]});
    let entry = of_json(&fpuzzle(4, keys)).unwrap();
    assert!(entry.puzzle.rules.is_empty());
    assert_eq!(unread(&entry), ["value `XV` in `xv`", "negative rule `xv`"]);
}

#[test]
fn an_encoded_rule_accounts_for_its_own_picture_and_colour_only() {
    let with_line = |cells: [&str; 2]| {
        let line = json!([{"lines": [cells], "fromConstraint": "Renban"}]);
        of_json(&fpuzzle(4, json!({"renban": [{"lines": [["R1C1", "R1C2"]]}], "line": line})))
    };
    assert!(with_line(["R1C2", "R1C1"]).unwrap().unread.is_empty());
    assert_eq!(unread(&with_line(["R1C1", "R2C1"]).unwrap()), ["the black line at r1c1"]);

    let with_colour = |count| {
        let keys = json!({"extraregion": [{"cells": ["R1C1", "R1C2"]}]});
        of_json(&with_cells(&vec![json!({"c": "#A8A8A8"}); count], keys)).unwrap().unread.len()
    };
    assert_eq!([1, 2, 3].map(with_colour), [1, 0, 1]);
}

#[test]
fn a_flood_of_unknown_keys_makes_a_short_list() {
    let keys = (0..500).map(|number| (format!("key{number}"), json!(true))).collect();
    assert_eq!(of_json(&fpuzzle(4, Value::Object(keys))).unwrap().unread.len(), 21);
}

#[test]
fn a_bad_definition_is_refused_by_naming_the_part() {
    let cases = [
        (json!({"size": 99}), "`size` is 99, outside 4 to 25"),
        (json!({"size": 5}), "`grid` has 4 rows, not 5"),
        (json!({"grid": vec![vec![0; 4]; 4], "odd": []}), "r1c1 of `grid` is not an object"),
        (json!({"antiking": "yes"}), "`antiking` is neither true nor false"),
        (json!({"odd": 3}), "`odd` is not a list of objects"),
        (json!({"odd": [{}]}), "an entry of `odd` has no `cell`"),
        (json!({"odd": [{"cell": "A1"}]}), "has `A1`, which is not a cell"),
        (json!({"odd": [{"cell": "R0C1"}]}), "has r0c1, which is outside the grid"),
        (json!({"killercage": [{"cells": ["R1C1", "R1C5"]}]}), "has r1c5, which is outside"),
        (json!({"thermometer": [{"cells": ["R1C1", "R1C2"]}]}), "has no list of `lines`"),
        (json!({"ratio": [{"cells": ["R1C1"]}]}), "does not have two cells"),
        (json!({"ratio": [{"cells": ["R1C6", "R1C7"]}]}), "outside the grid"),
        (json!({"sandwichsum": [{"cell": "R0C0", "value": 3}]}), "not beside a row or a column"),
        (json!({"littlekillersum": [{"cell": "R0C1", "direction": "UL"}]}), "does not point into"),
        (
            json!({"littlekillersum": [{"cell": "R0C2", "direction": "DL", "cells": ["R1C2"]}]}),
            "not the diagonal it points along",
        ),
        (json!({"solution": "123"}), "`solution` has 3 cells, not 16"),
    ];
    for (keys, part) in cases {
        let message = of_json(&fpuzzle(4, keys)).unwrap_err();
        assert!(message.contains(part), "{message}");
    }
    let message = of_json(&with_cells(&[json!({"region": 1})], json!({}))).unwrap_err();
    assert_eq!(message, "the region at r1c1 has 5 cells, not 4");
}

#[test]
fn other_json_is_left_alone() {
    for other in [json!({"size": 4, "grid": vec![vec![0; 4]; 4]}), json!({"cells": 3}), json!([])] {
        assert!(from_json(&other, &Source::Memory, &ReadOptions::default()).is_none());
    }
}

#[test]
fn clues_that_the_editor_ignores_say_nothing() {
    let mut object = fpuzzle(
        9,
        json!({
            "killercage": [{"cells": ["R1C4", "R2C1"], "value": "FOGLIGHT"}],
            "littlekillersum": [{"cell": "R0C0", "direction": "DR", "value": "0"}],
        }),
    );
    object["grid"][0][0] = json!({"value": 5, "given": true, "givenPencilMarks": [1, 2]});
    let entry = of_json(&object).unwrap();
    assert!(entry.puzzle.as_classic().is_some() && entry.unread.is_empty());
}
