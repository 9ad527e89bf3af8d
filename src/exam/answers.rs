//! What a validator did with a grid, and whether it meant yes or no by that.

use serde::Deserialize;

use super::case::{Case, GridSort};

/// An answer that is just one of these, in any case and with any marks, means no.
const NO: [&str; 10] = [
    "false",
    "no",
    "invalid",
    "notvalid",
    "invalidsudoku",
    "wrong",
    "incorrect",
    "notcorrect",
    "notsolved",
    "tryagain",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum CallEnding {
    /// It returned a value that its language takes as true. The text is the value.
    Truthy,
    Falsy,
    /// It returned no value. The text is the last line that it printed.
    Nothing,
    /// It raised an exception on purpose. From here on, the text is a sentence on what happened.
    Refused,
    /// It raised an exception about a type, so it may want the grid in another form.
    WrongType,
    Raised,
    Hung,
    Crashed,
    /// A program printed something other than one answer for each grid.
    Garbled,
}

impl CallEnding {
    /// Whether the front end gives up on the grids that follow.
    pub(super) fn stops(self) -> bool {
        matches!(self, Self::Hung | Self::Crashed | Self::Garbled)
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct ValidatorReply {
    pub ending: CallEnding,
    pub text: String,
    #[serde(default)]
    pub changed_the_grid: bool,
}

impl ValidatorReply {
    fn has_value(&self) -> bool {
        matches!(self.ending, CallEnding::Truthy | CallEnding::Falsy)
    }

    fn is_plainly_no(&self) -> bool {
        let letters = self.text.chars().filter(|it| it.is_alphanumeric());
        NO.contains(&letters.flat_map(char::to_lowercase).collect::<String>().as_str())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AnswerMeaning {
    Yes,
    No,
    /// It raised an exception by accident, or never finished.
    Failure,
}

/// How one validator says yes and no.
pub(super) struct Answers {
    /// Its answer to a right grid, if that is not simply a true value.
    yes: Option<String>,
    /// It never returns a value, so what it prints is its answer.
    prints: bool,
    /// Raising an exception is its only way of saying no.
    raises_for_no: bool,
}

impl Answers {
    /// Learns from the filled grids, whose labels are the same in every exercise.
    pub(super) fn learn(replies: &[(&Case, ValidatorReply)]) -> Self {
        let filled = || replies.iter().filter(|(case, _)| case.kind() == GridSort::Filled);
        let prints = !filled().any(|(_, reply)| reply.has_value());
        let mut plain = Self { yes: None, prints, raises_for_no: false };
        let mut said = filled().filter_map(|(_, reply)| plain.said(reply));
        plain.raises_for_no = said.next().is_some_and(|first| said.all(|it| it == first));
        let learnt = Self { yes: plain.usual_yes(filled()), ..plain };
        if learnt.score(filled()) > plain.score(filled()) { learnt } else { plain }
    }

    fn said<'a>(&self, reply: &'a ValidatorReply) -> Option<&'a str> {
        match reply.ending {
            CallEnding::Truthy | CallEnding::Falsy => Some(&reply.text),
            CallEnding::Nothing => Some(if self.prints { &reply.text } else { "" }),
            _ => None,
        }
    }

    /// What it says to most right grids, unless everyone would take that for a no.
    fn usual_yes<'a>(
        &self,
        replies: impl Iterator<Item = &'a (&'a Case, ValidatorReply)> + Clone,
    ) -> Option<String> {
        let right = replies.clone().filter(|(case, _)| case.valid).map(|(_, reply)| reply);
        let is_usual = |reply: &&ValidatorReply| {
            let same = right.clone().filter(|it| self.said(it) == self.said(reply));
            same.count() * 2 > right.clone().count()
        };
        let usual = right.clone().find(is_usual)?;
        let yes = self.said(usual)?;
        let mut others = replies.map(|(_, reply)| reply).filter(|it| self.said(it) != Some(yes));
        let is_mistaken = match yes {
            // Beside other numbers than 1, it is a count of faults or a code.
            "0" => others.all(|it| !it.has_value() || it.text == "1"),
            // Beside a message or an exception, it is the lack of a complaint.
            "" => others.any(|it| it.has_value() && (it.is_plainly_no() || it.text == "0")),
            _ => usual.is_plainly_no(),
        };
        (!is_mistaken).then(|| yes.to_owned())
    }

    /// Grows with the share of right grids that are accepted, and of wrong ones that are rejected.
    fn score<'a>(&self, replies: impl Iterator<Item = &'a (&'a Case, ValidatorReply)>) -> usize {
        let (mut grids, mut agreed) = ([0; 2], [0; 2]);
        for (case, reply) in replies {
            grids[usize::from(case.valid)] += 1;
            agreed[usize::from(case.valid)] += usize::from(self.is_right(case, reply));
        }
        agreed[0] * grids[1] + agreed[1] * grids[0]
    }

    pub(super) fn meaning(&self, case: &Case, reply: &ValidatorReply) -> AnswerMeaning {
        let is_yes = match (self.said(reply), &self.yes) {
            (Some(said), Some(yes)) => said == yes,
            (Some(_), None) => reply.ending == CallEnding::Truthy && !reply.is_plainly_no(),
            (None, _) => {
                let may_refuse = self.raises_for_no || case.kind() >= GridSort::OutOfRange;
                let is_no = reply.ending == CallEnding::Refused && may_refuse;
                return if is_no { AnswerMeaning::No } else { AnswerMeaning::Failure };
            }
        };
        if is_yes { AnswerMeaning::Yes } else { AnswerMeaning::No }
    }

    pub(super) fn is_right(&self, case: &Case, reply: &ValidatorReply) -> bool {
        self.meaning(case, reply) == if case.valid { AnswerMeaning::Yes } else { AnswerMeaning::No }
    }

    /// Its answer to a right grid, where a reader would not guess it.
    pub(super) fn yes(&self) -> Option<&str> {
        self.yes.as_deref().map(|yes| if yes.is_empty() { "nothing" } else { yes })
    }
}
