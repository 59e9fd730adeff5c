//! The models that one command works with.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    thread,
};

use longarc_model::{DEFAULT_ENCODER, Encoder, Model, Parser, Progress};
use longarc_text::ContentHash;

use super::{Batch, Report};
use crate::{
    Error, Folders, Result,
    error::At,
    runner::{EncoderFiles, ModelFile, Rig, Runner},
};

/// Nothing is loaded or downloaded until it is needed, so that a mistyped name is reported first.
pub struct Models<'a> {
    batch: &'a Batch<'a>,
    runner: Runner,
    path: Option<&'a Path>,
    file: ModelFile,
    encoder: OnceLock<Arc<EncoderFiles>>,
}

impl<'a> Models<'a> {
    /// With a model file or, without one, the starter.
    pub fn new(batch: &'a Batch<'a>, path: Option<&'a Path>) -> Result<Self> {
        let file = path.map(|path| fs::read(path).at(path)).transpose()?.map(Arc::new);
        Ok(Self { batch, runner: Runner::new(batch.device), path, file, encoder: OnceLock::new() })
    }

    pub fn run<T>(&self, work: impl Fn(&Rig) -> Result<T>) -> Result<T> {
        let outcome = self.runner.run(|device| (self.batch.report)(Report::Device(device)), work);
        outcome.map_err(|error| match self.path {
            Some(path) if error.is_unusable_model() => Error::file(path, error),
            _ => error,
        })
    }

    /// Loads the three side by side, the first time.
    pub fn with_all<T>(&self, work: impl Fn(&Model, &Encoder, &Parser) -> Result<T>) -> Result<T> {
        self.run(|rig| {
            let encoders = || match self.file {
                None => rig.encoders(&self.encoder_files(DEFAULT_ENCODER)?),
                Some(_) => rig.encoders(&self.encoder_files(rig.model(&self.file)?.encoder_name())?),
            };
            let (others, encoders) = thread::scope(|scope| {
                let others = scope.spawn(|| Ok::<_, Error>((rig.model(&self.file)?, rig.parser()?)));
                let encoders = encoders();
                (others.join().unwrap_or(Err(Error::Crashed)), encoders)
            });
            let ((model, parser), encoders) = (others?, encoders?);
            work(&model, &encoders.plain, &parser)
        })
    }

    /// The encoder that the user chose, or else the named one. A model file may come from anyone, so the name in it
    /// leads to no download, and to no folder that the user has not chosen before.
    pub fn encoder_files(&self, name: &str) -> Result<Arc<EncoderFiles>> {
        if let Some(files) = self.encoder.get() {
            return Ok(files.clone());
        }
        let is_known = || {
            name == DEFAULT_ENCODER || self.batch.hub.find(name).is_some() || note_on(name).is_ok_and(|it| it.exists())
        };
        let name = match self.batch.encoder {
            Some(chosen) => chosen,
            None if is_known() => name,
            None => {
                return Err(Error::refused(format!(
                    "the model needs the encoder {name}. To download or read that, name it with --encoder"
                )));
            }
        };
        let folder = self.batch.hub.fetch(name, &|progress| self.watch(progress))?;
        // A new model records this name, and may be used from any folder.
        let name = match folder == Path::new(name) {
            true => {
                let name = folder.canonicalize().at(&folder)?.display().to_string();
                // Without the note, the user is only asked again.
                note_on(&name).and_then(|note| fs::create_dir_all(&note).at(&note)).ok();
                name
            }
            false => name.into(),
        };
        Ok(self.encoder.get_or_init(|| Arc::new(EncoderFiles { name, folder })).clone())
    }

    pub fn watch(&self, progress: Progress) -> ControlFlow<()> {
        (self.batch.report)(Report::Progress(progress.into()));
        ControlFlow::Continue(())
    }
}

/// It exists once the user has chosen that folder as an encoder.
fn note_on(folder: &str) -> Result<PathBuf> {
    Ok(Folders::from_env()?.data.join("chosen encoders").join(ContentHash::of(folder).to_string()))
}
