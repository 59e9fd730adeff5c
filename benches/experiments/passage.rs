//! What the compared models read at once, a sentence or an abstract, with its gold marks counted in words.

use std::{collections::BTreeSet, ops::Range};

use anyhow::Result;
use candle_core::{DType, Tensor};
use longarc_model::{Encoder, Parser};
use longarc_nn::Runs;
use longarc_text::{Annotated, Mention, Relation, Schema, Span, Tree};

use crate::corpus::{Corpus, Splits};

pub struct Passage {
    /// The index of its document.
    pub document: usize,
    pub words: Vec<Word>,
    /// How many words each of its sentences has.
    pub lengths: Vec<usize>,
    /// A row for each word: the sum of the three layers that the encoder gives.
    encoded: Tensor,
    /// For each entity label, whether the annotators looked for it here.
    pub is_sought: Vec<bool>,
    /// In the order of the text.
    pub mentions: Vec<Named>,
    /// A head's entity, a tail's, and a label.
    pub triples: BTreeSet<(usize, usize, usize)>,
}

pub struct Word {
    pub span: Span,
    pub written: String,
    /// Counted within the passage.
    pub head: Option<usize>,
    pub dependency: usize,
}

#[derive(Clone)]
pub struct Named {
    pub words: Range<usize>,
    pub span: Span,
    pub label: usize,
    /// The index of its entity's first mention. Where relations hold between mentions, it is its own.
    pub entity: usize,
}

impl Named {
    pub fn gap(&self, other: &Self) -> usize {
        self.words.start.max(other.words.start).saturating_sub(self.words.end.min(other.words.end))
    }
}

pub struct Triple {
    pub ends: [Named; 2],
    pub label: usize,
}

impl Triple {
    pub fn relation(&self, schema: &Schema) -> Relation {
        let mention = |end: &Named| Mention { span: end.span, label: schema.entities[end.label].id.clone() };
        let [head, tail] = self.ends.each_ref().map(mention);
        Relation { head, tail, label: schema.relations[self.label].id.clone() }
    }
}

impl Passage {
    pub fn all(
        document: usize,
        gold: &Annotated,
        splits: &Splits,
        encoder: &Encoder,
        parser: &Parser,
    ) -> Result<Vec<Self>> {
        let (text, schema, mut trees) = (gold.document.text(), &splits.schema, parser.parse(&gold.document)?);
        trees.retain(|tree| !tree.span().overlapped(gold.coverage.annotated(), |it| *it).is_empty());
        let written = |tree: &Tree| tree.words.iter().map(|word| text.slice(word.span)).collect();
        let encoded = encoder.recall(&trees.iter().map(written).collect::<Vec<_>>())?;
        let passage = |(trees, encoded): (&[Tree], &[Tensor])| {
            let mut words = Vec::new();
            for tree in trees {
                let first = words.len();
                words.extend(tree.words.iter().map(|word| Word {
                    span: word.span,
                    written: text.slice(word.span).to_owned(),
                    head: word.head.map(|head| first + head),
                    dependency: parser.labels().iter().position(|label| *label == word.dependency).unwrap_or(0),
                }));
            }
            let whole = words[0].span.join(words[words.len() - 1].span);
            let layers = Tensor::cat(encoded, 0)?.to_dtype(DType::F32)?.reshape((words.len(), (), encoder.width()))?;
            let mut passage = Self {
                document,
                words,
                lengths: trees.iter().map(|tree| tree.words.len()).collect(),
                encoded: layers.sum(1)?.to_dtype(DType::F16)?,
                is_sought: schema.entities.iter().map(|label| gold.coverage.covers(&label.id, whole)).collect(),
                mentions: Vec::new(),
                triples: BTreeSet::new(),
            };
            passage.mark(gold, schema, whole);
            Ok(passage)
        };
        let sentences = if splits.corpus == Corpus::Biored { trees.len() } else { 1 };
        trees.chunks(sentences).zip(encoded.chunks(sentences)).map(passage).collect()
    }

    fn mark(&mut self, gold: &Annotated, schema: &Schema, whole: Span) {
        let groups =
            if gold.marks.entity_level.is_empty() { Default::default() } else { gold.marks.groups_by_mention() };
        let label = |mention: &Mention| schema.entities.iter().position(|label| label.id == mention.label);
        let mut inside: Vec<_> = gold
            .marks
            .mentions()
            .filter(|it| whole.contains(it.span))
            .filter_map(|it| Some((it, label(it)?)))
            .collect();
        inside.sort();
        let entity = |mention: &Mention| {
            inside.iter().position(|(it, _)| *it == mention || groups.get(mention).is_some_and(|all| all.contains(it)))
        };
        let named = |&(mention, label): &(&Mention, usize)| {
            let words = mention.span.overlapped(&self.words, |word| word.span);
            Some(Named { words, span: mention.span, label, entity: entity(mention)? })
        };
        self.mentions = inside.iter().filter_map(named).collect();
        let triple = |relation: &Relation| {
            let label = schema.relations.iter().position(|label| label.id == relation.label)?;
            Some((entity(&relation.head)?, entity(&relation.tail)?, label))
        };
        self.triples = gold.marks.relations().filter_map(triple).collect();
    }

    /// A mention that a model found, as an entity by itself.
    pub fn named(&self, words: Range<usize>, label: usize) -> Named {
        Named { span: self.words[words.start].span.join(self.words[words.end - 1].span), words, label, entity: 0 }
    }

    /// Each gold triple between its nearest mentions, in the order of the text, for models that know no entities.
    pub fn nearest_triples(&self) -> Vec<Triple> {
        let of = |entity| self.mentions.iter().filter(move |it| it.entity == entity);
        let nearest = |&(head, tail, label)| {
            let pairs = of(head).flat_map(|head| of(tail).map(move |tail| [head, tail]));
            Some(Triple { ends: pairs.min_by_key(|[head, tail]| head.gap(tail))?.map(Named::clone), label })
        };
        self.triples.iter().filter_map(nearest).collect()
    }
}

/// Passages that are read together, with a row for each word.
pub struct Batch<'a> {
    pub passages: &'a [&'a Passage],
    pub rows: Runs,
    pub sentences: Runs,
    pub encoded: Tensor,
}

impl<'a> Batch<'a> {
    pub fn new(passages: &'a [&'a Passage]) -> candle_core::Result<Self> {
        Ok(Self {
            passages,
            rows: Runs::of_lengths(passages.iter().map(|it| it.words.len())),
            sentences: Runs::of_lengths(passages.iter().flat_map(|it| it.lengths.iter().copied())),
            encoded: Tensor::cat(&passages.iter().map(|it| &it.encoded).collect::<Vec<_>>(), 0)?
                .to_dtype(DType::F32)?,
        })
    }
}
