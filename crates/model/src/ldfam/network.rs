//! LDFAM's layers above the encoder.

use candle_core::{DType, Result, Tensor};
use longarc_nn::{
    BiGru, Biaffine, Dropout, Edges, FeedForward, Init, Linear, Op, Weights,
    crf::{Lattice, Paths, TAGS},
    indexes,
};

use super::{
    Header,
    pairs::{self, Pair},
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

/// Until it has learned otherwise, a label marks next to nothing.
const TAG_PRIOR: [f32; TAGS] = [4., 0., 0.];
const RELATION_PRIOR: f32 = -4.;

pub struct Network {
    layer_mix: Tensor,
    spelling: Tensor,
    gru: BiGru,
    /// Logarithms: of the self-loop's weight, then of each dependency label's upward and downward one.
    edge_weights: Tensor,
    gnn: [Linear; 2],
    tagger: FeedForward,
    pub phrases: Phrases,
    phrase_scores: Option<Tensor>,
    pub transitions: Tensor,
    tags: Tensor,
    head: FeedForward,
    tail: FeedForward,
    biaffine: Biaffine,
    pair_features: Tensor,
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
        let phrase_scores = (phrases.words > 0).then(|| weights.get("phrases", &[phrases.words, TAGS], Init::ZERO));
        Ok(Self {
            phrases,
            phrase_scores: phrase_scores.transpose()?,
            layer_mix: weights.get("layer_mix", &[LAYERS], Init::ZERO)?,
            spelling: weights.get("spelling", &[SPELLING_ROWS, SPELLING], Init::Uniform(0.07))?,
            gru: BiGru::new(weights, "gru", header.encoder_width + SPELLING, UNITS, 2)?,
            edge_weights: weights.get("gnn.edge_weights", &[1 + 2 * header.dependencies.len()], Init::ZERO)?,
            gnn: [Linear::new(weights, "gnn.0", 2 * UNITS, WIDTH)?, Linear::new(weights, "gnn.1", WIDTH, WIDTH)?],
            tagger: FeedForward {
                hidden: Linear::new(weights, "tagger.hidden", HIDDEN, WIDTH)?,
                output: Linear::scoring(weights, "tagger.output", WIDTH, labels * TAGS, &TAG_PRIOR)?,
            },
            transitions: weights.get("transitions", &[labels, TAGS, TAGS], Init::ZERO)?,
            tags: weights.get("tags", &[labels, TAG], Init::Uniform(1.))?,
            head: FeedForward::new(weights, "head", 2 * HIDDEN + TAG, WIDTH)?,
            tail: FeedForward::new(weights, "tail", 2 * HIDDEN + TAG, WIDTH)?,
            biaffine: Biaffine::new(weights, "biaffine", WIDTH, relations)?,
            pair_features: weights.get("pair.features", &[pairs::FEATURE_ROWS, WIDTH], Init::Uniform(0.15))?,
            pair_path: Linear::new(weights, "pair.path", HIDDEN, WIDTH)?,
            pair_output: Linear::scoring(weights, "pair.output", WIDTH, relations, &[RELATION_PRIOR])?,
            relation_scale: weights.get("relation_scale", &[1], Init::ZERO)?,
        })
    }

    pub fn read(&self, header: &Header, batch: &Batch, dropout: &mut Dropout) -> Result<Reading> {
        let words = Tensor::cat(&[self.mixed_layers(batch)?, self.spelt(batch, dropout)?], 1)?;
        let sequence = self.gru.forward(&words, &batch.runs, dropout)?;
        let hidden = Tensor::cat(&[&sequence, &self.over_trees(header, batch, &sequence, dropout)?], 1)?;
        let emissions = self.tagger.forward(&hidden, dropout)?;
        Ok(Reading { emissions: self.with_phrases(batch, emissions, dropout)?, hidden })
    }

    fn with_phrases(&self, batch: &Batch, emissions: Tensor, dropout: &mut Dropout) -> Result<Tensor> {
        let found = self.phrases.find(batch);
        // Hiding them at times leaves the other layers something to learn, for phrases that nobody corrected.
        let Some(scores) = self.phrase_scores.as_ref().filter(|_| !found.is_empty() && !dropout.drops(3.)) else {
            return Ok(emissions);
        };
        let mut edges = Edges::into_rows(emissions.elem_count() / TAGS);
        found.into_iter().for_each(|(cell, word)| edges.link(cell, word));
        edges.sum(scores)?.reshape(emissions.shape())? + emissions
    }

    fn mixed_layers(&self, batch: &Batch) -> Result<Tensor> {
        let words = batch.runs.rows();
        let layers = batch.encoded.to_dtype(DType::F32)?.reshape((words * LAYERS, ()))?;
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

    /// The weighted GNN: each word takes a weighted mean of itself, its head and its dependents.
    fn over_trees(&self, header: &Header, batch: &Batch, sequence: &Tensor, dropout: &mut Dropout) -> Result<Tensor> {
        let (mut edges, mut kinds) = (Edges::into_rows(batch.runs.rows()), Vec::new());
        for (sentence, run) in batch.sentences.iter().zip(batch.runs.iter()) {
            for (word, row) in sentence.tree.words.iter().zip(run.clone()) {
                edges.link(row, row);
                kinds.push(0);
                if let Some(head) = word.head {
                    let label = header.dependencies.iter().position(|label| *label == word.dependency).unwrap_or(0);
                    edges.link(run.start + head, row);
                    edges.link(row, run.start + head);
                    kinds.extend([1 + 2 * label, 2 + 2 * label]);
                }
            }
        }
        let shares = edges.shares(&self.edge_weights.exp()?.index_select(&indexes(kinds, sequence.device())?, 0)?)?;
        let inner = edges.clone().apply([&self.gnn[0].forward(sequence)?, &shares])?.relu()?;
        dropout.after_relu(&edges.apply([&self.gnn[1].forward(&inner)?, &shares])?)
    }

    /// Every mention with a probability of at least `least`, sentence by sentence.
    pub fn candidates(&self, batch: &Batch, reading: &Reading, least: f32) -> Result<Vec<Candidate>> {
        let emissions = reading.emissions.flatten_all()?.to_vec1()?;
        let transitions = self.transitions.flatten_all()?.to_vec1()?;
        let mut found = Vec::new();
        for (sentence, rows) in batch.runs.iter().enumerate() {
            for label in 0..transitions.len() / (TAGS * TAGS) {
                let lattice = Lattice::new(&emissions, &transitions, &Paths::all(rows.clone(), label));
                for (words, probability) in lattice.into_iter().flat_map(|lattice| lattice.mentions(least.into())) {
                    found.push(Candidate { sentence, words, label, probability: probability as f32 });
                }
            }
        }
        Ok(found)
    }

    /// For each pair, the log odds of each relation.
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
        let mut role = |layers: &FeedForward| layers.forward(&mentions, dropout).and_then(|rows| dropout.apply(&rows));
        let (heads, tails) = (role(&self.head)?, role(&self.tail)?);
        let biaffine =
            self.biaffine.forward(&heads, &tails, pairs.iter().map(|pair| (pair.head, pair.tail)).collect())?;

        // One table holds the features' rows, the heads and the tails, so that one sparse product sums them.
        let table = Tensor::cat(&[&self.pair_features, &heads, &tails], 0)?;
        let ends = |pair: &Pair| [pair.head, candidates.len() + pair.tail].map(|row| pairs::FEATURE_ROWS + row);
        let joined =
            Edges::gathering(pairs.iter().map(|pair| pair.features.into_iter().chain(ends(pair)))).sum(&table)?;
        let paths = Edges::gathering(pairs.iter().map(|pair| pair.path.iter().copied()));
        let joined = (joined + paths.mean(&self.pair_path.forward(&reading.hidden)?)?)?;
        biaffine + self.pair_output.forward(&joined.relu()?)?
    }
}
