//! Trains and scores LDFAM, its parts and two earlier models. `docs/experiments.md` gives the method.

mod bootstrap;
mod corpus;
mod learner;
mod multi_decoder;
mod novel_tagging;
mod passage;
mod plot;
mod published;
mod report;

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::{Parser as _, ValueEnum};
use longarc_model::{DEFAULT_ENCODER, Depth, DeviceChoice, Encoder, Hub, Parser, Placement, Training};
use longarc_text::{Annotated, Marks};
use rayon::prelude::*;

use crate::{
    bootstrap::Outcome,
    corpus::{Corpus, Splits},
    learner::Lab,
    multi_decoder::MultiDecoder,
    novel_tagging::NovelTagging,
    published::{Design, Pairing, Published},
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[derive(clap::Parser)]
struct Arguments {
    /// [default: all]
    corpora: Vec<Corpus>,
    /// Only these [default: all that belong to each corpus]
    #[arg(long, value_delimiter = ',')]
    models: Vec<Contender>,
    /// Every model's budget
    #[arg(long, default_value_t = 5)]
    epochs: usize,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// For a quick look: train on so many documents, and score on dev
    #[arg(long)]
    documents: Option<usize>,
    /// Holds the finished runs, a checkpoint and the plots
    #[arg(long, default_value = concat!(env!("CARGO_TARGET_TMPDIR"), "/experiments"))]
    folder: PathBuf,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Contender {
    Published,
    Shipped,
    BiGru,
    Gnn,
    NovelTagging,
    MultiDecoder,
    Pooled,
    Nearest,
}

impl Contender {
    fn name(self) -> &'static str {
        match self {
            Self::Published => "LDFAM as published",
            Self::Shipped => "LDFAM as shipped",
            Self::BiGru => "Bi-GRU only",
            Self::Gnn => "GNN only",
            Self::NovelTagging => "NovelTagging",
            Self::MultiDecoder => "MultiDecoder",
            Self::Pooled => "pooled over mention sets",
            Self::Nearest => "nearest pair alone",
        }
    }

    /// The first is the one that the others are compared with.
    fn on(corpus: Corpus) -> &'static [Self] {
        use Contender::*;
        match corpus {
            Corpus::Nyt | Corpus::Semeval2010 => &[Published, Shipped, BiGru, Gnn, NovelTagging, MultiDecoder],
            Corpus::MulmsFacts => &[Published, Shipped, BiGru, Gnn],
            Corpus::Biored => &[Pooled, Nearest],
        }
    }

    /// Its relations in each document of the scored split.
    fn run(self, lab: &Lab) -> Result<Vec<Marks>> {
        let published = |design| lab.run(|weights| Published::new(weights, lab.sizes(), design));
        let whole = Design { sequence: true, tree: true, given: None };
        match self {
            Self::Published => published(whole),
            Self::Shipped => shipped(lab),
            Self::BiGru => published(Design { tree: false, ..whole }),
            Self::Gnn => published(Design { sequence: false, ..whole }),
            Self::NovelTagging => lab.run(|weights| NovelTagging::new(weights, lab.sizes())),
            Self::MultiDecoder => lab.run(|weights| MultiDecoder::new(weights, lab.sizes())),
            Self::Pooled => published(Design { given: Some(Pairing::All), ..whole }),
            Self::Nearest => published(Design { given: Some(Pairing::Nearest), ..whole }),
        }
    }
}

/// As `longarc train --from none --dev` makes it.
fn shipped(lab: &Lab) -> Result<Vec<Marks>> {
    let Lab { splits: Splits { schema, train, dev, scored, .. }, encoder, parser, seed, epochs, .. } = *lab;
    let training =
        Training { base: None, schema, examples: train, dev, seed, epochs: Some(epochs), depth: Depth::Quick };
    let model = training.run(encoder, parser, &|_| ControlFlow::Continue(()))?;
    let predict = |it: &Annotated| Ok(model.predict(encoder, &it.document, &parser.parse(&it.document)?)?);
    scored.par_iter().map(predict).collect()
}

fn main() -> Result<()> {
    let Arguments { corpora, models, epochs, seed, documents, folder, .. } = Arguments::parse();
    let device = Placement::new(DeviceChoice::Auto).device;
    let encoder_folder = Hub::from_env().fetch(DEFAULT_ENCODER, &|_| ControlFlow::Continue(()))?;
    let encoder = Encoder::load(DEFAULT_ENCODER, &encoder_folder, &device)?;
    let parser = Parser::from_bytes(include_bytes!("../../assets/parser.safetensors"), &device)?;
    let look = documents.map(|count| format!("-documents-{count}")).unwrap_or_default();
    let folder = folder.join(format!("epochs-{epochs}-seed-{seed}{look}"));
    fs::create_dir_all(&folder)?;

    for &corpus in Corpus::value_variants().iter().filter(|it| corpora.is_empty() || corpora.contains(it)) {
        let (splits, encoder) = (&Splits::load(corpus, documents)?, &encoder.remembering(usize::MAX));
        let (mut outcomes, passages) = (Vec::new(), &Default::default());
        for &contender in Contender::on(corpus).iter().filter(|it| models.is_empty() || models.contains(it)) {
            let path = folder.join(format!("{corpus}-{contender:?}.json"));
            let checkpoint = &path.with_extension("checkpoint");
            let lab = Lab { splits, encoder, parser: &parser, device: &device, epochs, seed, checkpoint, passages };
            let outcome = kept(&path, || {
                eprintln!("Training {} on {corpus}.", contender.name());
                Ok(Outcome::of(&splits.scored, &contender.run(&lab)?))
            })?;
            fs::remove_file(checkpoint).ok();
            outcomes.push((contender.name(), outcome));
        }
        report::print(splits, &outcomes);
        fs::write(folder.join(format!("{corpus}.svg")), plot::by_distance(corpus, &outcomes))?;
    }
    println!("The plots are in {}.", folder.display());
    Ok(())
}

/// A finished run is read back, so that the command goes on where it stopped.
fn kept(path: &Path, run: impl FnOnce() -> Result<Outcome>) -> Result<Outcome> {
    if let Some(outcome) = fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok()) {
        return Ok(outcome);
    }
    let outcome = run()?;
    fs::write(path, serde_json::to_vec(&outcome)?)?;
    Ok(outcome)
}
