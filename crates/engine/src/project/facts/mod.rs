//! The project's facts and samples: questions on them, edits of them, and their files.

mod editing;
mod exporting;
mod index;

use longarc_text::ContentHash;

pub(super) use self::index::Index;
use super::{Engine, worker};
use crate::{
    Result,
    wire::{
        Axis, FactPage, FactQuery, FactRow, NameClass, NameHint, Neighbours, PaperSamples, Plot, RowId, SampleSheet,
        SoFar, SpotCheck,
    },
};

const MOST_NAMES: usize = 60;

impl Engine {
    pub async fn facts(&self, query: FactQuery, start: usize, length: usize) -> Result<SoFar<FactPage>> {
        self.ask(move |table| Ok(table.page(&query, start, length)?)).await
    }

    /// Nothing, if the row is gone.
    pub async fn fact(&self, row: RowId) -> Result<SoFar<Option<FactRow>>> {
        self.ask(move |table| Ok(table.row_of(&row))).await
    }

    pub async fn plot(&self, query: FactQuery, axis: Axis) -> Result<SoFar<Plot>> {
        self.ask(move |table| Ok(table.plot(&query, &axis)?)).await
    }

    pub async fn neighbours(&self, query: FactQuery, name: String, most: usize) -> Result<SoFar<Neighbours>> {
        self.ask(move |table| Ok(table.neighbours(&query, &name, most)?)).await
    }

    pub async fn find_names(&self, words: String) -> Result<SoFar<Vec<NameClass>>> {
        self.ask(move |table| Ok(table.find_names(&words, MOST_NAMES))).await
    }

    pub async fn name_hints(&self) -> Result<SoFar<Vec<NameHint>>> {
        self.ask(|table| Ok(table.name_hints(MOST_NAMES))).await
    }

    pub async fn spot_check(&self) -> Result<SoFar<SpotCheck>> {
        let model = self.desk().await?.shelf.model().cloned();
        self.ask(move |table| Ok(table.spot_check(model.as_ref()))).await
    }

    pub async fn sample_sheet(&self, query: FactQuery) -> Result<SoFar<SampleSheet>> {
        self.ask(move |table| Ok(table.sample_sheet(&query)?)).await
    }

    pub async fn paper_samples(&self, paper: &ContentHash) -> Result<PaperSamples> {
        let (annotated, decisions) = self.marked_with_suggestions(paper).await?;
        let schema = self.0.overview.borrow().schema.clone();
        worker::run(move |_| Ok(PaperSamples::new(&annotated, &schema, &decisions))).await
    }
}
