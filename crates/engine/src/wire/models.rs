//! The project's models, and their retraining.

use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Retrained {
    /// The new model is in use. It learned from this many decisions and finished passages.
    Adopted {
        decisions: usize,
        passages: usize,
    },
    Cancelled,
}
