//! What is done with whole papers: finding them, showing their pages, and giving them a better text.

mod editions;
mod pages;
mod search;

use longarc_store::log::Subject;
use longarc_text::ContentHash;

use super::Engine;
use crate::Result;

impl Engine {
    /// Their decisions stay in the log, and come back with them.
    pub async fn remove_papers(&self, papers: Vec<ContentHash>) -> Result<()> {
        let name = if papers.len() == 1 { "remove paper" } else { "remove papers" };
        self.record_step(name, papers.into_iter().map(|paper| (Subject::Paper(paper), None)).collect()).await
    }
}
