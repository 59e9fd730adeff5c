//! The project's models as versions: going back, exchanging them, and looking at what one does.

use std::{
    cmp::Reverse,
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use longarc_store::{Action, ModelRow};
use longarc_text::{ContentHash, Custom, EntityLabel, Mark, RelationLabel, Schema};

use super::{Engine, editing::step, settings, worker};
use crate::{
    Error, Result, assets,
    corpus::marks_of,
    error::At,
    output::Output,
    trial::{
        Sample,
        findings::{self, Case},
        mistakes, odd_ones,
    },
    wire::{Differences, Findings, Origin, Version},
};

/// Far more than any model has, and less than SQLite holds in one value.
const MOST_MODEL_BYTES: u64 = 256 << 20;
/// Two versions are compared on so many unfinished words, from at most so many papers.
const COMPARED_WORDS: usize = 4000;
const COMPARED_PAPERS: usize = 30;
/// Slips are looked for in the papers that were worked on last.
const DOUBTED_PAPERS: usize = 50;

impl Engine {
    /// Oldest first, beginning with the starter.
    pub async fn versions(&self) -> Result<Vec<Version>> {
        let in_use = self.desk().await?.shelf.model().cloned();
        let starter = Version { number: 0, time: None, origin: Origin::Starter, is_in_use: in_use.is_none() };
        let version = |ModelRow { number, hash, time, story, .. }| Version {
            number,
            time: Some(time),
            origin: story,
            is_in_use: Some(hash) == in_use,
        };
        Ok([starter].into_iter().chain(self.0.store.models().await?.into_iter().map(version)).collect())
    }

    pub async fn use_version(&self, number: u32) -> Result<()> {
        if !self.0.store.adopt_model(self.hash_of(number).await?).await? {
            return Err(no_version(number));
        }
        drop(self.desk().await?);
        self.follow_model();
        Ok(())
    }

    pub async fn export_model(&self, number: u32, to: &Path) -> Result<()> {
        let (file, project, to) =
            (self.model_file(&self.hash_of(number).await?).await?, self.0.path.clone(), to.to_owned());
        worker::run(move |_| {
            Output::create(Some(&to), [project.as_path()])?
                .finish_with(file.as_deref().map_or(assets::STARTER, Vec::as_slice))
        })
        .await
    }

    /// Puts a model file to use as a new version, and gives the project the labels that its owner added. An encoder
    /// that it needs is not fetched: the overview then asks for it.
    pub async fn load_model(&self, path: PathBuf) -> Result<u32> {
        let file = path.file_name().unwrap_or_default().to_string_lossy().into();
        let read = self.run(move |rig, _| {
            if path.metadata().at(&path)?.len() > MOST_MODEL_BYTES {
                return Err(Error::file(&path, "it is too large to be a Longarc model"));
            }
            let bytes = Arc::new(fs::read(&path).at(&path)?);
            let model = rig.model(&Some(bytes.clone())).map_err(|error| match error.is_unusable_model() {
                true => Error::file(&path, error),
                false => error,
            })?;
            Ok((bytes, model, rig.model(&None)?))
        });
        let (bytes, model, starter) = read.await?;
        {
            let mut desk = self.desk().await?;
            let grown = with_labels_of(model.schema(), &desk.schema, starter.schema());
            let sets = settings::label_changes(&desk.schema, &grown);
            self.record(&mut desk, Action { step: step("add the model's labels", None), sets, ..Action::default() })
                .await?;
        }
        let number = self.0.store.add_model(&bytes, None, &Origin::Loaded { file }, true).await?;
        drop(self.desk().await?);
        self.follow_model();
        Ok(number)
    }

    /// What a version suggests that the one before it does not, and the reverse. Both must be able to run here.
    pub async fn differences(&self, number: u32) -> Result<Option<Differences>> {
        let earlier = self.versions().await?.into_iter().map(|version| version.number).rfind(|other| *other < number);
        let Some(against) = earlier else { return Ok(None) };
        let (new, old) = (self.hash_of(number).await?, self.hash_of(against).await?);
        let (Some(new), Some(old)) = (self.usable_kit(&new).await?, self.usable_kit(&old).await?) else {
            return Ok(None);
        };
        let papers: Vec<ContentHash> = {
            let desk = self.desk().await?;
            let mut entries = desk.shelf.in_order();
            entries.retain(|entry| entry.row.finished < entry.row.description.passages);
            entries.sort_by_key(|entry| desk.open_paper() != Some(&entry.row.id));
            entries.iter().take(COMPARED_PAPERS).map(|entry| entry.row.id.clone()).collect()
        };
        let unfinished =
            |sample: &Sample| sample.sentences().iter().copied().filter(|it| !sample.is_finished(*it)).collect();
        let samples = Sample::first_words(&self.samples(&papers).await?, COMPARED_WORDS, unfinished)?;
        let [new, old] = [self.predictions(&new, &samples).await?, self.predictions(&old, &samples).await?];

        let schema = self.0.overview.borrow().schema.clone();
        let only_in = |one: &[_], other: &[_]| {
            findings::gathered(samples.iter().zip(one.iter().zip(other)).flat_map(|(sample, (one, other))| {
                let settled = [other, &sample.known.marks].into_iter().flat_map(marks_of);
                let settled: HashSet<Mark> =
                    settled.map(|(mark, _)| mark).chain(sample.known.rejected.clone()).collect();
                let open = marks_of(one).filter(move |(mark, _)| !settled.contains(mark));
                open.map(|(mark, _)| Case { title: findings::label_name(&schema, &mark), sample, mark, note: None })
            }))
        };
        let words = samples.iter().map(|sample| sample.words(sample.sentences())).sum();
        Ok(Some(Differences { against, words, added: only_in(&new, &old), dropped: only_in(&old, &new) }))
    }

    /// The decisions that the model in use is sure are wrong, or that go against the user's own elsewhere.
    pub async fn doubts(&self) -> Result<Findings> {
        let (jobs, model) = {
            let desk = self.desk().await?;
            let mut entries = desk.shelf.in_order();
            entries.retain(|entry| entry.has_decisions());
            entries.sort_by_key(|entry| Reverse(entry.row.revision));
            let jobs: Vec<_> = entries.iter().take(DOUBTED_PAPERS).map(|entry| desk.shelf.job(entry)).collect();
            (jobs, desk.shelf.model().cloned())
        };
        let (can_run, mut samples, mut predictions) =
            (self.usable_kit(&model).await?.is_some(), Vec::new(), Vec::new());
        for job in &jobs {
            let Some(sample) = self.samples(std::slice::from_ref(&job.paper)).await?.pop() else { continue };
            let suggestions = if can_run {
                let loaded = self.load(&mut *self.0.desk.lock().await, &job.paper).await?;
                self.suggestions(job, &loaded).await?
            } else {
                self.cached_suggestions(job).await.unwrap_or_default()
            };
            predictions.push(self.in_project_labels(&sample, &suggestions));
            samples.push(sample);
        }
        let schema = self.0.overview.borrow().schema.clone();
        worker::run(move |_| {
            let doubted = samples.iter().zip(&predictions).flat_map(|(sample, predicted)| {
                mistakes::between(sample, predicted).into_iter().filter_map(|mistake| mistake.doubt(sample, &schema))
            });
            let (cases, mut listed) = (doubted.chain(odd_ones::cases(&samples, &schema)), HashSet::new());
            Ok(findings::gathered(cases.filter(|case| listed.insert((&case.sample.paper, case.mark.clone())))))
        })
        .await
    }

    /// There is none while the starter is in use.
    pub(super) async fn row_in_use(&self) -> Result<Option<ModelRow<Origin>>> {
        let in_use = self.desk().await?.shelf.model().cloned();
        Ok(self.0.store.models().await?.into_iter().find(|row| Some(&row.hash) == in_use.as_ref()))
    }

    async fn hash_of(&self, number: u32) -> Result<Option<ContentHash>> {
        let row = self.0.store.models::<Origin>().await?.into_iter().find(|row| row.number == number);
        if row.is_none() && number > 0 { Err(no_version(number)) } else { Ok(row.map(|row| row.hash)) }
    }
}

fn no_version(number: u32) -> Error {
    Error::refused(format!("The project has no version {number} of the model."))
}

/// Every model also holds the starter's labels, which a project that does without them must not be given.
fn with_labels_of(model: &Schema, project: &Schema, starter: &Schema) -> Schema {
    let mut grown = project.clone();
    let retired = Schema {
        entities: project.retired.entities.clone(),
        relations: project.retired.relations.clone(),
        ..Schema::default()
    };
    let is_new = |id| [project, &retired, starter].iter().all(|schema| !schema.has(id));
    // The owner's keys, colours and merges would clash with the project's.
    let bare = |custom: &Custom| Custom { guideline: custom.guideline.clone(), ..Custom::default() };
    let entities = model.entities.iter().filter(|label| is_new(&label.id));
    grown.entities.extend(entities.map(|label| EntityLabel { custom: bare(&label.custom), ..label.clone() }));
    let relations = model.relations.iter().filter(|label| is_new(&label.id));
    grown.relations.extend(relations.map(|label| RelationLabel { custom: bare(&label.custom), ..label.clone() }));
    grown
}
