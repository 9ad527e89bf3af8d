//! Lines that need more than their paths: some join up where they meet, and so may branch.

use super::{MakerConstraint, numbers};
use crate::model::{Cell, UnitKind};
use crate::rules::{Added, Clues};
use crate::setters::areas::joined;

/// Each group is a number, with a bit for each of its digits. `None` if there are no groups.
pub(super) fn groups(
    element: MakerConstraint,
    clues: &Clues,
) -> Result<Option<Vec<Vec<i64>>>, String> {
    let digits = |mask: i64| {
        (0..32).filter(|&it| mask >> it & 1 == 1 && clues.layout().digit_of(it).is_some()).collect()
    };
    Ok(Some(numbers(element.list("groups")?)?.into_iter().map(digits).collect())
        .filter(|_| element.is_on("groups")))
}

/// The paths of each set that hangs together, as the cells' indices.
fn networks(element: MakerConstraint, clues: &mut Clues) -> Result<Vec<Vec<Vec<usize>>>, String> {
    let mut paths = Vec::new();
    for path in element.paths("lines")?.iter().filter(|path| path.len() > 1) {
        clues.count_cells(path.len())?;
        paths.push(clues.place("line", path)?);
    }
    let firsts = joined(clues.layout().area(), steps(&paths));
    Ok(grouped(paths, |path| firsts[path[0]]))
}

fn steps(paths: &[Vec<usize>]) -> impl Iterator<Item = [usize; 2]> {
    paths.iter().flat_map(|path| path.windows(2)).map(|step| [step[0], step[1]])
}

fn grouped<T: Clone, K: Ord>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups = std::collections::BTreeMap::<K, Vec<T>>::new();
    items.into_iter().for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values().collect()
}

fn positions(cells: &[usize], clues: &Clues) -> Vec<Cell> {
    cells.iter().map(|&cell| clues.layout().position(cell)).collect()
}

pub(super) fn renbans(element: MakerConstraint, clues: &mut Clues) -> Added {
    networks(element, clues)?
        .iter()
        .try_for_each(|paths| clues.renban(&positions(&paths.concat(), clues)))
}

pub(super) fn region_sums(element: MakerConstraint, clues: &mut Clues) -> Added {
    let layout = clues.layout().clone();
    let is_region = |kind| matches!(kind, UnitKind::Box | UnitKind::Region);
    let region = |cell: usize| {
        layout.units().iter().position(|it| is_region(it.kind) && it.cells.contains(&cell))
    };
    for paths in networks(element, clues)? {
        let mut cells = paths.concat();
        cells.sort_unstable();
        cells.dedup();
        let is_pooled = element.is_on("singleRegionTotals");
        if !is_pooled
            && paths[0].len() == cells.len()
            && paths.len() == 1
            && cells.iter().all(|&it| region(it).is_some())
        {
            clues.region_sum_line(&positions(&paths[0], clues))?;
            continue;
        }
        let firsts = joined(layout.area(), steps(&paths).filter(|&[a, b]| region(a) == region(b)));
        let pieces =
            grouped(cells, |&cell| if is_pooled { region(cell) } else { Some(firsts[cell]) });
        clues
            .equal_sums(&pieces.iter().map(|piece| positions(piece, clues)).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// A pill is read in reading order. Each arrow starts in it.
pub(super) fn arrows(element: MakerConstraint, clues: &mut Clues) -> Added {
    for clue in element.list("bulbsWithArrows")? {
        let mut bulb = element.cells(&clue["bulbCells"])?;
        bulb.sort_unstable();
        for arrow in clue["arrows"].as_array().ok_or("a bulb's `arrows` are not a list")? {
            Some(element.cells(arrow)?)
                .filter(|path| path.len() > 1)
                .map_or(Ok(()), |it| clues.arrow(&bulb, &it))?;
        }
    }
    Ok(())
}
