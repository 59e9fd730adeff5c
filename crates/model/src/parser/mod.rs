//! A small biaffine dependency parser. It reads no encoder, so a text's trees never depend on a project's model.

mod eisner;
mod network;
mod train;

use std::sync::Arc;

use candle_core::Device;
use longarc_nn::{Dropout, Precision, Weights};
use longarc_text::{Document, Span, Text, Tree, TreeWord, words};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    device::batch_factor,
    file::{self, Tensors},
    fit::grouped,
    spelling::{Spelling, spelling},
};
use network::Network;
pub use train::{Attachment, ParserTraining};

const KIND: &str = "parser";

/// Decoding costs the cube of the length, so a longer sentence is parsed in pieces, which hang from the first.
const LONGEST_PIECE: usize = 160;

const BATCH_WORDS: usize = 1000;

/// The first two labels: that of the root, and the one that says nothing more than "depends on".
const FIXED_LABELS: [&str; 2] = ["root", "dep"];

#[derive(Clone, Serialize, Deserialize)]
struct Header {
    labels: Vec<Arc<str>>,
    /// The spelling features that have an embedding, in order. Any other is passed over.
    features: Vec<u32>,
}

pub struct Parser {
    header: Header,
    tensors: Tensors,
    network: Network,
}

impl Parser {
    pub fn from_bytes(bytes: &[u8], device: &Device) -> Result<Self> {
        Self::with_precision(bytes, device, Precision::Fast)
    }

    pub fn with_precision(bytes: &[u8], device: &Device, precision: Precision) -> Result<Self> {
        let file::Contents { header, tensors, .. } = file::read(KIND, bytes)?;
        Self::new(header, tensors, device, precision).map_err(file::damaged(KIND))
    }

    fn new(header: Header, tensors: Tensors, device: &Device, precision: Precision) -> Result<Self> {
        let network = Network::new(&mut Weights::predicting(tensors.clone(), precision, device), &header)?;
        Ok(Self { header, tensors, network })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        file::write(KIND, &self.header, &self.tensors)
    }

    pub fn labels(&self) -> &[Arc<str>] {
        &self.header.labels
    }

    /// A tree for each sentence that has words.
    pub fn parse(&self, document: &Document) -> Result<Vec<Tree>> {
        let sentences = document.sentences().iter().map(|&sentence| words(document.text(), sentence));
        self.parse_words(sentences.filter(|words| !words.is_empty()).map(|words| (document.text(), words)))
    }

    /// A tree for each sentence, whose words are given.
    pub(crate) fn parse_words<'a>(&self, sentences: impl Iterator<Item = (&'a Text, Vec<Span>)>) -> Result<Vec<Tree>> {
        let batches = grouped(sentences, BATCH_WORDS * batch_factor(self.network.device()), |(_, words)| words.len());
        let parsed = batches.par_iter().map(|batch| self.parse_batch(batch)).collect::<Result<Vec<_>>>()?;
        Ok(parsed.into_iter().flatten().collect())
    }

    fn parse_batch(&self, sentences: &[(&Text, Vec<Span>)]) -> Result<Vec<Tree>> {
        let spelt = |(text, words): &(&Text, Vec<Span>)| words.iter().map(|&word| spelling(text.slice(word))).collect();
        let spelt: Vec<Vec<Spelling>> = sentences.iter().map(spelt).collect();
        let pieces: Vec<_> = spelt
            .iter()
            .flat_map(|words| words.chunks(words.len().div_ceil(words.len().div_ceil(LONGEST_PIECE))))
            .collect();
        let reading = self.network.read(&self.header, &pieces, &mut Dropout::none())?;

        let arcs = reading.arcs.to_vec1::<f32>()?;
        let (mut rest, mut heads) = (arcs.as_slice(), Vec::new());
        for run in reading.runs.iter() {
            let scores;
            (scores, rest) = rest.split_at(run.len() * run.len());
            let tree = eisner::best_tree(&scores.chunks(run.len()).collect::<Vec<_>>());
            heads.extend(tree.into_iter().map(|head| run.start + head));
        }
        let labels = self.network.label(&reading, heads.iter().copied())?.to_vec2::<f32>()?;

        let mut first = 0;
        let tree = |(_, spans): &(&Text, Vec<Span>)| {
            let mut root = None;
            let word = |(index, &span): (usize, &Span)| {
                let (head, scores) = (heads[first + index] - first, &labels[first + index]);
                let (head, label) = match root {
                    _ if head != index => (Some(head), eisner::best(1..scores.len(), |label| scores[label]).1),
                    Some(root) => (Some(root), 1),
                    None => (root.replace(index), 0),
                };
                TreeWord { span, head, dependency: self.header.labels[label].clone() }
            };
            let words = spans.iter().enumerate().map(word).collect();
            first += spans.len();
            Tree { words }
        };
        Ok(sentences.iter().map(tree).collect())
    }
}
