//! Annotated files wait for the user to say what their labels become, and whether their texts were read to the end.

use std::collections::{BTreeMap, BTreeSet};

use longarc_formats::Reading;
use longarc_store::ActionId;
use longarc_text::{Annotated, Coverage, Schema};

use super::{Hold, Run, failed, labels};
use crate::{
    Engine, Result, corpus,
    input::File,
    wire::{Choices, Imported, Preview},
};

#[derive(Default)]
pub struct Waiting {
    /// Shared with the files that were imported at once, so that all are undone together.
    pub action: ActionId,
    pub files: Vec<(File, Reading)>,
}

/// Longarc's own format says what was read to the end, so only a label that is new raises a question about it.
pub(super) fn waits(reading: &Reading, hold: Hold, schema: &Schema) -> bool {
    let mut used = Schema::default();
    corpus::extend_schema(&mut used, &reading.documents);
    let is_held = |label| match hold {
        Hold::Foreign => false,
        Hold::Questionable => !schema.has(label),
        Hold::Annotated | Hold::Everything => true,
    };
    reading.tool.is_some() || used.ids().any(is_held)
}

impl Waiting {
    fn papers(&self) -> impl Iterator<Item = &Annotated> {
        self.files.iter().flat_map(|(_, reading)| &reading.documents)
    }

    pub fn preview(&self, schema: &Schema) -> Option<Preview> {
        let tools: BTreeSet<&String> = self.files.iter().filter_map(|(_, reading)| reading.tool.as_ref()).collect();
        let marks = self.papers().flat_map(|paper| corpus::marks_of(&paper.marks));
        let named = |(file, reading): &(File, Reading)| -> Vec<String> {
            reading.warnings.iter().map(|warning| format!("{}: {warning}", file.name())).collect()
        };
        let [entities, relations] = labels::uses(self.papers(), schema);
        (!self.files.is_empty()).then(|| Preview {
            tools: tools.into_iter().cloned().collect(),
            texts: self.papers().count(),
            predictions: marks.filter(|(_, score)| score.is_some()).count(),
            entities,
            relations,
            warnings: self.files.iter().flat_map(named).collect(),
        })
    }

    /// Gives the marks their new labels, and says where the lack of one means "no".
    fn answer(&mut self, choices: Choices, schema: &Schema) -> Result<()> {
        let Choices { finished, entities, relations } =
            labels::completed(choices, labels::uses(self.papers(), schema), schema)?;
        let mut by_tool = BTreeMap::<String, Schema>::new();
        for (_, Reading { documents, warnings, tool }) in &mut self.files {
            let count = |papers: &[Annotated]| papers.iter().flat_map(|it| corpus::marks_of(&it.marks)).count();
            let before = count(documents);
            documents.iter_mut().for_each(|paper| corpus::relabel(paper, &entities, &relations));
            if let fewer @ 1.. = before - count(documents) {
                warnings.push(format!("Marks left out, or joined with others, by your choice of labels: {fewer}."));
            }
            if let Some(tool) = tool {
                let mut by_people = documents.clone();
                by_people.iter_mut().for_each(|paper| drop(corpus::take_suggestions(&mut paper.marks)));
                corpus::extend_schema(by_tool.entry(tool.clone()).or_default(), &by_people);
            }
        }
        // A tool may keep a text a file, and a label that people used in any of them was looked for in all.
        for (_, Reading { documents, tool, .. }) in &mut self.files {
            let Some(used) = tool.as_ref().map(|tool| &by_tool[tool]) else { continue };
            for Annotated { coverage, document, .. } in documents {
                if !finished || coverage.annotated().is_empty() {
                    *coverage = Coverage::default();
                    continue;
                }
                let unnamed: Vec<_> = used.ids().filter(|label| !coverage.narrowed().contains_key(label)).collect();
                unnamed.into_iter().for_each(|label| coverage.narrow(label.clone(), vec![document.text().whole()]));
            }
        }
        Ok(())
    }

    pub async fn import(mut self, engine: Engine, choices: Choices) -> Result<Vec<Imported>> {
        let _alone = engine.0.importer.alone.lock().await;
        let schema = engine.desk().await?.schema.clone();
        self.answer(choices, &schema)?;
        let total = self.files.len();
        let mut run = Run::new(&engine, self.action, total == 1).await?;
        let mut foreseen = Schema::clone(&schema);
        self.files.iter().for_each(|(_, reading)| corpus::extend_schema(&mut foreseen, &reading.documents));
        run.foreseen = Some(foreseen.into());
        let mut results = Vec::new();
        for (done, (file, reading)) in self.files.into_iter().enumerate() {
            engine.report_import(done, total);
            let path = file.path.clone();
            results.push(run.add(file, reading).await.unwrap_or_else(|error| failed(&path, error)));
        }
        Ok(results)
    }
}
