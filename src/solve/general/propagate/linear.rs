//! Variables, each times a weight, add up to a total.

use super::Propagated;
use crate::model::constraint::Digits;
use crate::solve::general::domains::{Dead, Domains};
use crate::solve::general::network::{Var, bits};

/// With at most this many variables open, every value is checked and not only the bounds.
const FEW: usize = 4;

/// A variable's value here is the position of its bit.
pub(crate) struct Linear {
    /// Each at most once.
    pub vars: Vec<Var>,
    /// None of them 0.
    pub weights: Vec<i64>,
    pub total: i64,
}

#[inline]
fn bounds(domain: Digits) -> (i64, i64) {
    (i64::from(domain.trailing_zeros()), i64::from(31 - domain.leading_zeros()))
}

impl Linear {
    /// As an automaton over these domains, whose state is the sum so far.
    pub(super) fn steps(&self, domains: &[Digits]) -> impl Fn(usize, u64, u8) -> Option<u64> {
        // After each variable, the sums from which the rest can reach the total.
        let mut viable = vec![(self.total, self.total); self.vars.len()];
        for at in (1..self.vars.len()).rev() {
            let (low, high) = bounds(domains[self.vars[at] as usize]);
            let (a, b) = (low * self.weights[at], high * self.weights[at]);
            viable[at - 1] = (viable[at].0 - a.max(b), viable[at].1 - a.min(b));
        }
        move |at, sum, digit| {
            let sum = sum.cast_signed() + self.weights[at] * i64::from(digit - 1);
            (viable[at].0..=viable[at].1).contains(&sum).then_some(sum.cast_unsigned())
        }
    }

    pub(super) fn can_hold(&self, domains: &mut Domains) -> bool {
        domains.work += self.vars.len() as u64;
        let (mut least, mut most) = (0, 0);
        for (&var, &weight) in self.vars.iter().zip(&self.weights) {
            let (low, high) = bounds(domains[var]);
            least += (low * weight).min(high * weight);
            most += (low * weight).max(high * weight);
        }
        (least..=most).contains(&self.total)
    }

    pub(super) fn run(&self, domains: &mut Domains) -> Propagated {
        domains.work += 2 * self.vars.len() as u64;
        let (mut least, mut most, mut widest) = (0, 0, 0);
        let (mut open, mut count) = ([(0, 0); FEW + 1], 0);
        for (&var, &weight) in self.vars.iter().zip(&self.weights) {
            let (low, high) = bounds(domains[var]);
            let (a, b) = (low * weight, high * weight);
            least += a.min(b);
            most += a.max(b);
            widest = widest.max((a - b).abs());
            open[count.min(FEW)] = (var, weight);
            count += usize::from(low != high);
        }
        // How far the sum must rise from its least, or fall from its most.
        let (rise, fall) = (self.total - least, most - self.total);
        if rise < 0 || fall < 0 {
            return Err(Dead);
        }
        if count <= FEW && rise < 64 && widest < 64 {
            return keep_reachable(domains, &open[..count], rise as u32).map(|()| true);
        }
        if widest <= rise.min(fall) {
            return Ok(true);
        }
        for (&var, &weight) in self.vars.iter().zip(&self.weights) {
            let (low, high) = bounds(domains[var]);
            let (up, down) = match weight {
                1 => (rise, fall),
                -1 => (fall, rise),
                2.. => (rise / weight, fall / weight),
                _ => (fall / -weight, rise / -weight),
            };
            let (low, high) = (low.max(high - down), high.min(low + up));
            domains.narrow(var, Digits::MAX << low & Digits::MAX >> (31 - high))?;
        }
        Ok(false)
    }
}

/// Keeps the values with which the open variables can rise by exactly `rise` from their least.
#[inline]
fn keep_reachable(domains: &mut Domains, open: &[(Var, i64)], rise: u32) -> Result<(), Dead> {
    // Each value with the amount that it adds.
    let amounts = |domain: Digits, weight: i64| {
        let (low, high) = bounds(domain);
        let least = (low * weight).min(high * weight);
        bits(domain).map(move |value| (value, value as i64 * weight - least))
    };
    // The rises that the variables before each one can make, as bits.
    let mut before = [1_u64; FEW];
    for (at, &(var, weight)) in open.iter().enumerate().take(open.len().saturating_sub(1)) {
        let reached = amounts(domains[var], weight).map(|(_, amount)| before[at] << amount);
        before[at + 1] = reached.fold(0, |all, some| all | some);
    }
    let mut wanted = 1_u64 << rise;
    for (at, &(var, weight)) in open.iter().enumerate().rev() {
        let (mut keep, mut earlier) = (0, 0);
        for (value, amount) in amounts(domains[var], weight) {
            let rest = wanted >> amount & before[at];
            keep |= Digits::from(rest != 0) << value;
            earlier |= rest;
        }
        domains.work += 6;
        domains.narrow(var, keep)?;
        wanted = earlier;
    }
    Ok(())
}
