use std::path::{Path, PathBuf};

use longarc_text::{Annotated, Tree};
use rayon::prelude::*;

use super::{Batch, Report, groups, models::Models};
use crate::{
    Error, Result,
    corpus_output::CorpusOutput,
    input::{self, Found},
    output::{Output, Target},
    tables::Gathered,
    wire::{Format, Progress, Stage, TableFormat},
};

enum Sink {
    Marks(CorpusOutput),
    Table(TableFormat, Gathered, Output),
}

impl Sink {
    fn new<'a>(target: Target, to: Option<&Path>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        match target {
            Target::Marks(format) => CorpusOutput::create(format, to, inputs).map(Self::Marks),
            Target::Table(TableFormat::Samples) => {
                Err(Error::refused("Samples are confirmed in a project. Import the papers, and export from there."))
            }
            Target::Table(format) => Ok(Self::Table(format, Gathered::default(), Output::create(to, inputs)?)),
        }
    }
}

impl Batch<'_> {
    /// Writes the model's marks on each document, in place of any that it had.
    pub fn extract(&self, paths: &[PathBuf], model: Option<&Path>, target: Target, to: Option<&Path>) -> Result<()> {
        let files = input::find(paths);
        let sink = Sink::new(target, to, files.iter().filter_map(Found::file).chain(model))?;
        let models = Models::new(self, model)?;
        self.stream(&files, sink, |group| {
            models.with_all(|model, encoder, parser| {
                let extract = |Annotated { id, document, meta, .. }: Annotated| {
                    let trees = parser.parse(&document)?;
                    let marks = model.predict(encoder, &document, &trees)?;
                    Ok((Annotated { marks, meta, ..Annotated::unmarked(id, document) }, trees))
                };
                group.par_iter().cloned().map(extract).collect()
            })
        })
    }

    /// Writes each document with the marks that it has.
    pub fn convert(&self, paths: &[PathBuf], target: Target, to: Option<&Path>) -> Result<()> {
        let files = input::find(paths);
        let sink = Sink::new(target, to, files.iter().filter_map(Found::file))?;
        let models = Models::new(self, None)?;
        self.stream(&files, sink, |group| match target {
            Target::Marks(Format::Conllu) => models.run(|rig| {
                let parser = rig.parser()?;
                group.par_iter().map(|annotated| Ok((annotated.clone(), parser.parse(&annotated.document)?))).collect()
            }),
            _ => Ok(group.into_iter().map(|annotated| (annotated, Vec::new())).collect()),
        })
    }

    /// Reads each file only when its turn comes. If none can be read, the output is left as it was.
    fn stream(
        &self,
        files: &[Found],
        mut sink: Sink,
        work: impl Fn(Vec<Annotated>) -> Result<Vec<(Annotated, Vec<Tree>)>>,
    ) -> Result<()> {
        const STEPS_PER_FILE: usize = 1000;
        let (mut written, mut unread) = (0, 0);
        let documents = files.iter().enumerate().flat_map(|(files_done, found)| {
            let documents = self.read(found, false).unwrap_or_else(|error| {
                (self.report)(Report::Failure(error));
                unread += 1;
                Vec::new()
            });
            let (count, total) = (documents.len(), files.len() * STEPS_PER_FILE);
            documents.into_iter().enumerate().map(move |(documents_done, document)| {
                let done = files_done * STEPS_PER_FILE + documents_done * STEPS_PER_FILE / count;
                (self.report)(Report::Progress(Progress { stage: Stage::Reading, done, total }));
                document
            })
        });
        for group in groups(documents) {
            for (annotated, trees) in work(group)? {
                match &mut sink {
                    Sink::Marks(output) => output.write(&annotated, &trees)?,
                    Sink::Table(_, gathered, _) => gathered.add(annotated),
                }
                written += 1;
            }
        }
        match sink {
            _ if written == 0 => {}
            Sink::Marks(output) => self.warn(Path::new("the output"), output.finish()?),
            Sink::Table(format, gathered, output) => gathered.write(format, output)?,
        }
        if unread > 0 { Err(Error::Unread(unread)) } else { Ok(()) }
    }
}
