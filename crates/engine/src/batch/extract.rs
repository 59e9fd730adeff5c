use std::path::{Path, PathBuf};

use longarc_text::{Annotated, Tree};

use super::{Batch, Report, load_model};
use crate::{
    Error, Result, assets,
    input::{self, Found},
    output::Output,
    wire::{Format, Progress, Stage},
};

impl Batch<'_> {
    /// Writes the model's marks on each document, in place of any that it had.
    pub fn extract(&self, paths: &[PathBuf], model: Option<&Path>, format: Format, to: Option<&Path>) -> Result<()> {
        let files = input::find(paths);
        let output = Output::create(to, files.iter().filter_map(Found::file).chain(model))?;
        let (model, parser) = rayon::join(|| load_model(model), assets::parser);
        let (model, parser) = (model?, parser?);
        // Loaded late, so that a mistyped name is reported before a download.
        let mut encoder = None;
        self.stream(&files, format, output, |Annotated { id, document, meta, .. }| {
            let encoder = match &mut encoder {
                Some(encoder) => encoder,
                missing => missing.insert(self.encoder_for(&model)?),
            };
            let trees = parser.parse(&document)?;
            let marks = model.predict(encoder, &document, &trees)?;
            Ok((Annotated { marks, meta, ..Annotated::unmarked(id, document) }, trees))
        })
    }

    /// Writes each document with the marks that it has.
    pub fn convert(&self, paths: &[PathBuf], format: Format, to: Option<&Path>) -> Result<()> {
        let files = input::find(paths);
        let output = Output::create(to, files.iter().filter_map(Found::file))?;
        let parser = (format == Format::Conllu).then(assets::parser).transpose()?;
        self.stream(&files, format, output, |annotated| {
            let trees = parser.as_ref().map(|parser| parser.parse(&annotated.document)).transpose()?;
            Ok((annotated, trees.unwrap_or_default()))
        })
    }

    /// Holds one file in memory at a time. If none can be read, the output is left as it was.
    fn stream(
        &self,
        files: &[Found],
        format: Format,
        mut output: Output,
        mut work: impl FnMut(Annotated) -> Result<(Annotated, Vec<Tree>)>,
    ) -> Result<()> {
        const STEPS_PER_FILE: usize = 1000;
        let (mut written, mut unread) = (0, 0);
        for (files_done, found) in files.iter().enumerate() {
            let documents = self.read(found).unwrap_or_else(|error| {
                (self.report)(Report::Failure(error));
                unread += 1;
                Vec::new()
            });
            let count = documents.len();
            for (documents_done, document) in documents.into_iter().enumerate() {
                let done = files_done * STEPS_PER_FILE + documents_done * STEPS_PER_FILE / count;
                let total = files.len() * STEPS_PER_FILE;
                (self.report)(Report::Progress(Progress { stage: Stage::Reading, done, total }));
                let (annotated, trees) = work(document)?;
                output.write(format, &annotated, &trees)?;
                written += 1;
            }
        }
        if written > 0 {
            output.finish()?;
        }
        if unread > 0 { Err(Error::Unread(unread)) } else { Ok(()) }
    }
}
