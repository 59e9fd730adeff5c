use std::path::PathBuf;

use directories::ProjectDirs;
use longarc_model::Hub;

use crate::{Error, Result};

/// Where Longarc keeps things on this machine.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub cache: PathBuf,
    pub hub: Hub,
}

impl Folders {
    /// The system's usual folders, which on Linux follow `XDG_DATA_HOME` and `XDG_CACHE_HOME`.
    pub fn from_env() -> Result<Self> {
        let folders = ProjectDirs::from("", "", "Longarc").ok_or_else(|| Error::refused("You have no home folder."))?;
        Ok(Self { data: folders.data_dir().into(), cache: folders.cache_dir().into(), hub: Hub::from_env() })
    }

    /// The project to open when none is named.
    pub fn default_project(&self) -> PathBuf {
        self.data.join("My papers.longarc")
    }
}
