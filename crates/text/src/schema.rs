use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A label's identity, which outlives renaming. In the templates and in corpora it is the label's public name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct LabelId(Arc<str>);

impl LabelId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for LabelId {
    fn from(id: &str) -> Self {
        Self(id.into())
    }
}

impl fmt::Display for LabelId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The labels in use, and which entities each relation may join.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Schema {
    pub entities: Vec<EntityLabel>,
    pub relations: Vec<RelationLabel>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct EntityLabel {
    pub id: LabelId,
    pub name: String,
    /// Whether mentions with one name are one entity. Two equal values are still two values.
    pub groups: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct RelationLabel {
    pub id: LabelId,
    pub name: String,
    /// The entity labels that it may join, as head and tail.
    pub joins: Vec<(LabelId, LabelId)>,
    pub level: Level,
}

/// What a relation holds between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    #[default]
    Mention,
    /// Between two groups of mentions.
    Entity,
}

impl RelationLabel {
    pub fn allows(&self, head: &LabelId, tail: &LabelId) -> bool {
        self.joins.iter().any(|join| (&join.0, &join.1) == (head, tail))
    }
}

impl Schema {
    pub fn entity(&self, id: &LabelId) -> Option<&EntityLabel> {
        self.entities.iter().find(|label| &label.id == id)
    }

    pub fn relation(&self, id: &LabelId) -> Option<&RelationLabel> {
        self.relations.iter().find(|label| &label.id == id)
    }

    /// The ids of the entity labels, then of the relation labels.
    pub fn ids(&self) -> impl Iterator<Item = &LabelId> {
        self.entities.iter().map(|label| &label.id).chain(self.relations.iter().map(|label| &label.id))
    }

    pub fn has(&self, id: &LabelId) -> bool {
        self.ids().any(|known| known == id)
    }

    /// Appends the labels, and the pairs of types, that `marks` uses and this schema lacks.
    pub fn extend_to(&mut self, marks: &crate::Marks) {
        for mention in marks.mentions() {
            let id = &mention.label;
            if self.entity(id).is_none() {
                self.entities.push(EntityLabel {
                    id: id.clone(),
                    name: id.to_string(),
                    groups: id.as_str() != "Value",
                });
            }
        }
        for relation in marks.relations() {
            let id = &relation.label;
            let index = self.relations.iter().position(|label| &label.id == id).unwrap_or_else(|| {
                let level = marks.level(id);
                self.relations.push(RelationLabel { id: id.clone(), name: id.to_string(), joins: Vec::new(), level });
                self.relations.len() - 1
            });
            let label = &mut self.relations[index];
            if !label.allows(&relation.head.label, &relation.tail.label) {
                label.joins.push((relation.head.label.clone(), relation.tail.label.clone()));
            }
        }
    }
}
