//! Scores with intervals. Marks in one passage rise and fall together, so passages are what is sampled.

use std::collections::{BTreeMap, BTreeSet};

use longarc_text::{Counts, DISTANCE_BANDS, LabelId, Marks, Scores, Span};

use super::{Sample, starts_in};
use crate::wire::{Estimate, Finding, Measure, ScoreCard, TestSize, Verdict};

/// On less, an interval would span most of the scale.
pub const LEAST_TEST: TestSize = TestSize { passages: 5, marks: 50 };

/// Fewer marks could be lost by chance.
const LEAST_TO_LOSE: usize = 10;

/// One model's scores on each finished passage.
pub struct Results(Vec<Scores>);

impl TestSize {
    pub(crate) fn of(samples: &[Sample]) -> Self {
        let Results(passages) = Results::new(samples, &vec![Marks::default(); samples.len()]);
        let marks = passages.iter().map(|scores| everything(scores).gold()).filter(|marks| *marks > 0);
        Self { passages: marks.clone().count(), marks: marks.sum() }
    }

    pub(crate) fn is_enough(self) -> bool {
        self.passages >= LEAST_TEST.passages && self.marks >= LEAST_TEST.marks
    }
}

impl Verdict {
    pub(crate) fn is_worse(&self) -> bool {
        self.gain.high < 0.
    }
}

impl Results {
    pub fn new(samples: &[Sample], predicted: &[Marks]) -> Self {
        let mut passages = Vec::new();
        for (sample, predicted) in samples.iter().zip(predicted) {
            let mut gold = sample.known.clone();
            for passage in sample.finished_passages() {
                let mut scores = Scores::default();
                gold.marks = starting_in(&sample.known.marks, passage.span);
                scores.add(&gold, &starting_in(predicted, passage.span));
                passages.push(scores);
            }
        }
        Self(passages)
    }

    /// Both are left out of the same passages in turn, so a passage that is hard for both widens nothing.
    pub fn against(&self, old: &Self, against: u32) -> Verdict {
        let [new, old] = [self, old].map(|results| results.counts(everything));
        let gains = f1_without_each(&new).zip(f1_without_each(&old)).map(|(new, old)| new - old);
        let passages = new.iter().filter(|counts| counts.gold() > 0).count();
        let [all_new, all_old]: [Counts; 2] = [&new, &old].map(|counts| counts.iter().copied().sum());
        let gain = jackknife(f1(all_new) - f1(all_old), gains.collect(), -1.);
        Verdict { against, passages, old: all_old, new: all_new, gain }
    }

    pub fn card(&self, number: u32, confusions: Vec<Finding>) -> ScoreCard {
        let by_label = |of: fn(&Scores) -> &BTreeMap<LabelId, Counts>| {
            let labels: BTreeSet<&LabelId> = self.0.iter().flat_map(|scores| of(scores).keys()).collect();
            let measure = |label| self.measure(|scores| of(scores).get(label).copied().unwrap_or_default());
            labels.into_iter().map(|label| (label.clone(), measure(label))).collect()
        };
        let band = |(index, name): (usize, &str)| (name.into(), self.measure(|scores| scores.by_distance[index]));
        ScoreCard {
            number,
            entities: self.measure(Scores::all_entities),
            relations: self.measure(Scores::all_relations),
            by_entity: by_label(|scores| &scores.entities),
            by_relation: by_label(|scores| &scores.relations),
            by_distance: DISTANCE_BANDS.into_iter().enumerate().map(band).collect(),
            confusions,
        }
    }

    fn counts(&self, of: impl Fn(&Scores) -> Counts) -> Vec<Counts> {
        self.0.iter().map(of).collect()
    }

    /// A label that few passages have gets its counts, but no score.
    fn measure(&self, of: impl Fn(&Scores) -> Counts) -> Measure {
        let mut passages = self.counts(of);
        passages.retain(|counts| *counts != Counts::default());
        let counts: Counts = passages.iter().copied().sum();
        let estimate = || {
            let Estimate { value, low, high } = jackknife(f1(counts), f1_without_each(&passages).collect(), 0.);
            // Passages that happen to score alike prove no more than as many independent marks would.
            let [least, most] = counts.interval().unwrap_or([low, high]);
            Estimate { value, low: low.min(least), high: high.max(most) }
        };
        Measure { counts, f1: (passages.len() >= LEAST_TEST.passages).then(estimate) }
    }
}

/// Whether a model has lost most of what its base found, or drowns it, in the very text that it was taught.
pub fn has_collapsed(taught: &[Sample], new: &[Marks], base: &[Marks]) -> bool {
    let [new, base] = [new, base].map(|predicted| {
        let mut scores = Scores::default();
        taught.iter().zip(predicted).for_each(|(sample, predicted)| scores.add(&sample.known, predicted));
        everything(&scores)
    });
    base.hits >= LEAST_TO_LOSE && 2. * f1(new) < f1(base)
}

fn everything(scores: &Scores) -> Counts {
    [scores.all_entities(), scores.all_relations()].into_iter().sum()
}

pub fn f1(counts: Counts) -> f64 {
    counts.f1().unwrap_or(0.)
}

/// A relation counts in the passage of its head.
fn starting_in(marks: &Marks, passage: Span) -> Marks {
    let mut marks = marks.clone();
    marks.mentions.retain(|scored| starts_in(scored.mark.span, passage));
    marks.relations.retain(|scored| starts_in(scored.mark.head.span, passage));
    marks
}

fn f1_without_each(passages: &[Counts]) -> impl Iterator<Item = f64> {
    let all: Counts = passages.iter().copied().sum();
    passages.iter().map(move |one| {
        f1(Counts {
            hits: all.hits - one.hits,
            false_alarms: all.false_alarms - one.false_alarms,
            misses: all.misses - one.misses,
        })
    })
}

/// The interval around `value`, given what it would be without each passage.
fn jackknife(value: f64, without_each: Vec<f64>, least: f64) -> Estimate {
    let count = without_each.len() as f64;
    let (mean, freedom) = (without_each.iter().sum::<f64>() / count, (count - 1.).max(1.));
    let variance = without_each.iter().map(|it| (it - mean).powi(2)).sum::<f64>() * freedom / count;
    // Student's t at 97.5%, to within 1% from four degrees of freedom.
    let reach = (1.96 + 2.4 / freedom + 3.4 / freedom.powi(2)) * variance.sqrt();
    Estimate { value, low: (value - reach).max(least), high: (value + reach).min(1.) }
}
