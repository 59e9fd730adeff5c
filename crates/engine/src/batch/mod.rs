//! Work on files, without a project. Every call blocks.

mod evaluate;
mod extract;
mod train;

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use longarc_model::{Encoder, Hub, Model};
use longarc_text::Annotated;

pub use self::{
    evaluate::Evaluation,
    train::{Base, Recipe},
};
use crate::{
    Error, Result, assets, corpus,
    error::At,
    input::{self, Found},
    wire::Progress,
};

pub struct Batch<'a> {
    pub hub: Hub,
    /// A hub name or a folder, in place of the encoder that the model names.
    pub encoder: Option<&'a str>,
    pub report: &'a (dyn Fn(Report) + Sync),
}

pub enum Report {
    Progress(Progress),
    Warning {
        file: PathBuf,
        warning: String,
    },
    /// A file that was passed over. The work goes on, and ends in [`Error::Unread`].
    Failure(Error),
}

impl Batch<'_> {
    fn watch(&self, progress: longarc_model::Progress) -> ControlFlow<()> {
        (self.report)(Report::Progress(progress.into()));
        ControlFlow::Continue(())
    }

    fn warn(&self, file: &Path, warnings: impl IntoIterator<Item = String>) {
        warnings.into_iter().for_each(|warning| (self.report)(Report::Warning { file: file.into(), warning }));
    }

    /// The chosen encoder's folder, or else that of `name`.
    fn fetch_encoder(&self, name: &str) -> Result<PathBuf> {
        Ok(self.hub.fetch(self.encoder.unwrap_or(name), &|progress| self.watch(progress))?)
    }

    fn encoder_for(&self, model: &Model) -> Result<Encoder> {
        assets::encoder_for(model, &self.fetch_encoder(model.encoder_name())?)
    }

    fn read(&self, found: &Found) -> Result<Vec<Annotated>> {
        match found {
            Found::File(path) => {
                let reading = longarc_formats::read(path, &input::bytes(path)?).at(path)?;
                self.warn(path, reading.warnings);
                Ok(reading.documents)
            }
            Found::LeftOut { folder, warning } => {
                self.warn(folder, [warning.clone()]);
                Ok(Vec::new())
            }
            Found::Unreadable { path, cause } => Err(Error::file(path, cause)),
        }
    }

    /// Each file's documents, with only what people marked. One unreadable file fails all: a score or a model from
    /// part of the data would mislead.
    fn read_annotated(&self, files: &[Found]) -> Result<Vec<Vec<Annotated>>> {
        let read = |found: &Found| {
            let mut documents = self.read(found)?;
            if let Some(path) = found.file() {
                self.warn(path, corpus::drop_suggestions(&mut documents));
            }
            Ok(documents)
        };
        files.iter().map(read).collect()
    }
}

/// A model file or, without one, the starter.
fn load_model(path: Option<&Path>) -> Result<Model> {
    path.map_or_else(assets::starter, |path| Model::from_bytes(&fs::read(path).at(path)?, assets::DEVICE).at(path))
}

fn says_anything(document: &Annotated) -> bool {
    !(document.marks.mentions.is_empty() && document.rejected.is_empty() && document.coverage.annotated().is_empty())
}
