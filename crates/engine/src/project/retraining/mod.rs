//! A retraining from start to end. It changes nothing that a user sees until its one last write.

mod automatic;
mod estimate;
mod pace;
mod plan;
mod words;

use std::{
    ops::ControlFlow,
    path::PathBuf,
    pin::pin,
    sync::{self, Arc, PoisonError},
    time::{Duration, Instant},
};

use longarc_model::{Depth, Training};
use longarc_text::ContentHash;
use tokio::sync::{Mutex, Notify};

use self::{
    pace::Pace,
    plan::{Plan, Stopped},
};
use super::{Engine, models::Kit, worker};
use crate::{
    Error, Result,
    wire::{Effort, Origin, Outcome, Progress, Retrained, Retraining, Stage, Taught, Verdict},
};

/// The same decisions give the same model.
const SEED: u64 = 0;

pub struct Trainer {
    alone: Mutex<()>,
    cancel: Notify,
    cancel_estimate: Notify,
    /// Held by the thread that trains, which outlives a cancelled run for a moment and may still write its checkpoint.
    thread: sync::Mutex<()>,
    /// How long a step took in the latest estimate.
    deep_step: sync::Mutex<Option<Duration>>,
    stopped: Stopped,
}

impl Trainer {
    /// A deep training keeps its checkpoint in `folder`.
    pub fn new(folder: PathBuf) -> Self {
        let (alone, cancel, cancel_estimate, thread, deep_step) = Default::default();
        Self { alone, cancel, cancel_estimate, thread, deep_step, stopped: Stopped::new(folder) }
    }

    fn deep_step(&self) -> sync::MutexGuard<'_, Option<Duration>> {
        self.deep_step.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A model that is not in the project yet.
struct Candidate {
    bytes: Arc<Vec<u8>>,
    base: Option<ContentHash>,
    is_deep: bool,
    taught: Taught,
    recipe: ContentHash,
    verdict: Option<Verdict>,
}

impl Engine {
    /// Trains a model on all decisions, and adopts it unless it is clearly worse. Editing may go on meanwhile.
    pub async fn retrain(&self, effort: Effort) -> Result<Retrained> {
        self.see_through(self.clone().retrain_alone(effort)).await
    }

    /// The model in use stays in use.
    pub fn cancel_retrain(&self) {
        self.0.trainer.cancel.notify_waiters();
    }

    /// What the deep training that can be resumed is learning from.
    pub async fn stopped_training(&self) -> Result<Option<Taught>> {
        Ok(self.stopped_plan().await?.map(|plan| plan.taught))
    }

    async fn retrain_alone(self, effort: Effort) -> Result<Retrained> {
        let trainer = &self.0.trainer;
        let cancelled = pin!(trainer.cancel.notified());
        let _alone = trainer.alone.try_lock().map_err(|_| Error::refused("Retraining is already under way."))?;
        self.cancel_estimate();
        self.show_retraining(Some(Retraining::at(Stage::Reading, effort != Effort::Quick))).await;
        let trained = tokio::select! {
            trained = self.train(effort) => trained.map(Some),
            () = cancelled => Ok(None),
        };
        let outcome = match trained {
            Ok(Some(Some(candidate))) => self.keep(candidate).await,
            Ok(Some(None)) => Ok(words::unchanged()),
            Ok(None) => Ok(words::cancelled(effort != Effort::Quick)),
            Err(error) => Err(error),
        };
        self.show_retraining(None).await;
        outcome
    }

    async fn show_retraining(&self, retraining: Option<Retraining>) {
        let mut desk = self.0.desk.lock().await;
        // Papers must not wait through a deep training for their first suggestions.
        desk.is_retraining = retraining.is_some_and(|retraining| !retraining.is_deep);
        self.announce(&mut desk);
        self.update_overview(|overview| overview.retraining = retraining);
    }

    /// Gives nothing if the model in use is what would come of it.
    async fn train(&self, effort: Effort) -> Result<Option<Candidate>> {
        if effort != Effort::Resume {
            self.count_decisions_afresh().await?;
            self.set_more_aside().await?;
        }
        let plan = Arc::new(self.plan(effort).await?);
        let (is_deep, stopped) = (plan.is_deep, &self.0.trainer.stopped);
        let recipe = plan.recipe();
        let is_learned =
            |origin: Origin| matches!(origin, Origin::Trained { recipe: learned, .. } if learned == recipe);
        if let Some(in_use) = self.row_in_use().await?
            && is_learned(in_use.story)
            && self.kit(&Some(in_use.hash)).await.is_ok()
        {
            return Ok(None);
        }

        let kit = self.kit(&plan.base).await?;
        let checkpoint = is_deep.then(|| stopped.checkpoint());
        if is_deep {
            let (engine, plan) = (self.clone(), plan.clone());
            worker::run(move |_| {
                let _thread = engine.0.trainer.thread.lock().unwrap_or_else(PoisonError::into_inner);
                engine.0.trainer.stopped.begin(&plan)
            })
            .await?;
        }
        let (engine, pace) = (self.clone(), Pace::new(self.0.trainer.deep_step().take().filter(|_| is_deep)));
        let watch = move |progress: Progress| {
            if pace.hear(Instant::now(), progress) {
                let now = Retraining { is_deep, progress, seconds_left: pace.seconds_left() };
                // A cancelled run may still report, and must not look like a new one.
                engine.update_overview(|overview| overview.retraining = overview.retraining.and(Some(now)));
            }
            ControlFlow::Continue(())
        };
        let judged = async {
            let bytes = Arc::new(self.fit(plan.clone(), kit.clone(), checkpoint, None, watch).await?);
            self.update_overview(|overview| overview.retraining = Some(Retraining::at(Stage::Testing, is_deep)));
            let new = Kit { hash: ContentHash::of(&*bytes), file: Some(bytes.clone()), encoder: kit.encoder.clone() };
            self.check_sanity(&new, &kit, &plan.samples).await?;
            Ok((bytes, self.verdict(&new).await?))
        }
        .await;
        // Resuming would only diverge again.
        if is_deep && matches!(judged, Err(Error::Model(longarc_model::Error::Diverged))) {
            stopped.clear();
        }
        let (bytes, verdict) = judged?;
        Ok(Some(Candidate { bytes, base: plan.base.clone(), is_deep, taught: plan.taught, recipe, verdict }))
    }

    async fn fit(
        &self,
        plan: Arc<Plan>,
        kit: Kit,
        checkpoint: Option<PathBuf>,
        epochs: Option<usize>,
        watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Result<Vec<u8>> {
        let engine = self.clone();
        self.run(move |rig, wanted| {
            let _thread = engine.0.trainer.thread.lock().unwrap_or_else(PoisonError::into_inner);
            let (base, encoders) = (rig.model(&kit.file)?, rig.encoders(&kit.encoder)?);
            let watch = |progress: longarc_model::Progress| {
                wanted.flow()?;
                watch(progress.into())
            };
            let examples: Vec<_> = plan.samples.iter().map(|sample| sample.known.clone()).collect();
            let training = Training {
                depth: if plan.is_deep { Depth::Deep { checkpoint: checkpoint.as_deref() } } else { Depth::Quick },
                base: Some(&base),
                schema: &plan.schema,
                examples: &examples,
                dev: &[],
                seed: SEED,
                epochs,
            };
            Ok(training.run(&encoders.remembering, &*rig.parser()?, &watch)?.to_bytes()?)
        })
        .await
    }

    async fn keep(&self, Candidate { bytes, base, is_deep, taught, recipe, verdict }: Candidate) -> Result<Retrained> {
        let is_worse = verdict.is_some_and(|verdict| verdict.is_worse());
        let origin = Origin::Trained { is_deep, taught, recipe, verdict };
        let number = self.0.store.add_model(&bytes, base.as_ref(), &origin, !is_worse).await?;
        if is_deep {
            self.0.trainer.stopped.clear();
        }
        drop(self.desk().await?);
        self.follow_model();
        let outcome = if is_worse { Outcome::NotAdopted } else { Outcome::Adopted };
        Ok(Retrained { outcome, message: words::trained(number, taught, verdict, self.test_size().await?) })
    }
}

impl Retraining {
    fn at(stage: Stage, is_deep: bool) -> Self {
        Self { is_deep, progress: Progress { stage, done: 0, total: 0 }, seconds_left: None }
    }
}
