//! The `sudoku-check` command. It lives in the library so that the Python wheel can ship it too.

mod args;
pub(crate) mod embedded;
mod exit;
mod folder;
mod inputs;
mod printer;
mod progress;
mod remarks;

use std::ffi::OsString;
use std::io::{self, Write};
use std::ops::ControlFlow;

use args::{Args, Generated};
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use printer::Printer;

use crate::run::{Run, Sink};

/// Runs the command, whose own name is the first argument, and returns its exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let args = match Args::try_parse_from(arguments).and_then(Args::validated) {
        Ok(args) => args,
        Err(error) => {
            let asked_for_it = !error.use_stderr();
            return if error.print().is_ok() && asked_for_it {
                exit::PASSED
            } else {
                exit::TROUBLE
            };
        }
    };
    if let Some(what) = args.generate {
        return io::stdout().write_all(&generate(what)).map_or(exit::TROUBLE, |()| exit::PASSED);
    }
    let settings = args.settings();
    let mut printer = Printer::new(&args, &settings);
    let mut run = Run::new(settings, args.show());
    let finished = check_all(&args, &mut run, &mut |event| printer.take(event)).is_continue();
    let written = printer.close(run.totals());
    exit::code(run.totals(), finished, written)
}

fn check_all(args: &Args, run: &mut Run, sink: Sink) -> ControlFlow<()> {
    args.against.iter().try_for_each(|path| inputs::exclude(path, run, sink))?;
    // Passes would mean nothing without all of the puzzles to compare with.
    if run.totals().errors > 0 {
        return ControlFlow::Break(());
    }
    if let Some(path) = &args.answers {
        run.answer_with(path);
    }
    args.inputs.iter().try_for_each(|input| inputs::check(input, run, sink))?;
    run.finish(sink)
}

fn generate(what: Generated) -> Vec<u8> {
    let (mut command, mut out) = (Args::command(), Vec::new());
    let shell = match what {
        Generated::Bash => Shell::Bash,
        Generated::Zsh => Shell::Zsh,
        Generated::Fish => Shell::Fish,
        Generated::Powershell => Shell::PowerShell,
        Generated::Man => {
            clap_mangen::Man::new(command).render(&mut out).expect("writing to memory cannot fail");
            return out;
        }
    };
    clap_complete::generate(shell, &mut command, "sudoku-check", &mut out);
    out
}
