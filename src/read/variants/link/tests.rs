use serde_json::json;

use crate::read::variants::is_puzzle;
use crate::read::variants::tests::{fpuzzle, of_text};
use crate::rules;

/// A payload that holds `marks`, found by trying titles, and its title.
fn payload_with(marks: &[&str]) -> (String, String) {
    let mut rng = fastrand::Rng::with_seed(1);
    loop {
        let title: String = (0..30).map(|_| rng.char('一'..='龥')).collect();
        let object = fpuzzle(4, json!({"title": title, "antiking": true}));
        let payload = lz_str::compress_to_base64(object.to_string().as_str());
        if marks.iter().all(|mark| payload.matches(mark).count() == 1) {
            return (payload, title);
        }
    }
}

#[test]
fn a_payload_is_read_however_its_link_is_written() {
    let (payload, title) = payload_with(&["+", "/"]);
    let escaped = payload.replace('+', "%2B").replace('/', "%2f").replace('=', "%3D");
    for link in [
        payload.clone(),
        format!("fpuzzles{payload}"),
        format!("https://www.f-puzzles.com/?load={payload}"),
        format!("<http://f-puzzles.com/?x=1&load={escaped}&y=2>"),
        format!("f-puzzles.com/?load={}", payload.replace('+', " ")),
        format!("https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1"),
        format!("https://sudokupad.app/fpuz{}#top", payload.trim_end_matches('=')),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{escaped}"),
        format!("https://example.org/puzzle/fpuzzles{payload}"),
    ] {
        let entry = of_text(&link).unwrap();
        assert_eq!(entry.title.as_ref(), Some(&title), "{link}");
        assert_eq!(rules::applied(&entry.puzzle), ["anti-king"]);
    }
}

#[test]
fn a_link_whose_double_slashes_were_collapsed_is_mended() {
    let (payload, title) = payload_with(&["//"]);
    let link = format!("https://sudokupad.app/fpuzzles{payload}").replace("//", "/");
    assert_eq!(of_text(&link).unwrap().title, Some(title));
}

#[test]
fn links_to_solo_and_iss_carry_their_own_notation() {
    let solo = of_text("https://example.org/js/solo.html#2x2x%3A1o").unwrap();
    assert_eq!(rules::applied(&solo.puzzle), ["diagonal"]);
    let iss = of_text("https://example.org/Interactive-Sudoku-Solver/?q=.AntiKing.%7ER1C1_5");
    assert_eq!(iss.unwrap().puzzle.givens[0], 5);
}

#[test]
fn links_that_cannot_be_read_are_refused_with_the_reason() {
    let (payload, _) = payload_with(&[]);
    let packed = |text: &str| lz_str::compress_to_base64(text);
    let maker = packed(r#"{"formatVersion":"1.5.0","puzzle":{"cells":[],"constraints":[]}}"#);
    for (link, reason) in [
        ("https://f-puzzles.com/?id=abc123".into(), "short link"),
        ("https://sudokupad.app/scl9x2".into(), "short link"),
        ("sudokupad.app/someone/a-title".into(), "short link"),
        ("https://tinyurl.com/abc123".into(), "short link"),
        (format!("https://sudokupad.app/scl{payload}"), "(SCL)"),
        (format!("ctc{payload}"), "(SCL)"),
        (format!("https://sudokupad.app/scf{}", "AbCd".repeat(12)), "(scf)"),
        (format!("https://sudokumaker.app/?puzzle={}", maker.replace('/', "-")), "SudokuMaker"),
        ("https://example.org/penpa-edit/#m=solve&p=abc".into(), "Penpa+"),
        (format!("https://f-puzzles.com/?load={}", &payload[..60]), "cut short"),
        (format!("https://f-puzzles.com/?load={}", packed("not JSON")), "damaged"),
        (format!("https://f-puzzles.com/?load={}", packed("{}")), "no `grid`"),
    ] {
        let message = of_text(&link).unwrap_err();
        assert!(message.contains(reason), "{link}: {message}");
    }
}

#[test]
fn an_exploding_payload_is_refused() {
    // One letter, and then each time the newest entry, which is one unit longer than the last.
    let codes = [(0, 2), (97, 8)].into_iter().chain((4..60_000u32).map(|c| (c, c.ilog2() + 1)));
    let bits: Vec<u32> = codes.flat_map(|(code, w)| (0..w).map(move |at| code >> at & 1)).collect();
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let character = |six: &[u32]| alphabet[six.iter().fold(0, |all, bit| all * 2 + bit) as usize];
    let payload: String = bits.chunks(6).map(character).map(char::from).collect();
    let message = of_text(&format!("https://f-puzzles.com/?load={payload}")).unwrap_err();
    assert_eq!(message, "the link's payload unpacks to more than 2 million characters");
}

#[test]
fn other_links_and_words_are_not_puzzles() {
    for text in [
        "https://example.org/sudoku/daily",
        "https://example.org/?load=3",
        "https://sudokupad.app/",
        "N4Ig",
        "sclerosis and other long words that go on for more than forty letters",
        "1.2/3.4",
        "",
    ] {
        assert!(!is_puzzle(text), "{text}");
    }
}
