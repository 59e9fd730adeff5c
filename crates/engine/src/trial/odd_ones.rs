//! Decisions that go against the user's own on the same words elsewhere. A model cannot doubt these once it has
//! trained on them, since it learns each correction by heart.

use std::collections::{BTreeMap, HashSet};

use longarc_text::{LabelId, Mark, Mention, Schema, normalised};

use super::{
    Sample,
    findings::{Case, label_name},
};

/// The usual label must be so many times as common as all else together.
const MAJORITY: usize = 4;

/// One place where some words were decided on.
#[derive(Default)]
struct Place<'a> {
    accepted: Vec<&'a LabelId>,
    rejected: Vec<&'a LabelId>,
}

pub fn cases<'a>(samples: &'a [Sample], schema: &Schema) -> Vec<Case<'a>> {
    let mut phrases = BTreeMap::<String, BTreeMap<_, Place>>::new();
    for (index, sample) in samples.iter().enumerate() {
        let rejected = sample.known.rejected.iter().filter_map(|mark| match mark {
            Mark::Mention(mention) => Some((mention, false)),
            Mark::Relation(_) => None,
        });
        for (mention, is_accepted) in sample.known.marks.mentions().map(|mention| (mention, true)).chain(rejected) {
            let places = phrases.entry(normalised(sample.quote(mention.span))).or_default();
            let place = places.entry((index, mention.span)).or_default();
            if is_accepted { &mut place.accepted } else { &mut place.rejected }.push(&mention.label);
        }
    }
    let mut cases = Vec::new();
    for places in phrases.values() {
        let with = |label| places.values().filter(|place| place.accepted.contains(&label)).count();
        let labels: HashSet<&LabelId> = places.values().flat_map(|place| place.accepted.iter().copied()).collect();
        let Some((count, usual)) = labels.into_iter().map(|label| (with(label), label)).max() else { continue };
        let odd = places.iter().filter(|(_, place)| !place.accepted.contains(&usual));
        for (&(index, span), place) in odd.filter(|_| count >= MAJORITY * (places.len() - count)) {
            let mark = |label: &LabelId| Mark::Mention(Mention { span, label: label.clone() });
            let usual_name = label_name(schema, &mark(usual));
            let (title, mark) = match place.accepted.first() {
                Some(own) => {
                    (format!("Marked {}, but looks like {usual_name}", label_name(schema, &mark(own))), mark(own))
                }
                None if place.rejected.contains(&usual) => {
                    (format!("Rejected, but looks like {usual_name}"), mark(usual))
                }
                None => continue,
            };
            cases.push(Case {
                title,
                sample: &samples[index],
                mark,
                note: Some(format!("{usual_name} in {count} other places")),
            });
        }
    }
    cases
}
