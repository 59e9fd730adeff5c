//! LDFAM's layers above the encoder.

use std::collections::BTreeMap;

use candle_core::{DType, Device, Result, Tensor};
use longarc_nn::{
    BiGru, Biaffine, Dropout, Edges, FeedForward, Init, Linear, Op, Weights,
    crf::{Posterior, Sighting, TAGS},
    indexes,
};

use super::{
    Header,
    graph::Graph,
    order,
    pairs::{Features, Pair},
    phrases::Phrases,
    sentence::{Batch, Candidate},
};
use crate::{
    encoder::LAYERS,
    spelling::{WHOLE_WORD, spelling},
};

const SPELLING_ROWS: usize = 8192;
const SPELLING: usize = 64;
const UNITS: usize = 200;
const WIDTH: usize = 256;
const HIDDEN: usize = 2 * UNITS + WIDTH;
const TAG: usize = 64;

/// Each label has two chains: one for its outermost mentions, and one for those inside them, as Pt is in Pt/C.
pub const CHAINS: usize = 2;

/// Until it has learned otherwise, a label marks next to nothing.
const TAG_PRIOR: [f32; TAGS] = [4., 0., 0.];
const RELATION_PRIOR: f32 = -4.;

const ORDER: &str = "pair.order";

/// The table of a model that pays no heed to the order of lists.
pub fn without_order() -> Result<(String, Tensor)> {
    Ok((ORDER.to_owned(), Tensor::zeros((order::ROWS, WIDTH), DType::F16, &Device::Cpu)?))
}

pub struct Network {
    layer_mix: Tensor,
    spelling: Tensor,
    dependencies: Tensor,
    gru: BiGru,
    /// The logarithm of each kind of edge's weight.
    edge_weights: Tensor,
    gnn: [Linear; 2],
    tagger: FeedForward,
    /// Tag scores for added labels, straight from the hidden state. They can learn fast and disturb no other label.
    added_tagger: Option<Linear>,
    pub phrases: Phrases,
    phrase_scores: Option<Tensor>,
    pub transitions: Tensor,
    tags: Tensor,
    head: FeedForward,
    tail: FeedForward,
    relations: usize,
    biaffine: Biaffine,
    pair_features: Tensor,
    pair_order: Tensor,
    pair_path: Linear,
    pair_output: Linear,
    /// The `s` of the relation loss's trainable weight, `exp(-s)`.
    pub relation_scale: Tensor,
}

/// A row for each word of a batch.
pub struct Reading {
    hidden: Tensor,
    pub emissions: Tensor,
}

impl Network {
    pub fn new(weights: &mut Weights, header: &Header) -> Result<Self> {
        // A schema without relations still gets one column of scores, since kernels need a width.
        let (labels, relations) = (header.schema.entities.len(), header.schema.relations.len().max(1));
        let phrases = Phrases::new(&header.phrases, labels);
        let phrase_scores =
            (phrases.words > 0).then(|| weights.get("phrases", &[phrases.words, CHAINS * TAGS], Init::ZERO));
        let added = header.added_labels.min(labels) * CHAINS * TAGS;
        let added_tagger = (added > 0).then(|| Linear::starting(weights, "tagger.added", [HIDDEN, added], Init::ZERO));
        Ok(Self {
            added_tagger: added_tagger.transpose()?,
            phrases,
            phrase_scores: phrase_scores.transpose()?,
            layer_mix: weights.get("layer_mix", &[LAYERS], Init::ZERO)?,
            spelling: weights.get("spelling", &[SPELLING_ROWS, SPELLING], Init::Uniform(0.07))?,
            dependencies: weights.get("dependencies", &[header.dependencies.len(), SPELLING], Init::ZERO)?,
            gru: BiGru::new(weights, "gru", header.encoder_width + SPELLING, UNITS, 2)?,
            edge_weights: weights.get(
                "gnn.edge_weights",
                &[Graph::kinds_for(header.dependencies.len())],
                Init::ZERO,
            )?,
            gnn: [Linear::new(weights, "gnn.0", 2 * UNITS, WIDTH)?, Linear::new(weights, "gnn.1", WIDTH, WIDTH)?],
            tagger: FeedForward {
                hidden: Linear::new(weights, "tagger.hidden", HIDDEN, WIDTH)?,
                output: Linear::scoring(weights, "tagger.output", WIDTH, labels * CHAINS * TAGS, &TAG_PRIOR)?,
            },
            transitions: weights.get("transitions", &[labels * CHAINS, TAGS, TAGS], Init::ZERO)?,
            tags: weights.get("tags", &[labels, TAG], Init::Uniform(1.))?,
            head: FeedForward::new(weights, "head", 2 * HIDDEN + TAG, WIDTH)?,
            tail: FeedForward::new(weights, "tail", 2 * HIDDEN + TAG, WIDTH)?,
            relations,
            biaffine: Biaffine::new(weights, "biaffine", WIDTH, relations)?,
            pair_features: weights.get("pair.features", &[Features::new(header).rows, WIDTH], Init::ZERO)?,
            pair_order: weights.get(ORDER, &[order::ROWS, WIDTH], Init::ZERO)?,
            pair_path: Linear::new(weights, "pair.path", HIDDEN, WIDTH)?,
            pair_output: Linear::scoring(weights, "pair.output", WIDTH, relations, &[RELATION_PRIOR])?,
            relation_scale: weights.get("relation_scale", &[1], Init::ZERO)?,
        })
    }

    pub fn read(&self, header: &Header, batch: &Batch, encoded: &Tensor, dropout: &mut Dropout) -> Result<Reading> {
        self.read_sequences(header, batch, &self.sequences(header, batch, encoded, dropout)?, dropout)
    }

    /// The Bi-GRU's states. Up to here, each sentence is read alone.
    pub fn sequences(&self, header: &Header, batch: &Batch, encoded: &Tensor, dropout: &mut Dropout) -> Result<Tensor> {
        let dependencies = Edges::gathering(batch.dependencies(&header.dependencies).into_iter().map(|row| [row]));
        let features = (self.spelt(batch, dropout)? + dependencies.sum(&self.dependencies)?)?;
        let words = Tensor::cat(&[self.mixed_layers(encoded)?, features], 1)?;
        self.gru.forward(&words, &batch.runs, dropout)
    }

    pub fn read_sequences(
        &self,
        header: &Header,
        batch: &Batch,
        sequences: &Tensor,
        dropout: &mut Dropout,
    ) -> Result<Reading> {
        let hidden = Tensor::cat(&[sequences, &self.over_graph(header, batch, sequences, dropout)?], 1)?;
        let mut emissions = self.tagger.forward(&hidden, dropout)?;
        if let Some(tagger) = &self.added_tagger {
            let added = tagger.forward(&hidden)?;
            emissions = (added.pad_with_zeros(1, emissions.dim(1)? - added.dim(1)?, 0)? + emissions)?;
        }
        Ok(Reading { emissions: self.with_phrases(batch, emissions, dropout)?, hidden })
    }

    fn with_phrases(&self, batch: &Batch, emissions: Tensor, dropout: &mut Dropout) -> Result<Tensor> {
        let found = self.phrases.find(batch);
        // Hiding them at times leaves the other layers something to learn, for phrases that nobody corrected.
        let Some(scores) = self.phrase_scores.as_ref().filter(|_| !found.is_empty() && !dropout.drops(3.)) else {
            return Ok(emissions);
        };
        let mut edges = Edges::into_rows(emissions.elem_count() / (CHAINS * TAGS));
        found.into_iter().for_each(|(cell, word)| edges.link(cell, word));
        edges.sum(scores)?.reshape(emissions.shape())? + emissions
    }

    fn mixed_layers(&self, encoded: &Tensor) -> Result<Tensor> {
        let words = encoded.dim(0)?;
        let layers = encoded.to_dtype(DType::F32)?.reshape((words * LAYERS, ()))?;
        let edges = Edges::gathering((0..words).map(|word| word * LAYERS..(word + 1) * LAYERS));
        let weights = self.layer_mix.exp()?.broadcast_as((words, LAYERS))?.flatten_all()?;
        edges.apply([&layers, &weights])
    }

    fn spelt(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        let words = batch.sentences.iter().flat_map(|it| it.tree.words.iter().map(|word| it.text.slice(word.span)));
        // A word that training never saw has a stranger's row, so the model must not lean on that row.
        let rows = |word| {
            let hidden = if dropout.drops(1.) { WHOLE_WORD } else { 0 };
            spelling(word).into_iter().skip(hidden).map(|feature| feature as usize % SPELLING_ROWS)
        };
        Edges::gathering(words.map(rows)).sum(&self.spelling)
    }

    /// The weighted GNN: each word takes a weighted mean of itself, its head and its dependents. The first layer
    /// alone hears earlier sentences, which bounds how much of them a sentence depends on.
    fn over_graph(&self, header: &Header, batch: &Batch, sequences: &Tensor, dropout: &mut Dropout) -> Result<Tensor> {
        let (trees, weights) = (Graph::of_trees(batch, &header.dependencies), self.edge_weights.exp()?);
        let pass = |Graph { edges, kinds, .. }, rows: Tensor| {
            let shares = edges.shares(&weights.index_select(&indexes(kinds, rows.device())?, 0)?)?;
            edges.apply([&rows, &shares])
        };
        let inner = pass(trees.clone().with_earlier_sentences(batch), self.gnn[0].forward(sequences)?)?.relu()?;
        dropout.after_relu(&pass(trees, self.gnn[1].forward(&inner)?)?)
    }

    /// Every mention with a probability of at least `least`, in the order of the text. It is either outermost or
    /// inside another, so its probabilities in the two chains add up.
    pub fn candidates(&self, batch: &Batch, reading: &Reading, least: f32) -> Result<Vec<Candidate>> {
        let mut found = BTreeMap::<_, [f32; CHAINS]>::new();
        for Sighting { run, chain, words, probability } in
            Posterior(batch.runs.clone()).mentions(&reading.emissions, &self.transitions, least / 4.)?
        {
            found.entry((run, words.start, words.end, chain / CHAINS)).or_default()[chain % CHAINS] = probability;
        }
        let candidate = |((sentence, start, end, label), [outer, inner]): (_, [f32; CHAINS])| Candidate {
            sentence,
            words: start..end,
            label,
            probability: (outer + inner).min(1.),
            is_inner: inner > outer,
        };
        Ok(found.into_iter().map(candidate).filter(|candidate| candidate.probability >= least).collect())
    }

    /// For each pair, the log odds of each relation that the schema allows. The other columns mean nothing.
    pub fn relate(
        &self,
        batch: &Batch,
        reading: &Reading,
        candidates: &[Candidate],
        pairs: &[Pair],
        dropout: &mut Dropout,
    ) -> Result<Tensor> {
        let device = reading.hidden.device();
        let edges =
            candidates.iter().map(|candidate| batch.rows(candidate)).flat_map(|rows| [rows.start, rows.end - 1]);
        let edges = reading.hidden.index_select(&indexes(edges, device)?, 0)?.reshape(((), 2 * HIDDEN))?;
        let tags = self.tags.index_select(&indexes(candidates.iter().map(|candidate| candidate.label), device)?, 0)?;
        let mentions = Tensor::cat(&[edges, tags], 1)?;
        let (heads, tails) = (self.head.forward(&mentions, dropout)?, self.tail.forward(&mentions, dropout)?);
        let (mut triples, mut cells) = (Vec::new(), Edges::into_rows(pairs.len() * self.relations));
        for (row, pair) in pairs.iter().enumerate() {
            for &label in &pair.relations {
                cells.link(row * self.relations + label, triples.len());
                triples.push([pair.head, pair.tail, label]);
            }
        }
        let biaffine = cells.sum(&self.biaffine.chosen(&heads, &tails, &triples)?)?.reshape(((), self.relations))?;

        // One table holds the features' rows, the heads and the tails, so that one sparse product sums them.
        let table = Tensor::cat(&[&self.pair_features, &heads, &tails], 0)?;
        let features = self.pair_features.dim(0)?;
        let ends = |pair: &Pair| [pair.head, candidates.len() + pair.tail].map(|row| features + row);
        let joined =
            Edges::gathering(pairs.iter().map(|pair| pair.features.iter().copied().chain(ends(pair)))).sum(&table)?;
        let order = Edges::gathering(pairs.iter().map(|pair| pair.order)).sum(&self.pair_order)?;
        let paths = Edges::gathering(pairs.iter().map(|pair| pair.path.iter().copied()));
        let joined = (joined + order + paths.mean(&self.pair_path.forward(&reading.hidden)?)?)?;
        biaffine + self.pair_output.forward(&joined.relu()?)?
    }
}
