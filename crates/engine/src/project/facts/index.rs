//! Keeps the table of facts up to date, a paper at a time, and only when it is asked something.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use longarc_facts::{Decisions, PaperFacts, Table};
use longarc_text::{Annotated, ContentHash, Marks, Schema};
use tokio::sync::OwnedMutexGuard;

use crate::{
    Engine, Result,
    project::{shelf::Entry, worker},
    wire::SoFar,
};

/// How long a question waits for papers to be taken in, before it is answered from those that are.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Index {
    pub table: Table,
    papers: HashMap<ContentHash, (Version, Arc<PaperFacts>)>,
    /// The log's revision when the table was last updated.
    seen: i64,
}

/// All that a paper's facts depend on.
#[derive(Clone, PartialEq)]
struct Version {
    revision: i64,
    edition: ContentHash,
    /// The stamp of its latest suggestions.
    suggestions: Option<ContentHash>,
    schema: Arc<Schema>,
}

impl Engine {
    /// Answers on a thread of its own.
    pub(super) async fn ask<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Table) -> Result<T> + Send + 'static,
    ) -> Result<SoFar<T>> {
        let (index, pending) = self.index(PATIENCE).await?;
        Ok(SoFar { answer: worker::run(move |_| question(&index.table)).await?, pending })
    }

    /// The index, and how many papers it had no time for. Those that it has an older version of go first.
    pub(super) async fn index(&self, patience: Duration) -> Result<(OwnedMutexGuard<Index>, usize)> {
        let mut index = self.0.facts.clone().lock_owned().await;
        let (started, desk) = (Instant::now(), self.desk().await?);
        let version = |entry: &Entry| Version {
            revision: entry.row.revision,
            edition: entry.row.description.edition.clone(),
            suggestions: entry.count.as_ref().map(|count| count.stamp.clone()),
            schema: desk.schema.clone(),
        };
        let wanted: Vec<_> =
            desk.shelf.in_order().into_iter().map(|entry| (entry.row.id.clone(), version(entry))).collect();
        let seen = desk.seen;
        drop(desk);

        let mut stale: Vec<_> = wanted
            .iter()
            .filter(|(id, version)| index.papers.get(id).is_none_or(|known| known.0 != *version))
            .collect();
        stale
            .sort_by_key(|(id, version)| index.papers.get(id).is_none_or(|known| known.0.revision == version.revision));
        if stale.is_empty() && seen == index.seen {
            return Ok((index, 0));
        }
        let mut pending = stale.len();
        for (id, version) in stale {
            let facts = self.remembered_facts(id, version).await?;
            index.papers.insert(id.clone(), (version.clone(), facts));
            pending -= 1;
            if started.elapsed() > patience {
                break;
            }
        }
        let merges = self.0.store.name_merges().await?;
        let update = move |_| {
            let mut known = std::mem::take(&mut index.papers);
            let present: Vec<_> = wanted.iter().filter_map(|(id, _)| known.remove_entry(id)).collect();
            index.table.update(present.iter().map(|(_, (_, facts))| facts.clone()).collect(), merges);
            (index.papers, index.seen) = (present.into_iter().collect(), seen);
            Ok(index)
        };
        Ok((worker::run(update).await?, pending))
    }

    async fn remembered_facts(&self, paper: &ContentHash, version: &Version) -> Result<Arc<PaperFacts>> {
        // Another file can take the project's place, so the cache goes by what the log says and not by its length.
        let (Version { edition, suggestions, schema, .. }, log) = (version, self.0.store.decisions(paper).await?);
        let stamp =
            ContentHash::of(format!("{} {edition} {suggestions:?} {schema:?} {log:?}", env!("CARGO_PKG_VERSION")));
        if let Some(facts) = self.0.cache.facts(paper, &stamp).await {
            return Ok(Arc::new(facts));
        }
        let cached = self.0.cache.suggestions(paper).await;
        let is_whole = cached.as_ref().map(|(stamp, _)| stamp) == suggestions.as_ref();
        let facts = self.facts_of(paper, &cached.unzip().1.unwrap_or_default()).await?;
        if is_whole {
            self.0.cache.put_facts(paper, &stamp, &facts).await;
        }
        Ok(facts)
    }

    pub(super) async fn facts_of(&self, paper: &ContentHash, suggestions: &Marks) -> Result<Arc<PaperFacts>> {
        let (annotated, decisions) = self.marked(paper, suggestions).await?;
        let schema = self.0.overview.borrow().schema.clone();
        worker::run(move |_| Ok(Arc::new(PaperFacts::new(&annotated, &schema, &decisions)))).await
    }

    /// A paper with its marks, and what was said about its facts.
    pub(super) async fn marked(&self, paper: &ContentHash, suggestions: &Marks) -> Result<(Annotated, Decisions)> {
        let loaded = self.load(&mut *self.desk().await?, paper).await?;
        let annotated = self.sheet_of(&loaded, suggestions).await?.annotated(&loaded.unmarked);
        Ok((annotated, self.0.store.fact_decisions(self.0.store.decisions(paper).await?).await?))
    }

    pub(super) async fn marked_with_suggestions(&self, paper: &ContentHash) -> Result<(Annotated, Decisions)> {
        self.marked(paper, &self.0.cache.suggestions(paper).await.unzip().1.unwrap_or_default()).await
    }
}
