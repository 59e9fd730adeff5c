//! Word documents, read as if every tracked change were accepted.

use std::collections::HashMap;

use longarc_text::BlockKind::*;
use regex::regex;

use super::{
    tree::Element,
    walk::{Part, Walk},
};
use crate::{
    DOUBTFUL, FormatError,
    builder::Builder,
    file::{self, Archive},
    pdf::symbol,
    prose::opens_caption,
};

pub fn read_docx(bytes: &[u8]) -> Result<Builder, FormatError> {
    let (mut archive, parts) = Archive::open(bytes)?;
    // Word on the web numbers its parts.
    let mut load = |name: &str| {
        let is_named = |part: &String| part.replace(char::is_numeric, "") == name;
        let Some(index) = parts.iter().position(is_named) else { return Ok(None) };
        Element::from_xml(&file::text(&archive.part(index)?)?).map(Some)
    };
    let misnamed = FormatError::Misnamed { extension: "docx".into(), found: "an archive with no Word document" };
    let mut document = load("word/document.xml")?.ok_or(misnamed)?;
    document.keep_text_only_in("t");
    let styles = load("word/styles.xml")?.unwrap_or_default();
    // A style's id is in the user's language, and its name is in English.
    let names =
        styles.all(&["style"]).map(|style| (style.attribute("styleId"), value(Some(style), "name").to_lowercase()));
    let names: HashMap<&str, String> = names.collect();
    let dialect = |element: &Element, parent: &Element| part(element, parent, &names);
    let mut walk = Walk::new(&dialect);
    walk.add(&document, Paragraph);
    Ok(walk.finish())
}

fn value<'a>(properties: Option<&'a Element>, name: &str) -> &'a str {
    properties.and_then(|properties| properties.child(name)).map_or("", |property| property.attribute("val"))
}

fn part(element: &Element, parent: &Element, style_names: &HashMap<&str, String>) -> Part {
    let is_symbol = |font: &str| font == "Symbol";
    match element.name.as_str() {
        "del" | "moveFrom" | "Fallback" | "pPr" | "rPr" => Part::Skip,
        "p" => {
            let style = value(element.child("pPr"), "pStyle");
            paragraph(style_names.get(style).unwrap_or(&style.to_lowercase()), element)
        }
        "r" if element.child("rPr").is_some_and(|properties| properties.child("vanish").is_some()) => Part::Skip,
        "r" => match value(element.child("rPr"), "vertAlign") {
            "superscript" => Part::Raised,
            "subscript" => Part::Lowered,
            _ => Part::Inline,
        },
        // A run's properties stand first, and a search for them would cost the square of its lines.
        "t" if parent
            .elements()
            .next()
            .and_then(|properties| properties.child("rFonts"))
            .is_some_and(|fonts| is_symbol(fonts.attribute("ascii"))) =>
        {
            Part::Text(element.text().chars().map(|character| in_symbol_font(character.into()).into()).collect())
        }
        "sym" => {
            let code = u32::from_str_radix(element.attribute("char"), 16)
                .ok()
                .filter(|_| is_symbol(element.attribute("font")));
            Part::Text([code.map_or(DOUBTFUL, in_symbol_font).into()].into_iter().collect())
        }
        "noBreakHyphen" => Part::Text("-".into()),
        "tab" | "br" | "cr" => Part::Spaced,
        "oMath" => Part::Math,
        "oMathPara" => Part::Whole(Boilerplate),
        "txbxContent" => Part::Float(Paragraph),
        "tbl" => Part::Table,
        _ => Part::Inline,
    }
}

/// Word keeps the codes of the font Symbol as they are, or moved up into Unicode's private area.
fn in_symbol_font(code: u32) -> char {
    match code {
        0..=0xff | 0xf000..=0xf0ff => symbol(code as u8),
        _ => char::from_u32(code),
    }
    .unwrap_or(DOUBTFUL)
}

fn paragraph(style: &str, element: &Element) -> Part {
    let is_bold = |run: &Element| {
        run.child("rPr")
            .and_then(|properties| properties.child("b"))
            .is_some_and(|bold| !matches!(bold.attribute("val"), "0" | "false"))
    };
    let text = element.text();
    let is_bold_line = text.len() < 100
        && !text.trim_end().ends_with('.')
        && !opens_caption(&text)
        && element.all(&["r"]).all(|run| is_bold(run) || run.text().trim().is_empty());
    match style {
        _ if style.contains("caption") => Part::Whole(Caption),
        _ if style.contains("heading") => Part::Whole(Heading),
        _ if style.contains("bibliography") || style.contains("references") => Part::Whole(Reference),
        _ if style.starts_with("toc") || style.contains("author") || style.contains("affiliation") => {
            Part::Whole(Boilerplate)
        }
        _ if regex!("(^|[ _0-9])title$").is_match(style) => Part::Whole(Title),
        _ if is_bold_line => Part::Whole(Heading),
        _ => Part::Block,
    }
}
