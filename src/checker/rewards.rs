//! Scoring models' replies with nothing explained, for a training loop.

use super::Checker;
use super::value::{self, Value};
use crate::cells::GridReader;
use crate::judge::judge;
use crate::score;
use crate::settings::Settings;

/// For the bindings, and outside the promise of stability.
#[doc(hidden)]
impl Checker {
    /// For each reply, 1 if it is right and otherwise 0 or its partial credit. It is `None` where
    /// there is no puzzle to answer.
    pub fn rewards(&self, pairs: &[(Value, Value)], is_partial: bool) -> Vec<Option<f64>> {
        let settings = &self.settings;
        let (grids, mut rewards) = (&mut GridReader::new(&settings.read), Vec::new());
        // A trainer asks for several replies to each prompt, which is read only once.
        let is_same = |one: &(Value, _), next: &(Value, _)| match (&one.0, &next.0) {
            (Value::Text(one), Value::Text(next)) => one == next,
            _ => false,
        };
        for group in pairs.chunk_by(is_same) {
            let puzzle = value::puzzle(&group[0].0, true, settings, grids);
            rewards.extend(group.iter().map(|(_, reply)| {
                let record = value::answered(puzzle.clone(), reply, settings, grids);
                let Settings { claim, limits, .. } = settings;
                record.entry.is_ok().then(|| match is_partial {
                    true => score::judge(&record, *claim, limits).credit.map_or(0.0, |it| it.share),
                    false => {
                        let is_right = judge(&record, *claim, limits).outcome().answer_is_right();
                        f64::from(is_right == Some(true))
                    }
                })
            }));
        }
        rewards
    }
}
