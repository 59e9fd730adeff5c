//! What retraining learns from a simulated user who answers from gold. `docs/retraining.md` gives the method.

mod few;
mod habits;
mod mistakes;
mod user;

use std::{fs, ops::ControlFlow, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use longarc_model::{Depth, Encoder, Model, Training};
use longarc_text::{Annotated, Marks, Schema, Scores, Tree};
use rayon::prelude::*;

use crate::{data::Data, peer::Peer, row};

#[derive(Args)]
pub struct Options {
    /// Run these trials of retraining instead of the timings
    #[arg(long, value_delimiter = ',')]
    pub learning: Vec<Trial>,
    /// The model that they start from, which must not have seen what they score on [default: the starter]
    #[arg(long)]
    base: Option<PathBuf>,
    /// They train deeply
    #[arg(long)]
    deep: bool,
    /// Their figures are means over these seeds
    #[arg(long, value_delimiter = ',', default_value = "0,1,2")]
    seeds: Vec<u64>,
    /// The split that they score on, where it is not fixed
    #[arg(long, default_value = "dev")]
    split: String,
    /// Use only so many documents of each split, for a quick look
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    papers: usize,
    /// The decisions after which `order` retrains and scores
    #[arg(long, value_delimiter = ',', default_value = "100,200,400,800")]
    decisions: Vec<usize>,
    /// The numbers of epochs that the peer tries in `speed`, until it reaches Longarc's F1
    #[arg(long, value_delimiter = ',', default_value = "8,16,32")]
    peer_epochs: Vec<usize>,
    /// Weights that the peer saved on `mulms-facts`, to start from in `speed`
    #[arg(long)]
    peer_base: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Trial {
    Mistakes,
    Scattered,
    AcceptOnly,
    NewLabel,
    FewExamples,
    Order,
    Speed,
}

pub fn run(data: &Data, peer: Option<&Peer>, options: &Options) -> Result<()> {
    let read = |path| Ok::<_, anyhow::Error>(Model::from_bytes(&fs::read(path)?, &data.device)?);
    let given = options.base.as_ref().map(read).transpose().context("the base model could not be read")?;
    let base = given.as_ref().unwrap_or(&data.starter);
    let lab = Lab { data, options, base, encoder: data.encoder.remembering(usize::MAX) };
    options.learning.iter().try_for_each(|trial| match trial {
        Trial::Mistakes => mistakes::repeated(&lab),
        Trial::Scattered => habits::scattered(&lab),
        Trial::AcceptOnly => habits::accept_only(&lab),
        Trial::NewLabel => habits::new_label(&lab),
        Trial::FewExamples => few::ten_documents(&lab),
        Trial::Order => few::order(&lab),
        Trial::Speed => few::speed(&lab, peer),
    })
}

struct Lab<'a> {
    data: &'a Data,
    options: &'a Options,
    base: &'a Model,
    encoder: Encoder,
}

/// Documents with their gold marks, parsed once.
struct Papers {
    gold: Vec<Annotated>,
    trees: Vec<Vec<Tree>>,
}

impl Lab<'_> {
    /// The first documents of a split, which must be new to the base.
    fn unseen(&self, corpus: &str, split: &str, most: usize) -> Result<Vec<Annotated>> {
        let mut gold = self.data.split(corpus, split)?;
        gold.truncate(most.min(self.options.papers));
        let quotes =
            gold.iter().flat_map(|it| it.document.sentences().iter().map(|span| it.document.text().slice(*span)));
        let (seen, unseen): (Vec<_>, Vec<_>) = quotes.partition(|sentence| self.base.has_trained_on(sentence));
        // Headings and stock phrases recur between papers.
        ensure!(seen.len() * 20 < unseen.len(), "the base has trained on `{corpus}` {split}: give another with --base");
        Ok(gold)
    }

    fn papers(&self, corpus: &str, split: &str) -> Result<Papers> {
        self.parsed(self.unseen(corpus, split, usize::MAX)?)
    }

    fn parsed(&self, gold: Vec<Annotated>) -> Result<Papers> {
        let trees = gold.par_iter().map(|it| self.data.parser.parse(&it.document)).collect::<Result<_, _>>()?;
        Ok(Papers { gold, trees })
    }

    /// As the Retrain button does, but with nothing set aside.
    fn retrain(&self, schema: &Schema, examples: &[Annotated], seed: u64) -> Result<Model> {
        let depth = if self.options.deep { Depth::Deep { checkpoint: None } } else { Depth::Quick };
        let training = Training { base: Some(self.base), schema, examples, dev: &[], seed, epochs: None, depth };
        Ok(training.run(&self.encoder, &self.data.parser, &|_| ControlFlow::Continue(()))?)
    }

    fn predict(&self, model: &Model, papers: &Papers) -> Result<Vec<Marks>> {
        let both = papers.gold.par_iter().zip(&papers.trees);
        both.map(|(gold, trees)| Ok(model.predict(&self.encoder, &gold.document, trees)?)).collect()
    }

    /// Only on the labels that the papers use.
    fn score(&self, model: &Model, papers: &Papers) -> Result<Scores> {
        let mut scores = Scores::default();
        papers.gold.iter().zip(self.predict(model, papers)?).for_each(|(gold, marks)| scores.add(gold, &marks));
        scores.entities.retain(|_, counts| counts.gold() > 0);
        scores.relations.retain(|_, counts| counts.gold() > 0);
        Ok(scores)
    }

    /// Over the seeds.
    fn mean<const N: usize>(&self, measure: impl FnMut(u64) -> Result<[f64; N]>) -> Result<[f64; N]> {
        mean(self.options.seeds.iter().copied().map(measure))
    }
}

fn mean<const N: usize>(runs: impl Iterator<Item = Result<[f64; N]>>) -> Result<[f64; N]> {
    let runs = runs.collect::<Result<Vec<_>>>()?;
    Ok(std::array::from_fn(|index| runs.iter().map(|run| run[index]).sum::<f64>() / runs.len() as f64))
}

/// Of entities, and of relations.
fn f1(scores: &Scores) -> [f64; 2] {
    [scores.all_entities(), scores.all_relations()].map(|counts| 100. * counts.f1().unwrap_or(0.))
}

fn rows(work: &str, unit: &str, [entities, relations]: [f64; 2]) {
    row(&format!("{work}: entities"), unit, entities, None);
    row("… relations", unit, relations, None);
}
