//! Papers and annotations, from and to files. Readers are given bytes, and never open a file or an address.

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
pub use file::check_name_and_size;
use longarc_text::{Annotated, Coverage, Document};
use serde::{Deserialize, Serialize};

use crate::file::text;

/// The file name extensions that [`read`] knows, in lower case.
pub const EXTENSIONS: &[&str] = &[
    "pdf", "xml", "nxml", "html", "htm", "xhtml", "docx", "txt", "md", "markdown", "ris", "ciw", "bib", "csv", "tsv",
    "xlsx", "jsonl", "json", "ann", "xmi", "pubtator", "zip",
];

/// Stands in the text for a glyph that cannot be decoded.
pub const DOUBTFUL: char = char::REPLACEMENT_CHARACTER;

/// What a file holds.
#[derive(Debug, Serialize, Deserialize)]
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
    file::name_parts(path).1 == "conf"
        || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("TypeSystem.xml"))
}

/// Whether a system or Office left the file in its folder, where the user does not see it.
pub fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(b".") || name.starts_with(b"~$")
}

/// Reads any supported file. The error gives the cause, to which the caller adds the file's name.
pub fn read(name: &Path, bytes: &[u8]) -> Result<Reading, FormatError> {
    read_with(name, bytes, None)
}

/// The same, with the `.txt` that stands beside a brat `.ann`.
pub fn read_with(name: &Path, bytes: &[u8], beside: Option<&[u8]>) -> Result<Reading, FormatError> {
    let (stem, extension) = file::name_parts(name);
    check_name_and_size(name, bytes.len() as u64)?;
    file::check_content(&extension, bytes)?;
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
        "pdf" => vec![pdf::read(bytes, &mut warnings)?.finish()?],
        "xml" | "nxml" | "xhtml" => markup::read_xml(&text(bytes)?)?,
        "html" | "htm" => vec![markup::read_html(&text(bytes)?)?.finish()?],
        "md" | "markdown" => vec![markup::read_markdown(&text(bytes)?)?.finish()?],
        "docx" => vec![markup::read_docx(bytes)?.finish()?],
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
        documents.push(Annotated::unmarked(id, Arc::new(paper)));
    }
    warnings.extend(doubts(&documents));
    Ok(Reading { documents, warnings, tool: None })
}

/// Literature databases name their exports `.txt` too, and so does Excel its "Unicode text".
fn read_text(source: &str, warnings: &mut Vec<String>) -> Result<Vec<Document>, FormatError> {
    match source {
        _ if lists::tagged::opens(source) => lists::papers(lists::tagged::read(source), warnings),
        _ if lists::bibtex::opens(source) => lists::papers(lists::bibtex::read(source)?, warnings),
        _ if lists::sheet::opens(source) => lists::papers(lists::sheet::read_csv(source)?, warnings),
        _ => Ok(vec![plain::read(source).finish()?]),
    }
}

fn doubts(documents: &[Annotated]) -> Option<String> {
    match documents.iter().map(|paper| paper.document.text().as_str().matches(DOUBTFUL).count()).sum() {
        0 => None,
        1 => Some(format!("1 character could not be read, and is shown as {DOUBTFUL}.")),
        count => Some(format!("{count} characters could not be read, and are shown as {DOUBTFUL}.")),
    }
}
