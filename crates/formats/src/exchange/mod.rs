//! Other annotation tools' files. Each tool is a module that fills a [`draft::Draft`], and some write as well.

mod archive;
mod bioc;
mod brat;
mod doccano;
mod draft;
mod json;
mod label_studio;
mod losses;
mod prodigy;
mod pubtator;
mod units;
mod webanno;
mod writing;
mod xmi;

use longarc_text::Annotated;
use regex::regex;
use serde_json::Value;

pub(crate) use self::{archive::read as read_archive, json::whole_number};
pub use self::{
    bioc::BiocWriter,
    brat::BratWriter,
    label_studio::LabelStudioWriter,
    losses::Losses,
    webanno::WebannoWriter,
    writing::{Piece, Writer},
};
use crate::{FormatError, Reading, file};

pub(crate) const EXTENSIONS: [&str; 8] = ["ann", "json", "jsonl", "pubtator", "tsv", "txt", "xmi", "xml"];

/// A file's text, with its line ends as they are, since offsets count them.
pub(crate) struct Source<'a> {
    stem: &'a str,
    extension: &'a str,
    content: &'a str,
    /// The text that brat keeps in a file of its own.
    beside: Option<&'a str>,
    /// The first record with marks, if the file is JSON.
    sample: Value,
}

impl<'a> Source<'a> {
    pub fn new(stem: &'a str, extension: &'a str, content: &'a str, beside: Option<&'a str>) -> Self {
        let sample = if extension.starts_with("json") { json::sample(content) } else { Value::Null };
        Self { stem, extension, content, beside, sample }
    }

    fn opening(&self) -> &str {
        file::opening(self.content)
    }

    /// With their numbers, however they end.
    fn lines(&self) -> impl Iterator<Item = (usize, &'a str)> {
        (1..).zip(regex!(r"\r\n|\n|\r").split(self.content))
    }

    fn tool(&self) -> Option<&'static Tool> {
        TOOLS.iter().find(|tool| (tool.recognises)(self))
    }
}

struct Tool {
    name: &'static str,
    recognises: fn(&Source) -> bool,
    /// A text that a person worked on is given as fully annotated. Only the user knows whether it is.
    read: fn(&Source, &mut Losses) -> Result<Vec<Annotated>, FormatError>,
}

static TOOLS: [Tool; 8] = [
    brat::TOOL,
    webanno::TOOL,
    xmi::TOOL,
    bioc::TOOL,
    pubtator::TOOL,
    label_studio::TOOL,
    prodigy::TOOL,
    doccano::TOOL,
];

/// Nothing, unless the file is some tool's.
pub(crate) fn read(source: &Source) -> Option<Result<Reading, FormatError>> {
    let (tool, mut losses) = (source.tool()?, Losses::default());
    Some((tool.read)(source, &mut losses).and_then(|documents| reading(tool, documents, &losses)))
}

fn reading(tool: &Tool, documents: Vec<Annotated>, losses: &Losses) -> Result<Reading, FormatError> {
    match losses.warnings() {
        warnings if documents.is_empty() => Err(FormatError::NoDocuments(warnings.join(" "))),
        warnings => Ok(Reading { documents, warnings, tool: Some(tool.name.into()) }),
    }
}
