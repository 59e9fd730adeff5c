use std::path::PathBuf;

use longarc_engine::{
    ContentHash, EXTENSIONS, Span,
    wire::{Format, Imported, PaperSummary, Places},
};
use tauri::{command, ipc::Response};

use super::{Answer, Project};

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
pub async fn export(project: Project<'_>, format: Format, suggestions: bool, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.export(format, suggestions, Some(&to)).await?)
}

#[command]
pub async fn places(project: Project<'_>, paper: ContentHash, spans: Vec<Span>) -> Answer<Places> {
    Ok(project.engine().await?.places(&paper, spans).await?)
}

#[command]
pub async fn original(project: Project<'_>, paper: ContentHash) -> Answer<Response> {
    Ok(Response::new(project.engine().await?.original(&paper).await?))
}
