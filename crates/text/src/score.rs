//! The one scorer: strict comparison of sets, into counts that add up across documents and labels.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    iter::Sum,
};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Annotated, LabelId, Level, Mark, Marks, Mention, Relation, Span, words_between};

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

    /// The 95% interval of F1: Wilson's for the share of hits among all items, of which F1 is a function. It takes the
    /// items to be independent, which those of one paper are not quite.
    pub fn interval(self) -> Option<[f64; 2]> {
        let shares = wilson(self.hits, self.hits + self.false_alarms + self.misses)?;
        Some(shares.map(|share| 2. * share / (1. + share)))
    }

    pub fn count(&mut self, is_gold: bool, is_predicted: bool) {
        match (is_gold, is_predicted) {
            (true, true) => self.hits += 1,
            (true, false) => self.misses += 1,
            (false, _) => self.false_alarms += 1,
        }
    }
}

/// Wilson's 95% interval for a share. Without any items, there is none.
pub fn wilson(hits: usize, total: usize) -> Option<[f64; 2]> {
    const Z: f64 = 1.96;
    let (share, total) = (ratio(hits, total)?, total as f64);
    let reach = Z * (share * (1. - share) * total + Z * Z / 4.).sqrt();
    Some([-reach, reach].map(|reach| ((hits as f64 + Z * Z / 2. + reach) / (total + Z * Z)).clamp(0., 1.)))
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

/// How far the scores of suggestions are from the share of them that is right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Calibration {
    suggestions: usize,
    /// For each tenth of the range of scores, their sum less the number of right suggestions.
    excess: [f64; 10],
}

impl Calibration {
    /// The expected calibration error, from 0 to 1.
    pub fn error(&self) -> Option<f64> {
        (self.suggestions > 0).then(|| self.excess.iter().map(|sum| sum.abs()).sum::<f64>() / self.suggestions as f64)
    }

    fn add(&mut self, score: Option<f32>, is_right: bool) {
        let Some(score) = score.map(f64::from) else { return };
        self.suggestions += 1;
        self.excess[((10. * score) as usize).min(9)] += score - f64::from(is_right);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Scores {
    pub entities: BTreeMap<LabelId, Counts>,
    pub relations: BTreeMap<LabelId, Counts>,
    /// Relations, in the order of [`DISTANCE_BANDS`].
    pub by_distance: [Counts; DISTANCE_BANDS.len()],
    /// The relations whose nearest ends stand in different sentences.
    pub across_sentences: Counts,
    pub entity_calibration: Calibration,
    pub relation_calibration: Calibration,
}

impl Scores {
    pub fn all_entities(&self) -> Counts {
        self.entities.values().copied().sum()
    }

    pub fn all_relations(&self) -> Counts {
        self.relations.values().copied().sum()
    }

    /// Relations whose ends are twenty words or more apart.
    pub fn long_relations(&self) -> Counts {
        self.by_distance[2..].iter().copied().sum()
    }

    /// Counts one document. All gold counts; a prediction is a false alarm only where it is known to be wrong.
    pub fn add(&mut self, gold: &Annotated, predicted: &Marks) {
        let judge = Judge::new(gold);
        let judged = predicted.mentions.iter().filter(|it| judge.mention(&it.mark).is_some());
        let found: BTreeMap<_, _> = judged.map(|it| (&it.mark, it.score)).collect();
        for (mention, score) in &found {
            self.entity_calibration.add(*score, judge.mentions.contains(mention));
        }
        for mention in judge.mentions.iter().chain(found.keys()).collect::<BTreeSet<_>>() {
            let counts = self.entities.entry(mention.label.clone()).or_default();
            counts.count(judge.mentions.contains(mention), found.contains_key(mention));
        }

        let judged = predicted.relations.iter().filter(|it| judge.relation(&it.mark).is_some());
        let found: BTreeMap<_, _> = judged.map(|it| (judge.triple(&it.mark), it.score)).collect();
        for (triple, score) in &found {
            self.relation_calibration.add(*score, judge.triples.contains(triple));
        }
        for triple @ (label, [heads, tails]) in judge.triples.iter().chain(found.keys()).collect::<BTreeSet<_>>() {
            let pairs = || heads.iter().flat_map(|head| tails.iter().map(|tail| (head.span, tail.span)));
            let nearest =
                pairs().min_by_key(|&(head, tail)| head.join(tail).len() as isize - (head.len() + tail.len()) as isize);
            let distance = nearest.map_or(0, |(head, tail)| words_between(gold.document.text(), head, tail));
            let band = &mut self.by_distance[(distance / 10).min(DISTANCE_BANDS.len() - 1)];
            let crosses =
                |(head, tail): (Span, Span)| head.join(tail).overlapped(gold.document.sentences(), |it| *it).len() > 1;
            let across = pairs().all(crosses).then_some(&mut self.across_sentences);
            for counts in [self.relations.entry(label.clone()).or_default(), band].into_iter().chain(across) {
                counts.count(judge.triples.contains(triple), found.contains_key(triple));
            }
        }
    }
}

/// A relation's label, and all the mentions that each of its ends stands for.
type Triple = (LabelId, [Vec<Mention>; 2]);

/// Says whether a predicted mark is right or wrong, where a document's annotations tell.
pub struct Judge<'a> {
    gold: &'a Annotated,
    rejected: HashSet<&'a Mark>,
    mentions: BTreeSet<&'a Mention>,
    groups: HashMap<&'a Mention, &'a [Mention]>,
    triples: BTreeSet<Triple>,
}

impl<'a> Judge<'a> {
    pub fn new(gold: &'a Annotated) -> Self {
        let (rejected, mentions) = (gold.rejected.iter().collect(), gold.marks.mentions().collect());
        let judge = Self { gold, rejected, mentions, groups: gold.marks.groups_by_mention(), triples: BTreeSet::new() };
        Self { triples: gold.marks.relations().map(|relation| judge.triple(relation)).collect(), ..judge }
    }

    pub fn mention(&self, mention: &Mention) -> Option<bool> {
        let is_right = self.mentions.contains(mention);
        (is_right || self.is_rejected(mention) || self.gold.coverage.covers(&mention.label, mention.span))
            .then_some(is_right)
    }

    pub fn relation(&self, relation: &Relation) -> Option<bool> {
        let (is_right, ends) = (self.triples.contains(&self.triple(relation)), [&relation.head, &relation.tail]);
        let was_sought =
            |end: &Mention| self.mention(end).is_some() && self.gold.coverage.covers(&relation.label, end.span);
        let is_judged = is_right
            || self.rejected.contains(&Mark::Relation(relation.clone()))
            || ends.into_iter().any(|end| self.is_rejected(end))
            || ends.into_iter().all(was_sought);
        is_judged.then_some(is_right)
    }

    fn is_rejected(&self, mention: &Mention) -> bool {
        self.rejected.contains(&Mark::Mention(mention.clone()))
    }

    fn triple(&self, relation: &Relation) -> Triple {
        let mentions = |end| match (self.gold.marks.level(&relation.label), self.groups.get(end)) {
            (Level::Entity, Some(group)) => group.to_vec(),
            _ => vec![Mention::clone(end)],
        };
        (relation.label.clone(), [&relation.head, &relation.tail].map(mentions))
    }
}
