//! Text that was cut off or damaged never reads as if it were whole.

use super::*;

#[test]
fn a_cut_anywhere_in_the_last_grid_is_a_fault() {
    let zeros = PUZZLE.replace('.', "0");
    let list = |between: &str| {
        let rows = fill(&rows("[@, @, @, @, @, @, @, @, @]"), PUZZLE, "0");
        format!("[{}]", rows.trim_end().replace('\n', between))
    };
    let layouts = [
        PUZZLE.to_owned(),
        SOLVED.to_owned(),
        format!("3fa0c19b77de {zeros}"),
        format!("qz: {zeros}"),
        format!("{PUZZLE} {SOLVED}"),
        fill(&rows("@@@@@@@@@"), PUZZLE, "0"),
        fill(&rows("@ @ @ @ @ @ @ @ @"), PUZZLE, "."),
        list(", "),
        list(",\n "),
        format!("[{}]", fill(&"@, ".repeat(81), PUZZLE, "0").trim_end_matches([',', ' '])),
    ];
    let is_faulty = |record: &Record| match &record.entry {
        Ok(entry) => {
            entry.not_read().is_some()
                || entry.answer.as_ref().is_some_and(|answer| answer.attempt.is_err())
        }
        Err(_) => true,
    };
    for layout in layouts {
        let first_cell = layout.find('8').unwrap();
        let last_cell = layout.rfind('5').unwrap();
        let is_missed = |&end: &usize| {
            let records = read(format!("{layout}\n").repeat(3) + &layout[..end]).records;
            records.len() < 4
                || records.iter().enumerate().any(|(index, it)| is_faulty(it) != (index >= 3))
        };
        assert_eq!(
            (first_cell + 1..=last_cell).filter(is_missed).collect::<Vec<_>>(),
            [0; 0],
            "{layout}"
        );
    }
}

#[test]
fn a_cut_anywhere_in_a_list_of_grids_is_said() {
    let grid = "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]";
    for (start, end) in [("[", "]"), ("grids = np.array([\n", "\n])")] {
        let text = format!("{start}{grid},\n{grid},\n{grid}{end}");
        let is_whole = |text: &str| {
            let reading = read(text);
            let is_grid = |record: &Record| record.entry.is_ok();
            reading.error.is_none()
                && reading.records.iter().all(is_grid)
                && !reading.mentions("cut off")
        };
        assert!(is_whole(&text));
        let cuts = start.len() + grid.len()..=text.len() - end.len();
        assert_eq!(cuts.filter(|&cut| is_whole(&text[..cut])).collect::<Vec<_>>(), [0; 0]);
    }
}

#[test]
fn counts_ids_and_page_numbers_are_not_cut_grids() {
    for (template, passed_over) in [
        ("2\n$\n$\n", 1),
        ("$\n$\nPage 1\n", 1),
        ("$\n$\n0.42\n", 1),
        ("$\n$\n2\n", 1),
        ("$\n7\n$\n8\n", 2),
        ("1\n$\n2\n$\n", 0),
    ] {
        let reading = read(template.replace('$', PUZZLE));
        assert_eq!(reading.grids(), [PUZZLE; 2], "{template}");
        assert_eq!(reading.passed_over, passed_over, "{template}");
    }
}

#[test]
fn a_puzzle_with_no_solution_needs_no_answer_after_its_count() {
    let reading =
        read(format!("{PUZZLE}:1:{SOLVED}\n").repeat(2) + &format!("{OTHER}:0\n{PUZZLE}:1:83"));
    assert!(reading.entry(2).answer.is_none());
    assert!(reading.entry(3).answer.as_ref().unwrap().attempt.is_err());
}

#[test]
fn nul_bytes_in_place_of_grids_are_named() {
    let hole = "\0".repeat(82);
    check([
        case(format!("{PUZZLE}\n{hole}"), &[PUZZLE, "!82 NUL bytes"]),
        case(format!("{PUZZLE}\n{hole}{OTHER}\n"), &[PUZZLE, "!82 NUL bytes", OTHER]),
        case(format!("{PUZZLE}\n\0"), &[PUZZLE]),
    ]);
}

#[test]
fn a_short_solo_id_is_a_puzzle_and_a_short_label_is_not() {
    check([
        case(format!("{PUZZLE}\n2x2:1o"), &[PUZZLE, "1..............."]),
        case(format!("9x9:a\n9x9#1\n3x3::k:\n{PUZZLE}"), &[PUZZLE]),
    ]);
}
