//! The examples' sentences, parsed and encoded once for all epochs.

use std::ops::Range;

use candle_core::Tensor;
use longarc_text::{Annotated, Span, Tree, words};
use rayon::prelude::*;

use super::sentence::{Batch, Sentence, runs_on, words_of};
use crate::{Encoder, Parser, Result, device::batch_factor};

pub const BATCH_SENTENCES: usize = 16;

/// A sentence of an example.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub example: usize,
    pub number: usize,
}

impl Place {
    /// Every sentence that has words.
    pub fn all(examples: &[Annotated]) -> impl Iterator<Item = Self> {
        let within = |example: usize| {
            (0..examples[example].document.sentences().len()).map(move |number| Self { example, number })
        };
        (0..examples.len()).flat_map(within).filter(|place| !place.quote(examples).trim().is_empty())
    }

    pub fn quote(self, examples: &[Annotated]) -> &str {
        examples[self.example].document.text().slice(self.span(examples))
    }

    fn span(self, examples: &[Annotated]) -> Span {
        examples[self.example].document.sentences()[self.number]
    }
}

pub struct Prepared<'a> {
    pub examples: &'a [Annotated],
    pub places: Vec<Place>,
    pub trees: Vec<Tree>,
    pub encoded: Vec<Tensor>,
}

impl<'a> Prepared<'a> {
    /// `advance` hears how many more sentences are under way.
    pub fn new(
        examples: &'a [Annotated],
        places: Vec<Place>,
        encoder: &Encoder,
        parser: &Parser,
        advance: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<Self> {
        let text = |place: &Place| examples[place.example].document.text();
        let prepare = |places: &[Place]| {
            advance(places.len())?;
            let trees = parser.parse_words(places.iter().map(|it| (text(it), words(text(it), it.span(examples)))))?;
            let words: Vec<_> = places.iter().zip(&trees).map(|(place, tree)| words_of(text(place), tree)).collect();
            let encoded = encoder.recall(&words)?;
            Ok(trees.into_iter().zip(encoded).collect())
        };
        let batches = places.par_chunks(BATCH_SENTENCES * batch_factor(encoder.device()));
        let (trees, encoded) = batches.map(prepare).collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten().unzip();
        Ok(Self { examples, places, trees, encoded })
    }

    pub fn words(&self, sentences: Range<usize>) -> usize {
        self.trees[sentences].iter().map(|tree| tree.words.len()).sum()
    }

    /// The sentences and their encoder output. A relation may join neighbouring sentences only within one segment.
    pub fn batch(&self, segments: &[Range<usize>]) -> Result<(Batch<'_>, Tensor)> {
        let (mut sentences, mut encoded) = (Vec::new(), Vec::new());
        for segment in segments {
            for index in segment.clone() {
                let (place, tree) = (self.places[index], &self.trees[index]);
                let document = &self.examples[place.example].document;
                let follows = |before: Place| Place { number: before.number + 1, ..before } == place;
                let continues = index > segment.start
                    && follows(self.places[index - 1])
                    && runs_on(document, self.trees[index - 1].span(), tree.span());
                sentences.push(Sentence { text: document.text(), tree, continues });
                encoded.push(&self.encoded[index]);
            }
        }
        Ok((Batch::new(sentences), Tensor::cat(&encoded, 0)?))
    }
}
