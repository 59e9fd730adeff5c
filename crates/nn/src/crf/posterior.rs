use std::ops::Range;

use candle_core::{Result, Shape, Tensor};

use super::{
    BEGIN, INSIDE, Paths, TAGS,
    sums::{Lattice, steps_into, summed},
};
use crate::{Op, Runs, indexes, op::Input};

/// Three probabilities for each word and chain, whose products give that of any mention: that one begins at the word,
/// that the word carries on one that began just before, and that it carries on a longer one.
#[derive(Clone)]
pub struct Posterior(pub Runs);

/// A possible mention.
pub struct Sighting {
    pub run: usize,
    pub chain: usize,
    /// Counted within the run.
    pub words: Range<usize>,
    pub probability: f32,
}

impl Posterior {
    /// Every run of words that is a mention with a probability of at least `least`.
    pub fn mentions(&self, emissions: &Tensor, transitions: &Tensor, least: f32) -> Result<Vec<Sighting>> {
        let cells =
            self.clone().apply([&emissions.detach(), &transitions.detach()])?.flatten_all()?.to_vec1::<f32>()?;
        let (chains, mut found) = (transitions.dim(0)?, Vec::new());
        for (run, rows) in self.0.iter().enumerate() {
            for (first, chain) in (0..rows.len()).flat_map(|word| (0..chains).map(move |chain| (word, chain))) {
                let cell = |word: usize, term: usize| cells[((rows.start + word) * chains + chain) * TAGS + term];
                let (mut open, mut end) = (cell(first, 0), first + 1);
                while open >= least && end <= rows.len() {
                    let longer = if end < rows.len() { open * cell(end, (end - first).min(INSIDE)) } else { 0. };
                    if open - longer >= least {
                        found.push(Sighting { run, chain, words: first..end, probability: (open - longer).min(1.) });
                    }
                    (open, end) = (longer, end + 1);
                }
            }
        }
        Ok(found)
    }
}

impl Op<2> for Posterior {
    type Saved = ();

    fn twin(&self, [emissions, transitions]: [&Tensor; 2]) -> Result<Tensor> {
        let (device, rows) = (emissions.device(), self.0.rows());
        let places = || self.0.iter().flat_map(|run| run.clone().map(move |row| (row, run.clone())));
        let is_first = indexes(places().map(|(row, run)| usize::from(row == run.start)), device)?;
        let scores = steps_into(transitions)?.index_select(&is_first, 0)?;
        let scores = scores.broadcast_add(&emissions.reshape((rows, (), 1, TAGS))?)?;
        let (reach, from_before) = (summed(&self.0, &scores, false)?, summed(&self.0, &scores, true)?);
        // Nothing follows a sentence's last word, which a row of zeros stands for.
        let next = indexes(places().map(|(row, run)| if row + 1 < run.end { row + 1 } else { rows }), device)?;
        let onward = from_before.pad_with_zeros(0, 0, 1)?.index_select(&next, 0)?;
        let through = (reach + &onward)?;
        let begins = (through.narrow(2, BEGIN, 1)? - through.log_sum_exp(2)?.unsqueeze(2)?)?;
        let inward = scores.narrow(3, INSIDE, 1)?.squeeze(3)?.broadcast_add(&onward.narrow(2, INSIDE, 1)?)?;
        Tensor::cat(&[begins, (inward - from_before)?.narrow(2, BEGIN, 2)?], 2)?.exp()?.reshape(emissions.shape())
    }

    fn forward(&self, [emissions, transitions]: [Input; 2]) -> (Vec<f32>, Shape, ()) {
        let (chains, mut cells) = (transitions.dims[0], vec![0.; emissions.values.len()]);
        for (rows, chain) in self.0.iter().flat_map(|rows| (0..chains).map(move |chain| (rows.clone(), chain))) {
            let paths = Paths::all(rows.clone(), chain);
            let Some(lattice) = Lattice::new(emissions.values, transitions.values, &paths) else { continue };
            for (word, row) in rows.enumerate() {
                let (cell, onward) = (&mut cells[(row * chains + chain) * TAGS..][..TAGS], lattice.backward[word]);
                cell[0] = (lattice.forward[word][BEGIN] * onward[BEGIN]) as f32;
                for from in [BEGIN, INSIDE].into_iter().filter(|_| word > 0) {
                    let inward = lattice.step(word, from, INSIDE) * onward[INSIDE];
                    cell[from] = (inward / lattice.backward[word - 1][from]) as f32;
                }
            }
        }
        (cells, emissions.dims.into(), ())
    }
}
