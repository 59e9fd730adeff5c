//! LDFAM as published, without any of what the product adds, and with either of its two halves left out.

use std::collections::BTreeMap;

use candle_core::{Result, Tensor};
use longarc_nn::{
    BiGru, Biaffine, Dropout, Edges, FeedForward, Init, Linear, Op, Runs, Weights,
    crf::{Allowed, LogPartition, Paths, Posterior, TAGS},
    indexes,
};
use longarc_text::Schema;

use crate::{
    learner::{LEAST_SCORE, Learner, Sizes, UNITS, WIDTH},
    passage::{Batch, Named, Passage, Triple},
};

const TAG: usize = 64;
const LEAST_MENTION: f32 = 0.25;

/// Nearly all words and pairs bear no label, and starting from that saves an epoch.
const PRIOR: f32 = 4.;

#[derive(Clone, Copy)]
pub struct Design {
    pub sequence: bool,
    pub tree: bool,
    /// If so, it is told the mentions and their entities, and relations have no direction.
    pub given: Option<Pairing>,
}

/// Which pairs of two entities' mentions speak for the two.
#[derive(Clone, Copy, PartialEq)]
pub enum Pairing {
    All,
    Nearest,
}

pub struct Published<'a> {
    schema: &'a Schema,
    given: Option<Pairing>,
    gru: Option<BiGru>,
    /// The layers, and the logarithm of the weight of self-loops and of each dependency label.
    gnn: Option<([Linear; 2], Tensor)>,
    tagger: FeedForward,
    transitions: Tensor,
    tags: Tensor,
    roles: [FeedForward; 2],
    biaffine: Biaffine,
    relation_scale: Tensor,
}

/// A passage's index and a triple of its entities, with the mention pairs behind it.
type Pools = BTreeMap<(usize, (usize, usize, usize)), Vec<[usize; 2]>>;

impl<'a> Published<'a> {
    pub fn new(weights: &mut Weights, sizes: Sizes<'a>, design: Design) -> Result<Self> {
        let (Sizes { schema, encoder, dependencies }, Design { sequence, tree, given }) = (sizes, design);
        let (labels, hidden) = (schema.entities.len(), usize::from(sequence) * 2 * UNITS + usize::from(tree) * WIDTH);
        let gnn = |weights: &mut Weights| {
            let first = Linear::new(weights, "gnn.0", if sequence { 2 * UNITS } else { encoder }, WIDTH)?;
            let layers = [first, Linear::new(weights, "gnn.1", WIDTH, WIDTH)?];
            Result::Ok((layers, weights.get("gnn.edges", &[1 + dependencies], Init::ZERO)?))
        };
        let mut role = |name| FeedForward::new(weights, name, 2 * hidden + TAG, WIDTH);
        Ok(Self {
            schema,
            given,
            roles: [role("head")?, role("tail")?],
            gru: sequence.then(|| BiGru::new(weights, "gru", encoder, UNITS, 2)).transpose()?,
            gnn: tree.then(|| gnn(weights)).transpose()?,
            tagger: FeedForward {
                hidden: Linear::new(weights, "tagger.hidden", hidden, WIDTH)?,
                output: Linear::scoring(weights, "tagger.output", WIDTH, labels * TAGS, &[PRIOR, 0., 0.])?,
            },
            transitions: weights.get("transitions", &[labels, TAGS, TAGS], Init::ZERO)?,
            tags: weights.get("tags", &[labels, TAG], Init::Uniform(1.))?,
            biaffine: Biaffine::new(weights, "biaffine", WIDTH, schema.relations.len())?,
            relation_scale: weights.get("relation_scale", &[1], Init::ZERO)?,
        })
    }

    fn hidden(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        let words = match &self.gru {
            Some(gru) => gru.forward(&batch.encoded, &batch.sentences, dropout)?,
            None => dropout.apply(&batch.encoded)?,
        };
        let Some((layers, edge_weights)) = &self.gnn else { return Ok(words) };
        let (mut edges, mut kinds) = (Edges::into_rows(batch.rows.rows()), Vec::new());
        for (passage, rows) in batch.passages.iter().zip(batch.rows.iter()) {
            for (word, row) in passage.words.iter().zip(rows.clone()) {
                let both_ways =
                    word.head.into_iter().flat_map(|head| [(row, rows.start + head), (rows.start + head, row)]);
                for (target, source) in both_ways.chain([(row, row)]) {
                    edges.link(target, source);
                    kinds.push(if target == source { 0 } else { 1 + word.dependency });
                }
            }
        }
        let shares = edges.shares(&edge_weights.exp()?.index_select(&indexes(kinds, words.device())?, 0)?)?;
        let pass = |rows: Tensor, layer: &Linear| edges.clone().apply([&layer.forward(&rows)?, &shares])?.relu();
        let tree = dropout.apply(&layers.iter().try_fold(words.clone(), pass)?)?;
        if self.gru.is_some() { Tensor::cat(&[words, tree], 1) } else { Ok(tree) }
    }

    fn pools(&self, mentions: &[&[Named]]) -> Pools {
        let mut pools = Pools::new();
        for (passage, mentions) in mentions.iter().enumerate() {
            let all = || mentions.iter().enumerate();
            for ((one, head), (other, tail)) in all().flat_map(|head| all().map(move |tail| (head, tail))) {
                if head.entity == tail.entity || (self.given.is_some() && head.entity > tail.entity) {
                    continue;
                }
                let ids = [head, tail].map(|end| &self.schema.entities[end.label].id);
                for (label, _) in self.schema.relations.iter().enumerate().filter(|it| it.1.allows(ids[0], ids[1])) {
                    pools.entry((passage, (head.entity, tail.entity, label))).or_default().push([one, other]);
                }
            }
        }
        for (&(passage, _), pairs) in &mut pools {
            pairs.sort_by_key(|&[head, tail]| mentions[passage][head].gap(&mentions[passage][tail]));
            pairs.truncate(if self.given == Some(Pairing::Nearest) { 1 } else { usize::MAX });
        }
        pools
    }

    /// Each pool's odds: their sum over its pairs, which is log-sum-exp of the scores.
    fn odds(
        &self,
        batch: &Batch,
        hidden: &Tensor,
        mentions: &[&[Named]],
        pools: &Pools,
        dropout: &mut Dropout,
    ) -> Result<Tensor> {
        let all = || {
            mentions.iter().zip(batch.rows.iter()).flat_map(|(all, rows)| all.iter().map(move |it| (it, rows.start)))
        };
        let edges =
            indexes(all().flat_map(|(it, first)| [first + it.words.start, first + it.words.end - 1]), hidden.device())?;
        let tags = self.tags.index_select(&indexes(all().map(|(it, _)| it.label), hidden.device())?, 0)?;
        let rows = Tensor::cat(&[hidden.index_select(&edges, 0)?.reshape((tags.dim(0)?, ()))?, tags], 1)?;
        let (heads, tails) = (self.roles[0].forward(&rows, dropout)?, self.roles[1].forward(&rows, dropout)?);

        let firsts = Runs::of_lengths(mentions.iter().map(|all| all.len()));
        let mut triples = Vec::new();
        for (&(passage, (.., label)), pairs) in pools {
            let first = firsts.get(passage).start;
            triples.extend(pairs.iter().map(|[head, tail]| [first + head, first + tail, label]));
        }
        let scores = (self.biaffine.chosen(&heads, &tails, &triples)? - f64::from(PRIOR))?;
        let pooling = Edges::gathering(Runs::of_lengths(pools.values().map(Vec::len)).iter());
        pooling.sum(&scores.clamp(-40f32, 40f32)?.exp()?)?.flatten_all()
    }

    /// Each passage's mentions, and their probabilities. Equal words are one entity, if relations join entities.
    fn find(&self, batch: &Batch, hidden: &Tensor) -> Result<Vec<(Vec<Named>, Vec<f32>)>> {
        if self.given.is_some() {
            return Ok(batch.passages.iter().map(|it| (it.mentions.clone(), vec![1.; it.mentions.len()])).collect());
        }
        let (emissions, has_entities) =
            (self.tagger.forward(hidden, &mut Dropout::none())?, !self.schema.entity_level().is_empty());
        let mut found = vec![(Vec::<Named>::new(), Vec::new()); batch.passages.len()];
        for sighting in Posterior(batch.rows.clone()).mentions(&emissions, &self.transitions, LEAST_MENTION)? {
            let (passage, (mentions, probabilities)) = (batch.passages[sighting.run], &mut found[sighting.run]);
            let named = passage.named(sighting.words, sighting.chain);
            let written = |it: &Named| passage.words[it.words.clone()].iter().map(|word| &word.written);
            let namesake = mentions.iter().position(|it| has_entities && written(it).eq(written(&named)));
            mentions.push(Named { entity: namesake.unwrap_or(mentions.len()), ..named });
            probabilities.push(sighting.probability);
        }
        Ok(found)
    }
}

/// Of two overlapping mentions with one label, the longer is taught.
fn gold_paths(passage: &Passage, all: &Paths) -> Paths {
    let mut mentions: Vec<_> = passage.mentions.iter().filter(|it| it.label == all.chain).collect();
    mentions.sort_by_key(|it| std::cmp::Reverse(it.words.len()));
    let mut paths = all.clone();
    mentions.retain(|it| paths.require(it.words.clone()));
    for word in (0..passage.words.len()).filter(|word| !mentions.iter().any(|it| it.words.contains(word))) {
        paths.allowed[word] = Allowed::OUT;
    }
    paths
}

impl Learner for Published<'_> {
    fn loss(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        let (hidden, mut sets) = (self.hidden(batch, dropout)?, Vec::new());
        for (passage, rows) in batch.passages.iter().zip(batch.rows.iter()) {
            for label in (0..passage.is_sought.len()).filter(|&label| passage.is_sought[label]) {
                let all = Paths::all(rows.clone(), label);
                sets.extend([gold_paths(passage, &all), all]);
            }
        }
        let signs = Tensor::new([-1f32, 1.].repeat(sets.len() / 2), hidden.device())?;
        let totals = LogPartition(sets).apply([&self.tagger.forward(&hidden, dropout)?, &self.transitions])?;
        let per_sentence = |losses: Tensor| losses.sum_all()? / batch.sentences.iter().len() as f64;
        let entities = per_sentence((totals * signs)?)?;

        let mentions: Vec<_> = batch.passages.iter().map(|it| it.mentions.as_slice()).collect();
        let pools = self.pools(&mentions);
        if pools.is_empty() {
            return Ok(entities);
        }
        let odds = self.odds(batch, &hidden, &mentions, &pools, dropout)?;
        let holds = pools.keys().map(|(passage, triple)| f32::from(batch.passages[*passage].triples.contains(triple)));
        let relations =
            per_sentence(((&odds + 1.)?.log()? - (Tensor::from_iter(holds, odds.device())? * odds.log()?)?)?)?;
        let scale = self.relation_scale.sum_all()?;
        (entities + scale.neg()?.exp()? * relations)? + scale
    }

    fn predict(&self, batch: &Batch) -> Result<Vec<Vec<(Triple, f32)>>> {
        let hidden = self.hidden(batch, &mut Dropout::none())?;
        let found = self.find(batch, &hidden)?;
        let mentions: Vec<_> = found.iter().map(|it| it.0.as_slice()).collect();
        let (pools, mut triples) = (self.pools(&mentions), found.iter().map(|_| Vec::new()).collect::<Vec<_>>());
        if pools.is_empty() {
            return Ok(triples);
        }
        let odds = self.odds(batch, &hidden, &mentions, &pools, &mut Dropout::none())?.to_vec1::<f32>()?;
        for ((&(passage, (.., label)), pairs), odds) in pools.iter().zip(odds) {
            let ((mentions, probabilities), nearest) = (&found[passage], pairs[0]);
            let score = odds / (1. + odds) * probabilities[nearest[0]] * probabilities[nearest[1]];
            if score >= LEAST_SCORE {
                triples[passage].push((Triple { ends: nearest.map(|end| mentions[end].clone()), label }, score));
            }
        }
        Ok(triples)
    }
}
