use std::{
    fs,
    path::{Path, PathBuf},
};

use sqlx::{ConnectOptions, Connection, SqliteConnection, sqlite::SqliteJournalMode};

use super::{Backups, attach, columns, copy_of, execute, quoted};
use crate::{
    Error, Result,
    file::{self, SIDE_FILES, side_file},
    format::APPLICATION_ID,
    open::options,
};

impl Backups {
    /// Puts a backup in the place of its project, which must be closed. The file that stood there, whole or damaged,
    /// is kept beside it, and its new path is returned.
    pub async fn restore(&self, project: &Path, backup: u32) -> Result<Option<PathBuf>> {
        let archive = self.archive_of(project);
        if !archive.is_file() {
            return Err(Error::NoSuchBackup);
        }
        // A refusal should not wait for the copying, and a program may open the project during it.
        file::check_closed(project).await?;
        fs::create_dir_all(project.parent().unwrap_or(project))?;
        let staged = file::stage(project)?;
        let options = options(&staged).journal_mode(SqliteJournalMode::Memory).foreign_keys(false);
        let mut connection = options.connect().await?;
        let rebuilt = rebuild(&mut connection, &archive, backup).await;
        connection.close().await?;
        rebuilt?;
        file::check_closed(project).await?;
        let replaced = project.exists().then(|| move_aside(project)).transpose()?;
        file::put_in_place(staged, project)?;
        Ok(replaced)
    }
}

async fn rebuild(connection: &mut SqliteConnection, archive: &Path, backup: u32) -> Result<()> {
    attach(connection, archive).await?;
    let mut transaction = connection.begin().await?;
    // Triggers come after the rows, which they must not act on.
    let query = "SELECT type = 'table', name, sql FROM archive.layouts WHERE backup = ? ORDER BY 1 DESC, rowid";
    let layout: Vec<(bool, String, String)> = sqlx::query_as(query).bind(backup).fetch_all(&mut *transaction).await?;
    if layout.is_empty() {
        return Err(Error::NoSuchBackup);
    }
    for (is_table, name, sql) in layout {
        execute(&mut transaction, sql).await?;
        if is_table {
            let content = |column: &str, _| format!("(SELECT content FROM archive.contents WHERE key = {column})");
            let (copy, columns) = (copy_of(&name, backup), columns(&mut transaction, &name, content).await?);
            let fill = format!("INSERT INTO main.{} SELECT {columns} FROM {copy}", quoted(&name));
            execute(&mut transaction, fill).await?;
        }
    }
    execute(&mut transaction, format!("PRAGMA main.application_id = {APPLICATION_ID}")).await?;
    Ok(transaction.commit().await?)
}

/// A damaged project may still have side files, which go with it.
fn move_aside(project: &Path) -> Result<PathBuf> {
    let stem = project.file_stem().unwrap_or_default().display();
    let mut aside = project.with_file_name(format!("{stem} (before restoring).longarc"));
    for count in 2.. {
        if !aside.exists() {
            break;
        }
        aside.set_file_name(format!("{stem} (before restoring {count}).longarc"));
    }
    fs::rename(project, &aside)?;
    for ending in SIDE_FILES.into_iter().filter(|ending| side_file(project, ending).exists()) {
        fs::rename(side_file(project, ending), side_file(&aside, ending))?;
    }
    Ok(aside)
}
