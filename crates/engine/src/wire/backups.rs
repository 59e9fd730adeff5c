use std::path::PathBuf;

use serde::Serialize;
use ts_rs::TS;

/// An earlier state of a project, which can be restored.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Backup {
    /// Where the project was when this was made.
    pub project: PathBuf,
    pub number: u32,
    /// Seconds since 1970.
    pub time: u32,
    /// "Daily", "Before merging Theirs".
    pub reason: String,
    pub papers: u32,
    pub decisions: u32,
}

impl From<longarc_store::Backup> for Backup {
    fn from(longarc_store::Backup { project, number, time, reason, papers, decisions }: longarc_store::Backup) -> Self {
        Self { project, number, time, reason, papers, decisions }
    }
}
