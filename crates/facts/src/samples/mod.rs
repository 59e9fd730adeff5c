//! Samples: what each is made of, how it was treated, and which facts are its own.

mod drafts;
mod edits;
mod grid;
mod sources;
mod suggestions;

use std::collections::BTreeMap;

use longarc_text::{Annotated, BlockKind, ContentHash, Schema};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::{
    drafts::{ColumnRole, TableDraft},
    edits::{SampleEdit, TypedValue},
};
use crate::{
    Decisions, Elements, Fact, Origin, Quantity,
    fact::{Condition, Owner},
    labels::MATERIAL,
    names::{Name, is_generic, spelling},
    paper::{Reader, anchors, only},
    said::{Card, Said, Sourced, Topic, Treatment},
};

/// A confirmed card, with all that it takes over from those it derives from.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sample {
    pub id: String,
    pub card: Card,
    /// Its material or, without one, its name.
    pub material: Name,
    pub elements: Elements,
    /// One for each part of the composition.
    pub amounts: Vec<Option<Quantity>>,
    /// Those of all its steps.
    pub conditions: Vec<Condition>,
}

/// All that the Samples screen shows of a paper.
#[derive(Debug, Serialize, TS)]
pub struct PaperSamples {
    pub cards: Vec<ShownCard>,
    /// Every step that is marked in the paper, to choose from.
    pub steps: Vec<Treatment>,
    pub tables: Vec<TableDraft>,
    pub captions: Vec<Sourced>,
}

#[derive(Debug, Serialize, TS)]
pub struct ShownCard {
    pub id: String,
    pub card: Card,
    pub is_confirmed: bool,
    /// People who worked apart saved different cards. Saving it settles that.
    pub is_disputed: bool,
}

impl PaperSamples {
    pub fn new(annotated: &Annotated, schema: &Schema, decisions: &Decisions) -> Self {
        let (reader, document) = (Reader::new(annotated, schema), &annotated.document);
        let shown = |(id, card): (&str, &Card)| {
            let is_disputed = decisions.said[&Topic::Sample(id.into())].len() > 1;
            ShownCard { id: id.into(), card: card.clone(), is_confirmed: true, is_disputed }
        };
        let mut cards: Vec<ShownCard> = cards(decisions).into_iter().map(shown).collect();
        cards.sort_by(|one, other| one.card.name.text.cmp(&other.card.name.text));
        let is_new = |(id, card): &(String, Card)| {
            let is_settled = decisions.said.get(&Topic::Sample(id.clone())).is_some_and(|live| !live.is_empty());
            !is_settled && !cards.iter().any(|known| known.card.goes_by(&card.name.text))
        };
        let suggested: Vec<_> = suggestions::cards(&reader, annotated).into_iter().filter(is_new).collect();
        cards.extend(suggested.into_iter().map(|(id, card)| ShownCard {
            id,
            card,
            is_confirmed: false,
            is_disputed: false,
        }));
        let main = cards.first().map_or("", |shown| &shown.card.name.text);
        let captions = document.blocks().iter().filter(|block| block.kind == BlockKind::Caption);
        Self {
            steps: suggestions::steps(&reader, annotated.marks.mentions()),
            tables: grid::tables(document)
                .map(|(caption, cells)| TableDraft::guess(caption, cells, None, main))
                .collect(),
            captions: captions.map(|block| Sourced::new(document.text().slice(block.span), Some(block.span))).collect(),
            cards,
        }
    }
}

impl Sample {
    pub fn composition(&self) -> String {
        self.card
            .composition
            .iter()
            .map(|share| format!("{} {}", share.of, share.amount.text))
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn treatment(&self) -> String {
        self.card.steps.iter().map(Treatment::text).collect::<Vec<_>>().join(" → ")
    }
}

impl Treatment {
    pub(crate) fn text(&self) -> String {
        let conditions: Vec<&str> = self.conditions.iter().map(|condition| condition.text.as_str()).collect();
        if conditions.is_empty() {
            self.name.text.clone()
        } else {
            format!("{} ({})", self.name.text, conditions.join(", "))
        }
    }
}

impl Card {
    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name.text).chain(&self.aliases)
    }

    fn goes_by(&self, name: &str) -> bool {
        let name = spelling(name);
        self.names().any(|own| spelling(own) == name)
    }
}

/// Two people who name a sample alike have one sample.
fn id_for(name: &str) -> String {
    spelling(name)
}

fn cards(decisions: &Decisions) -> BTreeMap<&str, &Card> {
    let cards = decisions.standing().filter_map(|said| match said {
        (Topic::Sample(id), Said::Card(card)) => Some((id.as_str(), card)),
        _ => None,
    });
    cards.collect()
}

/// A card and those that it derives from, nearest first. Merged logs can hold a circle, which is cut.
fn lineage<'a>(cards: &BTreeMap<&'a str, &'a Card>, id: &'a str) -> Vec<(&'a str, &'a Card)> {
    let (mut line, mut next) = (Vec::<(&str, &Card)>::new(), Some(id));
    while let Some((&id, &card)) = next.and_then(|id| cards.get_key_value(id))
        && line.iter().all(|(seen, _)| *seen != id)
    {
        line.push((id, card));
        next = card.parent.as_deref();
    }
    line
}

pub fn confirmed(paper: &ContentHash, decisions: &Decisions) -> Vec<Sample> {
    let cards = cards(decisions);
    let sample = |(&id, &own): (&&str, &&Card)| {
        let mut card = Card { composition: Vec::new(), steps: Vec::new(), ..own.clone() };
        for (_, earlier) in lineage(&cards, id).into_iter().rev() {
            if !earlier.material.text.is_empty() {
                card.material = earlier.material.clone();
            }
            card.composition.retain(|share| earlier.composition.iter().all(|newer| newer.of != share.of));
            card.composition.extend(earlier.composition.iter().cloned());
            card.steps.extend(earlier.steps.iter().cloned());
        }
        let material = if card.material.text.is_empty() { &card.name.text } else { &card.material.text };
        let amounts: Vec<_> = card.composition.iter().map(|share| only(&share.amount.text)).collect();
        let present = card
            .composition
            .iter()
            .zip(&amounts)
            .filter(|(_, amount)| amount.as_ref().is_none_or(|it| it.middle() > 0.));
        let conditions = card.steps.iter().flat_map(|step| {
            let condition =
                |it: &Sourced| Condition::new(Some(&step.name.text), None, &it.text, only(&it.text), it.source);
            step.conditions.iter().map(condition)
        });
        Sample {
            id: id.into(),
            elements: present.fold(Elements::of(material), |elements, (share, _)| elements | Elements::of(&share.of)),
            material: Name::new(MATERIAL, material, paper),
            conditions: conditions.collect(),
            amounts,
            card,
        }
    };
    cards.iter().map(sample).collect()
}

/// Gives each value the sample that the user chose, or else the one that it most likely belongs to.
pub fn assign(reader: &Reader, decisions: &Decisions, samples: &[Sample], facts: &mut [Fact]) {
    if samples.is_empty() {
        return;
    }
    let text = reader.document.text().as_str();
    let is_treated = |sample: &Sample| !sample.card.steps.is_empty();
    let main = (0..samples.len())
        .max_by_key(|&index| (text.matches(&*samples[index].material.text).count(), is_treated(&samples[index])));
    for fact in facts.iter_mut().filter(|fact| fact.relation.is_none()) {
        let (chosen, is_agreed) = match decisions.about(&anchors(fact), Topic::Owner) {
            Some((_, [Said::Owner(id), others @ ..])) => (Some(id.as_ref()), others.is_empty()),
            _ => (fact.entry.as_ref().and_then(|entry| entry.sample.as_ref().map(Some)), true),
        };
        let sample = match chosen {
            Some(id) => samples.iter().position(|sample| Some(&sample.id) == id),
            None => infer(reader, samples, main, fact),
        };
        fact.sample = sample.map(|sample| Owner { sample, is_confirmed: chosen.is_some() && is_agreed });
    }
}

fn infer(reader: &Reader, samples: &[Sample], main: Option<usize>, fact: &Fact) -> Option<usize> {
    if fact.origin == Origin::Cited {
        return None;
    }
    let sole = |fits: &dyn Fn(&Sample) -> bool| {
        let mut fitting = (0..samples.len()).filter(|&index| fits(&samples[index]));
        fitting.next().filter(|_| fitting.next().is_none())
    };
    let material = fact.material.as_ref().filter(|name| !is_generic(&name.text));
    let is_of_material = |sample: &Sample| material.is_none_or(|name| name.key == sample.material.key);
    let named_in = |words: &str| {
        let is_named = |sample: &Sample| sample.card.names().any(|name| sources::has_word(words, name));
        // A sample that is named for its material says no more than that material does.
        let is_distinct = |sample: &Sample| *sample.material.text != sample.card.name.text;
        sole(&|sample| is_of_material(sample) && is_named(sample) && is_distinct(sample))
            .or_else(|| sole(&|sample| is_of_material(sample) && is_named(sample)))
    };
    let of_main = || sole(&|sample| main.is_some_and(|main| sample.material.key == samples[main].material.key));
    named_in(&fact.sentence())
        .or_else(|| material.and_then(|name| sole(&|sample| sample.card.goes_by(&name.text))))
        .or_else(|| named_in(reader.heading(fact.place?)))
        .or_else(|| if material.is_some() { sole(&is_of_material) } else { of_main() })
}
