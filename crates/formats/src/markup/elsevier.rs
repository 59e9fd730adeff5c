//! The XML of Elsevier's full-text service.

use longarc_text::{About, BlockKind::*};

use super::{
    tree::Element,
    walk::{Part, Walk},
};
use crate::{
    DOUBTFUL,
    builder::Builder,
    citation::{find_doi, find_year},
};

/// Reads a response, or a bare article.
pub fn read(root: &Element) -> Builder {
    let (core, head) = (root.find("coredata"), root.find("head").or(root.find("simple-head")));
    let authors = head.iter().flat_map(|head| head.all(&["author"]));
    let about = About {
        title: None,
        authors: authors.map(|author| author.words_of(&["given-name", "surname"])).collect(),
        year: core.and_then(|core| find_year(&core.words_of(&["coverDate"]))),
        doi: root.find("doi").and_then(|doi| find_doi(&doi.text())),
    };
    let mut walk = Walk::new(&part);
    walk.add_front(head.or(core).and_then(|head| head.child("title")), about);
    let mut sections: Vec<&Element> = head.iter().flat_map(|head| head.all(&["abstract"])).collect();
    if sections.is_empty() {
        sections.extend(core.and_then(|core| core.child("description")));
    }
    // Older papers come as raw text only.
    sections.extend(root.find("body").or(root.find("rawtext")));
    sections.extend(["floats", "tail"].into_iter().filter_map(|name| root.find(name)));
    sections.into_iter().for_each(|section| walk.add(section, Paragraph));
    walk.finish()
}

fn part(element: &Element, parent: &Element) -> Part {
    match element.name.as_str() {
        "alt-text" | "link" | "source-text" | "inline-figure" => Part::Skip,
        "math" => Part::Math,
        "sup" => Part::Raised,
        "inf" => Part::Lowered,
        "cross-ref" | "cross-refs" if element.attribute("refid").starts_with(['b', 'B']) => Part::Citation,
        "glyph" => Part::Text(match element.attribute("name") {
            "sbnd" => "–".into(),
            "dbnd" => "=".into(),
            "tbnd" => "≡".into(),
            "rad" => "•".into(),
            _ => DOUBTFUL.to_string().as_str().into(),
        }),
        "label" => Part::Label,
        "section-title" => Part::Whole(Heading),
        "caption" => Part::Whole(Caption),
        "para" | "simple-para" | "section" | "list-item" | "displayed-quote" => Part::Block,
        "figure" | "table" | "textbox" => Part::Float(Caption),
        "footnote" => Part::Float(Boilerplate),
        "tgroup" => Part::Table,
        "formula" | "legend" | "table-footnote" => Part::Whole(Boilerplate),
        "acknowledgment"
        | "conflict-of-interest"
        | "data-availability"
        | "e-component"
        | "nomenclature"
        | "biography" => Part::Region(Boilerplate),
        "bibliography" | "further-reading" => Part::Region(Reference),
        "bib-reference" => Part::Whole(Reference),
        "hsp" | "br" | "author" | "surname" | "maintitle" | "date" | "volume-nr" | "first-page" | "last-page" => {
            Part::Spaced
        }
        _ if parent.name == "host" => Part::Spaced,
        _ => Part::Inline,
    }
}
