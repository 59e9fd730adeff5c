//! Getting hold of the project's model and of the encoder, each once and only when needed.

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use longarc_model::{DEFAULT_ENCODER, Device, Encoder, Hub, Progress};
use longarc_text::ContentHash;
use tokio::sync::Mutex;

use super::{
    Engine,
    worker::{self, Wanted},
};
use crate::{
    Result,
    runner::{EncoderFiles, ModelFile, Rig, Runner},
    wire::EncoderState,
};

pub struct Models {
    hub: Hub,
    runner: Runner,
    adopted: Mutex<Option<(ContentHash, ModelFile)>>,
    /// Set once they are known to be the starter's encoder.
    encoder: OnceLock<Arc<EncoderFiles>>,
    fetching: Mutex<()>,
}

impl Models {
    pub fn new(hub: Hub, runner: Runner) -> Self {
        let (adopted, encoder, fetching) = Default::default();
        Self { hub, runner, adopted, encoder, fetching }
    }
}

impl Engine {
    /// Does model work on a thread of its own. It is run a second time if the GPU fails at it.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        work: impl Fn(&Rig, &Wanted) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let engine = self.clone();
        worker::run(move |wanted| {
            let tell = |device| engine.update_overview(|overview| overview.device = device);
            engine.0.models.runner.run(tell, |rig| work(rig, &wanted))
        })
        .await
    }

    /// One of the project's models or, without a hash, the starter.
    pub(super) async fn model_file(&self, hash: &Option<ContentHash>) -> Result<ModelFile> {
        let Some(hash) = hash else { return Ok(None) };
        let mut adopted = self.0.models.adopted.lock().await;
        if let Some((_, file)) = adopted.as_ref().filter(|(loaded, _)| loaded == hash) {
            return Ok(file.clone());
        }
        let bytes = self.0.store.model(hash).await?.unwrap_or_default();
        Ok(adopted.insert((hash.clone(), Some(Arc::new(bytes)))).1.clone())
    }

    /// Downloads the encoder if need be. The download goes on even if the caller stops waiting.
    pub(super) async fn encoder(&self) -> Result<Arc<EncoderFiles>> {
        match self.0.models.encoder.get() {
            Some(files) => Ok(files.clone()),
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
        let (hub, starter) = (self.0.models.hub.clone(), self.run(|rig, _| rig.model(&None)).await?);
        let adopt = move |_| {
            starter.check_encoder(&Encoder::load(DEFAULT_ENCODER, &folder, &Device::Cpu)?)?;
            Ok(hub.adopt(DEFAULT_ENCODER, &folder)?)
        };
        self.set_encoder(default_encoder_in(worker::run(adopt).await?));
        Ok(())
    }

    async fn fetch_encoder(self) -> Result<Arc<EncoderFiles>> {
        let models = &self.0.models;
        let _alone = models.fetching.lock().await;
        if let Some(files) = models.encoder.get() {
            return Ok(files.clone());
        }
        let engine = self.clone();
        let fetched = self.run(move |rig, wanted| {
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
            let files = default_encoder_in(hub.fetch(DEFAULT_ENCODER, &watch)?);
            rig.model(&None)?.check_encoder(&rig.encoders(&files)?.plain)?;
            Ok(files)
        });
        // A folder that the user gives meanwhile ends the wait for a slow network.
        let mut overview = self.0.overview.subscribe();
        let given = async { overview.wait_for(|_| models.encoder.get().is_some()).await.map(drop) };
        let outcome = tokio::select! {
            outcome = fetched => outcome,
            _ = given => Err(longarc_model::Error::Cancelled.into()),
        };
        outcome.map(|files| self.set_encoder(files)).or_else(|error| {
            self.set_encoder_state(EncoderState::Failed { name: DEFAULT_ENCODER.into(), message: error.to_string() });
            models.encoder.get().cloned().ok_or(error)
        })
    }

    fn set_encoder(&self, files: Arc<EncoderFiles>) -> Arc<EncoderFiles> {
        let files = self.0.models.encoder.get_or_init(|| files).clone();
        self.update_overview(|overview| overview.encoder = EncoderState::Ready);
        files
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

fn default_encoder_in(folder: PathBuf) -> Arc<EncoderFiles> {
    Arc::new(EncoderFiles { name: DEFAULT_ENCODER.into(), folder })
}
