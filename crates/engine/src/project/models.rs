//! Getting hold of the project's models and of their encoders, each once and only when needed.
//!
//! Only the default encoder is downloaded unasked. A model file may come from anyone, so the encoder that it names is
//! neither fetched nor read from a folder until the user says so.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
    sync::{self, Arc, MutexGuard, PoisonError},
};

use longarc_model::{DEFAULT_ENCODER, Device, Encoder, Hub, Progress};
use longarc_text::ContentHash;
use tokio::sync::{Mutex, Notify};

use super::{
    Engine,
    worker::{self, Wanted},
};
use crate::{
    Error, Result, assets,
    error::At,
    runner::{EncoderFiles, MODELS_AT_HAND, ModelFile, Rig, Runner},
    wire::EncoderState,
};

pub struct Models {
    hub: Hub,
    runner: Runner,
    /// The latest used comes last.
    files: Mutex<Vec<(ContentHash, ModelFile)>>,
    encoders: sync::Mutex<Encoders>,
    fetching: Mutex<()>,
    /// Told when an encoder has been found.
    found: Notify,
}

struct Encoders {
    /// By name, once they are known to fit a model.
    ready: HashMap<String, Arc<EncoderFiles>>,
    /// The one that the model in use needs, which the overview speaks of.
    needed: String,
}

/// A model, and all that it needs to run.
#[derive(Clone)]
pub struct Kit {
    pub hash: ContentHash,
    pub file: ModelFile,
    pub encoder: Arc<EncoderFiles>,
}

impl Models {
    pub fn new(hub: Hub, runner: Runner) -> Self {
        let encoders = sync::Mutex::new(Encoders { ready: HashMap::new(), needed: DEFAULT_ENCODER.into() });
        let (files, fetching, found) = Default::default();
        Self { hub, runner, files, encoders, fetching, found }
    }

    /// How an encoder stands before anything is done about it.
    pub fn first_state(&self, name: &str) -> EncoderState {
        match self.hub.find(name) {
            Some(_) => EncoderState::Ready,
            None if name == DEFAULT_ENCODER => EncoderState::Missing { name: name.into() },
            None => EncoderState::Wanted {
                name: name.into(),
                is_public: !Path::new(name).has_root() && !name.contains('\\'),
            },
        }
    }

    fn encoders(&self) -> MutexGuard<'_, Encoders> {
        self.encoders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn ready(&self, name: &str) -> Option<Arc<EncoderFiles>> {
        self.encoders().ready.get(name).cloned()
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
        let mut files = self.0.models.files.lock().await;
        let file = match files.iter().position(|(loaded, _)| loaded == hash) {
            Some(index) => files.remove(index).1,
            None => Some(Arc::new(self.0.store.model(hash).await?.ok_or_else(damaged)?)),
        };
        files.push((hash.clone(), file.clone()));
        if files.len() > MODELS_AT_HAND {
            files.remove(0);
        }
        Ok(file)
    }

    /// Downloads the default encoder if need be. The download goes on even if the caller stops waiting.
    pub(super) async fn kit(&self, hash: &Option<ContentHash>) -> Result<Kit> {
        let (file, name) = self.named_file(hash).await.map_err(|error| match error.is_unusable_model() {
            true => Error::refused(format!(
                "The project's model cannot be used ({error}). Retrain, or go back to another version of it."
            )),
            false => error,
        })?;
        let encoder = match self.0.models.ready(&name) {
            Some(encoder) => encoder,
            None if matches!(self.0.models.first_state(&name), EncoderState::Wanted { .. }) => {
                return Err(lacking(&name));
            }
            None => self.see_through(self.clone().fetch_encoder(file.clone(), name, false)).await?,
        };
        Ok(Kit { hash: hash.clone().unwrap_or_else(|| assets::STARTER_HASH.clone()), file, encoder })
    }

    /// Nothing, if the model is damaged or its encoder is not here.
    pub(super) async fn usable_kit(&self, hash: &Option<ContentHash>) -> Result<Option<Kit>> {
        match self.named_file(hash).await {
            Ok((_, name)) if self.0.models.hub.find(&name).is_some() => Ok(self.kit(hash).await.ok()),
            Err(error) if !error.is_unusable_model() => Err(error),
            _ => Ok(None),
        }
    }

    /// A model's file, and the name of its encoder.
    async fn named_file(&self, hash: &Option<ContentHash>) -> Result<(ModelFile, String)> {
        match self.model_file(hash).await? {
            None => Ok((None, DEFAULT_ENCODER.into())),
            file => self.run(move |rig, _| Ok((file.clone(), rig.model(&file)?.encoder_name().into()))).await,
        }
    }

    /// The model in use, after the overview has been made to speak of its encoder.
    async fn attend_to_model(&self) -> Result<(ModelFile, String)> {
        let models = &self.0.models;
        let in_use = self.desk().await?.shelf.model().cloned();
        let (file, name) = self.named_file(&in_use).await?;
        self.update_overview(|overview| {
            if std::mem::replace(&mut models.encoders().needed, name.clone()) != name {
                overview.encoder = models.first_state(&name);
            }
        });
        Ok((file, name))
    }

    /// Loads the model in use ahead of its first job, or asks for its encoder.
    pub(super) fn follow_model(&self) {
        let engine = self.clone();
        self.spawn(async move {
            let (file, name) = engine.attend_to_model().await?;
            match engine.0.models.hub.find(&name) {
                Some(_) => engine.fetch_encoder(file, name, false).await.map(drop),
                None => Ok(()),
            }
        });
    }

    /// Tries once. After a failure, or if the user must be asked, it waits for them. A model that cannot be used
    /// needs no encoder.
    pub(super) async fn wait_for_encoder(&self) {
        let mut overview = self.0.overview.subscribe();
        while let Ok((file, name)) = self.attend_to_model().await {
            let can_try = |state: &EncoderState| match state {
                EncoderState::Ready | EncoderState::Missing { .. } => true,
                EncoderState::Downloading { .. } | EncoderState::Wanted { .. } | EncoderState::Failed { .. } => false,
            };
            overview.wait_for(|overview| can_try(&overview.encoder)).await.map(drop).ok();
            let is_needed = self.0.models.encoders().needed == name;
            if is_needed && self.see_through(self.clone().fetch_encoder(file, name, false)).await.is_ok() {
                return;
            }
        }
    }

    /// Downloads the encoder that the overview speaks of. The outcome shows there.
    pub fn download_encoder(&self) {
        let engine = self.clone();
        let agreed = engine.0.models.encoders().needed.clone();
        self.spawn(async move {
            match engine.attend_to_model().await? {
                (file, name) if name == agreed => engine.fetch_encoder(file, name, true).await.map(drop),
                _ => Ok(()),
            }
        });
    }

    /// Copies in the encoder of the model in use from a folder.
    pub async fn use_encoder_folder(&self, folder: PathBuf) -> Result<()> {
        let (file, name) = self.attend_to_model().await?;
        let file = judge_of(&name, &file);
        let (hub, model) = (self.0.models.hub.clone(), self.run(move |rig, _| rig.model(&file)).await?);
        let adopt = move |_| {
            model.check_encoder(&Encoder::load(&name, &folder, &Device::Cpu)?)?;
            Ok(Arc::new(EncoderFiles { folder: hub.adopt(&name, &folder)?, name }))
        };
        self.set_encoder(worker::run(adopt).await?);
        Ok(())
    }

    async fn fetch_encoder(self, file: ModelFile, name: String, is_agreed: bool) -> Result<Arc<EncoderFiles>> {
        let models = &self.0.models;
        if let Some(files) = models.ready(&name) {
            return Ok(files);
        }
        let _alone = models.fetching.lock().await;
        let (engine, wanted_name) = (self.clone(), name.clone());
        let fetched = self.run(move |rig, wanted| {
            let (models, name) = (&engine.0.models, &wanted_name);
            let show = |done, total| {
                engine.set_encoder_state(name, EncoderState::Downloading { name: name.clone(), done, total });
            };
            let watch = |Progress { done, total, .. }| {
                show(done as usize, total as usize);
                wanted.flow()
            };
            // Trying again must get past a copy that was damaged after it came.
            if let Some(folder) = models.hub.find(name)
                && is_agreed
                && Encoder::load(name, &folder, &Device::Cpu).is_err()
            {
                fs::remove_dir_all(&folder).at(&folder)?;
            }
            let folder = match models.hub.find(name) {
                Some(folder) => folder,
                None if !is_agreed && name != DEFAULT_ENCODER => return Err(lacking(name)),
                None => {
                    show(0, 0);
                    models.hub.fetch(name, &watch)?
                }
            };
            let files = Arc::new(EncoderFiles { name: name.clone(), folder });
            rig.model(&judge_of(name, &file))?.check_encoder(&rig.encoders(&files)?.plain)?;
            Ok(files)
        });
        // A folder that the user gives meanwhile ends the wait for a slow network.
        let given = async {
            loop {
                let found = models.found.notified();
                match models.ready(&name) {
                    Some(files) => return files,
                    None => found.await,
                }
            }
        };
        let outcome = tokio::select! {
            biased;
            files = given => Ok(files),
            outcome = fetched => outcome,
        };
        outcome.map(|files| self.set_encoder(files)).inspect_err(|error| {
            self.set_encoder_state(&name, EncoderState::Failed { name: name.clone(), message: error.to_string() });
        })
    }

    fn set_encoder(&self, files: Arc<EncoderFiles>) -> Arc<EncoderFiles> {
        let models = &self.0.models;
        let files = models.encoders().ready.entry(files.name.clone()).or_insert(files).clone();
        self.set_encoder_state(&files.name, EncoderState::Ready);
        models.found.notify_waiters();
        files
    }

    /// Late word from a download does not count once there is an encoder, nor once another is needed.
    fn set_encoder_state(&self, name: &str, state: EncoderState) {
        self.update_overview(|overview| {
            let encoders = self.0.models.encoders();
            if encoders.needed == name {
                overview.encoder = if encoders.ready.contains_key(name) { EncoderState::Ready } else { state };
            }
        });
    }
}

/// The model that an encoder must fit. The default encoder is the starter's, whatever another model says of it.
fn judge_of(encoder: &str, model: &ModelFile) -> ModelFile {
    model.clone().filter(|_| encoder != DEFAULT_ENCODER)
}

fn damaged() -> longarc_model::Error {
    longarc_model::Error::Damaged { kind: "model", cause: "it is no longer what was saved in the project".into() }
}

fn lacking(encoder: &str) -> Error {
    Error::refused(format!(
        "The model needs the language model {encoder}, which is not on this computer. Download it in the window, or \
         give a folder that holds it."
    ))
}
