//! The first screen of a long paper, which costs little more than a short paper does.

use longarc_store::log::Subject;
use longarc_text::{ContentHash, Mark, Marks, Span};

use super::Engine;
use crate::{
    Result,
    sheet::{Sheet, ends_of},
    wire::Paper,
};

/// In words. A shorter paper opens whole as quickly.
const LONG: usize = 12_000;
/// In characters on either side: several screens.
const REACH: usize = 10_000;

impl Engine {
    /// A long paper with only the marks near an offset, to show until [`Self::open_paper`] answers.
    pub async fn glimpse(&self, id: &ContentHash, offset: usize) -> Result<Option<Paper>> {
        let mut desk = self.desk().await?;
        let summary = desk.shelf.get(id)?.summary();
        // Reading blind takes the events one by one, to leave out other people's.
        if summary.words < LONG || self.0.is_blind {
            return Ok(None);
        }
        let near = Span::new(offset.saturating_sub(REACH), offset.saturating_add(REACH));
        let (store, cache) = (&self.0.store, &self.0.cache);
        let (loaded, log, cached) =
            tokio::join!(self.load(&mut desk, id), store.decisions_near(id, near), cache.suggestions(id));

        let is_near = |mark: &Mark| ends_of(mark).all(|end| near.contains(end.span));
        let mut log = log?;
        log.retain(|subject, _| !matches!(subject, Subject::Mark(_, mark) if !is_near(mark)));
        let Marks { mut mentions, mut relations, .. } = cached.map(|(_, marks)| marks).unwrap_or_default();
        mentions.retain(|it| near.contains(it.mark.span));
        relations.retain(|it| near.contains(it.mark.head.span) && near.contains(it.mark.tail.span));
        let suggestions = Marks { mentions, relations, ..Marks::default() };
        let sheet = Sheet::new(id.clone(), loaded?.unmarked.document.clone(), desk.schema.clone(), log, &suggestions);
        Ok(Some(sheet.as_paper(summary.title, desk.revision)))
    }
}
