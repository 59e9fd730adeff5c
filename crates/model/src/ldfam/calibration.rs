//! Scores that mean what they say. The network is too sure of itself on new papers, so a logistic regression on the
//! dev set turns its odds, and a few things that it cannot see, into the share of such suggestions that is right.

use std::collections::BTreeMap;

use longarc_text::{Annotated, Judge, LabelId, Mark, Scores};
use serde::{Deserialize, Serialize};

use super::{
    Header,
    decide::{Decider, Findings},
};

/// A one, the network's log odds, and three further terms.
pub type Evidence = [f32; 5];

/// How firmly a fit is held to its prior. A label's own weights are held to those of its kind.
const FIRMNESS: f32 = 4.;

/// F1 is highest when marks are suggested from half of it. Below this, suggestions are too often wrong to be of use.
const LOWEST_THRESHOLD: f32 = 0.2;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Calibration(BTreeMap<LabelId, Scale>);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Scale {
    weights: Evidence,
    /// The score from which a mark is suggested.
    pub least: f32,
}

impl Scale {
    /// For labels that no dev set had. Fits on the dev sets of four corpora all come out near these.
    const MENTION: Self = Self { weights: [-0.6, 0.55, 1.6, 0., 0.], least: 0.32 };
    const RELATION: Self = Self { weights: [-0.4, 0.7, 0.7, 0., -0.9], least: 0.22 };

    pub fn score(&self, evidence: Evidence) -> f32 {
        let sum: f32 = self.weights.iter().zip(evidence).map(|(weight, term)| weight * term).sum();
        1. / (1. + (-sum).exp())
    }

    /// Newton's method, on one weight at a time.
    fn fitted<'a>(self, cases: impl Iterator<Item = &'a Case> + Clone) -> Self {
        let mut fit = self;
        for term in (0..self.weights.len()).cycle().take(500) {
            let (mut slope, mut curve) = (FIRMNESS * (fit.weights[term] - self.weights[term]), FIRMNESS);
            for Case { evidence, is_right, .. } in cases.clone() {
                let score = fit.score(*evidence);
                slope += (score - f32::from(*is_right)) * evidence[term];
                curve += score * (1. - score) * evidence[term].powi(2);
            }
            fit.weights[term] -= (slope / curve).clamp(-0.2, 0.2);
        }
        fit
    }
}

struct Case {
    label: LabelId,
    evidence: Evidence,
    is_right: bool,
}

pub fn probability(odds: f32) -> f32 {
    odds / (1. + odds)
}

impl Calibration {
    pub fn of_mention(&self, label: &LabelId) -> &Scale {
        self.0.get(label).unwrap_or(&Scale::MENTION)
    }

    pub fn of_relation(&self, label: &LabelId) -> &Scale {
        self.0.get(label).unwrap_or(&Scale::RELATION)
    }
}

pub fn scores(header: &Header, dev: &[(&Annotated, Findings)]) -> Scores {
    let mut scores = Scores::default();
    for (gold, findings) in dev {
        scores.add(gold, &Decider::new(header, gold.document.text()).all(findings.clone()));
    }
    scores
}

/// Mentions first, since they decide which relations are weighed.
pub fn calibrate(header: &mut Header, dev: &[(&Annotated, Findings)]) {
    for of_mentions in [true, false] {
        let mut cases = Vec::new();
        for (gold, findings) in dev {
            let judge = Judge::new(gold);
            for (mark, evidence) in Decider::new(header, gold.document.text()).weighed(findings.clone()) {
                let (verdict, label) = match mark {
                    Mark::Mention(mention) if of_mentions => (judge.mention(&mention), mention.label),
                    Mark::Relation(relation) if !of_mentions => (judge.relation(&relation), relation.label),
                    _ => continue,
                };
                cases.extend(verdict.map(|is_right| Case { label, evidence, is_right }));
            }
        }
        let shared = if of_mentions { Scale::MENTION } else { Scale::RELATION }.fitted(cases.iter());
        let mut by_label = BTreeMap::<_, Vec<_>>::new();
        cases.iter().for_each(|case| by_label.entry(&case.label).or_default().push(case));
        for (&label, cases) in &by_label {
            header
                .calibration
                .0
                .insert(label.clone(), Scale { least: LOWEST_THRESHOLD, ..shared.fitted(cases.iter().copied()) });
        }
        let Scores { entities, relations, .. } = scores(header, dev);
        for (label, counts) in if of_mentions { entities } else { relations } {
            if let Some((scale, f1)) = header.calibration.0.get_mut(&label).zip(counts.f1()) {
                scale.least = (f1 as f32 / 2.).max(LOWEST_THRESHOLD);
            }
        }
    }
}
