//! One statement of one paper.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use longarc_text::{LabelId, Relation, Scored, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Quantity,
    labels::{HAS_PROPERTY, HAS_VALUE, REACHES},
    names::{Name, process_noun},
    said::{Anchor, Correction, Entry},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fact {
    pub anchor: Anchor,
    pub material: Option<Name>,
    pub form: Option<String>,
    pub property: Option<Name>,
    /// The value as the paper has it. A relation without a value has none.
    pub printed: Option<String>,
    /// Of the corrected value, if there is one.
    pub quantity: Option<Quantity>,
    pub conditions: Vec<Condition>,
    pub technique: Option<String>,
    pub processes: Vec<Name>,
    /// Set for a relation without a value.
    pub relation: Option<Stated>,
    pub origin: Origin,
    pub standing: Standing,
    /// The model's confidence in the least sure of its open suggestions.
    pub confidence: Option<f32>,
    pub checked_by: BTreeSet<String>,
    pub correction: Option<Box<Correction>>,
    pub sample: Option<Owner>,
    pub own_columns: BTreeMap<String, String>,
    /// Set for a fact from a table's cell, or one that was typed.
    pub entry: Option<Box<Entry>>,
    /// Whether a glyph in it could not be read.
    pub is_doubtful: bool,
    /// Where its value stands, or else its relation's tail.
    pub place: Option<Span>,
    pub page: Option<u32>,
    /// The sentences that its marks stand in, in order.
    pub excerpts: Vec<Excerpt>,
    /// The relations behind it.
    pub marks: Vec<Scored<Relation>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stated {
    pub head: Name,
    pub label: LabelId,
    pub name: String,
    pub tail: Name,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    /// An index into the paper's samples.
    pub sample: usize,
    pub is_confirmed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Excerpt {
    pub span: Span,
    pub text: Arc<str>,
}

/// Whose number it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "ValueOrigin")]
pub enum Origin {
    Measured,
    Cited,
    Calculated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Checked,
    /// People who worked apart said different things about it.
    Disputed,
    /// Some of its relations are accepted, and others only suggested.
    PartlyChecked,
    Suggested,
    Rejected,
}

impl Origin {
    pub fn word(self) -> &'static str {
        match self {
            Self::Measured => "measured",
            Self::Cited => "cited",
            Self::Calculated => "calculated",
        }
    }
}

impl Standing {
    pub fn word(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::Disputed => "disputed",
            Self::PartlyChecked => "partly suggested",
            Self::Suggested => "suggested",
            Self::Rejected => "rejected",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// "temperature", or "ageing time" for the condition of a step. It is the same across papers where it can be.
    pub name: String,
    pub printed: String,
    pub quantity: Option<Quantity>,
    pub source: Option<Span>,
}

impl Condition {
    pub fn new(
        step: Option<&str>,
        called: Option<&str>,
        printed: &str,
        quantity: Option<Quantity>,
        source: Option<Span>,
    ) -> Self {
        let kind = match quantity.as_ref().map_or("", |quantity| &quantity.unit.dimension) {
            "K" => "temperature",
            "s" => "time",
            "K s⁻¹" => "rate",
            _ => called.unwrap_or("condition"),
        };
        let name = step.map_or(kind.into(), |step| format!("{} {kind}", process_noun(step)));
        Self { name: name.to_lowercase(), printed: printed.into(), quantity, source }
    }

    /// One item of a list stands alone; anything else is as printed.
    pub fn text(&self) -> String {
        let is_list = crate::quantities(&self.printed).len() > 1;
        let is_bare = !self.printed.contains(|sign: char| sign.is_alphabetic() || "%°".contains(sign));
        self.quantity.as_ref().filter(|_| is_list || is_bare).map_or(self.printed.clone(), Quantity::to_string)
    }
}

impl Fact {
    pub(crate) fn blank(anchor: Anchor) -> Self {
        Self {
            anchor,
            material: None,
            form: None,
            property: None,
            printed: None,
            quantity: None,
            conditions: Vec::new(),
            technique: None,
            processes: Vec::new(),
            relation: None,
            origin: Origin::Measured,
            standing: Standing::Checked,
            confidence: None,
            checked_by: BTreeSet::new(),
            correction: None,
            sample: None,
            own_columns: BTreeMap::new(),
            entry: None,
            is_doubtful: false,
            place: None,
            page: None,
            excerpts: Vec::new(),
            marks: Vec::new(),
        }
    }

    /// The corrected value, or else the printed one.
    pub fn value(&self) -> Option<&str> {
        self.correction.as_ref().and_then(|correction| correction.value.as_deref()).or(self.printed.as_deref())
    }

    pub fn is_typed(&self) -> bool {
        self.entry.as_ref().is_some_and(|entry| entry.is_typed)
    }

    pub fn sentence(&self) -> String {
        self.excerpts.iter().map(|excerpt| &*excerpt.text).collect::<Vec<_>>().join(" … ")
    }

    /// The relations that say whose value it is, and of what.
    pub(crate) fn core(&self) -> Vec<Relation> {
        let is_own = |mark: &Relation| match mark.label.as_str() {
            HAS_VALUE | REACHES => Some(mark.tail.span) == self.place,
            label => label == HAS_PROPERTY,
        };
        self.marks.iter().map(|link| &link.mark).filter(|mark| is_own(mark)).cloned().collect()
    }
}
