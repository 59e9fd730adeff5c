//! Training a model, from scratch or from a base.

use std::{
    collections::{BTreeSet, HashSet},
    path::Path,
    sync::atomic::{AtomicUsize, Ordering},
};

use longarc_nn::{Dropout, Precision, Random, Weights};
use longarc_text::{Annotated, ContentHash, LabelId, Schema};
use rand::{SeedableRng, seq::SliceRandom};
use rayon::prelude::*;

use super::{
    Header, Model, Network, Phrase, SentenceHash,
    calibration::calibrate,
    course::{Deep, Examples, SEGMENT_SENTENCES},
    lesson::Lesson,
    loss::Anchor,
    phrases::{self, Decided},
    prepared::{BATCH_SENTENCES, Place, Prepared},
    schedule::Plan,
};
use crate::{Encoder, Error, Parser, Result, Stage, Watch, checkpoint::Checkpoint, fit::Schedule, progress::report};

/// The most undecided text that is read in order to hold the model near its base.
const REHEARSAL_WORDS: usize = 4000;

/// About the probability from which a mention is suggested. Marking a less likely one is a correction.
const LEAST_FOUND: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Depth<'a> {
    /// The layers above the encoder, on its output, which is computed once.
    Quick,
    /// Adapters in the encoder too. The same training, run again, goes on from its checkpoint, which is saved each
    /// minute and on cancelling. The caller removes it.
    Deep { checkpoint: Option<&'a Path> },
}

/// What to train on. The model learns from each example's marks, rejected marks and coverage.
pub struct Training<'a> {
    /// With a base, text about which nothing is known holds the new model near the base's output.
    pub base: Option<&'a Model>,
    /// It may add to the base's labels. Those that it lacks are kept.
    pub schema: &'a Schema,
    pub examples: &'a [Annotated],
    /// If there is any, it picks the best of the last epochs, and calibrates the scores. Otherwise the base's
    /// calibration is kept.
    pub dev: &'a [Annotated],
    pub seed: u64,
    /// By default, the less there is to learn from, the more.
    pub epochs: Option<usize>,
    pub depth: Depth<'a>,
}

impl Training<'_> {
    pub fn run(&self, encoder: &Encoder, parser: &Parser, watch: Watch) -> Result<Model> {
        self.run_from(self.base, Self::plan, encoder, parser, watch)
    }

    /// Goes on with a model that was trained from scratch on examples like these. Unlike a base, it is not held to
    /// what it said before.
    pub fn next_round(&self, earlier: &Model, encoder: &Encoder, parser: &Parser, watch: Watch) -> Result<Model> {
        let training = Training { base: None, schema: earlier.schema(), ..*self };
        training.run_from(Some(earlier), Training::later_plan, encoder, parser, watch)
    }

    fn run_from(
        &self,
        start: Option<&Model>,
        plan: fn(&Self, usize) -> Plan,
        encoder: &Encoder,
        parser: &Parser,
        watch: Watch,
    ) -> Result<Model> {
        let mut header = self.header(encoder, parser)?;
        let schema = header.schema.clone();
        let lessons: Vec<_> = self.examples.iter().map(|example| Lesson::new(example, &schema)).collect();
        let (mut places, untaught): (Vec<_>, Vec<_>) =
            Place::all(self.examples).partition(|it| lessons[it.example].teaches(it.number));
        let taught = places.len();
        if taught == 0 || schema.entities.is_empty() {
            return Err(Error::NothingToLearn);
        }
        header.trained_on = start.map(|start| start.header.trained_on.clone()).unwrap_or_default();
        header.trained_on.extend(places.iter().map(|place| SentenceHash::of(place.quote(self.examples))));
        if self.base.is_some() {
            places.extend(self.sample(&untaught));
        }

        let dev: Vec<_> = Place::all(self.dev).collect();
        let (done, total) = (AtomicUsize::new(0), places.len() + dev.len());
        let advance = |sentences| report(watch, Stage::Reading, done.fetch_add(sentences, Ordering::Relaxed), total);
        let adapted = start.map_or_else(|| Ok(encoder.clone()), |start| start.adapt(encoder))?;
        let learned = Prepared::new(self.examples, places, &adapted, parser, &advance)?;
        let dev = Prepared::new(self.dev, dev, &adapted, parser, &advance)?;
        if let Some(base) = self.base {
            let corrected = corrected_phrases(base, &lessons, &learned, taught)?;
            header.phrases.extend(corrected.into_iter().filter(|phrase| !base.header.phrases.contains(phrase)));
        }

        let given = start.map(|start| start.tensors.clone()).unwrap_or_default();
        let mut weights = Weights::trainable(given, self.seed, encoder.device());
        let network = Network::new(&mut weights, &header)?;
        let anchor = self.base.map(|base| -> Result<_> {
            let network = Network::new(&mut Weights::stored(weights.snapshot()?, encoder.device()), &header)?;
            Ok(Anchor { network, holds: schema.ids().map(|id| (id.clone(), self.hold(base, id))).collect() })
        });
        let Plan { schedule, first_epoch, hidden_words, relation_weight } = plan(self, learned.words(0..taught));
        let (anchor, checkpoint) = (anchor.transpose()?, self.checkpoint(start, &header, &schedule)?);
        let deep = match self.depth {
            Depth::Quick => None,
            Depth::Deep { .. } => {
                Some(Deep { encoder, adapters: encoder.adapters(&mut weights)?, first_epoch, hidden_words })
            }
        };
        let course = Examples { deep, relation_weight, header, network, anchor, lessons, learned, taught, dev };
        let mut tensors =
            start.and_then(|start| start.adaptation.as_ref()).map(|it| it.tensors.clone()).unwrap_or_default();
        tensors.extend(schedule.fit(&course, &weights, checkpoint.as_ref(), watch)?);
        let mut model = Model::new(course.header.clone(), tensors, encoder.device(), Precision::Fast)?;
        let dev = course.read_dev(&model)?;
        calibrate(&mut model.header, &dev);
        Ok(model)
    }

    fn checkpoint(
        &self,
        start: Option<&Model>,
        header: &Header,
        schedule: &Schedule,
    ) -> Result<Option<Checkpoint<'_>>> {
        let Depth::Deep { checkpoint: Some(path) } = self.depth else { return Ok(None) };
        let hash = |Annotated { document, marks, rejected, coverage, .. }: &Annotated| {
            let text = (document.text().as_str(), document.blocks(), document.sentences());
            ContentHash::of(format!("{text:?} {marks:?} {rejected:?} {coverage:?}"))
        };
        let examples = [self.examples, self.dev].map(|examples| examples.iter().map(hash).collect::<Vec<_>>());
        let start = start.map(|start| start.to_bytes().map(ContentHash::of)).transpose()?;
        let run = format!("{examples:?} {start:?} {schedule:?} {:?} {}", header.schema, header.encoder_fingerprint);
        Ok(Some(Checkpoint { path, run: ContentHash::of(run) }))
    }

    fn header(&self, encoder: &Encoder, parser: &Parser) -> Result<Header> {
        let Some(base) = self.base else {
            return Ok(Header {
                schema: self.schema.clone(),
                encoder: encoder.name().to_owned(),
                encoder_fingerprint: encoder.fingerprint().clone(),
                encoder_width: encoder.width(),
                dependencies: parser.labels().to_vec(),
                added_labels: 0,
                phrases: Vec::new(),
                calibration: Default::default(),
                trained_on: Default::default(),
            });
        };
        base.check_encoder(encoder)?;
        let mut header = base.header.clone();
        update(&mut header.schema.entities, &self.schema.entities, |one, other| one.id == other.id);
        header.added_labels += header.schema.entities.len() - base.schema().entities.len();
        update(&mut header.schema.relations, &self.schema.relations, |one, other| one.id == other.id);
        Ok(header)
    }

    /// The base marks nothing with a new label, which is no evidence. It serves only where no finished passage shows
    /// what the label is not, to keep a few accepted marks from spreading to everything.
    fn hold(&self, base: &Model, label: &LabelId) -> f32 {
        if base.schema().has(label) {
            1.
        } else if self.examples.iter().any(|example| example.coverage.includes(label)) {
            0.
        } else {
            0.25
        }
    }

    /// A few stretches of neighbouring sentences, drawn at random.
    fn sample(&self, places: &[Place]) -> Vec<Place> {
        let mut stretches: Vec<_> = places.chunks(SEGMENT_SENTENCES.end).collect();
        stretches.shuffle(&mut Random::seed_from_u64(self.seed));
        let mut left = REHEARSAL_WORDS;
        let fits = |place: &Place| {
            left = left.saturating_sub(place.quote(self.examples).split_whitespace().count());
            left > 0
        };
        stretches.into_iter().flatten().copied().take_while(fits).collect()
    }
}

fn corrected_phrases(base: &Model, lessons: &[Lesson], learned: &Prepared, taught: usize) -> Result<BTreeSet<Phrase>> {
    let corrections = |first: usize| {
        let sentences = first..taught.min(first + BATCH_SENTENCES);
        let (batch, encoded) = learned.batch(std::slice::from_ref(&sentences))?;
        let reading = base.network.read(&base.header, &batch, &encoded, &mut Dropout::none())?;
        let found = base.network.candidates(&batch, &reading, LEAST_FOUND)?;
        let found: HashSet<_> = found.into_iter().map(|it| (it.sentence, it.words, it.label)).collect();
        let mut phrases = Vec::new();
        for (index, (sentence, place)) in batch.sentences.iter().zip(&learned.places[sentences]).enumerate() {
            let lesson = &lessons[place.example];
            for (mention, words, label) in lesson.mentions(place.number, sentence.tree) {
                // A new label has every one of its mentions missed, and must learn more than to repeat them.
                let Some(is_right) = lesson.decision(mention).filter(|_| label < base.schema().entities.len()) else {
                    continue;
                };
                let is_correction = !(is_right && found.contains(&(index, words.clone(), label)));
                let phrase = Phrase::new(label, sentence.text, sentence.tree.words[words].iter().map(|it| it.span));
                phrases.push(Decided { phrase, is_right, is_correction });
            }
        }
        Ok(phrases)
    };
    let phrases: Vec<_> =
        (0..taught).into_par_iter().step_by(BATCH_SENTENCES).map(corrections).collect::<Result<_>>()?;
    Ok(phrases::corrected(phrases.into_iter().flatten().collect()))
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
