use std::{convert::Infallible, path::PathBuf};

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use longarc_engine::{
    Base, DeviceChoice, Target,
    wire::{Format, TableFormat},
};

/// Finds materials, properties and values in papers, and the relations between them.
#[derive(Parser)]
#[command(name = "longarc", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Where the model runs
    #[arg(long, global = true, value_enum, default_value_t)]
    pub device: Device,
    /// The most threads that the model may use [default: all]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// A folder that holds the model's encoder; with `train --from none`, any BERT encoder's hub name or folder
    #[arg(long, global = true, value_name = "E")]
    pub encoder: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find the entities and relations in papers
    Extract {
        /// Papers, corpora, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        /// A model file [default: the starter]
        #[arg(long, value_name = "M")]
        model: Option<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Write papers or corpora in another format, with the marks that they have
    Convert {
        /// Papers, corpora, or folders of them
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        output: Output,
    },
    /// Train a model on annotated files
    Train {
        /// Corpora, or folders of them
        #[arg(required = true)]
        train: Vec<PathBuf>,
        /// A corpus by which to choose the best epoch
        #[arg(long)]
        dev: Vec<PathBuf>,
        /// What to start from
        #[arg(long, value_name = "starter|none|M", default_value = "starter", value_parser = base)]
        from: Base,
        /// Also train adapters in the encoder: three times as slow. Run again, it goes on from M.checkpoint
        #[arg(long)]
        deep: bool,
        /// The same seed and files give the same model
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Passes over the files [default: chosen from their size]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
        epochs: Option<u16>,
        /// The model file to write
        #[arg(short, long, value_name = "M")]
        output: PathBuf,
    },
    /// Score a model by label and by distance, on sentences that it never trained on
    Evaluate {
        /// A corpus, or a folder of them
        gold: PathBuf,
        /// A model file [default: the starter]
        #[arg(long, value_name = "M")]
        model: Option<PathBuf>,
        /// Write JSON instead of a table
        #[arg(long)]
        json: bool,
    },
    #[command(flatten)]
    Project(ProjectCommand),
}

#[derive(Subcommand)]
pub enum ProjectCommand {
    /// Add papers or corpora to a project, which is created if need be
    Import {
        /// A file that ends in .longarc
        project: PathBuf,
        #[command(flatten)]
        importing: Importing,
    },
    /// Add all that a colleague's project has to a project
    Merge {
        project: PathBuf,
        /// Projects, which are left as they are
        #[arg(required = true, value_name = "OTHER")]
        others: Vec<PathBuf>,
    },
    /// Show how far each two people agree, on the passages that both finished
    Agreement { project: PathBuf },
    /// Train a project's model on its decisions
    Retrain {
        project: PathBuf,
        /// Adapt the encoder too, which takes much longer
        #[arg(long)]
        deep: bool,
        /// Go on with the deep training that was stopped, although decisions have changed since
        #[arg(long)]
        resume: bool,
    },
    /// List the versions of a project's model, with their scores
    Model {
        project: PathBuf,
        /// Put this version to use; 0 is the starter
        #[arg(long = "use", value_name = "N")]
        number: Option<u32>,
        /// Put a model file to use, as a new version
        #[arg(long, value_name = "M", conflicts_with = "number")]
        load: Option<PathBuf>,
        /// Write the version in use as a model file, instead of the list
        #[arg(short, long, value_name = "M")]
        output: Option<PathBuf>,
    },
    /// Write a project's papers with their decisions
    Export {
        project: PathBuf,
        /// Add the model's open suggestions, with their scores
        #[arg(long)]
        suggestions: bool,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(Args)]
pub struct Importing {
    /// Papers, corpora, other tools' exports, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Give a label in the files another name, or none to leave its marks out
    #[arg(long, value_name = "LABEL=NAME", value_parser = renaming)]
    pub map: Vec<(String, String)>,
    /// Other tools' texts were annotated in full, so that what is unmarked in them is wrong
    #[arg(long)]
    pub finished: bool,
    /// Only list the files' labels, and what they would become
    #[arg(long, conflicts_with_all = ["map", "finished"])]
    pub preview: bool,
}

fn renaming(written: &str) -> Result<(String, String), &'static str> {
    written.rsplit_once('=').map(|(from, to)| (from.into(), to.into())).ok_or("write it as in MAT=Material")
}

#[derive(Args)]
pub struct Output {
    /// The format [default: by the ending of OUT, else jsonl]
    #[arg(long, value_name = "FORMAT")]
    to: Option<FormatName>,
    /// The file to write [default: standard output]
    #[arg(short = 'o', long = "output", value_name = "OUT")]
    pub path: Option<PathBuf>,
}

impl Output {
    pub fn target(&self) -> Target {
        let by_ending = || FormatName::from_str(self.path.as_ref()?.extension()?.to_str()?, true).ok();
        match self.to.or_else(by_ending) {
            Some(FormatName::Conllu) => Target::Marks(Format::Conllu),
            Some(FormatName::Brat) => Target::Marks(Format::Brat),
            Some(FormatName::Webanno) => Target::Marks(Format::Webanno),
            Some(FormatName::LabelStudio) => Target::Marks(Format::LabelStudio),
            Some(FormatName::Bioc) => Target::Marks(Format::Bioc),
            Some(FormatName::Jsonl) | None => Target::Marks(Format::Jsonl),
            Some(FormatName::Csv) => Target::Table(TableFormat::Csv),
            Some(FormatName::Xlsx) => Target::Table(TableFormat::Xlsx),
            Some(FormatName::Html) => Target::Table(TableFormat::Html),
            Some(FormatName::Samples) => Target::Table(TableFormat::Samples),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    Jsonl,
    Conllu,
    /// A folder, with two files for each paper
    Brat,
    /// WebAnno TSV for INCEpTION: a folder, or one paper's .tsv
    Webanno,
    LabelStudio,
    /// BioC XML
    Bioc,
    /// The table of facts
    Csv,
    /// The table of facts, and the samples
    Xlsx,
    /// The table of facts, with each one's sentence and arcs
    Html,
    /// A row for each sample, as CSV
    Samples,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Device {
    #[default]
    Auto,
    Cpu,
    Cuda,
    Metal,
}

impl From<Device> for DeviceChoice {
    fn from(device: Device) -> Self {
        match device {
            Device::Auto => Self::Auto,
            Device::Cpu => Self::Cpu,
            Device::Cuda => Self::Cuda,
            Device::Metal => Self::Metal,
        }
    }
}

fn base(name: &str) -> Result<Base, Infallible> {
    Ok(match name {
        "starter" => Base::Starter,
        "none" => Base::None,
        path => Base::File(path.into()),
    })
}
