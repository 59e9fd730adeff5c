//! What the union of two logs needs beside their events, so that it means what both meant. There is no I/O here.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use longarc_store::{
    ActionId,
    log::{Event, Log, State, Subject, Value, derived_id},
    omissions::{Side, omissions},
};
use longarc_text::ContentHash;

/// One text in the place of another.
pub struct Replacement {
    pub event: Event,
    pub old: ContentHash,
    pub new: ContentHash,
    /// The action that the carried decisions are part of, if the new text was a paper before.
    pub undone_with: Option<ActionId>,
}

pub fn is_dispute(live: &[Value]) -> bool {
    live == [Value::Accepted, Value::Rejected]
}

/// Each comes after those that lead to its old text. Those that lead in a circle are left out.
pub fn replacements(log: &Log) -> Vec<Replacement> {
    let papers = log.subjects().filter(|subject| matches!(subject, Subject::Paper(_)));
    let replacement = |event: &Event| {
        let Some(Value::Replaced(new)) = event.value.clone() else { return None };
        let is_fresh = log.history(&Subject::Paper(new.clone())).iter().any(|other| other.action == event.action);
        let undone_with = (!is_fresh).then_some(ActionId(event.action));
        Some(Replacement { old: event.subject.paper()?.clone(), new, undone_with, event: event.clone() })
    };
    let mut waiting: Vec<Replacement> = papers.flat_map(|paper| log.live(paper)).filter_map(replacement).collect();
    waiting.sort_by_key(|replacement| replacement.event.id);
    let mut ordered = Vec::new();
    loop {
        let awaited: HashSet<ContentHash> = waiting.iter().map(|replacement| replacement.new.clone()).collect();
        let before = ordered.len();
        ordered.extend(waiting.extract_if(.., |replacement| !awaited.contains(&replacement.old)));
        if ordered.len() == before {
            return ordered;
        }
    }
}

pub fn present(state: &State) -> impl Iterator<Item = &ContentHash> {
    state.iter().filter(|(_, live)| **live == [Value::Present]).filter_map(|(subject, _)| subject.paper())
}

/// The papers that either side has, each under its latest text. Colleagues remove those that are not their share, so a
/// merge removes none.
pub fn kept_papers(sides: [&State; 2], replacements: &[Replacement]) -> BTreeSet<ContentHash> {
    let mut papers: BTreeSet<ContentHash> = sides.into_iter().flat_map(present).cloned().collect();
    let mut replaced = BTreeSet::new();
    for Replacement { old, new, .. } in replacements {
        if papers.remove(old) || replaced.contains(old) {
            papers.insert(new.clone());
            replaced.insert(old);
        }
    }
    papers
}

/// Events that record what each side said by silence, or by changing a label that the other left alone.
pub fn implied(ours: &[Event], theirs: &[Event], replacements: &[Replacement]) -> Vec<Event> {
    let [our_ids, their_ids] = [ours, theirs].map(|events| events.iter().map(|event| event.id).collect::<HashSet<_>>());
    let is_shared = |event: &Event| our_ids.contains(&event.id) && their_ids.contains(&event.id);
    let replaced: HashSet<&ContentHash> = replacements.iter().map(|replacement| &replacement.old).collect();
    let [ours, theirs] = [ours, theirs].map(|events| Side::new(Log::new(events)));

    let mut events = omissions(&ours, &theirs, |finishing, accepted| !is_shared(finishing) && !is_shared(accepted));
    events.retain(|event| event.subject.paper().is_some_and(|paper| !replaced.contains(paper)));
    events.extend(outgrown_labels(&ours, &theirs).chain(outgrown_labels(&theirs, &ours)));
    events
}

/// Projects that were started apart have equal labels from different events. A change to one is a change to both.
fn outgrown_labels(idle: &Side, busy: &Side) -> impl Iterator<Item = Event> {
    let is_label = |event: &&&Event| matches!(event.subject, Subject::EntityLabel(_) | Subject::RelationLabel(_));
    let untouched = idle.live.iter().filter(is_label).filter(|event| event.supersedes.is_empty());
    untouched.filter_map(|first| {
        let is_twin = |event: &Event| event.id != first.id && event.value == first.value;
        let live = busy.log.live(&first.subject);
        let change = live.iter().min_by_key(|event| event.id)?;
        let is_outgrown =
            busy.log.in_force(&first.subject).any(is_twin) && live.iter().all(|it| it.value != first.value);
        is_outgrown.then(|| Event {
            id: derived_id(change.id, first.id),
            value: None,
            supersedes: vec![first.id],
            ..(*change).clone()
        })
    })
}

/// The number of decisions on marks among `events`, by author.
pub fn decisions_by_author(events: &[Event], log: &Log) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for event in events.iter().filter(|event| matches!(event.value, Some(Value::Accepted | Value::Rejected))) {
        if log.live(&event.subject).iter().any(|live| live.id == event.id) {
            *counts.entry(event.author.clone()).or_default() += 1;
        }
    }
    counts
}
