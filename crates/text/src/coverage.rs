use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{LabelId, Span};

/// Where a text was read to the end, and for which labels. Only there does an unmarked span or pair mean "no".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    annotated: Vec<Span>,
    narrowed: BTreeMap<LabelId, Vec<Span>>,
}

impl Coverage {
    /// Ranges that were read for every label.
    pub fn new(annotated: Vec<Span>) -> Self {
        Self { annotated: merged(annotated), narrowed: BTreeMap::new() }
    }

    /// Limits one label to those parts of the annotated ranges that lie in `ranges`.
    pub fn narrow(&mut self, label: LabelId, ranges: Vec<Span>) {
        self.narrowed.insert(label, merged(ranges));
    }

    /// In order and disjoint.
    pub fn annotated(&self) -> &[Span] {
        &self.annotated
    }

    pub fn narrowed(&self) -> &BTreeMap<LabelId, Vec<Span>> {
        &self.narrowed
    }

    /// Whether any text at all was read for this label.
    pub fn includes(&self, label: &LabelId) -> bool {
        !self.narrowed.get(label).unwrap_or(&self.annotated).is_empty()
    }

    pub fn covers(&self, label: &LabelId, span: Span) -> bool {
        within(&self.annotated, span) && self.narrowed.get(label).is_none_or(|ranges| within(ranges, span))
    }
}

/// Only the two edges are checked, since a corpus may list its ranges sentence by sentence, without the spaces.
fn within(ranges: &[Span], span: Span) -> bool {
    let holds = |point| !Span::new(point, point + 1).overlapped(ranges, |range| *range).is_empty();
    holds(span.start) && holds(span.end.saturating_sub(1))
}

fn merged(mut ranges: Vec<Span>) -> Vec<Span> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort();
    ranges.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            *last = last.join(*next);
        }
        touches
    });
    ranges
}
