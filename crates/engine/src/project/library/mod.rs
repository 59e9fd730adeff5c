//! What is done with whole papers: finding them, showing their pages, and giving them a better text.

mod editions;
mod pages;
mod search;

use longarc_store::{Action, log::Subject};
use longarc_text::ContentHash;

use super::{Engine, editing::step};
use crate::Result;

impl Engine {
    /// Their decisions stay in the log, and come back with them.
    pub async fn remove_papers(&self, papers: Vec<ContentHash>) -> Result<()> {
        let step = match papers.as_slice() {
            [paper] => step("remove paper", Some(paper)),
            _ => step("remove papers", None),
        };
        let sets = papers.into_iter().map(|paper| (Subject::Paper(paper), None)).collect();
        self.record(&mut *self.desk().await?, Action { step, sets, ..Action::default() }).await.map(drop)
    }
}
