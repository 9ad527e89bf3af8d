//! From a validator's answers to the mistakes that it likely has.
//!
//! One bug is one mistake, so whatever an earlier mistake could explain is not named again.

use super::answers::{AnswerMeaning, CallEnding, ValidatorReply};
use super::blind_spots::{self, BlindSpot};
use super::case::{Case, GridSort};
use crate::explain::words;
use crate::model::BLANK;

/// What a validator did with one grid.
pub(super) struct Trial {
    pub case: &'static Case,
    pub reply: ValidatorReply,
    pub meaning: AnswerMeaning,
    /// At another time it answered differently.
    pub changed_its_mind: bool,
}

/// A mistake, and the simplest trial that shows it.
pub(super) struct ShownMistake<'a> {
    pub name: String,
    pub message: String,
    pub trial: &'a Trial,
}

impl Trial {
    fn accepts(&self) -> bool {
        self.meaning == AnswerMeaning::Yes
    }

    fn rejects(&self) -> bool {
        self.meaning == AnswerMeaning::No
    }

    pub(super) fn is_right(&self) -> bool {
        if self.case.valid { self.accepts() } else { self.rejects() }
    }

    fn is_well_formed(&self) -> bool {
        self.case.kind() < GridSort::OutOfRange
    }
}

/// There is no mistake exactly when the validator was always right and left its input alone.
pub(super) fn mistakes<'a>(trials: &[&'a Trial]) -> Vec<ShownMistake<'a>> {
    let mut diagnosis = Diagnosis { trials, faults: Vec::new() };
    let changes_input = diagnosis.name_first(
        |it| it.reply.changed_the_grid,
        "input-changed",
        "It changes the grid that it is given, which spoils the caller's grid, and its own later \
         checks too. Work on a copy.",
    );
    // Sorting a row in place garbles the columns, so no other answer proves anything.
    let is_garbled = changes_input && trials.iter().any(|it| it.case.valid && it.rejects());
    if !is_garbled && !diagnosis.name_what_hides_all_else() {
        diagnosis.name_failure(Trial::is_well_formed);
        let is_masked = diagnosis.name_wrong_rejections();
        let may_miss_values = diagnosis.name_missed_repeats(is_masked);
        if !may_miss_values {
            diagnosis.name_missed_values();
        }
    }
    diagnosis.faults
}

struct Diagnosis<'t, 'a> {
    trials: &'t [&'a Trial],
    faults: Vec<ShownMistake<'a>>,
}

/// A reason for rejecting right grids.
struct Strictness {
    applies: fn(&Case) -> bool,
    /// The grids that it would reject for certain.
    surely_applies: fn(&Case) -> bool,
    name: &'static str,
    message: &'static str,
}

const STRICTNESSES: [Strictness; 5] = [
    Strictness {
        applies: |case| case.count(BLANK) > 0,
        surely_applies: |case| case.count(BLANK) > 0,
        name: "blanks-rejected",
        message: "It rejects any grid with a blank, though blanks are allowed here.",
    },
    Strictness {
        applies: |case| case.count(BLANK) > 1,
        // Blanks may be counted in only one kind of unit.
        surely_applies: |case| case.count(BLANK) == 81,
        name: "blanks-counted-as-repeats",
        message: "It counts two blanks as a repeat. Leave the blanks out before comparing digits.",
    },
    Strictness {
        applies: Case::has_diagonal_repeat,
        surely_applies: Case::has_diagonal_repeat,
        name: "diagonals-checked",
        message: "It rejects a repeat on a diagonal, which ordinary Sudoku allows.",
    },
    Strictness {
        applies: Case::is_unsolvable,
        surely_applies: Case::is_unsolvable,
        name: "solution-demanded",
        message: "It rejects a grid that cannot be finished. Here a grid only has to break no rule.",
    },
    Strictness {
        applies: |case| (1..=9).any(|digit| case.count(digit) > 1),
        surely_applies: |_| false,
        name: "units-mixed-up",
        message: "It sees a repeat between cells that share no row, column or box. See that it \
                  starts afresh for each, and that a cell's box is its row divided by 3, times 3, \
                  plus its column divided by 3, with each division rounded down.",
    },
];

impl Diagnosis<'_, '_> {
    /// Names a mistake if some trial shows it.
    fn name_first(&mut self, shows: impl Fn(&Trial) -> bool, name: &str, message: &str) -> bool {
        let Some(trial) = self.trials.iter().find(|it| shows(it)) else { return false };
        let message = match trial.reply.ending {
            CallEnding::Truthy | CallEnding::Falsy | CallEnding::Nothing => message.to_owned(),
            _ => format!("{}\n{message}", trial.reply.text).trim_end().to_owned(),
        };
        self.faults.push(ShownMistake { name: name.to_owned(), message, trial });
        true
    }

    fn name_failure(&mut self, among: fn(&Trial) -> bool) -> bool {
        let fails = |it: &Trial| it.meaning == AnswerMeaning::Failure && among(it);
        let name = match self.trials.iter().find(|it| fails(it)).map(|it| it.reply.ending) {
            Some(CallEnding::Hung) => "never-ends",
            Some(CallEnding::Crashed) => "crashes",
            Some(CallEnding::Garbled) => "prints-something-else",
            _ => "raises-exception",
        };
        self.name_first(fails, name, "")
    }

    fn name_what_hides_all_else(&mut self) -> bool {
        let well_formed = || self.trials.iter().filter(|it| it.is_well_formed());
        let valid = || self.trials.iter().filter(|it| it.case.valid);
        let accepts_some = valid().any(|it| it.accepts());
        let (name, message) = if well_formed().any(|it| it.reply.ending.stops()) {
            return self.name_failure(|it| it.is_well_formed() && it.reply.ending.stops());
        } else if self.trials.iter().any(|it| it.changed_its_mind) {
            return self.name_first(
                |it| it.changed_its_mind,
                "state-kept",
                "It gives different answers for the same grid. Something, such as a global or a \
                 default argument, is kept from one call to the next.",
            );
        } else if !accepts_some && valid().any(|it| it.meaning == AnswerMeaning::Failure) {
            return self.name_failure(|it| it.case.valid);
        } else if !accepts_some && valid().all(|it| it.reply.ending == CallEnding::Nothing) {
            ("returns-nothing", "It returns nothing for a right grid. End it by returning true.")
        } else if well_formed().all(|it| it.accepts()) {
            (
                "accepts-everything",
                "It gives the same answer to every grid, so no row, column or box is really checked.",
            )
        } else if well_formed().all(|it| if it.case.valid { it.rejects() } else { it.accepts() }) {
            ("answers-inverted", "It has true and false the wrong way round.")
        } else if !accepts_some {
            (
                "rejects-everything",
                "It rejects every right grid. See that it starts afresh for each row, column and \
                 box, and that it picks the cells of a box rightly.",
            )
        } else {
            return false;
        };
        self.name_first(|it| !it.is_right() && it.is_well_formed(), name, message)
    }

    /// Returns which cases it would reject anyway, so that rejecting them proves nothing.
    fn name_wrong_rejections(&mut self) -> fn(&Case) -> bool {
        let is_refused = |it: &Trial| it.case.valid && it.rejects();
        let valid = || self.trials.iter().filter(|it| it.case.valid);
        if !valid().any(|it| is_refused(it)) {
            return |_| false;
        }
        let fits = |cause: &&Strictness| {
            valid().all(|it| !it.rejects() || (cause.applies)(it.case))
                && !valid().any(|it| it.accepts() && (cause.surely_applies)(it.case))
        };
        let Some(cause) = STRICTNESSES.iter().find(fits) else {
            self.name_first(
                is_refused,
                "right-grid-rejected",
                "It rejects some grids that are right.",
            );
            return |_| true;
        };
        self.name_first(is_refused, cause.name, cause.message);
        cause.applies
    }

    /// Returns whether the same mistake could let a blank or a value out of range through.
    fn name_missed_repeats(&mut self, is_masked: fn(&Case) -> bool) -> bool {
        let with_repeats = || self.trials.iter().filter(|it| !it.case.repeats.is_empty());
        let is_missed = |it: &Trial| it.accepts() && !it.case.repeats.is_empty();
        let missed: Vec<_> = with_repeats().filter(|it| it.accepts()).map(|it| it.case).collect();
        let caught = with_repeats().filter(|it| it.rejects() && !is_masked(it.case));
        let caught: Vec<_> = caught.map(|it| it.case).collect();
        // If nothing that it caught counts, then any blind spot would fit.
        if missed.is_empty() || caught.is_empty() && !self.faults.is_empty() {
            return false;
        }
        let Some(spots) = blind_spots::find(&missed, &caught) else {
            if self.faults.iter().all(|it| it.name == "input-changed") {
                self.name_first(is_missed, "repeats-missed", &what_is_missed(&missed));
            }
            return true;
        };
        for spot in &spots {
            let is_hidden =
                |it: &Trial| is_missed(it) && it.case.repeats.iter().any(|at| spot.hides(at));
            let alone =
                |it: &Trial| is_missed(it) && it.case.repeats.iter().all(|at| spot.hides(at));
            let (name, message) = spot.describe();
            if !self.name_first(alone, &name, &message) {
                self.name_first(is_hidden, &name, &message);
            }
        }
        !spots.iter().all(|spot| matches!(spot, BlindSpot::GridSort(_)))
    }

    fn name_missed_values(&mut self) {
        let accepts_a_blank = |it: &Trial| {
            it.case.kind() == GridSort::WithBlanks && it.case.repeats.is_empty() && !it.case.valid
        };
        self.name_first(
            |it| accepts_a_blank(it) && it.accepts(),
            "blanks-accepted",
            "It accepts a grid with a blank as finished.",
        );
        self.name_first(
            |it| !it.is_right() && it.case.kind() == GridSort::OutOfRange,
            "range-unchecked",
            "It does not reject a value that is out of range. Nine different values are not \
             enough: each must be a digit from 1 to 9.",
        );
        self.name_first(
            |it| !it.is_right() && it.case.kind() == GridSort::Misshapen,
            "shape-unchecked",
            "It does not check the grid's shape. Start by rejecting anything but nine rows of nine.",
        );
    }
}

/// Only what was seen, for a validator that no known mistake explains.
fn what_is_missed(missed: &[&Case]) -> String {
    let is_missed_in =
        |kind: &_| missed.iter().any(|it| it.repeats.iter().any(|at| at.kind == *kind));
    let kinds = blind_spots::KINDS.into_iter().filter(is_missed_in).map(blind_spots::plural);
    format!(
        "It finds some repeats, but misses others in {}. Follow it through the grid below, and see \
         that it compares all nine cells of each.",
        words::list(kinds)
    )
}
