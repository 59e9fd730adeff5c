//! Disagreement by silence: one person accepted a mark, and another, who never saw that, finished the passage without.

use std::collections::{HashMap, HashSet};

use longarc_text::{ContentHash, Mark, Span};
use uuid::Uuid;

use crate::log::{Event, Log, Subject, Value, derived_id};

/// What was said without knowledge of the other side, unless the other side has it too.
pub struct Side<'a> {
    pub log: Log<'a>,
    pub live: Vec<&'a Event>,
}

impl<'a> Side<'a> {
    pub fn new(log: Log<'a>) -> Self {
        Self { live: log.subjects().flat_map(|subject| log.live(subject)).collect(), log }
    }
}

/// The events that put each side's silence on record, for the pairs of a finishing and an acceptance that `is_news`.
pub fn omissions(one: &Side, other: &Side, is_news: impl Fn(&Event, &Event) -> bool) -> Vec<Event> {
    let mut events = Vec::new();
    for (finisher, marker) in [(one, other), (other, one)] {
        let mut finishings = HashMap::<&ContentHash, Vec<(Span, &Event)>>::new();
        for event in finisher.live.iter().filter(|event| event.value.is_some()) {
            if let Subject::Passage(paper, passage) = &event.subject {
                finishings.entry(paper).or_default().push((*passage, event));
            }
        }
        finishings.values_mut().for_each(|passages| passages.sort_by_key(|(passage, _)| *passage));

        let mut made = HashSet::<Uuid>::new();
        for accepted in marker.live.iter().filter(|event| event.value == Some(Value::Accepted)) {
            let Subject::Mark(paper, mark) = &accepted.subject else { continue };
            let Some(passages) = finishings.get(paper) else { continue };
            let said = finisher.log.live(&accepted.subject);
            if said.iter().any(|event| event.value == Some(Value::Accepted)) {
                continue;
            }
            let has_spoken = |author: &str| said.iter().any(|event| event.author == author && event.value.is_some());
            let [heads, tails] = covering(passages, mark);
            for finishing in heads.iter().filter(|finishing| !has_spoken(&finishing.author)) {
                let mut tails = tails.iter().filter(|tail| tail.author == finishing.author);
                let id = derived_id(finishing.id, &accepted.subject);
                if tails.any(|tail| is_news(finishing, accepted) || is_news(tail, accepted)) && made.insert(id) {
                    let (subject, value) = (accepted.subject.clone(), Some(Value::Unmarked));
                    events.push(Event { id, subject, value, supersedes: Vec::new(), ..(*finishing).clone() });
                }
            }
        }
    }
    events
}

/// The finishings that cover each end of a mark, for its label.
fn covering<'a>(passages: &[(Span, &'a Event)], mark: &Mark) -> [Vec<&'a Event>; 2] {
    let (label, ends) = match mark {
        Mark::Mention(mention) => (&mention.label, [mention.span; 2]),
        Mark::Relation(arc) => (&arc.label, [arc.head.span, arc.tail.span]),
    };
    ends.map(|end| {
        let covers = |(passage, event): &&(Span, &Event)| match &event.value {
            Some(Value::Finished(labels)) => labels.contains(label) && passage.contains(end),
            Some(Value::FinishedInPart(ranges)) => ranges.get(label).into_iter().flatten().any(|it| it.contains(end)),
            _ => false,
        };
        passages[end.overlapped(passages, |(passage, _)| *passage)].iter().filter(covers).map(|it| it.1).collect()
    })
}
