use std::pin::pin;

use longarc_model::Training;
use longarc_text::{Annotated, Marks};

use super::Engine;
use crate::{
    Error, Result,
    wire::{Progress, Retrained, Stage},
};

/// Papers without decisions hold the model near the starter's output. A few are enough.
const UNTOUCHED_PAPERS: usize = 4;
/// The same decisions give the same model.
const SEED: u64 = 0;

impl Engine {
    /// Trains a model on all decisions, starting from the starter, and adopts it. Editing may go on meanwhile.
    pub async fn retrain(&self) -> Result<Retrained> {
        self.see_through(self.clone().retrain_alone()).await
    }

    /// The model in use stays in use.
    pub fn cancel_retrain(&self) {
        self.0.cancel_retraining.notify_waiters();
    }

    async fn retrain_alone(self) -> Result<Retrained> {
        let cancelled = pin!(self.0.cancel_retraining.notified());
        let _alone = self.0.retraining.try_lock().map_err(|_| Error::refused("Retraining is already under way."))?;
        self.set_retraining(true).await;
        let trained = tokio::select! {
            trained = self.train() => trained.map(Some),
            () = cancelled => Ok(None),
        };
        let outcome = async {
            let Some((model, retrained)) = trained? else { return Ok(Retrained::Cancelled) };
            self.0.store.adopt_model(&model).await?;
            self.desk().await.map(|_| retrained)
        }
        .await;
        self.set_retraining(false).await;
        outcome
    }

    async fn set_retraining(&self, is_retraining: bool) {
        let mut desk = self.0.desk.lock().await;
        desk.is_retraining = is_retraining;
        self.announce(&mut desk);
        let starting = Progress { stage: Stage::Reading, done: 0, total: 0 };
        self.update_overview(|overview| overview.retraining = is_retraining.then_some(starting));
    }

    async fn train(&self) -> Result<(Vec<u8>, Retrained)> {
        let (examples, passages) = self.examples().await?;
        let count = |paper: &Annotated| paper.marks.mentions.len() + paper.marks.relations.len() + paper.rejected.len();
        let decisions = examples.iter().map(count).sum();
        if decisions + passages == 0 {
            return Err(Error::refused(
                "There is nothing to learn from yet. First accept or reject some suggestions, add marks of your own, \
                 or finish a passage.",
            ));
        }
        let schema = self.0.overview.borrow().schema.clone();
        let (engine, encoder) = (self.clone(), self.encoder().await?);
        let model = self.run(move |rig, wanted| {
            let (starter, encoders) = (rig.model(&None)?, rig.encoders(&encoder)?);
            let watch = |progress: longarc_model::Progress| {
                // A cancelled run may still report, and must not look like a new one.
                engine.update_overview(|overview| {
                    if wanted.flow().is_continue() {
                        overview.retraining = Some(progress.into());
                    }
                });
                wanted.flow()
            };
            let (base, schema, examples) = (Some(&*starter), &schema, examples.as_slice());
            let training = Training { base, schema, examples, dev: &[], seed: SEED, epochs: None };
            Ok(training.run(&encoders.remembering, &*rig.parser()?, &watch)?.to_bytes()?)
        });
        Ok((model.await?, Retrained::Adopted { decisions, passages }))
    }

    /// The papers to train on, and the number of finished passages in them.
    async fn examples(&self) -> Result<(Vec<Annotated>, usize)> {
        let (papers, passages) = {
            let desk = self.desk().await?;
            let (decided, untouched): (Vec<_>, Vec<_>) =
                desk.shelf.in_order().into_iter().partition(|entry| entry.has_decisions());
            let chosen = decided.iter().chain(untouched.iter().take(UNTOUCHED_PAPERS));
            let papers: Vec<_> = chosen.map(|entry| entry.row.id.clone()).collect();
            (papers, decided.iter().map(|entry| entry.row.finished).sum())
        };
        let mut examples = Vec::new();
        for paper in &papers {
            let loaded = self.load(&mut *self.0.desk.lock().await, paper).await?;
            examples.push(self.sheet_of(&loaded, &Marks::default()).await?.annotated(&loaded.unmarked));
        }
        Ok((examples, passages))
    }
}
