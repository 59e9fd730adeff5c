//! BioC, as XML or JSON. A document's text comes in passages or sentences, each with its offset.

mod write;

use std::collections::BTreeMap;

use longarc_text::Annotated;
use regex::regex;
use serde::Deserialize;
use serde_json::Value;

pub use self::write::BiocWriter;
use super::{
    Losses, Source, Tool,
    draft::{Draft, Joins, Link, StatedSpan},
    json,
    units::{MOST_PADDING, Unit, padding},
};
use crate::{FormatError, markup::Element};

pub const TOOL: Tool = Tool {
    name: "BioC",
    recognises: |source| {
        regex!(r"(?s)^(<[?!][^>]*>\s*)*<collection[\s>].*<(source|document)").is_match(source.opening())
            || source.sample["documents"][0].get("passages").is_some()
    },
    read,
};

/// The standard asks for bytes, and its own library counts code points.
const UNITS: [Unit; 3] = [Unit::Points, Unit::Bytes, Unit::Utf16];

/// Any of BioC's elements.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Part {
    id: Option<Value>,
    infons: BTreeMap<String, Value>,
    offset: usize,
    text: Option<String>,
    #[serde(alias = "documents")]
    passages: Vec<Part>,
    sentences: Vec<Part>,
    annotations: Vec<Part>,
    relations: Vec<Part>,
    locations: Vec<Location>,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Location {
    offset: usize,
    length: usize,
}

#[derive(Deserialize)]
struct Node {
    refid: String,
    #[serde(default)]
    role: String,
}

impl Part {
    fn from_xml(element: &Element) -> Self {
        let named = |name| element.elements().filter(move |child| child.name == name);
        let parts = |name| named(name).map(Self::from_xml).collect();
        let text_of = |name| element.child(name).map(Element::text);
        let number = |written: &str| written.trim().parse().unwrap_or(0);
        let location =
            |it: &Element| Location { offset: number(it.attribute("offset")), length: number(it.attribute("length")) };
        Self {
            id: Some(text_of("id").as_deref().unwrap_or(element.attribute("id")).trim().into()),
            infons: named("infon").map(|infon| (infon.attribute("key").into(), infon.text().into())).collect(),
            offset: number(&text_of("offset").unwrap_or_default()),
            text: text_of("text"),
            passages: parts("passage"),
            sentences: parts("sentence"),
            annotations: parts("annotation"),
            relations: parts("relation"),
            locations: named("location").map(location).collect(),
            nodes: named("node")
                .map(|it| Node { refid: it.attribute("refid").into(), role: it.attribute("role").into() })
                .collect(),
        }
    }

    fn name(&self) -> String {
        self.id.as_ref().map(json::name).unwrap_or_default()
    }

    fn infon(&self, keys: &[&str]) -> Option<String> {
        keys.iter().find_map(|key| self.infons.get(*key).filter(|value| !value.is_null())).map(json::name)
    }

    /// Only Longarc's own: other tools give scores to marks that people made.
    fn score(&self) -> Option<f32> {
        self.infon(&["suggested"])?.parse().ok()
    }
}

fn read(source: &Source, losses: &mut Losses) -> Result<Vec<Annotated>, FormatError> {
    if !source.sample.is_null() {
        let drafts = |collection: Part, id: String, losses: &mut Losses| -> Vec<Draft> {
            collection.passages.iter().map(|document| draft(document, &id, losses)).collect()
        };
        return json::read(source, &UNITS, losses, drafts);
    }
    let root = Element::from_xml(source.content)?;
    let finished = |document| draft(&Part::from_xml(document), source.stem, losses).finish(&UNITS, losses).transpose();
    root.all(&["document"]).filter_map(finished).collect()
}

fn draft(document: &Part, fallback_id: &str, losses: &mut Losses) -> Draft {
    let id = document.name();
    let mut draft = Draft::new(if id.is_empty() { fallback_id } else { &id }, "");
    let inner = document.passages.iter().flat_map(|passage| [passage].into_iter().chain(&passage.sentences));
    let parts: Vec<&Part> = [document].into_iter().chain(inner).collect();

    // Each piece's offset in the file, and the code point at which it starts here.
    let (mut starts, mut length) = (BTreeMap::new(), 0);
    let mut reached = None;
    for (part, text) in parts.iter().filter_map(|part| Some((part, part.text.as_ref()?))) {
        if text.is_empty() || reached.is_some() && starts.contains_key(&part.offset) && part.offset > 0 {
            continue;
        }
        let gap = reached.map_or(0, |end| part.offset.checked_sub(end).filter(|&gap| gap <= MOST_PADDING).unwrap_or(1));
        draft.text.extend([padding(gap).as_str(), text]);
        starts.entry(part.offset).or_insert(length + gap);
        length += gap + text.chars().count();
        reached = Some(part.offset.saturating_add(text.chars().count()));
        if part.infon(&["type"]).is_some_and(|kind| kind == "title" || kind == "front") {
            draft.about.title.get_or_insert_with(|| text.trim().into());
        }
    }

    for annotation in parts.iter().flat_map(|part| &part.annotations) {
        let first = annotation.locations.iter().map(|location| location.offset).min().unwrap_or(0);
        let (&offset, &base) = starts.range(..=first).next_back().unwrap_or((&0, &usize::MAX));
        let range = |it: &Location| (it.offset - offset, (it.offset - offset).saturating_add(it.length));
        let span = StatedSpan {
            key: annotation.name(),
            label: annotation.infon(&["type"]).unwrap_or_default(),
            base,
            ranges: annotation.locations.iter().map(range).collect(),
            quote: annotation.text.clone(),
            score: annotation.score(),
            group: annotation.infon(&["group"]),
            concepts: Vec::new(),
        };
        draft
            .spans
            .push(span.of_concepts(&annotation.infon(&["identifier", "Identifier", "MESH"]).unwrap_or_default()));
    }
    for relation in parts.iter().flat_map(|part| &part.relations) {
        match link(relation) {
            Some(link) => draft.links.push(link),
            None => losses.add("Relations left out, as they do not have two ends", relation.name()),
        }
    }
    draft
}

fn link(relation: &Part) -> Option<Link> {
    let label = relation.infon(&["type", "relation", "relation type"]).unwrap_or_default();
    let is_tail =
        |node: &Node| regex!(r"(?i)^(tail|target|to|object|dependent|(arg|role|entity)2)$").is_match(&node.role);
    let (head, tail, joins) = match relation.nodes.as_slice() {
        [] => (relation.infon(&["entity1", "Chemical"])?, relation.infon(&["entity2", "Disease"])?, Joins::Concepts),
        [first, second] => {
            let (head, tail) = if is_tail(first) && !is_tail(second) { (second, first) } else { (first, second) };
            let is_of_entities = relation.infon(&["level"]).is_some_and(|level| level == "entity");
            (head.refid.clone(), tail.refid.clone(), if is_of_entities { Joins::Entities } else { Joins::Mentions })
        }
        _ => return None,
    };
    Some(Link { head, tail, label, score: relation.score(), joins })
}
