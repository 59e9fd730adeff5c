use std::path::PathBuf;

use longarc_engine::wire::Retrained;
use tauri::command;

use super::{Answer, Project};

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
