//! Rules that a row states beside its grid, as an app's level file does.
//!
//! Each is applied, or else listed as unread, which leaves the record undecided.

use super::{Column, TableRow};
use crate::cells::{Token, regions, shortened};
use crate::io::input::{ReadOptions, Variant};
use crate::model::{Answer, Attempt, BLANK, BoxShape, Cell, Entry, Record, Unread};
use crate::partial_build::{Module, require};
use crate::read::names;
use crate::read::text::cell_objects::{first_number, place};
use crate::read::text::literal::parse_json;
use crate::read::value::{Kind, Value, is_spelled};
use crate::rules::Clues;
use crate::setters::prose;

#[derive(Clone, Copy, PartialEq, Eq)]
enum RuleKey {
    Cages,
    Regions,
    BoxShape,
    BoxRows,
    BoxColumns,
    /// Whatever it holds is meant as rules.
    Rules,
    /// It may name a rule, or just a level of difficulty.
    Sort,
    /// The key is itself a rule's name.
    Named,
}

const KEYS: [(RuleKey, &[&str]); 7] = [
    (RuleKey::Cages, &["cages", "killercages", "killer"]),
    (
        RuleKey::Regions,
        &["regions", "regionmap", "regionids", "jigsaw", "jigsawregions", "areas", "shapes"],
    ),
    (RuleKey::BoxShape, &["box", "boxsize", "boxshape", "blocksize", "subgrid", "subgridsize"]),
    (
        RuleKey::BoxRows,
        &[
            "boxheight",
            "boxrows",
            "boxh",
            "blockheight",
            "blockrows",
            "subgridheight",
            "subgridrows",
        ],
    ),
    (
        RuleKey::BoxColumns,
        &[
            "boxwidth",
            "boxcols",
            "boxcolumns",
            "boxw",
            "blockwidth",
            "blockcols",
            "subgridwidth",
            "subgridcols",
        ],
    ),
    (
        RuleKey::Rules,
        &[
            "rules",
            "rule",
            "ruleset",
            "extrarules",
            "variant",
            "variants",
            "constraints",
            "constraint",
        ],
    ),
    (RuleKey::Sort, &["type", "mode", "kind", "gametype", "gamemode", "puzzletype", "sudokutype"]),
];
/// Names of what every Sudoku has.
const CLASSIC: [&str; 19] = [
    "classic",
    "standard",
    "normal",
    "regular",
    "default",
    "none",
    "sudoku",
    "classicsudoku",
    "standardsudoku",
    "vanilla",
    "traditional",
    "basic",
    "row",
    "rows",
    "column",
    "columns",
    "box",
    "boxes",
    "cols",
];
/// All the words of a sentence that states only the classic rules.
const CLASSIC_WORDS: &str = "normal standard classic regular usual sudoku rule apply fill place put enter write complete \
    the a an each every all empty blank cell square grid board with digit number from to through in into of and or so \
    such that row column box boxe block subgrid region x by must should contain containing appear occur has have \
    exactly only once one nine no not without repeat repeated repeating repetition duplicate can cannot may per it";
/// The name under which a column is read as regions.
pub(super) const REGIONS: &str = "regions";
/// Words for the cells of a solution that its puzzle shows, and for those that it hides.
pub(crate) const GIVENS: &str =
    "shown given clue visible revealed fixed hint prefilled hidden hole blank removed empty mask";
/// A shorter list does not name the givens of any puzzle.
const FEWEST_GIVENS: usize = 24;
const HIDDEN: &str = "hidden hole blank removed empty";
const TOTAL: [&str; 5] = ["sum", "total", "target", "value", "clue"];
const CELLS: [&str; 4] = ["cells", "positions", "indices", "squares"];
/// Keys of a cage that say nothing about its digits.
const LOOKS: [&str; 6] = ["id", "color", "colour", "label", "name", "index"];

fn key(name: &str) -> Option<RuleKey> {
    let (outer, last) = name.rsplit_once('.').unwrap_or(("", name));
    let listed = |name: &str| {
        KEYS.iter().find(|(_, all)| all.iter().any(|it| is_spelled(name, it))).map(|it| it.0)
    };
    let outer = outer.rsplit('.').next().unwrap_or(outer);
    let is_named =
        || !prose::named_rules(last).is_empty() || ["arrows", "dots", "lines"].contains(&last);
    let is_in_rules = matches!(listed(outer), Some(RuleKey::Rules | RuleKey::Cages));
    listed(&format!("{outer}{last}"))
        .or(listed(last))
        .or_else(|| (is_in_rules || is_named()).then_some(RuleKey::Named))
}

pub(crate) fn may_state_a_rule(name: &str) -> bool {
    !name.is_empty() && name.len() < 64 && name.contains(char::is_alphabetic) && key(name).is_some()
}

pub(crate) fn names_regions(name: &str) -> bool {
    key(name) == Some(RuleKey::Regions) || names::has_word(name, "region")
}

/// The rule that a word stands for, if `--variant` has it.
fn variant(word: &str) -> Option<Variant> {
    let named = prose::named_rules(word);
    let name = match named[..] {
        [only] => only,
        _ => word,
    };
    let is_called = |known: &str| is_spelled(name, &known.replace('-', ""));
    let is_x = ["x", "diagonals"].into_iter().any(|it| is_spelled(word, it));
    let is_plain = ![
        "no", "not", "main", "one", "positive", "negative", "anti d", "anti-d", "anti_d", "antid",
    ]
    .iter()
    .any(|it| word.to_lowercase().starts_with(it) && !word.to_lowercase().starts_with("non"));
    Variant::NAMES
        .into_iter()
        .find(|it| is_plain && is_called(it.0))
        .map(|it| it.1)
        .or(is_x.then_some(Variant::Diagonal))
}

/// Adds a value, which lies in a text, to an entry. `None` if it is not understood.
type Apply<'a> = &'a dyn Fn(&Value, &[u8], &mut Entry) -> Option<()>;

#[derive(Default)]
pub(super) struct RowRules<'a> {
    text: &'a [u8],
    variants: Vec<Variant>,
    box_sides: [Option<usize>; 2],
    regions: Option<(&'a str, &'a Value)>,
    cages: Option<(&'a str, &'a Value)>,
    /// Which cells of a finished grid are its puzzle's givens.
    givens: Option<(&'a str, &'a Value)>,
    /// Rules that are named and need data, which other keys may hold.
    words: Vec<String>,
    unread: Vec<String>,
}

impl<'a> RowRules<'a> {
    /// `None` if the row states no rule beyond the classic ones.
    pub(super) fn of(row: &'a TableRow, columns: &'a [Column]) -> Option<Self> {
        let mut stated = Self { text: &row.page.text, ..Self::default() };
        for column in columns {
            stated.add(&column.name, row.value(column.fields.start));
        }
        let Self { variants, box_sides, regions, cages, givens, words, unread, .. } = &stated;
        let is_plain = variants.is_empty() && words.is_empty() && unread.is_empty();
        (!is_plain
            || regions.or(*cages).or(*givens).is_some()
            || !matches!(box_sides, [None, None] | [Some(3), Some(3)]))
        .then_some(stated)
    }

    fn add(&mut self, name: &'a str, value: &'a Value) {
        let (text, last) = (value.text(self.text), name.rsplit('.').next().unwrap_or(name));
        let is_off = value.is_nothing(self.text)
            || value.flag(self.text) == Some(false)
            || matches!(&*text, "[]" | "{}");
        let side = |text: &str| text.trim().parse::<usize>().ok();
        let is_count = side(&text).is_some() && text.len() < 4;
        match key(name) {
            _ if is_off => {}
            // Such a column is given only if it is a list beside a finished grid.
            None if names::has_word(name, GIVENS) && !names::has_word(name, "mask") => {
                self.givens = Some((name, value))
            }
            None if text.len() > FEWEST_GIVENS => {
                self.unread.push(format!("key `{}`", shortened(name)))
            }
            None => {}
            Some(RuleKey::BoxRows) => self.box_sides[0] = side(&text),
            Some(RuleKey::BoxColumns) => self.box_sides[1] = side(&text),
            Some(RuleKey::BoxShape) => {
                let sides = text.trim_matches(['[', ']', '(', ')']).split_once(['x', '×', ',']);
                self.box_sides =
                    sides.map_or(self.box_sides, |(rows, columns)| [side(rows), side(columns)]);
            }
            Some(RuleKey::Regions | RuleKey::Cages | RuleKey::Named)
                if value.flag(self.text) == Some(true) =>
            {
                self.add_words(last, true)
            }
            // A count, such as that of the techniques in a solve, states nothing.
            Some(RuleKey::Regions | RuleKey::Cages | RuleKey::Named) if is_count => {}
            Some(RuleKey::Regions) => self.regions = Some((name, value)),
            Some(RuleKey::Cages) => self.cages = Some((name, value)),
            Some(key @ (RuleKey::Rules | RuleKey::Sort)) => {
                let items =
                    if value.is_scalar() { std::slice::from_ref(value) } else { value.items() };
                for item in items {
                    let word = item
                        .member(&["type", "name"])
                        .filter(|_| item.items().len() == 1)
                        .unwrap_or(item);
                    match word.is_scalar() {
                        true => self.add_words(&word.text(self.text), key == RuleKey::Rules),
                        false => self.unread.push(format!("key `{}`", shortened(name))),
                    }
                }
            }
            Some(_) => self.unread.push(format!("key `{}`", shortened(name))),
        }
    }

    fn add_words(&mut self, text: &str, is_meant: bool) {
        if text.split_whitespace().count() > 3 {
            let is_classic = |sentence: &str| {
                names::words(sentence).all(|word| names::has_word(word, CLASSIC_WORDS))
            };
            let is_understood =
                |sentence: &&str| is_classic(sentence) || !prose::named_rules(sentence).is_empty();
            let unknown =
                text.split(['.', '!', ';', '\n']).find(|it| is_meant && !is_understood(it));
            self.unread.extend(unknown.map(|it| format!("the rule `{}`", shortened(it.trim()))));
            return self
                .words
                .extend((!prose::named_rules(text).is_empty()).then(|| text.to_owned()));
        }
        for word in text.split([',', '+', ';', '|']).map(str::trim) {
            let is_size = !word.contains(|it: char| it.is_alphabetic() && it != 'x') && word != "x";
            let is_level =
                ["easy", "medium", "hard", "expert"].iter().any(|it| is_spelled(word, it));
            match variant(word) {
                _ if is_size || is_level || CLASSIC.iter().any(|it| is_spelled(word, it)) => {}
                Some(variant) => self.variants.push(variant),
                None if !prose::named_rules(word).is_empty() => self.words.push(word.to_owned()),
                None if is_meant => self.unread.push(format!("the rule `{}`", shortened(word))),
                None => {}
            }
        }
    }

    /// The options under which the row's grid is read.
    pub(super) fn options(&self, given: &ReadOptions) -> ReadOptions {
        let mut options = given.clone();
        options.variants.extend(&self.variants);
        options.variants.extend(self.regions.map(|_| Variant::Latin));
        if let [Some(rows), Some(columns)] = self.box_sides.map(|side| side.filter(|&it| it <= 25))
        {
            options.box_shape = options.box_shape.or(Some(BoxShape { rows, columns }));
        }
        options
    }

    pub(super) fn apply(&self, record: &mut Record) {
        let Some(entry) = record.entry.as_mut().ok().filter(|it| !it.has_unread_grid()) else {
            return;
        };
        if require(Module::Medium).is_err() {
            return;
        }
        let mut unread = self.unread.clone();
        let mut try_to = |stated: Option<(&str, &Value)>, apply: Apply| {
            let Some((name, value)) = stated else { return };
            // A table keeps a list as text.
            let text = value.unescaped(self.text).text;
            let inner = (value.is_scalar() && text.starts_with(b"["))
                .then(|| parse_json(&text, 0..text.len()).0.pop());
            let applied = match inner.flatten() {
                Some(inner) => apply(&inner, &text, entry),
                None => apply(value, self.text, entry),
            };
            unread.extend(applied.is_none().then(|| format!("key `{}`", shortened(name))));
        };
        try_to(self.regions, &add_regions);
        try_to(self.cages, &add_cages);
        let are_hidden = self.givens.is_some_and(|(name, _)| names::has_word(name, HIDDEN));
        try_to(self.givens, &|value, text, entry| {
            let is_listed = listed_cells(value, text, entry.puzzle.layout.size())?;
            let values = entry.puzzle.givens.clone();
            let cells = entry.puzzle.givens.iter_mut().zip(is_listed);
            cells
                .filter(|&(_, is_listed)| is_listed == are_hidden)
                .for_each(|(given, _)| *given = BLANK);
            let attempt = Attempt { values, strays: entry.strays.clone(), in_progress: false };
            entry.strays.retain(|stray| entry.puzzle.givens[stray.cell] != BLANK);
            entry.stored_solution = Some(Answer::new(record.source.clone(), Ok(attempt)));
            Some(())
        });
        let sides = entry.puzzle.plain_boxes().map(|shape| [shape.rows, shape.columns]);
        if sides.is_some_and(|sides| {
            self.box_sides
                .iter()
                .zip(sides)
                .any(|(stated, side)| stated.is_some_and(|it| it != side))
        }) {
            unread.push("a side of the boxes".to_owned());
        }
        unread.dedup();
        entry.unread.extend(unread.into_iter().map(Unread::Clue));
        entry.rules_text = Some(self.words.join("\n")).filter(|text| !text.is_empty());
        prose::hold_to_rules_text(entry);
    }
}

/// For each cell, whether a mask, a list of indices or a list of places has it.
fn listed_cells(value: &Value, text: &[u8], size: usize) -> Option<Vec<bool>> {
    let leaves = value
        .items()
        .iter()
        .flat_map(|it| if it.is_scalar() { std::slice::from_ref(it) } else { it.items() });
    let mask: Option<Vec<bool>> = match value.is_scalar() {
        true => value
            .text(text)
            .bytes()
            .map(|byte| b"01".contains(&byte).then_some(byte == b'1'))
            .collect(),
        false => leaves.map(|leaf| leaf.flag(text)).collect(),
    };
    if let Some(mask) = mask.filter(|mask| mask.len() == size * size) {
        return Some(mask);
    }
    // Programs count from 0, unless an index shows otherwise.
    let indices: Option<Vec<_>> =
        value.items().iter().map(|it| usize::try_from(it.number(text)?).ok()).collect();
    let indices = match indices.filter(|it| !it.is_empty() && !it.contains(&(size * size))) {
        Some(indices) => indices,
        None => cell_lists(&[value], text, size)?
            .pop()?
            .iter()
            .map(|it| it.row() * size + it.column())
            .collect(),
    };
    let mut is_listed = vec![false; size * size];
    indices
        .into_iter()
        .try_for_each(|it| (!std::mem::replace(is_listed.get_mut(it)?, true)).then_some(()))?;
    Some(is_listed)
}

/// From a label for each cell, or a list of cells for each region.
fn add_regions(value: &Value, text: &[u8], entry: &mut Entry) -> Option<()> {
    let size = entry.puzzle.layout.size();
    let leaves = |value: &Value| -> Vec<Token> {
        match &value.kind {
            Kind::List(list) => list.items.iter().map(|item| item.token(text)).collect(),
            _ if value.raw(text).len() < size => vec![value.token(text)],
            _ => value
                .text(text)
                .chars()
                .filter(|it| it.is_alphanumeric())
                .map(Token::from)
                .collect(),
        }
    };
    let tokens: Vec<Token> = if value.is_scalar() {
        leaves(value)
    } else {
        value.items().iter().flat_map(leaves).collect()
    };
    let first = |token: &Token| tokens.iter().position(|it| it == token);
    let labels: Vec<_> = tokens.iter().take(size * size + 1).map(first).collect();
    let is_map =
        labels.iter().enumerate().filter(|&(cell, label)| *label == Some(cell)).count() == size;
    if is_map {
        return regions::apply(entry, &labels).ok();
    }
    let mut labels = vec![None; size * size];
    let lists: Vec<_> = value.items().iter().map(|it| it.member(&CELLS).unwrap_or(it)).collect();
    for (label, cells) in cell_lists(&lists, text, size)?.into_iter().enumerate() {
        cells.iter().try_for_each(|it| {
            labels[it.row() * size + it.column()].replace(label).is_none().then_some(())
        })?;
    }
    labels.iter().all(Option::is_some).then(|| regions::apply(entry, &labels).ok())?
}

fn add_cages(value: &Value, text: &[u8], entry: &mut Entry) -> Option<()> {
    let is_known =
        |key: &Value| TOTAL.iter().chain(&CELLS).chain(&LOOKS).any(|it| is_spelled(key.name(), it));
    let cages = value
        .as_list()
        .map(|list| &list.items)
        .filter(|cages| cages.iter().flat_map(Value::items).all(is_known))?;
    let lists: Vec<_> = cages.iter().map(|cage| cage.member(&CELLS)).collect::<Option<_>>()?;
    let mut clues = Clues::of(&entry.puzzle);
    for (cage, cells) in cages.iter().zip(cell_lists(&lists, text, entry.puzzle.layout.size())?) {
        let total = match cage.member(&TOTAL).filter(|total| !total.is_nothing(text)) {
            Some(total) => Some(total.number(text)?),
            None => None,
        };
        clues.killer_cage(&cells, total).ok()?;
    }
    entry.puzzle = clues.finish(entry.puzzle.givens.clone());
    Some(())
}

/// Cells as `[0, 2]`, `{"row": 0, "col": 2}`, `"r1c3"` or `2`, if it shows what they count from.
fn cell_lists(lists: &[&Value], text: &[u8], size: usize) -> Option<Vec<Vec<Cell>>> {
    let all = || lists.iter().flat_map(|list| list.items());
    let named = |cell: &Value| {
        let name = cell.text(text).to_lowercase();
        let (row, column) = name.strip_prefix('r')?.split_once('c')?;
        Some([row.parse().ok()?, column.parse().ok()?])
    };
    let places: Vec<[i64; 2]> = if let Some(numbers) =
        all().map(|it| it.number(text)).collect::<Option<Vec<_>>>()
    {
        let first =
            first_number(&numbers.iter().map(|&it| [it, it]).collect::<Vec<_>>(), size * size)?;
        numbers.iter().map(|it| [(it - first) / size as i64, (it - first) % size as i64]).collect()
    } else {
        let (places, first) = match all().map(named).collect::<Option<Vec<[i64; 2]>>>() {
            Some(places) => (places, Some(1)),
            None => (all().map(|cell| place(cell, text)).collect::<Option<_>>()?, None),
        };
        let first = first.or_else(|| first_number(&places, size))?;
        places.iter().map(|place| place.map(|it| it.saturating_sub(first))).collect()
    };
    let inside = |number: i64| usize::try_from(number).ok().filter(|&it| it < size);
    let mut cells =
        places.into_iter().map(|[row, column]| Some(Cell::new(inside(row)?, inside(column)?)));
    lists.iter().map(|list| cells.by_ref().take(list.items().len()).collect()).collect()
}
