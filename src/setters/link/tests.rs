use serde_json::json;

use crate::model::Side;
use crate::rules;
use crate::setters::tests::{digits, fpuzzle, of_text, unread};
use crate::setters::{is_puzzle, is_short_link};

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
    for (link, reason) in [
        ("https://f-puzzles.com/?id=abc123".into(), "short link"),
        ("https://sudokupad.app/scl9x2".into(), "short link"),
        ("sudokupad.app/someone/a-title".into(), "short link"),
        ("https://tinyurl.com/abc123".into(), "short link"),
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

#[test]
fn a_short_link_comes_with_the_command_that_fetches_it() {
    let redirect = "-o /dev/null -w '%{url_effective}' https://tinyurl.com/ab3";
    for (link, fetch) in [
        ("https://sudokupad.app/ann/first?x=1", "https://sudokupad.app/api/puzzle/ann/first"),
        ("app.crackingthecryptic.com/sudoku/ab3", "https://sudokupad.app/api/puzzle/ab3"),
        ("https://sudokupad.app/a;b$(c)", "https://sudokupad.app/api/puzzle/a%3Bb%24%28c%29"),
        ("https://f-puzzles.com/?id=ab3", redirect),
        ("http://tinyurl.com/ab3", redirect),
    ] {
        let message = of_text(link).unwrap_err();
        assert!(message.ends_with(&format!("`curl -sL {fetch} | sudoku-check`")), "{message}");
        assert!(is_short_link(link));
    }
    assert!(!is_short_link("https://puzz.link/p?sudoku/4/4/v"));
}

#[test]
fn a_puzzlink_has_digits_and_runs_of_blanks() {
    let entry = of_text("https://puzz.link/p?sudoku/4/4/1h4.p2").unwrap();
    assert_eq!(entry.puzzle.givens, digits("1..4...........2"));
    let large = of_text(&format!("http://pzv.jp/p.html?sudoku/16/16/a-10{}t", "z".repeat(12)));
    assert_eq!(large.unwrap().puzzle.givens[..3], [10, 16, 0]);
    assert!(of_text("https://puzz.link/p?sudoku/4/4/1h").unwrap_err().contains("3 cells, not 16"));
    assert_eq!(of_text("https://puzz.link/p?sudoku/4/4/5u").unwrap().strays[0].text, "5");
    assert!(!is_puzzle("https://puzz.link/p?nurikabe/4/4/1u"));
}

#[test]
fn each_of_sudokuwikis_packings_tells_givens_from_digits_found() {
    let link = |board: String| format!("https://www.sudokuwiki.org/sudoku.htm?bd={board}");
    let newer = format!("S9B050c{}", "ep".repeat(79));
    for text in [link(newer.clone()), newer, link(format!("1108{}", "vu".repeat(79)))] {
        let entry = of_text(&text).unwrap();
        assert_eq!(entry.puzzle.givens[..3], [5, 0, 0], "{text}");
        assert_eq!(entry.grid_on(Side::Answer).unwrap().0[..3], [5, 3, 0], "{text}");
    }
    let sets = of_text(&link(format!("16,3{}", ",511".repeat(79)))).unwrap();
    assert_eq!(sets.puzzle.givens[..2], [5, 0]);
    assert!(of_text(&link("S9B05".into())).unwrap_err().contains("2 characters, not 162"));
    assert!(!is_puzzle(&link("0".repeat(81))));
}

#[test]
fn sudokuwikis_page_names_the_rule() {
    let empty = "0".repeat(81);
    // The boxes, but for two cells that change places.
    let mut regions: Vec<usize> = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect();
    regions.swap(2, 12);
    let map: String = regions.iter().map(|region| (region + 1).to_string()).collect();
    let base36 =
        |number: usize| [1296, 36, 1].map(|it| char::from_digit((number / it % 36) as u32, 36));
    let packed: String = regions.iter().flat_map(|it| base36(it * 1024 + 529)).flatten().collect();
    let colours: String = (1..=9).map(|row| (1 + row % 2).to_string().repeat(9)).collect();
    let totals = format!("45{}", "00".repeat(8)).repeat(9);
    for (page, name) in [
        (format!("SudokuX.aspx?bd={empty}"), "diagonal"),
        (format!("sudoku.htm?bd=X9B{}", "ep".repeat(81)), "diagonal"),
        (format!("Windoku.aspx?bd={empty}"), "windoku"),
        (format!("jigsaw.aspx?shape=33&bd={empty}&jigmap={map}"), "jigsaw"),
        (format!("Jigsaw_Sudoku_Player?bd=J9B{packed}"), "jigsaw"),
        (format!("killersudoku.aspx?bd={colours},{totals}"), "killer-cage"),
    ] {
        let entry = of_text(&format!("https://www.sudokuwiki.org/{page}")).unwrap();
        assert_eq!((rules::applied(&entry.puzzle), unread(&entry)), (vec![name], vec![]), "{page}");
    }
    let numbered = of_text(&format!("sudokuwiki.org/jigsaw.aspx?shape=4&bd={empty}")).unwrap();
    assert_eq!(unread(&numbered), ["jigsaw shape `4`, whose regions the link does not hold"]);
}
