//! Loading the parser, the models and the encoder, each once and only when needed.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use longarc_model::{DEFAULT_ENCODER, Encoder, Hub, Model, Parser, Progress};
use longarc_text::ContentHash;
use tokio::sync::{Mutex, OnceCell};

use super::{Engine, worker};
use crate::{Error, Result, assets, wire::EncoderState};

pub struct Models {
    hub: Hub,
    parser: OnceCell<Arc<Parser>>,
    starter: OnceCell<Arc<Model>>,
    adopted: Mutex<Option<(ContentHash, Arc<Model>)>>,
    encoder: OnceLock<Arc<Encoder>>,
    fetching: Mutex<()>,
}

impl Models {
    pub fn new(hub: Hub) -> Self {
        let (parser, starter, adopted, encoder, fetching) = Default::default();
        Self { hub, parser, starter, adopted, encoder, fetching }
    }
}

impl Engine {
    pub(super) async fn parser(&self) -> Result<Arc<Parser>> {
        self.0.models.parser.get_or_try_init(|| worker::run(|_| assets::parser().map(Arc::new))).await.cloned()
    }

    pub(super) async fn starter(&self) -> Result<Arc<Model>> {
        self.0.models.starter.get_or_try_init(|| worker::run(|_| assets::starter().map(Arc::new))).await.cloned()
    }

    /// One of the project's models or, without a hash, the starter.
    pub(super) async fn model(&self, hash: &Option<ContentHash>) -> Result<Arc<Model>> {
        let Some(hash) = hash else { return self.starter().await };
        let mut adopted = self.0.models.adopted.lock().await;
        if let Some((_, model)) = adopted.as_ref().filter(|(loaded, _)| loaded == hash) {
            return Ok(model.clone());
        }
        let bytes = self.0.store.model(hash).await?.unwrap_or_default();
        let model = worker::run(move |_| Ok(Arc::new(Model::from_bytes(&bytes, assets::DEVICE)?))).await;
        let advise =
            |cause| Error::refused(format!("The project's model cannot be used ({cause}). Retrain to replace it."));
        Ok(adopted.insert((hash.clone(), model.map_err(advise)?)).1.clone())
    }

    /// Downloads the encoder if need be. The download goes on even if the caller stops waiting.
    pub(super) async fn encoder(&self) -> Result<Arc<Encoder>> {
        match self.0.models.encoder.get() {
            Some(encoder) => Ok(encoder.clone()),
            None => self.see_through(self.clone().fetch_encoder()).await,
        }
    }

    /// Tries once. After a failure it waits for the user to try again or to give a folder.
    pub(super) async fn wait_for_encoder(&self) {
        let mut overview = self.0.overview.subscribe();
        loop {
            overview.wait_for(|overview| !matches!(overview.encoder, EncoderState::Failed { .. })).await.map(drop).ok();
            if self.encoder().await.is_ok() {
                return;
            }
        }
    }

    /// The outcome shows in [`crate::wire::Overview::encoder`].
    pub fn retry_encoder(&self) {
        self.spawn(self.clone().fetch_encoder());
    }

    /// Copies in the encoder from a folder, for a machine without a network.
    pub async fn use_encoder_folder(&self, folder: PathBuf) -> Result<()> {
        let (hub, starter) = (self.0.models.hub.clone(), self.starter().await?);
        let adopt = move |_| {
            let encoder = assets::encoder_for(&starter, &folder)?;
            hub.adopt(DEFAULT_ENCODER, &folder)?;
            Ok(encoder)
        };
        self.set_encoder(worker::run(adopt).await?);
        Ok(())
    }

    async fn fetch_encoder(self) -> Result<Arc<Encoder>> {
        let models = &self.0.models;
        let _alone = models.fetching.lock().await;
        if let Some(encoder) = models.encoder.get() {
            return Ok(encoder.clone());
        }
        let engine = self.clone();
        let fetched = async {
            let starter = self.starter().await?;
            worker::run(move |wanted| {
                let show = |done, total| {
                    engine.set_encoder_state(EncoderState::Downloading { name: DEFAULT_ENCODER.into(), done, total });
                };
                let watch = |Progress { done, total, .. }| {
                    show(done as usize, total as usize);
                    wanted.flow()
                };
                let hub = &engine.0.models.hub;
                if hub.find(DEFAULT_ENCODER).is_none() {
                    show(0, 0);
                }
                assets::encoder_for(&starter, &hub.fetch(DEFAULT_ENCODER, &watch)?)
            })
            .await
        };
        // A folder that the user gives meanwhile ends the wait for a slow network.
        let mut overview = self.0.overview.subscribe();
        let given = async { overview.wait_for(|_| models.encoder.get().is_some()).await.map(drop) };
        let outcome = tokio::select! {
            outcome = fetched => outcome,
            _ = given => Err(longarc_model::Error::Cancelled.into()),
        };
        outcome.map(|encoder| self.set_encoder(encoder)).or_else(|error| {
            self.set_encoder_state(EncoderState::Failed { name: DEFAULT_ENCODER.into(), message: error.to_string() });
            models.encoder.get().cloned().ok_or(error)
        })
    }

    fn set_encoder(&self, encoder: Encoder) -> Arc<Encoder> {
        let encoder = self.0.models.encoder.get_or_init(|| Arc::new(encoder)).clone();
        self.update_overview(|overview| overview.encoder = EncoderState::Ready);
        encoder
    }

    /// Late word from a download does not count once there is an encoder.
    fn set_encoder_state(&self, state: EncoderState) {
        self.update_overview(|overview| {
            if self.0.models.encoder.get().is_none() {
                overview.encoder = state;
            }
        });
    }
}
