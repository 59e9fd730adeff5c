//! The one scorer: strict comparison of sets, into counts that add up across documents and labels.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    iter::Sum,
};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Annotated, LabelId, Level, Mark, Marks, Mention, Relation, words_between};

/// The bands of [`Scores::by_distance`], in words between a relation's ends.
pub const DISTANCE_BANDS: [&str; 5] = ["0-9", "10-19", "20-29", "30-39", "40+"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Counts {
    pub hits: usize,
    pub false_alarms: usize,
    pub misses: usize,
}

impl Counts {
    pub fn gold(self) -> usize {
        self.hits + self.misses
    }

    pub fn precision(self) -> Option<f64> {
        ratio(self.hits, self.hits + self.false_alarms)
    }

    pub fn recall(self) -> Option<f64> {
        ratio(self.hits, self.gold())
    }

    /// From 0 to 1. With nothing to score, there is none.
    pub fn f1(self) -> Option<f64> {
        ratio(2 * self.hits, 2 * self.hits + self.false_alarms + self.misses)
    }

    fn count(&mut self, is_gold: bool, is_predicted: bool) {
        match (is_gold, is_predicted) {
            (true, true) => self.hits += 1,
            (true, false) => self.misses += 1,
            (false, _) => self.false_alarms += 1,
        }
    }
}

fn ratio(part: usize, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |sum, next| Self {
            hits: sum.hits + next.hits,
            false_alarms: sum.false_alarms + next.false_alarms,
            misses: sum.misses + next.misses,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Scores {
    pub entities: BTreeMap<LabelId, Counts>,
    pub relations: BTreeMap<LabelId, Counts>,
    /// Relations, in the order of [`DISTANCE_BANDS`].
    pub by_distance: [Counts; DISTANCE_BANDS.len()],
}

impl Scores {
    pub fn all_entities(&self) -> Counts {
        self.entities.values().copied().sum()
    }

    pub fn all_relations(&self) -> Counts {
        self.relations.values().copied().sum()
    }

    /// Counts one document. All gold counts; a prediction is a false alarm only where it is known to be wrong.
    pub fn add(&mut self, gold: &Annotated, predicted: &Marks) {
        let rejected: HashSet<&Mark> = gold.rejected.iter().collect();
        let is_rejected = |mention: &Mention| rejected.contains(&Mark::Mention(mention.clone()));
        let right: BTreeSet<&Mention> = gold.marks.mentions().collect();
        let is_judged = |mention: &Mention| {
            right.contains(mention) || is_rejected(mention) || gold.coverage.covers(&mention.label, mention.span)
        };
        let found: BTreeSet<&Mention> = predicted.mentions().filter(|mention| is_judged(mention)).collect();
        for mention in right.union(&found) {
            let counts = self.entities.entry(mention.label.clone()).or_default();
            counts.count(right.contains(mention), found.contains(mention));
        }

        let groups = gold.marks.groups_by_mention();
        let ends = |relation: &Relation| {
            [&relation.head, &relation.tail].map(|end| match (gold.marks.level(&relation.label), groups.get(end)) {
                (Level::Entity, Some(group)) => group.to_vec(),
                _ => vec![end.clone()],
            })
        };
        let key = |relation: &Relation| (relation.label.clone(), ends(relation));
        let right: BTreeSet<_> = gold.marks.relations().map(key).collect();
        let is_judged = |relation: &&Relation| {
            let both = [&relation.head, &relation.tail];
            right.contains(&key(relation))
                || rejected.contains(&Mark::Relation((*relation).clone()))
                || both.into_iter().any(is_rejected)
                || both.into_iter().all(|end| is_judged(end) && gold.coverage.covers(&relation.label, end.span))
        };
        let found: BTreeSet<_> = predicted.relations().filter(is_judged).map(key).collect();
        for triple @ (label, [heads, tails]) in right.union(&found) {
            let pairs = heads.iter().flat_map(|head| tails.iter().map(|tail| (head.span, tail.span)));
            let nearest =
                pairs.min_by_key(|&(head, tail)| head.join(tail).len() as isize - (head.len() + tail.len()) as isize);
            let distance = nearest.map_or(0, |(head, tail)| words_between(gold.document.text(), head, tail));
            let band = &mut self.by_distance[(distance / 10).min(DISTANCE_BANDS.len() - 1)];
            for counts in [self.relations.entry(label.clone()).or_default(), band] {
                counts.count(right.contains(triple), found.contains(triple));
            }
        }
    }
}
