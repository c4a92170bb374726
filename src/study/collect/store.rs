//! Opens `answers.sqlite`, and makes its tables.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, Params, Row, TransactionBehavior};

use super::ANSWERS_FILE;
use crate::base::diagnostic::{Diagnostic, Error};

/// This number spells "LVBD", by which the file says whose it is.
const APPLICATION: i32 = 0x4c56_4244;
const FORMAT: i32 = 1;

/// Times are in seconds since 1970.
const TABLES: &str = "
CREATE TABLE fingerprint (subject TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;
CREATE TABLE participants (
    id INTEGER PRIMARY KEY,
    session BLOB NOT NULL UNIQUE, -- the SHA-256 of the cookie, so that this file lets nobody in
    video TEXT NOT NULL,
    is_pilot INTEGER NOT NULL,
    is_synthetic INTEGER NOT NULL,
    consented_at REAL NOT NULL,
    active_at REAL NOT NULL,
    played_at REAL,
    seconds_watched REAL NOT NULL DEFAULT 0,
    has_watched INTEGER NOT NULL DEFAULT 0,
    parts_sent INTEGER NOT NULL DEFAULT 0,
    is_complete INTEGER NOT NULL DEFAULT 0,
    has_left INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE answers ( -- a row for each option chosen
    participant INTEGER NOT NULL REFERENCES participants,
    question TEXT NOT NULL,
    answer TEXT NOT NULL,
    is_draft INTEGER NOT NULL,
    PRIMARY KEY (participant, question, answer)
) STRICT;";

/// Only a server needs this table, and adds it to a store that lacks it.
const DRAFT_TIMES: &str = "
CREATE TABLE IF NOT EXISTS draft_times (
    participant INTEGER NOT NULL REFERENCES participants,
    question TEXT NOT NULL,
    changed_at INTEGER NOT NULL, -- in milliseconds, by the browser's clock
    PRIMARY KEY (participant, question)
) STRICT;";

pub(super) struct Store {
    connection: Connection,
    path: PathBuf,
}

/// Returns whether anybody has begun the study in `folder`, pilots included. It creates nothing.
pub(crate) fn has_answers(folder: &Path) -> Result<bool, Error> {
    let Some(store) = Store::existing(folder)? else { return Ok(false) };
    Ok(!store.rows("SELECT 1 FROM participants LIMIT 1", [], |_| Ok(()))?.is_empty())
}

impl Store {
    pub fn existing(folder: &Path) -> Result<Option<Self>, Error> {
        let path = folder.join(ANSWERS_FILE);
        if !path.try_exists().map_err(|cause| Error::io("read", &path, &cause))? {
            return Ok(None);
        }
        // The file is opened for writing where it may be, as what a killed server left half done must be rolled back.
        let store = Self::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        Ok(has_tables(&store.connection, &store.path)?.then_some(store))
    }

    pub fn existing_or_new(folder: &Path) -> Result<Self, Error> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
        let Self { mut connection, path } = Self::connect(folder.join(ANSWERS_FILE), flags)?;
        let failed = |cause| failure(&path, cause);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
        if !has_tables(&transaction, &path)? {
            let marks = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {FORMAT};");
            transaction.execute_batch(&(marks + TABLES)).map_err(failed)?;
        }
        transaction.execute_batch(DRAFT_TIMES).map_err(failed)?;
        transaction.commit().map_err(failed)?;
        Ok(Self { connection, path })
    }

    fn connect(path: PathBuf, flags: OpenFlags) -> Result<Self, Error> {
        let failed = |cause| failure(&path, cause);
        let connection = Connection::open_with_flags(&path, flags).map_err(failed)?;
        connection.busy_timeout(Duration::from_secs(30)).map_err(failed)?;
        // There is no write-ahead log, so every answer that has been committed is in this one file.
        connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;").map_err(failed)?;
        Ok(Self { connection, path })
    }

    pub fn execute(&self, statement: &str, values: impl Params) -> Result<(), Error> {
        self.connection.execute(statement, values).map(drop).map_err(|cause| self.failure(cause))
    }

    pub fn rows<T>(
        &self,
        query: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Error> {
        let rows = self.connection.prepare(query).and_then(|mut query| query.query_map(values, read)?.collect());
        rows.map_err(|cause| self.failure(cause))
    }

    pub fn is_in_transaction(&self) -> bool {
        !self.connection.is_autocommit()
    }

    pub fn failure(&self, cause: impl Display) -> Error {
        failure(&self.path, cause)
    }
}

/// Returns false for an empty database, and an error for one that is not ours to use.
fn has_tables(connection: &Connection, path: &Path) -> Result<bool, Error> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
                 FROM pragma_application_id, pragma_user_version";
    let marks = connection.query_row(query, [], |row| <(i32, i32, i64)>::try_from(row));
    let (cause, hint) = match marks.map_err(|cause| failure(path, cause))? {
        (APPLICATION, FORMAT, _) => return Ok(true),
        (0, 0, 0) => return Ok(false),
        (APPLICATION, format, _) => (format!("has format {format}, and not {FORMAT}"), "update levelboard"),
        _ => ("is a database that levelboard did not make".to_owned(), "move it out of the study's folder"),
    };
    Err(Diagnostic::conflict(format!("{} {cause}", path.display())).hint(hint).into())
}

fn failure(path: &Path, cause: impl Display) -> Error {
    Diagnostic::io(format!("cannot use {}: {cause}", path.display())).into()
}
