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

pub use self::{
    docx::read_docx,
    html::{read_html, read_markdown},
    tree::{Element, entity},
};
use crate::{FormatError, builder::Builder};

/// The papers of a file, wherever a service's response or a bulk download holds them.
pub fn read_xml(source: &str) -> Result<Vec<Builder>, FormatError> {
    let root = Element::from_xml(source)?;
    if root.child("html").is_some() {
        return Ok(vec![read_html(source)?]);
    }
    let read = |paper: &Element| match paper.name.as_str() {
        "TEI" => tei::read(paper),
        "us-patent-application" | "us-patent-grant" => uspto::read(paper),
        "article" if paper.child("item-info").is_none() => jats::read(paper),
        _ => elsevier::read(paper),
    };
    let roots = ["article", "full-text-retrieval-response", "TEI", "us-patent-application", "us-patent-grant"];
    let mut papers: Vec<Builder> = root.all(&roots).map(read).collect();
    let cause = if papers.is_empty() { FormatError::UnknownXml } else { FormatError::NoText };
    papers.retain(|paper| !paper.is_empty());
    if papers.is_empty() { Err(cause) } else { Ok(papers) }
}
