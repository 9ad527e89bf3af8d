//! The course of an exam: find out how to call the validator, and then try it on every grid.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::answers::{AnswerMeaning, Answers, CallEnding, ValidatorReply};
use super::case::{Case, GridSort};
use super::diagnosis::Trial;
use super::form::CallForm;
use super::options::{ExamOptions, Exercise, Language};
use super::report::ExamReport;
use crate::model::Expect;

static SOLVED: LazyLock<Vec<Case>> = LazyLock::new(|| super::cases(Expect::Solved, 0));
static CONSISTENT: LazyLock<Vec<Case>> = LazyLock::new(|| super::cases(Expect::Consistent, 0));
static PROBES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    super::grids::probes().into_iter().map(|rows| Case::new(rows, Expect::Consistent)).collect()
});

#[derive(Clone, Copy)]
pub(super) struct ExamQuestion {
    pub form: CallForm,
    pub case: &'static Case,
}

/// The validator under test, as a front end can call it.
pub(super) trait Validator {
    /// Why the exam cannot go on. A message is about the options.
    type Error: From<String>;

    /// A reply to each question in turn, up to one that [stops](Ending::stops).
    fn ask(&mut self, questions: &[ExamQuestion]) -> Result<Vec<ValidatorReply>, Self::Error>;
}

pub(super) fn examine<V: Validator>(
    validator: &mut V,
    options: &ExamOptions,
) -> Result<ExamReport, V::Error> {
    let mut examiner = Examiner { validator, history: Vec::new() };
    let mut report = examiner.examine(options)?;
    let is_narrowed = options.expect.is_some()
        || options.cells.is_some()
        || options.shapes == Some(true)
        || options.is_named_as_on_leetcode()
        || options.is_named_for_finished_grids();
    if !report.passed() && is_narrowed && !examiner.has_hung() {
        let name = String::new();
        let open = ExamOptions { name, expect: None, cells: None, shapes: None, ..options.clone() };
        report.mention(&examiner.examine(&open)?, options);
    }
    Ok(report)
}

struct Examiner<'a, V> {
    validator: &'a mut V,
    history: Vec<(ExamQuestion, ValidatorReply)>,
}

/// How well a validator takes to one form. The fields are in order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FormFit {
    /// How many filled probes it got right, or 0 if it does not tell right ones from wrong.
    right: usize,
    /// It allows this form's blanks, and not just because it ignores all that is no digit.
    knows_the_blank: bool,
    /// It did not complain of a type.
    takes_it: bool,
}

struct Probed {
    form: CallForm,
    fit: FormFit,
    allows_blanks: bool,
}

impl<V: Validator> Examiner<'_, V> {
    fn examine(&mut self, options: &ExamOptions) -> Result<ExamReport, V::Error> {
        let forms = CallForm::allowed_by(options)?;
        let named = options.is_named_as_on_leetcode().then_some(Exercise::Consistent);
        // A stated exercise is tried at once in the commonest form, which spares most the search.
        let mut first = None;
        if let Some(exercise) = options.expect {
            let report = ExamReport::new(&self.try_all(forms[0], exercise, options)?, options);
            if report.passed() || forms.len() == 1 || self.has_hung() {
                return Ok(report);
            }
            first = Some(report);
        }
        let Probed { form, allows_blanks, .. } = self.best_form(&forms)?;
        if let Some(report) = first.filter(|_| form == forms[0]) {
            return Ok(report);
        }
        let by_behaviour = match allows_blanks {
            true if options.is_named_for_finished_grids() => Some(Exercise::Solved),
            true => Some(Exercise::Consistent),
            false => None,
        };
        let exercise = options.expect.or(named).or(by_behaviour);
        let mut results = self.try_all(form, exercise.unwrap_or(Exercise::Solved), options)?;
        let minds_blanks =
            results.trials.iter().all(|it| it.case.kind() != GridSort::WithBlanks || it.is_right());
        if exercise.is_none() && !minds_blanks {
            results.exercise = Exercise::Filled;
        }
        Ok(ExamReport::new(&results, options))
    }

    fn has_hung(&self) -> bool {
        let is_fair = |question: &ExamQuestion| question.case.kind() < GridSort::OutOfRange;
        self.history.iter().any(|(it, reply)| reply.ending == CallEnding::Hung && is_fair(it))
    }

    fn ask(
        &mut self,
        questions: &[ExamQuestion],
    ) -> Result<Vec<(&'static Case, ValidatorReply)>, V::Error> {
        let replies = self.validator.ask(questions)?;
        if replies.len() != questions.len() && !replies.last().is_some_and(|it| it.ending.stops()) {
            return Err("the validator's answers do not match the grids".to_owned().into());
        }
        self.history.extend(questions.iter().copied().zip(replies.clone()));
        Ok(questions.iter().map(|it| it.case).zip(replies).collect())
    }

    fn best_form(&mut self, forms: &[CallForm]) -> Result<Probed, V::Error> {
        let mut best: Option<Probed> = None;
        for &form in forms {
            // With one form there is no choice for a value out of range to settle.
            let is_asked = |case: &&Case| {
                case.kind() < GridSort::OutOfRange || forms.len() > 1 && form.can_hold(case.kind())
            };
            let questions = PROBES.iter().filter(is_asked).map(|case| ExamQuestion { form, case });
            let replies = self.ask(&questions.collect::<Vec<_>>())?;
            let probed = Probed::new(form, &replies);
            let filled = PROBES.iter().filter(|case| case.kind() == GridSort::Filled).count();
            let is_perfect = probed.fit.right == filled && probed.fit.knows_the_blank;
            if best.as_ref().is_none_or(|best| probed.fit > best.fit) {
                best = Some(probed);
            }
            if is_perfect || self.has_hung() {
                break;
            }
        }
        Ok(best.expect("the options leave some form open"))
    }

    fn try_all(
        &mut self,
        form: CallForm,
        exercise: Exercise,
        options: &ExamOptions,
    ) -> Result<Results, V::Error> {
        let cases: &[Case] = if exercise == Exercise::Consistent { &CONSISTENT } else { &SOLVED };
        let only_digits = options.shapes == Some(false) || options.language == Language::Command;
        let is_asked = |case: &&Case| {
            form.can_hold(case.kind()) && !(only_digits && case.kind() >= GridSort::OutOfRange)
        };
        let mut waiting: Vec<_> =
            cases.iter().filter(is_asked).map(|case| ExamQuestion { form, case }).collect();
        let (mut replies, mut has_stopped) = (Vec::new(), false);
        while !waiting.is_empty() {
            let round = self.ask(&waiting)?;
            waiting.drain(..round.len());
            // Grids like the one that stopped it would only do so again.
            let stop = round.last().filter(|(_, reply)| reply.ending.stops());
            waiting.retain(|it| stop.is_some_and(|(case, _)| it.case.kind() < case.kind()));
            has_stopped |= stop.is_some();
            replies.extend(round);
        }
        if !has_stopped {
            // A second round, backwards, shows whether it keeps something between calls.
            let again: Vec<_> =
                replies.iter().rev().map(|it| ExamQuestion { form, case: it.0 }).collect();
            self.ask(&again)?;
        }
        let answers = Answers::learn(&replies);
        let mut meanings = HashMap::<_, Vec<AnswerMeaning>>::new();
        for (ExamQuestion { case, .. }, reply) in self.history.iter().filter(|it| it.0.form == form)
        {
            meanings.entry(&case.grid).or_default().push(answers.meaning(case, reply));
        }
        let trial = |(case, reply): (&'static Case, ValidatorReply)| {
            let meaning = answers.meaning(case, &reply);
            let changed_its_mind = meanings[&case.grid].iter().any(|&it| it != meaning);
            Trial { case, meaning, reply, changed_its_mind }
        };
        let trials = replies.into_iter().map(trial).collect();
        Ok(Results { form, exercise, yes: answers.yes().map(str::to_owned), trials })
    }
}

/// All that a validator did with the grids of one exercise.
pub(super) struct Results {
    pub form: CallForm,
    pub exercise: Exercise,
    /// Its answer to a right grid, if that is not simply a true value.
    pub yes: Option<String>,
    pub trials: Vec<Trial>,
}

impl Probed {
    fn new(form: CallForm, replies: &[(&Case, ValidatorReply)]) -> Self {
        let answers = Answers::learn(replies);
        let count = |kind: GridSort, valid: bool, meaning: AnswerMeaning| {
            let alike =
                replies.iter().filter(|(case, _)| case.kind() == kind && case.valid == valid);
            alike.filter(|(case, reply)| answers.meaning(case, reply) == meaning).count()
        };
        let accepted = count(GridSort::Filled, true, AnswerMeaning::Yes);
        let rejected = count(GridSort::Filled, false, AnswerMeaning::No);
        let with_blanks = PROBES.iter().filter(|case| case.kind() == GridSort::WithBlanks).count();
        let allows_blanks =
            rejected > 0 && count(GridSort::WithBlanks, true, AnswerMeaning::Yes) * 2 > with_blanks;
        let tells_apart = allows_blanks || accepted > 0 && rejected > 0;
        let fit = FormFit {
            right: if tells_apart { accepted + rejected } else { 0 },
            knows_the_blank: allows_blanks
                && count(GridSort::OutOfRange, false, AnswerMeaning::Yes) == 0,
            takes_it: replies
                .first()
                .is_some_and(|(_, reply)| reply.ending != CallEnding::WrongType),
        };
        Self { form, fit, allows_blanks }
    }
}
