//! How setters draw a rule, and how they word it. Each rule's file holds its own conventions.
//!
//! Wording is given in the plain words of `drawing/words.rs`, which leaves out fillers and knows
//! synonyms, so `line adjacent differ atleast #` stands for "Neighbouring digits along a green
//! line must have a difference of 5 or more". Order does not count. `a|b` is either word, `#` is
//! a number that the clue takes, and `N` is the highest digit.

/// One way to show and to state a rule.
#[derive(Debug)]
pub(crate) struct Convention {
    pub look: ClueLook,
    pub reading: ClueReading,
    pub value: ValueSource,
    /// For a relation: which two digits it allows, given the value.
    pub allows: Option<fn(i32, i32, i32) -> bool>,
    /// The colour that is meant where the text only names the rule.
    pub colour: &'static str,
    /// Words, any one of which names the rule, as a heading does.
    pub names: &'static str,
    /// A clause states the rule if it has all the words of one phrase.
    pub phrases: &'static [&'static str],
    /// What else a clause about the rule may say. With any other word, it is not understood.
    pub words: &'static str,
    /// Phrases that add nothing once the rule has been stated.
    pub remarks: &'static [&'static str],
    /// Turns of speech that make another rule from the same words, so that a sentence with one is not
    /// understood. They are in the text's own words and order, without articles or plurals. `?` is
    /// one word or none, and `*` is any number.
    pub unless: &'static [&'static str],
    /// The sentence that exports write. `COLOUR` and `#` stand for the clues' colour and value.
    pub says: &'static str,
    /// Everyone draws it so, and nothing else, so that it needs no text.
    pub is_universal: bool,
    /// Rules that the same marks do not stand for, if this one is stated too.
    pub overrules: &'static [&'static str],
}

impl Convention {
    /// What a convention has unless it says otherwise.
    pub(super) const PLAIN: Self = Self {
        look: ClueLook::Nothing,
        reading: ClueReading::Each,
        value: ValueSource::None,
        allows: None,
        colour: "",
        names: "",
        phrases: &[],
        words: "",
        remarks: &[],
        unless: &[],
        says: "",
        is_universal: false,
        overrules: &[],
    };
}

/// What a clue looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClueLook {
    /// A rule that is only stated, with the place that a puzzle file gives it.
    Nothing,
    /// A rule about the neighbours that lack a mark, which is of the rule with this name.
    Unmarked(&'static str),
    Line,
    /// A line from a filled circle.
    Bulb,
    /// A line with a head, from a circle or a pill.
    Arrow,
    CircledEnds,
    DiamondEnds,
    /// A line from corner to corner of the grid.
    Diagonal,
    /// A small circle between two cells.
    Dot,
    /// Writing between two cells, which is the clue's value.
    Letter,
    /// `<` or `>` between two cells.
    Sign,
    /// Digits in a circle where four cells meet.
    Corner,
    Circle,
    Square,
    /// Small digits in a cell.
    Digits,
    /// Cells that are filled with a colour.
    Shading,
    Cage,
    /// A number beside a row or a column.
    Outside,
    /// A number beside the grid, with an arrow along a diagonal.
    OutsideArrow,
}

/// How the marks of one look become clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ClueReading {
    /// Each mark is a clue. A line must have two ends, and no branch.
    Each,
    /// A line's steps count one by one, so it may branch or be a loop.
    Steps,
    /// Only a line's cells count, in any order.
    Cells,
    /// A line counts in runs of three cells, which go on round a loop.
    Threes,
    /// A line is cut where it changes box, so it may branch or be a loop.
    Boxes,
    /// All the marks together are one clue.
    Together,
    /// Each mark is one of a clue's lists of cells.
    Lists,
    /// Shaded areas of one shape are the lists of a clue.
    Copies,
    /// Each shaded area has a cell for every digit, and is a clue.
    Regions,
    /// Nothing is marked, and the clue is this text.
    Written(&'static str),
}

/// Where a clue's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ValueSource {
    None,
    /// What is written on the mark.
    Shown,
    /// The phrase's number, or else this.
    Said(&'static str),
}
