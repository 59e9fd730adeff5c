use std::mem;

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
pub struct OpenProject(RwLock<Option<Engine>>);

impl OpenProject {
    pub async fn engine(&self) -> Result<Engine, Failure> {
        self.0.read().await.clone().ok_or_else(|| Failure("No project is open.".into()))
    }

    /// Closes the project that was open before.
    pub async fn replace(&self, engine: Option<Engine>) {
        let before = mem::replace(&mut *self.0.write().await, engine);
        if let Some(before) = before {
            before.close().await;
        }
    }
}
