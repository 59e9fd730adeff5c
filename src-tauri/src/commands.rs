//! What the pages may ask for. Each command only forwards to the engine.

use std::{env, path::PathBuf};

use longarc_engine::{
    ContentHash, EXTENSIONS, Engine, Folders, Span, Tree,
    wire::{Edit, Edited, Format, Imported, Notice, Overview, Paper, PaperSummary, Retrained, Step},
};
use tauri::{State, command, ipc::Channel};

use crate::project::{Failure, OpenProject};

type Project<'a> = State<'a, OpenProject>;
type Answer<T> = Result<T, Failure>;

/// Without a path, opens the project named on the command line, or else the user's default one.
#[command]
pub async fn open_project(project: Project<'_>, path: Option<PathBuf>, notices: Channel<Notice>) -> Answer<()> {
    let folders = Folders::from_env()?;
    let path = path.or_else(|| env::args_os().nth(1).map(PathBuf::from)).unwrap_or_else(|| folders.default_project());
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
pub async fn papers(project: Project<'_>) -> Answer<Vec<PaperSummary>> {
    Ok(project.engine().await?.papers().await?)
}

#[command]
pub fn extensions() -> &'static [&'static str] {
    EXTENSIONS
}

#[command]
pub async fn import(project: Project<'_>, paths: Vec<PathBuf>) -> Answer<Vec<Imported>> {
    Ok(project.engine().await?.import(paths).await?)
}

#[command]
pub async fn import_sample(project: Project<'_>) -> Answer<Imported> {
    Ok(project.engine().await?.import_sample().await?)
}

#[command]
pub async fn remove_paper(project: Project<'_>, paper: ContentHash) -> Answer<()> {
    Ok(project.engine().await?.remove_paper(&paper).await?)
}

#[command]
pub async fn open_paper(project: Project<'_>, paper: ContentHash) -> Answer<Paper> {
    Ok(project.engine().await?.open_paper(&paper).await?)
}

#[command]
pub async fn trees(project: Project<'_>, paper: ContentHash, span: Span) -> Answer<Vec<Tree>> {
    Ok(project.engine().await?.trees(&paper, span).await?)
}

#[command]
pub async fn edit(project: Project<'_>, paper: ContentHash, edit: Edit) -> Answer<Edited> {
    Ok(project.engine().await?.edit(&paper, edit).await?)
}

#[command]
pub async fn undo(project: Project<'_>) -> Answer<Option<Step>> {
    Ok(project.engine().await?.undo().await?)
}

#[command]
pub async fn redo(project: Project<'_>) -> Answer<Option<Step>> {
    Ok(project.engine().await?.redo().await?)
}

#[command]
pub async fn retrain(project: Project<'_>) -> Answer<Retrained> {
    Ok(project.engine().await?.retrain().await?)
}

#[command]
pub async fn cancel_retrain(project: Project<'_>) -> Answer<()> {
    project.engine().await?.cancel_retrain();
    Ok(())
}

#[command]
pub async fn retry_encoder(project: Project<'_>) -> Answer<()> {
    project.engine().await?.retry_encoder();
    Ok(())
}

#[command]
pub async fn use_encoder_folder(project: Project<'_>, folder: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.use_encoder_folder(folder).await?)
}

#[command]
pub async fn export(project: Project<'_>, format: Format, suggestions: bool, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.export(format, suggestions, Some(&to)).await?)
}
