use std::{path::Path, time::Duration};

use sqlx::{
    ConnectOptions, Connection, Sqlite, SqlitePool, Transaction,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous},
};

use crate::{Error, Result};

static MIGRATIONS: Migrator = sqlx::migrate!("../../migrations");
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"LARC");
/// How long a write waits for another, such as the import of a large corpus.
const PATIENCE: Duration = Duration::from_secs(120);
/// Takes the write lock at once, so that what a transaction reads cannot go stale before it writes.
const BEGIN_WRITING: &str = "BEGIN IMMEDIATE";

/// An open project file. Other programs may have it open too.
pub struct Store {
    writer: SqlitePool,
    pub(crate) readers: SqlitePool,
    pub(crate) author: String,
    pub(crate) is_blind: bool,
}

impl Store {
    /// Opens a project, or creates it where there is no file or an empty one.
    pub async fn open(path: &Path, author: &str) -> Result<Self> {
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE);
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            check_identity(&options).await?;
        }
        let options = options.create_if_missing(true).synchronous(SqliteSynchronous::Full);
        let pool =
            |size| SqlitePoolOptions::new().max_connections(size).acquire_timeout(PATIENCE).test_before_acquire(false);
        let store = Self {
            writer: pool(1).connect_with(options.clone()).await?,
            readers: pool(3).connect_lazy_with(options.pragma("query_only", "ON")),
            author: author.into(),
            is_blind: false,
        };
        match store.migrate().await {
            Ok(()) => Ok(store),
            Err(error) => {
                store.close().await;
                Err(error)
            }
        }
    }

    /// From now on its author neither hears nor supersedes what others said about a paper's marks and passages.
    pub fn blind(self, is_blind: bool) -> Self {
        Self { is_blind, ..self }
    }

    /// Opens someone else's project, and leaves it as it is.
    pub async fn open_to_read(path: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(PATIENCE);
        check_identity(&options).await?;
        // Unless a program has it open, it is read without a lock, which would need side files.
        let mut side_file = path.canonicalize().unwrap_or(path.into()).into_os_string();
        side_file.push("-wal");
        let options =
            options.read_only(true).immutable(!Path::new(&side_file).exists()).pragma("trusted_schema", "OFF");
        let readers = SqlitePoolOptions::new().max_connections(1).connect_with(options).await?;
        let store = Self { writer: readers.clone(), readers, author: String::new(), is_blind: false };
        let version =
            sqlx::query_scalar::<_, i64>("SELECT max(version) FROM _sqlx_migrations").fetch_one(&store.readers);
        let refusal = match version.await {
            Ok(version) if MIGRATIONS.version_exists(version) => return Ok(store),
            Ok(_) => Error::Newer,
            Err(error) => error.into(),
        };
        store.close().await;
        Err(refusal)
    }

    async fn migrate(&self) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        // `run` is the same, but its future is not `Send`.
        MIGRATIONS.run_direct(None, &mut *transaction, false).await?;
        transaction.commit().await?;
        // Only now, so that the application id of a new project is in the main file.
        sqlx::query("PRAGMA journal_mode = WAL").execute(&self.writer).await?;
        Ok(())
    }

    pub(crate) async fn begin_writing(&self) -> Result<Transaction<'static, Sqlite>> {
        Ok(self.writer.begin_with(BEGIN_WRITING).await?)
    }

    /// Leaves the project as one file, unless another program still has it open.
    pub async fn close(&self) {
        // The last connection to close folds the write-ahead log into the file.
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// An immutable connection takes no lock and makes no side files, so another program's file stays untouched.
async fn check_identity(options: &SqliteConnectOptions) -> Result<()> {
    let mut connection = options.clone().read_only(true).immutable(true).connect().await?;
    let id = sqlx::query_scalar::<_, i32>("PRAGMA application_id").fetch_one(&mut connection).await;
    connection.close().await?;
    if id? == APPLICATION_ID { Ok(()) } else { Err(Error::Foreign) }
}
