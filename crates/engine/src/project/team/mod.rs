//! Working as a group, without a server.

mod agreement;
mod merging;
mod union;

use std::{env, fs, io};

use crate::{
    Engine, Error, Folders, Result,
    error::At,
    output::Output,
    wire::{Person, Team},
};

const PERSON_FILE: &str = "person.json";
const LONGEST_NAME: usize = 60;

impl Person {
    /// `LONGARC_AUTHOR` outranks the name that was saved, and that the login name.
    pub fn at(folders: &Folders) -> Result<Self> {
        let path = folders.data.join(PERSON_FILE);
        let mut person = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Self {
                name: env::var("USER").or_else(|_| env::var("USERNAME")).unwrap_or("me".into()),
                is_blind: false,
            },
            saved => serde_json::from_slice(&saved.at(&path)?).at(&path)?,
        };
        person.name = env::var("LONGARC_AUTHOR").unwrap_or(person.name);
        Ok(person)
    }

    /// It counts for the projects that are opened from now on.
    pub fn save(mut self, folders: &Folders) -> Result<()> {
        self.name = self.name.trim().into();
        if !(1..=LONGEST_NAME).contains(&self.name.chars().count()) {
            return Err(Error::refused(format!("A name has from 1 to {LONGEST_NAME} characters.")));
        }
        Output::keep(&folders.data.join(PERSON_FILE), serde_json::json!(self).to_string().as_bytes())
    }
}

impl Engine {
    pub async fn team(&self) -> Result<Team> {
        let (mut disagreements, store) = (0, &self.0.store);
        for paper in store.disputed_papers().await? {
            if self.desk().await?.shelf.get(&paper).is_ok() {
                disagreements += store.decisions(&paper).await?.values().filter(|live| union::is_dispute(live)).count();
            }
        }
        Ok(Team { authors: store.authors().await?, disagreements, agreements: self.agreements().await? })
    }
}
