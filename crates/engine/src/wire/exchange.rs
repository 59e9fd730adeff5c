//! Annotations that come in from other tools, and from colleagues.

use std::collections::BTreeMap;

use longarc_text::{Counts, LabelId};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Imported, Unplaced};

/// An import that is done, but for the annotated files that there is a question about.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Begun {
    pub files: Vec<Imported>,
    pub preview: Option<Preview>,
}

/// What the annotated files that wait to be imported hold.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Preview {
    /// The other tools that made them. Those do not say whether a text was annotated in full.
    pub tools: Vec<String>,
    pub texts: usize,
    /// Marks that a model made, which will be suggestions.
    pub predictions: usize,
    pub entities: Vec<LabelUse>,
    pub relations: Vec<LabelUse>,
    /// Each with its file's name.
    pub warnings: Vec<String>,
}

/// A label in those files.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LabelUse {
    pub label: LabelId,
    pub count: usize,
    pub examples: Vec<String>,
    /// The project's label of that name or, without one, the label itself.
    pub proposed: LabelId,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
pub struct Choices {
    /// Whether all that is true in other tools' texts is marked, for the labels that they use.
    pub finished: bool,
    /// The label that each of the files' labels becomes, in place of the proposed one. Without one, it is left out.
    pub entities: BTreeMap<LabelId, Option<LabelId>>,
    pub relations: BTreeMap<LabelId, Option<LabelId>>,
}

/// Who is at this computer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Person {
    /// The author of their decisions.
    pub name: String,
    /// Whether the window hides suggestions and others' marks from them.
    pub is_blind: bool,
}

/// What a merge brings.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Merged {
    /// False if the project has all of it already.
    pub is_news: bool,
    pub papers: usize,
    /// The number of new decisions by each author.
    pub decisions: BTreeMap<String, usize>,
    /// The marks that are disputed afterwards.
    pub disagreements: usize,
    /// Decisions on a text that the other side has replaced by a better one.
    pub unplaced: Vec<Unplaced>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Team {
    pub authors: Vec<String>,
    /// The marks that are disputed.
    pub disagreements: usize,
    /// For each two people who finished the same passage.
    pub agreements: Vec<Agreement>,
}

/// Hits are the marks of both people, misses those of the first alone, and false alarms those of the second alone.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Agreement {
    pub people: [String; 2],
    pub passages: usize,
    pub entities: Vec<Agreed>,
    pub relations: Vec<Agreed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Agreed {
    /// The first row has none, and sums up the others.
    pub label: Option<String>,
    pub counts: Counts,
    pub f1: Option<f64>,
}
