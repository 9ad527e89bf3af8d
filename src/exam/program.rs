//! A validator in any language: a program that reads a grid on each line, and answers on a line.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use super::answers::{CallEnding, ValidatorReply};
use super::examiner::{self, ExamQuestion, Validator};
use super::options::{ExamOptions, Exercise, Language};
use super::report::ExamReport;
use crate::explain::words;
use crate::model::Expect;

/// More of a line than this is not kept.
const LONGEST_LINE: u64 = 200;
/// How much of what a program wrote to standard error is quoted.
const QUOTED_LINES: usize = 8;
/// How often a program that has closed its output is asked whether it has ended.
const POLL: Duration = Duration::from_millis(2);

/// Examines a command. `patience` is how long it may take over one answer.
pub(crate) fn examine(
    command: &str,
    expect: Option<Expect>,
    patience: Duration,
) -> Result<ExamReport, String> {
    let expect = match expect {
        None => None,
        Some(Expect::Solved) => Some(Exercise::Solved),
        Some(Expect::Consistent) => Some(Exercise::Consistent),
        Some(_) => return Err("with --examine, --expect must be solved or consistent".to_owned()),
    };
    let words = shlex::split(command).filter(|words| !words.is_empty());
    let words =
        words.ok_or("--examine needs a command, such as 'java Main', with its quotes closed")?;
    let (language, name) = (Language::Command, command.to_owned());
    let options =
        ExamOptions { language, name, expect, cells: None, shapes: None, has_arrays: false };
    examiner::examine(&mut Program { words, patience, stopped_by: None }, &options)
}

struct Program {
    words: Vec<String>,
    patience: Duration,
    /// The last grid that it was seen to hang on, which is not worth waiting for twice.
    stopped_by: Option<(String, ValidatorReply)>,
}

impl Validator for Program {
    type Error = String;

    fn ask(&mut self, questions: &[ExamQuestion]) -> Result<Vec<ValidatorReply>, String> {
        let line = |question: &ExamQuestion| {
            let cells: Vec<_> = question.case.grid.concat().iter().map(i32::to_string).collect();
            cells.join(" ") + "\n"
        };
        self.answers(&questions.iter().map(line).collect::<Vec<_>>())
    }
}

impl Program {
    /// A program that crashes or hangs loses the answers that it has not flushed, so the grid at
    /// fault may be any later one. It is found by running the program on fewer and fewer.
    fn answers(&mut self, grids: &[String]) -> Result<Vec<ValidatorReply>, String> {
        let mut replies = self.run(grids)?;
        let is_lost =
            |it: &mut ValidatorReply| matches!(it.ending, CallEnding::Hung | CallEnding::Crashed);
        let Some(failure) = replies.pop_if(is_lost) else { return Ok(replies) };
        let answered = replies.len();
        if let [next, rest @ ..] = &grids[answered..]
            && grids.len() > 1
        {
            let parts = rest.chunks(rest.len().isqrt().max(1));
            for part in [std::slice::from_ref(next)].into_iter().chain(parts) {
                replies.extend(self.answers(part)?);
                if replies.last().is_some_and(|it| it.ending.stops()) {
                    return Ok(replies);
                }
            }
        }
        // No grid does it alone, so it was only slow, or its crash builds up over many grids.
        if failure.ending == CallEnding::Hung && replies.len() == grids.len() {
            return Ok(replies);
        }
        replies.truncate(answered);
        replies.push(failure);
        Ok(replies)
    }

    fn run(&mut self, grids: &[String]) -> Result<Vec<ValidatorReply>, String> {
        if let Some((_, reply)) = self.stopped_by.as_ref().filter(|it| it.0 == grids[0]) {
            return Ok(vec![reply.clone()]);
        }
        let mut child = Command::new(&self.words[0])
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| format!("`{}` could not be started: {error}", self.words[0]))?;
        let (stdin, input) = (child.stdin.take(), grids.concat());
        // If it stops reading, its missing answers say so.
        thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        let output = lines_of(child.stdout.take(), grids.len() + 1);
        let errors = last_lines_of(child.stderr.take());
        let mut replies = Vec::new();
        let failure = loop {
            match output.recv_timeout(self.patience) {
                Ok(line) => match answer(&line) {
                    Some(reply) if replies.len() < grids.len() => replies.push(reply),
                    _ => break Some(garbled(&line)),
                },
                Err(_) if replies.len() == grids.len() => break None,
                Err(RecvTimeoutError::Timeout) => break Some(self.hung()),
                Err(RecvTimeoutError::Disconnected) => {
                    break Some(self.ended_early(&mut child, replies.len(), &errors));
                }
            }
        };
        // Either fails only if it has ended already.
        let _ = (child.kill(), child.wait());
        if let Some(failure) = failure {
            if grids.len() == 1 && failure.ending == CallEnding::Hung {
                self.stopped_by = Some((grids[0].clone(), failure.clone()));
            }
            replies.truncate(grids.len() - 1);
            replies.push(failure);
        }
        Ok(replies)
    }

    fn hung(&self) -> ValidatorReply {
        let seconds = self.patience.as_secs_f64();
        reply(
            CallEnding::Hung,
            format!("It gave no answer in {seconds} s, so a loop may never end."),
        )
    }

    fn ended_early(
        &self,
        child: &mut Child,
        answered: usize,
        errors: &Receiver<String>,
    ) -> ValidatorReply {
        let start = Instant::now();
        let status = loop {
            match child.try_wait() {
                Ok(Some(status)) => break status,
                Ok(None) if start.elapsed() < self.patience => thread::sleep(POLL),
                _ => return self.hung(),
            }
        };
        let quoted = errors.recv_timeout(self.patience).unwrap_or_default();
        if status.success() {
            let answers = words::count(answered, "answer");
            let advice =
                "It must print true or false on a line for each grid, until its input ends.";
            return reply(
                CallEnding::Garbled,
                format!("It ended after {answers}. {advice}{quoted}"),
            );
        }
        reply(CallEnding::Crashed, format!("It stopped without an answer ({status}).{quoted}"))
    }
}

fn reply(ending: CallEnding, text: String) -> ValidatorReply {
    ValidatorReply { ending, text, changed_the_grid: false }
}

/// C++ prints a `bool` as a number, and Python with a capital.
fn answer(line: &str) -> Option<ValidatorReply> {
    match line.trim().to_lowercase().as_str() {
        "true" | "1" => Some(reply(CallEnding::Truthy, "true".to_owned())),
        "false" | "0" => Some(reply(CallEnding::Falsy, "false".to_owned())),
        _ => None,
    }
}

fn garbled(line: &str) -> ValidatorReply {
    let advice = "It must print one line for each grid, true or false. Send anything else to \
                  standard error.";
    reply(CallEnding::Garbled, format!("It printed this:\n    {line}\n{advice}"))
}

/// The lines of a stream that are not blank, with a long one in pieces.
fn lines(stream: Option<impl Read>) -> impl Iterator<Item = String> {
    let mut reader = stream.map(BufReader::new);
    let next = move || {
        let mut line = Vec::new();
        let length = reader.as_mut()?.take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| String::from_utf8_lossy(&line).trim_end().replace('\t', "  "))
    };
    std::iter::from_fn(next).filter(|line| !line.is_empty())
}

fn lines_of(stream: Option<impl Read + Send + 'static>, most: usize) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || lines(stream).take(most).try_for_each(|line| sender.send(line)));
    receiver
}

/// Sends the end of a stream as indented lines, once it has ended.
fn last_lines_of(stream: Option<impl Read + Send + 'static>) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut last = Vec::new();
        // Node lists its own calls after the learner's.
        for line in lines(stream).filter(|line| !line.contains("node:")) {
            last.push(format!("\n    {line}"));
            last.drain(..last.len().saturating_sub(QUOTED_LINES));
        }
        sender.send(last.concat())
    });
    receiver
}
