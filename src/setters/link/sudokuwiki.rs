//! SudokuWiki's links. The page names the variant, and `bd` holds the board.

use percent_encoding::percent_decode_str;

use super::parameter;
use crate::model::{BLANK, BoxShape, Entry, Source};
use crate::rules::{Clues, Diagonal, LayoutPlan};
use crate::setters::areas::{add_cages, joined, neighbours};
use crate::setters::json::Values;
use crate::setters::unread::{UnreadList, quoted};

const AREA: usize = 81;

/// Whether a link to the site has a board that says more than its 81 digits would alone.
pub(super) fn has_own_board(path: &str) -> bool {
    parameter(path, "bd").is_some_and(|board| {
        let is_plain = board.len() <= AREA * 3 / 2 && board.get(1..3) != Some("9B");
        !is_plain || page(path) != Some(WikiPage::Classic) || path.contains("jigmap=")
    })
}

/// Whether a word is a packed board with no link around it.
pub(super) fn is_bare_board(word: &str) -> bool {
    let is_packed = |cells: &str| cells.bytes().all(|byte| byte.is_ascii_alphanumeric());
    match word.split_at_checked(3) {
        Some(("S9B" | "X9B", cells)) => cells.len() == 2 * AREA && is_packed(cells),
        Some(("J9B", cells)) => cells.len() == 3 * AREA && is_packed(cells),
        _ => false,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum WikiPage {
    Classic,
    Diagonal,
    Jigsaw,
    Windoku,
    Colour,
    Killer,
}

fn page(path: &str) -> Option<WikiPage> {
    let name = path.split('?').next().unwrap_or(path).to_ascii_lowercase().replace('_', "");
    let pages = [
        ("killer", WikiPage::Killer),
        ("jigsaw", WikiPage::Jigsaw),
        ("sudokux", WikiPage::Diagonal),
        ("windoku", WikiPage::Windoku),
        ("colour", WikiPage::Colour),
        ("sudoku", WikiPage::Classic),
    ];
    let found = pages.into_iter().find(|(word, _)| name.contains(word)).map(|(_, page)| page);
    found.or(name.trim_matches('/').is_empty().then_some(WikiPage::Classic))
}

#[derive(Default)]
struct SavedGame {
    givens: Vec<u8>,
    /// The givens, and the digits that the player has found.
    filled: Vec<u8>,
    regions: Option<Vec<Option<usize>>>,
}

impl SavedGame {
    fn push(&mut self, digit: usize, is_given: bool) {
        self.givens.push(if is_given { digit as u8 } else { BLANK });
        self.filled.push(digit as u8);
    }

    /// A set of candidates is a digit if it has only one.
    fn push_set(&mut self, digits: usize, is_given: bool) {
        let is_single = digits.is_power_of_two() && digits < 1 << 9;
        self.push(if is_single { digits.ilog2() as usize + 1 } else { 0 }, is_given);
    }
}

pub(super) fn read_link(path: &str, source: &Source) -> Result<Entry, String> {
    let page = page(path).ok_or("this page of SudokuWiki is not for a Sudoku")?;
    let board = percent_decode_str(parameter(path, "bd").unwrap_or_default()).decode_utf8_lossy();
    read(&board, page, path, source)
}

pub(super) fn read_bare(board: &str, source: &Source) -> Result<Entry, String> {
    read(board, WikiPage::Classic, "", source)
}

fn read(text: &str, page: WikiPage, path: &str, source: &Source) -> Result<Entry, String> {
    let (cages, mut board) = match text.split_once(',').filter(|_| page == WikiPage::Killer) {
        Some((first, second)) => {
            killer(first, second).map(|(cages, board)| (Some(cages), board))?
        }
        None if page == WikiPage::Killer => {
            return Err("SudokuWiki's packed killers are not read; use its link of two \
                        numbers with a comma between them"
                .into());
        }
        None => (None, board(text)?),
    };
    let mut unread = UnreadList::default();
    if let Some(map) = parameter(path, "jigmap") {
        board.regions = Some(numbers(map, 1, 10)?.into_iter().map(Some).collect());
    }
    let mut plan = LayoutPlan::latin(9)?;
    match (&board.regions, parameter(path, "shape")) {
        (Some(regions), _) => plan.regions(regions)?,
        (None, shape)
            if page == WikiPage::Jigsaw || path.to_ascii_lowercase().contains("jigsaw") =>
        {
            let shape = quoted(shape.unwrap_or("?"));
            unread.clue(format!("jigsaw shape {shape}, whose regions the link does not hold"));
        }
        (None, _) => plan.boxes(BoxShape::CLASSIC)?,
    }
    match page {
        WikiPage::Windoku => plan.windoku()?,
        WikiPage::Colour => plan.disjoint_groups()?,
        _ if page == WikiPage::Diagonal || text.starts_with("X9B") => {
            plan.diagonal(Diagonal::Falling);
            plan.diagonal(Diagonal::Rising);
        }
        _ if text.get(1..3) == Some("9B") && !text.starts_with(['S', 'J']) => {
            unread.clue(format!("SudokuWiki's kind of puzzle {}", quoted(&text[..3])));
        }
        _ => {}
    }
    let mut clues = Clues::new(plan.finish());
    if let Some(WikiCages { firsts, totals }) = cages {
        add_cages(&mut clues, 9, &firsts, &totals)?;
    }
    let progress = Values { values: board.filled, strays: Vec::new() };
    let answer = (progress.values != board.givens).then(|| progress.into_answer(true, source));
    Ok(Entry { answer, ..unread.entry(clues.finish(board.givens)) })
}

/// One number for each cell, written in `width` figures.
fn numbers(text: &str, width: usize, base: u32) -> Result<Vec<usize>, String> {
    if text.len() != AREA * width {
        let (count, wanted) = (text.len(), AREA * width);
        return Err(format!("the SudokuWiki board has {count} characters, not {wanted}"));
    }
    let number = |figures: &[u8]| {
        let figure = |&byte: &u8| char::from(byte).to_digit(base);
        figures.iter().try_fold(0, |number, it| Some(number * base as usize + figure(it)? as usize))
    };
    let numbers: Option<_> = text.as_bytes().chunks(width).map(number).collect();
    numbers.ok_or_else(|| "the SudokuWiki board has a character that does not belong".into())
}

fn board(text: &str) -> Result<SavedGame, String> {
    let mut board = SavedGame::default();
    if let Some((header, cells)) = text.split_at_checked(3).filter(|it| it.0.ends_with("9B")) {
        // 1 to 9 is a given, 10 to 18 a digit found, and more is 18 plus a set of candidates.
        // A jigsaw adds 1024 times the region.
        let is_jigsaw = header.starts_with('J');
        let numbers = numbers(cells, 2 + usize::from(is_jigsaw), 36)?;
        board.regions = is_jigsaw.then(|| numbers.iter().map(|it| Some(it / 1024)).collect());
        for number in numbers.iter().map(|it| if is_jigsaw { it % 1024 } else { *it }) {
            match number {
                0..=9 => board.push(number, true),
                10..=18 => board.push(number - 9, false),
                19..=529 => board.push(0, false),
                _ => return Err("the SudokuWiki board has a cell that means nothing".into()),
            }
        }
    } else if text.contains(',') {
        let set = |word: &str| word.parse().ok().filter(|&digits: &usize| digits < 1 << 9);
        let sets: Option<Vec<_>> = text.trim_end_matches(',').split(',').map(set).collect();
        let sets = sets.filter(|sets| sets.len() == AREA);
        for digits in sets.ok_or("the SudokuWiki board is not 81 numbers below 512")? {
            board.push_set(digits, true);
        }
    } else if text.len() > AREA * 3 / 2 {
        // Twice a set of candidates, plus 1 for a given.
        numbers(text, 2, 32)?.into_iter().for_each(|it| board.push_set(it / 2, it % 2 == 1));
    } else {
        let digits = numbers(&text.replace(['.', '_', '*', '-', 'x'], "0"), 1, 10)?;
        digits.into_iter().for_each(|digit| board.push(digit, true));
    }
    Ok(board)
}

struct WikiCages {
    firsts: Vec<usize>,
    totals: Vec<Option<usize>>,
}

/// Neighbours of one colour share a cage. The parts are colours and totals or, in a game in
/// progress, eight times the total plus the colour, and then the board.
fn killer(first: &str, second: &str) -> Result<(WikiCages, SavedGame), String> {
    let (colours, totals, board) = if first.len() > AREA * 3 / 2 {
        let (colours, totals) = numbers(first, 2, 32)?.iter().map(|it| (it % 8, it / 8)).unzip();
        (colours, totals, board(second)?)
    } else {
        (numbers(first, 1, 10)?, numbers(second, 2, 10)?, board(&"0".repeat(AREA))?)
    };
    let firsts = joined(AREA, neighbours(9).filter(|&[a, b]| colours[a] == colours[b]));
    let totals = totals.into_iter().map(|total| (total > 0).then_some(total)).collect();
    Ok((WikiCages { firsts, totals }, board))
}
