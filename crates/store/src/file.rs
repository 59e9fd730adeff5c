//! A project as the file system sees it.
//!
//! Nothing here opens a project's file: closing it again would drop all of this program's SQLite locks on it.

use std::{
    fs::{self, File, Metadata},
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use tempfile::TempPath;

use crate::{Error, Result};

/// Each belongs to one file alone, and would damage another that took that file's name.
pub(crate) const SIDE_FILES: [&str; 3] = [WRITE_AHEAD_LOG, "-shm", "-journal"];
pub(crate) const WRITE_AHEAD_LOG: &str = "-wal";

/// The file that was opened.
pub(crate) struct Opened {
    /// Absolute, and without links.
    pub path: PathBuf,
    identity: u64,
}

impl Opened {
    pub fn at(path: &Path) -> Result<Self> {
        Ok(Self { path: path.canonicalize()?, identity: identity(&path.metadata()?) })
    }

    /// Whether its name now leads to another file, or to none.
    pub fn is_gone(&self) -> bool {
        !self.path.metadata().is_ok_and(|file| identity(&file) == self.identity)
    }
}

#[cfg(unix)]
fn identity(file: &Metadata) -> u64 {
    std::os::unix::fs::MetadataExt::ino(file)
}

/// Windows lets nobody replace a file that is open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> u64 {
    0
}

pub(crate) fn side_file(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

pub(crate) fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.len() > 0)
}

/// SQLite would open a read-only file all the same, and leave side files that keep everyone from writing to it later.
pub(crate) fn check_writable(path: &Path) -> Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.ancestors().take(2).any(is_read_only) { Err(Error::ReadOnly) } else { Ok(()) }
}

#[cfg(unix)]
fn is_read_only(path: &Path) -> bool {
    use rustix::{fs::Access, io::Errno};
    matches!(rustix::fs::access(path, Access::WRITE_OK), Err(Errno::ACCESS | Errno::PERM | Errno::ROFS))
}

#[cfg(not(unix))]
fn is_read_only(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().readonly())
}

/// Fails if a program has the project open. A damaged or missing one counts as closed.
pub(crate) async fn check_closed(path: &Path) -> Result<()> {
    let options = SqliteConnectOptions::new().filename(path).busy_timeout(Duration::from_secs(1));
    let Ok(mut connection) = options.connect().await else { return Ok(()) };
    // SQLite lets only a file's one connection give up the write-ahead log.
    let outcome = sqlx::query("PRAGMA journal_mode = DELETE").execute(&mut connection).await;
    connection.close().await?;
    if let Err(Error::Busy) = outcome.map_err(Error::from) { Err(Error::InUse) } else { Ok(()) }
}

/// An empty file beside `path`, which is removed unless it is [put in place](put_in_place).
pub(crate) fn stage(path: &Path) -> Result<TempPath> {
    let (folder, name) = (path.parent().unwrap_or(path), path.file_name().unwrap_or_default());
    let staged = tempfile::Builder::new().prefix(name).suffix(".partial").make_in(folder, |it| File::create_new(it));
    Ok(staged?.into_temp_path())
}

pub(crate) fn put_in_place(staged: TempPath, path: &Path) -> Result<()> {
    File::options().write(true).open(&staged)?.sync_all()?;
    for side_file in SIDE_FILES.map(|ending| side_file(path, ending)).iter().filter(|file| file.exists()) {
        fs::remove_file(side_file)?;
    }
    Ok(staged.persist(path).map_err(|failure| failure.error)?)
}
