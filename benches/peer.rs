//! Runs the peer where it lies, and reads its figures from what it prints.

use std::{
    cell::OnceCell,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{THREADS, data::Data, timed};

pub struct Peer<'a> {
    python: PathBuf,
    data: &'a Data,
    documents: usize,
    epochs: usize,
    training_output: OnceCell<String>,
}

#[derive(Clone, Copy)]
pub struct Size {
    pub documents: usize,
    pub epochs: usize,
}

pub struct Trained {
    pub words_per_second: f64,
    pub entity_f1: f64,
    pub relation_f1: f64,
}

impl<'a> Peer<'a> {
    pub fn new(folder: PathBuf, data: &'a Data, documents: usize, epochs: usize) -> Self {
        Self { python: folder.join("bin/python"), data, documents, epochs, training_output: OnceCell::new() }
    }

    /// It trains once, and its other timings use that model. Its fastest epoch counts.
    pub fn train(&self) -> Result<Trained> {
        let output = match self.training_output.get() {
            Some(output) => output,
            None => {
                let output = self.run(&self.data.path("mulms-facts", "test"), "--save")?;
                self.training_output.get_or_init(|| output)
            }
        };
        let speeds = (1..=self.epochs).map(|epoch| figure(output, &format!("epoch {epoch}: ")));
        Ok(Trained {
            words_per_second: speeds.collect::<Result<Vec<_>>>()?.into_iter().fold(0., f64::max),
            entity_f1: figure(output, "'entities': ")?,
            relation_f1: figure(output, "'relations': ")?,
        })
    }

    /// The seconds that its whole process takes on a corpus file, and its words a second once warm.
    pub fn predict(&self, test: &Path) -> Result<(f64, f64)> {
        self.train()?;
        let (seconds, output) = timed(|| self.run(test, "--load"))?;
        Ok((seconds, figure(&output, "predict: ")?))
    }

    /// The seconds that it takes to learn from a corpus's first documents, and its two F1 scores on a split.
    pub fn learn(&self, corpus: &str, split: &str, size: Size, base: Option<&Path>) -> Result<(f64, [f64; 2])> {
        let output =
            self.run_on(corpus, &self.data.path(corpus, split), size, base.map(|base| ("--start-from", base)))?;
        let words = figure(output.lines().find(|line| line.ends_with("training words")).unwrap_or_default(), "")?;
        // It times parsing and encoding only on the split, so their share of prediction is carried over.
        let [parse, encode, head] = ["(parse ", ", encode ", ", head "].map(|stage| figure(&output, stage));
        let (reading, head) = (parse? + encode?, head?);
        let mut seconds = words / figure(&output, "predict: ")? * reading / (reading + head);
        for epoch in 1..=size.epochs {
            seconds += words / figure(&output, &format!("epoch {epoch}: "))?;
        }
        Ok((seconds, [figure(&output, "'entities': ")?, figure(&output, "'relations': ")?]))
    }

    fn run(&self, test: &Path, weights_flag: &str) -> Result<String> {
        let size = Size { documents: self.documents, epochs: self.epochs };
        self.run_on("mulms-facts", test, size, Some((weights_flag, &self.data.scratch.path().join("peer.pt"))))
    }

    fn run_on(&self, corpus: &str, test: &Path, size: Size, weights: Option<(&str, &Path)>) -> Result<String> {
        let folder = self.data.scratch.path();
        fs::write(folder.join("train.jsonl"), fs::read(self.data.path(corpus, "train"))?)?;
        fs::write(folder.join("test.jsonl"), fs::read(test)?)?;
        let counts = [("--threads", THREADS), ("--documents", size.documents), ("--epochs", size.epochs)];
        let output = Command::new(&self.python)
            .args([&self.data.shared.join("baseline/ldfam_torch.py"), folder])
            .args(counts.map(|(flag, count)| format!("{flag}={count}")))
            .args(weights.iter().flat_map(|(flag, path)| [Path::new(flag), path]))
            .output()
            .with_context(|| format!("{} did not start", self.python.display()))?;
        ensure!(output.status.success(), "the peer failed:\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }
}

fn figure(output: &str, after: &str) -> Result<f64> {
    let (_, rest) = output.split_once(after).with_context(|| format!("the peer printed no {after:?}:\n{output}"))?;
    Ok(rest.split([' ', ',', '}']).next().unwrap_or_default().parse()?)
}
