//! The totals over many answers.

use std::collections::BTreeMap;

use super::interval::wilson;
use crate::model::{Credit, Sample};

/// Shares are summed as whole numbers of this many parts, so that the order makes no difference.
const PARTS: f64 = (1_u64 << 48) as f64;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scores {
    pub right: u64,
    pub wrong: u64,
    /// Answers whose credit is only a lower bound.
    pub inexact: u64,
    credit: u128,
    /// Over puzzles, each of which may have several answers: their share right, and their credit.
    accuracies: Spread,
    credits: Spread,
    /// How many puzzles had so many replies, and so many of them right.
    tries: BTreeMap<(usize, usize), u64>,
    /// Puzzles whose other replies are in the totals that will be merged before or after these.
    unfinished: Vec<ReplyGroup>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Spread {
    count: u64,
    sum: u128,
    squares: u128,
}

/// Some neighbouring replies to one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
struct ReplyGroup {
    indices: std::ops::Range<usize>,
    of: usize,
    decided: usize,
    right: usize,
    credit: u128,
}

fn in_parts(share: f64) -> u128 {
    (share * PARTS).round() as u128
}

impl Scores {
    /// Counts answers that are each the only one to their puzzle.
    pub(crate) fn add(&mut self, is_right: bool, credit: Credit, count: u64) {
        self.count(is_right, credit, count);
        self.accuracies.add(f64::from(u8::from(is_right)), count);
        self.credits.add(credit.share, count);
    }

    /// Counts one of several replies to a puzzle. They must come in order, undecided ones too.
    pub(crate) fn add_reply(&mut self, score: Option<(bool, Credit)>, sample: Sample) {
        score.iter().for_each(|&(is_right, credit)| self.count(is_right, credit, 1));
        self.join(ReplyGroup {
            indices: sample.index..sample.index + 1,
            of: sample.of,
            decided: usize::from(score.is_some()),
            right: usize::from(score.is_some_and(|(is_right, _)| is_right)),
            credit: score.map_or(0, |(_, credit)| in_parts(credit.share)),
        });
    }

    /// Adds the totals of the records that come next.
    pub(crate) fn merge(&mut self, later: Self) {
        self.right += later.right;
        self.wrong += later.wrong;
        self.inexact += later.inexact;
        self.credit += later.credit;
        self.accuracies.merge(later.accuracies);
        self.credits.merge(later.credits);
        for (tries, puzzles) in later.tries {
            *self.tries.entry(tries).or_default() += puzzles;
        }
        later.unfinished.into_iter().for_each(|replies| self.join(replies));
    }

    fn count(&mut self, is_right: bool, credit: Credit, count: u64) {
        *(if is_right { &mut self.right } else { &mut self.wrong }) += count;
        self.credit += in_parts(credit.share) * u128::from(count);
        self.inexact += u64::from(!credit.is_exact) * count;
    }

    fn join(&mut self, mut replies: ReplyGroup) {
        let start = replies.indices.start;
        if let Some(earlier) =
            self.unfinished.pop_if(|it| it.indices.end == start && it.of == replies.of)
        {
            replies.indices.start = earlier.indices.start;
            replies.decided += earlier.decided;
            replies.right += earlier.right;
            replies.credit += earlier.credit;
        }
        if replies.indices != (0..replies.of) {
            self.unfinished.push(replies);
        } else if replies.decided > 0 {
            self.accuracies.add(replies.right as f64 / replies.decided as f64, 1);
            self.credits.add(replies.credit as f64 / PARTS / replies.decided as f64, 1);
            *self.tries.entry((replies.of, replies.right)).or_default() += 1;
        }
    }

    pub(crate) fn answers(&self) -> u64 {
        self.right + self.wrong
    }

    /// The share of answers that are right, and its interval.
    pub(crate) fn accuracy(&self) -> Option<Estimate> {
        self.accuracies.estimate(self.right as f64 / self.answers() as f64)
    }

    /// The mean credit of the answers, and its interval.
    pub(crate) fn credit(&self) -> Option<Estimate> {
        self.credits.estimate(self.credit as f64 / PARTS / self.answers() as f64)
    }

    /// The most replies that any puzzle has, if some have several.
    pub(crate) fn most_replies(&self) -> Option<usize> {
        self.tries.keys().next_back().map(|&(replies, _)| replies).filter(|&replies| replies > 1)
    }

    /// The chance that one of `k` replies drawn from a puzzle's own is right, averaged over
    /// puzzles. A puzzle with fewer replies has all of them drawn.
    pub(crate) fn pass_at(&self, k: usize) -> f64 {
        let chance = |replies: usize, right: usize| {
            let miss = |drawn: usize| {
                (replies - right).saturating_sub(drawn) as f64 / (replies - drawn) as f64
            };
            1.0 - (0..k.min(replies)).map(miss).product::<f64>()
        };
        let listed = self.tries.iter();
        let passes: f64 =
            listed.clone().map(|(&(n, right), &count)| chance(n, right) * count as f64).sum();
        let right_in_lists: u64 = listed.map(|(&(_, right), &count)| right as u64 * count).sum();
        let right_alone = self.right
            - right_in_lists
            - self.unfinished.iter().map(|it| it.right as u64).sum::<u64>();
        (passes + right_alone as f64) / self.accuracies.count as f64
    }
}

/// A mean, and the interval that holds the true one with 95% confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub mean: f64,
    pub interval: [f64; 2],
}

impl Spread {
    fn add(&mut self, share: f64, count: u64) {
        let times = u128::from(count);
        self.merge(Self {
            count,
            sum: in_parts(share) * times,
            squares: in_parts(share * share) * times,
        });
    }

    fn merge(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    fn estimate(self, mean: f64) -> Option<Estimate> {
        let average = |sum: u128| sum as f64 / PARTS / self.count as f64;
        let variance = (average(self.squares) - average(self.sum).powi(2)).max(0.0);
        (self.count > 0).then(|| Estimate { mean, interval: wilson(mean, variance, self.count) })
    }
}
