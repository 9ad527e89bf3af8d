//! `.npz`: named arrays, of which two may be puzzles and their answers.

use std::ops::ControlFlow;

use super::shape::ArrayShape;
use super::{PIECE, document, open_array};
use crate::cells::tokens;
use crate::io::input::{InputError, ReadOptions};
use crate::read::formats::EachDocument;
use crate::read::formats::archive::Zip;
use crate::read::names::{self, Role, quoted};

struct Member<'a> {
    index: usize,
    name: &'a str,
    /// `None` if it holds no grids.
    shape: Option<ArrayShape>,
    /// Whether most of its first grids have no blank.
    is_finished: bool,
}

impl<'a> Member<'a> {
    fn look(zip: &mut Zip, index: usize, file: &'a str, options: &ReadOptions) -> Self {
        let name = file.strip_suffix(".npy").unwrap_or(file);
        let mut member = Self { index, name, shape: None, is_finished: false };
        // Whatever goes wrong here is reported when the member is read.
        if let Ok(mut array) = zip.member(index).and_then(|intake| open_array(intake, options)) {
            let area = array.shape.area();
            member.shape = Some(array.shape).filter(|shape| !shape.is_paired);
            if let Ok(Some(batch)) = array.batch(PIECE / area / 16) {
                let blank = tokens::blank(options.tokens);
                let finished = batch.bytes.chunks(area).filter(|grid| !grid.contains(&blank));
                member.is_finished = finished.count() * 2 * area > batch.bytes.len();
            }
        }
        member
    }

    /// Whether it has one grid for each of another's, of the same size.
    fn matches(&self, other: &Self) -> bool {
        let extent = |member: &Self| member.shape.map(|shape| (shape.count, shape.area()));
        self.index != other.index && self.shape.is_some() && extent(self) == extent(other)
    }

    fn could_answer(&self, puzzles: &Self) -> bool {
        let is_answer = |member: &Self| names::role(member.name) == Some(Role::Answer);
        let by_content = self.is_finished && !puzzles.is_finished;
        self.matches(puzzles) && !is_answer(puzzles) && (by_content || is_answer(self))
    }
}

pub(in crate::read) fn open(
    zip: &Zip,
    files: &[(usize, String)],
    options: &ReadOptions,
    each: EachDocument,
) -> Result<ControlFlow<()>, InputError> {
    let (mut zip, mut second) = (zip.clone(), zip.clone());
    let members: Vec<_> =
        files.iter().map(|(index, file)| Member::look(&mut zip, *index, file, options)).collect();
    let readings = readings(&members, options)?;
    Ok(readings.iter().try_for_each(|&(puzzles, answers)| {
        let document = zip.member(puzzles.index).and_then(|intake| {
            let Some(answers) = answers else { return super::open_one(intake, options) };
            let (puzzle_name, answer_name) = (quoted(puzzles.name), quoted(answers.name));
            let description =
                format!("NumPy arrays, puzzles in {puzzle_name}, answers in {answer_name}");
            let answers = open_array(second.member(answers.index)?, options)?;
            Ok(document(description, open_array(intake, options)?, Some(answers), options))
        });
        each((readings.len() > 1).then_some(puzzles.name), document)
    }))
}

type MemberPair<'a> = (&'a Member<'a>, Option<&'a Member<'a>>);

/// The arrays to check, each with its answers.
fn readings<'a>(
    members: &'a [Member<'a>],
    options: &ReadOptions,
) -> Result<Vec<MemberPair<'a>>, InputError> {
    let all: Vec<_> = members.iter().map(|member| member.name).collect();
    let named = |wanted: &String| match names::find(&all, wanted)? {
        Some(at) => Ok(&members[at]),
        None => Err(names::not_found(wanted, all.iter().map(|name| quoted(name)))),
    };
    let puzzles = match options.puzzle_column.as_ref().map(named) {
        Some(Err(_)) if options.column_may_be_absent => None,
        found => found.transpose()?,
    };
    if let Some(answers) = options.answer_column.as_ref().map(named).transpose()? {
        let fitting: Vec<_> = match puzzles {
            Some(puzzles) => vec![puzzles],
            None => members
                .iter()
                .filter(|other| other.matches(answers) && !other.is_finished)
                .collect(),
        };
        let name = quoted(answers.name);
        return match fitting[..] {
            [puzzles] if puzzles.matches(answers) => Ok(vec![(puzzles, Some(answers))]),
            [puzzles] => Err(InputError::new(format!(
                "{name} does not have one grid for each in {}",
                quoted(puzzles.name)
            ))),
            _ => Err(names::choose_puzzle(
                format!("it is not clear which puzzles {name} answers"),
                &[],
            )),
        };
    }
    let (mut readings, mut answer_indexes) = (Vec::new(), Vec::new());
    for member in members.iter().filter(|member| puzzles.is_none_or(|p| p.index == member.index)) {
        let mut answers: Vec<_> =
            members.iter().filter(|other| other.could_answer(member)).collect();

        // `x_train` goes with `y_train`, though `y_test` is as long.
        let shares_a_word = |other: &&Member| {
            other.name.split('_').any(|word| member.name.split('_').any(|own| own == word))
        };
        if answers.iter().any(shares_a_word) {
            answers.retain(shares_a_word);
        }
        answer_indexes.extend(answers.iter().map(|answers| answers.index));
        answers.retain(|_| !options.puzzles_only);
        if answers.len() > 1 {
            return Err(names::rival_answers(answers.iter().map(|answers| quoted(answers.name))));
        }
        readings.push((member, answers.pop()));
    }

    readings.retain(|(member, _)| !answer_indexes.contains(&member.index));
    Ok(readings)
}
