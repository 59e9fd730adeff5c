use std::path::PathBuf;

use longarc_engine::{
    Engine, Folders,
    wire::{Notice, Overview, Step},
};
use tauri::{command, ipc::Channel};

use super::{Answer, Project};

/// Without a path, opens the project that the system asked for, or else the latest, or else the user's default one.
#[command]
pub async fn open_project(project: Project<'_>, path: Option<PathBuf>, notices: Channel<Notice>) -> Answer<()> {
    let folders = Folders::from_env()?;
    let latest = || folders.preferences().recent.into_iter().next().map(|place| place.project);
    let path = path.or_else(|| project.requested()).or_else(latest).unwrap_or_else(|| folders.default_project());
    // Sending fails only once the window has closed, when nobody is left to tell.
    let engine = Engine::open(&path, folders, move |notice| drop(notices.send(notice))).await?;
    project.replace(Some(engine)).await;
    Ok(())
}

#[command]
pub async fn overview(project: Project<'_>) -> Answer<Overview> {
    Ok(project.engine().await?.overview().await?)
}

#[command]
pub async fn undo(project: Project<'_>) -> Answer<Option<Step>> {
    Ok(project.engine().await?.undo().await?)
}

#[command]
pub async fn redo(project: Project<'_>) -> Answer<Option<Step>> {
    Ok(project.engine().await?.redo().await?)
}
