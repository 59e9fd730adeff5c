//! The project as a whole, and the news of it.

use longarc_text::{ContentHash, Schema};
use serde::Serialize;
use ts_rs::TS;

use super::{Changes, PaperSummary, Person, Retrained, Retraining};

/// The state of a project, apart from its papers.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Overview {
    pub name: String,
    pub path: String,
    pub person: Person,
    pub schema: Schema,
    pub encoder: EncoderState,
    /// Completes "Running on …". If a GPU was given up, it says why.
    pub device: String,
    /// Whether the suggestions come from a model retrained on this project, rather than from the starter.
    pub retrained: bool,
    /// The retraining that is under way.
    pub retraining: Option<Retraining>,
    /// The number of decisions after which retraining starts unasked.
    pub retrain_every: Option<u32>,
    pub undo: Option<Step>,
    pub redo: Option<Step>,
}

/// An action that can be undone or redone.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Step {
    /// Completes "Undo …": "accept", "import".
    pub name: String,
    pub paper: Option<ContentHash>,
}

impl From<longarc_store::Step> for Step {
    fn from(step: longarc_store::Step) -> Self {
        Self { name: step.name, paper: step.paper }
    }
}

/// The language model that suggestions need. Importing, trees and marking by hand work without it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum EncoderState {
    /// Not on this machine. It is downloaded when the project first has a paper.
    Missing {
        name: String,
    },
    /// Not on this machine, and not the default one, so the user is asked. One that is not public came from a folder.
    Wanted {
        name: String,
        is_public: bool,
    },
    /// In bytes. The total is 0 until it is known.
    Downloading {
        name: String,
        done: usize,
        total: usize,
    },
    Ready,
    /// The message says what to do.
    Failed {
        name: String,
        message: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Progress {
    pub stage: Stage,
    pub done: usize,
    /// 0 until it is known.
    pub total: usize,
}

impl From<longarc_model::Progress> for Progress {
    fn from(progress: longarc_model::Progress) -> Self {
        let stage = match progress.stage {
            longarc_model::Stage::Downloading => Stage::Downloading,
            longarc_model::Stage::Reading => Stage::Reading,
            longarc_model::Stage::Training => Stage::Training,
        };
        Self { stage, done: progress.done as usize, total: progress.total as usize }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Importing,
    Downloading,
    Reading,
    Training,
    Testing,
}

/// News from the engine, in the order in which things happened.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    Overview {
        overview: Box<Overview>,
    },
    /// Rows that are new or changed, and papers that are gone.
    Papers {
        changed: Vec<PaperSummary>,
        removed: Vec<ContentHash>,
    },
    /// The open paper changed, by an edit, undo, new suggestions, or another program.
    Marks {
        changes: Changes,
    },
    /// Files read so far.
    Importing {
        progress: Progress,
    },
    /// A retraining that began unasked has ended.
    Retrained {
        retrained: Retrained,
    },
    /// Background work went wrong.
    Problem {
        message: String,
    },
}
