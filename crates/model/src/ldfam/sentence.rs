//! What the network reads: sentences, with all that the frozen stages found in them.

use std::ops::Range;

use candle_core::Tensor;
use longarc_nn::Runs;
use longarc_text::{BlockKind, Document, Mention, Schema, Span, Text, Tree};

use crate::{Encoder, Result};

pub struct Sentence<'a> {
    pub text: &'a Text,
    pub tree: &'a Tree,
    /// Whether it carries on from the one before it in its batch, so that a relation may join the two.
    pub continues: bool,
}

/// Sentences and their encoder output, a row for each word.
pub struct Batch<'a> {
    pub sentences: Vec<Sentence<'a>>,
    pub runs: Runs,
    pub encoded: Tensor,
}

/// A possible mention in a batch.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub sentence: usize,
    /// Counted within the sentence.
    pub words: Range<usize>,
    pub label: usize,
    pub probability: f32,
}

impl<'a> Batch<'a> {
    pub fn new(sentences: Vec<Sentence<'a>>, encoded: Tensor) -> Self {
        Self { runs: Runs::of_lengths(sentences.iter().map(|sentence| sentence.tree.words.len())), sentences, encoded }
    }

    pub fn rows(&self, candidate: &Candidate) -> Range<usize> {
        let first = self.runs.get(candidate.sentence).start;
        first + candidate.words.start..first + candidate.words.end
    }

    pub fn mention(&self, candidate: &Candidate, schema: &Schema) -> Mention {
        let words = &self.sentences[candidate.sentence].tree.words[candidate.words.clone()];
        let span = words[0].span.join(words[words.len() - 1].span);
        Mention { span, label: schema.entities[candidate.label].id.clone() }
    }
}

pub fn encode<'a, 'b>(encoder: &Encoder, sentences: impl Iterator<Item = (&'a Text, &'b Tree)>) -> Result<Vec<Tensor>> {
    let words = sentences.map(|(text, tree)| tree.words.iter().map(|word| text.slice(word.span)).collect());
    encoder.recall(&words.collect::<Vec<_>>())
}

/// Whether one sentence runs on into the next: not into or out of a heading or caption, nor past a table.
pub fn runs_on(document: &Document, earlier: Span, later: Span) -> bool {
    let blocks = &document.blocks()[earlier.join(later).overlapped(document.blocks(), |block| block.span)];
    blocks.len() == 1 || blocks.iter().all(|block| block.kind == BlockKind::Paragraph)
}

impl Candidate {
    /// The order of the text. Equal keys mean the same mention.
    pub fn order(&self) -> (usize, usize, usize, usize) {
        (self.sentence, self.words.start, self.words.end, self.label)
    }
}
