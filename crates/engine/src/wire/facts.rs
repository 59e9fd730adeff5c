pub use longarc_facts::{
    Axis, FactEdit, FactPage, FactQuery, FactRow, NameClass, NameHint, Neighbours, PaperSamples, Plot, RowId,
    SampleEdit, SampleSheet, SpotCheck, TableDraft,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// An answer from the table of facts, which may still be growing.
#[derive(Debug, Serialize, TS)]
pub struct SoFar<T> {
    pub answer: T,
    /// The papers whose facts are not yet in the table, or are out of date. Asking again takes in more of them.
    pub pending: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TableFormat {
    Csv,
    /// With a sheet each for values, relations and samples.
    Xlsx,
    Html,
    /// The sample sheet as CSV.
    Samples,
}
