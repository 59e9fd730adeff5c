//! What the engine and the window say to each other: plain data, in the user's vocabulary.
//!
//! Offsets count Unicode code points. A paper's id is the hash of its text.

use longarc_text::{About, Block, ContentHash, LabelId, Mark, Schema, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// The state of a project, apart from its papers.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Overview {
    pub name: String,
    pub path: String,
    pub schema: Schema,
    pub encoder: EncoderState,
    /// Completes "Running on …". If a GPU was given up, it says why.
    pub device: String,
    /// Whether the suggestions come from a model retrained on this project, rather than from the starter.
    pub retrained: bool,
    /// The retraining that is under way.
    pub retraining: Option<Progress>,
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
}

/// A row in the list of papers.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PaperSummary {
    pub id: ContentHash,
    /// The paper's own title or, without one, its file's name.
    pub title: String,
    pub file_name: String,
    pub about: About,
    pub words: usize,
    pub accepted: usize,
    pub rejected: usize,
    /// The suggestions that await a decision.
    pub suggested: usize,
    pub passages: usize,
    pub finished_passages: usize,
    pub reading: Reading,
}

/// How far the project's current model has read a paper.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Reading {
    /// For its turn, or for the encoder. An earlier model's suggestions may still be shown.
    Waiting,
    /// `fraction` runs from 0 to 1.
    Reading {
        fraction: f32,
    },
    Read,
    Failed {
        message: String,
    },
}

/// All that is needed to show a paper, except its trees.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Paper {
    pub id: ContentHash,
    pub title: String,
    pub text: String,
    pub blocks: Vec<Block>,
    pub sentences: Vec<Span>,
    /// Mentions in text order, then relations. Both ends of every relation are among the mentions, and not rejected.
    pub marks: Vec<ShownMark>,
    /// The spans of the blocks that are marked finished.
    pub finished: Vec<Span>,
    /// This state includes all [`Changes`] up to this revision.
    pub revision: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ShownMark {
    pub mark: Mark,
    pub status: Status,
    /// The model's confidence, from 0 to 1, if it suggests this mark.
    pub score: Option<f32>,
    /// For a relation, the words between its ends.
    pub distance: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Suggested,
    Accepted,
    Rejected,
    /// Decisions on it disagree. It trains nothing until it is accepted or rejected.
    Conflict,
}

/// One action on a paper, and one undo step.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Edit {
    /// Accepting a relation accepts its ends.
    Accept {
        mark: Mark,
    },
    /// Rejecting a mention takes its arcs with it.
    Reject {
        mark: Mark,
    },
    /// A mention's span grows to whole words. A relation must join shown mentions that the schema lets it join.
    Add {
        mark: Mark,
    },
    /// Takes back the decision on a mark. A mark that the model suggests is rejected instead, unless it already is.
    Delete {
        mark: Mark,
    },
    /// Deletes the old mark and accepts the new. A mention keeps those of its arcs that the schema allows.
    Relabel {
        mark: Mark,
        label: LabelId,
    },
    /// Says that all that is true in a block is marked, which settles the suggestions that are still open in it.
    /// An arc that leads into an unfinished block stays open.
    Finish {
        passage: Span,
        suggestions: Settle,
    },
    Reopen {
        passage: Span,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Settle {
    Accept,
    Reject,
}

/// How a paper differs from its revision before.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Changes {
    pub paper: ContentHash,
    /// Grows with each change, though not always by one.
    pub revision: usize,
    /// Marks that are new, or whose status or score changed.
    pub marks: Vec<ShownMark>,
    /// Marks that are no longer shown.
    pub removed: Vec<Mark>,
    pub finished: Vec<Span>,
    pub reopened: Vec<Span>,
}

/// An edit that is safely in the project file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Edited {
    /// The mark to select: the one that was added, with its final span, or relabelled.
    pub made: Option<Mark>,
    pub changes: Changes,
}

/// What became of one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Imported {
    pub file: String,
    pub added: Vec<ContentHash>,
    /// Its papers that the project already had.
    pub duplicates: Vec<ContentHash>,
    pub warnings: Vec<String>,
    /// Why the file could not be imported. It does not repeat the file's name.
    pub error: Option<String>,
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Jsonl,
    Conllu,
}

/// News from the engine, in the order in which things happened.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    Overview {
        overview: Overview,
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
    /// Background work went wrong.
    Problem {
        message: String,
    },
}
