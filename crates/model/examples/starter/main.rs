//! Makes the starter.
//!
//!     starter corpora CORPORA FOLDER    rewrites the corpora in its labels, into FOLDER/{train,dev,test}
//!     starter train FOLDER MODEL        trains it on those, and goes on where it stopped

mod labels;
mod mending;
mod papers;
mod recipes;
mod source;

use std::{fs, ops::ControlFlow, path::Path};

use anyhow::{Context, Result, bail};
use longarc_model::{DEFAULT_ENCODER, Depth, Device, Encoder, Hub, Model, Parser, Progress, Stage, Training};
use longarc_text::Annotated;

use crate::source::{documents, lines};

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
    let (examples, dev) =
        (read("train", &["mulms", "mspt", "pcmsp"])?, read("dev", &["mulms", "mspt", "pcmsp", "claims"])?);
    let show = |Progress { stage, done, total }| {
        if stage == Stage::Training && done % 100 == 0 {
            eprintln!("step {done} of {total}");
        }
        ControlFlow::Continue(())
    };
    let encoder = Encoder::load(DEFAULT_ENCODER, &Hub::from_env().fetch(DEFAULT_ENCODER, &show)?, &Device::Cpu)?;
    let parser = Parser::from_bytes(&fs::read(asset("parser.safetensors"))?, &Device::Cpu)?;
    let (schema, checkpoint) = (&labels::schema(), folder.join("checkpoint"));
    // Each stage's model is kept, so that a run that was stopped need not repeat it.
    let stage = |name: &str, run: &dyn Fn() -> longarc_model::Result<Model>| -> Result<Model> {
        let path = folder.join(format!("{name}.safetensors"));
        if !path.exists() {
            fs::write(&path, run()?.to_bytes()?)?;
        }
        Ok(Model::from_bytes(&fs::read(path)?, &Device::Cpu)?)
    };
    let depth = Depth::Deep { checkpoint: Some(&checkpoint) };
    let deep = Training { base: None, schema, examples: &examples, dev: &dev, seed: 0, epochs: Some(10), depth };
    let first = stage("first", &|| deep.run(&encoder, &parser, &show))?;
    let again = Training { dev: &[], seed: 1, epochs: Some(5), ..deep };
    let second = stage("second", &|| again.second_round(&first, &encoder, &parser, &show))?;
    let examples = &mending::rejections(&read("train", &["mulms"])?);
    let mending = Training { base: Some(&second), examples, epochs: Some(4), depth: Depth::Quick, ..deep };
    Ok(fs::write(to, mending.run(&encoder, &parser, &show)?.to_bytes()?)?)
}
