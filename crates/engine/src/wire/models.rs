//! Retraining, the project's models, and how good they are.

use longarc_text::{ContentHash, Counts, LabelId, Mark};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    Quick,
    /// Adapts the encoder too.
    Deep,
    /// Goes on with the deep training that was stopped, on the decisions that it began with.
    Resume,
}

/// A retraining that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Retraining {
    pub is_deep: bool,
    pub progress: Progress,
    pub seconds_left: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Retrained {
    pub outcome: Outcome,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Adopted,
    /// The new model is clearly worse, so the earlier one stays in use.
    NotAdopted,
    /// The model in use has learned from these very decisions.
    Unchanged,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Version {
    /// The starter's is 0.
    pub number: u32,
    /// Seconds since 1970. The starter has none.
    pub time: Option<u32>,
    pub origin: Origin,
    pub is_in_use: bool,
}

/// The project file holds this as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Origin {
    Starter,
    Trained {
        is_deep: bool,
        taught: Taught,
        /// A hash of all that the training was given.
        recipe: ContentHash,
        /// There is none while too little is set aside.
        verdict: Option<Verdict>,
    },
    Loaded {
        file: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Taught {
    pub decisions: usize,
    pub passages: usize,
    pub papers: usize,
}

/// A new model against the one that was in use, on passages that neither trained on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Verdict {
    /// The number of the old version.
    pub against: u32,
    pub passages: usize,
    pub old: Counts,
    pub new: Counts,
    /// In F1 over entities and relations together.
    pub gain: Estimate,
}

/// A share of 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// All versions on the same set-aside passages.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Scoreboard {
    pub test: TestSize,
    /// Below this there are no scores.
    pub least: TestSize,
    /// Without the versions that trained on those passages, or that cannot run on this machine.
    pub cards: Vec<ScoreCard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
pub struct TestSize {
    /// Those that have a mark.
    pub passages: usize,
    pub marks: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ScoreCard {
    pub number: u32,
    pub entities: Measure,
    pub relations: Measure,
    pub by_entity: Vec<(LabelId, Measure)>,
    pub by_relation: Vec<(LabelId, Measure)>,
    /// By the words between a relation's ends.
    pub by_distance: Vec<(String, Measure)>,
    pub confusions: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Measure {
    pub counts: Counts,
    pub f1: Option<Estimate>,
}

/// How a version's open suggestions differ from those of the version before it, in a sample of the project's text.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Differences {
    pub against: u32,
    pub words: usize,
    pub added: Findings,
    pub dropped: Findings,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Findings {
    pub total: usize,
    pub commonest: Vec<Finding>,
}

/// Cases of one kind, and the first of them.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Finding {
    pub title: String,
    pub count: usize,
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Example {
    pub paper: ContentHash,
    pub mark: Mark,
    /// The words before the mark, its first end, the words after that, and so on in turn.
    pub quote: Vec<String>,
    pub note: Option<String>,
}
