//! The model's speed within one process, start-up left out.

use std::{ops::ControlFlow, sync::OnceLock, time::Instant};

use anyhow::{Context, Result};
use longarc_model::{Depth, Model, Precision, Progress, Stage, Training};
use longarc_text::{Annotated, Marks, Schema, Scores};
use rayon::prelude::*;

use crate::{
    data::{Data, count_words},
    median_of_three,
    peer::Peer,
    row, timed,
};

pub fn prediction(data: &Data, peer: Option<&Peer>) -> Result<()> {
    for corpus in ["mulms-facts", "mspt", "biored"] {
        let examples = data.split(corpus, "test")?;
        let seconds = median_of_three(|| Ok(timed(|| predict(data, &data.starter, &examples))?.0))?;
        let peer = peer.map(|peer| peer.predict(&data.path(corpus, "test"))).transpose()?;
        row(&format!("prediction, `{corpus}` test"), "words/s", count_words(&examples) / seconds, peer.map(|it| it.1));
    }
    Ok(())
}

pub fn training(data: &Data, peer: Option<&Peer>, documents: usize, epochs: usize) -> Result<()> {
    let mut examples = data.split("mulms-facts", "train")?;
    examples.truncate(documents);
    let mut schema = Schema::default();
    examples.iter().for_each(|example| schema.extend_to(&example.marks));
    let first_step = OnceLock::new();
    let watch = |progress: Progress| {
        if progress.stage == Stage::Training {
            first_step.get_or_init(Instant::now);
        }
        ControlFlow::Continue(())
    };
    let training = Training {
        base: None,
        schema: &schema,
        examples: &examples,
        dev: &[],
        seed: 0,
        epochs: Some(epochs),
        depth: Depth::Quick,
    };
    let model = training.run(&data.encoder, &data.parser, &watch)?;
    let seconds = first_step.get().context("training took no step")?.elapsed().as_secs_f64();
    let [entities, relations] = f1(data, &model)?;

    let peer = peer.map(Peer::train).transpose()?;
    let work = format!("training, {} papers, {epochs} epochs", examples.len());
    row(
        &work,
        "words/s",
        count_words(&examples) * epochs as f64 / seconds,
        peer.as_ref().map(|it| it.words_per_second),
    );
    row("… its entities on test", "F1", entities, peer.as_ref().map(|it| it.entity_f1));
    row("… its relations on test", "F1", relations, peer.as_ref().map(|it| it.relation_f1));
    Ok(())
}

/// What 8-bit products cost, in the parser, the encoder and the layers above it together.
pub fn precision(fast: &Data) -> Result<()> {
    for (name, data) in [("8-bit", fast), ("32-bit", &Data::load(&fast.device, Precision::Exact)?)] {
        let [entities, relations] = f1(data, &data.starter)?;
        row(&format!("starter in {name} arithmetic: entities on test"), "F1", entities, None);
        row("… relations", "F1", relations, None);
    }
    Ok(())
}

/// The one click: twenty decisions in a paper that has been read, and then that paper's new suggestions.
pub fn retraining(data: &Data) -> Result<()> {
    let (gold, encoder) = (data.split("mulms-facts", "test")?.remove(0), data.encoder.remembering(usize::MAX));
    let mut paper = Annotated::unmarked(gold.id, gold.document);
    let (reading, trees) = timed(|| {
        let trees = data.parser.parse(&paper.document)?;
        data.starter.predict(&encoder, &paper.document, &trees)?;
        Ok(trees)
    })?;
    paper.marks.mentions = gold.marks.mentions.into_iter().step_by(10).take(20).collect();
    let (base, schema, examples) = (Some(&data.starter), data.starter.schema(), std::slice::from_ref(&paper));
    let training = Training { base, schema, examples, dev: &[], seed: 0, epochs: None, depth: Depth::Quick };
    let (retraining, model) = timed(|| Ok(training.run(&encoder, &data.parser, &|_| ControlFlow::Continue(()))?))?;
    let (rereading, _) = timed(|| Ok(model.predict(&encoder, &paper.document, &trees)?))?;
    row(&format!("first reading of a paper of {} words", count_words(examples)), "s", reading, None);
    row("… retraining on 20 decisions in it", "s", retraining, None);
    row("… its new suggestions, from kept trees and encoder output", "s", rereading, None);
    Ok(())
}

fn predict(data: &Data, model: &Model, examples: &[Annotated]) -> Result<Vec<Marks>> {
    examples
        .par_iter()
        .map(|it| Ok(model.predict(&data.encoder, &it.document, &data.parser.parse(&it.document)?)?))
        .collect()
}

fn f1(data: &Data, model: &Model) -> Result<[f64; 2]> {
    let (examples, mut scores) = (data.split("mulms-facts", "test")?, Scores::default());
    examples.iter().zip(predict(data, model, &examples)?).for_each(|(gold, marks)| scores.add(gold, &marks));
    Ok([scores.all_entities(), scores.all_relations()].map(|counts| 100. * counts.f1().unwrap_or(0.)))
}
