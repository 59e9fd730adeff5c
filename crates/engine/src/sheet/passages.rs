//! Finished passages: where, and for which labels, the lack of a mark means "no".

use std::collections::BTreeMap;

use longarc_store::log::Value;
use longarc_text::{Annotated, LabelId, Schema, Span, Text};

/// Each passage's live values. Two people who finish one passage for different labels do not disagree: both count.
#[derive(Default)]
pub(super) struct Passages(BTreeMap<Span, Vec<Value>>);

impl Passages {
    pub fn set(&mut self, passage: Span, live: Vec<Value>) {
        match live.is_empty() {
            true => self.0.remove(&passage),
            false => self.0.insert(passage, live),
        };
    }

    pub fn is_finished(&self, passage: Span) -> bool {
        self.0.get(&passage).into_iter().flatten().any(|value| matches!(value, Value::Finished(_)))
    }

    pub fn finished(&self) -> impl Iterator<Item = Span> {
        self.0.keys().copied().filter(|passage| self.is_finished(*passage))
    }

    pub fn covers(&self, label: &LabelId, span: Span) -> bool {
        self.0.range(..=Span::new(span.start, usize::MAX)).next_back().is_some_and(|(passage, live)| {
            live.iter().any(|value| {
                let ranges = ranges(passage, value, label);
                ranges[span.overlapped(ranges, |range| *range)].iter().any(|range| range.contains(span))
            })
        })
    }

    pub fn ranges(&self, label: &LabelId) -> Vec<Span> {
        let values = self.0.iter().flat_map(|(passage, live)| live.iter().map(move |value| (passage, value)));
        values.flat_map(|(passage, value)| ranges(passage, value, label)).copied().collect()
    }
}

fn ranges<'a>(passage: &'a Span, value: &'a Value, label: &LabelId) -> &'a [Span] {
    match value {
        Value::Finished(labels) if labels.contains(label) => std::slice::from_ref(passage),
        Value::FinishedInPart(ranges) => ranges.get(label).map_or(&[], Vec::as_slice),
        _ => &[],
    }
}

/// What a corpus's coverage says about each block of a document.
pub fn from_coverage(annotated: &Annotated, schema: &Schema) -> Vec<(Span, Value)> {
    let Annotated { document, coverage, .. } = annotated;
    let passage = |block: Span| {
        let read = |label: &LabelId| {
            let mut ranges: Vec<Span> = clipped(coverage.annotated(), block).collect();
            if let Some(narrowed) = coverage.narrowed().get(label) {
                ranges = ranges.into_iter().flat_map(|range| clipped(narrowed, range)).collect();
            }
            (!ranges.is_empty()).then(|| (label.clone(), bridged(ranges, document.text())))
        };
        let ranges: BTreeMap<LabelId, Vec<Span>> = schema.ids().filter_map(read).collect();
        match ranges.values().all(|ranges| *ranges == [block]) {
            _ if ranges.is_empty() => None,
            true => Some((block, Value::Finished(ranges.into_keys().collect()))),
            false => Some((block, Value::FinishedInPart(ranges))),
        }
    };
    document.blocks().iter().filter_map(|block| passage(block.span)).collect()
}

/// The parts of ordered, disjoint ranges that lie in `within`.
pub(super) fn clipped(ranges: &[Span], within: Span) -> impl Iterator<Item = Span> {
    let overlapped = ranges[within.overlapped(ranges, |range| *range)].iter();
    overlapped.map(move |range| Span::new(range.start.max(within.start), range.end.min(within.end)))
}

/// Joins ranges that only white space parts.
fn bridged(mut ranges: Vec<Span>, text: &Text) -> Vec<Span> {
    ranges.dedup_by(|next, last| {
        let is_blank = text.slice(Span::new(last.end, next.start)).trim().is_empty();
        if is_blank {
            *last = last.join(*next);
        }
        is_blank
    });
    ranges
}
