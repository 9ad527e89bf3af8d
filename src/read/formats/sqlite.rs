//! SQLite databases. Each table is read as a CSV of it would be.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, MAIN_DB};

use super::split_grids;
use crate::io::input::signature::SQLITE_LOGS;
use crate::io::input::{InputError, Intake, ReadOptions};
use crate::io::pieces::{Document, Give, Output, Task, read_ahead};
use crate::model::{Address, Record, Source};
use crate::read::names::quoted;
use crate::read::table::{SAMPLE_ROWS, Table, TableRow, cells};

/// A view is a program, which may never end. A query gets this many steps for each byte of data.
const STEPS_PER_BYTE: usize = 1000;

/// `None` marks the true end, so that a reader that died is not taken for finished.
type TaskQueue<'a> = Give<'a, Result<Option<Task<'static>>, InputError>>;

/// How much a table gives to check.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TableWorth {
    Nothing,
    Grids,
    Pairs,
}

pub(super) fn open<'a>(
    intake: &mut Intake<'a>,
    options: &ReadOptions,
) -> Result<Option<Document<'a>>, InputError> {
    if !intake.head().starts_with(b"SQLite format 3\0") {
        return Ok(None);
    }
    let (bytes, options) = (committed(intake.take())?, options.clone());
    let database = connect(&bytes).map_err(damaged)?;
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

/// The database as of its last commit, which its own bytes need not be.
fn committed(mut intake: Intake) -> Result<Vec<u8>, InputError> {
    let mut logs = std::mem::take(&mut intake.logs);
    if let Some(path) = &intake.path {
        logs = logs_beside(path)?;
    }
    let mut bytes = intake.into_vec("a SQLite database")?;
    logs.retain(|(_, log)| !log.is_empty());
    if !logs.is_empty() {
        bytes = recovered(&bytes, &logs)?;
    }
    // These two bytes ask for a log, which a database in memory cannot have.
    bytes.get_mut(18..20).into_iter().for_each(|versions| versions.fill(1));
    Ok(bytes)
}

fn logs_beside(database: &Path) -> Result<Vec<(&'static str, Vec<u8>)>, InputError> {
    // A log lies beside the file that a link leads to.
    let real = fs::canonicalize(database).unwrap_or_else(|_| database.to_owned());
    let log = |ending: &'static str| {
        let mut path = real.clone().into_os_string();
        path.push(ending);
        let read = || Intake::of_path(path.as_ref())?.into_vec("a SQLite log");
        Path::new(&path).is_file().then(|| Ok((ending, read()?)))
    };
    SQLITE_LOGS.into_iter().filter_map(log).collect()
}

/// Only SQLite can apply a log, and it writes as it does so. So it is given copies.
fn recovered(database: &[u8], logs: &[(&str, Vec<u8>)]) -> Result<Vec<u8>, InputError> {
    if cfg!(target_family = "wasm") {
        return Err(InputError::new(
            "this database has changes in a log, which this build cannot apply; \
             open and close it with SQLite first",
        ));
    }
    let folder = tempfile::tempdir()?;
    let copy = |ending: &str| folder.path().join(format!("copy{ending}"));
    fs::write(copy(""), database)?;
    logs.iter().try_for_each(|(ending, log)| fs::write(copy(ending), log))?;
    let apply = "SELECT count(*) FROM sqlite_schema; PRAGMA journal_mode = DELETE;";
    Connection::open(copy("")).and_then(|it| it.execute_batch(apply)).map_err(damaged)?;
    Intake::of_path(&copy(""))?.into_vec("a SQLite database")
}

fn connect(bytes: &[u8]) -> rusqlite::Result<Connection> {
    let mut database = Connection::open_in_memory()?;
    database.deserialize_read_exact(MAIN_DB, bytes, bytes.len(), true)?;
    database.execute_batch("PRAGMA trusted_schema = OFF")?;
    let steps = bytes.len().saturating_mul(STEPS_PER_BYTE).try_into().unwrap_or(i32::MAX);
    database.progress_handler(steps, Some(|| true))?;
    Ok(database)
}

/// Views and virtual tables mostly repeat the tables, so they are read only where they give more,
/// as a view does that joins puzzles to their solutions.
fn send_tables(
    database: &Connection,
    options: &ReadOptions,
    give: TaskQueue,
) -> Result<(), InputError> {
    const TABLES: &str = "SELECT name, list.type = 'table' FROM sqlite_schema \
        JOIN pragma_table_list AS list USING (name) \
        WHERE list.type <> 'shadow' AND sqlite_schema.type IN ('table', 'view') \
        AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' ORDER BY 2 DESC, sqlite_schema.rowid";
    let mut query = database.prepare(TABLES).map_err(damaged)?;
    let tables: Vec<(String, bool)> =
        query.query_map([], |row| row.try_into()).and_then(Iterator::collect).map_err(damaged)?;
    let (mut most, mut first_error) = (TableWorth::Nothing, None);
    for (name, is_stored) in &tables {
        let to_beat = (!is_stored).then_some(most);
        match send_table(database, name, to_beat, options, give) {
            Ok(holds) if *is_stored => most = most.max(holds),
            Ok(_) => {}
            // A doubt about one table costs no other.
            Err(error) => {
                first_error.get_or_insert(error.after(format!("table {}: ", quoted(name))));
            }
        }
    }
    first_error.map_or(Ok(()), Err)
}

/// With `to_beat`, the table is left out in silence unless it holds more than that.
fn send_table(
    database: &Connection,
    name: &str,
    to_beat: Option<TableWorth>,
    options: &ReadOptions,
    give: TaskQueue,
) -> Result<TableWorth, InputError> {
    let mut send = |task| give(Ok(Some(task))).continue_value().ok_or_else(InputError::cancelled);
    let mut query =
        match database.prepare(&format!("SELECT * FROM \"{}\"", name.replace('"', "\"\""))) {
            _ if to_beat == Some(TableWorth::Pairs) => return Ok(TableWorth::Nothing),
            // It needs a function or a module of its own program's. Its data is in the other tables.
            Err(_) if to_beat.is_some() => return Ok(TableWorth::Nothing),
            query => query.map_err(damaged)?,
        };
    let names: Vec<String> = query.column_names().map(str::to_owned).collect();
    let fields = |row: &rusqlite::Row| -> rusqlite::Result<Vec<String>> {
        (0..names.len()).map(|index| row.get_ref(index).map(text)).collect()
    };
    let mut records = query.query_map([], fields).map_err(damaged)?;
    let mut next =
        || records.by_ref().take(SAMPLE_ROWS).collect::<Result<Vec<_>, _>>().map_err(damaged);
    let mut addresses = (0..).map(Address::Row);
    let mut rows = |records: Vec<Vec<String>>| -> Vec<TableRow> {
        let addressed = records.into_iter().zip(&mut addresses);
        addressed.map(|(texts, address)| TableRow::binary(address, texts)).collect()
    };
    let sample = next()?;
    let is_split = split_grids::may_lie_in(&names, &sample);
    let mut some = rows(sample);
    let lacks = |wanted: &String| !names.iter().any(|name| name.eq_ignore_ascii_case(wanted));
    let is_wanted =
        !some.is_empty() && !options.puzzle_column.iter().chain(&options.answer_column).any(lacks);
    let table = is_wanted
        .then(|| Table::infer(cells::columns(&names, &some, options), &some, options))
        .transpose()?
        .flatten();
    let holds = table.as_ref().map_or(TableWorth::Nothing, |table| {
        if table.answer.is_some() { TableWorth::Pairs } else { TableWorth::Grids }
    });
    if to_beat.is_some_and(|most| holds <= most) {
        return Ok(TableWorth::Nothing);
    }
    let Some(table) = table.map(Arc::new) else {
        let (mut out, table) = (Output::default(), format!("table {}", quoted(name)));
        if is_wanted && is_split {
            out.record(Record::not_read(Source::Memory, split_grids::why(&table)));
        } else {
            out.note(format!("{table} holds no grid"));
        }
        return send(out.into_task()).map(|()| holds);
    };
    let mut opening = Output::default();
    opening.describe(table.describe(&format!("SQLite table {}", quoted(name))));
    send(opening.into_task())?;
    while !some.is_empty() {
        let table = table.clone();
        send(Box::new(move |out| some.iter().try_for_each(|row| table.read(row, out))))?;
        some = rows(next()?);
    }
    Ok(holds)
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
