use std::{fs, path::Path};

use sqlx::{ConnectOptions, Connection, SqliteConnection};

use super::{ARCHIVE_TABLES, BULK, Backups, attach, columns, copy_of, execute, key, quoted, tables};
use crate::{Error, Result, Store, open::options};

#[derive(Clone, Copy, Debug)]
pub enum Occasion<'a> {
    Daily,
    /// With the other project's name.
    Merge(&'a str),
    Migration,
}

impl Occasion<'_> {
    /// Its kind, how many of that kind are kept, and what users read.
    fn described(self) -> (&'static str, u32, String) {
        match self {
            Self::Daily => ("daily", 10, "Daily".into()),
            Self::Merge(other) => ("merge", 5, format!("Before merging {other}")),
            Self::Migration => ("migration", 2, "Before an update of Longarc".into()),
        }
    }
}

impl Store {
    /// Backs the project up, unless it never had a paper, or this backup of it exists, or today's daily one does.
    /// Editing may go on meanwhile.
    pub async fn back_up(&self, backups: &Backups, occasion: Occasion<'_>) -> Result<()> {
        let archive = backups.archive_of(self.path());
        let attempts = async {
            if sqlx::query("SELECT 1 FROM papers LIMIT 1").fetch_optional(&self.readers).await?.is_none() {
                return Ok(());
            }
            fs::create_dir_all(&backups.0)?;
            match self.back_up_to(&archive, occasion).await {
                // If the damage is the project's, its backups are what will save it.
                Err(Error::Damaged(_) | Error::Foreign) if is_damaged(&archive).await => {
                    fs::rename(&archive, archive.with_extension("damaged"))?;
                    self.back_up_to(&archive, occasion).await
                }
                outcome => outcome,
            }
        };
        attempts.await.map_err(|cause| Error::NoBackup { folder: backups.0.clone(), cause: cause.into() })
    }

    async fn back_up_to(&self, archive: &Path, occasion: Occasion<'_>) -> Result<()> {
        let (kind, kept, reason) = occasion.described();
        let mut connection = self.copier().await?;
        attach(&mut connection, archive).await?;
        execute(&mut connection, ARCHIVE_TABLES.into()).await?;
        // Its first statement locks the archive, and fixes the state of the project that the others see.
        let mut transaction = connection.begin().await?;
        let begin = "
            WITH now (state, papers, decisions) AS (SELECT
                concat_ws(' ', (SELECT id FROM main.events ORDER BY revision DESC LIMIT 1),
                    (SELECT max(number) FROM main.models), (SELECT max(version) FROM main._sqlx_migrations)),
                coalesce(sum(present), 0), coalesce(sum(present * (accepted + rejected)), 0) FROM main.tallies)
            INSERT INTO archive.backups (project, time, kind, reason, state, papers, decisions)
            SELECT ?1, unixepoch(), ?2, ?3, state, papers, decisions FROM now WHERE NOT EXISTS (
                SELECT 1 FROM archive.backups WHERE reason = ?3 AND (state = now.state
                    OR kind = 'daily' AND date(time, 'unixepoch', 'localtime') = date('now', 'localtime')))
            RETURNING number";
        let begin = sqlx::query_scalar(begin).bind(self.path().to_string_lossy()).bind(kind).bind(reason);
        if let Some(backup) = begin.fetch_all(&mut *transaction).await?.pop() {
            copy(&mut transaction, backup).await?;
            drop_oldest(&mut transaction, kind, kept).await?;
        }
        Ok(transaction.commit().await?)
    }
}

async fn copy(connection: &mut SqliteConnection, backup: u32) -> Result<()> {
    let layout = "INSERT INTO archive.layouts
        SELECT ?, type, name, sql FROM main.sqlite_schema WHERE name NOT GLOB 'sqlite_*' ORDER BY rowid";
    sqlx::query(layout).bind(backup).execute(&mut *connection).await?;
    for table in tables(connection, backup).await? {
        let (copy, columns) = (copy_of(&table, backup), columns(connection, &table, |_, key| key).await?);
        execute(connection, format!("CREATE TABLE {copy} AS SELECT {columns} FROM main.{}", quoted(&table))).await?;
    }
    for (table, column, hash) in BULK {
        let key = key(table, hash);
        // A statement that read `contents` too would first copy all that it adds to a temporary file.
        let add = format!(
            "INSERT INTO archive.uses SELECT {backup}, {key} FROM main.{table};
             CREATE TEMP TABLE fresh AS
                 SELECT key FROM archive.uses WHERE backup = {backup} AND key NOT IN (SELECT key FROM archive.contents);
             INSERT INTO archive.contents SELECT {key}, {column} FROM main.{table} WHERE {key} IN fresh;
             DROP TABLE fresh"
        );
        execute(connection, add).await?;
    }
    Ok(())
}

async fn drop_oldest(connection: &mut SqliteConnection, kind: &str, kept: u32) -> Result<()> {
    let query = "SELECT number FROM archive.backups WHERE kind = ? ORDER BY number DESC LIMIT -1 OFFSET ?";
    for backup in sqlx::query_scalar::<_, u32>(query).bind(kind).bind(kept).fetch_all(&mut *connection).await? {
        for table in tables(connection, backup).await? {
            execute(connection, format!("DROP TABLE {}", copy_of(&table, backup))).await?;
        }
        let forget = format!(
            "DELETE FROM archive.backups WHERE number = {backup};
             DELETE FROM archive.layouts WHERE backup = {backup};
             DELETE FROM archive.uses WHERE backup = {backup};
             DELETE FROM archive.contents WHERE key NOT IN (SELECT key FROM archive.uses)"
        );
        execute(connection, forget).await?;
    }
    Ok(())
}

async fn is_damaged(archive: &Path) -> bool {
    let check = async {
        let mut connection = options(archive).connect().await?;
        let verdict = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&mut connection).await;
        connection.close().await?;
        Ok(verdict? != "ok")
    };
    matches!(check.await, Ok(true) | Err(Error::Damaged(_) | Error::Foreign))
}
