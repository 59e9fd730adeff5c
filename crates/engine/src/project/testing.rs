//! Running the project's models on the text that is set aside.

use std::{collections::HashSet, sync::Arc};

use longarc_store::{
    Action,
    log::{State, Subject, Value},
};
use longarc_text::{Annotated, ContentHash, Marks, Span};

use super::{Engine, models::Kit, shelf::stamp, worker};
use crate::{
    Result,
    runner::ModelFile,
    sheet::Sheet,
    trial::{
        Sample, findings, mistakes,
        scores::{LEAST_TEST, Results, has_collapsed},
        set_aside::SetAside,
    },
    wire::{Origin, Scoreboard, TestSize, Verdict},
};

/// Enough of what a model was taught to see that it has learned.
const SANITY_WORDS: usize = 600;

/// Sentences, each with its paper.
type Seen = HashSet<(ContentHash, Span)>;

impl Engine {
    /// Scores every version on the same passages, so that they can be compared.
    pub async fn scoreboard(&self) -> Result<Scoreboard> {
        let held = self.held_samples().await?;
        let test = TestSize::of(&held);
        if !test.is_enough() {
            return Ok(Scoreboard { test, least: LEAST_TEST, cards: Vec::new() });
        }
        let sentences: usize = held.iter().map(|sample| sample.sentences().len()).sum();
        let rows = self.0.store.models::<Origin>().await?.into_iter().map(|row| (row.number, Some(row.hash)));
        let (mut entrants, mut seen) = (Vec::new(), Seen::new());
        for (number, hash) in [(0, None)].into_iter().chain(rows) {
            let Some(kit) = self.usable_kit(&hash).await? else { continue };
            let own = self.seen_by(&kit.file, &held).await?;
            // A colleague's model that knows these papers would leave nothing to score the others on.
            if 2 * own.len() <= sentences {
                seen.extend(own);
                entrants.push((number, kit));
            }
        }
        let samples = unseen(&held, &seen)?;
        let (test, schema) = (TestSize::of(&samples), self.0.overview.borrow().schema.clone());
        let mut cards = Vec::new();
        for (number, kit) in entrants.into_iter().filter(|_| test.is_enough()) {
            let (predicted, samples, schema) =
                (self.predictions(&kit, &samples).await?, samples.clone(), schema.clone());
            let card = move |_| {
                let confusions = samples.iter().zip(&predicted).flat_map(|(sample, predicted)| {
                    mistakes::between(sample, predicted).into_iter().map(|mistake| mistake.confusion(sample, &schema))
                });
                Ok(Results::new(&samples, &predicted).card(number, findings::gathered(confusions).commonest))
            };
            cards.push(worker::run(card).await?);
        }
        Ok(Scoreboard { test, least: LEAST_TEST, cards })
    }

    /// A new model against the one in use, if that one runs and there is enough to judge by.
    pub(super) async fn verdict(&self, new: &Kit) -> Result<Option<Verdict>> {
        let (against, hash) = self.row_in_use().await?.map(|row| (row.number, row.hash)).unzip();
        let Some(old) = self.usable_kit(&hash).await? else { return Ok(None) };
        let held = self.held_samples().await?;
        let mut seen = self.seen_by(&old.file, &held).await?;
        seen.extend(self.seen_by(&new.file, &held).await?);
        let samples = unseen(&held, &seen)?;
        if !TestSize::of(&samples).is_enough() {
            return Ok(None);
        }
        let [new, old] = [self.results(new, &samples).await?, self.results(&old, &samples).await?];
        Ok(Some(new.against(&old, against.unwrap_or(0))))
    }

    /// Catches a run that went wrong with all its numbers finite, also where too little is set aside for a verdict.
    pub(super) async fn check_sanity(&self, new: &Kit, base: &Kit, taught: &[Sample]) -> Result<()> {
        let samples = Sample::first_words(taught, SANITY_WORDS, |sample| sample.marked_sentences())?;
        let [new, base] = [self.predictions(new, &samples).await?, self.predictions(base, &samples).await?];
        match has_collapsed(&samples, &new, &base) {
            true => Err(longarc_model::Error::Diverged.into()),
            false => Ok(()),
        }
    }

    /// Sets aside a share of the finished text that no model has trained on yet.
    pub(super) async fn set_more_aside(&self) -> Result<()> {
        let papers = self.samples(&self.decided_papers().await?).await?;
        if papers.iter().all(|sample| sample.known.coverage.annotated().is_empty()) {
            return Ok(());
        }
        // The latest model has seen what the earlier ones have.
        let (rows, mut files) = (self.0.store.models::<Origin>().await?, Vec::new());
        let latest = rows.into_iter().rfind(|row| matches!(row.story, Origin::Trained { .. }));
        for row in [self.row_in_use().await?, latest] {
            match self.model_file(&row.map(|row| row.hash)).await {
                Err(error) if error.is_unusable_model() => {}
                file => files.push(file?),
            }
        }
        let set_aside = SetAside(self.0.store.set_aside().await?);
        let more = self.run(move |rig, _| {
            let models: Vec<_> = files.iter().filter_map(|file| rig.model(file).ok()).collect();
            Ok(set_aside.more(&papers, |sentence| models.iter().any(|model| model.has_trained_on(sentence))))
        });
        let sets = more.await?.into_iter().map(|(paper, span)| (Subject::SetAside(paper, span), Some(Value::SetAside)));
        Ok(self.0.store.record(Action { sets: sets.collect(), ..Action::default() }).await?)
    }

    pub(super) async fn test_size(&self) -> Result<TestSize> {
        Ok(TestSize::of(&self.held_samples().await?))
    }

    /// In the order of import.
    async fn decided_papers(&self) -> Result<Vec<ContentHash>> {
        let desk = self.desk().await?;
        let decided = desk.shelf.in_order().into_iter().filter(|entry| entry.has_decisions());
        Ok(decided.map(|entry| entry.row.id.clone()).collect())
    }

    /// Papers with their decisions. One that was removed meanwhile is left out.
    pub(super) async fn samples(&self, papers: &[ContentHash]) -> Result<Vec<Sample>> {
        self.samples_as(Sheet::annotated, papers).await
    }

    pub(super) async fn samples_as(
        &self,
        form: fn(&Sheet, &Annotated) -> Annotated,
        papers: &[ContentHash],
    ) -> Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for paper in papers {
            let loaded = {
                let mut desk = self.0.desk.lock().await;
                if desk.shelf.get(paper).is_err() {
                    continue;
                }
                self.load(&mut desk, paper).await?
            };
            let mut known = form(&self.sheet_of(&loaded, &Marks::default()).await?, &loaded.unmarked);
            crate::corpus::take_suggestions(&mut known.marks);
            samples.push(Sample { paper: paper.clone(), known });
        }
        Ok(samples)
    }

    /// The finished sentences that are set aside.
    async fn held_samples(&self) -> Result<Vec<Sample>> {
        let set_aside = SetAside(self.0.store.set_aside().await?);
        let papers = self.samples(&set_aside.0.keys().cloned().collect::<Vec<_>>()).await?;
        let held =
            |it: &Sample| it.excerpt(|sentence| set_aside.holds(&it.paper, sentence) && it.is_finished(sentence));
        papers.iter().map(held).collect()
    }

    async fn seen_by(&self, file: &ModelFile, samples: &[Sample]) -> Result<Seen> {
        let (file, samples) = (file.clone(), samples.to_vec());
        self.run(move |rig, _| {
            let model = rig.model(&file)?;
            let sentences =
                samples.iter().flat_map(|sample| sample.sentences().iter().map(move |span| (sample, *span)));
            let seen = sentences.filter(|(sample, sentence)| model.has_trained_on(sample.quote(*sentence)));
            Ok(seen.map(|(sample, sentence)| (sample.paper.clone(), sentence)).collect())
        })
        .await
    }

    async fn results(&self, kit: &Kit, samples: &[Sample]) -> Result<Results> {
        Ok(Results::new(samples, &self.predictions(kit, samples).await?))
    }

    /// What a model marks in each sample, in the project's labels.
    pub(super) async fn predictions(&self, kit: &Kit, samples: &[Sample]) -> Result<Vec<Marks>> {
        let mut predictions = Vec::new();
        for sample in samples {
            predictions.push(self.in_project_labels(sample, &self.raw_prediction(kit, sample).await?));
        }
        Ok(predictions)
    }

    async fn raw_prediction(&self, kit: &Kit, sample: &Sample) -> Result<Marks> {
        if sample.sentences().is_empty() {
            return Ok(Marks::default());
        }
        let key = stamp(&ContentHash::of(format!("{} {:?}", sample.paper, sample.sentences())), Some(&kit.hash));
        if let Some((_, marks)) = self.0.cache.suggestions(&key).await {
            return Ok(marks);
        }
        let (kit, document) = (kit.clone(), sample.known.document.clone());
        let marks = self.run(move |rig, _| {
            let (encoders, trees) = (rig.encoders(&kit.encoder)?, rig.parser()?.parse(&document)?);
            Ok(rig.model(&kit.file)?.predict(&encoders.remembering, &document, &trees)?)
        });
        let marks = marks.await?;
        self.0.cache.put_suggestions(&key, &key, &marks).await;
        Ok(marks)
    }

    /// As they would be shown if nothing had been decided.
    pub(super) fn in_project_labels(&self, sample: &Sample, suggestions: &Marks) -> Marks {
        let (document, schema) = (sample.known.document.clone(), Arc::new(self.0.overview.borrow().schema.clone()));
        Sheet::new(sample.paper.clone(), document, schema, State::new(), suggestions).annotated(&sample.known).marks
    }
}

fn unseen(samples: &[Sample], seen: &Seen) -> Result<Vec<Sample>> {
    samples.iter().map(|it| it.excerpt(|sentence| !seen.contains(&(it.paper.clone(), sentence)))).collect()
}
