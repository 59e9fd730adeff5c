use std::{path::Path, sync::Arc};

use longarc_text::Marks;
use tokio::sync::mpsc;

use super::Engine;
use crate::{Result, corpus, output::Output, wire::Format};

impl Engine {
    /// Writes every paper with its decisions, to a file or else to standard output. With `suggestions`, the open
    /// ones are added with their scores, and papers that the model has yet to read are read first.
    pub async fn export(&self, format: Format, suggestions: bool, to: Option<&Path>) -> Result<()> {
        let mut output = Output::create(to, [self.0.path.as_path()])?;
        let jobs: Vec<_> = {
            let desk = self.desk().await?;
            desk.shelf.in_order().into_iter().map(|entry| desk.shelf.job(entry)).collect()
        };
        for job in jobs {
            let loaded = self.load(&mut *self.0.desk.lock().await, &job.paper).await?;
            let suggested = match suggestions {
                false => Marks::default(),
                true => match self.cached_suggestions(&job).await {
                    Some(marks) => marks,
                    None => self.suggest(&job, &loaded, mpsc::unbounded_channel().0).await?,
                },
            };
            let mut annotated = self.sheet_of(&loaded, &suggested).await?.annotated(&loaded.unmarked);
            annotated.marks.groups = suggested.groups;
            corpus::retain_mentions(&mut annotated.marks, |_, _| true);
            let trees = match format {
                Format::Jsonl => Arc::default(),
                Format::Conllu => self.trees_of(&loaded).await?,
            };
            output.write(format, &annotated, &trees)?;
        }
        output.finish()
    }
}
