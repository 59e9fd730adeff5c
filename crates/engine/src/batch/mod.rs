//! Work on files, without a project. Every call blocks.

mod evaluate;
mod extract;
mod models;
mod train;

use std::{
    iter,
    path::{Path, PathBuf},
};

use longarc_model::{DeviceChoice, Hub};
use longarc_text::Annotated;

pub use self::{
    evaluate::Evaluation,
    train::{Base, Recipe},
};
use crate::{
    Error, Result, corpus,
    input::{self, Found},
    wire::Progress,
};

pub struct Batch<'a> {
    pub hub: Hub,
    pub device: DeviceChoice,
    /// A hub name or a folder, in place of the encoder that the model names.
    pub encoder: Option<&'a str>,
    pub report: &'a (dyn Fn(Report) + Sync),
}

pub enum Report {
    Progress(Progress),
    /// Completes "Running on …". It is reported again for each piece of work.
    Device(String),
    Warning {
        file: PathBuf,
        warning: String,
    },
    /// A file that was passed over. The work goes on, and ends in [`Error::Unread`].
    Failure(Error),
}

impl Batch<'_> {
    fn warn(&self, file: &Path, warnings: impl IntoIterator<Item = String>) {
        warnings.into_iter().for_each(|warning| (self.report)(Report::Warning { file: file.into(), warning }));
    }

    fn read(&self, found: &Found, is_gold: bool) -> Result<Vec<Annotated>> {
        match found {
            Found::File(path) => {
                let reading = input::File::open(path)?.read(&|| true)?;
                // A file that is given to learn from, or to score against, is taken to be annotated in full.
                let reading = if is_gold { reading } else { reading.without_assumptions() };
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
            let mut documents = self.read(found, true)?;
            if let Some(path) = found.file() {
                self.warn(path, corpus::drop_suggestions(&mut documents));
            }
            Ok(documents)
        };
        files.iter().map(read).collect()
    }
}

/// Documents to work on side by side: enough short ones to keep the threads busy, but never two long ones.
fn groups(mut documents: impl Iterator<Item = Annotated>) -> impl Iterator<Item = Vec<Annotated>> {
    const ENOUGH_CHARACTERS: usize = 16_000;
    iter::from_fn(move || {
        let (mut group, mut characters) = (Vec::new(), 0);
        while characters < ENOUGH_CHARACTERS
            && let Some(next) = documents.next()
        {
            characters += next.document.text().len();
            group.push(next);
        }
        (!group.is_empty()).then_some(group)
    })
}

fn says_anything(document: &Annotated) -> bool {
    !(document.marks.mentions.is_empty() && document.rejected.is_empty() && document.coverage.annotated().is_empty())
}
