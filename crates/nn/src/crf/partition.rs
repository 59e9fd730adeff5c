use candle_core::{Result, Shape, Tensor};

use super::{
    IMPOSSIBLE, Paths, TAGS,
    sums::{Lattice, steps_into, summed},
};
use crate::{
    Op, Runs, indexes,
    op::{Backward, Input},
};

/// For each set of paths, the logarithm of their summed weight: about [`IMPOSSIBLE`], or less, if there is none.
#[derive(Clone)]
pub struct LogPartition(pub Vec<Paths>);

impl Op<2> for LogPartition {
    type Saved = Vec<Option<Lattice>>;

    fn twin(&self, [emissions, transitions]: [&Tensor; 2]) -> Result<Tensor> {
        let (device, chains) = (emissions.device(), transitions.dim(0)?);
        let cells = || self.0.iter().flat_map(|paths| (0..paths.allowed.len()).map(move |word| (paths, word)));
        let rows = indexes(cells().map(|(paths, word)| (paths.first_row + word) * chains + paths.chain), device)?;
        let masks = cells()
            .flat_map(|(paths, word)| (0..TAGS).map(move |tag| if paths.allows(word, tag) { 0. } else { IMPOSSIBLE }));
        let masks = Tensor::from_iter(masks, device)?.reshape(((), TAGS))?;
        let emitted = (emissions.reshape(((), TAGS))?.index_select(&rows, 0)? + masks)?;
        let kinds = indexes(cells().map(|(paths, word)| usize::from(word == 0) * chains + paths.chain), device)?;
        let steps = steps_into(transitions)?.flatten_to(1)?.index_select(&kinds, 0)?;
        let sets = Runs::of_lengths(self.0.iter().map(|paths| paths.allowed.len()));
        let reach = summed(&sets, &steps.broadcast_add(&emitted.unsqueeze(1)?)?.unsqueeze(1)?, false)?;
        reach.index_select(&indexes(sets.iter().map(|set| set.end - 1), device)?, 0)?.squeeze(1)?.log_sum_exp(1)
    }

    fn forward(&self, [emissions, transitions]: [Input; 2]) -> (Vec<f32>, Shape, Self::Saved) {
        let lattices: Vec<_> =
            self.0.iter().map(|paths| Lattice::new(emissions.values, transitions.values, paths)).collect();
        let totals = lattices.iter().map(|lattice| lattice.as_ref().map_or(IMPOSSIBLE, |it| it.log_total as f32));
        (totals.collect(), self.0.len().into(), lattices)
    }

    const BACKWARD: Option<Backward<Self, 2>> = Some(|op, [emissions, transitions], lattices, gradient| {
        let (mut of_emissions, mut of_steps) = (vec![0.; emissions.values.len()], vec![0.; transitions.values.len()]);
        for ((paths, lattice), &above) in op.0.iter().zip(lattices).zip(gradient) {
            let Some(lattice) = lattice else { continue };
            for word in 0..paths.allowed.len() {
                let cell = (paths.first_row + word) * emissions.width() + paths.chain * TAGS;
                for to in 0..TAGS {
                    let rest = lattice.backward[word][to];
                    of_emissions[cell + to] += above * (lattice.forward[word][to] * rest) as f32;
                    for from in (0..TAGS).filter(|_| word > 0) {
                        let taken = lattice.forward[word - 1][from] * lattice.step(word, from, to) * rest;
                        of_steps[(paths.chain * TAGS + from) * TAGS + to] += above * taken as f32;
                    }
                }
            }
        }
        [Some(of_emissions), Some(of_steps)]
    });
}
