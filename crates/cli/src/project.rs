//! The commands that work on a project.

use std::time::Duration;

use anyhow::{anyhow, bail};
use indicatif::HumanDuration;
use longarc_engine::{
    DeviceChoice, Engine, Error, Folders, Target,
    wire::{Effort, Imported},
};

use crate::{arguments::ProjectCommand, console::Console, models};

#[tokio::main(flavor = "current_thread")]
pub async fn run(
    command: ProjectCommand,
    device: DeviceChoice,
    encoder: Option<&str>,
    console: &Console,
) -> anyhow::Result<()> {
    let (ProjectCommand::Import { project, .. }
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
        ProjectCommand::Import { files, .. } => tell_of(&engine.import(files.clone()).await?, console),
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
        ProjectCommand::Model { output, .. } => models::write(engine, output.as_deref()).await,
        ProjectCommand::Export { suggestions, output, .. } => match output.target() {
            Target::Marks(format) => engine.export(format, *suggestions, output.path.as_deref()).await,
            Target::Table(format) => engine.export_facts(format, *suggestions, output.path.as_deref()).await,
        },
    }
}

fn tell_of(results: &[Imported], console: &Console) -> Result<(), Error> {
    for Imported { file, duplicates, warnings, error, .. } in results {
        error.iter().for_each(|cause| console.say(format!("error: {file}: {cause}")));
        warnings.iter().for_each(|warning| console.say(format!("warning: {file}: {warning}")));
        match duplicates.len() {
            0 => {}
            1 => console.say(format!("{file}: 1 paper was already in the project")),
            count => console.say(format!("{file}: {count} papers were already in the project")),
        }
    }
    console.say(format!("Papers added: {}.", results.iter().map(|result| result.added.len()).sum::<usize>()));
    match results.iter().filter(|result| result.error.is_some()).count() {
        0 => Ok(()),
        unread => Err(Error::Unread(unread)),
    }
}
