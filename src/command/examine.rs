//! `--examine`.

use std::ffi::OsString;
use std::time::Duration;

use super::{exit, print};
use crate::checker::Checker;
use crate::exam::program;
use crate::options::Options;
use crate::report::safe;

/// How long a program may take over one answer, unless `--timeout` says otherwise.
const PATIENCE: Duration = Duration::from_secs(5);
const FLAGS: [&str; 3] = ["--examine", "--expect", "--timeout"];

pub(super) fn run(command: &str, words: &[OsString], options: &Options, checker: &Checker) -> u8 {
    let expect = options.expect.is_some().then_some(checker.settings.claim.expect);
    let patience = match options.timeout {
        Some(_) => checker.settings.limits.timeout.unwrap_or(Duration::MAX),
        None => PATIENCE,
    };
    let mut flags = words.iter().filter_map(|word| word.to_str()?.split('=').next());
    let report = match flags.find(|flag| flag.starts_with("--") && !FLAGS.contains(flag)) {
        Some(flag) => Err(format!("--examine takes --expect and --timeout, but not {flag}")),
        None => program::examine(command, expect, patience),
    };
    match report {
        Ok(report) => match print(format!("{}\n", report.text).as_bytes()) {
            exit::PASSED if !report.passed() => exit::FAILED,
            code => code,
        },
        Err(cause) => {
            eprintln!("error: {}", safe::line(&cause));
            exit::TROUBLE
        }
    }
}
