use std::{
    path::Path,
    time::{Duration, Instant},
};

use sqlx::{
    AssertSqlSafe, Sqlite, SqlitePool, Transaction,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous},
};

use crate::{
    Backups, Error, Occasion, Result,
    file::{self, Opened, WRITE_AHEAD_LOG},
    format::{self, MIGRATIONS},
};

/// How long a write waits for another, such as the import of a large corpus.
const PATIENCE: Duration = Duration::from_secs(120);
/// Takes the write lock at once, so that what a transaction reads cannot go stale before it writes.
const BEGIN_WRITING: &str = "BEGIN IMMEDIATE";

/// An open project file. Other programs may have it open too.
pub struct Store {
    pub(crate) file: Opened,
    pub(crate) writer: SqlitePool,
    pub(crate) readers: SqlitePool,
    /// For copies of the whole project, which must hold up neither reading nor writing.
    pub(crate) copiers: SqlitePool,
    pub(crate) author: String,
    pub(crate) is_blind: bool,
}

pub(crate) fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE).pragma("trusted_schema", "OFF")
}

fn pool(size: u32) -> SqlitePoolOptions {
    // Connections are kept: they show other programs that the project is open, and follow it if it is moved.
    let kept = SqlitePoolOptions::new().idle_timeout(None).max_lifetime(None);
    kept.max_connections(size).acquire_timeout(PATIENCE).test_before_acquire(false)
}

impl Store {
    /// Opens a project, or creates it where there is no file or an empty one. One of an earlier format is backed up,
    /// and then brought up to date.
    pub async fn open(path: &Path, author: &str, backups: &Backups) -> Result<Self> {
        Self::open_in_format(&MIGRATIONS, path, author, backups).await
    }

    pub(crate) async fn open_in_format(
        format: &Migrator,
        path: &Path,
        author: &str,
        backups: &Backups,
    ) -> Result<Self> {
        if file::has_content(path) {
            format::check_identity(path).await?;
        }
        file::check_writable(path)?;
        let writing = options(path).create_if_missing(true).synchronous(SqliteSynchronous::Full);
        let store = Self {
            writer: pool(1).connect_with(writing.clone()).await?,
            readers: pool(3).connect_lazy_with(options(path).pragma("query_only", "ON")),
            copiers: pool(2).connect_lazy_with(writing),
            file: Opened::at(path)?,
            author: author.into(),
            is_blind: false,
        };
        let outcome = store.migrate(format, backups).await;
        store.unless_failed(outcome).await
    }

    /// From now on its author neither hears nor supersedes what others said about a paper's marks and passages.
    pub fn blind(self, is_blind: bool) -> Self {
        Self { is_blind, ..self }
    }

    /// Opens someone else's project, and leaves it as it is.
    pub async fn open_to_read(path: &Path) -> Result<Self> {
        format::check_identity(path).await?;
        let file = Opened::at(path)?;
        // Unless a program has it open, it is read without a lock, which would need side files.
        let is_closed = !file::side_file(&file.path, WRITE_AHEAD_LOG).exists();
        let readers = pool(1).connect_with(options(path).read_only(true).immutable(is_closed)).await?;
        let (writer, copiers) = (readers.clone(), readers.clone());
        let store = Self { file, writer, readers, copiers, author: String::new(), is_blind: false };
        let outcome = format::version(&store.readers, &MIGRATIONS).await;
        store.unless_failed(outcome.map(drop)).await
    }

    async fn unless_failed(self, outcome: Result<()>) -> Result<Self> {
        if outcome.is_err() {
            self.close().await;
        }
        outcome.map(|()| self)
    }

    async fn migrate(&self, format: &Migrator, backups: &Backups) -> Result<()> {
        if let Some(version) = format::version(&self.writer, format).await?
            && format.iter().any(|migration| migration.version > version)
        {
            self.back_up(backups, Occasion::Migration).await?;
        }
        let mut transaction = self.begin_writing().await?;
        // `run` is the same, but its future is not `Send`.
        format.run_direct(None, &mut *transaction, false).await?;
        transaction.commit().await?;
        // Only now, so that the application id of a new project is in the main file.
        self.switch_to_write_ahead_log().await
    }

    async fn switch_to_write_ahead_log(&self) -> Result<()> {
        let switch =
            || async { sqlx::query("PRAGMA journal_mode = WAL").execute(&self.writer).await.map_err(Error::from) };
        let (mut outcome, started) = (switch().await, Instant::now());
        // The switch does not wait for another program that is opening the project too, as a transaction does.
        while matches!(outcome, Err(Error::Busy)) && started.elapsed() < PATIENCE {
            self.begin_writing().await?.rollback().await?;
            outcome = switch().await;
        }
        outcome?;
        // The first read after it takes the lock by which other programs see that the project is open.
        sqlx::query("PRAGMA schema_version").execute(&self.writer).await?;
        Ok(())
    }

    /// Absolute, and without links.
    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub(crate) async fn begin_writing(&self) -> Result<Transaction<'static, Sqlite>> {
        let transaction = self.writer.begin_with(BEGIN_WRITING).await?;
        if self.file.is_gone() { Err(Error::Gone) } else { Ok(transaction) }
    }

    /// Empties the write-ahead log into the project's file, unless someone is using it. The file alone then holds all
    /// the work, as one who copies or moves it expects.
    pub async fn settle(&self) -> Result<()> {
        let is_gone = self.file.is_gone();
        if is_gone || file::has_content(&file::side_file(self.path(), WRITE_AHEAD_LOG)) {
            let mut writer = self.writer.acquire().await?;
            let wait = |time: Duration| AssertSqlSafe(format!("PRAGMA busy_timeout = {}", time.as_millis()));
            sqlx::query(wait(Duration::ZERO)).execute(&mut *writer).await?;
            // What cannot be moved now, as on a full disk, is safe where it is.
            sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&mut *writer).await.ok();
            sqlx::query(wait(PATIENCE)).execute(&mut *writer).await?;
        }
        if is_gone { Err(Error::Gone) } else { Ok(()) }
    }

    /// Leaves the project as one file, unless another program still has it open.
    pub async fn close(&self) {
        self.copiers.close().await;
        self.readers.close().await;
        // The last connection to close would do this, but not for a file that was moved, nor if the program ends while
        // a cancelled task's connection is still closing.
        self.settle().await.ok();
        self.writer.close().await;
    }
}
