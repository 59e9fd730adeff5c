use std::{mem, path::PathBuf, sync::Mutex};

use longarc_engine::Engine;
use serde::Serialize;
use tokio::sync::RwLock;

/// A message for the user.
#[derive(Serialize)]
pub struct Failure(String);

impl From<longarc_engine::Error> for Failure {
    fn from(error: longarc_engine::Error) -> Self {
        Self(error.to_string())
    }
}

/// The project that the window shows.
#[derive(Default)]
pub struct OpenProject {
    engine: RwLock<Option<Engine>>,
    /// By the command line or a double click.
    requested: Mutex<Option<PathBuf>>,
}

impl OpenProject {
    pub fn request(&self, path: Option<PathBuf>) {
        if let Ok(mut requested) = self.requested.lock() {
            *requested = path;
        }
    }

    pub fn requested(&self) -> Option<PathBuf> {
        self.requested.lock().ok()?.clone()
    }

    pub async fn engine(&self) -> Result<Engine, Failure> {
        self.engine.read().await.clone().ok_or_else(|| Failure("No project is open.".into()))
    }

    /// Closes the project that was open before.
    pub async fn replace(&self, engine: Option<Engine>) {
        let before = mem::replace(&mut *self.engine.write().await, engine);
        if let Some(before) = before {
            before.close().await;
        }
    }
}
