//! A publisher's web page, less all that surrounds the paper, and Markdown by way of HTML.

use longarc_text::{About, BlockKind::*};
use pulldown_cmark::{Options, Parser};
use regex::regex;

use super::{
    tree::{Element, Node},
    walk::{Part, Walk},
};
use crate::{
    FormatError,
    builder::Builder,
    citation::{find_doi, find_year},
    tex,
};

pub fn read_markdown(source: &str) -> Result<Builder, FormatError> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_MATH
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(source, options));
    read_html(&html)
}

pub fn read_html(source: &str) -> Result<Builder, FormatError> {
    Ok(read_page(&Element::from_html(source)?))
}

pub fn read_page(page: &Element) -> Builder {
    let body = page.child("body").unwrap_or(page);
    let paper = ["main", "article"].chunks(1).fold(body, |outer, name| {
        let longest = outer.all(name).max_by_key(|inner| length(inner));
        longest.filter(|inner| length(inner) * 3 > length(outer)).unwrap_or(outer)
    });
    let (about, half) = (about(page), length(paper) / 2);
    let headings = || body.all(&["h1"]);
    let letters = |text: &str| text.replace(|character: char| !character.is_alphanumeric(), "");
    let named = headings().find(|heading| Some(letters(&heading.text())) == about.title.as_deref().map(letters));
    let title = named.or(paper.find("h1")).filter(|_| about.title.is_some() || headings().count() == 1);
    let dialect = |element: &Element, parent: &Element| {
        let is_title = title.is_some_and(|title| std::ptr::eq(title, element));
        // A class may as well name the layout around the whole paper.
        let by_class = by_class(element).filter(|_| length(element) < half || is_reference_list(element));
        if is_title { Part::Skip } else { by_class.unwrap_or_else(|| by_name(element, parent)) }
    };
    let mut walk = Walk::new(&dialect);
    walk.add_front(title, about);
    walk.add(paper, Paragraph);
    walk.finish()
}

/// The amount of text that a visitor can read.
fn length(element: &Element) -> usize {
    let own = element.children.iter().map(|child| match child {
        Node::Text(text) => text.trim().len(),
        Node::Element(inner) if matches!(by_name(inner, element), Part::Skip) => 0,
        Node::Element(inner) => length(inner),
    });
    own.sum()
}

/// Publishers describe a paper in the tags that Google Scholar reads, or in Dublin Core's.
fn about(page: &Element) -> About {
    let values = |names: &[&str]| {
        let named = |name: &&str| {
            let tags = page.all(&["meta"]).filter(|tag| tag.attribute("name").eq_ignore_ascii_case(name));
            tags.map(|tag| tag.attribute("content").trim().to_owned()).collect::<Vec<_>>()
        };
        names.iter().map(named).find(|values| !values.is_empty()).unwrap_or_default()
    };
    About {
        title: values(&["citation_title", "dc.title"]).into_iter().next(),
        authors: values(&["citation_author", "dc.creator"]),
        year: values(&["citation_publication_date", "citation_date", "dc.date"])
            .iter()
            .find_map(|date| find_year(date)),
        doi: values(&["citation_doi", "dc.identifier"]).iter().find_map(|id| find_doi(id)),
    }
}

fn is_reference_list(element: &Element) -> bool {
    let is_named = |attribute| {
        regex!(r"(?i)(^|[ _-])(references|ref-?list|bibliography)( |$)").is_match(element.attribute(attribute))
    };
    matches!(element.name.as_str(), "ol" | "ul") && (is_named("class") || is_named("id"))
}

fn by_class(element: &Element) -> Option<Part> {
    let class = element.attribute("class");
    if is_reference_list(element) {
        Some(Part::Region(Reference))
    } else if class.is_empty() {
        None
    } else if regex!(
        r"(?xi)visually-hidden|sr-only|u-hide|recommend|related|share|social|toolbar|metrics|cookie|
        advert|sidebar|tooltip|button|breadcrumb|links(\ |$)|cited-|MathJax_Preview"
    )
    .is_match(class)
    {
        Some(Part::Skip)
    } else if regex!("mathjax-tex|math-inline|math-display").is_match(class) {
        Some(Part::Text(tex::formula(&element.text())))
    } else if regex!(r"(?i)caption|figure-description").is_match(class) && element.find("table").is_none() {
        Some(Part::Whole(Caption))
    } else if regex!(r"(^| )title[1-4]( |$)").is_match(class) {
        Some(Part::Whole(Heading))
    } else if !matches!(element.name.as_str(), "span" | "sup" | "a")
        && regex!(r"(?i)author|affiliation|footnote|-foot( |$)|equation( |$)|(^| )ack( |$)").is_match(class)
    {
        Some(Part::Region(Boilerplate))
    } else {
        None
    }
}

fn by_name(element: &Element, parent: &Element) -> Part {
    match element.name.as_str() {
        "script" | "style" | "noscript" | "template" | "nav" | "aside" | "footer" | "button" | "select" | "label"
        | "svg" | "iframe" | "dialog" => Part::Skip,
        _ if regex!(r"display:\s*none").is_match(element.attribute("style")) => Part::Skip,
        "sup" => Part::Raised,
        "sub" => Part::Lowered,
        "math" => Part::Math,
        "a" if element.attribute("class") == "ref"
            || regex!(r"(?i)#[a-z_-]*(ref|bib|cit|b[0-9])").is_match(element.attribute("href")) =>
        {
            Part::Citation
        }
        "br" => Part::Spaced,
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Part::Whole(Heading),
        "figcaption" => Part::Whole(Caption),
        "figure" => Part::Float(Caption),
        // Old pages lay out their text with tables.
        "table" if element.find("h2").is_none() && element.find("table").is_none() => Part::Table,
        "header" if parent.name != "section" => Part::Region(Boilerplate),
        "p" | "div" | "section" | "article" | "header" | "li" | "ul" | "ol" | "dt" | "dd" | "blockquote" | "pre"
        | "td" | "hr" => Part::Block,
        _ => Part::Inline,
    }
}
