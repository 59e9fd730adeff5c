//! The models that one command works with.

use std::{
    fs,
    ops::ControlFlow,
    path::Path,
    sync::{Arc, OnceLock},
    thread,
};

use longarc_model::{DEFAULT_ENCODER, Encoder, Model, Parser, Progress};

use super::{Batch, Report};
use crate::{
    Error, Result,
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

    /// The encoder that the user chose, or else the named one.
    pub fn encoder_files(&self, name: &str) -> Result<Arc<EncoderFiles>> {
        if let Some(files) = self.encoder.get() {
            return Ok(files.clone());
        }
        let name = self.batch.encoder.unwrap_or(name);
        let folder = self.batch.hub.fetch(name, &|progress| self.watch(progress))?;
        // A new model records this name, and may be used from any folder.
        let name = match folder == Path::new(name) {
            true => folder.canonicalize().at(&folder)?.display().to_string(),
            false => name.into(),
        };
        Ok(self.encoder.get_or_init(|| Arc::new(EncoderFiles { name, folder })).clone())
    }

    pub fn watch(&self, progress: Progress) -> ControlFlow<()> {
        (self.batch.report)(Report::Progress(progress.into()));
        ControlFlow::Continue(())
    }
}
