use std::path::PathBuf;

use longarc_engine::{
    Folders,
    wire::{Merged, Person, Team},
};
use tauri::command;

use super::{Answer, Project};

#[command]
pub async fn team(project: Project<'_>) -> Answer<Team> {
    Ok(project.engine().await?.team().await?)
}

#[command]
pub async fn preview_merge(project: Project<'_>, other: PathBuf) -> Answer<Merged> {
    Ok(project.engine().await?.preview_merge(other).await?)
}

#[command]
pub async fn merge(project: Project<'_>, other: PathBuf) -> Answer<Merged> {
    Ok(project.engine().await?.merge(other).await?)
}

#[command]
pub async fn save_person(person: Person) -> Answer<()> {
    Ok(person.save(&Folders::from_env()?)?)
}
