//! A folder with papers, their project, and a user's own folders.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use longarc_engine::{
    DeviceChoice, Engine, Folders,
    wire::{Edit, PaperSummary},
};
use longarc_text::{Annotated, Marks};
use tokio::{runtime::Runtime, task::JoinSet};

use crate::{THREADS, data::Data, timed};

const ABSTRACT: &str = "Graphene in zirconia coatings

Coatings of 8YSZ with 2 wt% graphene were sprayed at 42 kW onto steel, and then annealed at 900 °C for 4 h in argon. \
The porosity of the coatings was 12%, and their thickness was 300 μm. X-ray diffraction showed a grain size of 45 nm. \
The annealed 8YSZ coating reached a hardness of 12 GPa and an elastic modulus of 180 GPa, as measured by \
nanoindentation, while pure ZrO2 had a hardness of 9.5 GPa and Al2O3 had a hardness of 15 GPa. The thermal \
conductivity of 8YSZ was 1.1 W/mK at 800 °C, and 1.4 W/mK at room temperature. Annealing raised the fracture \
toughness to 2.4 MPa√m, and lowered the thermal conductivity. After 500 cycles between 25 and 1100 °C, scanning \
electron microscopy showed no cracks. These coatings may so protect turbine blades at a higher temperature.";

/// In the abstract, so that there is something to retrain on.
const DECISIONS: usize = 5;

pub struct Project {
    folder: PathBuf,
    /// The abstract, and then the whole papers that the others repeat.
    originals: Vec<PathBuf>,
}

impl Project {
    /// Each paper after the abstract is one of a corpus's, with a last line of its own.
    pub fn new(data: &Data, name: &str, count: usize) -> Result<Self> {
        let (folder, corpus) = (data.scratch.path().join(name), data.split("mulms-facts", "test")?);
        let path = |number: usize| folder.join(format!("papers/{number:06}.txt"));
        fs::create_dir_all(folder.join("papers"))?;
        fs::write(path(0), ABSTRACT)?;
        for (number, paper) in (1..count).zip(corpus.iter().cycle()) {
            fs::write(path(number), format!("{}\n\nPaper number {number}.", paper.document.text().as_str()))?;
        }
        let originals = (0..count.min(1 + corpus.len())).map(path).collect();
        Ok(Self { folder, originals })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Runs the command in the folder, and gives its milliseconds.
    pub fn longarc(&self, arguments: &str) -> Result<f64> {
        let usual = directories::BaseDirs::new().context("there is no home folder")?.cache_dir().join("huggingface");
        let mut command = Command::new(env!("CARGO_BIN_EXE_longarc"));
        command.args(arguments.split(' ')).arg(format!("--threads={THREADS}")).current_dir(&self.folder);
        command.envs([("XDG_DATA_HOME", self.folder.join("data")), ("XDG_CACHE_HOME", self.folder.join("cache"))]);
        command.env("HF_HOME", env::var_os("HF_HOME").unwrap_or(usual.into()));
        let (seconds, output) = timed(|| Ok(command.output()?))?;
        ensure!(output.status.success(), "longarc {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(1000. * seconds)
    }

    /// Has the model read the originals, and gives each copy the suggestions of its own.
    pub fn fill(&self, data: &Data) -> Result<()> {
        let read = |path: &PathBuf| {
            let Annotated { document, .. } = longarc_formats::read(path, &fs::read(path)?)?.documents.remove(0);
            Ok(Arc::new(data.starter.predict(&data.encoder, &document, &data.parser.parse(&document)?)?))
        };
        let suggestions: Vec<Arc<Marks>> = self.originals.iter().map(read).collect::<Result<_>>()?;
        let [data, cache] = ["data/longarc", "cache/longarc"].map(|name| self.folder.join(name));
        let (folders, path) = (Folders { data, cache, ..Folders::from_env()? }, self.folder.join("main.longarc"));
        Runtime::new()?.block_on(async {
            let engine = Engine::open_idle(&path, folders, DeviceChoice::Cpu, drop).await?;
            let papers = engine.papers().await?;
            let accept = |mention| (papers[0].id.clone(), Edit::AddExactly { mention });
            let last = suggestions[0].mentions.iter().rev().take(DECISIONS);
            engine.edit_all(last.map(|scored| accept(scored.mark.clone())).collect()).await?;

            let mut readings = JoinSet::new();
            let own = suggestions[..1].iter().chain(suggestions[1..].iter().cycle()).cloned();
            for (PaperSummary { id, .. }, marks) in papers.into_iter().zip(own) {
                let engine = engine.clone();
                readings.spawn(async move { engine.take_as_read(&id, &marks).await });
                if readings.len() > THREADS {
                    readings.join_next().await.transpose()?.transpose()?;
                }
            }
            readings.join_all().await.into_iter().collect::<Result<(), _>>()?;
            engine.close().await;
            Ok(())
        })
    }
}
