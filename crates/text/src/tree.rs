use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Span;

/// A sentence's words, joined into a dependency tree with one root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Tree {
    pub words: Vec<TreeWord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TreeWord {
    pub span: Span,
    /// An index into the sentence's words. The root has none.
    pub head: Option<usize>,
    pub dependency: Arc<str>,
}

impl Tree {
    /// From the first word to the last.
    pub fn span(&self) -> Span {
        match (self.words.first(), self.words.last()) {
            (Some(first), Some(last)) => first.span.join(last.span),
            _ => Span::new(0, 0),
        }
    }

    /// The word, its head, and so on up to the root.
    pub fn ancestors(&self, word: usize) -> impl Iterator<Item = usize> {
        // The bound keeps a cycle in a damaged file from hanging its reader.
        std::iter::successors(Some(word), |&word| self.words[word].head).take(self.words.len())
    }
}
