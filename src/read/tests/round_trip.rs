//! Random grids, written in every structured format, are read back as they were.

use fastrand::Rng;

use super::{line, read, seen, write};
use crate::model::BoxShape;

struct Set {
    size: usize,
    puzzles: Vec<Vec<u8>>,
    answers: Vec<Vec<u8>>,
}

impl Set {
    fn random(size: usize, rng: &mut Rng) -> Self {
        let BoxShape { rows, columns } = BoxShape::usual(size).unwrap();
        let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
        for _ in 0..rng.usize(1..=if size > 9 { 2 } else { 20 }) {
            let mut digits: Vec<_> = (1..=size as u8).collect();
            rng.shuffle(&mut digits);
            let digit =
                |at: usize| digits[(at / size % rows * columns + at / size / rows + at) % size];
            let answer: Vec<_> = (0..size * size).map(digit).collect();
            // A given in each row and column, and a blank, so that no layout is in doubt.
            let is_given =
                |at: usize, rng: &mut Rng| at / size == at % size || (at != 1 && rng.bool());
            puzzles.push(
                (0..size * size).map(|at| if is_given(at, rng) { answer[at] } else { 0 }).collect(),
            );
            answers.push(answer);
        }
        Self { size, puzzles, answers }
    }

    /// The text of each pair, with `between` between them.
    fn join(&self, between: &str, write: impl Fn(usize, &[u8], &[u8]) -> String) -> String {
        let pairs = self.puzzles.iter().zip(&self.answers).enumerate();
        pairs
            .map(|(at, (puzzle, answer))| write(at, puzzle, answer))
            .collect::<Vec<_>>()
            .join(between)
    }

    fn nested(&self, grid: &[u8]) -> String {
        format!("{:?}", grid.chunks(self.size).collect::<Vec<_>>())
    }

    fn block(&self, grid: &[u8], separator: &str, blank: &str) -> String {
        grid.chunks(self.size).map(|row| cells(row, separator, blank) + "\n").collect()
    }

    #[track_caller]
    fn assert_pairs(&self, file: impl AsRef<[u8]>) {
        self.assert_reads(
            file.as_ref(),
            &self.join("\n", |_, p, a| format!("{} {}", line(p), line(a))),
        );
    }

    #[track_caller]
    fn assert_puzzles(&self, file: impl AsRef<[u8]>) {
        self.assert_reads(file.as_ref(), &self.join("\n", |_, puzzle, _| line(puzzle)));
    }

    #[track_caller]
    fn assert_reads(&self, file: &[u8], expected: &str) {
        let all = read(file);
        let text = String::from_utf8_lossy(&file[..file.len().min(600)]);
        assert_eq!(all.errors, [], "in\n{text}");
        assert_eq!(seen(&all).join("\n"), expected, "in\n{text}");
    }
}

fn cells(values: &[u8], separator: &str, blank: &str) -> String {
    let cell = |&value: &u8| if value == 0 { blank.to_owned() } else { value.to_string() };
    values.iter().map(cell).collect::<Vec<_>>().join(separator)
}

fn for_random_sets(test: impl Fn(&Set, &mut Rng)) {
    let mut rng = Rng::with_seed(4);
    for size in [4, 4, 4, 6, 8, 9, 9, 9, 12, 16, 25] {
        test(&Set::random(size, &mut rng), &mut rng);
    }
}

#[test]
fn a_grid_in_each_field() {
    for_random_sets(|set, rng| {
        let s = rng.choice([",", ";", "\t", "|"]).unwrap();
        let pairs = set.join("\n", |_, p, a| format!("{}{s}{}", line(p), line(a)));
        set.assert_pairs(&pairs);
        set.assert_pairs(format!("Some puzzles, 2024\n\nquizzes{s}solutions\n{pairs}\n"));
        set.assert_pairs(set.join("\r\n", |at, p, a| {
            format!("\"{}\"{s} \"a{s}b\"{s}{at}{s}\"{}\"", line(a), line(p))
        }));
        set.assert_pairs(format!(
            "a,b\n{}",
            set.join("\n", |_, p, a| format!(
                "\"{}\",\"{}\"",
                set.nested(p),
                set.block(a, " ", "")
            ))
        ));
        set.assert_puzzles(format!(
            "id{s}x{s}level\n{}",
            set.join("\n", |at, p, _| format!("{at}{s}{}{s}easy", line(p)))
        ));
        set.assert_pairs(write::utf16(
            &format!("\u{feff}{}", pairs.replace('\n', "\r")),
            u16::to_le_bytes,
        ));
    });
}

#[test]
fn a_cell_in_each_field() {
    for_random_sets(|set, rng| {
        let (s, blank) =
            (rng.choice([",", ";", "\t"]).unwrap(), rng.choice(["", "0", "."]).unwrap());
        let hollow = s.repeat(set.size - 1) + "\n";
        for between in ["", "\n", &hollow, &format!("Next puzzle{hollow}")] {
            set.assert_puzzles(set.join(between, |_, puzzle, _| set.block(puzzle, s, blank)));
        }
        set.assert_puzzles(set.join("\n", |_, puzzle, _| cells(puzzle, s, blank)));
        set.assert_pairs(set.join("\n", |_, p, a| cells(&[p, a].concat(), s, blank)));
        let names: String = (0..set.size * set.size).map(|cell| format!("{s}cell{cell}")).collect();
        let rows =
            set.join("\n", |at, puzzle, _| format!("{at}{s}{}{s}3", cells(puzzle, s, blank)));
        set.assert_puzzles(format!("id{names}{s}level\n{rows}"));
    });
}

#[test]
fn json_of_many_shapes() {
    for_random_sets(|set, _| {
        let strings = |_, p: &[u8], a: &[u8]| {
            format!(r#"{{"b": "{}", "n": 1, "a": "{}"}}"#, line(a), line(p))
        };
        set.assert_pairs(format!("[{}]", set.join(",\n", strings)));
        let nested = |_, p: &[u8], a: &[u8]| {
            format!(r#"{{"meta": {{"puzzle": {}, "solution": {a:?}}}}}"#, set.nested(p))
        };
        set.assert_pairs(set.join("\n", nested));
        set.assert_pairs(format!(
            r#"{{"count": 2, "data": {{"all": [{}]}}}}"#,
            set.join(",", nested)
        ));
        set.assert_pairs(format!(
            "{{{}}}",
            set.join(",", |at, p, a| format!("\"{at}\": {}", nested(at, p, a)))
        ));
        let (puzzles, answers) =
            (set.join(",", |_, p, _| set.nested(p)), set.join(",", |_, _, a| set.nested(a)));
        set.assert_pairs(format!(r#"{{"puzzles": [{puzzles}], "solutions": [{answers}]}}"#));
        set.assert_puzzles(format!(r#"{{"easy": [{puzzles}]}}"#));
        set.assert_pairs(format!(
            "[{}]",
            set.join(",", |_, p, a| format!("{:?}", [line(p), line(a)]))
        ));
        set.assert_pairs(set.join("\n", |_, p, a| {
            let reply =
                format!("Let me try {}.\n<answer>\n{}</answer>", line(p), set.block(a, " ", ""));
            format!(r#"{{"prompt": "Solve this: {}", "text": {reply:?}}}"#, line(p))
        }));
    });
}

#[test]
fn arrays_of_every_type_and_order() {
    for_random_sets(|set, rng| {
        let (count, size, area) = (set.puzzles.len(), set.size, set.size * set.size);
        let numbers = write::floats(&set.puzzles.concat());
        let by_column =
            |at: usize| numbers[at % count * area + at / count % size * size + at / count / size];
        let transposed: Vec<_> = (0..numbers.len()).map(by_column).collect();
        for code in ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8"] {
            let descr = format!("{}{code}", rng.choice(['<', '>']).unwrap());
            set.assert_puzzles(write::npy(&descr, false, &[count, area], &numbers));
            set.assert_puzzles(write::npy(&descr, true, &[count, size, size], &transposed));
        }
        let pairs: Vec<_> =
            set.puzzles.iter().zip(&set.answers).flat_map(|(p, a)| [&p[..], a].concat()).collect();
        set.assert_pairs(write::npy("<i2", false, &[count, 2, size, size], &write::floats(&pairs)));
    });
}

#[test]
fn opensudoku() {
    for_random_sets(|set, _| {
        let games = set.join("\n", |_, puzzle, _| format!("<game data='{}'/>", line(puzzle)));
        set.assert_puzzles(format!("<?xml version='1.0'?>\n<opensudoku>{games}</opensudoku>"));
    });
}

#[cfg(feature = "compressed")]
#[test]
fn archives_and_bundles() {
    for_random_sets(|set, _| {
        let csv = set.join("\n", |_, puzzle, answer| format!("{},{}", line(puzzle), line(answer)));
        set.assert_pairs(write::zip(&[("a.gz", &write::gzip(&write::zstd(csv.as_bytes())))]));
        let shape = [set.puzzles.len(), set.size, set.size];
        let array = |descr, grids: &[Vec<u8>]| {
            write::npy(descr, false, &shape, &write::floats(&grids.concat()))
        };
        let (puzzles, answers) = (array("|u1", &set.puzzles), array("<f4", &set.answers));
        set.assert_pairs(write::zip(&[("arr_0.npy", &answers), ("arr_1.npy", &puzzles)]));
    });
}

#[cfg(feature = "workbook")]
#[test]
fn workbooks() {
    for_random_sets(|set, _| {
        let rows =
            set.join("\n", |at, puzzle, answer| format!("{at},{},{}", line(puzzle), line(answer)));
        set.assert_pairs(write::xlsx(&[("Set", &format!("Title\n\nid,puzzle,answer\n{rows}"))]));
        let blocks = set.join("\n\n", |_, puzzle, _| set.block(puzzle, ",", ""));
        set.assert_puzzles(write::xlsx(&[("Set", &format!("\n{blocks}").replace('\n', "\n,,"))]));
    });
}

#[cfg(feature = "parquet")]
#[test]
fn parquet() {
    use parquet::basic::Compression;
    use write::Column;

    for_random_sets(|set, rng| {
        let texts =
            |grids: &[Vec<u8>]| Column::Texts(grids.iter().map(|grid| Some(line(grid))).collect());
        let lists = |grids: &[Vec<u8>], side| {
            let list = |grid: &Vec<u8>| Some(grid.iter().map(|&value| value.into()).collect());
            Column::Lists { grids: grids.iter().map(list).collect(), side }
        };
        let group = rng.usize(1..8);
        let columns = [("a", texts(&set.answers)), ("b", texts(&set.puzzles))];
        set.assert_pairs(write::parquet(&columns, group, Compression::SNAPPY));
        let columns =
            [("a", lists(&set.puzzles, Some(set.size))), ("b", lists(&set.answers, None))];
        set.assert_pairs(write::parquet(&columns, group, Compression::ZSTD(Default::default())));
    });
}
