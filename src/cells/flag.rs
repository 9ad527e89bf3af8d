//! `--variant`: rules that need no data.

use crate::io::input::Variant;
use crate::model::{Advice, BLANK, BoxShape, Entry, Message, OptionName, Puzzle, SIZES};
use crate::rules::{self, Clues, Diagonal, LayoutPlan, SAMURAI};

/// The empty puzzle of `size` digits under `--variant`. With no `shape`, boxes are the usual
/// ones. `latin` allows a prime size, and `samurai` gives a board of five grids.
pub(crate) fn blank_puzzle(
    size: usize,
    shape: Option<BoxShape>,
    variants: &[Variant],
) -> Result<Puzzle, Message> {
    let shape = shape.or(BoxShape::usual(size));
    let is_sound = |shape: &BoxShape| shape.rows > 1 && shape.columns > 1 && shape.size() == size;
    if let (Some(shape), [], true) = (shape.filter(is_sound), variants, SIZES.contains(&size)) {
        return Ok(Puzzle::boxed(shape, vec![BLANK; size * size]));
    }
    let mut plan = match (variants.contains(&Variant::Samurai), size) {
        (false, _) => LayoutPlan::latin(size)?,
        (true, 9) => LayoutPlan::overlapping(size, &SAMURAI)?,
        (true, _) => return Err(format!("a samurai has 9 digits, not {size}").into()),
    };
    if !variants.contains(&Variant::Latin) {
        plan.boxes(shape.ok_or_else(|| {
            let advice =
                Advice::set(OptionName::Variant, "latin", "checks its rows and columns alone");
            Message::new(format!("a {size}x{size} grid cannot be divided into boxes"))
                .advising(advice)
        })?)?;
    }
    Ok(with_rules(&Clues::new(plan.finish()).finish(Vec::new()), variants)?)
}

/// Adds `--variant` to a puzzle whose format states its own layout.
pub(crate) fn apply(entry: Entry, variants: &[Variant]) -> Result<Entry, String> {
    if variants.is_empty() {
        return Ok(entry);
    }
    let applied = rules::applied(&entry.puzzle);
    for (variant, name) in [(Variant::Latin, "latin"), (Variant::Samurai, "samurai")] {
        if variants.contains(&variant) && !applied.contains(&name) {
            return Err(format!(
                "the variant `{name}` contradicts the layout that the puzzle states"
            ));
        }
    }
    Ok(Entry { puzzle: with_rules(&entry.puzzle, variants)?, ..entry })
}

/// Adds the variants that leave the cells and boxes as they are, whatever order they are named in.
fn with_rules(puzzle: &Puzzle, variants: &[Variant]) -> Result<Puzzle, String> {
    let named = |variant| variants.contains(&variant);
    let mut plan = LayoutPlan::of(&puzzle.layout);
    if named(Variant::Diagonal) {
        plan.diagonal(Diagonal::Falling);
        plan.diagonal(Diagonal::Rising);
    }
    if named(Variant::Windoku) {
        plan.windoku()?;
    }
    if named(Variant::Disjoint) {
        plan.disjoint_groups()?;
    }
    let mut clues = Clues::of(&Puzzle { layout: plan.finish(), ..puzzle.clone() });
    if named(Variant::AntiKnight) {
        clues.anti_knight();
    }
    if named(Variant::AntiKing) {
        clues.anti_king();
    }
    if named(Variant::NonConsecutive) {
        clues.non_consecutive();
    }
    Ok(clues.finish(puzzle.givens.clone()))
}
