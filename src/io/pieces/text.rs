//! Batches from text.
//!
//! Each thread decodes its piece on the guess that a record starts there, and then takes its turn
//! to join the piece to the one before. If that one ended inside a record, the lines around the
//! seam are decoded again, up to the first step that the guess has too. So the result is that of
//! one thread reading from the start, wherever the pieces are cut.

use std::collections::VecDeque;
use std::sync::Arc;

use super::batch::RecordCount;
use super::decode::{Decoded, DecodedStep, Decoding, StepContent};
use super::lines::{LineSource, Piece};
use super::skeleton::{self, Skeleton};
use super::{Batch, Decoder, Ending, Pace, Part};
use crate::io::input::{InputError, Intake, count_lines, limits};
use crate::io::queue::Queue;
use crate::model::Source;

/// A thread whose turn has not come reads on, so that a slower one does not set its pace.
const MOST_PIECES_AHEAD: usize = 4;
/// Learning a skeleton costs more than decoding the few records of a shorter input.
const FEWEST_BYTES_FOR_A_SKELETON: usize = 400;

pub(super) struct TextBody<'a> {
    lines: LineSource<'a>,
    decoder: Box<dyn Decoder + 'a>,
    pub skeleton: Option<Arc<Skeleton>>,
    pub progress: Queue<TextProgress>,
}

#[derive(Default)]
pub(super) struct TextProgress {
    pub count: RecordCount,
    /// The lines of a record that the last piece ended in, and the number of the first.
    carry: Vec<u8>,
    line: u64,
    /// How long the carry was when it last proved too short.
    tried: usize,
}

/// One thread's pieces.
#[derive(Default)]
pub(super) struct TextBuffers {
    awaiting_turn: VecDeque<(Piece, Decoded)>,
    spare: Vec<Decoded>,
    /// What the present batch borrows: the seam, the piece itself, and the end of the input.
    in_use: [Decoded; 3],
}

impl TextBuffers {
    pub(super) fn clear(&mut self) {
        self.spare.extend(self.awaiting_turn.drain(..).map(|(_, decoded)| decoded));
    }
}

/// The steps of a decoded text that count, from one of its records on.
struct Taken {
    steps: Vec<DecodedStep>,
    skipped: usize,
    /// What to add to the line numbers of a guess.
    shift: u64,
}

impl<'a> TextBody<'a> {
    pub(super) fn new(
        mut intake: Intake<'a>,
        skipped: usize,
        decoder: Box<dyn Decoder + 'a>,
    ) -> Result<Self, InputError> {
        let line = 1 + count_lines(&intake.head()[..skipped]);
        intake.skip(skipped)?;
        let is_tiny = intake.is_whole() && intake.head().len() < FEWEST_BYTES_FOR_A_SKELETON;
        let learnt = (!is_tiny).then(|| skeleton::learn(&*decoder, intake.whole_lines()));
        let skeleton = learnt.flatten().map(Arc::new);
        let progress = Queue::new(TextProgress { line, ..TextProgress::default() });
        Ok(Self { lines: LineSource::new(intake.into_bytes())?, decoder, skeleton, progress })
    }

    pub(super) fn next<'b>(
        &'b self,
        pace: Pace,
        buffers: &'b mut TextBuffers,
    ) -> Option<Batch<'b>> {
        self.fill(pace, buffers);
        let (Piece { index, lines, is_last, part }, decoded) = buffers.awaiting_turn.pop_front()?;
        buffers.spare.push(std::mem::replace(&mut buffers.in_use[1], decoded));
        let in_use = &mut buffers.in_use;
        self.progress.take(index, move |progress| {
            let count = &mut progress.count;
            let mut batch = (!count.has_failed).then(|| count.begin(index, is_last, part))?;
            let is_guessed = self.guesses(index, pace);
            let joined =
                lines.and_then(|_| self.join(in_use, is_guessed, is_last, progress, &mut batch));
            Some(progress.count.end(batch, joined.err()))
        })?
    }

    /// The first piece starts with a record, and a lone thread always knows where one does.
    fn guesses(&self, index: u64, pace: Pace) -> bool {
        index > 0 && pace.threads > 1
    }

    fn decoding(&self, first_line: u64, ending: Ending) -> Decoding<'_> {
        Decoding { decoder: &*self.decoder, skeleton: self.skeleton.as_deref(), first_line, ending }
    }

    /// Reads and decodes pieces until the turn of the first has come, or enough are waiting.
    fn fill(&self, pace: Pace, TextBuffers { awaiting_turn, spare, .. }: &mut TextBuffers) {
        // Pieces that were read ahead hold up other threads if their own waits on a pipe or a long search.
        let reads_ahead = pace.is_light && self.skeleton.is_some() && self.lines.is_file();
        while awaiting_turn.len() < if reads_ahead { MOST_PIECES_AHEAD } else { 1 }
            && !awaiting_turn.front().is_some_and(|(piece, _)| self.progress.is_due(piece.index))
        {
            let mut decoded = spare.pop().unwrap_or_default();
            let Some(piece) = self.lines.next(pace, &mut decoded.buffer) else { return };
            decoded.span = piece.lines.clone().unwrap_or_default();
            if self.guesses(piece.index, pace) {
                let decoding = self.decoding(0, Ending::Later);
                let start = decoded.likely_start(decoding);
                decoded.decode(decoding, start, None);
                decoded.drop_failed_step();
            }
            awaiting_turn.push_back((piece, decoded));
        }
    }

    /// Adds a piece to the batch, and leaves in the carry what it ends in.
    fn join<'b>(
        &'b self,
        [seam, piece, end]: &'b mut [Decoded; 3],
        is_guessed: bool,
        is_last: bool,
        progress: &mut TextProgress,
        batch: &mut Batch<'b>,
    ) -> Result<(), InputError> {
        let ending = if is_last { Ending::Here } else { Ending::Later };
        let (carried, decoding) = (progress.carry.len(), self.decoding(progress.line, ending));
        if carried > limits::RECORD {
            let (line, limit) = (progress.line, limits::in_mib(limits::RECORD));
            return Err(InputError::new(format!(
                "the record at line {line} is longer than the limit of {limit}"
            ))
            .at_line(line));
        }
        if !is_last && carried + piece.span.len() < 2 * progress.tried {
            progress.carry.extend_from_slice(piece.text());
            return Ok(());
        }
        if !is_guessed && carried == 0 {
            piece.decode(decoding, 0, None);
            return self.take_all(piece, progress, batch);
        }
        let find = |at: usize| piece.find_step(at.checked_sub(carried).filter(|_| is_guessed)?);
        let mut meeting = find(0);
        if meeting.is_none() {
            seam.set_text([&progress.carry, piece.text()]);
            seam.decode(decoding, 0, is_guessed.then_some(&|at| find(at).is_some()));
            meeting = find(seam.end);
            self.take_all(seam, progress, batch)?;
        }
        let Some((index, skipped)) = meeting else { return Ok(()) };
        let steps = piece.steps.split_off(index);
        let lines = self.skeleton.as_ref().map_or(0, |skeleton| skeleton.lines * skipped as u64);
        let guessed_line = steps.first().map_or(piece.end_line, |step| step.line + lines);
        let taken = Taken { steps, skipped, shift: progress.line.wrapping_sub(guessed_line) };
        self.take(piece, taken, progress, batch);
        // A guess stops short of an error and of the input's end, which need the true line numbers.
        if is_last || piece.error.is_some() {
            end.set_text([&progress.carry, &[]]);
            end.decode(self.decoding(progress.line, ending), 0, None);
            self.take_all(end, progress, batch)?;
        }
        Ok(())
    }

    fn take_all<'b>(
        &'b self,
        decoded: &'b mut Decoded,
        progress: &mut TextProgress,
        batch: &mut Batch<'b>,
    ) -> Result<(), InputError> {
        let (steps, error) = (std::mem::take(&mut decoded.steps), decoded.error.take());
        self.take(decoded, Taken { steps, skipped: 0, shift: 0 }, progress, batch);
        error.map_or(Ok(()), Err)
    }

    fn take<'b>(
        &'b self,
        decoded: &'b Decoded,
        Taken { steps, mut skipped, shift }: Taken,
        progress: &mut TextProgress,
        batch: &mut Batch<'b>,
    ) {
        for step in steps {
            let skipped = std::mem::take(&mut skipped);
            if let StepContent::Parts(parts) = step.content {
                for mut part in parts {
                    renumber(&mut part, shift);
                    progress.count.add(part, batch);
                }
            } else if let Some(skeleton) = &self.skeleton {
                let line = shift.wrapping_add(step.line + skeleton.lines * skipped as u64);
                let grids = decoded.grids(skeleton, &step, skipped, line);
                grids.into_iter().for_each(|grids| progress.count.add_grids(grids, batch));
            }
        }
        progress.carry.clear();
        progress.carry.extend_from_slice(&decoded.text()[decoded.end..]);
        (progress.line, progress.tried) =
            (shift.wrapping_add(decoded.end_line), progress.carry.len());
    }
}

fn renumber(part: &mut Part, shift: u64) {
    let renumber = |source: &mut Source| {
        if let Source::Text(excerpt) = source {
            excerpt.line = excerpt.line.wrapping_add(shift);
        }
    };
    match part {
        Part::PassedOver(source) | Part::Doubt(_, source) | Part::Ignore(source) => {
            renumber(source)
        }
        Part::Record(record) => record.sources_mut().for_each(renumber),
        Part::Packed(_) | Part::Description(_) | Part::Note(_) | Part::Ignored => {}
    }
}
