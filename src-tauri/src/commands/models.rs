use std::path::PathBuf;

use longarc_engine::wire::{Differences, Effort, Findings, Retrained, Scoreboard, Taught, Version};
use tauri::command;

use super::{Answer, Project};

#[command]
pub async fn retrain(project: Project<'_>, effort: Effort) -> Answer<Retrained> {
    Ok(project.engine().await?.retrain(effort).await?)
}

#[command]
pub async fn cancel_retrain(project: Project<'_>) -> Answer<()> {
    project.engine().await?.cancel_retrain();
    Ok(())
}

#[command]
pub async fn retrain_every(project: Project<'_>, decisions: Option<u32>) -> Answer<()> {
    Ok(project.engine().await?.retrain_every(decisions).await?)
}

#[command]
pub async fn stopped_training(project: Project<'_>) -> Answer<Option<Taught>> {
    Ok(project.engine().await?.stopped_training().await?)
}

#[command]
pub async fn estimate(project: Project<'_>, effort: Effort) -> Answer<Option<u32>> {
    Ok(project.engine().await?.estimate(effort).await?)
}

#[command]
pub async fn cancel_estimate(project: Project<'_>) -> Answer<()> {
    project.engine().await?.cancel_estimate();
    Ok(())
}

#[command]
pub async fn versions(project: Project<'_>) -> Answer<Vec<Version>> {
    Ok(project.engine().await?.versions().await?)
}

#[command]
pub async fn use_version(project: Project<'_>, number: u32) -> Answer<()> {
    Ok(project.engine().await?.use_version(number).await?)
}

#[command]
pub async fn export_model(project: Project<'_>, number: u32, to: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.export_model(number, &to).await?)
}

#[command]
pub async fn load_model(project: Project<'_>, path: PathBuf) -> Answer<u32> {
    Ok(project.engine().await?.load_model(path).await?)
}

#[command]
pub async fn scoreboard(project: Project<'_>) -> Answer<Scoreboard> {
    Ok(project.engine().await?.scoreboard().await?)
}

#[command]
pub async fn differences(project: Project<'_>, number: u32) -> Answer<Option<Differences>> {
    Ok(project.engine().await?.differences(number).await?)
}

#[command]
pub async fn doubts(project: Project<'_>) -> Answer<Findings> {
    Ok(project.engine().await?.doubts().await?)
}

#[command]
pub async fn download_encoder(project: Project<'_>) -> Answer<()> {
    project.engine().await?.download_encoder();
    Ok(())
}

#[command]
pub async fn use_encoder_folder(project: Project<'_>, folder: PathBuf) -> Answer<()> {
    Ok(project.engine().await?.use_encoder_folder(folder).await?)
}
