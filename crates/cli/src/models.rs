//! `longarc model`: a project's versions.

use std::path::{Path, PathBuf};

use longarc_engine::{
    Engine, Error,
    wire::{Measure, Origin, Taught},
};

use crate::console::Console;

pub async fn choose(engine: &Engine, number: Option<u32>, file: Option<PathBuf>) -> Result<(), Error> {
    match (number, file) {
        (Some(number), _) => engine.use_version(number).await,
        (_, Some(file)) => engine.load_model(file).await.map(drop),
        _ => Ok(()),
    }
}

/// The version in use to a file, or else the list of all to standard output.
pub async fn write(engine: &Engine, to: Option<&Path>, console: &Console) -> Result<(), Error> {
    let Some(to) = to else { return console.print(table(engine).await?) };
    let in_use = engine.versions().await?.into_iter().find(|version| version.is_in_use);
    engine.export_model(in_use.map_or(0, |version| version.number), to).await
}

/// A line for each version, with its scores on the passages that are set aside.
async fn table(engine: &Engine) -> Result<String, Error> {
    let board = engine.scoreboard().await?;
    let mut table = format!("{:10}{:15}{:15}made from\n", "version", "entity F1", "relation F1");
    for version in engine.versions().await? {
        let card = board.cards.iter().find(|card| card.number == version.number);
        let [entities, relations] = [card.map(|card| card.entities), card.map(|card| card.relations)].map(score);
        let origin = match version.origin {
            Origin::Starter => "the starter".into(),
            Origin::Loaded { file } => file,
            Origin::Trained { is_deep, taught: Taught { decisions, passages, .. }, .. } => {
                format!("decisions: {decisions}, finished passages: {passages}{}", if is_deep { ", deep" } else { "" })
            }
        };
        let number = format!("{}{}", version.number, if version.is_in_use { " in use" } else { "" });
        table += &format!("{number:10}{entities:15}{relations:15}{origin}\n");
    }
    Ok(format!("{table}\nSet aside for testing: passages: {}, marks: {}.\n", board.test.passages, board.test.marks))
}

fn score(measure: Option<Measure>) -> String {
    let Some(f1) = measure.and_then(|measure| measure.f1) else { return "-".into() };
    format!("{:.0} ({:.0}-{:.0})", 100. * f1.value, 100. * f1.low, 100. * f1.high)
}
