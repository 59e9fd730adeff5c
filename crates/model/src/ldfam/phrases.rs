//! Phrases that a user has corrected. Each gets tag scores of its own, added wherever it stands.
//!
//! The layers above the encoder would fit a handful of corrections by their contexts, and repeat the mistake in the
//! next sentence. These scores carry a correction to every other wording, and touch no other word.

use std::collections::HashMap;

use longarc_text::{Span, Text, normalised};
use serde::{Deserialize, Serialize};

use super::sentence::Batch;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Phrase {
    /// The index of the entity label that it was corrected under.
    label: usize,
    words: Vec<String>,
}

impl Phrase {
    pub fn new(label: usize, text: &Text, words: impl Iterator<Item = Span>) -> Self {
        Self { label, words: words.map(|word| normalised(text.slice(word))).collect() }
    }
}

/// Finds phrases in a batch. Their words are numbered in a row, phrase after phrase.
#[derive(Default)]
pub struct Phrases {
    by_first_word: HashMap<String, Vec<(Phrase, usize)>>,
    pub words: usize,
    labels: usize,
}

impl Phrases {
    pub fn new(phrases: &[Phrase], labels: usize) -> Self {
        let mut index = Self { labels, ..Self::default() };
        for phrase in phrases {
            if let Some(first) = phrase.words.first().filter(|_| phrase.label < labels) {
                index.by_first_word.entry(first.clone()).or_default().push((phrase.clone(), index.words));
            }
            index.words += phrase.words.len();
        }
        index
    }

    /// For each word of each occurrence: its cell, counting the labels of each row in turn, and its number.
    pub fn find(&self, batch: &Batch) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for (sentence, run) in batch.sentences.iter().zip(batch.runs.iter()).filter(|_| self.words > 0) {
            let words: Vec<_> = sentence.tree.words.iter().map(|it| normalised(sentence.text.slice(it.span))).collect();
            for (start, first) in words.iter().enumerate() {
                let candidates = self.by_first_word.get(first).into_iter().flatten();
                for (phrase, number) in candidates.filter(|(phrase, _)| words[start..].starts_with(&phrase.words)) {
                    let cell = |word| (run.start + start + word) * self.labels + phrase.label;
                    found.extend((0..phrase.words.len()).map(|word| (cell(word), number + word)));
                }
            }
        }
        found
    }
}
