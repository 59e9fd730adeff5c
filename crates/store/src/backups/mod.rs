//! Backups. All those of one project are in one SQLite file, its *archive*, so each is made whole or not at all.
//!
//! A backup copies whatever tables the project has, and so works on any version of the format. What is large and never
//! changes is held once for all backups, and their tables hold its key.

mod making;
mod restoring;

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use longarc_text::ContentHash;
use serde::Serialize;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};
use ts_rs::TS;

pub use self::making::Occasion;
use crate::{Result, open::options};

const ENDING: &str = "backups";

const ARCHIVE_TABLES: &str = "
    CREATE TABLE IF NOT EXISTS archive.backups (
        number INTEGER PRIMARY KEY AUTOINCREMENT, project, time, kind, reason, state, papers, decisions
    );
    -- The statements that made each backup's tables, indexes and triggers, in order.
    CREATE TABLE IF NOT EXISTS archive.layouts (backup, type, name, sql);
    CREATE TABLE IF NOT EXISTS archive.contents (key TEXT PRIMARY KEY, content NOT NULL);
    CREATE TABLE IF NOT EXISTS archive.uses (backup, key TEXT)";

/// The tables with a column that is held once, that column, and the hash that names its content.
const BULK: [(&str, &str, &str); 4] = [
    ("files", "bytes", "hash"),
    ("models", "bytes", "hash"),
    ("texts", "text", "paper"),
    ("documents", "document", "(SELECT description->>'edition' FROM main.papers WHERE id = paper)"),
];

/// The folder with every project's archive.
pub struct Backups(PathBuf);

/// An earlier state of a project, which can be restored.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Backup {
    /// Where the project was when this was made.
    pub project: PathBuf,
    /// Counted for each project, and never used again.
    pub number: u32,
    /// Seconds since 1970.
    pub time: u32,
    /// "Daily", "Before merging Theirs".
    pub reason: String,
    pub papers: u32,
    pub decisions: u32,
}

impl Backups {
    pub fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Of all projects, also those that are gone, the latest first. An archive that cannot be read has none to give.
    pub async fn list(&self) -> Vec<Backup> {
        let paths: Vec<_> = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        let mut backups = Vec::new();
        for archive in paths.into_iter().filter(|path| path.extension().is_some_and(|ending| ending == ENDING)) {
            backups.extend(held_in(&archive).await.unwrap_or_default());
        }
        backups.sort_by_key(|backup| Reverse((backup.time, backup.number)));
        backups
    }

    fn archive_of(&self, project: &Path) -> PathBuf {
        self.0.join(format!("{}.{ENDING}", ContentHash::of(project.as_os_str().as_encoded_bytes())))
    }
}

async fn held_in(archive: &Path) -> Result<Vec<Backup>> {
    let mut connection = options(archive).connect().await?;
    let query = sqlx::query_as("SELECT project, number, time, reason, papers, decisions FROM backups");
    let rows = query.fetch_all(&mut connection).await;
    connection.close().await?;
    let backup = |(project, number, time, reason, papers, decisions): (String, _, _, _, _, _)| Backup {
        project: project.into(),
        number,
        time,
        reason,
        papers,
        decisions,
    };
    Ok(rows?.into_iter().map(backup).collect())
}

async fn attach(connection: &mut SqliteConnection, archive: &Path) -> Result<()> {
    sqlx::query("ATTACH ? AS archive").bind(archive.to_string_lossy()).execute(connection).await?;
    Ok(())
}

/// Names go in only through [`quoted`].
async fn execute(connection: &mut SqliteConnection, sql: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(connection).await?;
    Ok(())
}

fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// Where the archive holds a backup's copy of a table.
fn copy_of(table: &str, backup: u32) -> String {
    format!("archive.{}", quoted(&format!("{backup}/{table}")))
}

async fn tables(connection: &mut SqliteConnection, backup: u32) -> Result<Vec<String>> {
    let query = sqlx::query_scalar("SELECT name FROM archive.layouts WHERE backup = ? AND type = 'table'");
    Ok(query.bind(backup).fetch_all(connection).await?)
}

/// A list for `SELECT` of the columns that one of the project's tables stores. `bulk` gives what stands in for one that
/// is held once, from its name and its key.
async fn columns(
    connection: &mut SqliteConnection,
    table: &str,
    bulk: impl Fn(&str, String) -> String,
) -> Result<String> {
    let query = sqlx::query_scalar("SELECT name FROM pragma_table_info(?, 'main')");
    let names: Vec<String> = query.bind(table).fetch_all(connection).await?;
    let selected = |name: &String| match BULK.iter().find(|it| (it.0, it.1) == (table, name)) {
        Some((table, column, hash)) => format!("{} AS {column}", bulk(column, key(table, hash))),
        None => quoted(name),
    };
    Ok(names.iter().map(selected).collect::<Vec<_>>().join(", "))
}

/// A text file has the same hash as its text, so the key names the table too.
fn key(table: &str, hash: &str) -> String {
    format!("('{table}/' || {hash})")
}
