use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A range of a text, in Unicode code points, end exclusive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    pub fn is_empty(self) -> bool {
        self.end <= self.start
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// The smallest span that holds both.
    pub fn join(self, other: Span) -> Span {
        Span::new(self.start.min(other.start), self.end.max(other.end))
    }

    /// The indexes of the items that this span overlaps. Their spans must be in order and disjoint.
    pub fn overlapped<T>(self, items: &[T], span_of: impl Fn(&T) -> Span) -> std::ops::Range<usize> {
        let first = items.partition_point(|item| span_of(item).end <= self.start);
        first..items.partition_point(|item| span_of(item).start < self.end).max(first)
    }
}
