use longarc_engine::{
    ContentHash, Mark, Span, Tree,
    wire::{Background, Deal, Edit, Edited, Hand, Match, Paper, ReviewCard, SchemaEdit, Settle},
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

#[command]
pub async fn edit_all(project: Project<'_>, edits: Vec<(ContentHash, Edit)>) -> Answer<()> {
    Ok(project.engine().await?.edit_all(edits).await?)
}

#[command]
pub async fn edit_schema(project: Project<'_>, edit: SchemaEdit) -> Answer<()> {
    Ok(project.engine().await?.edit_schema(edit).await?)
}

#[command]
pub async fn background(project: Project<'_>, paper: ContentHash, mark: Mark) -> Answer<Background> {
    Ok(project.engine().await?.background(&paper, &mark).await?)
}

#[command]
pub async fn matches(
    project: Project<'_>,
    paper: ContentHash,
    mark: Mark,
    verdict: Settle,
    everywhere: bool,
) -> Answer<Vec<Match>> {
    Ok(project.engine().await?.matches(&paper, &mark, verdict, everywhere).await?)
}

#[command]
pub async fn deal(project: Project<'_>, deal: Deal) -> Answer<Hand> {
    Ok(project.engine().await?.deal(&deal).await?)
}

#[command]
pub async fn cards(project: Project<'_>, paper: ContentHash, marks: Vec<Mark>) -> Answer<Vec<Option<ReviewCard>>> {
    Ok(project.engine().await?.cards(&paper, &marks).await?)
}

#[command]
pub async fn glimpse(project: Project<'_>, paper: ContentHash, offset: usize) -> Answer<Option<Paper>> {
    Ok(project.engine().await?.glimpse(&paper, offset).await?)
}
