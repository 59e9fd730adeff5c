use longarc_engine::{
    Folders,
    wire::{Look, Place, Preferences},
};
use tauri::command;

use super::Answer;

// These are not async, so that they run in the order in which they were asked for.

#[command]
pub fn preferences() -> Answer<Preferences> {
    Ok(Folders::from_env()?.preferences())
}

#[command]
pub fn remember_look(look: Look) -> Answer<()> {
    Ok(Folders::from_env()?.remember_look(look)?)
}

#[command]
pub fn remember_place(place: Place) -> Answer<()> {
    Ok(Folders::from_env()?.remember_place(place)?)
}
