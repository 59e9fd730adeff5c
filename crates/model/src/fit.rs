//! The training loop that the parser, LDFAM and the experiments' models share.

use std::time::{Duration, Instant};

use candle_core::Tensor;
use longarc_nn::{Adam, Dropout, Random, Weights};
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::{Error, Result, Stage, Watch, checkpoint::State, file::rounded, progress::report};
pub use crate::{checkpoint::Checkpoint, file::Tensors};

/// The parts of a batch that run side by side. It is fixed, so that one seed gives one model on any number of cores.
const SHARDS: usize = 2;

/// The share of training over which the rate rises from zero. It then falls to zero again.
const WARM_UP: f32 = 0.05;

const SAVE_EVERY: Duration = Duration::from_secs(60);

/// What is to be learned, in shards: the pieces that an epoch is cut into.
pub trait Course: Sync {
    type Shard: Sync;

    fn epoch(&self, number: usize, random: &mut Random) -> Vec<Self::Shard>;

    fn loss(&self, shard: &Self::Shard, dropout: &mut Dropout) -> Result<Tensor>;

    /// How good these weights are on the dev set, if there is one.
    fn score(&self, tensors: &Tensors) -> Result<Option<f64>>;
}

#[derive(Debug)]
pub struct Schedule {
    pub epochs: usize,
    pub rate: f32,
    /// Weights that learn faster: the start of their names, and the multiple of the rate.
    pub hastened: Vec<(&'static str, f32)>,
    pub dropout: f32,
    pub seed: u64,
}

impl Schedule {
    /// The weights of the last epoch or, given a dev set, of the best in the last quarter.
    pub fn fit(
        &self,
        course: &impl Course,
        weights: &Weights,
        checkpoint: Option<&Checkpoint>,
        watch: Watch,
    ) -> Result<Tensors> {
        let mut random = Random::seed_from_u64(self.seed);
        let mut optimizer = Adam::new(weights)?;
        self.hastened.iter().for_each(|&(prefix, pace)| optimizer.hasten(prefix, pace));
        let epochs: Vec<_> = (0..self.epochs).map(|epoch| course.epoch(epoch, &mut random)).collect();
        let steps = epochs.iter().map(|shards| shards.len().div_ceil(SHARDS)).sum();
        let (mut step, mut resumed, mut best, mut saved) = (0, 0, None, Instant::now());
        if let Some(state) = checkpoint.and_then(Checkpoint::load) {
            optimizer.resume(&state.optimizer, state.step)?;
            (resumed, best) = (state.step, state.best);
        }
        for (epoch, shards) in epochs.iter().enumerate() {
            for batch in shards.chunks(SHARDS) {
                let seeded: Vec<(_, u64)> = batch.iter().map(|shard| (shard, random.random())).collect();
                if step >= resumed {
                    let going_on = report(watch, Stage::Training, step, steps);
                    if let Some(checkpoint) = checkpoint.filter(|_| going_on.is_err() || saved.elapsed() > SAVE_EVERY) {
                        checkpoint.save(State { step, optimizer: optimizer.state()?, best: best.clone() })?;
                        saved = Instant::now();
                    }
                    going_on?;
                    let gradients =
                        |(shard, seed)| Ok(course.loss(shard, &mut Dropout::new(self.dropout, seed))?.backward()?);
                    let gradients = seeded.into_par_iter().map(gradients).collect::<Result<Vec<_>>>()?;
                    let done = (step as f32 + 0.5) / steps as f32;
                    let rate = self.rate * (done / WARM_UP).min((1. - done) / (1. - WARM_UP));
                    if !optimizer.step(&gradients, rate)?.is_finite() {
                        return Err(Error::Diverged);
                    }
                }
                step += 1;
            }
            if step > resumed && 4 * (epoch + 1) > 3 * self.epochs {
                let tensors = rounded(weights.snapshot()?)?;
                let score = course.score(&tensors)?;
                if best.as_ref().is_none_or(|(best, _)| score >= *best) {
                    best = Some((score, tensors));
                }
            }
        }
        report(watch, Stage::Training, steps, steps)?;
        best.map(|(_, tensors)| tensors).ok_or(Error::NothingToLearn)
    }
}

/// Cuts items, in their order, into groups that each just reach `words`.
pub fn grouped<T>(items: impl IntoIterator<Item = T>, words: usize, length: impl Fn(&T) -> usize) -> Vec<Vec<T>> {
    let (mut groups, mut filled): (Vec<Vec<T>>, _) = (Vec::new(), 0);
    for item in items {
        let added = length(&item);
        match groups.last_mut() {
            Some(group) if filled < words => group.push(item),
            _ => {
                groups.push(vec![item]);
                filled = 0;
            }
        }
        filled += added;
    }
    groups
}
