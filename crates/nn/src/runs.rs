use std::{cmp::Reverse, ops::Range, sync::Arc};

use candle_core::{Result, Tensor};

/// Where each sequence of a batch lies among the rows of a matrix.
#[derive(Clone, Debug)]
pub struct Runs(Arc<[Range<usize>]>);

impl Runs {
    pub fn of_lengths(lengths: impl IntoIterator<Item = usize>) -> Self {
        let mut end = 0;
        let run = |length| {
            end += length;
            end - length..end
        };
        Self(lengths.into_iter().map(run).collect())
    }

    pub fn rows(&self) -> usize {
        self.0.last().map_or(0, |run| run.end)
    }

    pub fn get(&self, sequence: usize) -> Range<usize> {
        self.0[sequence].clone()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    /// The rows in the order of a scan that takes one from each unfinished sequence at a time, and where each
    /// step lies in that order. Longer sequences come first, so those that go on keep their places in a step.
    pub(crate) fn by_step(&self, backwards: bool) -> (Vec<usize>, Runs) {
        let mut runs = self.0.to_vec();
        runs.sort_by_key(|run| Reverse(run.len()));
        let longest = runs.first().map_or(0, |run| run.len());
        let steps = Runs::of_lengths((0..longest).map(|step| runs.partition_point(|run| run.len() > step)));
        let mut order = Vec::with_capacity(self.rows());
        for (step, places) in steps.iter().enumerate() {
            let row = |run: &Range<usize>| if backwards { run.end - 1 - step } else { run.start + step };
            order.extend(runs[..places.len()].iter().map(row));
        }
        (order, steps)
    }

    /// One tensor for each run.
    pub(crate) fn split(&self, rows: &Tensor) -> Result<Vec<Tensor>> {
        // The gradient of a slice is as large as its source. Halving keeps their sum from growing with the square.
        fn halve(rows: Tensor, runs: &[Range<usize>], parts: &mut Vec<Tensor>) -> Result<()> {
            if runs.len() <= 1 {
                parts.push(rows);
                return Ok(());
            }
            let (early, late) = runs.split_at(runs.len() / 2);
            let middle = late[0].start - early[0].start;
            halve(rows.narrow(0, 0, middle)?, early, parts)?;
            halve(rows.narrow(0, middle, rows.dim(0)? - middle)?, late, parts)
        }
        let mut parts = Vec::new();
        halve(rows.clone(), &self.0, &mut parts)?;
        Ok(parts)
    }
}

/// For each row, its place in `order`.
pub(crate) fn inverse(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    for (place, &row) in order.iter().enumerate() {
        places[row] = place;
    }
    places
}
