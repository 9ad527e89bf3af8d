//! Timing whole processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, io};

/// The command under test, or the build that `SUDOKU_CHECK_BIN` names.
pub fn ours(arguments: &[&str]) -> Command {
    let built = || env!("CARGO_BIN_EXE_sudoku-check").into();
    let mut command = Command::new(std::env::var_os("SUDOKU_CHECK_BIN").unwrap_or_else(built));
    command.args(arguments);
    command
}

/// A command that only reads a file.
pub fn dd(path: impl AsRef<Path>) -> Command {
    let mut dd = Command::new("dd");
    dd.arg(format!("if={}", path.as_ref().display())).args(["of=/dev/null", "bs=128k"]);
    dd
}

pub struct Timed {
    /// Wall-clock time.
    pub seconds: f64,
    pub stdout: String,
}

pub fn once(command: &mut Command) -> io::Result<Timed> {
    let start = Instant::now();
    let output = command.stdin(Stdio::null()).stderr(Stdio::null()).output()?;
    let seconds = start.elapsed().as_secs_f64();
    Ok(Timed { seconds, stdout: String::from_utf8_lossy(&output.stdout).into_owned() })
}

/// Each command's best run. They take turns, so that a slow spell of the machine hits them all.
pub fn best_of<const N: usize>(
    rounds: usize,
    mut commands: [Command; N],
) -> io::Result<[Timed; N]> {
    let mut best = [(); N].map(|()| Timed { seconds: f64::INFINITY, stdout: String::new() });
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let run = once(command)?;
            if run.seconds < best.seconds {
                *best = run;
            }
        }
    }
    Ok(best)
}

/// The same for commands whose output is so long that taking it in would be most of the time.
pub fn best_of_unread<const N: usize>(
    rounds: usize,
    mut commands: [Command; N],
) -> io::Result<[Timed; N]> {
    commands.iter_mut().for_each(|command| _ = command.stdout(Stdio::null()));
    best_of(rounds, commands)
}

/// The same command under GNU `time`, which writes its peak resident KiB to `report`.
pub fn under_time(command: &Command, report: &Path) -> Command {
    let mut timed = Command::new("time");
    timed.args(["--quiet", "--format=%M", "--output"]).arg(report);
    timed.arg(command.get_program()).args(command.get_args());
    timed
}

/// The process's peak resident memory in bytes.
pub fn peak_memory(command: &Command, stdin: Stdio) -> io::Result<u64> {
    let report = tempfile::NamedTempFile::new()?;
    let _ = under_time(command, report.path()).stdin(stdin).stdout(Stdio::null()).output();
    let kibibytes = fs::read_to_string(report.path())?.trim().parse::<u64>();
    kibibytes.map(|it| it << 10).map_err(|_| io::Error::other("GNU time is needed for memory"))
}
