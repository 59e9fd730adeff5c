//! How the examples are cut into batches, epoch by epoch, and how an epoch is judged.

use std::ops::Range;

use candle_core::Tensor;
use longarc_nn::{Dropout, Precision, Random};
use longarc_text::Annotated;
use rand::{Rng, seq::SliceRandom};

use super::{
    Header, Model, Network, calibration,
    decide::Findings,
    lesson::Lesson,
    loss::{Anchor, Loss},
    prepared::Prepared,
};
use crate::{
    Encoder, Result,
    encoder::{Adapters, Learning},
    file::Tensors,
    fit::{Course, grouped},
};

/// How many neighbouring sentences stay together in a batch. The cuts move in each epoch.
pub const SEGMENT_SENTENCES: Range<usize> = 2..7;

/// A small set is cut finer, so that it still gives enough steps.
const SHARD_WORDS: Range<usize> = 60..300;

/// Each epoch rehearses half as many words as it is taught, and at least these.
const LEAST_REHEARSED: usize = 200;

/// The encoder's dropout, as a multiple of that of the layers above it.
const ENCODER_DROPOUT: f32 = 0.3;

/// What deep training adds.
pub struct Deep<'a> {
    /// Without any adapters merged in.
    pub encoder: &'a Encoder,
    pub adapters: Adapters,
    /// Until this epoch, the layers above settle on the encoder's output as it was, which is cheaper.
    pub first_epoch: usize,
    pub hidden_words: f32,
}

pub struct Shard {
    /// Ranges of the learned sentences.
    segments: Vec<Range<usize>>,
    epoch: usize,
}

pub struct Examples<'a> {
    pub deep: Option<Deep<'a>>,
    pub relation_weight: f64,
    pub header: Header,
    pub network: Network,
    pub anchor: Option<Anchor>,
    pub lessons: Vec<Lesson<'a>>,
    /// The sentences that teach something, then those that are only rehearsed.
    pub learned: Prepared<'a>,
    pub taught: usize,
    pub dev: Prepared<'a>,
}

impl<'a> Examples<'a> {
    pub fn read_dev(&self, model: &Model) -> Result<Vec<(&'a Annotated, Findings)>> {
        let read = |(index, example): (usize, &'a Annotated)| {
            let [start, end] = [index, index + 1].map(|bound| self.dev.places.partition_point(|it| it.example < bound));
            let (kept, document, trees) =
                (&self.dev.encoded[start..end], &example.document, &self.dev.trees[start..end]);
            let findings = match &self.deep {
                Some(deep) => model.findings(&model.encoding(deep.encoder, document, trees)?, document, trees),
                None => model.findings(&|stretch: Range<usize>| Ok(kept[stretch].to_vec()), document, trees),
            };
            Ok((example, findings?))
        };
        self.dev.examples.iter().enumerate().map(read).collect()
    }
}

impl Course for Examples<'_> {
    type Shard = Shard;

    fn epoch(&self, epoch: usize, random: &mut Random) -> Vec<Self::Shard> {
        let words = |segment: &Range<usize>| self.learned.words(segment.clone());
        let taught_words = words(&(0..self.taught));
        let mut segments = shuffled_segments(0..self.taught, random);
        let rehearsed = shuffled_segments(self.taught..self.learned.places.len(), random);
        segments
            .extend(grouped(rehearsed, (taught_words / 2).max(LEAST_REHEARSED), words).into_iter().take(1).flatten());
        segments.shuffle(random);
        let shards = grouped(segments, (taught_words / 32).clamp(SHARD_WORDS.start, SHARD_WORDS.end), words);
        shards.into_iter().map(|segments| Shard { segments, epoch }).collect()
    }

    fn loss(&self, shard: &Self::Shard, dropout: &mut Dropout) -> Result<Tensor> {
        let (batch, kept) = self.learned.batch(&shard.segments)?;
        let encoded = match self.deep.as_ref().filter(|deep| shard.epoch >= deep.first_epoch) {
            Some(Deep { encoder, adapters, hidden_words, .. }) => encoder.encode_for(
                &batch.words(),
                Some(Learning { adapters, hidden_words: *hidden_words, dropout: dropout.scaled(ENCODER_DROPOUT) }),
            )?,
            None => kept.clone(),
        };
        let loss = Loss {
            header: &self.header,
            network: &self.network,
            anchor: self.anchor.as_ref(),
            relation_weight: self.relation_weight,
            batch,
            encoded: [encoded, kept],
            lessons: &self.lessons,
            places: shard.segments.iter().flat_map(|segment| &self.learned.places[segment.clone()]).copied().collect(),
        };
        Ok(loss.total(dropout)?)
    }

    /// The sum of the two F1 scores.
    fn score(&self, tensors: &Tensors) -> Result<Option<f64>> {
        let Some(first) = self.dev.encoded.first() else { return Ok(None) };
        let model = Model::new(self.header.clone(), tensors.clone(), first.device(), Precision::Fast)?;
        let scores = calibration::scores(&self.header, &self.read_dev(&model)?);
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
