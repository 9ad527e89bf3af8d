//! Reads a killer's cages: the lines just inside the cells' sides, and the total in each corner.

use super::super::cages::{self, SIDES};
use super::super::grid::PrintedGrid;
use super::super::statistics::{mean, quantile};
use super::crops::Crops;
use super::digits;
use crate::model::Mark;

/// Samples across a cell, and how many of them from its side a cage's line may lie.
const PITCH: usize = 64;
const INSETS: std::ops::Range<usize> = 3..14;
/// A line is compared with the paper this many samples further in.
const BESIDE: usize = 4;
/// The stretch of each of [`SIDES`] that is looked at. A total stands at the top left.
const STRETCHES: [std::ops::Range<usize>; 4] = [34..52, 16..48, 27..51, 16..48];
/// A cage's line has at least this share of the contrast of the darkest line.
const FAINTEST: f32 = 0.03;

/// Gives the grid its cages. `None` if their lines or their totals make no sense.
pub(super) fn read(crops: &Crops, grid: &mut PrintedGrid, sure: f32) -> Option<()> {
    let size = grid.size;
    let totals: Vec<(Option<u8>, f32)> =
        (0..size * size).map(|it| digits::total(crops, it)).collect();
    let fits = |cages: &Vec<Vec<usize>>, may_be_note: fn(u8) -> bool| {
        let starts = |cell: usize| cages.iter().any(|it| it[0] == cell);
        let is_total = |cell: usize| {
            totals[cell].1 > sure && totals[cell].0.is_some_and(|it| !may_be_note(it))
        };
        !cages.is_empty()
            && cages.iter().all(|it| totals[it[0]].0.is_some() || totals[it[0]].1 < sure)
            && (0..size * size).all(|it| starts(it) || !is_total(it))
    };
    let measures = strengths(crops)?;
    let read = |strengths: &Vec<[f32; 4]>, share: f32| {
        // A side with a cage's line is much like the others that have one.
        let least =
            share * quantile(strengths.iter().flatten().copied().filter(|&it| it > FAINTEST), 0.6);
        // Pencil marks may stand in a corner too, but their digits rise.
        let by_cell = cages::enclosed(size, |cell, side| strengths[cell][side] > least);
        by_cell.filter(|it| fits(it, |number| number / 10 < number % 10)).or_else(|| {
            // Where every cell is in a cage, each line has a twin across the side, or the grid's edge.
            let has_line = |cell: usize, side: usize| {
                let twin = cages::neighbour(size, cell, side).map(|it| strengths[it][side ^ 1]);
                twin.is_none_or(|it| it + strengths[cell][side] > 2.0 * least)
            };
            let is_small = |cages: &Vec<Vec<usize>>| cages.iter().all(|it| it.len() <= size);
            cages::enclosed(size, has_line).filter(|it| is_small(it) && fits(it, |_| false))
        })
    };
    let mut tries = [0.45, 0.33, 0.57, 0.22]
        .into_iter()
        .flat_map(|share| measures.iter().map(move |it| (it, share)));
    for cage in tries.find_map(|(strengths, share)| read(strengths, share))? {
        match totals[cage[0]] {
            (Some(total), odds) if odds >= sure => {
                grid.marks
                    .push(Mark::Cage { cells: cages::cells(size, &cage), text: total.to_string() });
            }
            _ => grid.cells[cage[0]].has_unsure_total = true,
        }
    }
    Some(())
}

/// How much each side of each cell has a line just inside it: by its darkness, and by how that
/// varies along it, which shows dashes even where a heavy line runs into them.
fn strengths(crops: &Crops) -> Option<[Vec<[f32; 4]>; 2]> {
    let squares = crops.darkness(PITCH);
    let stretch = |cell: usize, side: usize, inset: usize| {
        let (square, (right, down)) = (&squares[cell], SIDES[side]);
        let across = if right + down < 0 { inset } else { PITCH - 1 - inset };
        let place =
            move |along| if right == 0 { across * PITCH + along } else { along * PITCH + across };
        STRETCHES[side].clone().map(move |it| square[place(it)])
    };
    let shade = |cell, side, inset| mean(stretch(cell, side, inset));
    let ridge = |cell, side, inset: usize| {
        let outer =
            (inset - INSETS.start..inset).map(|it| shade(cell, side, it)).fold(f32::MAX, f32::min);
        (shade(cell, side, inset) - outer.max(shade(cell, side, inset + BESIDE))).max(0.0)
    };
    let sides =
        || (0..squares.len()).flat_map(|cell| (0..SIDES.len()).map(move |side| (cell, side)));
    let usual =
        INSETS.map(|inset| (inset, mean(sides().map(|(cell, side)| ridge(cell, side, inset)))));
    let inset = usual.max_by(|a, b| a.1.total_cmp(&b.1))?.0;
    let darkness = |cell, side| {
        let paper =
            (inset + 1..=inset + BESIDE).map(|it| shade(cell, side, it)).fold(f32::MAX, f32::min);
        let peaks = (INSETS.start.max(inset - 1)..=inset).filter(|&it| ridge(cell, side, it) > 0.0);
        peaks.chain([inset + 1]).map(|it| shade(cell, side, it)).fold(0.0, f32::max) - paper
    };
    let dashes = |cell, side| {
        let variation = |inset| {
            let middle = shade(cell, side, inset);
            2.0 * mean(stretch(cell, side, inset).map(|it| (it - middle).abs()))
        };
        (inset - 1..=inset + 1).map(variation).fold(0.0, f32::max)
    };
    let all = |measure: &dyn Fn(usize, usize) -> f32| {
        (0..squares.len()).map(|cell| [0, 1, 2, 3].map(|side| measure(cell, side))).collect()
    };
    Some([all(&dashes), all(&darkness)])
}
