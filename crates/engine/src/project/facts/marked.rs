//! One paper with its marks and what was said about its facts, from which its facts and samples are made.

use std::sync::Arc;

use longarc_facts::Decisions;
use longarc_store::log::State;
use longarc_text::{Annotated, ContentHash, Marks, Schema};

use crate::{
    Engine, Result,
    project::{reading::Loaded, worker},
    sheet::Sheet,
};

impl Engine {
    /// `make` runs on a thread of its own.
    pub(super) async fn with_marks<T: Send + 'static>(
        &self,
        loaded: Arc<Loaded>,
        schema: Arc<Schema>,
        log: State,
        suggestions: Marks,
        make: impl FnOnce(&Annotated, &Schema, &Decisions) -> T + Send + 'static,
    ) -> Result<T> {
        let decisions = self.0.store.fact_decisions(log.clone()).await?;
        worker::run(move |_| {
            let sheet = Sheet::new(loaded.id.clone(), loaded.unmarked.document.clone(), schema, log, &suggestions);
            Ok(make(&sheet.annotated(&loaded.unmarked), sheet.schema(), &decisions))
        })
        .await
    }

    /// The same, with the paper's latest suggestions.
    pub(super) async fn with_shown_marks<T: Send + 'static>(
        &self,
        paper: &ContentHash,
        make: impl FnOnce(&Annotated, &Schema, &Decisions) -> T + Send + 'static,
    ) -> Result<T> {
        let loaded = self.load(&mut *self.desk().await?, paper).await?;
        let (log, cached) = tokio::join!(self.0.store.decisions(paper), self.0.cache.suggestions(paper));
        self.with_marks(loaded, self.schema(), log?, cached.unzip().1.unwrap_or_default(), make).await
    }
}
