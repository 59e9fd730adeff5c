use std::{collections::BTreeSet, fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Mark, Marks, Mention, Relation};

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
    #[serde(default)]
    pub retired: Retired,
}

/// Labels that are out of use. Their marks stay in the log, and are shown only under a label that absorbs them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Retired {
    pub entities: Vec<EntityLabel>,
    pub relations: Vec<RelationLabel>,
}

/// What a project has made of a label. No model depends on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Custom {
    /// A place in the window's palette. A relation without one takes the colour of the entity that it points to.
    pub colour: Option<usize>,
    /// A digit, or a capital letter.
    pub key: Option<char>,
    pub guideline: String,
    /// Retired labels whose decisions and suggestions count as this label's.
    pub absorbs: Vec<LabelId>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct EntityLabel {
    pub id: LabelId,
    pub name: String,
    /// Whether mentions with one name are one entity. Two equal values are still two values.
    pub groups: bool,
    #[serde(default)]
    pub custom: Custom,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
pub struct RelationLabel {
    pub id: LabelId,
    pub name: String,
    /// The entity labels that it may join, as head and tail.
    pub joins: Vec<(LabelId, LabelId)>,
    pub level: Level,
    #[serde(default)]
    pub custom: Custom,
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

    /// An unknown label holds between mentions.
    pub fn level(&self, relation: &LabelId) -> Level {
        self.relation(relation).map(|label| label.level).unwrap_or_default()
    }

    /// The relation labels that hold between entities.
    pub fn entity_level(&self) -> BTreeSet<LabelId> {
        self.relations.iter().filter(|label| label.level == Level::Entity).map(|label| label.id.clone()).collect()
    }

    /// The ids of the entity labels, then of the relation labels.
    pub fn ids(&self) -> impl Iterator<Item = &LabelId> {
        self.entities.iter().map(|label| &label.id).chain(self.relations.iter().map(|label| &label.id))
    }

    pub fn has(&self, id: &LabelId) -> bool {
        self.ids().any(|known| known == id)
    }

    /// The label in use that an entity label's marks count as or, if there is none, the label itself.
    pub fn current_entity<'a>(&'a self, id: &'a LabelId) -> &'a LabelId {
        let absorber = || self.entities.iter().find(|label| label.custom.absorbs.contains(id));
        self.entity(id).or_else(absorber).map_or(id, |label| &label.id)
    }

    pub fn current_mention(&self, mention: &Mention) -> Mention {
        Mention { span: mention.span, label: self.current_entity(&mention.label).clone() }
    }

    /// Where several labels absorb a relation's, its ends decide between them.
    pub fn current_relation(&self, relation: &Relation) -> Relation {
        let [head, tail] = [&relation.head, &relation.tail].map(|end| self.current_mention(end));
        let absorbers = self.relations.iter().filter(|label| label.custom.absorbs.contains(&relation.label));
        let absorber = || absorbers.min_by_key(|label| !label.allows(&head.label, &tail.label));
        let label = self.relation(&relation.label).or_else(absorber).map_or(&relation.label, |label| &label.id).clone();
        Relation { head, tail, label }
    }

    /// A mark under the labels that absorb its own.
    pub fn current(&self, mark: &Mark) -> Mark {
        match mark {
            Mark::Mention(mention) => Mark::Mention(self.current_mention(mention)),
            Mark::Relation(relation) => Mark::Relation(self.current_relation(relation)),
        }
    }

    /// Appends the labels, and the pairs of types, that `marks` uses and this schema lacks. Retired ones come back.
    pub fn extend_to(&mut self, marks: &Marks) {
        for id in marks.mentions().map(|mention| &mention.label) {
            if self.entity(self.current_entity(id)).is_none() {
                let retired = self.retired.entities.extract_if(.., |label| &label.id == id).next();
                self.entities.push(retired.unwrap_or_else(|| EntityLabel {
                    id: id.clone(),
                    name: id.to_string(),
                    groups: id.as_str() != "Value",
                    custom: Custom::default(),
                }));
            }
        }
        for relation in marks.relations() {
            let Relation { head, tail, label: id } = self.current_relation(relation);
            let index = self.relations.iter().position(|label| label.id == id).unwrap_or_else(|| {
                let retired = self.retired.relations.extract_if(.., |label| label.id == id).next();
                self.relations.push(retired.unwrap_or_else(|| RelationLabel {
                    name: id.to_string(),
                    joins: Vec::new(),
                    level: marks.level(&id),
                    custom: Custom::default(),
                    id,
                }));
                self.relations.len() - 1
            });
            let label = &mut self.relations[index];
            if !label.allows(&head.label, &tail.label) {
                label.joins.push((head.label, tail.label));
            }
        }
    }
}
