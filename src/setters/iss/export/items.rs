//! The items for one clue.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::IssWriter;
use crate::model::Rule;
use crate::model::constraint::{Constraint, each_digit};
use crate::rules::{GridSide, LABELS};
use crate::setters::iss::{items, names};

impl IssWriter<'_> {
    pub(super) fn own_item(&self, rule: &dyn Rule) -> Option<String> {
        let (layout, statement) = (&**self.layout, rule.statement());
        let (value, lists, cells) =
            (&*statement.value, &statement.lists, self.names(&statement.lists.concat()));
        let joined = |lists: &[Vec<usize>]| {
            lists.iter().map(|it| self.names(it)).collect::<Vec<_>>().join("~-~")
        };
        let line = || {
            let (side, line) = GridSide::of(&lists[0], layout);
            (format!("{}{}", if side.is_beside_rows() { 'R' } else { 'C' }, line + 1), side)
        };
        let is_classic = layout.size() == 9 && !layout.starts_at_zero();
        let template = match rule.name() {
            "entropic-line" | "global-entropy" | "dutch-flatmates" if !is_classic => return None,
            "global-groups" if layout.size() != 9 => return None,
            "anti-knight" | "anti-king" | "little-killer" if !self.has_lines => return None,
            "anti-taxicab" if layout.starts_at_zero() => return None,
            "killer-cage" if value.is_empty() => "AllDifferent~CELLS",
            "arrow" if lists.len() == 2 => {
                return Some(format!(
                    "PillArrow~{}~{cells}",
                    Some(lists[0].len()).filter(|&it| it < 4)?
                ));
            }
            "same-values" => return Some(format!("SameValues~{}~{cells}", lists.len())),
            "quadruple" => {
                return Some(format!(
                    "Quad~{}~{}",
                    self.name(lists[0][0]),
                    value.replace(' ', "~")
                ));
            }
            "sandwich" => return Some(format!("Sandwich~{value}~{}", line().0)),
            "little-killer" => {
                // That solver knows each long diagonal by its top end alone.
                let is_long = lists[0].len() == layout.rows();
                let first = if is_long { *lists[0].iter().min()? } else { lists[0][0] };
                return lists[0]
                    .get(1)
                    .map(|_| format!("LittleKiller~{value}~{}", self.name(first)));
            }
            "pattern" => return Some(format!("Regex~{}~{cells}", URL_SAFE_NO_PAD.encode(value))),
            "sum-line" => {
                return Some(
                    value.strip_suffix(" loop").map_or(format!("SumLine~{value}~{cells}"), |it| {
                        format!("SumLine~{it}~{cells}~LOOP")
                    }),
                );
            }
            "connected" => {
                let digits = value.replace(" size ", "~").replace(' ', "_");
                return Some(format!(
                    "ConnectedValues~{}~{digits}",
                    self.group(lists[0][0]).unwrap_or_default()
                ));
            }
            name @ ("chaos-arrow" | "chaos-count") if ["0", "1"].contains(&value) => {
                let first = layout.extra_group(LABELS)?.first;
                let labels: Vec<_> = lists[1..]
                    .iter()
                    .map(|it| it.iter().map(|cell| cell + first).collect())
                    .collect();
                let item = if name == "chaos-arrow" { "ChaosArrow" } else { "ChaosCount" };
                return Some(format!(
                    "{item}~{}~{value}~{}",
                    self.name(lists[0][0]),
                    joined(&labels)
                ));
            }
            "xv" => "VALUE~CELLS",
            "no-tied-ranks" => "FullRankTies~none",
            name => &items::template(name)?,
        };
        let part = |part| match part {
            "VALUE" => value.replace(' ', "_"),
            "CELLS" => cells.clone(),
            "LISTS" => joined(lists),
            "SIDE" => match (line(), value.trim_end_matches(" or tied")) {
                ((line, GridSide::Left | GridSide::Top), clue) => format!("{line}~{clue}~"),
                ((line, _), clue) => format!("{line}~~{clue}"),
            },
            other => String::from(other),
        };
        Some(template.split('~').map(part).collect::<Vec<_>>().join("~"))
    }

    pub(super) fn general(&self, constraint: &Constraint) -> Option<String> {
        let layout = &**self.layout;
        let inside = |parts: &[Constraint]| {
            parts
                .iter()
                .map(|it| Some(format!(".And{}.End", self.general(it)?)))
                .collect::<Option<String>>()
        };
        Some(match constraint {
            &Constraint::Allowed { digits, .. }
                if digits.count_ones() as usize == layout.size() =>
            {
                String::new()
            }
            &Constraint::Allowed { cell, digits } if digits != 0 => {
                // One digit alone would be read as a given.
                let digits = each_digit(digits)
                    .chain(each_digit(digits).filter(|_| digits.is_power_of_two()));
                format!(
                    ".~{}{}",
                    self.name(cell),
                    digits.map(|it| format!("_{}", layout.number_of(it))).collect::<String>()
                )
            }
            Constraint::Different { cells, sets: None } => {
                format!(".AllDifferent~{}", self.names(cells))
            }
            Constraint::Pairs { pairs, .. } if pairs.is_empty() => String::new(),
            Constraint::Pairs { pairs, relation } => {
                let pairs: Vec<_> = pairs.iter().map(|pair| self.names(pair)).collect();
                format!(".Pair~{}~_~{}", names::key(relation, layout.size()), pairs.join("~~"))
            }
            Constraint::Sum { terms, total } if terms.iter().all(|term| term.1.abs() <= 100) => {
                let (cells, weights): (Vec<_>, Vec<_>) = terms.iter().copied().unzip();
                let total = total + layout.number_of(0) * weights.iter().sum::<i32>();
                format!(
                    ".Sum~{total}_={}~{}",
                    weights.iter().map(|it| format!("_{it}")).collect::<String>(),
                    self.names(&cells)
                )
            }
            Constraint::All(parts) => inside(parts)?,
            Constraint::Any(parts) => format!(".Or{}.End", inside(parts)?),
            _ => return None,
        })
    }
}
