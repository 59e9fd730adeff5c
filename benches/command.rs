//! Whole runs of the command, from the start of the process to its end.

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};

use crate::{THREADS, data::Data, median_of_three, peer::Peer, row, timed};

pub fn start(data: &Data, peer: Option<&Peer>) -> Result<()> {
    let (corpus, path) = (fs::read_to_string(data.path("biored", "test"))?, data.scratch.path().join("abstract.jsonl"));
    fs::write(&path, corpus.split_inclusive('\n').next().context("the corpus is empty")?)?;
    let peer = peer.map(|peer| median_of_three(|| Ok(peer.predict(&path)?.0))).transpose()?;
    row("`extract` on one abstract", "s", median_of_three(|| Ok(extract(&path)?.0))?, peer);

    let paper = data.shared.join("data/papers/scirep-steel-hardening.pdf");
    row("`extract` on one PDF paper", "s", median_of_three(|| Ok(extract(&paper)?.0))?, None);
    row("… its peak memory", "MB", extract(&paper)?.1, None);
    Ok(())
}

pub fn growth(data: &Data) -> Result<()> {
    let texts = |corpus, split| -> Result<Vec<String>> {
        Ok(data.split(corpus, split)?.iter().map(|it| it.document.text().as_str().to_owned()).collect())
    };
    // The same papers ten times over, so that the two sizes differ in nothing else.
    let papers = texts("mulms-facts", "dev")?[..2].join("\n\n");
    let path = data.scratch.path().join("long.txt");
    let repeated = |times| fs::write(&path, vec![papers.as_str(); times].join("\n\n")).map(|()| extract(&path));
    let ((short, _), (long, memory)) = (repeated(1)??, repeated(10)??);
    let words = papers.split_whitespace().count();
    row(&format!("`extract` on one text of {words} words"), "s", short, None);
    row("… on ten times the text", "s", long, None);
    row("… its peak memory", "MB", memory, None);

    let library = data.scratch.path().join("library");
    fs::create_dir(&library)?;
    let all =
        [texts("mulms-facts", "test")?, texts("biored", "train")?, texts("mspt", "train")?, texts("pcmsp", "train")?]
            .concat();
    for (index, text) in all.iter().cycle().take(1000).enumerate() {
        fs::write(library.join(format!("{index}.txt")), text)?;
    }
    let (seconds, memory) = extract(&library)?;
    row("`extract` on 1,000 files: papers, abstracts and recipes", "s", seconds, None);
    row("… its peak memory", "MB", memory, None);
    Ok(())
}

/// The peer here is `pdftotext`, where it is installed.
pub fn pdf(data: &Data) -> Result<()> {
    let mut papers: Vec<_> = fs::read_dir(data.shared.join("data/papers"))?.flatten().map(|file| file.path()).collect();
    papers.retain(|paper| paper.extension().is_some_and(|ending| ending == "pdf"));
    papers.sort();
    for paper in papers {
        let ours = median_of_three(|| Ok(1000. * longarc("convert", &paper)?.0))?;
        let peer = median_of_three(|| Ok(1000. * measure(Command::new("pdftotext").arg(&paper).arg("-"))?.0)).ok();
        row(&format!("`convert` on {}", paper.file_name().unwrap_or_default().display()), "ms", ours, peer);
    }
    Ok(())
}

fn extract(input: &Path) -> Result<(f64, f64)> {
    longarc("extract", input)
}

fn longarc(task: &str, input: &Path) -> Result<(f64, f64)> {
    measure(Command::new(env!("CARGO_BIN_EXE_longarc")).args([task, &format!("--threads={THREADS}")]).arg(input))
}

/// Seconds, and peak megabytes where Linux tells them. The peak is watched while the process runs: the one that is
/// reported at its end includes this program's own.
fn measure(command: &mut Command) -> Result<(f64, f64)> {
    let mut peak = f64::NAN;
    let (seconds, status) = timed(|| {
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(status);
            }
            peak = peak_megabytes(child.id()).unwrap_or(peak);
            thread::sleep(Duration::from_millis(1));
        }
    })?;
    ensure!(status.success(), "{command:?} failed");
    Ok((seconds, peak))
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024e-6)
}
