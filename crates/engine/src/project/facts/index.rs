//! Keeps the table of facts up to date, a paper at a time, and only when it is asked something.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use longarc_facts::{PaperFacts, Table};
use longarc_store::{Count, PaperRow};
use longarc_text::{ContentHash, Schema};
use tokio::sync::OwnedMutexGuard;

use crate::{Engine, Result, project::worker, wire::SoFar};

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
    /// The schema's on this paper.
    bearing: u64,
}

impl Version {
    fn new(row: &PaperRow, count: Option<&Count>, bearing: u64) -> Self {
        let (edition, suggestions) = (row.description.edition.clone(), count.map(|count| count.stamp.clone()));
        Self { revision: row.revision, edition, suggestions, bearing }
    }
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
        let entries = desk.shelf.in_order().into_iter();
        let wanted: Vec<_> =
            entries.map(|it| (it.row.id.clone(), Version::new(&it.row, it.count.as_ref(), it.bearing))).collect();
        let (seen, schema) = (desk.seen, desk.schema.clone());
        drop(desk);

        let known = |id: &ContentHash| index.papers.get(id).map(|(version, _)| version);
        let mut stale: Vec<_> = wanted.iter().filter(|(id, version)| known(id) != Some(version)).cloned().collect();
        stale.sort_by_key(|(id, version)| known(id).is_none_or(|known| known.revision == version.revision));
        if stale.is_empty() && seen == index.seen {
            return Ok((index, 0));
        }
        let mut pending = stale.len();
        let mut gathered = self.side_by_side(stale, move |engine, (id, version)| {
            let schema = schema.clone();
            async move { engine.remembered_facts(&id, &version, schema).await.map(|facts| (id, (version, facts))) }
        });
        while let Some((id, known)) = gathered.next().await? {
            index.papers.insert(id, known);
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

    /// Puts a paper's facts in the cache. That adds little to reading it, and saves most of the wait for the table.
    pub(in crate::project) async fn prepare_facts(
        &self,
        row: &PaperRow,
        count: &Count,
        schema: Arc<Schema>,
    ) -> Result<()> {
        self.remembered_facts(&row.id, &Version::new(row, Some(count), count.bearing), schema).await.map(drop)
    }

    async fn remembered_facts(
        &self,
        paper: &ContentHash,
        version: &Version,
        schema: Arc<Schema>,
    ) -> Result<Arc<PaperFacts>> {
        // Another file can take the project's place, so the cache goes by what the log says and not by its length.
        let (Version { edition, suggestions, bearing, .. }, log) = (version, self.0.store.decisions(paper).await?);
        let stamp =
            ContentHash::of(format!("{} {edition} {suggestions:?} {bearing} {log:?}", env!("CARGO_PKG_VERSION")));
        if let Some(facts) = self.0.cache.facts(paper, &stamp).await {
            return Ok(Arc::new(facts));
        }
        let (stored, marks) = self.0.cache.suggestions(paper).await.unzip();
        let loaded = self.load(&mut *self.0.desk.lock().await, paper).await?;
        let facts = self.with_marks(loaded, schema, log, marks.unwrap_or_default(), PaperFacts::new).await?;
        if stored == *suggestions {
            self.0.cache.put_facts(paper, &stamp, &facts).await;
        }
        Ok(Arc::new(facts))
    }
}
