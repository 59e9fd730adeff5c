//! What people say about facts, names and samples. The JSON of these types is part of the project file.

use longarc_text::{ContentHash, Relation, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Origin;

/// What a fact of a paper hangs on, and is found by after the model has changed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Anchor {
    /// `item` counts through a list. The material is named only where several share the value.
    Value {
        value: Span,
        item: usize,
        material: Option<Span>,
    },
    Link(Relation),
    Entry(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Rejection(Anchor),
    SpotCheck(Anchor),
    Correction(Anchor),
    /// The sample that a fact belongs to.
    Owner(Anchor),
    /// A cell in a column of the user's own.
    Column(Anchor, String),
    Sample(String),
    Entry(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Said {
    /// The row that these relations make is wrong. Another row on the same value may be right.
    Wrong(Vec<Relation>),
    /// A model's row was drawn at random and judged. Without a model, it was the starter's.
    Judged {
        is_right: bool,
        model: Option<ContentHash>,
    },
    Correction(Correction),
    /// A sample's id, or none for a fact that belongs to no sample.
    Owner(Option<String>),
    Text(String),
    Card(Card),
    /// A suggested sample is none.
    Dismissed,
    Entry(Entry),
    /// Two names are one, and go by the one with this key.
    Same(String),
    Different,
}

/// What should stand in place of the printed words, which are kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Correction {
    pub material: Option<String>,
    pub property: Option<String>,
    pub value: Option<String>,
    pub origin: Option<Origin>,
    pub reason: String,
}

/// Words, and where the paper has them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Sourced {
    pub text: String,
    pub source: Option<Span>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Card {
    pub name: Sourced,
    pub aliases: Vec<String>,
    pub material: Sourced,
    pub composition: Vec<Share>,
    pub steps: Vec<Treatment>,
    /// The sample whose material, composition and steps this one starts from.
    pub parent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Share {
    /// An element or a phase.
    pub of: String,
    pub amount: Sourced,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct Treatment {
    pub name: Sourced,
    pub conditions: Vec<Sourced>,
}

/// A fact from a table's cell, or one that was typed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    pub sample: Option<String>,
    pub property: String,
    pub value: String,
    /// Each with the heading that it stood under, if any.
    pub conditions: Vec<(Option<String>, String)>,
    pub source: Option<Span>,
    pub page: Option<u32>,
    pub origin: Origin,
    pub is_typed: bool,
}

impl Sourced {
    pub(crate) fn new(text: &str, source: Option<Span>) -> Self {
        Self { text: text.trim().into(), source }
    }
}
