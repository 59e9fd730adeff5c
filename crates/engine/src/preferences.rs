//! The window's preferences, in one small file. Each change reads it anew, so that two windows both leave their mark.

use std::{fs, path::PathBuf};

use crate::{
    Folders, Result,
    error::At,
    output::Output,
    wire::{Look, Place, Preferences},
};

const MOST_RECENT: usize = 10;

impl Folders {
    fn preferences_file(&self) -> PathBuf {
        self.data.join("preferences.json")
    }

    fn stored_preferences(&self) -> Preferences {
        fs::read(self.preferences_file()).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default()
    }

    /// Without the projects that are not there now. A damaged file counts as none.
    pub fn preferences(&self) -> Preferences {
        let mut preferences = self.stored_preferences();
        preferences.recent.retain(|place| place.project.is_file());
        preferences
    }

    pub fn remember_look(&self, look: Look) -> Result<()> {
        self.store_preferences(&Preferences { look, ..self.stored_preferences() })
    }

    pub fn remember_place(&self, place: Place) -> Result<()> {
        let mut preferences = self.stored_preferences();
        preferences.recent.retain(|other| other.project != place.project);
        preferences.recent.insert(0, place);
        preferences.recent.truncate(MOST_RECENT);
        self.store_preferences(&preferences)
    }

    fn store_preferences(&self, preferences: &Preferences) -> Result<()> {
        let path = self.preferences_file();
        Output::keep(&path, &serde_json::to_vec_pretty(preferences).at(&path)?)
    }
}
