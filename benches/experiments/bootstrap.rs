//! A run's counts in each document, and the intervals that resampling the documents gives.

use std::ops::Range;

use longarc_nn::Random;
use longarc_text::{Annotated, Counts, DISTANCE_BANDS, Marks, Scores};
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

const RESAMPLES: usize = 2000;
const BANDS: usize = DISTANCE_BANDS.len();

/// Some of the relations.
#[derive(Clone)]
pub enum Part {
    Bands(Range<usize>),
    WithinSentences,
    AcrossSentences,
}

impl Part {
    pub const ALL: Self = Self::Bands(0..BANDS);
    pub const LONG: Self = Self::Bands(2..BANDS);

    pub fn band(band: usize) -> Self {
        Self::Bands(band..band + 1)
    }
}

/// For each document, its counts by distance and across sentences.
#[derive(Serialize, Deserialize)]
pub struct Outcome(Vec<([Counts; BANDS], Counts)>);

impl Outcome {
    pub fn of(gold: &[Annotated], predicted: &[Marks]) -> Self {
        let count = |(gold, predicted)| {
            let mut scores = Scores::default();
            scores.add(gold, predicted);
            (scores.by_distance, scores.across_sentences)
        };
        Self(gold.iter().zip(predicted).map(count).collect())
    }

    pub fn overall(&self) -> Counts {
        self.total(&Part::ALL)
    }

    pub fn total(&self, part: &Part) -> Counts {
        self.each(part).into_iter().sum()
    }

    fn each(&self, part: &Part) -> Vec<Counts> {
        let count = |(bands, across): &([Counts; BANDS], Counts)| match part {
            Part::Bands(chosen) => bands[chosen.clone()].iter().copied().sum(),
            Part::AcrossSentences => *across,
            Part::WithinSentences => {
                let Counts { hits, false_alarms, misses } = bands.iter().copied().sum();
                let (hits, misses) = (hits - across.hits, misses - across.misses);
                Counts { hits, false_alarms: false_alarms - across.false_alarms, misses }
            }
        };
        self.0.iter().map(count).collect()
    }

    /// F1 in each resample. All runs on a corpus draw the same documents, so their differences are paired.
    pub fn resampled(&self, part: &Part) -> Vec<f64> {
        let (each, mut random) = (self.each(part), Random::seed_from_u64(0));
        let f1 = |_| each.iter().map(|_| each[random.random_range(0..each.len())]).sum::<Counts>().f1().unwrap_or(0.);
        (0..RESAMPLES).map(f1).collect()
    }
}

/// The middle 95% of the values.
pub fn interval(mut values: Vec<f64>) -> [f64; 2] {
    values.sort_by(f64::total_cmp);
    let tail = values.len() / 40;
    [values[tail], values[values.len() - 1 - tail]]
}
