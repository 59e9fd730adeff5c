use std::{path::Path, sync::Arc};

use longarc_text::{LabelId, Marks, Schema};
use tokio::sync::mpsc;

use super::Engine;
use crate::{Result, corpus, corpus_output::CorpusOutput, wire::Format};

impl Engine {
    /// Writes every paper with its decisions, to a file or else to standard output. With `suggestions`, the open
    /// ones are added with their scores, and papers that the model has yet to read are read first. It says what the
    /// format could not hold.
    pub async fn export(&self, format: Format, suggestions: bool, to: Option<&Path>) -> Result<Vec<String>> {
        let mut output = CorpusOutput::create(format, to, [self.0.path.as_path()])?;
        let (jobs, [entities, relations]): (Vec<_>, _) = {
            let desk = self.desk().await?;
            (desk.shelf.in_order().into_iter().map(|entry| desk.shelf.job(entry)).collect(), names(&desk.schema))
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
            if !suggestions {
                corpus::take_suggestions(&mut annotated.marks);
            }
            if output.is_foreign() {
                corpus::relabel(&mut annotated, &entities, &relations);
            }
            let trees = if format == Format::Conllu { self.trees_of(&loaded).await? } else { Arc::default() };
            output.write(&annotated, &trees)?;
        }
        output.finish()
    }
}

/// The names of the entity and the relation labels that were renamed. `has_value` is not, for "has value".
fn names(schema: &Schema) -> [corpus::Renaming; 2] {
    let renamed = |id: &LabelId, name: &str| {
        (corpus::plainly(id.as_str()) != corpus::plainly(name)).then(|| (id.clone(), Some(name.into())))
    };
    let entities = schema.entities.iter().filter_map(|label| renamed(&label.id, &label.name));
    [entities.collect(), schema.relations.iter().filter_map(|label| renamed(&label.id, &label.name)).collect()]
}
