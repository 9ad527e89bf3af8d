//! The names of the rules that a layout's units stand for.

use super::{Plan, SAMURAI};
use crate::model::{Layout, UnitKind};

pub(super) fn of(layout: &Layout) -> Vec<&'static str> {
    if layout.plain_boxes().is_some() {
        return Vec::new();
    }
    let plan = Plan::of(layout);
    let samurai = layout.size() == 9 && plan.origins == SAMURAI;
    let mut windows = plan.windows().unwrap_or_default();
    if !windows.iter().all(|cells| plan.has_unit(UnitKind::ExtraRegion, cells)) {
        windows.clear();
    }
    let names = [
        ("samurai", samurai),
        ("overlapping-grids", !samurai && plan.origins.len() > 1),
        ("latin", !plan.has(UnitKind::Box) && !plan.has(UnitKind::Region)),
        ("jigsaw", plan.has(UnitKind::Region)),
        ("diagonal", plan.has(UnitKind::Diagonal)),
        ("windoku", !windows.is_empty()),
        ("extra-region", plan.count(UnitKind::ExtraRegion) > windows.len()),
        ("disjoint", plan.has(UnitKind::DisjointGroup)),
    ];
    names.into_iter().filter(|&(_, applies)| applies).map(|(name, _)| name).collect()
}
