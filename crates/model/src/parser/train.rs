//! Training the parser on a treebank, and scoring it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use candle_core::{Device, Tensor};
use candle_nn::loss::cross_entropy;
use longarc_nn::{Dropout, Precision, Random, Weights, crf::IMPOSSIBLE, indexes};
use longarc_text::{Text, Tree};
use rand::seq::SliceRandom;

use super::{FIXED_LABELS, Header, LONGEST_PIECE, Network, Parser};
use crate::{
    Error, Result, Watch,
    file::Tensors,
    fit::{Course, Schedule, grouped},
    spelling::{Spelling, spelling},
};

const SHARD_WORDS: usize = 500;

/// A rarer spelling feature gets no embedding.
const LEAST_COUNT: usize = 3;

pub struct ParserTraining<'a> {
    pub treebank: &'a [(Text, Tree)],
    pub dev: &'a [(Text, Tree)],
    pub epochs: usize,
    pub seed: u64,
}

/// How many words a parser attached rightly, punctuation left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attachment {
    pub words: usize,
    pub right_head: usize,
    pub right_head_and_label: usize,
}

impl Attachment {
    pub fn unlabelled(self) -> Option<f64> {
        (self.words > 0).then(|| self.right_head as f64 / self.words as f64)
    }

    pub fn labelled(self) -> Option<f64> {
        (self.words > 0).then(|| self.right_head_and_label as f64 / self.words as f64)
    }
}

impl Parser {
    /// Parses the treebank's own words and sentences, and compares the trees.
    pub fn score(&self, treebank: &[(Text, Tree)]) -> Result<Attachment> {
        let sentences = treebank.iter().map(|(text, tree)| (text, tree.words.iter().map(|word| word.span).collect()));
        let parsed = self.parse_words(sentences)?;
        let pairs = treebank.iter().zip(&parsed).flat_map(|((_, gold), parsed)| gold.words.iter().zip(&parsed.words));
        let mut attachment = Attachment::default();
        for (gold, parsed) in pairs.filter(|(gold, _)| &*gold.dependency != "punct") {
            attachment.words += 1;
            attachment.right_head += usize::from(gold.head == parsed.head);
            attachment.right_head_and_label += usize::from(gold == parsed);
        }
        Ok(attachment)
    }
}

impl ParserTraining<'_> {
    pub fn run(&self, device: &Device, watch: Watch) -> Result<Parser> {
        let fitting = self.treebank.iter().filter(|(_, tree)| tree.words.len() <= LONGEST_PIECE);
        let spelt = |text: &Text, tree: &Tree| tree.words.iter().map(|word| spelling(text.slice(word.span))).collect();
        let sentences: Vec<(Vec<Spelling>, &Tree)> = fitting.map(|(text, tree)| (spelt(text, tree), tree)).collect();
        if sentences.is_empty() {
            return Err(Error::NothingToLearn);
        }
        let mut counts = BTreeMap::new();
        for &feature in sentences.iter().flat_map(|sentence| &sentence.0).flatten() {
            *counts.entry(feature).or_insert(0) += 1;
        }
        let used: BTreeSet<&str> =
            sentences.iter().flat_map(|sentence| &sentence.1.words).map(|word| &*word.dependency).collect();
        let labels = FIXED_LABELS.into_iter().chain(used.into_iter().filter(|label| !FIXED_LABELS.contains(label)));
        let header = Header {
            labels: labels.map(Arc::from).collect(),
            features: counts
                .into_iter()
                .filter(|&(_, count)| count >= LEAST_COUNT)
                .map(|(feature, _)| feature)
                .collect(),
        };
        let mut weights = Weights::trainable(Tensors::new(), self.seed, device);
        let course =
            Treebank { network: Network::new(&mut weights, &header)?, header, sentences, dev: self.dev, device };
        let schedule =
            Schedule { epochs: self.epochs, rate: 4e-3, hastened: Vec::new(), dropout: 0.25, seed: self.seed };
        let tensors = schedule.fit(&course, &weights, None, watch)?;
        Parser::new(course.header, tensors, device, Precision::Fast)
    }
}

struct Treebank<'a> {
    header: Header,
    network: Network,
    sentences: Vec<(Vec<Spelling>, &'a Tree)>,
    dev: &'a [(Text, Tree)],
    device: &'a Device,
}

impl Course for Treebank<'_> {
    type Shard = Vec<usize>;

    fn epoch(&self, _: usize, random: &mut Random) -> Vec<Vec<usize>> {
        let mut order: Vec<usize> = (0..self.sentences.len()).collect();
        order.shuffle(random);
        grouped(order, SHARD_WORDS, |&sentence| self.sentences[sentence].0.len())
    }

    fn loss(&self, shard: &Vec<usize>, dropout: &mut Dropout) -> Result<Tensor> {
        let sentences: Vec<_> = shard.iter().map(|&sentence| &self.sentences[sentence]).collect();
        let spelt: Vec<_> = sentences.iter().map(|sentence| sentence.0.as_slice()).collect();
        let reading = self.network.read(&self.header, &spelt, dropout)?;

        // Each word's scores are padded to the longest sentence with one impossible score, which is appended last.
        let (longest, padding) = (spelt.iter().map(|words| words.len()).max().unwrap_or(0), reading.arcs.dim(0)?);
        let (mut cells, mut heads, mut head_rows, mut labels, mut next) = (vec![], vec![], vec![], vec![], 0);
        for ((_, tree), run) in sentences.iter().zip(reading.runs.iter()) {
            for (index, word) in tree.words.iter().enumerate() {
                cells.extend((0..longest).map(|head| if head < run.len() { next + head } else { padding }));
                next += run.len();
                heads.push(word.head.unwrap_or(index));
                head_rows.push(run.start + word.head.unwrap_or(index));
                labels.extend(self.header.labels.iter().position(|label| *label == word.dependency));
            }
        }
        let arcs = Tensor::cat(&[&reading.arcs, &Tensor::new(&[IMPOSSIBLE], self.device)?], 0)?;
        let arcs = arcs.index_select(&indexes(cells, self.device)?, 0)?.reshape(((), longest))?;
        let label_scores = self.network.label(&reading, head_rows.into_iter())?;
        let (heads, labels) = (indexes(heads, self.device)?, indexes(labels, self.device)?);
        Ok((cross_entropy(&arcs, &heads)? + cross_entropy(&label_scores, &labels)?)?)
    }

    fn score(&self, tensors: &Tensors) -> Result<Option<f64>> {
        Ok(Parser::new(self.header.clone(), tensors.clone(), self.device, Precision::Fast)?.score(self.dev)?.labelled())
    }
}
