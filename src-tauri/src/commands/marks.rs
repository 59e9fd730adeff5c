use longarc_engine::{
    ContentHash, Span, Tree,
    wire::{Edit, Edited, Paper},
};
use tauri::command;

use super::{Answer, Project};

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
