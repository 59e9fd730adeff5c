use std::{collections::BTreeSet, sync::Arc};

use longarc_formats::Reading;
use longarc_store::{Action, ActionId};
use longarc_text::Schema;

use super::{decisions::decisions, known::Known, named};
use crate::{
    Engine, Result, corpus,
    input::File,
    project::{editing::step, settings},
    wire::Imported,
};

/// One import under way, which adds file after file.
pub struct Run<'a> {
    engine: &'a Engine,
    action: ActionId,
    is_one_file: bool,
    known: Known,
    /// The schema with the labels of the files to come, for which the first ones may have been read too.
    pub foreseen: Option<Arc<Schema>>,
}

impl<'a> Run<'a> {
    pub async fn new(engine: &'a Engine, action: ActionId, is_one_file: bool) -> Result<Self> {
        let replacements = engine.0.store.replacements().await?;
        let known = Known::new(&engine.desk().await?.shelf, replacements);
        Ok(Self { engine, action, is_one_file, known, foreseen: None })
    }

    pub async fn add(&mut self, file: File, Reading { mut documents, warnings, tool }: Reading) -> Result<Imported> {
        let (store, is_own_format) = (&self.engine.0.store, tool.is_none());
        let mut imported = Imported { warnings, tool, ..named(&file.path) };
        let schema = {
            let desk = self.engine.desk().await?;
            self.known.sort_out(&desk.shelf, &file, &mut documents, &mut imported);
            desk.schema.clone()
        };
        let mut extended = Schema::clone(&self.foreseen.take().unwrap_or(schema.clone()));
        corpus::extend_schema(&mut extended, &documents);
        let mut predictions = Vec::new();
        for paper in &mut documents {
            if is_own_format {
                corpus::reopen_if_guessed(paper);
            }
            predictions.push(corpus::take_suggestions(&mut paper.marks));
            // Passages are those of the text as it was first stored, which another format may cut differently.
            let id = paper.document.hash();
            if !paper.coverage.annotated().is_empty() && store.has_text(&id).await? {
                paper.document = store.paper(&id).await?.document;
            }
        }
        corpus::uncover_unused_labels(&mut documents, &extended);

        let said = documents.iter().zip(predictions).flat_map(|(paper, guesses)| decisions(paper, guesses, &extended));
        let only_paper = (self.is_one_file && documents.len() == 1).then(|| documents[0].document.hash());
        let action = Action {
            id: self.action,
            step: step("import", only_paper.as_ref()),
            sets: settings::label_changes(&schema, &extended),
            offers: said.collect::<BTreeSet<_>>(),
        };
        store.add_papers(&file.name(), &file.bytes, &documents, action).await?;
        self.engine.desk().await.map(|_| imported)
    }
}
