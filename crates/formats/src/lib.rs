//! Papers and annotations, from and to files. Readers are given bytes, and never open a file or an address.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}

mod builder;
mod citation;
pub mod conllu;
mod error;
pub mod exchange;
pub mod facts;
mod file;
mod ids;
pub mod jsonl;
mod lists;
mod markup;
mod pdf;
mod plain;
mod prose;
mod tex;

use std::{panic::catch_unwind, path::Path, sync::Arc};

pub use error::FormatError;
use longarc_text::{Annotated, Coverage};

use crate::{builder::Builder, file::text};

/// The file name extensions that [`read`] knows, in lower case.
pub const EXTENSIONS: &[&str] = &[
    "pdf", "xml", "nxml", "html", "htm", "xhtml", "docx", "txt", "md", "markdown", "ris", "ciw", "bib", "csv", "tsv",
    "xlsx", "jsonl", "json", "ann", "xmi", "pubtator", "zip",
];

pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Stands in the text for a glyph that cannot be decoded.
pub const DOUBTFUL: char = char::REPLACEMENT_CHARACTER;

/// What a file holds.
#[derive(Debug)]
pub struct Reading {
    /// Never empty. A paper is one unmarked document.
    pub documents: Vec<Annotated>,
    /// What was left out or is in doubt, in words for the user.
    pub warnings: Vec<String>,
    /// The other annotation tool that made the file. None of them says whether a text was annotated in full, so the
    /// coverage is what it would be if so.
    pub tool: Option<String>,
}

impl Reading {
    /// With only the coverage that the file itself states.
    pub fn without_assumptions(mut self) -> Self {
        if self.tool.is_some() {
            self.documents.iter_mut().for_each(|paper| paper.coverage = Coverage::default());
        }
        self
    }
}

/// Whether a file only describes the labels of those beside it.
pub fn is_configuration(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "conf") || path.ends_with("TypeSystem.xml")
}

/// Reads any supported file. The error gives the cause, to which the caller adds the file's name.
pub fn read(name: &Path, bytes: &[u8]) -> Result<Reading, FormatError> {
    read_with(name, bytes, None)
}

/// The same, with the `.txt` that stands beside a brat `.ann`.
pub fn read_with(name: &Path, bytes: &[u8], beside: Option<&[u8]>) -> Result<Reading, FormatError> {
    let (stem, extension) = file::name_parts(name);
    file::check(&extension, bytes)?;
    catch_unwind(|| read_as(&stem, &extension, bytes, beside))
        .unwrap_or_else(|_| Err(FormatError::Damaged("it breaks the rules of its format".into())))
}

fn read_as(stem: &str, extension: &str, bytes: &[u8], beside: Option<&[u8]>) -> Result<Reading, FormatError> {
    if exchange::EXTENSIONS.contains(&extension) {
        let (content, beside) = (file::exact_text(bytes)?, beside.map(file::exact_text).transpose()?);
        if let Some(reading) = exchange::read(&exchange::Source::new(stem, extension, &content, beside.as_deref())) {
            return reading;
        }
    }
    let mut warnings = Vec::new();
    let papers = match extension {
        "json" if !jsonl::opens(&text(bytes)?) => return Err(FormatError::UnknownJson),
        "jsonl" | "json" => return Ok(Reading { documents: jsonl::read(stem, &text(bytes)?)?, warnings, tool: None }),
        "zip" => return exchange::read_archive(bytes),
        "pdf" => vec![pdf::read(bytes, &mut warnings)?],
        "xml" | "nxml" => markup::read_xml(&text(bytes)?)?,
        "html" | "htm" | "xhtml" => vec![markup::read_html(&text(bytes)?)?],
        "md" | "markdown" => vec![markup::read_markdown(&text(bytes)?)?],
        "docx" => vec![markup::read_docx(bytes)?],
        "ris" | "ciw" => lists::papers(lists::tagged::read(&text(bytes)?), &mut warnings)?,
        "bib" => lists::papers(lists::bibtex::read(&text(bytes)?)?, &mut warnings)?,
        "csv" | "tsv" => lists::papers(lists::sheet::read_csv(&text(bytes)?)?, &mut warnings)?,
        "xlsx" => lists::papers(lists::sheet::read_xlsx(bytes)?, &mut warnings)?,
        _ => read_text(&text(bytes)?, &mut warnings)?,
    };
    let is_alone = papers.len() == 1;
    let mut documents = Vec::new();
    for (number, paper) in (1..).zip(papers) {
        let id = if is_alone { stem.into() } else { format!("{stem}-{number}") };
        documents.push(Annotated::unmarked(id, Arc::new(paper.finish()?)));
    }
    warnings.extend(doubts(&documents));
    Ok(Reading { documents, warnings, tool: None })
}

/// Literature databases name their exports `.txt` too.
fn read_text(source: &str, warnings: &mut Vec<String>) -> Result<Vec<Builder>, FormatError> {
    if lists::tagged::opens(source) {
        lists::papers(lists::tagged::read(source), warnings)
    } else if lists::sheet::web_of_science_header(source).is_some() {
        lists::papers(lists::sheet::read_csv(source)?, warnings)
    } else {
        Ok(vec![plain::read(source)])
    }
}

fn doubts(documents: &[Annotated]) -> Option<String> {
    match documents.iter().map(|paper| paper.document.text().as_str().matches(DOUBTFUL).count()).sum() {
        0 => None,
        1 => Some(format!("1 character could not be read, and is shown as {DOUBTFUL}.")),
        count => Some(format!("{count} characters could not be read, and are shown as {DOUBTFUL}.")),
    }
}
