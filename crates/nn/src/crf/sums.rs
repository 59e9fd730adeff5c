//! Sums over all paths: on slices for the kernels, and in tensor ops for their twins.

use std::array;

use candle_core::{Result, Tensor};

use super::{IMPOSSIBLE, INSIDE, OUT, Paths, TAGS};
use crate::Runs;

/// The forward and backward sums of one set of paths, scaled at each word so that their product is a probability.
pub struct Lattice {
    emissions: Vec<[f64; TAGS]>,
    transitions: [[f64; TAGS]; TAGS],
    pub forward: Vec<[f64; TAGS]>,
    pub backward: Vec<[f64; TAGS]>,
    pub log_total: f64,
}

impl Lattice {
    /// There is none if no path is allowed.
    pub fn new(emissions: &[f32], transitions: &[f32], paths: &Paths) -> Option<Self> {
        let (chains, length) = (transitions.len() / (TAGS * TAGS), paths.allowed.len());
        let weight = |score: f32, allowed: bool| if allowed { f64::from(score).exp() } else { 0. };
        let step = |from, to| weight(transitions[(paths.chain * TAGS + from) * TAGS + to], (from, to) != (OUT, INSIDE));
        let mut lattice = Self {
            emissions: Vec::with_capacity(length),
            transitions: array::from_fn(|from| array::from_fn(|to| step(from, to))),
            forward: Vec::with_capacity(length),
            backward: vec![[1.; TAGS]; length],
            log_total: 0.,
        };
        for word in 0..length {
            let scores = &emissions[((paths.first_row + word) * chains + paths.chain) * TAGS..][..TAGS];
            let emitted: [f64; TAGS] = array::from_fn(|tag| weight(scores[tag], paths.allows(word, tag)));
            let arriving = |to: usize| match lattice.forward.last() {
                Some(before) => (0..TAGS).map(|from| before[from] * lattice.transitions[from][to]).sum(),
                None => 1.,
            };
            let reach: [f64; TAGS] = array::from_fn(|to| arriving(to) * emitted[to]);
            let total: f64 = reach.iter().sum();
            if total == 0. {
                return None;
            }
            lattice.log_total += total.ln();
            lattice.emissions.push(emitted.map(|weight| weight / total));
            lattice.forward.push(reach.map(|weight| weight / total));
        }
        for word in (1..length).rev() {
            let onward = |from| (0..TAGS).map(|to| lattice.step(word, from, to) * lattice.backward[word][to]).sum();
            lattice.backward[word - 1] = array::from_fn(onward);
        }
        Some(lattice)
    }

    pub fn step(&self, word: usize, from: usize, to: usize) -> f64 {
        self.transitions[from][to] * self.emissions[word][to]
    }
}

/// Each chain's scores `[from, to]` for the step into a word: first into any later word, then into a sentence's first.
pub fn steps_into(transitions: &Tensor) -> Result<Tensor> {
    let scores = |score: fn(usize, usize) -> f32| {
        let scores = (0..TAGS * TAGS).map(|step| score(step / TAGS, step % TAGS));
        Tensor::from_iter(scores, transitions.device())?.reshape((TAGS, TAGS))?.broadcast_as(transitions.shape())
    };
    let barred = scores(|from, to| if (from, to) == (OUT, INSIDE) { IMPOSSIBLE } else { 0. })?;
    // The first word is reached from each tag alike.
    let opening = scores(|_, to| if to == INSIDE { IMPOSSIBLE } else { -(TAGS as f32).ln() })?;
    Tensor::stack(&[(transitions + barred)?, opening], 0)
}

/// From scores `[row, chain, from, to]`, the logarithm of the weight of all paths that lead up to each tag of a row.
/// Backwards, it is that of all that lead on from each tag of the row before.
pub fn summed(runs: &Runs, scores: &Tensor, backwards: bool) -> Result<Tensor> {
    let scores = if backwards { scores.t()? } else { scores.clone() };
    runs.scan(&scores, backwards, |before, scores| match before {
        Some(before) => scores.broadcast_add(&before.unsqueeze(3)?)?.log_sum_exp(2),
        None => scores.log_sum_exp(2),
    })
}
