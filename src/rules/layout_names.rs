//! The names of the rules that a layout's units stand for.

use super::{LABELS, LayoutPlan, SAMURAI};
use crate::model::{Layout, UnitKind};

pub(super) fn of(layout: &Layout) -> Vec<&'static str> {
    if layout.plain_boxes().is_some() {
        return Vec::new();
    }
    let plan = LayoutPlan::of(layout);
    let samurai = layout.size() == 9 && plan.origins == SAMURAI;
    let mut windows = plan.windows().unwrap_or_default();
    if !windows.iter().all(|cells| plan.has_unit(UnitKind::ExtraRegion, cells)) {
        windows.clear();
    }
    let names = [
        ("samurai", samurai),
        ("overlapping-grids", !samurai && plan.origins.len() > 1),
        ("digits-from-0", layout.starts_at_zero()),
        ("no-rows-or-columns", !plan.has(UnitKind::Row)),
        ("extra-cells", layout.extras().iter().any(|group| group.name != LABELS)),
        (
            "latin",
            plan.has(UnitKind::Row)
                && !plan.has(UnitKind::Box)
                && !plan.has(UnitKind::Region)
                && layout.extra_group(LABELS).is_none(),
        ),
        ("jigsaw", plan.has(UnitKind::Region)),
        ("diagonal", plan.has(UnitKind::Diagonal)),
        ("windoku", !windows.is_empty()),
        ("extra-region", plan.count(UnitKind::ExtraRegion) > windows.len()),
        ("disjoint", plan.has(UnitKind::DisjointGroup)),
    ];
    names.into_iter().filter(|&(_, applies)| applies).map(|(name, _)| name).collect()
}
