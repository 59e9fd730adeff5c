use std::path::PathBuf;

use longarc_engine::{
    ContentHash, EXTENSIONS, Engine, Span,
    wire::{Begun, Carried, Choices, DoubtfulGlyph, Format, Hit, Imported, PaperSummary, Places},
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
pub async fn begin_import(project: Project<'_>, paths: Vec<PathBuf>) -> Answer<Begun> {
    Ok(project.engine().await?.begin_import(paths).await?)
}

#[command]
pub async fn finish_import(project: Project<'_>, choices: Option<Choices>) -> Answer<Vec<Imported>> {
    Ok(project.engine().await?.finish_import(choices).await?)
}

#[command]
pub async fn import_sample(project: Project<'_>) -> Answer<Imported> {
    Ok(project.engine().await?.import_sample().await?)
}

#[command]
pub async fn remove_papers(project: Project<'_>, papers: Vec<ContentHash>) -> Answer<()> {
    Ok(project.engine().await?.remove_papers(papers).await?)
}

#[command]
pub async fn export(project: Project<'_>, format: Format, suggestions: bool, to: PathBuf) -> Answer<Vec<String>> {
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

#[command]
pub async fn import_text(project: Project<'_>, title: String, text: String) -> Answer<Imported> {
    Ok(project.engine().await?.import_text(&title, text).await?)
}

#[command]
pub async fn text_of_html(html: String) -> Answer<String> {
    Ok(Engine::text_of_html(html).await?)
}

#[command]
pub async fn cancel_import(project: Project<'_>) -> Answer<()> {
    project.engine().await?.cancel_import();
    Ok(())
}

#[command]
pub async fn search(project: Project<'_>, query: String) -> Answer<Vec<Hit>> {
    Ok(project.engine().await?.search(&query).await?)
}

#[command]
pub async fn read_again(project: Project<'_>, paper: ContentHash) -> Answer<Option<Carried>> {
    Ok(project.engine().await?.read_again(&paper).await?)
}

#[command]
pub async fn doubtful_glyphs(project: Project<'_>, paper: ContentHash) -> Answer<Vec<DoubtfulGlyph>> {
    Ok(project.engine().await?.doubtful_glyphs(&paper).await?)
}

#[command]
pub async fn type_readings(project: Project<'_>, paper: ContentHash, typed: Vec<(usize, String)>) -> Answer<Carried> {
    Ok(project.engine().await?.type_readings(&paper, typed).await?)
}

#[command]
pub async fn keep_copy(project: Project<'_>, kept: ContentHash, removed: ContentHash) -> Answer<Carried> {
    Ok(project.engine().await?.keep_copy(&kept, &removed).await?)
}
