//! Game ids of Simon Tatham's Solo: `2x2:a1d2b3d3a`.

pub(super) mod drawing;

use super::areas::{add_cages, joined};
use crate::model::{BLANK, BoxShape, Entry, OUT_OF_RANGE, Stray};
use crate::rules::{Clues, Diagonal, LayoutPlan};

/// The part before the colon.
struct Parameters {
    shape: BoxShape,
    jigsaw: bool,
    diagonals: bool,
    killer: bool,
}

/// A label before an ordinary grid, as in `12:53__7…` or `9x9:530070…`, is not an id.
pub(super) fn is_id(text: &str) -> bool {
    let Some(at) = text.bytes().take(20).position(|byte| matches!(byte, b':' | b'#')) else {
        return false;
    };
    let (head, rest) = (&text[..at], &text[at + 1..]);
    let Some(parameters) = Parameters::parse(head) else { return false };
    // SudoCue's killers start `3x3::k:` or `3x3:d:k:`.
    if rest.starts_with(":k:") || rest.starts_with("d:k:") {
        return false;
    }
    let is_lone_number = head.bytes().all(|byte| byte.is_ascii_digit());
    if text.as_bytes()[at] == b'#' {
        return !is_lone_number && !rest.is_empty() && rest.bytes().all(|b| b.is_ascii_digit());
    }
    if parameters.jigsaw || parameters.killer {
        return true;
    }
    let size = parameters.shape.size();
    let has_own_marks = rest.contains(|char: char| char == '_' || char.is_ascii_lowercase());
    let is_a_plain_grid = rest.contains("__") || rest.contains("xxx") || rest.contains('.');
    let fits = || size <= 31 && numbers(rest, size * size, "clues").is_ok();
    has_own_marks && !is_a_plain_grid && !rest.contains(' ') && (!is_lone_number || fits())
}

/// Whether a line is an id in several parts, with no more commas than those need.
pub(super) fn has_commas(line: &str) -> bool {
    let parameters = line.trim_start().split_once(':').and_then(|it| Parameters::parse(it.0));
    let most = parameters.map_or(0, |it| usize::from(it.jigsaw) + 2 * usize::from(it.killer));
    (1..=most).contains(&line.matches(',').count())
}

pub(super) fn read(id: &str) -> Result<Entry, String> {
    let (head, description) = id.split_once(':').ok_or(
        "a Solo seed (with `#`) is a recipe and holds no puzzle; copy the game id, which has `:`",
    )?;
    let parameters =
        Parameters::parse(head).ok_or("the Solo id's parameters are not understood")?;
    let size = parameters.shape.size();
    let mut plan = LayoutPlan::latin(size)?;
    let mut parts = description.split(',');
    let mut part = |name| parts.next().ok_or_else(|| format!("the Solo id lacks its {name}"));

    let numbers_given = numbers(part("clues")?, size * size, "clues")?;
    if parameters.jigsaw {
        let regions = areas(part("regions")?, size, "regions")?;
        plan.regions(&regions.into_iter().map(Some).collect::<Vec<_>>())?;
    } else {
        plan.boxes(parameters.shape)?;
    }
    if parameters.diagonals {
        plan.diagonal(Diagonal::Falling);
        plan.diagonal(Diagonal::Rising);
    }
    let mut clues = Clues::new(plan.finish());
    if parameters.killer {
        let cages = areas(part("cages")?, size, "cages")?;
        let totals = numbers(part("cage totals")?, size * size, "cage totals")?;
        add_cages(&mut clues, size, &cages, &totals)?;
    }
    if parts.next().is_some() {
        return Err("the Solo id has more parts than its parameters call for".into());
    }

    let mut entry = Entry::new(clues.finish(Vec::new()));
    for (cell, number) in numbers_given.into_iter().enumerate() {
        entry.puzzle.givens[cell] = match number {
            None => BLANK,
            Some(digit) if (1..=size).contains(&digit) => digit as u8,
            Some(stray) => {
                entry.strays.push(Stray { cell, text: stray.to_string() });
                OUT_OF_RANGE
            }
        };
    }
    Ok(entry)
}

impl Parameters {
    fn parse(mut text: &str) -> Option<Self> {
        let number =
            |text: &mut &str| leading_number(text).filter(|number| (1..100).contains(number));
        let rows = number(&mut text)?;
        let columns = match text.strip_prefix('x') {
            Some(rest) => {
                text = rest;
                Some(number(&mut text)?)
            }
            None => None,
        };
        let (jigsaw, diagonals, killer) =
            (text.contains('j'), text.contains('x'), text.contains('k'));
        // The others are hints to the generator: symmetry and difficulty.
        const OPTIONS: [&str; 17] = [
            "j", "x", "k", "a", "r2", "r4", "m2", "m4", "m8", "md2", "md4", "dt", "db", "di", "da",
            "de", "du",
        ];
        while !text.is_empty() {
            text = OPTIONS.iter().find_map(|option| text.strip_prefix(option))?;
        }
        let columns = columns.unwrap_or(if jigsaw { 1 } else { rows });
        Some(Self { shape: BoxShape { rows, columns }, jigsaw, diagonals, killer })
    }
}

fn leading_number(text: &mut &str) -> Option<usize> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    *text = rest;
    digits.parse::<u32>().ok().map(|number| number as usize)
}

/// A letter skips 1 to 26 cells, a number fills one, and `_` parts two numbers.
fn numbers(mut text: &str, area: usize, name: &str) -> Result<Vec<Option<usize>>, String> {
    let mut cells = Vec::new();
    while let Some(first) = text.chars().next() {
        match first {
            '0'..='9' => {
                let too_large = || format!("the Solo id's {name} have a number that is too large");
                cells.push(Some(leading_number(&mut text).ok_or_else(too_large)?));
            }
            'a'..='z' | '_' => {
                cells.resize(cells.len() + run(first), None);
                text = &text[1..];
            }
            _ => return Err(format!("the Solo id's {name} have the character `{first}`")),
        }
        if cells.len() > area {
            return Err(format!("the Solo id's {name} cover more than {area} cells"));
        }
    }
    if cells.len() < area {
        return Err(format!("the Solo id's {name} cover {} cells, not {area}", cells.len()));
    }
    Ok(cells)
}

/// 0 for `_`, and 1 onward for the letters.
fn run(mark: char) -> usize {
    (mark as usize).saturating_sub('a' as usize - 1)
}

/// For each cell, the first cell of the area that walls enclose it in.
fn areas(walls: &str, size: usize, name: &str) -> Result<Vec<usize>, String> {
    if let Some(odd) = walls.chars().find(|&mark| mark != '_' && !mark.is_ascii_lowercase()) {
        return Err(format!("the Solo id's {name} have the character `{odd}`"));
    }
    let half = size * (size - 1);
    // Versions of Solo disagree on how many open edges `z` stands for, so the count decides.
    let edges =
        |z: usize| walls.chars().map(move |mark| if mark == 'z' { z } else { run(mark) + 1 });
    let z = [25, 26].into_iter().find(|&z| edges(z).sum::<usize>() == 2 * half + 1);
    let z = z.ok_or_else(|| format!("the walls of the Solo id's {name} do not fit its grid"))?;

    let (mut open, mut start) = (Vec::new(), 0);
    for (mark, length) in walls.chars().zip(edges(z)) {
        for edge in start..(start + length - usize::from(mark != 'z')).min(2 * half) {
            let (line, along) = (edge % half / (size - 1), edge % (size - 1));
            let (cell, step) =
                if edge < half { (line * size + along, 1) } else { (along * size + line, size) };
            open.push([cell, cell + step]);
        }
        start += length;
    }
    Ok(joined(size * size, open))
}

#[cfg(test)]
mod tests;
