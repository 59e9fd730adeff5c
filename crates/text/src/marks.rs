use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Coverage, Document, LabelId, Level, Span};

/// A labelled span. Like every mark, it is identified by its content.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct Mention {
    pub span: Span,
    pub label: LabelId,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct Relation {
    pub head: Mention,
    pub tail: Mention,
    pub label: LabelId,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Mark {
    Mention(Mention),
    Relation(Relation),
}

impl Mark {
    pub fn label(&self) -> &LabelId {
        let (Self::Mention(Mention { label, .. }) | Self::Relation(Relation { label, .. })) = self;
        label
    }
}

/// A mark with the model's confidence, from 0 to 1. A person's mark has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored<T> {
    pub mark: T,
    pub score: Option<f32>,
}

impl<T> From<T> for Scored<T> {
    fn from(mark: T) -> Self {
        Self { mark, score: None }
    }
}

/// The marks on one text. Both ends of every relation are among the mentions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub mentions: Vec<Scored<Mention>>,
    pub relations: Vec<Scored<Relation>>,
    /// Mentions of one entity. A mention in no group is an entity by itself.
    pub groups: Vec<Vec<Mention>>,
    /// The relation labels that hold between the groups of their two ends.
    pub entity_level: BTreeSet<LabelId>,
    /// For those suggested relations about which there is more to say than their score.
    #[serde(default)]
    pub reasons: Vec<Reason>,
}

/// What else the model weighed when it suggested a relation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    pub relation: Relation,
    /// The likeliest other label between the same two mentions.
    pub runner_up: Option<Scored<LabelId>>,
    /// For a relation between entities, the other mention pairs that speak for it, the likeliest first.
    pub pairs: Vec<Scored<Relation>>,
}

impl Marks {
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().map(|scored| &scored.mark)
    }

    pub fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.relations.iter().map(|scored| &scored.mark)
    }

    pub fn level(&self, relation: &LabelId) -> Level {
        if self.entity_level.contains(relation) { Level::Entity } else { Level::Mention }
    }

    /// The group of each mention that has one.
    pub fn groups_by_mention(&self) -> HashMap<&Mention, &[Mention]> {
        self.groups.iter().flat_map(|group| group.iter().map(move |mention| (mention, group.as_slice()))).collect()
    }

    pub fn extend(&mut self, more: Marks) {
        self.mentions.extend(more.mentions);
        self.relations.extend(more.relations);
        self.groups.extend(more.groups);
        self.entity_level.extend(more.entity_level);
        self.reasons.extend(more.reasons);
    }
}

/// A document and all that is known about it: a line of a corpus, a training example, or an export.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Annotated {
    pub id: String,
    pub document: Arc<Document>,
    pub marks: Marks,
    /// Marks known to be wrong, wherever they stand.
    pub rejected: Vec<Mark>,
    /// Where the lack of a mark means "no".
    pub coverage: Coverage,
    /// A corpus's own fields, carried through untouched.
    pub meta: serde_json::Map<String, serde_json::Value>,
}

impl Annotated {
    /// A document that nobody has looked at.
    pub fn unmarked(id: String, document: Arc<Document>) -> Self {
        Self {
            id,
            document,
            marks: Marks::default(),
            rejected: Vec::new(),
            coverage: Coverage::default(),
            meta: serde_json::Map::new(),
        }
    }
}
