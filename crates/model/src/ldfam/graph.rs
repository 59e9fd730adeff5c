//! The graph that the GNN passes messages over: each sentence's tree, and edges back into the sentences before it.

use std::{collections::HashMap, sync::Arc};

use longarc_nn::Edges;

use super::sentence::Batch;

/// How many sentences back a name hears from its last occurrence.
pub const REACH: usize = 3;

/// Edges, each with the index of its weight: the self-loop's, then each dependency label's upward and downward one,
/// then that from the root of the sentence before, and that from a name's last occurrence.
#[derive(Clone)]
pub struct Graph {
    pub edges: Edges,
    pub kinds: Vec<usize>,
    dependencies: usize,
}

impl Graph {
    pub fn kinds_for(dependencies: usize) -> usize {
        3 + 2 * dependencies
    }

    pub fn of_trees(batch: &Batch, dependencies: &[Arc<str>]) -> Self {
        let mut graph =
            Self { edges: Edges::into_rows(batch.runs.rows()), kinds: Vec::new(), dependencies: dependencies.len() };
        let labels = batch.dependencies(dependencies);
        for (sentence, run) in batch.sentences.iter().zip(batch.runs.iter()) {
            for (word, row) in sentence.tree.words.iter().zip(run.clone()) {
                graph.link(row, row, 0);
                if let Some(head) = word.head {
                    graph.link(run.start + head, row, 1 + 2 * labels[row]);
                    graph.link(row, run.start + head, 2 + 2 * labels[row]);
                }
            }
        }
        graph
    }

    /// These edges lead one way, so that a sentence's suggestions never wait for later text.
    pub fn with_earlier_sentences(mut self, batch: &Batch) -> Self {
        let [from_root, from_name] = [1, 2].map(|kind| kind + 2 * self.dependencies);
        let (mut last_root, mut names) = (None, HashMap::new());
        for (number, (sentence, run)) in batch.sentences.iter().zip(batch.runs.iter()).enumerate() {
            if !sentence.continues {
                (last_root, names) = (None, HashMap::new());
            }
            for (word, row) in sentence.tree.words.iter().zip(run.clone()) {
                if let Some(earlier) = word.head.is_none().then(|| last_root.replace(row)).flatten() {
                    self.link(row, earlier, from_root);
                }
                let written = sentence.text.slice(word.span);
                let earlier =
                    is_name(written, row == run.start).then(|| names.insert(written, (number, row))).flatten();
                if let Some((_, earlier)) = earlier.filter(|(sentence, _)| number - sentence <= REACH) {
                    self.link(row, earlier, from_name);
                }
            }
        }
        self
    }

    fn link(&mut self, target: usize, source: usize, kind: usize) {
        self.edges.link(target, source);
        self.kinds.push(kind);
    }
}

/// A formula, an abbreviation or an element's symbol.
fn is_name(word: &str, opens_sentence: bool) -> bool {
    let is_coded = word.chars().skip(1).any(|character| character.is_uppercase() || character.is_ascii_digit());
    word.contains(char::is_uppercase) && (is_coded || (word.len() <= 2 && !opens_sentence))
}
