//! The biaffine parser's network.

use candle_core::{Device, Result, Tensor};
use longarc_nn::{BiGru, Biaffine, Dropout, Edges, Init, Linear, Runs, Weights, indexes};

use super::Header;
use crate::spelling::{Spelling, WHOLE_WORD};

const EMBEDDING: usize = 96;
const UNITS: usize = 144;
const DEPTH: usize = 3;
const ARC: usize = 128;
const LABEL: usize = 64;

/// Offsets from a word to its head are told apart up to this far, each way.
const REACH: usize = 15;

pub struct Network {
    embeddings: Tensor,
    gru: BiGru,
    /// A word's vectors as a dependent and as a head, for choosing arcs and for labelling them.
    roles: [Linear; 4],
    offsets: Linear,
    arcs: Biaffine,
    labels: Biaffine,
}

/// A batch of sentences, as far as it can be read without choosing heads.
pub struct Reading {
    pub runs: Runs,
    /// For each word in turn, a score for each word of its sentence as its head. It heads itself as the root.
    pub arcs: Tensor,
    dependents: Tensor,
    heads: Tensor,
}

impl Network {
    pub fn new(weights: &mut Weights, header: &Header) -> Result<Self> {
        let mut role = |name, width| Linear::new(weights, name, 2 * UNITS, width);
        Ok(Self {
            roles: [
                role("arc.dependent", ARC)?,
                role("arc.head", ARC)?,
                role("label.dependent", LABEL)?,
                role("label.head", LABEL)?,
            ],
            embeddings: weights.get("embeddings", &[header.features.len(), EMBEDDING], Init::Uniform(0.15))?,
            gru: BiGru::new(weights, "gru", EMBEDDING, UNITS, DEPTH)?,
            offsets: Linear::scoring(weights, "arc.offsets", ARC, 2 * REACH + 1, &[0.])?,
            arcs: Biaffine::new(weights, "arc.biaffine", ARC, 1)?,
            labels: Biaffine::new(weights, "label.biaffine", LABEL, header.labels.len())?,
        })
    }

    pub fn device(&self) -> &Device {
        self.embeddings.device()
    }

    pub fn read(&self, header: &Header, sentences: &[&[Spelling]], dropout: &mut Dropout) -> Result<Reading> {
        let runs = Runs::of_lengths(sentences.iter().map(|sentence| sentence.len()));
        // Hiding whole words in training teaches it to parse those of another field by their spelling alone.
        let known_features = |word: &Spelling| {
            let hidden = if dropout.drops(0.5) { WHOLE_WORD } else { 0 };
            (*word).into_iter().skip(hidden).filter_map(|feature| header.features.binary_search(&feature).ok())
        };
        let words = Edges::gathering(sentences.iter().copied().flatten().map(known_features)).sum(&self.embeddings)?;
        let states = self.gru.forward(&words, &runs, dropout)?;
        let mut role = |index: usize| dropout.after_relu(&self.roles[index].forward(&states)?);
        let (arc_dependents, arc_heads, dependents, heads) = (role(0)?, role(1)?, role(2)?, role(3)?);

        let pairs_in =
            |run: std::ops::Range<usize>| run.clone().flat_map(move |word| run.clone().map(move |head| (word, head)));
        let pairs: Vec<_> = runs.iter().flat_map(pairs_in).collect();
        let offset = |&(word, head): &(usize, usize)| {
            word * (2 * REACH + 1) + (head + REACH).saturating_sub(word).min(2 * REACH)
        };
        let offsets = indexes(pairs.iter().map(offset), states.device())?;
        let offsets = self.offsets.forward(&arc_dependents)?.flatten_all()?.index_select(&offsets, 0)?;
        let arcs = (self.arcs.forward(&arc_dependents, &arc_heads, pairs)?.flatten_all()? + offsets)?;
        Ok(Reading { runs, arcs, dependents, heads })
    }

    /// Each word's label scores, given the row of its head.
    pub fn label(&self, reading: &Reading, heads: impl Iterator<Item = usize>) -> Result<Tensor> {
        self.labels.forward(&reading.dependents, &reading.heads, heads.enumerate().collect())
    }
}
