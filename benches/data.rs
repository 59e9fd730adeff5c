//! The corpora, and the shipped models.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use longarc_model::{DEFAULT_ENCODER, Device, Encoder, Hub, Model, Parser, Precision};
use longarc_text::{Annotated, Document, words};
use tempfile::TempDir;

pub struct Data {
    pub shared: PathBuf,
    pub scratch: TempDir,
    pub device: Device,
    pub encoder: Encoder,
    pub parser: Parser,
    pub starter: Model,
}

impl Data {
    pub fn load(device: &Device, precision: Precision) -> Result<Self> {
        let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
        let encoder_folder = Hub::from_env().fetch(DEFAULT_ENCODER, &|_| ControlFlow::Continue(()))?;
        Ok(Self {
            shared: shared.canonicalize().context("the benchmarks need ../shared beside the checkout")?,
            scratch: TempDir::new()?,
            device: device.clone(),
            encoder: Encoder::with_precision(DEFAULT_ENCODER, &encoder_folder, device, precision)?,
            parser: Parser::with_precision(include_bytes!("../assets/parser.safetensors"), device, precision)?,
            starter: Model::with_precision(include_bytes!("../assets/starter.safetensors"), device, precision)?,
        })
    }

    pub fn path(&self, corpus: &str, split: &str) -> PathBuf {
        self.shared.join(format!("data/corpora/{corpus}/{split}.jsonl"))
    }

    /// A split with only its annotated sentences, which are all that the peer reads.
    pub fn split(&self, corpus: &str, split: &str) -> Result<Vec<Annotated>> {
        let path = self.path(corpus, split);
        let narrowed = |example: Annotated| {
            let (whole, annotated) = (&example.document, example.coverage.annotated());
            let kept = whole.sentences().iter().filter(|it| !it.overlapped(annotated, |range| *range).is_empty());
            let (text, blocks) = (whole.text().clone(), whole.blocks().to_vec());
            let document = Document::with_sentences(text, blocks, kept.copied().collect(), whole.about().clone())?;
            Ok(Annotated { document: Arc::new(document), ..example })
        };
        let mut documents = longarc_formats::read(&path, &fs::read(&path)?)?.documents;
        longarc_engine::uncover_unused_labels(&mut documents, self.starter.schema());
        documents.into_iter().map(narrowed).collect()
    }
}

/// With punctuation, as the peer counts.
pub fn count_words(examples: &[Annotated]) -> f64 {
    let count =
        |document: &Document| document.sentences().iter().map(|&it| words(document.text(), it).len()).sum::<usize>();
    examples.iter().map(|example| count(&example.document)).sum::<usize>() as f64
}
