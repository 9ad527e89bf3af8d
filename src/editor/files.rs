//! The files that someone has dropped on a page, made ready to be checked.

use std::io::Read;

use crate::checker::Checker;
use crate::run::Input;

/// Opens a file from its start, by its place among the files.
pub type OpenFile<'o, 'a> = &'o dyn Fn(usize) -> Box<dyn Read + Send + 'a>;

pub struct Files<'a> {
    pub inputs: Vec<Input<'a>>,
    /// What they are to be checked with.
    pub checker: Checker,
    /// Each is a photo or a screenshot, of which the user may want any one grid.
    pub is_photo: bool,
    /// Which files were taken as the solutions to which.
    pub pairing: Option<String>,
}

impl<'a> Files<'a> {
    /// With `may_pair`, a file of full grids holds the solutions to a file of puzzles.
    pub fn new(
        names: &[String],
        open: OpenFile<'_, 'a>,
        checker: &Checker,
        may_pair: bool,
    ) -> Self {
        let mut checker = checker.clone().keep_crops(true);
        #[cfg(feature = "pictures")]
        if names.len() > 1
            && may_pair
            && let Some(paired) = super::two_parts::paired(names, open, &checker.settings.read)
        {
            return Self { inputs: paired.0, checker, is_photo: false, pairing: Some(paired.1) };
        }
        #[cfg(not(feature = "pictures"))]
        let _ = may_pair;
        let is_photo = (0..names.len()).all(|index| is_photo(open(index)));
        // A newspaper prints yesterday's solution beside today's puzzle.
        checker.settings.read.unpaired |= is_photo;
        let inputs = names.iter().enumerate().map(|(at, name)| Input::reader(name, open(at)));
        Self { inputs: inputs.collect(), checker, is_photo, pairing: None }
    }
}

#[cfg(feature = "pictures")]
fn is_photo(file: impl Read) -> bool {
    const SIGNATURE: u64 = 32;
    let mut head = Vec::new();
    file.take(SIGNATURE).read_to_end(&mut head).is_ok()
        && image::guess_format(&head).is_ok_and(|format| format.reading_enabled())
}

#[cfg(not(feature = "pictures"))]
fn is_photo(_: impl Read) -> bool {
    false
}
