//! Small measures of a page's layout.

use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Area {
    pub fn join(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn width(self) -> f32 {
        self.right - self.left
    }

    pub fn shares_column_with(self, other: Self) -> bool {
        self.left < other.right && other.left < self.right
    }
}

/// Zero if there are no values.
pub fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

/// The key with the greatest weight in all.
pub fn commonest<T: Ord>(weighted: impl Iterator<Item = (T, f32)>) -> Option<T> {
    let mut totals = BTreeMap::new();
    weighted.for_each(|(key, weight)| *totals.entry(key).or_insert(0.0) += weight);
    totals.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(key, _)| key)
}

pub fn is_same_size(one: f32, other: f32) -> bool {
    (one - other).abs() < 0.04 * one.max(other)
}
