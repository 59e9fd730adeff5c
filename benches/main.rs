//! Every timing, in one table. `docs/performance.md` gives the method.

mod command;
mod data;
mod facts;
mod learning;
mod library;
mod model;
mod peer;
mod twins;
mod window;

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use clap::{Parser, ValueEnum};
use longarc_model::{DeviceChoice, Placement, Precision};

use crate::{data::Data, peer::Peer};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Both sides get this many.
const THREADS: usize = 2;

#[derive(Parser)]
struct Arguments {
    /// The benchmarks to run [default: all]
    only: Vec<Benchmark>,
    /// The folder of the Python environment in which the peer runs
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Train both sides on this many of the corpus's 36 papers
    #[arg(long, default_value_t = 36)]
    documents: usize,
    /// Train both sides for this many epochs
    #[arg(long, default_value_t = 8)]
    epochs: usize,
    /// The number of papers in the `library` benchmark
    #[arg(long, default_value_t = 2000)]
    library: usize,
    #[command(flatten)]
    trials: learning::Options,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Benchmark {
    Training,
    Prediction,
    Precision,
    Retraining,
    Start,
    Growth,
    Pdf,
    Facts,
    Library,
    Twins,
    Window,
    Actions,
}

fn main() -> Result<()> {
    let Arguments { only, peer, documents, epochs, library, trials, .. } = Arguments::parse();
    longarc_engine::limit_threads(THREADS)?;
    let placement = Placement::new(DeviceChoice::Auto);
    let data = Data::load(&placement.device, Precision::Fast)?;
    let peer = peer.map(|folder| Peer::new(folder, &data, documents, epochs));
    let peer = peer.as_ref();

    println!(
        "On {placement}, with {THREADS} threads.\n\n| work | unit | Longarc | peer | ratio |\n|---|---|--:|--:|--:|"
    );
    if !trials.learning.is_empty() {
        return learning::run(&data, peer, &trials);
    }
    for benchmark in Benchmark::value_variants().iter().filter(|it| only.is_empty() || only.contains(it)) {
        match benchmark {
            Benchmark::Training => model::training(&data, peer, documents, epochs),
            Benchmark::Prediction => model::prediction(&data, peer),
            Benchmark::Precision => model::precision(&data),
            Benchmark::Retraining => model::retraining(&data),
            Benchmark::Start => command::start(&data, peer),
            Benchmark::Growth => command::growth(&data),
            Benchmark::Pdf => command::pdf(&data),
            Benchmark::Facts => facts::questions(),
            Benchmark::Library => library::papers(&data, library),
            Benchmark::Twins => twins::growth(&placement.device),
            Benchmark::Window => window::timings(),
            Benchmark::Actions => window::actions(&data),
        }?;
    }
    Ok(())
}

fn row(work: &str, unit: &str, ours: f64, peer: Option<f64>) {
    let shown = |value: f64| format!("{value:.*}", if value.abs() < 10. { 2 } else { usize::from(value < 100.) });
    let [peer, ratio] = [peer, peer.map(|peer| ours / peer)].map(|value| value.map(shown).unwrap_or_default());
    println!("| {work} | {unit} | {} | {peer} | {ratio} |", shown(ours));
}

fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let started = Instant::now();
    let outcome = work()?;
    Ok((started.elapsed().as_secs_f64(), outcome))
}

fn median_of_three(mut measure: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut values = [measure()?, measure()?, measure()?];
    values.sort_by(f64::total_cmp);
    Ok(values[1])
}
