//! The cells of each kind of unit, and the names that layouts go by.

use super::{at, layout, names};
use crate::model::{BoxShape, Cell, Layout, UnitKind};
use crate::rules::{Clues, Diagonal, LayoutPlan, SAMURAI, applied};

/// "diagonal 1: r1c1 r2c2 r3c3 r4c4"
fn units(plan: LayoutPlan, kind: UnitKind) -> Vec<String> {
    let layout = plan.finish();
    let units = layout.units().iter().filter(|unit| unit.kind == kind);
    units.map(|unit| format!("{unit}: {}", names(&layout, &unit.cells))).collect()
}

fn rule_names(plan: LayoutPlan) -> Vec<&'static str> {
    applied(&Clues::new(plan.finish()).finish(Vec::new()))
}

fn with_regions(mut plan: LayoutPlan, map: &str) -> LayoutPlan {
    let labels = map.bytes().filter(|&label| label != b' ').map(|label| Some(label.into()));
    plan.regions(&labels.collect::<Vec<_>>()).unwrap();
    plan
}

#[test]
fn a_bad_layout_is_refused_and_named() {
    assert_eq!(LayoutPlan::latin(26).unwrap_err(), "the size is 26, outside 4 to 25");
    assert!(LayoutPlan::overlapping(9, &[Cell::new(0, usize::MAX)]).is_err());
    let mut plan = LayoutPlan::latin(4).unwrap();
    let labels: Vec<_> = (0..16).map(|cell| Some(cell / 5)).collect();
    assert_eq!(plan.regions(&labels).unwrap_err(), "the region at r1c1 has 5 cells, not 4");
    assert!(plan.boxes(BoxShape { rows: usize::MAX, columns: 2 }).is_err());
    assert!(plan.disjoint_groups().is_err());
    assert!(LayoutPlan::latin(6).unwrap().windoku().is_err());
}

#[test]
fn regions_that_are_boxes_give_the_plain_layout() {
    let mut plan = LayoutPlan::latin(6).unwrap();
    let labels: Vec<_> = (0..36).map(|cell| Some(9 - (cell / 18 * 3 + cell % 6 / 2))).collect();
    plan.regions(&labels).unwrap();
    let puzzle = Clues::new(plan.finish()).finish(Vec::new());
    assert_eq!(puzzle.plain_boxes(), Some(BoxShape { rows: 3, columns: 2 }));
    assert_eq!(applied(&puzzle), [""; 0]);
}

#[test]
fn layouts_are_named_before_rules() {
    assert_eq!(rule_names(LayoutPlan::latin(5).unwrap()), ["latin"]);
    let twins = LayoutPlan::overlapping(4, &at([11, 33])).unwrap();
    assert_eq!(rule_names(twins), ["overlapping-grids", "latin"]);
    let mut samurai = LayoutPlan::overlapping(9, &SAMURAI).unwrap();
    samurai.boxes(BoxShape::CLASSIC).unwrap();
    assert_eq!(samurai.clone().finish().units().len(), 5 * 27 - 4);
    assert_eq!(rule_names(samurai), ["samurai"]);

    let mut plan = LayoutPlan::of(&Layout::boxed(BoxShape::CLASSIC));
    plan.diagonal(Diagonal::Rising);
    plan.windoku().unwrap();
    plan.extra_region(&at([11, 99])).unwrap();
    plan.disjoint_groups().unwrap();
    let mut clues = Clues::new(plan.finish());
    clues.anti_king();
    let expected = ["diagonal", "windoku", "extra-region", "disjoint", "anti-king"];
    assert_eq!(applied(&clues.finish(Vec::new())), expected);
}

#[test]
fn a_layout_may_reach_each_limit_but_not_pass_it() {
    let grid_at = |column| LayoutPlan::overlapping(4, &[Cell::new(0, column)]).map(drop);
    assert_eq!(grid_at(96), Ok(()));
    assert_eq!(grid_at(97).unwrap_err(), "the grid at r1c98 ends past row or column 100");
    let mut plan = LayoutPlan::latin(4).unwrap();
    assert_eq!(plan.extra_region(&at([11, 12, 21, 33])), Ok(()));
    let error = plan.extra_region(&at([11, 12, 21, 33, 44])).unwrap_err();
    assert_eq!(error, "the extra region at r1c1 has 5 cells, but there are only 4 digits");
}

#[test]
fn a_finished_layout_still_knows_where_its_grids_start() {
    for origins in [at([11, 12, 21]), at([12, 21, 23]), at([13, 31, 55])] {
        let layout = LayoutPlan::overlapping(4, &origins).unwrap().finish();
        assert_eq!(LayoutPlan::of(&layout).origins, origins);
    }
}

#[test]
fn a_box_of_one_row_or_column_is_no_box() {
    for shape in [BoxShape { rows: 1, columns: 5 }, BoxShape { rows: 5, columns: 1 }] {
        let mut plan = LayoutPlan::latin(5).unwrap();
        plan.boxes(shape).unwrap();
        assert_eq!(rule_names(plan), ["latin"]);
    }
}

#[test]
fn regions_on_top_of_boxes_are_a_jigsaw_unless_they_are_those_boxes() {
    let on_boxes = |map| rule_names(with_regions(LayoutPlan::of(&layout(6)), map));
    assert_eq!(on_boxes("aaabbb aaabbb cccddd cccddd eeefff eeefff"), [""; 0]);
    assert_eq!(on_boxes("aabbcc aabbcc aabbcc ddeeff ddeeff ddeeff"), ["jigsaw"]);
}

#[test]
fn every_grid_has_its_own_two_diagonals() {
    let mut plan = LayoutPlan::overlapping(4, &at([11, 34])).unwrap();
    for diagonal in [Diagonal::Falling, Diagonal::Rising, Diagonal::Falling] {
        plan.diagonal(diagonal);
    }
    let expected = [
        "diagonal 1: r1c1 r2c2 r3c3 r4c4",
        "diagonal 3: r3c4 r4c5 r5c6 r6c7",
        "diagonal 2: r1c4 r2c3 r3c2 r4c1",
        "diagonal 4: r3c7 r4c6 r5c5 r6c4",
    ];
    assert_eq!(units(plan, UnitKind::Diagonal), expected);
}

#[test]
fn windows_stand_one_cell_from_the_edge_and_from_each_other() {
    let mut plan = LayoutPlan::latin(9).unwrap();
    plan.windoku().unwrap();
    let expected = [
        "extra-region 1: r2c2 r2c3 r2c4 r3c2 r3c3 r3c4 r4c2 r4c3 r4c4",
        "extra-region 2: r2c6 r2c7 r2c8 r3c6 r3c7 r3c8 r4c6 r4c7 r4c8",
        "extra-region 3: r6c2 r6c3 r6c4 r7c2 r7c3 r7c4 r8c2 r8c3 r8c4",
        "extra-region 4: r6c6 r6c7 r6c8 r7c6 r7c7 r7c8 r8c6 r8c7 r8c8",
    ];
    assert_eq!(units(plan, UnitKind::ExtraRegion), expected);
}

#[test]
fn disjoint_groups_follow_the_boxes_or_else_the_regions() {
    let second_group = |plan| {
        let mut plan = with_regions(plan, "aaab acbb cccb dddd");
        plan.disjoint_groups().unwrap();
        units(plan, UnitKind::DisjointGroup).remove(1)
    };
    assert_eq!(second_group(LayoutPlan::of(&layout(4))), "disjoint-group 2: r1c2 r1c4 r3c2 r3c4");
    assert_eq!(
        second_group(LayoutPlan::latin(4).unwrap()),
        "disjoint-group 2: r1c2 r2c3 r3c1 r4c2"
    );
}
