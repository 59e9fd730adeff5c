//! Cards from the marks.

use std::collections::HashSet;

use longarc_text::{Annotated, Mention};

use super::id_for;
use crate::{
    by_count,
    labels::{ACTS_ON, MATERIAL, PROCESS, PRODUCES, REACHES, UNDER},
    names::{Name, element, is_generic, process_noun},
    paper::{Reader, only},
    said::{Card, Share, Sourced, Treatment},
};

const MOST_CARDS: usize = 4;

/// A card for the paper's main material, and for others that are treated or measured.
pub fn cards<'a>(reader: &Reader<'a>, annotated: &'a Annotated) -> Vec<(String, Card)> {
    let mut materials: Vec<&Mention> = annotated.marks.mentions().filter(|it| it.label.as_str() == MATERIAL).collect();
    materials.sort();
    let named: Vec<(Name, &Mention)> = materials.into_iter().map(|mention| (reader.name(mention), mention)).collect();
    let links = &reader.links;
    let treatments =
        |mention: &'a Mention| [ACTS_ON, PRODUCES].into_iter().flat_map(move |label| links.to(mention, label));
    // An element is more often part of a recipe than a sample, and a title says what a paper is about.
    let title = annotated.document.about().title.as_deref().unwrap_or_default();
    let mut ranked = by_count(named.iter().map(|(name, _)| name).filter(|name| !is_generic(&name.text)));
    ranked.sort_by_key(|(name, _)| (!title.contains(&*name.text), element(&name.text).is_some()));

    let mut cards = Vec::new();
    for (name, _) in ranked {
        let is_main = cards.is_empty();
        let own = named.iter().filter(|(other, _)| other.key == name.key || is_main && is_generic(&other.text));
        let own: Vec<&Mention> = own.map(|(_, mention)| *mention).collect();
        let mut processes: Vec<&Mention> =
            own.iter().flat_map(|mention| treatments(mention)).map(|link| &link.mark.head).collect();
        let is_measured = own.iter().any(|mention| !links.from(mention, REACHES).is_empty());
        if is_main {
            let is_loose =
                |process: &&'a Mention| [ACTS_ON, PRODUCES].iter().all(|label| links.from(process, label).is_empty());
            processes.extend(annotated.marks.mentions().filter(is_loose));
        }
        let mut steps = steps(reader, processes.into_iter());
        steps.retain(|step| !step.conditions.is_empty());
        if is_main || (element(&name.text).is_none() && (is_measured || !steps.is_empty())) {
            let source = own.iter().find(|mention| reader.words(mention) == &*name.text).map(|mention| mention.span);
            let material = Sourced::new(&name.text, source);
            let composition = if is_main { shares(reader, &named) } else { Vec::new() };
            cards.push((
                id_for(&name.text),
                Card { name: material.clone(), material, composition, steps, ..Card::default() },
            ));
        }
        if cards.len() == MOST_CARDS {
            break;
        }
    }
    cards
}

/// The processes among some mentions, in the order of the text, each once.
pub fn steps<'a>(reader: &Reader<'a>, mentions: impl Iterator<Item = &'a Mention>) -> Vec<Treatment> {
    let mut processes: Vec<&Mention> = mentions.filter(|mention| mention.label.as_str() == PROCESS).collect();
    processes.sort();
    let sourced = |mention: &Mention| Sourced::new(reader.words(mention), Some(mention.span));
    let steps = processes.into_iter().map(|process| {
        let conditions = reader.links.from(process, UNDER).iter().map(|link| sourced(&link.mark.tail)).collect();
        Treatment { name: sourced(process), conditions }
    });
    let mut seen = HashSet::new();
    let gist = |step: &Treatment| {
        (process_noun(&step.name.text), step.conditions.iter().map(|it| it.text.clone()).collect::<Vec<_>>())
    };
    steps.filter(|step| seen.insert(gist(step))).collect()
}

/// The first amount that each element reaches, as in "0.5 wt% Mg".
fn shares<'a>(reader: &Reader<'a>, materials: &[(Name, &'a Mention)]) -> Vec<Share> {
    let mut shares: Vec<Share> = Vec::new();
    for (name, mention) in materials {
        let is_share =
            |value: &&Mention| only(reader.words(value)).is_some_and(|amount| amount.unit.dimension.ends_with("t%"));
        let value = reader.links.from(mention, REACHES).iter().map(|link| &link.mark.tail).find(is_share);
        if let (Some((_, symbol)), Some(value)) = (element(&name.text), value)
            && shares.iter().all(|share| share.of != symbol)
        {
            shares.push(Share { of: symbol.into(), amount: Sourced::new(reader.words(value), Some(value.span)) });
        }
    }
    shares
}
