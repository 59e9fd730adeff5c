//! From marks to facts: quantities, names, and the table with its plots and graph. This crate does no I/O.

mod fact;
mod join;
mod labels;
mod names;
mod paper;
mod plan;
mod quantity;
pub mod said;
mod samples;
mod table;

pub use fact::{Excerpt, Fact, Origin, Standing};
pub use join::{Joined, JoinedCondition, join};
pub use names::{Elements, NameClass, NameHint};
pub use paper::{Decisions, PaperFacts};
pub use plan::{FactEdit, Plan, RowId};
pub use quantity::{Qualifier, Quantity, Unit, quantities, quantities_at, written};
pub use samples::{ColumnRole, PaperSamples, SampleEdit, TableDraft, TypedValue};
pub use table::{
    Axis, Cell, FactPage, FactQuery, FactRow, Field, Line, Listing, Neighbours, Plot, SampleSheet, SpotCheck, Table,
    View,
};

/// Why a request cannot be met, in words for the user.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

/// The items that occur most often first and, among equals, those that came first.
fn by_count<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let (mut places, mut counts) = (std::collections::HashMap::new(), Vec::new());
    for item in items {
        let place = *places.entry(item).or_insert_with(|| {
            counts.push((item, 0));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn commonest<T: Copy + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Option<T> {
    by_count(items).first().map(|&(item, _)| item)
}
