//! Conditional random fields over BIO tags, in several independent chains.
//!
//! Emissions have a row for each word, holding three scores for each chain. Transitions are `[chain, from, to]`.

use std::{array, ops::Range};

use candle_core::{Result, Shape, Tensor};

use crate::{
    Op, Runs, indexes,
    op::{Backward, Input},
    runs::inverse,
};

pub const TAGS: usize = 3;
const OUT: usize = 0;
const BEGIN: usize = 1;
const INSIDE: usize = 2;

/// Stands for the logarithm of zero, which would turn gradients into NaN.
pub const IMPOSSIBLE: f32 = -1e4;

/// The tags that a word may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed(u8);

impl Allowed {
    pub const OUT: Self = Self(1 << OUT);
    const BEGIN: Self = Self(1 << BEGIN);
    const INSIDE: Self = Self(1 << INSIDE);
    const ANY: Self = Self(0b111);

    fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    fn others(self) -> Self {
        Self(!self.0 & Self::ANY.0)
    }

    /// Whether the word may or may not start a mention.
    pub fn is_open(self) -> bool {
        self.has(OUT) && self.has(BEGIN)
    }

    fn has(self, tag: usize) -> bool {
        self.0 >> tag & 1 == 1
    }
}

/// The paths of one chain through one sentence that keep to the tags allowed.
#[derive(Clone, Debug)]
pub struct Paths {
    pub first_row: usize,
    pub chain: usize,
    pub allowed: Vec<Allowed>,
}

impl Paths {
    pub fn all(rows: Range<usize>, chain: usize) -> Self {
        Self { first_row: rows.start, chain, allowed: vec![Allowed::ANY; rows.len()] }
    }

    /// What makes exactly these words a mention.
    fn demands(&self, words: Range<usize>) -> impl Iterator<Item = (usize, Allowed)> + use<> {
        (words.start..self.allowed.len().min(words.end + 1)).map(move |word| match word {
            _ if word == words.start => (word, Allowed::BEGIN),
            _ if word == words.end => (word, Allowed::INSIDE.others()),
            _ => (word, Allowed::INSIDE),
        })
    }

    /// Keeps the paths in which `words` are a mention. If there are none, it changes nothing and says so.
    pub fn require(&mut self, words: Range<usize>) -> bool {
        let fits = self.demands(words.clone()).all(|(word, tags)| self.allowed[word].and(tags).0 != 0);
        if fits {
            self.demands(words).for_each(|(word, tags)| self.allowed[word] = self.allowed[word].and(tags));
        }
        fits
    }

    /// The paths in which `words` are not a mention, as disjoint sets: one for each word at which they first depart
    /// from it. Summing these stays exact where `1 - P(mention)` would round to zero.
    pub fn without(&self, words: Range<usize>) -> Vec<Paths> {
        let mut so_far = self.clone();
        let departure = |(word, tags): (usize, Allowed)| {
            let mut departed = so_far.clone();
            departed.allowed[word] = departed.allowed[word].and(tags.others());
            so_far.allowed[word] = so_far.allowed[word].and(tags);
            departed
        };
        self.demands(words).map(departure).collect()
    }

    fn allows(&self, word: usize, tag: usize) -> bool {
        self.allowed[word].has(tag) && (word, tag) != (0, INSIDE)
    }
}

/// For each set of paths, the logarithm of their summed weight: about [`IMPOSSIBLE`], or less, if there is none.
#[derive(Clone)]
pub struct LogPartition(pub Vec<Paths>);

impl Op<2> for LogPartition {
    type Saved = Vec<Option<Lattice>>;

    fn twin(&self, [emissions, transitions]: [&Tensor; 2]) -> Result<Tensor> {
        let (device, chains) = (emissions.device(), transitions.dim(0)?);
        let penalty = |allowed: bool| if allowed { 0. } else { IMPOSSIBLE };
        let cells: Vec<_> = self
            .0
            .iter()
            .enumerate()
            .flat_map(|(set, paths)| (0..paths.allowed.len()).map(move |word| (set, word)))
            .collect();
        let (order, steps) = Runs::of_lengths(self.0.iter().map(|paths| paths.allowed.len())).by_step(false);
        let scanned = || order.iter().map(|&cell| (&self.0[cells[cell].0], cells[cell].1));
        let rows = indexes(scanned().map(|(paths, word)| (paths.first_row + word) * chains + paths.chain), device)?;
        let masks = scanned().flat_map(|(paths, word)| (0..TAGS).map(move |tag| penalty(paths.allows(word, tag))));
        let masks = Tensor::from_iter(masks, device)?.reshape(((), TAGS))?;
        let scores = steps.split(&(emissions.reshape(((), TAGS))?.index_select(&rows, 0)? + masks)?)?;

        let sets: Vec<usize> = order[steps.get(0)].iter().map(|&cell| cells[cell].0).collect();
        let barred = Tensor::from_iter((0..TAGS * TAGS).map(|step| penalty(step != OUT * TAGS + INSIDE)), device)?;
        let transitions = transitions.broadcast_add(&barred.reshape((TAGS, TAGS))?)?;
        let transitions = transitions.index_select(&indexes(sets.iter().map(|&set| self.0[set].chain), device)?, 0)?;
        let (mut reach, mut ended) = (scores[0].clone(), Vec::new());
        for scores in &scores[1..] {
            let (going, before) = (scores.dim(0)?, reach.dim(0)?);
            if going < before {
                ended.push(reach.narrow(0, going, before - going)?);
            }
            let onward = reach.narrow(0, 0, going)?.unsqueeze(2)?.broadcast_add(&transitions.narrow(0, 0, going)?)?;
            reach = (onward.log_sum_exp(1)? + scores)?;
        }
        ended.push(reach);
        ended.reverse();
        Tensor::cat(&ended, 0)?.log_sum_exp(1)?.index_select(&indexes(inverse(&sets), device)?, 0)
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

/// The forward and backward sums of one set of paths, scaled at each word so that their product is a probability.
pub struct Lattice {
    emissions: Vec<[f64; TAGS]>,
    transitions: [[f64; TAGS]; TAGS],
    forward: Vec<[f64; TAGS]>,
    backward: Vec<[f64; TAGS]>,
    log_total: f64,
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

    fn step(&self, word: usize, from: usize, to: usize) -> f64 {
        self.transitions[from][to] * self.emissions[word][to]
    }

    /// Every run of words that is a mention with a probability of at least `least`, and that probability.
    pub fn mentions(&self, least: f64) -> Vec<(Range<usize>, f64)> {
        let (length, mut found) = (self.forward.len(), Vec::new());
        for first in 0..length {
            let (mut so_far, mut tag) = (self.forward[first][BEGIN], BEGIN);
            for end in first + 1..=length {
                let open = so_far * self.backward[end - 1][tag];
                if open < least {
                    break;
                }
                let longer = if end < length { so_far * self.step(end, tag, INSIDE) } else { 0. };
                let closed = open - longer * self.backward.get(end).map_or(0., |rest| rest[INSIDE]);
                if closed >= least {
                    found.push((first..end, closed.min(1.)));
                }
                (so_far, tag) = (longer, INSIDE);
            }
        }
        found
    }
}
