use rusqlite::Connection;

use super::*;

fn database(folder: &tempfile::TempDir, script: &str) -> Connection {
    let database = Connection::open(folder.path().join("a.db")).unwrap();
    database.execute_batch(&fill(script)).unwrap();
    database
}

fn read_in(folder: &tempfile::TempDir, name: &str) -> Collected {
    collect(ByteSource::File(&folder.path().join(name)), &ReadOptions::default())
}

fn made_by(script: &str) -> Collected {
    let folder = tempfile::tempdir().unwrap();
    drop(database(&folder, script));
    read_in(&folder, "a.db")
}

#[test]
fn rows_in_a_log_are_read_wherever_it_lies_and_nothing_is_left_beside_it() {
    let (live, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let script = "PRAGMA journal_mode = WAL; CREATE TABLE t (puzzle); INSERT INTO t VALUES ('$P')";
    let _open = database(&live, script);
    let files =
        ["a.db", "a.db-wal"].map(|name| (name, std::fs::read(live.path().join(name)).unwrap()));
    files.iter().for_each(|(name, bytes)| std::fs::write(copy.path().join(name), bytes).unwrap());
    assert_eq!(seen(&read_in(&copy, "a.db")), [PUZZLE]);
    assert_eq!(std::fs::read_dir(&copy).unwrap().count(), 2);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(copy.path().join("a.db"), live.path().join("link")).unwrap();
        assert_eq!(seen(&read_in(&live, "link")), [PUZZLE]);
    }
    #[cfg(feature = "compressed")]
    {
        let all = read(write::zip(&files.each_ref().map(|(name, bytes)| (*name, &bytes[..]))));
        assert_eq!(all.records.iter().map(show).collect::<Vec<_>>(), [PUZZLE]);
    }
}

#[test]
fn changes_that_were_never_committed_are_not_read() {
    let folder = tempfile::tempdir().unwrap();
    // With so small a cache, the changed pages reach the file before any commit.
    let script = "CREATE TABLE t (puzzle); INSERT INTO t VALUES ('$P'); CREATE TABLE pad (x);
        PRAGMA cache_size = 1; BEGIN; UPDATE t SET puzzle = '$S'; INSERT INTO pad VALUES (zeroblob(400000))";
    let _open = database(&folder, script);
    assert_eq!(seen(&read(std::fs::read(folder.path().join("a.db")).unwrap())), [SOLUTION]);
    assert_eq!(seen(&read_in(&folder, "a.db")), [PUZZLE]);
}

#[test]
fn a_view_or_a_full_text_table_is_read_only_where_it_adds_something() {
    let tables = "CREATE TABLE p (grid); INSERT INTO p VALUES ('$P');
        CREATE TABLE s (grid); INSERT INTO s VALUES ('$S'); CREATE VIEW same AS SELECT * FROM p;";
    assert_eq!(seen(&made_by(tables)), [PUZZLE, SOLUTION]);
    let joined = "CREATE VIEW pairs AS SELECT p.grid puzzle, s.grid solution FROM p, s";
    assert_eq!(seen(&made_by(&format!("{tables}{joined}"))), [PUZZLE, SOLUTION, PAIR]);
    let full_text = "CREATE VIRTUAL TABLE t USING fts5(puzzle); INSERT INTO t VALUES ('$P')";
    assert_eq!(seen(&made_by(full_text)), [PUZZLE]);
    let endless =
        "CREATE VIEW v AS WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT max(i) FROM n";
    assert_refused(&made_by(endless), "interrupted");
}

#[test]
fn a_table_with_a_record_for_each_row_or_cell_is_not_read_and_says_so() {
    let digit = |row: usize, column: usize| (row * 3 + row / 3 + column) % 9 + 1;
    let is_not_read = |columns: &str, records: Vec<String>| {
        let all = made_by(&format!(
            "CREATE TABLE t ({columns}); INSERT INTO t VALUES ({})",
            records.join("), (")
        ));
        matches!(&all.records[..], [Record { entry: Ok(entry), .. }] if entry.not_read().is_some())
    };
    let rows = |between: &str| -> Vec<String> {
        (0..9)
            .map(|row| Vec::from_iter((0..9).map(|it| digit(row, it).to_string())).join(between))
            .collect()
    };
    assert!(is_not_read("a, b, c, d, e, f, g, h, i", rows(",")));
    let cells = (0..81).map(|at| format!("{}, {}, {}", at / 9, at % 9, digit(at / 9, at % 9)));
    assert!(is_not_read("row, col, value", cells.collect()));
    assert!(!is_not_read("id", (0..50).map(|id| (100_000_000 + id * 7).to_string()).collect()));
}
