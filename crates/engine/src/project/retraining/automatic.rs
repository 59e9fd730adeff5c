//! The switch that retrains after every so many decisions.

use crate::{
    Engine, Error, Result,
    project::POLL,
    wire::{Effort, EncoderState, Notice},
};

impl Engine {
    /// Without a number, retraining waits to be asked for.
    pub async fn retrain_every(&self, decisions: Option<u32>) -> Result<()> {
        if decisions == Some(0) {
            return Err(Error::refused("Retraining needs at least one new decision."));
        }
        self.0.store.set_automatic(decisions).await?;
        self.update_overview(|overview| overview.retrain_every = decisions);
        Ok(())
    }

    /// At the start of each retraining, so that one that fails or is cancelled is not tried again at once.
    pub(super) async fn count_decisions_afresh(&self) -> Result<()> {
        match self.0.store.automatic().await? {
            Some(automatic) => Ok(self.0.store.set_automatic(Some(automatic.every)).await?),
            None => Ok(()),
        }
    }

    pub(in crate::project) async fn retrain_when_due(self) {
        loop {
            // A project that cannot be read is reported by the task that follows its log.
            let automatic = self.0.store.automatic().await.unwrap_or_default();
            self.update_overview(|overview| overview.retrain_every = automatic.map(|automatic| automatic.every));
            let is_free = {
                let overview = self.0.overview.borrow();
                overview.retraining.is_none() && overview.encoder == EncoderState::Ready
            };
            if automatic.is_some_and(|it| it.decisions >= it.every)
                && is_free
                && self.0.importer.alone.try_lock().is_ok()
            {
                (self.0.notify)(match self.retrain(Effort::Quick).await {
                    Ok(retrained) => Notice::Retrained { retrained },
                    Err(error) => Notice::Problem { message: error.to_string() },
                });
            }
            tokio::time::sleep(POLL).await;
        }
    }
}
