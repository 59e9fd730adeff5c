//! The project's facts and samples: questions on them, edits of them, and their files.

mod editing;
mod exporting;
mod index;
mod marked;

use longarc_text::ContentHash;

pub(super) use self::index::Index;
use super::Engine;
use crate::{
    Result,
    wire::{
        Axis, FactPage, FactQuery, FactRow, NameClass, NameHint, Neighbours, PaperSamples, Plot, RowId, SampleSheet,
        SoFar, SpotCheck,
    },
};

const MOST_NAMES: usize = 60;
/// The rows and columns of the sample sheet that the window shows. A file holds all of it.
const SHEET_CORNER: (usize, usize) = (200, 120);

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
        self.ask(move |table| Ok(table.sample_sheet_within(&query, SHEET_CORNER)?)).await
    }

    pub async fn paper_samples(&self, paper: &ContentHash) -> Result<PaperSamples> {
        self.with_shown_marks(paper, PaperSamples::new).await
    }
}
