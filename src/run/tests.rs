//! The skeleton, the pieces and the threads change nothing that a plain reading would say.

use std::io::{self, Read, Write};

use fastrand::Rng;

use super::*;
use crate::judge::Claim;
use crate::model::{BoxShape, Expect, Layout, Status};
use crate::read;
use crate::report::{RowFormat, short};
use crate::samples::{punch, solved};

#[derive(Debug, Default, PartialEq)]
struct Seen {
    text: String,
    errors: Vec<String>,
    totals: Totals,
}

impl Seen {
    fn take(&mut self, event: Event<'_>) -> ControlFlow<()> {
        match event {
            Event::Text(text) => self.text += &String::from_utf8_lossy(text),
            Event::Report(report) => self.text += &report.to_json(),
            Event::Error(error) => self.errors.push(error.message().to_owned()),
            _ => {}
        }
        ControlFlow::Continue(())
    }
}

fn settings(expect: Expect, threads: usize) -> Settings {
    Settings { claim: Claim { expect, ..Claim::default() }, threads, ..Settings::default() }
}

fn check(input: Input<'_>, settings: Settings, show: Show) -> Seen {
    let mut seen = Seen::default();
    let totals = run(&settings, vec![input], show, &mut |event| seen.take(event));
    Seen { totals, ..seen }
}

/// One thread, one stream and no fast path.
fn check_plainly(text: &[u8], settings: Settings, show: Show) -> Seen {
    let mut seen = Seen::default();
    let (options, input) = (settings.read.clone(), read::ByteSource::Stream(Box::new(text)));
    read::open(input, &options, &mut |_, document| {
        let mut document = document.unwrap();
        assert!(
            document.forget_skeleton(),
            "no skeleton for {}",
            String::from_utf8_lossy(&text[..200])
        );
        let input = Input::document("input", document);
        seen = check(input, Settings { threads: 1, ..settings.clone() }, show);
        ControlFlow::Continue(())
    });
    seen
}

fn stream(text: &[u8]) -> Input<'_> {
    Input::reader("input", text)
}

fn saved_as<'a>(path: &Path) -> Input<'a> {
    Input { name: "input".to_owned(), ..Input::path(path) }
}

fn file(text: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text).unwrap();
    file
}

/// Lines made from a template, in which `P` is a puzzle and `S` its solution. After the first
/// few, some lines are damaged.
fn lines(template: &str, count: usize, rng: &mut Rng) -> Vec<u8> {
    let layout = Layout::boxed(BoxShape::CLASSIC);
    let mut text = Vec::new();
    for index in 0..count {
        let solution = solved(BoxShape::CLASSIC, rng);
        let puzzle = layout.spell(&punch(&solution, rng.usize(40..=81), rng));
        let mut line =
            template.replace('P', &puzzle).replace('S', &layout.spell(&solution)).into_bytes();
        let at = rng.usize(..line.len() - 1);
        match if index < 30 { 99 } else { rng.u8(..40) } {
            0..=2 => line[at] = rng.u8(b'0'..=b'9'),
            3 => line[at] = rng.choice(b"x\n\r,; \t#\"\xC3".iter().copied()).unwrap(),
            4 => _ = line.remove(at),
            5 => line.insert(at, b'7'),
            6 => line.insert(0, rng.choice(b"\n#".iter().copied()).unwrap()),
            _ => {}
        }
        text.extend(line);
    }
    text
}

#[test]
fn the_skeleton_and_the_threads_give_what_the_plain_reader_gives() {
    let rng = &mut Rng::with_seed(1);
    let layouts = [
        ("", "P\n"),
        ("", "P\r\n"),
        ("", "  P\n"),
        ("", "P ED=7.2/1.2/1.2\n"),
        ("", "3fa0c19b77de P  2.6\n"),
        ("", "P,S\r\n"),
        ("solution;puzzle\n", "S;P\n"),
        ("source,question,answer,rating\n", "forum_list,P,S,12\n"),
        ("puzzle,solution\n", "\"P\",\"S\"\n"),
        ("", "{\"id\": 7, \"puzzle\": \"P\", \"solution\": \"S\", \"by\": \"me\"}\n"),
        (&format!("\"Such as\n7,{},x\n\"\nid,puzzle,source\n", "0".repeat(81)), "7,P,x\n"),
    ];
    let shows = [
        Show::Rows(RowFormat::Json),
        Show::Rows(RowFormat::Csv),
        Show::Nothing,
        Show::Findings(short::write),
    ];
    let shows = shows.into_iter().chain([Show::FirstFailures(3), Show::Keep { passing: true }]);
    for (index, (header, template)) in layouts.into_iter().enumerate() {
        let mut text = [header.as_bytes(), &lines(template, 130, rng)].concat();
        text.truncate(text.len() - index % 2);
        let saved = file(&text);
        for (turn, show) in shows.clone().enumerate() {
            let expect = [Expect::Consistent, Expect::Solvable, Expect::Solved][(index + turn) % 3];
            let expected = check_plainly(&text, settings(expect, 1), show);
            assert!(expected.totals.records() > 100 && expected.totals.not_passed() > 0);
            let input = if turn % 2 == 0 { saved_as(saved.path()) } else { stream(&text) };
            assert_eq!(check(input, settings(expect, 3), show), expected, "{template:?}, {show:?}");
        }
    }
}

#[test]
fn answers_that_join_as_sieved_grids_get_the_verdicts_of_records() {
    let rng = &mut Rng::with_seed(2);
    let layout = Layout::boxed(BoxShape::CLASSIC);
    let spaced = |grid: &str| Vec::from_iter(grid.chars().map(String::from)).join(" ");
    for (round, expect) in
        [Expect::Consistent, Expect::Solvable, Expect::Solved].into_iter().enumerate()
    {
        let (mut puzzles, mut answers) = (String::new(), String::new());
        for _ in 0..220 {
            let solution = solved(BoxShape::CLASSIC, rng);
            let mut answer =
                if rng.u8(..20) == 0 { solved(BoxShape::CLASSIC, rng) } else { solution.clone() };
            if rng.u8(..10) == 0 {
                answer[rng.usize(..81)] = rng.u8(..=9);
            }
            let (puzzle, answer) =
                (layout.spell(&punch(&solution, 70, rng)), layout.spell(&answer));
            let answer = &answer[usize::from(rng.u8(..60) == 0)..];
            puzzles += &format!("{puzzle}\n");
            answers += &[answer.to_owned(), spaced(answer), format!("{puzzle},{answer}")][round];
            answers.push('\n');
        }
        let saved = file(answers.as_bytes());
        let with =
            |threads| Settings { answers: Some(saved.path().into()), ..settings(expect, threads) };
        let check = |threads, show| check(stream(puzzles.as_bytes()), with(threads), show);
        // Every record is built for this output, and only the failures are for the other.
        let plainly = check(1, Show::Records(short::write));
        assert_eq!((plainly.totals.records(), &plainly.errors[..]), (220, &[][..]));
        assert!((5..100).contains(&plainly.totals.wrong_answers()));
        assert_eq!(check(3, Show::Findings(short::write)), plainly);
        assert_eq!(check(3, Show::Nothing).totals, plainly.totals);
    }
}

#[test]
fn threads_that_read_ahead_keep_records_in_order() {
    // Damaged lines make turns long, so the other threads read ahead.
    let text = lines("P\n", 131, &mut Rng::with_seed(4)).repeat(100);
    let saved = file(&text);
    let show = Show::Keep { passing: false };
    let expected = check_plainly(&text, settings(Expect::Consistent, 1), show);
    assert!(expected.totals.not_passed() > 100);
    assert_eq!(check(saved_as(saved.path()), settings(Expect::Consistent, 3), show), expected);
}

fn empty_grids(count: usize) -> Vec<u8> {
    format!("{}\n", "0".repeat(81)).repeat(count).into_bytes()
}

#[test]
fn a_file_that_changes_size_while_it_is_read_is_an_error() {
    for records in [1000, 6000] {
        let saved = file(&empty_grids(5000));
        let (mut seen, inputs) = (Seen::default(), vec![Input::path(saved.path())]);
        let totals = run(&settings(Expect::Consistent, 1), inputs, Show::Nothing, &mut |event| {
            if matches!(event, Event::Progress { .. }) {
                saved.as_file().set_len(records * 82).unwrap();
            }
            seen.take(event)
        });
        assert_eq!(seen.errors, ["the file changed size while it was being read"]);
        assert_eq!(totals.errors, 1);
    }
}

#[test]
fn the_whole_lines_before_a_read_error_are_checked_and_the_rest_is_an_error() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let text = empty_grids(4001);
    let input = Input::reader("input", text[..text.len() - 40].chain(Broken));
    let seen = check(input, settings(Expect::Consistent, 2), Show::Nothing);
    assert_eq!((seen.totals.with_status(Status::Pass), seen.totals.records()), (4000, 4000));
    assert_eq!(seen.errors, ["the disk is gone"]);
}

#[test]
fn an_endless_line_is_refused() {
    let text = empty_grids(1000);
    let input = Input::reader("input", text.as_slice().chain(io::repeat(b'1')));
    let seen = check(input, settings(Expect::Consistent, 2), Show::Nothing);
    assert_eq!(seen.errors, ["a line is longer than the limit of 32 MiB"]);
}

#[test]
fn a_cancelled_run_is_an_error() {
    let settings = settings(Expect::Consistent, 2);
    settings.limits.cancel.cancel();
    let seen = check(stream(&empty_grids(5000)), settings, Show::Nothing);
    assert_eq!(seen.errors, ["the check was cancelled"]);
}
