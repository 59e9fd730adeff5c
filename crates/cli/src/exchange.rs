//! What the command says of imports, merges and agreement.

use std::{collections::BTreeMap, path::PathBuf};

use longarc_engine::{
    Engine, Error,
    wire::{Agreed, Agreement, Choices, Imported, LabelUse, Preview},
};

use crate::{arguments::Importing, console::Console};

pub async fn import(engine: &Engine, importing: &Importing, console: &Console) -> Result<(), Error> {
    let Importing { files, map, finished, preview } = importing;
    if *preview {
        let (previewed, unread) = engine.preview_import(files.clone()).await?;
        console
            .print(previewed.as_ref().map_or("There are no annotations in these files.".into(), previewed_labels))?;
        return tell_of(&unread, console);
    }
    let map: BTreeMap<_, _> =
        map.iter().map(|(from, to)| (from.as_str().into(), (!to.is_empty()).then(|| to.as_str().into()))).collect();
    let choices = Choices { finished: *finished, entities: map.clone(), relations: map };
    let results = engine.import_with(files.clone(), choices).await?;
    let outcome = tell_of(&results, console);
    console.say(format!("Papers added: {}.", results.iter().map(|result| result.added.len()).sum::<usize>()));
    if !finished && results.iter().any(|result| result.tool.is_some()) {
        console.say("If those texts were annotated in full, import them again with --finished.");
    }
    outcome
}

fn previewed_labels(Preview { tools, texts, predictions, entities, relations, warnings }: &Preview) -> String {
    let tools = if tools.is_empty() { "Longarc".into() } else { tools.join(", ") };
    let row = |LabelUse { label, count, examples, proposed }: &LabelUse| {
        format!(
            "{:24} {count:>7}  {:24} {}\n",
            label.as_str(),
            proposed.as_str(),
            examples.join("; ").replace(char::is_control, " ")
        )
    };
    let table = |title, uses: &[LabelUse]| {
        format!("\n{title:24} {:>7}  {:24} such as\n{}", "marks", "becomes", uses.iter().map(row).collect::<String>())
    };
    let warnings: String = warnings.iter().map(|warning| format!("\n{warning}")).collect();
    let (entities, relations) = (table("entity", entities), table("relation", relations));
    format!(
        "Texts from {tools}: {texts}. Predictions among their marks: {predictions}.\n{entities}{relations}{warnings}"
    )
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
    match results.iter().filter(|result| result.error.is_some()).count() {
        0 => Ok(()),
        unread => Err(Error::Unread(unread)),
    }
}

pub async fn merge(engine: &Engine, others: &[PathBuf], console: &Console) -> Result<(), Error> {
    for other in others {
        let (merged, name) = (engine.merge(other.clone()).await?, other.display());
        if !merged.is_news {
            console.say(format!("{name}: the project already has all that is in it"));
            continue;
        }
        for unplaced in merged.unplaced {
            console
                .say(format!("warning: {name}: no place in the newer text for {}: {}", unplaced.what, unplaced.words));
        }
        let decisions = merged.decisions.iter().map(|(author, count)| format!(" Decisions by {author}: {count}."));
        let (papers, decisions) = (merged.papers, decisions.collect::<String>());
        let disagreements = merged.disagreements;
        console.say(format!(
            "{name}: Papers added: {papers}.{decisions} Disagreements to settle in Review: {disagreements}."
        ));
    }
    Ok(())
}

pub async fn agreement(engine: &Engine, console: &Console) -> Result<(), Error> {
    let table = |Agreement { people: [one, other], passages, entities, relations }: &Agreement| {
        let row = |all: &str, Agreed { label, counts, f1 }: &Agreed| {
            let (name, f1) = (label.as_deref().unwrap_or(all), f1.map_or("-".into(), |f1| format!("{:.1}", 100. * f1)));
            format!("{name:24} {:>8} {:>16} {:>16} {f1:>8}\n", counts.hits, counts.misses, counts.false_alarms)
        };
        let rows = entities
            .iter()
            .map(|it| row("all entities", it))
            .chain(relations.iter().map(|it| row("all relations", it)));
        let [only_one, only_other] = [one, other].map(|name| format!("only {name}"));
        let header = format!("{:24} {:>8} {only_one:>16} {only_other:>16} {:>8}", "label", "both", "F1");
        format!("Passages that {one} and {other} both finished: {passages}.\n\n{header}\n{}", rows.collect::<String>())
    };
    let tables: Vec<String> = engine.team().await?.agreements.iter().map(table).collect();
    console.print(if tables.is_empty() {
        "No two people have finished the same passage.".into()
    } else {
        tables.join("\n")
    })
}
