//! Makes the starter.
//!
//!     starter corpora CORPORA FOLDER    rewrites the corpora in its labels, into FOLDER/{train,dev,test}
//!     starter train FOLDER MODEL        trains it on those, and goes on where it stopped

mod drills;
mod grammar;
mod labels;
mod papers;
mod recipes;
mod source;

use std::{fs, ops::ControlFlow, path::Path};

use anyhow::{Context, Result, bail};
use longarc_model::{DEFAULT_ENCODER, Depth, Device, Encoder, Hub, Model, Parser, Progress, Stage, Training};
use longarc_text::Annotated;

use crate::source::{documents, lines};

/// How many drills are made afresh for each round.
const DRILLS: usize = 7500;
const DEEP_ROUNDS: u64 = 3;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["corpora", corpora, folder] => {
            ["train", "dev", "test"].into_iter().try_for_each(|split| rewrite(corpora.as_ref(), split, folder.as_ref()))
        }
        ["train", folder, model] => train(folder.as_ref(), model.as_ref()),
        _ => bail!("usage: starter corpora CORPORA FOLDER | starter train FOLDER MODEL"),
    }
}

fn asset(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets").join(name)
}

fn rewrite(corpora: &Path, split: &str, folder: &Path) -> Result<()> {
    let path = |corpus: &str| corpora.join(corpus).join(format!("{split}.jsonl"));
    let write = |name: &str, documents: Vec<Annotated>| -> Result<()> {
        let mut bytes = Vec::new();
        documents.iter().try_for_each(|document| longarc_formats::jsonl::write(&mut bytes, document))?;
        fs::create_dir_all(folder.join(split))?;
        Ok(fs::write(folder.join(split).join(format!("{name}.jsonl")), bytes)?)
    };
    for corpus in ["mspt", "pcmsp"] {
        let (documents, lines) = (documents(&path(corpus))?, lines(&path(corpus))?);
        write(corpus, documents.iter().zip(&lines).map(|(document, line)| recipes::recipe(document, line)).collect())?;
    }
    let (mulms, claims) = (lines(&path("mulms"))?, lines(&asset(&format!("claims/{split}.jsonl")))?);
    let (mut papers, mut claimed) = (Vec::new(), Vec::new());
    for facts in documents(&path("mulms-facts"))? {
        let [mulms, claims] = [&mulms, &claims].map(|lines| lines.iter().find(|line| line.id == facts.id));
        let (mulms, claims) = mulms.zip(claims).with_context(|| format!("{} is not in all the files", facts.id))?;
        papers.push(papers::paper(&facts, mulms, Some(claims).filter(|_| split == "train")));
        if split != "train" {
            claimed.push(papers::claims(&facts, claims)?);
        }
    }
    write("mulms", papers)?;
    if split == "train" { Ok(()) } else { write("claims", claimed) }
}

fn train(folder: &Path, to: &Path) -> Result<()> {
    let read = |split: &str, corpora: &[&str]| -> Result<Vec<Annotated>> {
        let files = corpora.iter().map(|corpus| documents(&folder.join(split).join(format!("{corpus}.jsonl"))));
        Ok(files.collect::<Result<Vec<_>>>()?.concat())
    };
    let mulms = read("train", &["mulms"])?;
    let rich = mulms.iter().map(papers::rich_sentences).collect();
    let corpora = [mulms, read("train", &["mspt", "pcmsp"])?, rich].concat();
    let (dev, tables) = (read("dev", &["mulms", "mspt", "pcmsp", "claims"])?, grammar::read(&asset("drills"))?);
    let show = |Progress { stage, done, total }| {
        if stage == Stage::Training && done % 100 == 0 {
            eprintln!("step {done} of {total}");
        }
        ControlFlow::Continue(())
    };
    let encoder = Encoder::load(DEFAULT_ENCODER, &Hub::from_env().fetch(DEFAULT_ENCODER, &show)?, &Device::Cpu)?;
    let parser = Parser::from_bytes(&fs::read(asset("parser.safetensors"))?, &Device::Cpu)?;
    let (schema, checkpoint) = (&labels::schema(), folder.join("checkpoint"));
    let mut rounds = Vec::new();
    for seed in 0..=DEEP_ROUNDS {
        // Each round's model is kept, so that a run that was stopped need not repeat it.
        let path = folder.join(format!("round-{seed}.safetensors"));
        if !path.exists() {
            let examples = &[corpora.clone(), drills::drills(&tables, DRILLS, seed)?].concat();
            let depth = Depth::Deep { checkpoint: Some(&checkpoint) };
            let deep = Training { base: None, schema, examples, dev: &dev, seed, epochs: Some(1), depth };
            let trained = match rounds.last() {
                None => Training { epochs: Some(3), depth: Depth::Quick, ..deep }.run(&encoder, &parser, &show),
                Some(earlier) => deep.next_round(earlier, &encoder, &parser, &show),
            };
            fs::write(&path, trained?.to_bytes()?)?;
        }
        rounds.push(Model::from_bytes(&fs::read(path)?, &Device::Cpu)?);
    }
    let [_quick, earlier @ .., last] = &rounds[..] else { bail!("there was no deep round") };
    Ok(fs::write(to, last.mean(earlier, &dev, &encoder, &parser)?.to_bytes()?)?)
}
