//! How long a deep training will take on this machine, found by trying.

use std::{ops::ControlFlow, path::PathBuf, pin::pin, sync::Arc, time::Instant};

use super::{
    pace::{Pace, seconds},
    plan::Plan,
};
use crate::{Engine, Error, Result, wire::Effort};

impl Engine {
    /// In seconds. Another estimate, a retraining or [`Self::cancel_estimate`] ends it without an answer.
    pub async fn estimate(&self, effort: Effort) -> Result<Option<u32>> {
        self.cancel_estimate();
        let cancelled = pin!(self.0.trainer.cancel_estimate.notified());
        let estimate = async {
            let plan = Arc::new(self.plan(effort).await?);
            let checkpoint = self.0.trainer.stopped.checkpoint_of(&plan);
            let (preparing, steps) = self.try_out(&plan, checkpoint, None, Pace::has_begun).await?.beginning();
            // The first epochs of a longer training leave the encoder alone, and would make it look quick.
            let step = self.try_out(&plan, None, Some(1), Pace::is_settled).await?.step();
            *self.0.trainer.deep_step() = step;
            Ok(Some(seconds(preparing + step.unwrap_or_default().mul_f64(steps as f64))))
        };
        tokio::select! {
            seconds = estimate => seconds,
            () = cancelled => Ok(None),
        }
    }

    pub fn cancel_estimate(&self) {
        self.0.trainer.cancel_estimate.notify_waiters();
    }

    async fn try_out(
        &self,
        plan: &Arc<Plan>,
        checkpoint: Option<PathBuf>,
        epochs: Option<usize>,
        is_enough: fn(&Pace) -> bool,
    ) -> Result<Arc<Pace>> {
        let (kit, pace) = (self.kit(&plan.base).await?, Arc::new(Pace::new(None)));
        let timer = pace.clone();
        let watch = move |progress| {
            timer.hear(Instant::now(), progress);
            if is_enough(&timer) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match self.fit(plan.clone(), kit, checkpoint, epochs, watch).await {
            Ok(_) | Err(Error::Model(longarc_model::Error::Cancelled)) => Ok(pace),
            Err(error) => Err(error),
        }
    }
}
