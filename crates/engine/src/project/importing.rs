use std::{
    borrow::Cow,
    collections::{BTreeSet, HashSet},
    path::{Path, PathBuf},
};

use longarc_formats::Reading;
use longarc_store::{
    Action,
    log::{Subject, Value},
};
use longarc_text::{Annotated, Mark, Schema};

use super::{Engine, editing::step, settings, worker};
use crate::{
    Error, Result, assets, corpus,
    error::At,
    input::{self, Found},
    sheet::passages,
    wire::{Imported, Notice, Progress, Stage},
};

impl Engine {
    /// Imports files and folders. Each file is one undo step, and one that fails stops no other.
    pub async fn import(&self, paths: Vec<PathBuf>) -> Result<Vec<Imported>> {
        self.see_through(self.clone().import_all(paths)).await
    }

    async fn import_all(self, paths: Vec<PathBuf>) -> Result<Vec<Imported>> {
        let found = worker::run(move |_| Ok(input::find(&paths))).await?;
        let total = found.len();
        let report =
            |done| (self.0.notify)(Notice::Importing { progress: Progress { stage: Stage::Importing, done, total } });
        let mut results = Vec::new();
        for found in found {
            report(results.len());
            results.push(match found {
                Found::File(path) => {
                    let imported = self.import_file(&path, |path| input::bytes(path).map(Cow::Owned)).await;
                    imported.unwrap_or_else(|error| failed(&path, error))
                }
                Found::LeftOut { folder, warning } => Imported { warnings: vec![warning], ..named(&folder) },
                Found::Unreadable { path, cause } => Imported { error: Some(cause), ..named(&path) },
            });
        }
        report(total);
        Ok(results)
    }

    pub async fn import_sample(&self) -> Result<Imported> {
        self.import_file(Path::new(assets::SAMPLE_NAME), |_| Ok(Cow::Borrowed(assets::SAMPLE))).await
    }

    async fn import_file(&self, path: &Path, source: fn(&Path) -> Result<Cow<'static, [u8]>>) -> Result<Imported> {
        let owned_path = path.to_owned();
        let (reading, bytes) = worker::run(move |_| {
            let bytes = source(&owned_path)?;
            Ok((longarc_formats::read(&owned_path, &bytes).at(&owned_path)?, bytes))
        })
        .await?;
        let Reading { mut documents, warnings } = reading;
        let mut imported = Imported { warnings, ..named(path) };
        imported.warnings.extend(corpus::drop_suggestions(&mut documents));
        if documents.iter().flat_map(|document| &document.marks.groups).any(|group| group.len() > 1) {
            imported.warnings.push("its marks were imported, but not which of them name the same entity".into());
        }

        // One file at a time, so that two cannot both extend the same schema.
        let _alone = self.0.importing.lock().await;
        let schema = {
            let (desk, mut seen) = (self.desk().await?, HashSet::new());
            for id in documents.iter().map(|paper| paper.document.hash()) {
                let is_new = desk.shelf.get(&id).is_err() && seen.insert(id.clone());
                if is_new { &mut imported.added } else { &mut imported.duplicates }.push(id);
            }
            desk.schema.clone()
        };
        let mut extended = Schema::clone(&schema);
        corpus::extend_schema(&mut extended, &documents);
        corpus::uncover_unused_labels(&mut documents, &extended);
        let only_paper = (documents.len() == 1).then(|| documents[0].document.hash());
        let action = Action {
            step: step("import", only_paper.as_ref()),
            sets: settings::label_changes(&schema, &extended),
            offers: documents.iter().flat_map(|paper| decisions(paper, &extended)).collect(),
        };
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        self.0.store.add_papers(&file_name, &bytes, &documents, action).await?;
        self.desk().await.map(|_| imported)
    }
}

fn named(path: &Path) -> Imported {
    Imported { file: path.display().to_string(), ..Imported::default() }
}

fn failed(path: &Path, error: Error) -> Imported {
    let cause = match error {
        Error::File { cause, .. } => cause,
        other => other.to_string(),
    };
    Imported { error: Some(cause), ..named(path) }
}

fn decisions(paper: &Annotated, schema: &Schema) -> BTreeSet<(Subject, Value)> {
    let id = paper.document.hash();
    let right = paper.marks.mentions().cloned().map(Mark::Mention);
    let right = right.chain(paper.marks.relations().cloned().map(Mark::Relation)).map(|mark| (mark, Value::Accepted));
    let wrong = paper.rejected.iter().map(|mark| (mark.clone(), Value::Rejected));
    let marks = right.chain(wrong).map(|(mark, value)| (Subject::Mark(id.clone(), mark), value));
    let passages = passages::from_coverage(paper, schema).into_iter();
    marks.chain(passages.map(|(span, value)| (Subject::Passage(id.clone(), span), value))).collect()
}
