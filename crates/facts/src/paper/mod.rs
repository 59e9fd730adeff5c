//! One paper's facts: its marks, joined, and overlaid with what people said about them.

mod origin;
mod reader;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use longarc_text::{Annotated, ContentHash, Mention, Relation, Schema};
use serde::{Deserialize, Serialize};

pub(crate) use self::{origin::cites, reader::Reader};
use crate::{
    Elements, Fact, Joined, Quantity, Standing, by_count,
    fact::Condition,
    join,
    labels::{MATERIAL, PROCESS, PROPERTY, VALUE},
    names::{Key, Name, label_of, process_noun},
    quantities, quantities_at,
    said::{Anchor, Correction, Entry, Said, Topic},
    samples::{Sample, assign, confirmed},
};

/// What the log says about a paper, apart from its marks.
#[derive(Default)]
pub struct Decisions {
    /// Several values are a dispute, in which the first stands.
    pub said: BTreeMap<Topic, Vec<Said>>,
    pub said_by: HashMap<Topic, BTreeSet<String>>,
    pub accepted_by: HashMap<Relation, BTreeSet<String>>,
}

impl Decisions {
    pub(crate) fn standing(&self) -> impl Iterator<Item = (&Topic, &Said)> {
        self.said.iter().filter_map(|(topic, live)| Some((topic, live.first()?)))
    }

    /// A value may have come to be shared, or ceased to be, since something was said about it.
    pub(crate) fn about(&self, anchors: &[Anchor], topic: fn(Anchor) -> Topic) -> Option<(&Topic, &[Said])> {
        let mut found = anchors.iter().filter_map(|anchor| self.said.get_key_value(&topic(anchor.clone())));
        found.find(|(_, live)| !live.is_empty()).map(|(topic, live)| (topic, live.as_slice()))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct PaperFacts {
    pub id: ContentHash,
    pub title: String,
    pub doi: Option<String>,
    pub year: Option<u16>,
    pub facts: Box<[Fact]>,
    pub(crate) samples: Vec<Sample>,
    pub(crate) names: Vec<Used>,
    pub(crate) aliases: BTreeSet<(Key, Key)>,
    /// The spot checks: of which model, and whether the row was right.
    pub(crate) judged: Vec<(Option<ContentHash>, bool)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Used {
    pub name: Name,
    pub count: usize,
    pub elements: Elements,
}

impl PaperFacts {
    /// Marks with a score are suggestions, and all others count as checked.
    pub fn new(annotated: &Annotated, schema: &Schema, decisions: &Decisions) -> Self {
        let reader = Reader::new(annotated, schema);
        let samples = confirmed(&reader.paper, decisions);
        let mut facts = value_facts(&reader, annotated, decisions);
        let relations = reader.relation_facts(annotated, &facts);
        let entries = decisions.standing().filter_map(|said| match said {
            (Topic::Entry(id), Said::Entry(entry)) => Some(entry_fact(&reader, id, entry)),
            _ => None,
        });
        facts.extend(entries.chain(relations));
        for fact in &mut facts {
            overlay(fact, &reader.paper, decisions);
        }
        assign(&reader, decisions, &samples, &mut facts);

        let named = facts.iter().flat_map(|fact| {
            let ends = fact.relation.iter().flat_map(|relation| [&relation.head, &relation.tail]);
            let parts = fact.material.iter().chain(&fact.property).chain(&fact.processes);
            parts.filter(|_| fact.relation.is_none()).chain(ends).filter(|name| label_of(&name.key) != VALUE)
        });
        let used =
            |(name, count): (&Name, usize)| Used { name: name.clone(), count, elements: Elements::of(&name.text) };
        let judged = decisions.standing().filter_map(|(_, said)| match said {
            Said::Judged { is_right, model } => Some((model.clone(), *is_right)),
            _ => None,
        });
        let about = annotated.document.about();
        Self {
            title: about.title.clone().unwrap_or(annotated.id.clone()),
            doi: about.doi.clone(),
            year: about.year,
            names: by_count(named.chain(samples.iter().map(|sample| &sample.material))).into_iter().map(used).collect(),
            judged: judged.collect(),
            id: reader.paper,
            aliases: reader.aliases,
            facts: facts.into(),
            samples,
        }
    }
}

/// A fact's anchor, and the one that it would have if its value were shared, or were not.
pub(crate) fn anchors(fact: &Fact) -> Vec<Anchor> {
    let Anchor::Value { value, item, material } = fact.anchor else { return vec![fact.anchor.clone()] };
    let own = || fact.core().into_iter().find(|mark| mark.head.label.as_str() == MATERIAL).map(|mark| mark.head.span);
    vec![fact.anchor.clone(), Anchor::Value { value, item, material: if material.is_some() { None } else { own() } }]
}

fn value_facts<'a>(reader: &Reader<'a>, annotated: &'a Annotated, decisions: &Decisions) -> Vec<Fact> {
    let text = annotated.document.text();
    let rows = join(text, &annotated.marks);
    let sharing = rows.chunk_by(|one, other| (one.value, one.item) == (other.value, other.item));
    let facts = sharing.flat_map(|rows| {
        rows.iter().map(|row| {
            let material = row.material().filter(|_| rows.len() > 1).map(|material| material.span);
            reader.value_fact(Anchor::Value { value: row.value.span, item: row.item, material }, row.clone())
        })
    });
    let mut facts: Vec<Fact> = facts.collect();

    // A corrected value keeps its row when the model no longer links it as it did.
    let joined: HashSet<Anchor> = facts.iter().flat_map(anchors).collect();
    let values = annotated.marks.mentions().filter(|mention| mention.label.as_str() == VALUE);
    let values: HashMap<_, &Mention> = values.map(|mention| (mention.span, mention)).collect();
    for (topic, _) in decisions.standing() {
        if let Topic::Correction(anchor @ Anchor::Value { value, item, .. }) = topic
            && let Some(value) = values.get(value).filter(|_| !joined.contains(anchor))
        {
            let (item, quantity) = (*item, quantities_at(text, value.span).into_iter().nth(*item));
            let row = Joined { value, item, quantity, of_property: None, of_material: None, conditions: Vec::new() };
            facts.push(reader.value_fact(anchor.clone(), row));
        }
    }
    facts
}

fn entry_fact(reader: &Reader, id: &str, entry: &Entry) -> Fact {
    let mut fact = Fact::blank(Anchor::Entry(id.into()));
    if let Some(source) = entry.source {
        reader.place(&mut fact, source, &[]);
    }
    let condition = |(called, printed): &(Option<String>, String)| {
        let mut condition = Condition::new(None, called.as_deref(), printed, only(printed), entry.source);
        // A heading such as "Ageing time" says more than the unit does.
        condition.name = called.as_ref().map_or(condition.name, |called| process_noun(called).to_lowercase());
        condition
    };
    Fact {
        property: Some(Name::new(PROPERTY, &entry.property, &reader.paper)),
        printed: Some(entry.value.clone()),
        quantity: only(&entry.value),
        conditions: entry.conditions.iter().map(condition).collect(),
        origin: entry.origin,
        entry: Some(Box::new(entry.clone())),
        page: entry.page.or(fact.page),
        ..fact
    }
}

/// The quantity in a phrase that is not a list.
pub(crate) fn only(phrase: &str) -> Option<Quantity> {
    <[_; 1]>::try_from(quantities(phrase)).ok().map(|[quantity]| quantity)
}

fn overlay(fact: &mut Fact, paper: &ContentHash, decisions: &Decisions) {
    let (anchors, core) = (anchors(fact), fact.core());
    let mut is_disputed = false;
    let mut hear = |fact: &mut Fact, topic: &Topic| {
        fact.checked_by.extend(decisions.said_by.get(topic).into_iter().flatten().cloned());
        is_disputed |= decisions.said.get(topic).is_some_and(|live| live.len() > 1);
    };
    if let Anchor::Entry(id) = fact.anchor.clone() {
        hear(fact, &Topic::Entry(id));
    }
    if let Some((topic, [Said::Correction(correction), ..])) = decisions.about(&anchors, Topic::Correction) {
        hear(fact, topic);
        correct(fact, correction, paper);
    }
    let own = Topic::Column(fact.anchor.clone(), String::new())..;
    for (topic, live) in decisions.said.range(own) {
        match (topic, live.first()) {
            (Topic::Column(anchor, _), _) if *anchor != fact.anchor => break,
            (Topic::Column(_, column), Some(Said::Text(text))) => {
                drop(fact.own_columns.insert(column.clone(), text.clone()))
            }
            (Topic::Column(..), _) => {}
            _ => break,
        }
    }
    let scores = fact.marks.iter().filter_map(|link| link.score);
    let (open, confidence) = (scores.clone().count(), scores.reduce(f32::min));
    let accepted = fact.marks.iter().filter_map(|link| decisions.accepted_by.get(&link.mark));
    fact.checked_by.extend(accepted.flatten().cloned());
    let rejection = decisions.about(&anchors, Topic::Rejection);
    let is_wrong = rejection.is_some_and(|(_, live)| {
        live.iter().any(|said| matches!(said, Said::Wrong(wrong) if *wrong == core || *wrong == fact.core()))
    });
    fact.confidence = confidence;
    fact.standing = match open {
        _ if is_wrong => Standing::Rejected,
        _ if is_disputed => Standing::Disputed,
        0 => Standing::Checked,
        _ if open < fact.marks.len() || fact.correction.is_some() => Standing::PartlyChecked,
        _ => Standing::Suggested,
    };
}

/// The links of a part that was replaced no longer stand behind the fact.
pub(crate) fn correct(fact: &mut Fact, correction: &Correction, paper: &ContentHash) {
    let touches = |mark: &Relation, label: &str| [&mark.head, &mark.tail].iter().any(|end| end.label.as_str() == label);
    if let Some(material) = &correction.material {
        let of_steps: HashSet<_> = fact
            .marks
            .iter()
            .filter(|link| link.mark.head.label.as_str() == PROCESS)
            .map(|link| link.mark.tail.span)
            .collect();
        fact.conditions.retain(|condition| condition.source.is_none_or(|source| !of_steps.contains(&source)));
        fact.marks.retain(|link| !touches(&link.mark, MATERIAL) && !touches(&link.mark, PROCESS));
        (fact.material, fact.form, fact.processes) = (Some(Name::new(MATERIAL, material, paper)), None, Vec::new());
    }
    if let Some(property) = &correction.property {
        fact.marks.retain(|link| !touches(&link.mark, PROPERTY));
        (fact.property, fact.technique) = (Some(Name::new(PROPERTY, property, paper)), None);
    }
    if let Some(value) = &correction.value {
        (fact.quantity, fact.is_doubtful) = (only(value), false);
    }
    fact.origin = correction.origin.unwrap_or(fact.origin);
    fact.correction = Some(correction.clone().into());
}
