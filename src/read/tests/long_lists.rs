//! Items that repeat a model are read as if each had been parsed.

use std::ops::ControlFlow;

use fastrand::Rng;

use super::{PUZZLE, SOLUTION};
use crate::io::pieces::{Buffers, Item, Pace};
use crate::read::{self, ByteSource, ReadOptions};

/// What opens a list, an item, what parts two items, and what closes the list.
const LISTS: [[&str; 4]; 9] = [
    ["[", r#"{"id":$N,"name":"$W","puzzle":"$P","solution":"$S"}"#, ",", "]"],
    [
        "{\n \"levels\": [\n",
        "  {\n   \"id\": $N,\n   \"title\": \"é $W\",\n   \"grid\": \"$P\"\n  }",
        ",\n",
        "\n ]\n}",
    ],
    [
        "{\"pack\": \"One\", \"puzzles\": [",
        r#"{"title": "$W of the long summer holidays", "grid": "$P"}"#,
        ", ",
        "], \"variant\": \"diagonal\"}",
    ],
    ["<games>\n", r#"  <game id="$N" name="$W" puzzle="$P" solution="$S"/>"#, "\n", "\n</games>"],
    [
        "<games>",
        "<game><name>$W</name><puzzle>$P</puzzle><answer>$S</answer></game>",
        "",
        "</games>",
    ],
    ["puzzles:\n", "- id: $N\n  name: $W\n  puzzle: '$P'\n  solution: \"$S\"", "\n", "\n"],
    ["", "[[games]]\nid = $N\nname = \"$W\"\npuzzle = \"$P\"\nsolution = \"$S\"", "\n\n", "\n"],
    [
        "export const levels = [\n",
        "  { id: $N, name: '$W', puzzle: '$P', solution: '$S' }",
        ",\n",
        "\n];\n",
    ],
    ["<games>\n", "  <puzzle>$P</puzzle>          <solution>$S</solution>", "\n", "\n</games>"],
];
/// Each makes a text longer than the shortest one that has its repeats cut out.
const ITEMS: usize = 2300;

fn item(template: &str, number: usize, rng: &mut Rng) -> String {
    let odd = |rng: &mut Rng, usual: &str, others: &[&str]| {
        let is_odd = number > 200 && rng.usize(..150) == 0;
        (if is_odd { rng.choice(others).unwrap() } else { usual }).to_owned()
    };
    let name = ["easy", "quite hard", "Level 12"][rng.usize(..3)];
    let puzzle = odd(rng, PUZZLE, &["1..4.4..2..3..2", "1..4.4..2..3..2x", "11.4.4..2..3..2.", ""]);
    let answer = odd(rng, SOLUTION, &["1111111111111111", "none", PUZZLE]);
    template
        .replace("$N", &number.to_string())
        .replace("$W", &odd(rng, name, &["killer", "a &amp; b", "4321214334121234", ""]))
        .replace("$P", &puzzle)
        .replace("$S", &answer)
}

/// Each record in full, and how many went straight to the sieve.
fn read_all(text: &str) -> (Vec<String>, usize) {
    let (mut all, mut sieved) = (Vec::new(), 0);
    read::open(
        ByteSource::Stream(Box::new(text.as_bytes())),
        &ReadOptions::default(),
        &mut |_, document| {
            let (document, mut buffers) = (document.unwrap(), Buffers::default());
            while let Some(batch) = document.next(Pace::ALONE, &mut buffers) {
                for item in batch.items {
                    let records = match item {
                        Item::Record(record) => vec![*record],
                        Item::Grids(grids) => {
                            let records =
                                Vec::from_iter((0..grids.signs.len()).map(|it| grids.record(it)));
                            assert_eq!(grids.line(0), records[0].source.line());
                            sieved += records.len();
                            records
                        }
                        _ => continue,
                    };
                    all.extend(records.iter().map(|it| {
                        let entry = it.entry.as_ref().ok();
                        let (answer, unread) =
                            (entry.map(|it| &it.answer), entry.map(|it| &it.unread));
                        format!("{} {:?}", super::show(it), (&it.label, &it.source, answer, unread))
                    }));
                }
                all.extend(batch.error.map(|error| error.to_string()));
            }
            ControlFlow::Continue(())
        },
    );
    (all, sieved)
}

#[test]
fn a_long_list_gives_the_records_that_parsing_all_of_it_does() {
    let (rng, mut sieved_lists) = (&mut Rng::with_seed(1), Vec::new());
    for (index, [open, template, between, close]) in LISTS.into_iter().enumerate() {
        let items: Vec<_> = (0..ITEMS).map(|number| item(template, number, rng)).collect();
        let list = [open, &items.join(between), close].concat();
        // With no item in the head, there is no model. The second line is too long to be shown.
        let [(fast, sieved), (plain, unsieved)] =
            [1, 33 << 10].map(|width| read_all(&format!("{}\n{list}", " ".repeat(width))));
        assert_eq!((fast.len(), unsieved), (plain.len(), 0), "{template}");
        assert!(plain.len() >= ITEMS, "{template}");
        fast.iter().zip(&plain).for_each(|(fast, plain)| assert_eq!(fast, plain));
        sieved_lists.extend((sieved > ITEMS / 4).then_some(index));
    }
    assert_eq!(sieved_lists, [0, 1, 3, 4, 5, 6, 7], "a rule or a second list needs the plain way");
}

#[test]
fn items_in_a_comment_are_not_records() {
    let items = format!("<game puzzle='{PUZZLE}' solution='{SOLUTION}'/>\n").repeat(ITEMS / 2);
    let (all, _) = read_all(&format!("<games>\n{items}<!--\n{items}-->\n</games>"));
    assert_eq!(all.len(), ITEMS / 2);
}
