//! TEI, as GROBID writes it.

use longarc_text::{About, BlockKind::*};

use super::{
    tree::Element,
    walk::{Part, Walk},
};
use crate::{
    builder::Builder,
    citation::{find_doi, find_year},
};

pub fn read(root: &Element) -> Builder {
    let mut walk = Walk::new(&part);
    let title = root.find("titleStmt").and_then(|statement| statement.child("title"));
    walk.add_front(title, root.find("sourceDesc").map(about).unwrap_or_default());
    for section in [root.find("abstract"), root.child("text")].into_iter().flatten() {
        walk.add(section, Paragraph);
    }
    walk.finish()
}

fn about(source: &Element) -> About {
    About {
        title: None,
        authors: source.all(&["author"]).map(|author| author.words_of(&["forename", "surname"])).collect(),
        year: source.all(&["date"]).find_map(|date| find_year(date.attribute("when"))),
        doi: source.all(&["idno"]).find_map(|id| find_doi(&id.text())),
    }
}

fn part(element: &Element, parent: &Element) -> Part {
    match (element.name.as_str(), element.attribute("type")) {
        // GROBID repeats a figure's label in its description, but not a table's.
        ("label", _) if parent.name == "figure" => Part::Skip,
        ("head", _) if parent.name == "figure" && parent.attribute("type") != "table" => Part::Skip,
        ("head", _) if parent.name == "figure" => Part::Label,
        ("head", _) => Part::Whole(Heading),
        ("hi", _) if element.attribute("rend").contains("superscript") => Part::Raised,
        ("hi", _) if element.attribute("rend").contains("subscript") => Part::Lowered,
        ("ref", "bibr") => Part::Citation,
        ("div", "acknowledgement" | "funding" | "availability" | "conflict" | "contribution") | ("listOrg", _) => {
            Part::Region(Boilerplate)
        }
        ("p" | "div" | "item", _) => Part::Block,
        ("figure", _) => Part::Float(Caption),
        ("figDesc", _) => Part::Whole(Caption),
        ("table", _) => Part::Table,
        ("biblStruct", _) => Part::Whole(Reference),
        ("formula", _) => Part::Whole(Boilerplate),
        ("note", _) if parent.name != "biblStruct" => Part::Float(Boilerplate),
        ("note" | "s" | "lb" | "title" | "forename" | "surname" | "biblScope" | "date" | "idno", _) => Part::Spaced,
        _ => Part::Inline,
    }
}
