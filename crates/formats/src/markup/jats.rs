//! JATS, the XML of PubMed Central and most publishers.

use longarc_text::{About, BlockKind::*};

use super::{
    tree::Element,
    walk::{Part, Walk},
};
use crate::{
    builder::Builder,
    citation::{find_doi, find_year},
    tex,
};

/// The most ways in which one formula is given. Looking further would cost the square of the number of siblings.
const RENDERINGS: usize = 8;

pub fn read(article: &Element) -> Builder {
    let meta = article.find("article-meta");
    let about = meta.map(about).unwrap_or_default();
    let mut walk = Walk::new(&part);
    walk.add_front(meta.and_then(|meta| meta.find("title-group")?.child("article-title")), about);
    meta.iter().flat_map(|meta| meta.all(&["abstract"])).for_each(|summary| walk.add(summary, Paragraph));
    for name in ["body", "floats-group", "floats-wrap", "back"] {
        article.child(name).into_iter().for_each(|section| walk.add(section, Paragraph));
    }
    walk.finish()
}

fn about(meta: &Element) -> About {
    let authors = meta.all(&["contrib"]).filter(|person| matches!(person.attribute("contrib-type"), "author" | ""));
    let name = |person: &Element| person.find("name").unwrap_or(person).words_of(&["given-names", "surname"]);
    About {
        title: None,
        authors: authors.map(name).collect(),
        year: meta.all(&["pub-date"]).find_map(|date| find_year(&date.words_of(&["year"]))),
        doi: meta
            .all(&["article-id"])
            .find(|id| id.attribute("pub-id-type") == "doi")
            .and_then(|id| find_doi(&id.text())),
    }
}

fn part(element: &Element, parent: &Element) -> Part {
    let has_mathml = || parent.elements().take(RENDERINGS).any(|sibling| sibling.name == "math");
    match element.name.as_str() {
        "object-id" | "alt-text" | "long-desc" | "graphic" | "inline-graphic" | "permissions" | "index-term" => {
            Part::Skip
        }
        "tex-math" if has_mathml() => Part::Skip,
        "tex-math" => Part::Text(tex::formula(&element.text())),
        "math" => Part::Math,
        "sup" => Part::Raised,
        "sub" => Part::Lowered,
        "xref" if matches!(element.attribute("ref-type"), "bibr" | "ref") => Part::Citation,
        "label" => Part::Label,
        "title" => Part::Whole(Heading),
        "caption" => Part::Whole(Caption),
        "p" | "sec" | "list" | "list-item" | "def-item" | "disp-quote" | "boxed-text" | "app" => Part::Block,
        "fig" | "fig-group" | "table-wrap" => Part::Float(Caption),
        "fn" => Part::Float(Boilerplate),
        "table" | "array" => Part::Table,
        "disp-formula" => Part::Whole(Boilerplate),
        "ack" | "notes" | "fn-group" | "glossary" | "bio" | "supplementary-material" | "table-wrap-foot" => {
            Part::Region(Boilerplate)
        }
        "ref-list" => Part::Region(Reference),
        "ref" => Part::Whole(Reference),
        "break" | "term" | "given-names" | "name" => Part::Spaced,
        _ if matches!(parent.name.as_str(), "element-citation" | "citation" | "nlm-citation") => Part::Spaced,
        _ => Part::Inline,
    }
}
