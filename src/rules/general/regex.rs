//! Regular expressions over digits, compiled to a pattern with a state for each place in them.
//!
//! They have groups, `|`, `.`, classes such as `[1-3]` and `[^5]`, and `*`, `+`, `?` and `{n,m}`.

use crate::model::Layout;
use crate::model::constraint::{Digits, all_digits, only};
use crate::model::pattern::{Pattern, PatternState};
use crate::rules::notation::quoted;

const LONGEST_TEXT: usize = 20_000;
const DEEPEST: usize = 50;
/// The most states and moves, once repeats are written out.
const MOST_WORK: usize = 200_000;

enum Expression {
    Digits(Digits),
    Sequence(Vec<Expression>),
    Either(Vec<Expression>),
    /// At least and at most so many times.
    Repeat(Box<Expression>, usize, Option<usize>),
}

pub(super) fn compile(text: &str, layout: &Layout) -> Result<Pattern, String> {
    if text.len() > LONGEST_TEXT {
        return Err(format!("is longer than {LONGEST_TEXT} characters"));
    }
    let mut parser = RegexParser { rest: text, layout };
    let expression = parser.either(0)?;
    if !parser.rest.is_empty() {
        return Err("has a `)` that closes nothing".into());
    }
    let mut builder = Builder { states: vec![PatternState::default()], digits: vec![0], work: 0 };
    let whole = builder.part(&expression)?;
    let start = RegexPart { first: Vec::new(), last: vec![0], may_be_empty: false };
    builder
        .then(start, whole)?
        .last
        .iter()
        .for_each(|&it| builder.states[it as usize].accepts = true);
    Ok(Pattern { starts: vec![0], states: builder.states })
}

struct RegexParser<'a> {
    rest: &'a str,
    layout: &'a Layout,
}

impl RegexParser<'_> {
    fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn need(&mut self, mark: char) -> Result<(), String> {
        if self.eat(mark) { Ok(()) } else { Err(format!("lacks a `{mark}`")) }
    }

    fn either(&mut self, depth: usize) -> Result<Expression, String> {
        let mut options = Vec::new();
        while options.is_empty() || self.eat('|') {
            let mut parts = Vec::new();
            while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
                parts.push(self.repeated(depth)?);
            }
            options.push(Expression::Sequence(parts));
        }
        Ok(Expression::Either(options))
    }

    fn repeated(&mut self, depth: usize) -> Result<Expression, String> {
        let too_deep = || format!("is nested more than {DEEPEST} deep");
        let mut expression = match depth {
            DEEPEST.. => return Err(too_deep()),
            _ if self.eat('(') => {
                self.either(depth + 1).and_then(|it| self.need(')').map(|()| it))?
            }
            _ if self.eat('[') => Expression::Digits(self.class()?),
            _ if self.eat('.') => Expression::Digits(all_digits(self.layout.size())),
            _ => Expression::Digits(only(self.digit()?)),
        };
        // In `1+?` and the like, each mark repeats all before it.
        for _ in 0..3 {
            let (least, most) = match () {
                () if self.eat('*') => (0, None),
                () if self.eat('+') => (1, None),
                () if self.eat('?') => (0, Some(1)),
                () if self.eat('{') => self.bounds()?,
                () => break,
            };
            expression = Expression::Repeat(Box::new(expression), least, most);
        }
        Ok(expression)
    }

    fn bounds(&mut self) -> Result<(usize, Option<usize>), String> {
        let (inside, rest) = self.rest.split_once('}').ok_or("lacks a `}`")?;
        self.rest = rest;
        let bounds = match inside.split_once(',').unwrap_or((inside, inside)) {
            (least, "") => least.parse().ok().map(|least| (least, None)),
            (least, most) => least.parse().ok().zip(most.parse().ok().map(Some)),
        };
        bounds
            .filter(|&(least, most)| most.is_none_or(|most| least <= most))
            .ok_or_else(|| format!("has the count {}", quoted(inside)))
    }

    fn class(&mut self) -> Result<Digits, String> {
        let (is_negated, mut digits) = (self.eat('^'), 0);
        while digits == 0 || !self.eat(']') {
            let low = self.digit()?;
            let high = if self.eat('-') { self.digit()? } else { low };
            if high < low {
                return Err("has a range that runs backwards".into());
            }
            digits |= all_digits(high.into()) & !all_digits(usize::from(low) - 1);
        }
        Ok(if is_negated { all_digits(self.layout.size()) & !digits } else { digits })
    }

    fn digit(&mut self) -> Result<u8, String> {
        let letter = self.rest.chars().next().ok_or("lacks a `]`")?;
        self.eat(letter);
        let digit = letter.to_digit(36).and_then(|number| self.layout.digit_of(number.into()));
        digit.ok_or_else(|| format!("has `{letter}` where a digit of the puzzle must be"))
    }
}

/// The states at which a part of an expression can start and end.
struct RegexPart {
    first: Vec<u32>,
    last: Vec<u32>,
    may_be_empty: bool,
}

struct Builder {
    states: Vec<PatternState>,
    /// For each state, the digits that lead into it.
    digits: Vec<Digits>,
    work: usize,
}

impl Builder {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        self.work += work;
        if self.work > MOST_WORK {
            Err(format!("has more than {MOST_WORK} states and moves"))
        } else {
            Ok(())
        }
    }

    fn join(&mut self, from: &[u32], to: &[u32]) -> Result<(), String> {
        self.spend(from.len() * to.len())?;
        for &from in from {
            to.iter()
                .for_each(|&to| self.states[from as usize].add_move(to, self.digits[to as usize]));
        }
        Ok(())
    }

    fn then(&mut self, mut before: RegexPart, mut after: RegexPart) -> Result<RegexPart, String> {
        self.join(&before.last, &after.first)?;
        if before.may_be_empty {
            before.first.append(&mut after.first);
        }
        if after.may_be_empty {
            after.last.append(&mut before.last);
        }
        Ok(RegexPart {
            first: before.first,
            last: after.last,
            may_be_empty: before.may_be_empty && after.may_be_empty,
        })
    }

    fn part(&mut self, expression: &Expression) -> Result<RegexPart, String> {
        self.spend(1)?;
        let mut whole = RegexPart { first: Vec::new(), last: Vec::new(), may_be_empty: true };
        match expression {
            Expression::Digits(digits) => {
                let state = vec![self.states.len() as u32];
                self.states.push(PatternState::default());
                self.digits.push(*digits);
                whole = RegexPart { first: state.clone(), last: state, may_be_empty: false };
            }
            Expression::Sequence(parts) => {
                for part in parts {
                    let part = self.part(part)?;
                    whole = self.then(whole, part)?;
                }
            }
            Expression::Either(options) => {
                whole.may_be_empty = false;
                for option in options {
                    let RegexPart { first, last, may_be_empty } = self.part(option)?;
                    whole.first.extend(first);
                    whole.last.extend(last);
                    whole.may_be_empty |= may_be_empty;
                }
            }
            Expression::Repeat(repeated, least, most) => {
                let copies = most.unwrap_or((*least).max(1));
                for copy in 0..copies {
                    let mut part = self.part(repeated)?;
                    part.may_be_empty |= copy >= *least;
                    if most.is_none() && copy + 1 == copies {
                        self.join(&part.last, &part.first)?;
                    }
                    whole = self.then(whole, part)?;
                }
            }
        }
        Ok(whole)
    }
}
