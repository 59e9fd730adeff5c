//! The commands that work on a project.

use std::time::Duration;

use anyhow::{anyhow, bail};
use indicatif::HumanDuration;
use longarc_engine::{DeviceChoice, Engine, Error, Folders, Target, wire::Effort};

use crate::{arguments::ProjectCommand, console::Console, exchange, models};

#[tokio::main]
pub async fn run(
    command: ProjectCommand,
    device: DeviceChoice,
    encoder: Option<&str>,
    console: &Console,
) -> anyhow::Result<()> {
    let (ProjectCommand::Import { project, .. }
    | ProjectCommand::Merge { project, .. }
    | ProjectCommand::Agreement { project }
    | ProjectCommand::Retrain { project, .. }
    | ProjectCommand::Model { project, .. }
    | ProjectCommand::Export { project, .. }) = &command;
    let name = project.display();
    if !project.metadata().is_ok_and(|file| file.len() > 0) {
        if !matches!(command, ProjectCommand::Import { .. }) {
            bail!("{name}: there is no such project");
        }
        // If the project was left out, this is the first paper's name.
        if !project.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("longarc")) {
            bail!("{name}: a project's name must end in .longarc");
        }
    }
    let listener = console.clone();
    let engine =
        Engine::open_idle(project, Folders::from_env()?, device, move |notice| listener.notice(notice)).await?;
    let outcome = perform(&engine, &command, encoder, console).await;
    engine.close().await;
    outcome.map_err(|error| match error {
        Error::Project(_) | Error::Refused(_) => anyhow!("{name}: {error}"),
        other => other.into(),
    })
}

async fn perform(
    engine: &Engine,
    command: &ProjectCommand,
    encoder: Option<&str>,
    console: &Console,
) -> Result<(), Error> {
    if matches!(command, ProjectCommand::Import { .. } | ProjectCommand::Retrain { .. })
        && let Err(error) = engine.back_up_daily().await
    {
        console.say(format!("warning: {error}"));
    }
    // The folder must fit the model that will be in use.
    if let ProjectCommand::Model { number, load, .. } = command {
        models::choose(engine, *number, load.clone()).await?;
    }
    if let Some(folder) = encoder {
        engine.use_encoder_folder(folder.into()).await?;
    }
    if matches!(command, ProjectCommand::Retrain { .. } | ProjectCommand::Export { suggestions: true, .. }) {
        console.name_device(engine.overview().await?.device);
    }
    match command {
        ProjectCommand::Import { importing, .. } => exchange::import(engine, importing, console).await,
        ProjectCommand::Merge { others, .. } => exchange::merge(engine, others, console).await,
        ProjectCommand::Agreement { .. } => exchange::agreement(engine, console).await,
        ProjectCommand::Retrain { deep, resume, .. } => {
            let effort = match (resume, deep) {
                (true, _) => Effort::Resume,
                (false, true) => Effort::Deep,
                (false, false) => Effort::Quick,
            };
            if effort != Effort::Quick
                && let Some(seconds) = engine.estimate(effort).await?
            {
                console.say(format!("This will take about {}.", HumanDuration(Duration::from_secs(seconds.into()))));
            }
            console.say(engine.retrain(effort).await?.message);
            Ok(())
        }
        ProjectCommand::Model { output, .. } => models::write(engine, output.as_deref(), console).await,
        ProjectCommand::Export { suggestions, output, .. } => match output.target() {
            Target::Marks(format) => {
                let losses = engine.export(format, *suggestions, output.path.as_deref()).await?;
                losses.iter().for_each(|loss| console.say(format!("warning: the output: {loss}")));
                Ok(())
            }
            Target::Table(format) => engine.export_facts(format, *suggestions, output.path.as_deref()).await,
        },
    }
}
