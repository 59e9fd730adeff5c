use std::path::PathBuf;

use longarc_engine::{Folders, wire::Backup};
use tauri::command;

use super::{Answer, Project};

#[command]
pub async fn backups() -> Answer<Vec<Backup>> {
    Ok(Folders::from_env()?.backups().await)
}

/// Leaves no project open, whether or not it succeeds.
#[command]
pub async fn restore_backup(project: Project<'_>, path: PathBuf, number: u32) -> Answer<Option<PathBuf>> {
    project.replace(None).await;
    Ok(Folders::from_env()?.restore(&path, number).await?)
}

#[command]
pub async fn save_copy(project: Project<'_>, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.save_copy(to).await?)
}
