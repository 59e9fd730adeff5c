//! What the network reads: sentences and their trees.

use std::{ops::Range, sync::Arc};

use longarc_nn::Runs;
use longarc_text::{BlockKind, Document, Mention, Schema, Span, Text, Tree};

pub struct Sentence<'a> {
    pub text: &'a Text,
    pub tree: &'a Tree,
    /// Whether it carries on from the one before it in its batch, so that a relation may join the two.
    pub continues: bool,
}

/// Sentences that are read together, as matrices with a row for each word.
pub struct Batch<'a> {
    pub sentences: Vec<Sentence<'a>>,
    pub runs: Runs,
}

/// A possible mention in a batch.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub sentence: usize,
    /// Counted within the sentence.
    pub words: Range<usize>,
    pub label: usize,
    pub probability: f32,
    /// Whether it stands inside another mention of its label.
    pub is_inner: bool,
}

impl<'a> Batch<'a> {
    pub fn new(sentences: Vec<Sentence<'a>>) -> Self {
        Self { runs: Runs::of_lengths(sentences.iter().map(|sentence| sentence.tree.words.len())), sentences }
    }

    pub fn words(&self) -> Vec<Vec<&'a str>> {
        self.sentences.iter().map(|it| words_of(it.text, it.tree)).collect()
    }

    /// For each word, the place of its dependency among `labels`.
    pub fn dependencies(&self, labels: &[Arc<str>]) -> Vec<usize> {
        let words = self.sentences.iter().flat_map(|it| &it.tree.words);
        words.map(|word| labels.iter().position(|label| *label == word.dependency).unwrap_or(0)).collect()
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

pub fn words_of<'a>(text: &'a Text, tree: &Tree) -> Vec<&'a str> {
    tree.words.iter().map(|word| text.slice(word.span)).collect()
}

/// Whether one sentence runs on into the next: not into or out of a heading or caption, nor past a table.
pub fn runs_on(document: &Document, earlier: Span, later: Span) -> bool {
    let blocks = &document.blocks()[earlier.join(later).overlapped(document.blocks(), |block| block.span)];
    blocks.len() == 1 || blocks.iter().all(|block| block.kind == BlockKind::Paragraph)
}

impl Candidate {
    pub fn is_likely(&self) -> bool {
        self.probability > 0.5
    }

    /// The order of the text. Equal keys mean the same mention.
    pub fn order(&self) -> (usize, usize, usize, usize) {
        (self.sentence, self.words.start, self.words.end, self.label)
    }
}
