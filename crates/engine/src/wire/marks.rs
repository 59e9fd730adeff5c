//! A paper's marks, and the edits to them.

use longarc_text::{Block, ContentHash, LabelId, Mark, Span};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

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
