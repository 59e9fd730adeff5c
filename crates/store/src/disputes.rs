//! Who stands by what.

use std::collections::HashSet;

use longarc_text::ContentHash;

use crate::{
    Result, Store,
    log::{Event, Subject},
    read::events_about,
};

impl Store {
    /// The papers with a mark that is both accepted and rejected.
    pub async fn disputed_papers(&self) -> Result<HashSet<ContentHash>> {
        let query = sqlx::query_scalar(r#"SELECT DISTINCT paper FROM state WHERE live = '["accepted","rejected"]'"#);
        let papers: Vec<String> = query.fetch_all(&self.readers).await?;
        Ok(papers.into_iter().map(ContentHash::stored).collect())
    }

    /// The events that make up the subjects' state, as far as the author may see them.
    pub async fn live_events(&self, subjects: &[Subject]) -> Result<Vec<Event>> {
        let events = events_about(&mut *self.readers.acquire().await?, subjects.iter().collect()).await?;
        let log = self.seen(&events);
        Ok(subjects.iter().flat_map(|subject| log.live(subject)).cloned().collect())
    }
}
