//! Training and running a compared model, in the product's own loop and with its batch size.

use std::{cell::OnceCell, ops::ControlFlow, path::Path};

use anyhow::Result;
use candle_core::{Device, Tensor};
use longarc_model::{
    Encoder, Parser,
    fit::{Checkpoint, Course, Schedule, Tensors, grouped},
};
use longarc_nn::{Dropout, Random, Weights};
use longarc_text::{Annotated, ContentHash, Marks, Schema, Scored};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::{
    bootstrap::Outcome,
    corpus::Splits,
    passage::{Batch, Passage, Triple},
};

/// As published.
const RATE: f32 = 1e-3;
const DROPOUT: f32 = 0.5;
pub const UNITS: usize = 200;
pub const WIDTH: usize = 256;

const SHARD_WORDS: usize = 300;
const READ_WORDS: usize = 1500;

/// The lowest score that a model need report. Dev chooses a multiple of it as the cut-off.
pub const LEAST_SCORE: f32 = 0.025;

pub trait Learner: Sync {
    fn loss(&self, batch: &Batch, dropout: &mut Dropout) -> candle_core::Result<Tensor>;

    /// For each passage, its triples and their scores.
    fn predict(&self, batch: &Batch) -> candle_core::Result<Vec<Vec<(Triple, f32)>>>;
}

#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    pub schema: &'a Schema,
    pub encoder: usize,
    pub dependencies: usize,
}

/// One run.
pub struct Lab<'a> {
    pub splits: &'a Splits,
    pub encoder: &'a Encoder,
    pub parser: &'a Parser,
    pub device: &'a Device,
    pub epochs: usize,
    pub seed: u64,
    pub checkpoint: &'a Path,
    /// Of train, dev and the scored split, shared by a corpus's runs.
    pub passages: &'a OnceCell<[Vec<Passage>; 3]>,
}

impl<'a> Lab<'a> {
    pub fn sizes(&self) -> Sizes<'a> {
        Sizes { schema: &self.splits.schema, encoder: self.encoder.width(), dependencies: self.parser.labels().len() }
    }

    /// Trains, and gives the scored split's relations above the cut-off that does best on dev.
    pub fn run<L: Learner>(&self, build: impl Fn(&mut Weights) -> candle_core::Result<L>) -> Result<Vec<Marks>> {
        let ([train, dev, scored], Splits { schema, .. }) = (self.passages()?, self.splits);
        let mut weights = Weights::trainable(Tensors::new(), self.seed, self.device);
        let course = Lessons { learner: build(&mut weights)?, passages: train };
        let schedule =
            Schedule { epochs: self.epochs, rate: RATE, hastened: Vec::new(), dropout: DROPOUT, seed: self.seed };
        let checkpoint = Checkpoint { path: self.checkpoint, run: ContentHash::of(format!("{schedule:?}")) };
        let tensors = schedule.fit(&course, &weights, Some(&checkpoint), &|_| ControlFlow::Continue(()))?;
        let learner = build(&mut Weights::stored(tensors, self.device))?;

        let on_dev = predict(&learner, dev, self.splits.dev.len(), schema)?;
        let rated = |cut_off| (Outcome::of(&self.splits.dev, &above(&on_dev, cut_off)).overall().f1(), cut_off);
        let cut_offs = (1..).map(|step| step as f32 * LEAST_SCORE).take_while(|&it| it < 1.).map(rated);
        let (_, cut_off) = cut_offs.fold((None, 0.5), |best, next| if next.0 > best.0 { next } else { best });
        Ok(above(&predict(&learner, scored, self.splits.scored.len(), schema)?, cut_off))
    }

    fn passages(&self) -> Result<&'a [Vec<Passage>; 3]> {
        if let Some(passages) = self.passages.get() {
            return Ok(passages);
        }
        let Self { splits, encoder, parser, .. } = *self;
        let read = |split: &[Annotated]| {
            let read = |(index, gold)| Passage::all(index, gold, splits, encoder, parser);
            anyhow::Ok(
                split.par_iter().enumerate().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect(),
            )
        };
        let passages = [read(&splits.train)?, read(&splits.dev)?, read(&splits.scored)?];
        Ok(self.passages.get_or_init(|| passages))
    }
}

fn predict(learner: &impl Learner, passages: &[Passage], documents: usize, schema: &Schema) -> Result<Vec<Marks>> {
    let batches = grouped(passages, READ_WORDS, |it| it.words.len());
    let found = batches.par_iter().map(|batch| learner.predict(&Batch::new(batch)?)).collect::<Result<Vec<_>, _>>()?;
    let mut marks = vec![Marks::default(); documents];
    for (passage, triples) in passages.iter().zip(found.into_iter().flatten()) {
        let scored = |(triple, score): (Triple, f32)| Scored { mark: triple.relation(schema), score: Some(score) };
        marks[passage.document].relations.extend(triples.into_iter().map(scored));
    }
    Ok(marks)
}

fn above(marks: &[Marks], cut_off: f32) -> Vec<Marks> {
    let mut marks = marks.to_vec();
    marks.iter_mut().for_each(|marks| marks.relations.retain(|it| it.score >= Some(cut_off)));
    marks
}

struct Lessons<'a, L> {
    learner: L,
    passages: &'a [Passage],
}

impl<'a, L: Learner> Course for Lessons<'a, L> {
    type Shard = Vec<&'a Passage>;

    fn epoch(&self, _: usize, random: &mut Random) -> Vec<Self::Shard> {
        let mut passages: Vec<_> = self.passages.iter().collect();
        passages.shuffle(random);
        grouped(passages, SHARD_WORDS, |it| it.words.len())
    }

    fn loss(&self, shard: &Self::Shard, dropout: &mut Dropout) -> longarc_model::Result<Tensor> {
        Ok(self.learner.loss(&Batch::new(shard)?, dropout)?)
    }

    fn score(&self, _: &Tensors) -> longarc_model::Result<Option<f64>> {
        Ok(None)
    }
}
