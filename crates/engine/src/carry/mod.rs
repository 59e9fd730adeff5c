//! Carries what the log says about one text over to another text of the same paper. There is no I/O here.
//!
//! Each event gets a copy, with its author and its place in the subject's history. The copy's id follows from the
//! original's, so colleagues who carry the same event make the same copy.

mod alignment;
pub mod glyphs;
#[cfg(test)]
mod tests;

use std::{collections::HashSet, sync::Arc};

use longarc_store::{
    ActionId,
    log::{Event, Log, Subject, Value, derived_id},
};
use longarc_text::{ContentHash, Document, Mark, Span};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

use self::alignment::Alignment;
use crate::wire::Unplaced;

pub struct Carrier {
    old: Arc<Document>,
    ids: [ContentHash; 2],
    alignment: Alignment,
    new_passages: Vec<Span>,
}

pub struct Load {
    pub events: Vec<Event>,
    /// The number of decisions that found their place.
    pub placed: usize,
    pub unplaced: Vec<Unplaced>,
}

impl Carrier {
    pub fn new(old: Arc<Document>, new: &Document) -> Self {
        let new_passages = new.blocks().iter().map(|block| block.span).collect();
        Self { ids: [old.hash(), new.hash()], alignment: Alignment::new(old.text(), new.text()), old, new_passages }
    }

    /// A copy is undone with its original, unless it is made part of `action`.
    pub fn carry(&self, history: &[Event], action: Option<ActionId>) -> Load {
        let log = Log::new(history);
        let mut state = log.state();
        state.retain(|subject, _| !matches!(subject, Subject::Paper(_)));
        let is_lost = |(subject, live): &(&Subject, &Vec<Value>)| {
            live.contains(&Value::Accepted) && self.moved(*subject, None).is_none()
        };
        let holes: Vec<Span> = state.iter().filter(is_lost).flat_map(|(subject, _)| spans_in(subject)).collect();

        let mut load = Load { events: Vec::new(), placed: 0, unplaced: Vec::new() };
        for (subject, live) in &state {
            let passage = if let Subject::Passage(_, passage) = subject { Some(*passage) } else { None };
            // A passage that lost a mark must be finished again, or the mark would be taught as wrong.
            let is_whole = passage.is_none_or(|passage| !holes.iter().any(|hole| hole.overlaps(passage)));
            let in_force: HashSet<_> = log.in_force(subject).map(|event| event.id).collect();
            let renamed = |id| derived_id(id, (&self.ids[1], action));
            let copy = |event: &&Event| {
                Some(Event {
                    id: renamed(event.id),
                    action: action.filter(|_| in_force.contains(&event.id)).map_or(event.action, |action| action.0),
                    subject: self
                        .moved(subject, passage)
                        .filter(|moved| spans_in(moved).len() == spans_in(subject).len())?,
                    value: self.moved(&event.value, passage)?,
                    supersedes: event.supersedes.iter().copied().map(renamed).collect(),
                    ..(*event).clone()
                })
            };
            let copies: Option<Vec<Event>> = log.history(subject).iter().map(copy).collect();
            let is_decision = !live.is_empty() && !matches!(subject, Subject::SetAside(..) | Subject::Predicted(..));
            match copies.filter(|_| is_whole) {
                Some(copies) => {
                    load.events.extend(copies);
                    load.placed += usize::from(is_decision);
                }
                None if is_decision => load.unplaced.push(self.described(subject, live)),
                None => {}
            }
        }
        load
    }

    /// Works on the JSON, so that any subject or value that names the paper or spans of it is carried alike. A span that
    /// finds no place is left out where it may be, as a sample card's link to its source.
    fn moved<T: Serialize + DeserializeOwned>(&self, said: &T, passage: Option<Span>) -> Option<T> {
        let mut json = serde_json::to_value(said).ok()?;
        self.move_within(&mut json, passage);
        serde_json::from_value(json).ok()
    }

    fn move_within(&self, json: &mut Json, passage: Option<Span>) {
        if let Some(span) = as_span(json) {
            let placed = match passage == Some(span) {
                true => self.alignment.same_passage(span, &self.new_passages),
                false => self.alignment.place(span),
            };
            *json = serde_json::json!(placed);
            return;
        }
        match json {
            Json::String(id) if id == self.ids[0].as_str() => *id = self.ids[1].to_string(),
            Json::Array(items) => items.iter_mut().for_each(|item| self.move_within(item, passage)),
            Json::Object(fields) => fields.values_mut().for_each(|field| self.move_within(field, passage)),
            _ => {}
        }
    }

    fn described(&self, subject: &Subject, live: &[Value]) -> Unplaced {
        const SHOWN: usize = 80;
        let verdict = match live {
            [Value::Accepted] => "Accepted",
            [Value::Rejected] => "Rejected",
            _ => "Disputed",
        };
        let what = match subject {
            Subject::Mark(_, Mark::Mention(mention)) => format!("{verdict} {}", mention.label),
            Subject::Mark(_, Mark::Relation(relation)) => format!("{verdict} {}", relation.label),
            Subject::Passage(..) => "Finished passage".into(),
            _ => "A note or other decision".into(),
        };
        let words = |span: Span| {
            let more = if span.len() > SHOWN { "…" } else { "" };
            format!("{}{more}", self.old.text().slice(Span::new(span.start, span.end.min(span.start + SHOWN))))
        };
        let spans = spans_in(subject).into_iter().chain(live.iter().flat_map(spans_in).take(1));
        Unplaced { what, words: spans.map(words).collect::<Vec<_>>().join(" → ") }
    }
}

fn as_span(json: &Json) -> Option<Span> {
    let edge = |name| usize::try_from(json.get(name)?.as_u64()?).ok();
    Some(Span::new(edge("start")?, edge("end")?))
}

fn spans_in(said: &impl Serialize) -> Vec<Span> {
    fn within(json: &Json) -> Vec<Span> {
        match (as_span(json), json) {
            (Some(span), _) => vec![span],
            (None, Json::Array(items)) => items.iter().flat_map(within).collect(),
            (None, Json::Object(fields)) => fields.values().flat_map(within).collect(),
            _ => Vec::new(),
        }
    }
    within(&serde_json::to_value(said).unwrap_or_default())
}
