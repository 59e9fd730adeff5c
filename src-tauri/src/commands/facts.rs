use std::path::PathBuf;

use longarc_engine::{
    ContentHash, Error, Span,
    wire::{
        Axis, FactEdit, FactPage, FactQuery, FactRow, NameClass, NameHint, Neighbours, PaperSamples, Plot, RowId,
        SampleEdit, SampleSheet, SoFar, SpotCheck, TableDraft, TableFormat,
    },
};
use tauri::command;

use super::{Answer, Project};

#[command]
pub async fn facts(project: Project<'_>, query: FactQuery, start: usize, length: usize) -> Answer<SoFar<FactPage>> {
    Ok(project.engine().await?.facts(query, start, length).await?)
}

#[command]
pub async fn fact(project: Project<'_>, row: RowId) -> Answer<SoFar<Option<FactRow>>> {
    Ok(project.engine().await?.fact(row).await?)
}

#[command]
pub async fn plot(project: Project<'_>, query: FactQuery, axis: Axis) -> Answer<SoFar<Plot>> {
    Ok(project.engine().await?.plot(query, axis).await?)
}

#[command]
pub async fn neighbours(
    project: Project<'_>,
    query: FactQuery,
    name: String,
    most: usize,
) -> Answer<SoFar<Neighbours>> {
    Ok(project.engine().await?.neighbours(query, name, most).await?)
}

#[command]
pub async fn find_names(project: Project<'_>, words: String) -> Answer<SoFar<Vec<NameClass>>> {
    Ok(project.engine().await?.find_names(words).await?)
}

#[command]
pub async fn name_hints(project: Project<'_>) -> Answer<SoFar<Vec<NameHint>>> {
    Ok(project.engine().await?.name_hints().await?)
}

#[command]
pub async fn spot_check(project: Project<'_>) -> Answer<SoFar<SpotCheck>> {
    Ok(project.engine().await?.spot_check().await?)
}

#[command]
pub async fn edit_facts(project: Project<'_>, edit: FactEdit) -> Answer<()> {
    Ok(project.engine().await?.edit_facts(edit).await?)
}

#[command]
pub async fn export_answer(project: Project<'_>, query: FactQuery, format: TableFormat, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.export_answer(query, format, &to).await?)
}

#[command]
pub async fn save_figure(project: Project<'_>, paper: ContentHash, span: Span, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.save_figure(&paper, span, &to).await?)
}

#[command]
pub async fn sample_sheet(project: Project<'_>, query: FactQuery) -> Answer<SoFar<SampleSheet>> {
    Ok(project.engine().await?.sample_sheet(query).await?)
}

#[command]
pub async fn paper_samples(project: Project<'_>, paper: ContentHash) -> Answer<PaperSamples> {
    Ok(project.engine().await?.paper_samples(&paper).await?)
}

#[command]
pub async fn edit_samples(project: Project<'_>, paper: ContentHash, edit: SampleEdit) -> Answer<()> {
    Ok(project.engine().await?.edit_samples(&paper, edit).await?)
}

#[command]
pub async fn save_picture(project: Project<'_>, bytes: Vec<u8>, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.save_picture(&bytes, &to)?)
}

#[command]
pub async fn pasted_table(text: String, sample: String) -> Answer<TableDraft> {
    Ok(TableDraft::from_clipboard(&text, &sample).map_err(Error::from)?)
}

#[command]
pub async fn guess_table(table: TableDraft, keeps_header: bool) -> Answer<TableDraft> {
    Ok(table.again(keeps_header).map_err(Error::from)?)
}
