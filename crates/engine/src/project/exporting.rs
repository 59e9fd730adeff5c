use std::{path::Path, sync::Arc};

use longarc_text::{LabelId, Marks, Schema};

use super::{Engine, reading::Loaded, worker::InTurn};
use crate::{Result, corpus, corpus_output::CorpusOutput, wire::Format};

impl Engine {
    /// Writes every paper with its decisions, to a file or else to standard output. With `suggestions`, the open
    /// ones are added with their scores, and papers that the model has yet to read are read first. It says what the
    /// format could not hold.
    pub async fn export(&self, format: Format, suggestions: bool, to: Option<&Path>) -> Result<Vec<String>> {
        let mut output = CorpusOutput::create(format, to, [self.0.path.as_path()])?;
        let papers = self.each_paper(suggestions, move |engine, loaded, suggested| async move {
            let annotated = engine.sheet_of(&loaded, &suggested).await?.annotated(&loaded.unmarked);
            Ok((annotated, if format == Format::Conllu { engine.trees_of(&loaded).await? } else { Arc::default() }))
        });
        let (mut papers, [entities, relations]) = (papers.await?, names(&self.schema()));
        while let Some((mut annotated, trees)) = papers.next().await? {
            if !suggestions {
                corpus::take_suggestions(&mut annotated.marks);
            }
            if output.is_foreign() {
                corpus::relabel(&mut annotated, &entities, &relations);
            }
            output.write(&annotated, &trees)?;
        }
        output.finish()
    }

    /// What `form` makes of each paper and, if they are wanted, the model's suggestions, in the order of import.
    pub(super) async fn each_paper<T: Send + 'static, F: Future<Output = Result<T>> + Send + 'static>(
        &self,
        suggestions: bool,
        form: impl Fn(Engine, Arc<Loaded>, Marks) -> F + Copy + Send + 'static,
    ) -> Result<InTurn<T>> {
        let desk = self.desk().await?;
        let jobs = desk.shelf.in_order().into_iter().map(|entry| desk.shelf.job(entry)).collect();
        Ok(self.side_by_side(jobs, move |engine, job| async move {
            let loaded = engine.load(&mut *engine.0.desk.lock().await, &job.paper).await?;
            let suggested = if suggestions { engine.suggestions(&job, &loaded).await? } else { Marks::default() };
            form(engine, loaded, suggested).await
        }))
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
