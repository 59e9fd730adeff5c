//! How the examples are cut into batches, epoch by epoch, and how an epoch is judged.

use std::ops::Range;

use candle_core::Tensor;
use longarc_nn::{Dropout, Precision, Random};
use longarc_text::Scores;
use rand::{Rng, seq::SliceRandom};

use super::{
    Header, Model, Network,
    lesson::Lesson,
    loss::{Anchor, Loss},
    prepared::Prepared,
};
use crate::{
    Result,
    file::Tensors,
    fit::{Course, grouped},
};

/// How many neighbouring sentences stay together in a batch. The cuts move in each epoch.
pub const SEGMENT_SENTENCES: Range<usize> = 2..7;

/// A small set is cut finer, so that it still gives enough steps.
const SHARD_WORDS: Range<usize> = 60..300;

/// Each epoch rehearses half as many words as it is taught, and at least these.
const LEAST_REHEARSED: usize = 200;

pub struct Examples<'a> {
    pub header: Header,
    pub network: Network,
    pub anchor: Option<Anchor>,
    pub lessons: Vec<Lesson<'a>>,
    /// The sentences that teach something, then those that are only rehearsed.
    pub learned: Prepared<'a>,
    pub taught: usize,
    pub dev: Prepared<'a>,
}

impl Course for Examples<'_> {
    /// Segments: ranges of the learned sentences.
    type Shard = Vec<Range<usize>>;

    fn epoch(&self, random: &mut Random) -> Vec<Self::Shard> {
        let words = |segment: &Range<usize>| self.learned.words(segment.clone());
        let taught_words = words(&(0..self.taught));
        let mut segments = shuffled_segments(0..self.taught, random);
        let rehearsed = shuffled_segments(self.taught..self.learned.places.len(), random);
        segments
            .extend(grouped(rehearsed, (taught_words / 2).max(LEAST_REHEARSED), words).into_iter().take(1).flatten());
        segments.shuffle(random);
        grouped(segments, (taught_words / 32).clamp(SHARD_WORDS.start, SHARD_WORDS.end), words)
    }

    fn loss(&self, shard: &Self::Shard, dropout: &mut Dropout) -> Result<Tensor> {
        let places = shard.iter().flat_map(|segment| &self.learned.places[segment.clone()]);
        let loss = Loss {
            header: &self.header,
            network: &self.network,
            anchor: self.anchor.as_ref(),
            batch: self.learned.batch(shard)?,
            lessons: places.map(|place| (&self.lessons[place.example], place.number)).collect(),
        };
        Ok(loss.total(dropout)?)
    }

    /// The sum of the two F1 scores.
    fn score(&self, tensors: &Tensors) -> Result<Option<f64>> {
        let Some(first) = self.dev.encoded.first() else { return Ok(None) };
        let model = Model::new(self.header.clone(), tensors.clone(), first.device(), Precision::Fast)?;
        let mut scores = Scores::default();
        for (index, example) in self.dev.examples.iter().enumerate() {
            let [start, end] = [index, index + 1].map(|bound| self.dev.places.partition_point(|it| it.example < bound));
            let encode = |stretch: Range<usize>| Ok(self.dev.encoded[start..end][stretch].to_vec());
            let marks = model.predict_from(&encode, &example.document, &self.dev.trees[start..end])?;
            scores.add(example, &marks);
        }
        Ok(scores.all_entities().f1().map(|entities| entities + scores.all_relations().f1().unwrap_or(0.)))
    }
}

fn shuffled_segments(sentences: Range<usize>, random: &mut Random) -> Vec<Range<usize>> {
    let (mut segments, mut start) = (Vec::new(), sentences.start);
    while start < sentences.end {
        let end = sentences.end.min(start + random.random_range(SEGMENT_SENTENCES));
        segments.push(start..end);
        start = end;
    }
    segments.shuffle(random);
    segments
}
