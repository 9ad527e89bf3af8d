//! Random grids, written in every layout at every size, come back the same.

use fastrand::Rng;

use super::*;
use crate::model::{BoxShape, Places, Source};

const ALPHABETS: [&str; 4] = [
    "123456789ABCDEFGHIJKLMNOP",
    "123456789abcdefghijklmnop",
    "0123456789ABCDEFGHIJKLMNO",
    "ABCDEFGHIJKLMNOPQRSTUVWXY",
];

/// A right grid with some blanks. Its diagonal and first row stay, so it shows every symbol.
fn random_grid(shape: BoxShape, rng: &mut Rng) -> Vec<u8> {
    let size = shape.size();
    let mut digits: Vec<u8> = (1..=size as u8).collect();
    rng.shuffle(&mut digits);
    let (kept_row, blanks) = (rng.usize(1..size), rng.u8(..65));
    let value = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        let digit = digits[(row * shape.columns + row / shape.rows + column) % size];
        if row != kept_row && row != column && rng.u8(..100) < blanks { BLANK } else { digit }
    };
    (0..size * size).map(value).collect()
}

struct Style {
    shape: BoxShape,
    /// Numbers, if there is none.
    alphabet: Option<&'static str>,
    blank: &'static str,
    layout: usize,
}

const LAYOUTS: usize = 12;

impl Style {
    fn random(layout: usize, shape: BoxShape, rng: &mut Rng) -> Self {
        let is_compact = layout < 4;
        let alphabet = match shape.size() {
            ..=9 => Some(ALPHABETS[0]),
            // In `0`-`9` nothing tells a 10x10's zeros from blanks; that takes `--symbols`.
            10 if is_compact => rng.choice([ALPHABETS[0], ALPHABETS[3]]),
            10 => None,
            _ if is_compact || rng.bool() => rng.choice(ALPHABETS),
            _ => None,
        };
        let counts_from_one = alphabet.is_none_or(|alphabet| alphabet.starts_with('1'));
        let mut blanks = vec![".", "_", "*", "-"];
        blanks
            .extend((counts_from_one && (shape.size() <= 9 || alphabet.is_none())).then_some("0"));
        blanks.extend(matches!(layout, 6..=8).then_some(" "));
        Self { shape, alphabet, blank: rng.choice(blanks).unwrap(), layout }
    }

    fn cell(&self, value: u8) -> String {
        match (usize::from(value), self.alphabet) {
            (0, _) => self.blank.to_owned(),
            (digit, Some(alphabet)) => alphabet[digit - 1..digit].to_owned(),
            (digit, None) => digit.to_string(),
        }
    }

    fn write(&self, grid: &[u8]) -> String {
        let size = self.shape.size();
        let width = if self.alphabet.is_none() { 2 } else { 1 };
        let join = |[open, cell, wall, close]: [&str; 4], rule: &str| -> String {
            let write_box = |values: &[u8]| {
                let cells = values.iter().map(|&value| match self.layout {
                    10 => self.cell(value),
                    _ => format!("{:>width$}", self.cell(value)),
                });
                cells.collect::<Vec<_>>().join(cell)
            };
            let write_row = |row: &[u8]| {
                let boxes: Vec<_> = row.chunks(self.shape.columns).map(write_box).collect();
                format!("{open}{}{close}", boxes.join(wall))
            };
            let write_band = |band: &[u8]| band.chunks(size).map(write_row).collect::<String>();
            grid.chunks(size * self.shape.rows).map(write_band).collect::<Vec<_>>().join(rule)
        };
        match self.layout {
            0 => join([""; 4], "") + "\n",
            1 => format!("id7 {} 2.6\n", join([""; 4], "")),
            2 => join(["", "", "", "\n"], ""),
            3 => join(["", "", "|", "\n"], "--+--\n"),
            4 => join(["", " ", " ", "\n"], ""),
            5 => join(["  ", " ", "   ", "\n"], "\n"),
            6 => join(["| ", " ", " | ", " |\n"], "+-----+\n"),
            7 => join(["| ", " | ", " | ", " |\n"], ""),
            8 => join(["║ ", " │ ", " ║ ", " ║\n"], "╠═══╬═══╣\n"),
            9 => format!("grid = [\n{}]\n", join(["  [", ", ", ", ", "],\n"], "")),
            10 => format!("{{{}}};\n", join(["{'", "','", "','", "'},"], "")),
            _ => format!("[{}]\n", join(["", ", ", ", ", ",\n"], "")),
        }
    }
}

/// Checks that each cell's place holds that cell in the user's text.
fn check_places(record: &Record, text: &str, style: &Style) {
    let (Source::Text(excerpt), Ok(entry)) = (&record.source, &record.entry) else { panic!() };
    let from_its_line =
        text.split_inclusive('\n').skip(excerpt.line as usize - 1).collect::<String>();
    assert!(from_its_line.as_bytes().starts_with(&excerpt.text));
    for (cell, &value) in entry.puzzle.givens.iter().enumerate() {
        let place = match &excerpt.places {
            Places::Run(start) => start + cell..start + cell + 1,
            Places::Each(places) => places[cell].start as usize..places[cell].end as usize,
            Places::Whole(_) => panic!("cells have no places"),
        };
        assert_eq!(&excerpt.text[place], style.cell(value).trim().as_bytes());
        if value != BLANK {
            assert_eq!(entry.symbols.name(value), style.cell(value));
        }
    }
}

fn round_trips(rounds: u64) {
    let mut faults = String::new();
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        for size in [4, 6, 8, 9, 10, 12, 15, 16, 20, 25] {
            for layout in 0..LAYOUTS {
                let shape = BoxShape::usual(size).unwrap();
                let style = Style::random(layout, shape, &mut rng);
                let grids: Vec<_> =
                    (0..rng.usize(1..4)).map(|_| random_grid(shape, &mut rng)).collect();
                let between =
                    rng.choice(["", "\n", "\n\n", "Grid 07\n", "# 2024-01-31\n"]).unwrap();
                let texts: Vec<String> = grids.iter().map(|grid| style.write(grid)).collect();
                let text =
                    texts.join(between).replace('\n', if rng.bool() { "\r\n" } else { "\n" });
                let reading = read(&text);
                let expected: Vec<String> = grids.iter().map(|grid| line_of(grid)).collect();
                if reading.grids() != expected {
                    faults += &format!(
                        "seed {seed}, size {size}, layout {layout}: {:?}\n{text}\n",
                        reading.grids()
                    );
                    continue;
                }
                reading.records.iter().for_each(|record| check_places(record, &text, &style));
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn random_grids_come_back_from_every_layout() {
    round_trips(1);
}

#[test]
#[ignore = "slow unless optimised"]
fn many_random_grids_come_back_from_every_layout() {
    round_trips(16);
}
