//! UIMA's CAS XMI, as INCEpTION exports it. Layers and features are the project's own, so they are told by their use.

use std::collections::{HashMap, HashSet};

use longarc_text::Annotated;
use regex::regex;

use super::{
    Losses, Source, Tool,
    draft::{Draft, Link, StatedSpan},
    units::Unit,
    webanno::{LABEL_FEATURES, is_grammar},
};
use crate::{FormatError, markup::Element};

pub const TOOL: Tool = Tool {
    name: "INCEpTION (UIMA XMI)",
    recognises: |source| source.extension == "xmi" || regex!(r"^(<\?[^>]*>\s*)?<\w+:XMI\b").is_match(source.opening()),
    read,
};

const BOOKKEEPING: [&str; 6] = ["id", "sofa", "begin", "end", "Governor", "Dependent"];

fn read(source: &Source, losses: &mut Losses) -> Result<Vec<Annotated>, FormatError> {
    let file = Element::from_xml(source.content)?;
    let root = file.child("XMI").ok_or(FormatError::UnknownXml)?;
    let sofas = root.elements().filter(|element| element.name == "Sofa");
    let sofa = sofas.min_by_key(|sofa| sofa.attribute("sofaID") != "_InitialView").ok_or(FormatError::NoText)?;
    let mut draft = Draft::new(source.stem, sofa.attribute("sofaString"));

    let view = root.elements().find(|it| it.name == "View" && it.attribute("sofa") == sofa.attribute("id"));
    let members: Option<HashSet<&str>> = view.map(|view| view.attribute("members").split_whitespace().collect());
    let (mut spans, mut relations) = (Vec::new(), Vec::new());
    for element in root.elements() {
        let is_member = members.as_ref().is_none_or(|members| members.contains(element.attribute("id")));
        let Some(range) = range(element).filter(|_| is_member) else { continue };
        // A namespace's declaration is an attribute that is named after its prefix.
        let package = root.attribute(&element.prefix).trim_start_matches("http:///").trim_end_matches("ecore");
        match element.name.as_str() {
            "Sentence" if package.contains("segmentation") => draft.sentences.push(range),
            "DocumentMetaData" | "DocumentAnnotation" | "TagsetDescription" | "Token" => {}
            name if is_grammar(&format!("{}{name}", package.replace('/', "."))) => losses.add(OTHER_LAYERS, name),
            _ if element.attribute("Governor").is_empty() => spans.push((element, range)),
            _ => relations.push(element),
        }
    }

    // A project may also have layers for sentences or passages, whose labels are no entities.
    let layer_of: HashMap<&str, &str> = spans.iter().map(|(it, _)| (it.attribute("id"), it.name.as_str())).collect();
    let ends = relations.iter().flat_map(|it| ["Governor", "Dependent"].map(|end| it.attribute(end)));
    let labelled = spans.iter().filter(|(it, _)| LABEL_FEATURES.iter().any(|name| !it.attribute(name).is_empty()));
    let layers: HashSet<&str> =
        ends.filter_map(|end| layer_of.get(end).copied()).chain(labelled.map(|(it, _)| it.name.as_str())).collect();
    for &(element, (start, end)) in &spans {
        match layers.is_empty() || layers.contains(element.name.as_str()) {
            true => draft.spans.push(StatedSpan::new(element.attribute("id"), label(element, losses), start, end)),
            false => losses.add(OTHER_LAYERS, &element.name),
        }
    }
    let link = |it: &Element| Link::new(it.attribute("Governor"), it.attribute("Dependent"), label(it, losses));
    draft.links = relations.into_iter().map(link).collect();
    Ok(Vec::from_iter(draft.finish(&[Unit::Utf16], losses)?))
}

const OTHER_LAYERS: &str = "Annotations left out, being of layers that hold no entities";

fn range(element: &Element) -> Option<(usize, usize)> {
    Some((element.attribute("begin").parse().unwrap_or(0), element.attribute("end").parse().ok()?))
}

/// The feature that is named as a label, or else the first that holds a word, or else the layer's name.
fn label(element: &Element, losses: &mut Losses) -> String {
    let features =
        element.attributes().filter(|(name, value)| !BOOKKEEPING.contains(name) && !["", "false"].contains(value));
    let mut features: Vec<(&str, &str)> = features.collect();
    let is_word = |value: &str| value != "true" && value.contains(char::is_alphabetic);
    let named = features.iter().position(|(name, _)| LABEL_FEATURES.contains(name));
    let label =
        named.or_else(|| features.iter().position(|(_, value)| is_word(value))).map(|index| features.remove(index).1);
    features.iter().for_each(|(name, _)| losses.add("Attributes left out", name));
    label.unwrap_or(&element.name).into()
}
