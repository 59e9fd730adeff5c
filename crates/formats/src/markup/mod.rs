//! The formats that are trees of elements. Each is a small dialect of one walk.

mod docx;
mod elsevier;
mod html;
mod jats;
mod math;
mod table;
mod tei;
mod tree;
mod uspto;
mod walk;

use longarc_text::Document;

pub use self::{
    docx::read_docx,
    html::{read_html, read_markdown},
    tree::{Element, entity},
};
use crate::{FormatError, builder::Builder};

/// The papers of a file, wherever a service's response or a bulk download holds them.
pub fn read_xml(source: &str) -> Result<Vec<Document>, FormatError> {
    let root = Element::from_xml(source)?;
    if let Some(page) = root.child("html") {
        return Ok(vec![html::read_page(page).finish()?]);
    }
    let read = |paper: &Element| match paper.name.as_str() {
        "TEI" => tei::read(paper),
        "us-patent-application" | "us-patent-grant" => uspto::read(paper),
        "article" if paper.child("item-info").is_none() => jats::read(paper),
        _ => elsevier::read(paper),
    };
    let roots = ["article", "full-text-retrieval-response", "TEI", "us-patent-application", "us-patent-grant"];
    let papers = root.all(&roots).map(read).filter(|paper| !paper.is_empty());
    match papers.map(Builder::finish).collect::<Result<Vec<_>, _>>()? {
        papers if !papers.is_empty() => Ok(papers),
        _ if root.all(&roots).next().is_none() => Err(FormatError::UnknownXml),
        _ => Err(FormatError::NoText),
    }
}
