//! The `longarc` command.

mod arguments;
mod console;
mod exchange;
mod models;
mod project;
mod scores;

use std::process::ExitCode;

use clap::Parser;
use longarc_engine::{Batch, Error, Hub, Recipe};

use crate::{
    arguments::{Arguments, Command},
    console::Console,
};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    longarc_engine::isolate_reading();
    #[cfg(target_os = "linux")]
    longarc_engine::hand_over_to_cuda_build();
    let (arguments, console) = (Arguments::parse(), Console::default());
    let outcome = run(arguments, &console);
    console.clear();
    match outcome {
        Err(error) if !matches!(error.downcast_ref(), Some(Error::OutputClosed)) => {
            console.say(format!("error: {error}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(Arguments { command, device, threads, encoder }: Arguments, console: &Console) -> anyhow::Result<()> {
    let device = device.into();
    if let Some(threads) = threads {
        longarc_engine::limit_threads(threads.into())?;
    }
    let batch =
        Batch { hub: Hub::from_env(), device, encoder: encoder.as_deref(), report: &|report| console.report(report) };
    match command {
        Command::Extract { files, model, output } => {
            batch.extract(&files, model.as_deref(), output.target(), output.path.as_deref())?;
        }
        Command::Convert { files, output } => batch.convert(&files, output.target(), output.path.as_deref())?,
        Command::Train { train, dev, from, deep, seed, epochs, output } => {
            batch.train(&Recipe { train, dev, base: from, deep, seed, epochs: epochs.map(Into::into) }, &output)?;
        }
        Command::Evaluate { gold, model, json } => {
            let evaluation = batch.evaluate(&gold, model.as_deref())?;
            let shown = if json { format!("{:#}", scores::json(&evaluation)) } else { scores::table(&evaluation) };
            console.print(shown)?;
        }
        Command::Project(command) => project::run(command, device, encoder.as_deref(), console)?,
    }
    Ok(())
}
