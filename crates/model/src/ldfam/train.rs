//! Quick training: the layers above the encoder, on its output, which is computed once.

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicUsize, Ordering},
};

use candle_core::Tensor;
use longarc_nn::{Dropout, Random, Weights};
use longarc_text::{Annotated, Marks, Schema, Scores, Span, Tree, words};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rayon::prelude::*;

use super::{
    Header, Model, Network, SentenceHash,
    entities::normalised,
    lesson::Lesson,
    loss::{Anchor, Loss},
    predict::knob,
    sentence::{self, Batch, Sentence, runs_on},
};
use crate::{
    Encoder, Error, Parser, Result, Stage, Watch,
    device::batch_factor,
    file::Tensors,
    fit::{Course, Schedule, grouped},
    progress::report,
};

/// The most undecided text that is read in order to hold the model near its base.
const REHEARSAL_WORDS: usize = 4000;

/// How many neighbouring sentences stay together in a batch. The cuts move in each epoch.
const SEGMENT_SENTENCES: Range<usize> = 2..7;

/// What to train on. The model learns from each example's marks, rejected marks and coverage.
pub struct Training<'a> {
    /// With a base, text about which nothing is known holds the new model near the base's output.
    pub base: Option<&'a Model>,
    /// It may add to the base's labels. Those that it lacks are kept.
    pub schema: &'a Schema,
    pub examples: &'a [Annotated],
    /// If there is any, it picks the best of the last epochs.
    pub dev: &'a [Annotated],
    pub seed: u64,
    /// By default, the less there is to learn from, the more.
    pub epochs: Option<usize>,
}

/// A sentence of an example: the example's index, and the sentence's number in it.
type Place = (usize, usize);

/// Sentences that have been parsed and encoded.
struct Prepared {
    places: Vec<Place>,
    trees: Vec<Tree>,
    encoded: Vec<Tensor>,
}

impl Training<'_> {
    pub fn run(&self, encoder: &Encoder, parser: &Parser, watch: Watch) -> Result<Model> {
        let mut header = self.header(encoder, parser)?;
        let schema = header.schema.clone();
        let lessons: Vec<_> = self.examples.iter().map(|example| Lesson::new(example, &schema)).collect();
        let (taught, untaught): (Vec<_>, Vec<_>) =
            places(self.examples).partition(|&(example, number)| lessons[example].teaches(number));
        if taught.is_empty() || schema.entities.is_empty() {
            return Err(Error::NothingToLearn);
        }
        header.trained_on.extend(taught.iter().map(|&place| SentenceHash::of(sentence_text(self.examples, place))));

        let rehearsed = if self.base.is_some() { self.sample(&untaught) } else { Vec::new() };
        let (taught_count, learned, dev) =
            (taught.len(), [taught, rehearsed].concat(), places(self.dev).collect::<Vec<_>>());
        let (done, total) = (AtomicUsize::new(0), learned.len() + dev.len());
        let advance = |sentences| report(watch, Stage::Reading, done.fetch_add(sentences, Ordering::Relaxed), total);
        let learned = Prepared::new(self.examples, learned, encoder, parser, &advance)?;
        let dev = Prepared::new(self.dev, dev, encoder, parser, &advance)?;

        let start = self.base.map(|base| base.tensors.clone()).unwrap_or_default();
        let mut weights = Weights::trainable(start, self.seed, encoder.device());
        let network = Network::new(&mut weights, &header)?;
        let anchor = self.base.map(|_| {
            let decided = lessons.iter().flat_map(Lesson::decided_words);
            let network = Network::new(&mut Weights::stored(weights.snapshot()?, encoder.device()), &header)?;
            Ok::<_, Error>(Anchor {
                network,
                released: decided.map(|(label, word)| (label.clone(), normalised(word))).collect(),
            })
        });
        let taught_words = learned.words(0..taught_count);
        let course = Examples {
            header,
            network,
            anchor: anchor.transpose()?,
            lessons,
            learned,
            taught_count,
            taught_words,
            dev,
            dev_examples: self.dev,
        };
        let tensors = self.schedule(taught_words).fit(&course, &weights, watch)?;
        Model::new(course.header, tensors, encoder.device())
    }

    fn header(&self, encoder: &Encoder, parser: &Parser) -> Result<Header> {
        let Some(base) = self.base else {
            return Ok(Header {
                schema: self.schema.clone(),
                encoder: encoder.name().to_owned(),
                encoder_fingerprint: encoder.fingerprint().clone(),
                encoder_width: encoder.width(),
                dependencies: parser.labels().to_vec(),
                trained_on: Default::default(),
            });
        };
        base.check_encoder(encoder)?;
        let mut header = base.header.clone();
        update(&mut header.schema.entities, &self.schema.entities, |one, other| one.id == other.id);
        update(&mut header.schema.relations, &self.schema.relations, |one, other| one.id == other.id);
        Ok(header)
    }

    fn schedule(&self, words: usize) -> Schedule {
        let (effort, most, rate, dropout) = match self.base {
            Some(_) => (900., knob("MOST", 20.), knob("RATE", 5e-4), knob("DROPOUT", 0.1)),
            None => (4500., 60., knob("RATE", 2e-3), knob("DROPOUT", 0.3)),
        };
        let epochs = self.epochs.unwrap_or((effort / (words as f32).sqrt()).clamp(3., most).round() as usize);
        Schedule { epochs: epochs.max(1), rate, dropout, seed: self.seed }
    }

    /// A few stretches of neighbouring sentences, drawn at random.
    fn sample(&self, places: &[Place]) -> Vec<Place> {
        let mut stretches: Vec<_> = places.chunks(SEGMENT_SENTENCES.end).collect();
        stretches.shuffle(&mut Random::seed_from_u64(self.seed));
        let mut left = REHEARSAL_WORDS;
        let fits = |&place: &Place| {
            left = left.saturating_sub(sentence_text(self.examples, place).split_whitespace().count());
            left > 0
        };
        stretches.into_iter().flatten().copied().take_while(fits).collect()
    }
}

/// Labels keep their places, since weights are stored by place.
fn update<Label: Clone>(labels: &mut Vec<Label>, newer: &[Label], is_same: fn(&Label, &Label) -> bool) {
    for label in newer {
        match labels.iter_mut().find(|known| is_same(known, label)) {
            Some(known) => *known = label.clone(),
            None => labels.push(label.clone()),
        }
    }
}

/// Every sentence that has words.
fn places(examples: &[Annotated]) -> impl Iterator<Item = Place> {
    let all = examples
        .iter()
        .enumerate()
        .flat_map(|(index, it)| (0..it.document.sentences().len()).map(move |number| (index, number)));
    all.filter(|&place| !sentence_text(examples, place).trim().is_empty())
}

fn sentence_span(examples: &[Annotated], (example, number): Place) -> Span {
    examples[example].document.sentences()[number]
}

fn sentence_text(examples: &[Annotated], place: Place) -> &str {
    examples[place.0].document.text().slice(sentence_span(examples, place))
}

impl Prepared {
    fn new(
        examples: &[Annotated],
        places: Vec<Place>,
        encoder: &Encoder,
        parser: &Parser,
        advance: &(dyn Fn(usize) -> Result<()> + Sync),
    ) -> Result<Self> {
        let text = |place: &Place| examples[place.0].document.text();
        let prepare = |places: &[Place]| {
            advance(places.len())?;
            let trees = parser.parse_words(
                places.iter().map(|place| (text(place), words(text(place), sentence_span(examples, *place)))),
            )?;
            let encoded = sentence::encode(encoder, places.iter().map(text).zip(&trees))?;
            Ok(trees.into_iter().zip(encoded).collect())
        };
        let prepared: Vec<Vec<_>> =
            places.par_chunks(16 * batch_factor(encoder.device())).map(prepare).collect::<Result<_>>()?;
        let (trees, encoded) = prepared.into_iter().flatten().unzip();
        Ok(Self { places, trees, encoded })
    }

    fn words(&self, sentences: Range<usize>) -> usize {
        self.trees[sentences].iter().map(|tree| tree.words.len()).sum()
    }
}

struct Examples<'a> {
    header: Header,
    network: Network,
    anchor: Option<Anchor>,
    lessons: Vec<Lesson<'a>>,
    /// The sentences that teach something, then those that are only rehearsed.
    learned: Prepared,
    taught_count: usize,
    taught_words: usize,
    dev: Prepared,
    dev_examples: &'a [Annotated],
}

impl Examples<'_> {
    fn segments(sentences: Range<usize>, random: &mut Random) -> Vec<Range<usize>> {
        let (mut segments, mut start) = (Vec::new(), sentences.start);
        while start < sentences.end {
            let end = sentences.end.min(start + random.random_range(SEGMENT_SENTENCES));
            segments.push(start..end);
            start = end;
        }
        segments.shuffle(random);
        segments
    }
}

impl Course for Examples<'_> {
    /// Segments: ranges of the learned sentences.
    type Shard = Vec<Range<usize>>;

    fn epoch(&self, random: &mut Random) -> Vec<Self::Shard> {
        let words = |segment: &Range<usize>| self.learned.words(segment.clone());
        let mut segments = Self::segments(0..self.taught_count, random);
        let rehearsed = Self::segments(self.taught_count..self.learned.places.len(), random);
        segments.extend(
            grouped(rehearsed, (self.taught_words / 2).max(knob("REHEARSE", 500.) as usize), words)
                .into_iter()
                .take(1)
                .flatten(),
        );
        segments.shuffle(random);
        // A small set is cut finer, so that it still gives enough steps.
        grouped(segments, (self.taught_words / 32).clamp(100, knob("SHARD", 300.) as usize), words)
    }

    fn loss(&self, shard: &Self::Shard, dropout: &mut Dropout) -> Result<Tensor> {
        let (mut sentences, mut lessons, mut encoded) = (Vec::new(), Vec::new(), Vec::new());
        let Prepared { places, trees, .. } = &self.learned;
        for segment in shard {
            for index in segment.clone() {
                let (example, number) = places[index];
                let document = &self.lessons[example].example.document;
                let follows = index > segment.start && number > 0 && places[index - 1] == (example, number - 1);
                let continues = follows && runs_on(document, trees[index - 1].span(), trees[index].span());
                sentences.push(Sentence { text: document.text(), tree: &trees[index], continues });
                lessons.push((&self.lessons[example], number));
                encoded.push(&self.learned.encoded[index]);
            }
        }
        let batch = Batch::new(sentences, Tensor::cat(&encoded, 0)?);
        let loss = Loss { header: &self.header, network: &self.network, anchor: self.anchor.as_ref(), batch, lessons };
        Ok(loss.total(dropout)?)
    }

    fn score(&self, tensors: &Tensors) -> Result<Option<f64>> {
        let Some(first) = self.dev.encoded.first() else { return Ok(None) };
        let model = Model::new(self.header.clone(), tensors.clone(), first.device())?;
        let mut scores = Scores::default();
        for (index, example) in self.dev_examples.iter().enumerate() {
            let [start, end] = [index, index + 1].map(|bound| self.dev.places.partition_point(|place| place.0 < bound));
            let encode = |stretch: Range<usize>| Ok(self.dev.encoded[start..end][stretch].to_vec());
            let mut marks = Marks::default();
            model.suggest_from(&encode, &example.document, &self.dev.trees[start..end], &mut |part| {
                marks.extend(part.marks);
                ControlFlow::Continue(())
            })?;
            scores.add(example, &marks);
        }
        Ok(scores.all_entities().f1().map(|entities| entities + scores.all_relations().f1().unwrap_or(0.)))
    }
}
