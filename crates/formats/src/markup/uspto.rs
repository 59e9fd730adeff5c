//! The XML of United States patents and applications.

use longarc_text::{About, BlockKind::*};

use super::{
    tree::Element,
    walk::{Part, Walk},
};
use crate::{builder::Builder, citation::find_year};

pub fn read(patent: &Element) -> Builder {
    let inventors = patent.all(&["inventor"]).map(|inventor| inventor.words_of(&["first-name", "last-name"]));
    let year = patent.attribute("date-publ").get(..4).and_then(find_year);
    let mut walk = Walk::new(&part);
    walk.add_front(patent.find("invention-title"), About { authors: inventors.collect(), year, ..About::default() });
    for (name, heading) in [("abstract", "Abstract"), ("description", ""), ("claims", "Claims")] {
        if let Some(section) = patent.child(name) {
            walk.add_text(heading, Heading);
            walk.add(section, Paragraph);
        }
    }
    walk.finish()
}

fn part(element: &Element, _: &Element) -> Part {
    match element.name.as_str() {
        "sup" | "sup2" => Part::Raised,
        "sub" | "sub2" => Part::Lowered,
        "math" => Part::Math,
        "heading" => Part::Whole(Heading),
        "p" | "li" => Part::Block,
        "claim" => Part::Whole(Paragraph),
        "claim-text" | "br" => Part::Spaced,
        "maths" => Part::Whole(Boilerplate),
        "table" => Part::Table,
        _ => Part::Inline,
    }
}
