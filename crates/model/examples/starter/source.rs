//! A corpus's line as it stands, with the ids that its `meta` refers to, and what it is rewritten into.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};
use longarc_text::{Annotated, Coverage, Mention, Relation, Span};
use serde::Deserialize;

use crate::labels::schema;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Line {
    pub id: String,
    annotated: Vec<(usize, usize)>,
    pub entities: Vec<Entity>,
    pub relations: Vec<Link>,
    pub meta: Meta,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Meta {
    pub implicit_relations: Vec<Link>,
}

#[derive(Deserialize)]
pub struct Entity {
    pub id: String,
    start: usize,
    end: usize,
    pub label: String,
}

#[derive(Deserialize)]
pub struct Link {
    pub head: String,
    pub tail: String,
    pub label: String,
}

impl Entity {
    pub fn span(&self) -> Span {
        Span::new(self.start, self.end)
    }
}

impl Line {
    pub fn annotated(&self) -> Vec<Span> {
        self.annotated.iter().map(|&(start, end)| Span::new(start, end)).collect()
    }

    pub fn entity(&self, id: &str) -> Option<&Entity> {
        self.entities.iter().find(|entity| entity.id == id)
    }
}

pub fn lines(path: &Path) -> Result<Vec<Line>> {
    let source = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    source.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
}

pub fn documents(path: &Path) -> Result<Vec<Annotated>> {
    Ok(longarc_formats::read(path, &fs::read(path).with_context(|| path.display().to_string())?)?.documents)
}

/// A document in the starter's labels. It teaches a label only where it is told that it may.
pub struct Rewritten {
    pub document: Annotated,
    taught: BTreeMap<String, Vec<Span>>,
}

impl Rewritten {
    pub fn new(source: &Annotated) -> Self {
        Self { document: Annotated::unmarked(source.id.clone(), source.document.clone()), taught: BTreeMap::new() }
    }

    pub fn teach(&mut self, labels: &[&str], ranges: &[Span]) {
        labels.iter().for_each(|label| self.taught.entry(label.to_string()).or_default().extend(ranges));
    }

    pub fn mark(&mut self, span: Span, label: &str) -> Mention {
        let mention = Mention { span, label: label.into() };
        if !self.document.marks.mentions().any(|known| *known == mention) {
            self.document.marks.mentions.push(mention.clone().into());
        }
        mention
    }

    /// A link between labels that the relation may not join is left out.
    pub fn link(&mut self, head: &Mention, tail: &Mention, label: &str) {
        let relation = Relation { head: head.clone(), tail: tail.clone(), label: label.into() };
        let is_allowed = schema().relation(&relation.label).is_some_and(|it| it.allows(&head.label, &tail.label));
        if is_allowed && !self.document.marks.relations().any(|known| *known == relation) {
            self.document.marks.relations.push(relation.into());
        }
    }

    pub fn finish(mut self) -> Annotated {
        self.document.coverage = Coverage::new(self.taught.values().flatten().copied().collect());
        for label in schema().ids() {
            self.document.coverage.narrow(label.clone(), self.taught.remove(label.as_str()).unwrap_or_default());
        }
        self.document.marks.entity_level = crate::labels::CLAIMS.map(Into::into).into();
        self.document
    }
}

/// The parts of `ranges` that lie in none of `holes`.
pub fn without(ranges: &[Span], holes: &[Span]) -> Vec<Span> {
    let cut = |ranges: Vec<Span>, hole: &Span| {
        let sides = |range: Span| [(range.start, hole.start.min(range.end)), (hole.end.max(range.start), range.end)];
        ranges
            .into_iter()
            .flat_map(sides)
            .filter(|(start, end)| start < end)
            .map(|(start, end)| Span::new(start, end))
            .collect()
    };
    holes.iter().fold(ranges.to_vec(), cut)
}
