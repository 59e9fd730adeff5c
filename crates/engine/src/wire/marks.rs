//! A paper's marks, and the edits to them.

use longarc_text::{Block, ContentHash, LabelId, Mark, Mention, Relation, Span};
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
    /// The subscripts, which the text holds flat.
    pub lowered: Vec<Span>,
    /// Mentions in text order, then relations. Both ends of every relation are among the mentions, and not rejected.
    pub marks: Vec<ShownMark>,
    /// The spans of the blocks that are marked finished.
    pub finished: Vec<Span>,
    pub notes: Vec<Note>,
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

/// A remark on some words, an entity, or the two ends of an arc.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Note {
    /// In the order of the text.
    pub spans: Vec<Span>,
    pub text: String,
}

/// One action on a paper, and one undo step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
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
    /// Marks just these characters, even inside a word.
    AddExactly {
        mention: Mention,
    },
    /// Moves a mention's edges to just these characters. Its arcs and notes go with it.
    Resize {
        mention: Mention,
        span: Span,
    },
    /// Deletes a relation, and accepts the one that leads the other way.
    Flip {
        relation: Relation,
    },
    /// Makes the entities of two mentions one, and accepts both mentions.
    Merge {
        mention: Mention,
        into: Mention,
    },
    /// Makes a mention, alone or with all of its name, an entity apart.
    Split {
        mention: Mention,
        with_namesakes: bool,
    },
    /// Without a text, the note is removed.
    Note {
        spans: Vec<Span>,
        text: String,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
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
    /// A note without a text was removed.
    pub notes: Vec<Note>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        let Self { marks, removed, finished, reopened, notes, .. } = self;
        marks.len() + removed.len() + finished.len() + reopened.len() + notes.len() == 0
    }
}

/// An edit that is safely in the project file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Edited {
    /// The mark to select: the one that was added, with its final span, or relabelled.
    pub made: Option<Mark>,
    pub changes: Changes,
}

/// What stands behind a mark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Background {
    /// For a relation, the label that the model found next likeliest, with its score.
    pub runner_up: Option<(LabelId, f32)>,
    /// For a relation between entities, the other pairs of their mentions that the model scored.
    pub other_pairs: Vec<(Relation, f32)>,
    /// For a mention, all that name its entity, in the order of the text.
    pub entity: Vec<Mention>,
    pub stances: Vec<Stance>,
}

/// One person's standing decision on a mark.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Stance {
    pub author: String,
    pub is_accepted: bool,
    /// They never saw the mark, and finished its passage without it.
    pub is_silent: bool,
    /// Milliseconds since 1970.
    pub time: f64,
}

/// The sentences around a mark, whole or, if its ends are far apart, in two stretches.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Quotation {
    pub paper: ContentHash,
    pub stretches: Vec<Stretch>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Stretch {
    pub start: usize,
    pub text: String,
}

/// A place with the same words as some mark, and the edit that would decide it alike.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Match {
    pub mark: Mark,
    pub excerpt: Quotation,
    pub edit: Edit,
    /// Why it may be better left alone.
    pub caution: Option<Caution>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Caution {
    /// It overlaps another mention with that label.
    Overlaps,
    Finished,
}
