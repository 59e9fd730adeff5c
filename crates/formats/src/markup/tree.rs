//! One tree for XML and HTML. A document type's declarations are never followed, so nothing is ever fetched.

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};
use regex::regex;
use scraper::{ElementRef, Html};

use crate::{DOUBTFUL, FormatError};

const MAX_DEPTH: usize = 200;

/// Names are without their namespace prefix.
#[derive(Default)]
pub struct Element {
    pub name: String,
    pub prefix: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
}

pub enum Node {
    Text(String),
    Element(Element),
}

impl Element {
    /// A nameless element that holds the file's outermost ones.
    pub fn from_xml(source: &str) -> Result<Self, FormatError> {
        let mut reader = Reader::from_str(source);
        reader.config_mut().expand_empty_elements = true;
        let (mut ancestors, mut open) = (Vec::new(), Self::default());
        loop {
            match reader.read_event() {
                Ok(Event::Start(_)) if ancestors.len() == MAX_DEPTH => return Err(too_deep()),
                Ok(Event::Start(tag)) => ancestors.push(std::mem::replace(&mut open, Self::opened_by(&tag))),
                Ok(Event::End(_)) => {
                    let closed = std::mem::replace(&mut open, ancestors.pop().unwrap_or_default());
                    open.children.push(Node::Element(closed));
                }
                Ok(Event::Text(text)) => open.children.push(Node::Text(text.into_inner().into())),
                Ok(Event::CData(text)) => open.children.push(Node::Text(text.into_inner().into())),
                Ok(Event::GeneralRef(name)) => {
                    let text = name
                        .resolve_char_ref()
                        .ok()
                        .flatten()
                        .map(String::from)
                        .or_else(|| entity(&format!("&{};", name.into_inner())));
                    open.children.push(Node::Text(text.unwrap_or(DOUBTFUL.into())));
                }
                Ok(Event::Eof) if ancestors.is_empty() => return Ok(open),
                Ok(Event::Eof) => return Err(FormatError::CutOff),
                Ok(_) => {}
                Err(_) if reader.buffer_position() >= source.len() as u64 && !source.ends_with('>') => {
                    return Err(FormatError::CutOff);
                }
                Err(error) => return Err(FormatError::at(source, reader.error_position() as usize, error)),
            }
        }
    }

    fn opened_by(tag: &BytesStart<'_>) -> Self {
        let mut attributes = tag.attributes();
        let attributes = attributes.with_checks(false).flatten().filter_map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
            Some((attribute.key.local_name().as_ref().to_owned(), value.into()))
        });
        let prefix = tag.name().prefix().map(|prefix| prefix.as_ref().into()).unwrap_or_default();
        Self { name: tag.local_name().as_ref().into(), prefix, attributes: attributes.collect(), children: Vec::new() }
    }

    pub fn from_html(source: &str) -> Result<Self, FormatError> {
        // The parser's time grows with the square of the depth, so a hopeless page is refused before it starts.
        let tags = regex!(r"(?i)</?(div|section|article|ul|ol|table|blockquote)\b").find_iter(source);
        let mut depths = tags.scan(0_usize, |depth, tag| {
            *depth = if tag.as_str().starts_with("</") { depth.saturating_sub(1) } else { *depth + 1 };
            Some(*depth)
        });
        if depths.any(|depth| depth > 10 * MAX_DEPTH) {
            return Err(too_deep());
        }
        Self::copied(Html::parse_document(source).root_element(), 0)
    }

    fn copied(element: ElementRef<'_>, depth: usize) -> Result<Self, FormatError> {
        if depth == MAX_DEPTH {
            return Err(too_deep());
        }
        let mut children = Vec::new();
        for child in element.children() {
            match ElementRef::wrap(child) {
                Some(inner) => children.push(Node::Element(Self::copied(inner, depth + 1)?)),
                None => children.extend(child.value().as_text().map(|text| Node::Text(text.to_string()))),
            }
        }
        let name = element.value().name().rsplit(':').next().unwrap_or_default().into();
        Ok(Self {
            name,
            prefix: String::new(),
            attributes: element.value().attrs().map(|(key, value)| (key.into(), value.into())).collect(),
            children,
        })
    }

    /// Empty if the element lacks it.
    pub fn attribute(&self, name: &str) -> &str {
        self.attributes.iter().find(|attribute| attribute.0 == name).map_or("", |attribute| &attribute.1)
    }

    pub fn attributes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    pub fn elements(&self) -> impl DoubleEndedIterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.elements().find(|child| child.name == name)
    }

    /// The outermost descendants that bear one of the names, in order.
    pub fn all<'a>(&'a self, names: &'a [&str]) -> impl Iterator<Item = &'a Element> {
        let mut pending: Vec<&Element> = self.elements().rev().collect();
        std::iter::from_fn(move || {
            loop {
                let element = pending.pop()?;
                if names.contains(&element.name.as_str()) {
                    return Some(element);
                }
                pending.extend(element.elements().rev());
            }
        })
    }

    pub fn find(&self, name: &str) -> Option<&Element> {
        self.elements().find_map(|child| if child.name == name { Some(child) } else { child.find(name) })
    }

    /// Drops the white space that only lays out the file.
    pub fn keep_text_only_in(&mut self, name: &str) {
        let is_kept = self.name == name;
        self.children.retain_mut(|child| match child {
            Node::Text(_) => is_kept,
            Node::Element(element) => {
                element.keep_text_only_in(name);
                true
            }
        });
    }

    pub fn text(&self) -> String {
        let text = |child: &Node| match child {
            Node::Text(text) => text.clone(),
            Node::Element(element) => element.text(),
        };
        self.children.iter().map(text).collect()
    }

    /// The text of the descendants that bear one of the names, name by name, parted by spaces.
    pub fn words_of(&self, names: &[&str]) -> String {
        let texts: Vec<String> = names.chunks(1).flat_map(|name| self.all(name)).map(Element::text).collect();
        texts.iter().flat_map(|text| text.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}

fn too_deep() -> FormatError {
    FormatError::damaged(format!("its elements are nested more than {MAX_DEPTH} deep"))
}

/// The text of a reference such as `&minus;` or `&#176;`. Those of publishers' document types are HTML's.
pub fn entity(written: &str) -> Option<String> {
    let text: String = Html::parse_fragment(written).root_element().text().collect();
    (text.len() == 1 || !text.ends_with(';')).then_some(text)
}
