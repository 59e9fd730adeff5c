//! The queue of marks that await a decision.

use longarc_text::{ContentHash, LabelId, Mark};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Quotation, ShownMark, Stance};

/// A request for the next cards.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
pub struct Deal {
    /// Without one, all papers.
    pub paper: Option<ContentHash>,
    pub order: Order,
    /// Without any, all labels.
    pub labels: Vec<LabelId>,
    /// The cards that the user holds or has skipped.
    pub except: Vec<(ContentHash, Mark)>,
    /// The `next` of the deal before.
    pub from: usize,
}

/// Disagreements come first in every order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    #[default]
    Teaching,
    /// The surest first.
    Confidence,
    Paper,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Hand {
    pub cards: Vec<ReviewCard>,
    /// The open marks that fit the request, with the excepted ones.
    pub left: usize,
    /// Which papers the next deal draws on.
    pub next: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ReviewCard {
    pub shown: ShownMark,
    pub excerpt: Quotation,
    /// In a disagreement, who says what.
    pub stances: Vec<Stance>,
}
