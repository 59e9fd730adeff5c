//! The loss of one batch: what is known is learned, and the rest is held near what an earlier model said.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use candle_core::{Result, Tensor};
use candle_nn::ops::log_softmax;
use longarc_nn::{
    Dropout, Edges, Op,
    crf::{LogPartition, Paths, TAGS},
};
use longarc_text::{LabelId, Mention, Relation};

use super::{
    Header,
    lesson::{Chain, Lesson},
    network::{CHAINS, Network, Reading},
    pairs::pairs,
    prepared::Place,
    sentence::{Batch, Candidate},
};

/// Losses are counted per this many words, about a sentence, which keeps the relation loss's weight near one.
const UNIT_WORDS: f64 = 30.;

/// The probability from which the model's own mentions join those that pairs are made of.
const LEAST_CANDIDATE: f32 = 0.2;

/// The network that training started from, which stands in for the annotator wherever nothing is known.
pub struct Anchor {
    pub network: Network,
    /// How firmly it is held to for each label, as a share of a decision's weight.
    pub holds: HashMap<LabelId, f32>,
}

pub struct Loss<'a> {
    pub header: &'a Header,
    pub network: &'a Network,
    pub anchor: Option<&'a Anchor>,
    /// A fixed factor, beside the trainable one.
    pub relation_weight: f64,
    pub batch: Batch<'a>,
    /// The encoder's output for the network, and for the anchor.
    pub encoded: [Tensor; 2],
    pub lessons: &'a [Lesson<'a>],
    /// Where each sentence of the batch comes from.
    pub places: Vec<Place>,
}

/// Scores as odds, which can be summed. The bounds keep that sum finite.
pub fn odds(scores: &Tensor) -> Result<Tensor> {
    scores.clamp(-40f32, 40f32)?.exp()
}

impl Loss<'_> {
    pub fn total(&self, dropout: &mut Dropout) -> Result<Tensor> {
        // Both networks get the same noise. Otherwise the noise itself would count as drift.
        let earlier = self
            .anchor
            .map(|anchor| anchor.network.read(self.header, &self.batch, &self.encoded[1], &mut dropout.clone()))
            .transpose()?;
        let reading = self.network.read(self.header, &self.batch, &self.encoded[0], dropout)?;
        let found = self.network.candidates(&self.batch, &reading, LEAST_CANDIDATE)?;
        let chains = self.chains(&found);
        let mut entities = self.tagging(&reading, &chains)?;
        if let Some(earlier) = &earlier {
            entities = (entities + self.tag_drift(&reading, earlier, &chains)?)?;
        }
        let per_unit = |sum: Tensor| sum * (UNIT_WORDS / self.batch.runs.rows() as f64);
        let Some(relations) = self.relations(&reading, found, earlier.as_ref(), dropout)? else {
            return per_unit(entities);
        };
        // A bare weight would fall to zero and switch relations off.
        let scale = self.network.relation_scale.sum_all()?;
        per_unit(entities)? + (((scale.neg()?.exp()? * per_unit(relations)?)? + scale)? * self.relation_weight)?
    }

    fn hold(&self, label: &LabelId) -> f32 {
        self.anchor.and_then(|anchor| anchor.holds.get(label).copied()).unwrap_or(0.)
    }

    /// By sentence, then by label.
    fn chains(&self, found: &[Candidate]) -> Vec<Chain> {
        let mut chains = Vec::new();
        for (sentence, &Place { example, number }) in self.places.iter().enumerate() {
            let (tree, rows) = (self.batch.sentences[sentence].tree, self.batch.runs.get(sentence));
            for label in 0..self.header.schema.entities.len() {
                let seems_inner = |words: &Range<usize>| {
                    found.iter().any(|it| it.is_inner && it.order() == (sentence, words.start, words.end, label))
                };
                chains.extend(self.lessons[example].chains(number, tree, label, rows.clone(), seems_inner));
            }
        }
        chains
    }

    /// `-log P(known)` for each chain, and `-log(1 - P(span | known))` for each rejected span.
    fn tagging(&self, reading: &Reading, chains: &[Chain]) -> Result<Tensor> {
        let (mut sets, mut signs, mut ratios, mut rejections) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for Chain { known, rejected } in chains {
            let known_at = sets.len();
            sets.extend([
                known.clone(),
                Paths::all(known.first_row..known.first_row + known.allowed.len(), known.chain),
            ]);
            signs.extend([-1f32, 1.]);
            for words in rejected {
                let first = ratios.len();
                for departure in known.without(words.clone()) {
                    ratios.push([sets.len(), known_at]);
                    sets.push(departure);
                    signs.push(0.);
                }
                rejections.push(first..ratios.len());
            }
        }
        let device = reading.emissions.device();
        let totals = LogPartition(sets).apply([&reading.emissions, &self.network.transitions])?;
        let loss = (&totals * Tensor::new(signs, device)?)?.sum_all()?;
        if rejections.is_empty() {
            return Ok(loss);
        }
        let signs = Tensor::new([1f32, -1.].repeat(ratios.len()), device)?;
        let log_ratios = Edges::gathering(ratios).apply([&totals.unsqueeze(1)?, &signs])?;
        loss - (Edges::gathering(rejections).sum(&log_ratios.exp()?)? + 1e-30)?.log()?.sum_all()?
    }

    /// The cross-entropy of each word's tags with the earlier model's, where nothing is known of them.
    fn tag_drift(&self, reading: &Reading, earlier: &Reading, chains: &[Chain]) -> Result<Tensor> {
        let width = self.header.schema.entities.len() * CHAINS;
        let mut weights = vec![0f32; self.batch.runs.rows() * width];
        for Chain { known, rejected } in chains {
            let hold = self.hold(&self.header.schema.entities[known.chain / CHAINS].id);
            for (word, allowed) in known.allowed.iter().enumerate() {
                if allowed.is_open() && !rejected.iter().any(|words| words.contains(&word)) {
                    weights[(known.first_row + word) * width + known.chain] = hold;
                }
            }
        }
        // Holding the other occurrences of a corrected phrase would keep the mistake alive.
        self.network
            .phrases
            .find(&self.batch)
            .into_iter()
            .for_each(|(cell, _)| weights[cell * CHAINS..][..CHAINS].fill(0.));
        let tags = |reading: &Reading| log_softmax(&reading.emissions.reshape(((), TAGS))?, 1);
        let weights = Tensor::new(weights, reading.emissions.device())?.unsqueeze(1)?;
        (tags(earlier)?.exp()?.broadcast_mul(&weights)? * tags(reading)?)?.sum_all()?.neg()
    }

    /// The mentions that were decided on, and those that the model itself finds. Among its own false ones the pair
    /// scorer learns to pass over them.
    fn candidates(&self, own: Vec<Candidate>) -> (Vec<Candidate>, Vec<Mention>) {
        let schema = &self.header.schema;
        let mut found = BTreeMap::new();
        for candidate in own {
            found.insert(candidate.order(), (self.batch.mention(&candidate, schema), candidate));
        }
        for (sentence, &Place { example, number }) in self.places.iter().enumerate() {
            let lesson = &self.lessons[example];
            for (mention, words, label) in lesson.mentions(number, self.batch.sentences[sentence].tree) {
                let probability = f32::from(lesson.mention_verdict(mention) != Some(false));
                let candidate = Candidate { sentence, words, label, probability, is_inner: false };
                found.insert(candidate.order(), (mention.clone(), candidate));
            }
        }
        found.into_values().map(|(mention, candidate)| (candidate, mention)).unzip()
    }

    /// Binary cross-entropy for each relation, its mention pairs pooled by log-sum-exp.
    fn relations(
        &self,
        reading: &Reading,
        found: Vec<Candidate>,
        earlier: Option<&Reading>,
        dropout: &mut Dropout,
    ) -> Result<Option<Tensor>> {
        let schema = &self.header.schema;
        let (candidates, mentions) = self.candidates(found);
        let pairs = pairs(&self.batch, &candidates, self.header);
        let mut pools = BTreeMap::new();
        for (row, pair) in pairs.iter().enumerate() {
            let example = self.places[candidates[pair.head].sentence].example;
            for &label in &pair.relations {
                let (head, tail) = (mentions[pair.head].clone(), mentions[pair.tail].clone());
                let relation = Relation { head, tail, label: schema.relations[label].id.clone() };
                let triple = self.lessons[example].triple(&relation);
                let verdict = self.lessons[example].relation_verdict(&relation, &triple);
                if verdict.is_some() || earlier.is_some() {
                    let cell = row * schema.relations.len() + label;
                    pools.entry((example, triple, verdict)).or_insert_with(Vec::new).push((cell, relation));
                }
            }
        }
        pools.retain(|(example, triple, _), pairs| {
            self.lessons[*example].is_stated_by(triple, pairs.iter().map(|it| &it.1))
        });
        if pools.is_empty() {
            return Ok(None);
        }
        let pooling = Edges::gathering(pools.values().map(|pairs| pairs.iter().map(|(cell, _)| *cell)));
        let pooled = |network: &Network, reading, dropout: &mut Dropout| {
            let scores = network.relate(&self.batch, reading, &candidates, &pairs, dropout)?;
            pooling.clone().sum(&odds(&scores)?.reshape(((), 1))?)?.flatten_all()
        };
        let column = |value: fn(Option<bool>) -> f32| {
            Tensor::from_iter(pools.keys().map(|key| value(key.2)), reading.emissions.device())
        };
        let (mut targets, unknown) =
            (column(|verdict| f32::from(verdict == Some(true)))?, column(|verdict| f32::from(verdict.is_none()))?);
        if let Some((anchor, earlier)) = self.anchor.zip(earlier) {
            let before = pooled(&anchor.network, earlier, &mut dropout.clone())?;
            targets = (targets + (&unknown * (&before / (&before + 1.)?)?)?)?;
        }
        let now = pooled(self.network, reading, dropout)?;
        let weights = pools.keys().map(|(_, (.., label), verdict)| verdict.map_or_else(|| self.hold(label), |_| 1.));
        (((&now + 1.)?.log()? - (targets * now.log()?)?)? * Tensor::from_iter(weights, now.device())?)?
            .sum_all()
            .map(Some)
    }
}
