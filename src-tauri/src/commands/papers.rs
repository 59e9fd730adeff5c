use std::path::PathBuf;

use longarc_engine::{
    ContentHash, EXTENSIONS,
    wire::{Format, Imported, PaperSummary},
};
use tauri::command;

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
