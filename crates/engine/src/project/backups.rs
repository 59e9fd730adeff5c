//! Backups of a project, and copies of it.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use longarc_store::{Backup, Backups, Occasion};

use super::Engine;
use crate::{Error, Folders, Result, error::At};

/// Opening a project should not have to share the disk with its backup.
const FIRST_LOOK: Duration = Duration::from_secs(3);
const NEXT_LOOK: Duration = Duration::from_secs(600);

impl Folders {
    pub(super) fn archives(&self) -> Backups {
        Backups::at(self.data.join("backups"))
    }

    /// Of all projects on this computer, the latest first.
    pub async fn backups(&self) -> Vec<Backup> {
        self.archives().list().await
    }

    /// Puts a backup in the place of its project, which must be closed, and says where the file that stood there is now.
    pub async fn restore(&self, project: &Path, backup: u32) -> Result<Option<PathBuf>> {
        self.archives().restore(project, backup).await.at(project)
    }
}

impl Engine {
    /// Makes today's backup, unless there is one, or nothing has changed since an earlier day's.
    pub async fn back_up_daily(&self) -> Result<()> {
        self.0.store.back_up(&self.0.backups, Occasion::Daily).await.at(&self.0.path)
    }

    pub(super) async fn back_up_when_due(self) {
        tokio::time::sleep(FIRST_LOOK).await;
        let mut was_failing = false;
        loop {
            self.report_once(self.back_up_daily().await, &mut was_failing);
            tokio::time::sleep(NEXT_LOOK).await;
        }
    }

    /// A merge is no undo step, so this is the way back from one.
    pub(super) async fn back_up_before_merging(&self, other: &Path) -> Result<()> {
        let name = other.file_stem().unwrap_or_default().to_string_lossy();
        let outcome = self.0.store.back_up(&self.0.backups, Occasion::Merge(&name)).await;
        outcome.map_err(|error| Error::refused(format!("Nothing was merged, because {error}.")))
    }

    /// Writes the project as it is now to one file. Editing may go on meanwhile.
    pub async fn save_copy(&self, to: PathBuf) -> Result<()> {
        if to.canonicalize().is_ok_and(|to| to == self.0.path) {
            return Err(Error::file(&to, "it is where this project was opened. Choose another name for the copy"));
        }
        let engine = self.clone();
        self.see_through(async move { engine.0.store.save_copy(&to).await.at(&to) }).await
    }
}
