use std::{cmp::Reverse, ops::Range, sync::Arc};

use candle_core::{Result, Tensor};

use crate::{indexes, split::split};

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

    /// A recurrence in tensor ops, through all sequences at once. `step` is given the states that a step's rows follow,
    /// if any, and those rows. Each row's state is returned in the row's place.
    pub(crate) fn scan(
        &self,
        rows: &Tensor,
        backwards: bool,
        step: impl Fn(Option<Tensor>, &Tensor) -> Result<Tensor>,
    ) -> Result<Tensor> {
        let ((order, steps), mut states) = (self.by_step(backwards), Vec::<Tensor>::new());
        let scanned = rows.contiguous()?.index_select(&indexes(order.iter().copied(), rows.device())?, 0)?;
        for given in split(&scanned, &steps)? {
            let before = states.last().map(|states| states.narrow(0, 0, given.dim(0)?)).transpose()?;
            states.push(step(before, &given)?);
        }
        Tensor::cat(&states, 0)?.index_select(&indexes(inverse(&order), rows.device())?, 0)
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
