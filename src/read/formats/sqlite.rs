//! SQLite databases. Each table is read as a CSV of it would be.

use std::sync::Arc;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB, OpenFlags};

use crate::io::input::{InputError, Intake, ReadOptions};
use crate::io::pieces::{Document, Give, Output, Task, read_ahead};
use crate::model::Address;
use crate::read::table::names::quoted;
use crate::read::table::{Row, SAMPLE_ROWS, Table, cells};

/// `None` marks the true end, so that a reader that died is not taken for finished.
type Tasks<'a> = Give<'a, Result<Option<Task<'static>>, InputError>>;

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !intake.head().starts_with(b"SQLite format 3\0") {
        return Ok(None);
    }
    let (database, options) = (connect(intake.take())?, options.clone());
    // A query borrows its connection, so the two stay on a thread of their own.
    let mut tasks = read_ahead(move |give| {
        let ending = send_tables(&database, &options, give).map(|()| None);
        let _ = give(ending);
    });
    Ok(Some(Document::of_tasks(move |_| {
        tasks.next().unwrap_or_else(|| Err(InputError::new("reading stopped")))
    })))
}

fn damaged(error: rusqlite::Error) -> InputError {
    InputError::new(format!("the SQLite database cannot be read: {error}"))
}

fn connect(intake: Intake) -> Result<Connection, InputError> {
    // The latest changes may be in a log beside the file, which only SQLite itself can apply.
    let has_log = |path: &&std::path::PathBuf| {
        let mut log = path.as_os_str().to_owned();
        log.push("-wal");
        std::fs::metadata(log).is_ok_and(|log| log.len() > 0)
    };
    if let Some(path) = intake.path.as_ref().filter(has_log) {
        return Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
            .map_err(damaged);
    }
    let mut bytes = intake.into_vec("a SQLite database")?;
    // These two bytes ask for such a log, which a database in memory cannot have.
    bytes.get_mut(18..20).into_iter().for_each(|versions| versions.fill(1));
    let mut database = Connection::open_in_memory().map_err(damaged)?;
    database.deserialize_read_exact(MAIN_DB, &bytes[..], bytes.len(), true).map_err(damaged)?;
    Ok(database)
}

fn send_tables(
    database: &Connection,
    options: &ReadOptions,
    give: Tasks,
) -> Result<(), InputError> {
    const TABLES: &str = "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\'";
    let mut query = database.prepare(TABLES).map_err(damaged)?;
    let names: Vec<String> =
        query.query_map([], |row| row.get(0)).and_then(Iterator::collect).map_err(damaged)?;
    let in_table = |name: &String| {
        send_table(database, name, options, give)
            .map_err(|error| InputError::new(format!("table {}: {error}", quoted(name))))
    };
    // A doubt about one table costs no other.
    names.iter().map(in_table).fold(Ok(()), Result::and)
}

fn send_table(
    database: &Connection,
    name: &str,
    options: &ReadOptions,
    give: Tasks,
) -> Result<(), InputError> {
    let mut send = |task| give(Ok(Some(task))).continue_value().ok_or_else(InputError::cancelled);
    let mut query = database
        .prepare(&format!("SELECT * FROM \"{}\"", name.replace('"', "\"\"")))
        .map_err(damaged)?;
    let names: Vec<String> = query.column_names().map(str::to_owned).collect();
    let mut addresses = (0..).map(Address::Row);
    let row = |row: &rusqlite::Row| {
        let texts: Vec<_> =
            (0..names.len()).map(|index| row.get_ref(index).map(text)).collect::<Result<_, _>>()?;
        Ok(Row::binary(addresses.next().unwrap_or(Address::Row(0)), texts))
    };
    let mut rows = query.query_map([], row).map_err(damaged)?;
    let mut next =
        || rows.by_ref().take(SAMPLE_ROWS).collect::<Result<Vec<Row>, _>>().map_err(damaged);
    let mut some = next()?;
    let lacks = |wanted: &String| !names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
    let is_wanted =
        !some.is_empty() && !options.puzzle_column.iter().chain(&options.answer_column).any(lacks);
    let table = is_wanted
        .then(|| Table::infer(cells::columns(&names, &some, options), &some, options))
        .transpose()?;
    let Some(table) = table.flatten().map(Arc::new) else {
        let mut out = Output::default();
        out.note(format!("table {} holds no grid", quoted(name)));
        return send(out.into_task());
    };
    let mut opening = table.opening();
    opening.describe(table.describe(&format!("SQLite table {}", quoted(name))));
    send(opening.into_task())?;
    while !some.is_empty() {
        let table = table.clone();
        send(Box::new(move |out| some.iter().try_for_each(|row| table.read(row, out))))?;
        some = next()?;
    }
    Ok(())
}

fn text(value: ValueRef) -> String {
    match value {
        ValueRef::Null => String::new(),
        ValueRef::Integer(number) => number.to_string(),
        ValueRef::Real(number) => format!("{number:?}"),
        // A blob may hold a byte for each cell.
        ValueRef::Blob(bytes) if bytes.len() <= 625 && bytes.iter().all(|&byte| byte <= 25) => {
            format!("{bytes:?}")
        }
        ValueRef::Text(bytes) | ValueRef::Blob(bytes) => {
            String::from_utf8_lossy(bytes).into_owned()
        }
    }
}
