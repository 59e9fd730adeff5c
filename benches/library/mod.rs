//! All that a user can do, with the command and in the window: in a project of one abstract, and in one that also
//! holds many whole papers, all read by the model.

mod project;

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use self::project::Project;
use crate::{data::Data, row};

pub fn papers(data: &Data, count: usize) -> Result<()> {
    println!("| **A library** | | **{count} papers** | **one abstract** | |");
    let projects = [Project::new(data, "large", count)?, Project::new(data, "small", 1)?];
    let both = |work: &str, arguments: &str| -> Result<()> {
        let [large, small] = projects.each_ref().map(|project| project.longarc(arguments));
        row(work, "ms", large?, Some(small?));
        Ok(())
    };
    both("`convert`", "convert papers -o converted.jsonl")?;
    both("`import`", "import main.longarc papers")?;
    projects.iter().try_for_each(|project| project.fill(data))?;

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../benches/library/screens.js");
    let status = Command::new("node").arg(script).args(projects.each_ref().map(Project::folder)).status();
    ensure!(status.context("the window's benchmark needs Node")?.success(), "it needs the app and tools of `npm test`");

    both("`export`", "export main.longarc -o decided.jsonl")?;
    both("… to brat", "export main.longarc --to brat -o brat")?;
    both("… to a workbook", "export main.longarc -o decided.xlsx")?;
    both("… with suggestions", "export main.longarc --suggestions -o all.jsonl")?;
    both("… with suggestions, to CSV", "export main.longarc --suggestions -o all.csv")?;
    both("`import` of one abstract into a new project", "import other.longarc papers/000000.txt")?;
    both("`merge` into that", "merge other.longarc main.longarc")?;
    both("… again", "merge other.longarc main.longarc")?;
    both("`agreement`", "agreement main.longarc")?;
    both("`retrain` on a few decisions", "retrain main.longarc")?;
    both("`model`", "model main.longarc")?;

    // On many papers these cost what the model's speed says, which other benchmarks give.
    let [_, small] = &projects;
    let recipe = fs::read_to_string(data.path("mspt", "test"))?;
    fs::write(small.folder().join("gold.jsonl"), recipe.lines().next().context("the corpus is empty")?)?;
    for (work, arguments) in [
        ("`extract` to a workbook", "extract papers -o extracted.xlsx"),
        ("`evaluate`", "evaluate gold.jsonl"),
        ("`train`, one epoch", "train gold.jsonl --epochs 1 -o trained.safetensors"),
    ] {
        println!("| {work} | ms | | {:.0} | |", small.longarc(arguments)?);
    }
    Ok(())
}
