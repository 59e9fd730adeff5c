//! A project of many papers: filling it, listing and searching it, and merging it into another.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use longarc_engine::{DeviceChoice, Engine, Folders};
use tokio::runtime::Runtime;

use crate::{data::Data, median_of_three, row, timed};

/// Each is one of the corpus's whole papers, under a first line of its own.
pub fn papers(data: &Data, count: usize) -> Result<()> {
    let (scratch, runtime) = (data.scratch.path(), Runtime::new()?);
    let texts = data.split("mulms-facts", "test")?;
    fs::create_dir(scratch.join("shelf"))?;
    for (number, paper) in (0..count).zip(texts.iter().cycle()) {
        let text = format!("Paper number {number}.\n\n{}", paper.document.text().as_str());
        fs::write(scratch.join(format!("shelf/{number}.txt")), text)?;
    }
    let open = |path: &Path| -> Result<Engine> {
        let folders = Folders { data: scratch.into(), cache: scratch.into(), ..Folders::from_env()? };
        Ok(runtime.block_on(Engine::open_idle(path, folders, DeviceChoice::Cpu, drop))?)
    };
    let path = scratch.join("shelf.longarc");
    let engine = open(&path)?;
    let (seconds, _) = timed(|| Ok(runtime.block_on(engine.import(vec![scratch.join("shelf")]))?))?;
    row(&format!("importing {count} papers as text"), "s", seconds, None);
    runtime.block_on(engine.close());

    let (seconds, (engine, papers)) =
        timed(|| open(&path).and_then(|it| Ok((it.clone(), runtime.block_on(it.papers())?))))?;
    ensure!(papers.len() == count, "only {} papers came in", papers.len());
    row("… opening and listing them", "ms", 1000. * seconds, None);
    for query in ["the", "Co", "\"thermal conductivity\" film"] {
        let search = || Ok(1000. * timed(|| Ok(runtime.block_on(engine.search(query))?))?.0);
        row(&format!("… searching them for `{query}`"), "ms", median_of_three(search)?, None);
    }
    runtime.block_on(async { engine.import(vec![data.path("mulms-facts", "train")]).await.map(drop) })?;
    runtime.block_on(engine.close());

    let ours = open(&scratch.join("merged.longarc"))?;
    for work in ["… merging them, with 36 annotated papers, into a new project", "… merging them again"] {
        row(work, "s", timed(|| Ok(runtime.block_on(ours.merge(path.clone()))?))?.0, None);
    }
    runtime.block_on(ours.close());
    Ok(())
}
