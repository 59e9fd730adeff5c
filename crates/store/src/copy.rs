//! Copying a project while it is open.

use std::path::Path;

use sqlx::{Sqlite, pool::PoolConnection};

use crate::{Error, Result, Store, file};

/// The steps of SQLite's machine after which a copy looks whether the project is being closed: a few rows.
const STEPS_BETWEEN_LOOKS: i32 = 100;

impl Store {
    /// Writes the project as it is now to one file. Only an earlier state of this project is ever replaced.
    pub async fn save_copy(&self, to: &Path) -> Result<()> {
        let to = to.canonicalize().or_else(|_| std::path::absolute(to))?;
        file::check_writable(&to)?;
        if file::has_content(&to) {
            self.check_covers(&to).await?;
            file::check_closed(&to).await?;
        }
        let staged = file::stage(&to)?;
        // A connection that is open already can still read a file that was deleted.
        let mut connection = if self.file.is_gone() { self.writer.acquire().await? } else { self.copier().await? };
        sqlx::query("VACUUM INTO ?").bind(staged.to_string_lossy()).execute(&mut *connection).await?;
        file::put_in_place(staged, &to)
    }

    async fn check_covers(&self, other: &Path) -> Result<()> {
        let other = Store::open_to_read(other).await?;
        let latest = sqlx::query_scalar::<_, String>("SELECT id FROM events ORDER BY revision DESC LIMIT 1");
        let latest = latest.fetch_optional(&other.readers).await;
        other.close().await;
        let Some(latest) = latest? else { return Ok(()) };
        let known = sqlx::query("SELECT 1 FROM events WHERE id = ?").bind(latest).fetch_optional(&self.readers).await?;
        known.map(drop).ok_or(Error::Unmerged)
    }

    /// A connection for one long task, which closing the project interrupts.
    pub(crate) async fn copier(&self) -> Result<PoolConnection<Sqlite>> {
        if self.file.is_gone() {
            return Err(Error::Gone);
        }
        let (mut connection, pool) = (self.copiers.acquire().await?, self.copiers.clone());
        connection.close_on_drop();
        connection.lock_handle().await?.set_progress_handler(STEPS_BETWEEN_LOOKS, move || !pool.is_closed());
        Ok(connection)
    }
}
