use serde_json::{Value, json};

use crate::model::Entry;
use crate::setters::tests::{are_copies, of_json, of_text, of_toml, unread};

/// A 4x4 with its givens and boxes, and these further constraints.
fn object(cells: Value, constraints: Value) -> Value {
    let regions: Vec<_> = (0..16).map(|cell| cell / 8 * 2 + cell % 4 / 2).collect();
    let mut all = vec![json!({"type": 0}), json!({"type": 1, "regions": regions})];
    all.extend(constraints.as_array().unwrap().clone());
    json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": cells, "constraints": all}})
}

fn read(constraints: Value) -> Entry {
    of_json(&object(json!([]), constraints)).unwrap()
}

#[test]
fn each_constraint_is_the_rule_that_a_puzzle_file_states() {
    let outside =
        |kind: u16, at: u8| json!({"type": kind, "clues": [{"outerCell": at, "value": 3}]});
    let line = |kind: u16| json!({"type": kind, "lines": [[0, 1, 2]]});
    #[rustfmt::skip]
    let cases = [
        (json!({"type": 10}), "rules = ['falling-diagonal']"),
        (json!({"type": 11}), "rules = ['rising-diagonal']"),
        (json!({"type": 12}), "rules = ['anti-king']"),
        (json!({"type": 13}), "rules = ['anti-knight']"),
        (json!({"type": 14}), "rules = ['disjoint']"),
        (json!({"type": 15}), "rules = ['non-consecutive']"),
        (json!({"type": 16, "groups": [6, 24]}), "global-groups = '1 2 / 3 4: grid'"),
        (json!({"type": 100, "cells": [5]}), "even = 'r2c2'"),
        (json!({"type": 101, "cells": [5]}), "odd = 'r2c2'"),
        (json!({"type": 102, "cells": [5]}), "maximum = 'r2c2'"),
        (json!({"type": 103, "cells": [5]}), "minimum = 'r2c2'"),
        (json!({"type": 200, "clues": [{"edge": 9, "value": 2}]}), "difference = '2: r2c1 r2c2'"),
        (json!({"type": 201, "clues": [{"edge": 5, "value": 2}]}), "ratio = 'r1c2 r2c2'"),
        (json!({"type": 202, "clues": [{"edge": 1, "value": 5}], "negative": [5, 10]}),
            "xv = 'V: r1c1 r1c2'\nrules = ['negative-xv']"),
        (json!({"type": 300, "thermometers": [[2, 1, 0]]}), "thermometer = 'r1c3-r1c1'"),
        (json!({"type": 300, "thermometers": [[1, 4]], "slow": true}), "slow-thermometer = 'r1c2 r2c1'"),
        (json!({"type": 301, "cages": [{"cells": [1, 6], "value": 5}]}), "killer-cage = '5: r1c2 r2c3'"),
        (json!({"type": 302, "groups": [[0, 6]]}), "clone = 'r1c1 = r2c3'"),
        (json!({"type": 303, "clues": [{"corner": 7, "digits": [1, 2]}]}), "quadruple = '1 2: r1c2'"),
        (json!({"type": 304, "cages": [{"cells": [1, 6], "value": "23"}]}), "look-and-say = '23: r1c2 r2c3'"),
        (json!({"type": 305, "cells": [5, 6, 9, 10]}), "extra-region = 'r2c2..r3c3'"),
        (json!({"type": 306, "cells": [0, 1, 6]}), "counting-circles = 'r1c1 r1c2 r2c3'"),
        (json!({"type": 400, "lines": [[0, 1], [1, 6]]}), "renban = 'r1c1 r1c2 r2c3'"),
        (json!({"type": 401, "lines": [[0, 1]], "minDifference": 3}), "whisper = '3: r1c1 r1c2'"),
        (line(402), "palindrome = 'r1c1-r1c3'"),
        (line(403), "between-line = 'r1c1-r1c3'"),
        (line(404), "region-sum-line = 'r1c1-r1c3'"),
        (line(405), "sequence-line = 'r1c1-r1c3'"),
        (json!({"type": 406, "lines": [[0, 1, 2]], "groups": [10, 20]}), "group-line = '1 3 / 2 4: r1c1-r1c3'"),
        (line(407), "lockout = '2: r1c1-r1c3'"),
        (json!({"type": 408, "bulbsWithArrows": [{"bulbCells": [0], "arrows": [[0, 1, 2]]}]}), "arrow = 'r1c1-r1c3'"),
        (line(409), "double-arrow = 'r1c1-r1c3'"),
        (json!({"type": 500, "clues": [{"outerCell": 2, "diagonal": -1, "value": 5}]}), "little-killer = '5: r1c3 down-right'"),
        (outside(501, 6), "sandwich = '3: r1'"),
        (outside(502, 17), "x-sum = '3: right r2'"),
        (outside(503, 3), "skyscraper = '3: top c3'"),
        (outside(504, 31), "numbered-room = '3: bottom c1'"),
        (json!({"type": 600, "cells": [1]}), "row-indexer = 'r1c2'"),
        (json!({"type": 601, "cells": [1]}), "column-indexer = 'r1c2'"),
        (json!({"type": 12, "disabled": true}), ""),
        (json!({"type": 4000, "lightCells": [1]}), ""),
    ];
    for (constraint, keys) in cases {
        let (entry, expected) = (read(json!([constraint])), of_toml(&format!("size = 4\n{keys}")));
        assert_eq!(entry.unread, [], "{constraint}");
        assert!(are_copies(&entry.puzzle, &expected.unwrap().puzzle), "{constraint}");
    }
}

#[test]
fn code_drawings_and_whatever_is_not_known_are_unread() {
    let cases = [
        (json!({"type": 1000, "definition": {"name": "no roping"}}), "custom code `no roping`"),
        (json!({"type": 2000, "lines": [[{"x": 1, "y": 1}]]}), "a drawing"),
        (json!({"type": 777}), "constraint type 777"),
        (json!({"type": 402, "lines": [], "twice": true}), "key `twice` of constraint type 402"),
        (json!({"type": 12, "solverIgnored": true}), "a constraint that the solver ignores"),
    ];
    for (constraint, expected) in cases {
        assert_eq!(unread(&read(json!([constraint]))), [expected]);
    }
}

#[test]
fn the_setters_digits_are_the_stored_solution_once_they_fill_the_grid() {
    let cell = |(at, digit): (usize, u8)| json!({"value": digit - b'0', "given": at == 0});
    let cells: Vec<_> = "1234341221434321".bytes().enumerate().map(cell).collect();
    let whole = of_json(&object(json!(cells), json!([]))).unwrap();
    assert_eq!(whole.puzzle.given_cells().collect::<Vec<_>>(), [0]);
    assert!(whole.stored_solution.is_some() && whole.answer.is_none());
    let started = of_json(&object(json!(cells[..5]), json!([]))).unwrap();
    assert!(started.stored_solution.is_none() && started.answer.is_some());
}

#[test]
fn a_link_holds_the_same_puzzle() {
    let object = object(json!([{"value": 3, "given": true}]), json!([{"type": 13}]));
    let payload = lz_str::compress_to_encoded_uri_component(&object.to_string());
    let linked = of_text(&format!("https://sudokumaker.app/?puzzle={payload}")).unwrap();
    assert!(are_copies(&linked.puzzle, &of_json(&object).unwrap().puzzle));
}

#[test]
fn a_damaged_constraint_is_refused() {
    let cases = [
        json!({"type": 100, "cells": [16]}),
        json!({"type": 100, "cells": [-1]}),
        json!({"type": 200, "clues": [{"edge": 0}]}),
        json!({"type": 201, "clues": [{"edge": 1, "value": 0}]}),
        json!({"type": 300, "thermometers": [7]}),
        json!({"type": 501, "clues": [{"outerCell": 8, "value": 3}]}),
        json!({"cells": []}),
    ];
    for constraint in cases {
        assert!(of_json(&object(json!([]), json!([constraint]))).is_err(), "{constraint}");
    }
}
