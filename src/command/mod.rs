//! The `sudoku-check` command. It lives in the library so that the Python wheel can ship it too.

mod args;
mod examine;
mod exit;
mod help;
mod inputs;
mod own_output;
mod printer;
mod progress;

use std::ffi::OsString;
use std::io::{self, Write};

use args::{Args, Generated};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use printer::Printer;

/// Runs the command, whose own name is the first argument, and returns its exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let words: Vec<OsString> = arguments.into_iter().collect();
    let args = match Args::try_parse_from(&words) {
        Ok(args) => args,
        Err(error) => return tell(&help::with_tip(error)),
    };
    if args.introduction {
        return print(help::INTRODUCTION.as_bytes());
    } else if args.inputs.first().is_some_and(|it| help::is_asked_for(it)) {
        return print(Args::command().render_help().to_string().as_bytes());
    } else if let Some(what) = args.generate {
        return print(&generate(what));
    }
    let checker = match args.checker(&words) {
        Ok(checker) => checker,
        Err(error) => return tell(&Args::command().error(ErrorKind::ValueValidation, error)),
    };
    if args.cases {
        return print(crate::exam::json_lines(checker.settings.claim.expect, 0).as_bytes());
    } else if let Some(command) = &args.examine {
        return examine::run(command, &words, &args.options, &checker);
    }
    let inputs: Vec<_> = args.inputs.iter().map(|it| inputs::named_by(it)).collect();
    let mut printer = Printer::new(&args, &checker);
    let totals = checker.run(inputs, args.show(), |event| printer.take(event));
    let finished = !printer.has_lost_output();
    exit::code(&totals, finished, printer.close(&totals))
}

/// Prints what the parser has to say, which may be the help that was asked for.
fn tell(error: &clap::Error) -> u8 {
    let asked_for_it = !error.use_stderr();
    if error.print().is_ok() && asked_for_it { exit::PASSED } else { exit::TROUBLE }
}

fn print(text: &[u8]) -> u8 {
    io::stdout().write_all(text).map_or(exit::TROUBLE, |()| exit::PASSED)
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
