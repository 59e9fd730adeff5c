//! Turns a tree into blocks. Each format says only what part its elements play.

use std::mem::take;

use longarc_text::{About, BlockKind};
use regex::regex;

use super::{
    math, table,
    tree::{Element, Node},
};
use crate::builder::{Builder, Height, Phrase, spelled};

pub enum Part {
    Skip,
    Inline,
    /// Inline, with a space on each side.
    Spaced,
    Raised,
    Lowered,
    /// A link to a reference.
    Citation,
    Math,
    /// Stands for this text, whatever it holds.
    Text(Phrase),
    /// A number such as `2.1` or `Figure 3`, which opens the next block.
    Label,
    /// Starts and ends a block of the kind that surrounds it.
    Block,
    /// All blocks within are of this kind.
    Region(BlockKind),
    /// One block of this kind, whatever it holds.
    Whole(BlockKind),
    /// A figure, table or footnote: it waits for the end of the paragraph in which it stands.
    Float(BlockKind),
    Table,
}

/// The part of an element, given its parent.
pub type Dialect<'a> = &'a dyn Fn(&Element, &Element) -> Part;

#[derive(Clone, Copy)]
struct Scope {
    kind: BlockKind,
    height: Height,
    is_whole: bool,
}

pub struct Walk<'a> {
    dialect: Dialect<'a>,
    builder: Builder,
    phrase: Phrase,
    holds_only_label: bool,
    floats: Vec<(&'a Element, BlockKind)>,
}

impl<'a> Walk<'a> {
    pub fn new(dialect: Dialect<'a>) -> Self {
        Self {
            dialect,
            builder: Builder::default(),
            phrase: Phrase::default(),
            holds_only_label: false,
            floats: Vec::new(),
        }
    }

    /// Adds what the element holds, as blocks of this kind unless the dialect says otherwise.
    pub fn add(&mut self, element: &'a Element, kind: BlockKind) {
        let is_whole = kind == BlockKind::Title;
        self.children(element, Scope { kind, height: Height::Level, is_whole });
        self.holds_only_label = false;
        self.end_block(kind);
    }

    /// Adds the title, which is `about`'s unless an element holds it, and a line of the authors.
    pub fn add_front(&mut self, title: Option<&'a Element>, mut about: About) {
        match title {
            Some(title) => self.add(title, BlockKind::Title),
            None => self.add_text(about.title.as_deref().unwrap_or_default(), BlockKind::Title),
        }
        about.authors.retain(|name| !name.is_empty());
        self.add_text(&about.authors.join(", "), BlockKind::Boilerplate);
        self.builder.about = about;
    }

    pub fn add_text(&mut self, text: &str, kind: BlockKind) {
        self.builder.push(kind, text.into());
    }

    pub fn finish(self) -> Builder {
        self.builder
    }

    fn children(&mut self, element: &'a Element, scope: Scope) {
        let dialect = self.dialect;
        let is_script = |child: Option<&Node>| match child {
            Some(Node::Element(child)) => matches!(dialect(child, element), Part::Raised | Part::Lowered),
            _ => false,
        };
        for (index, child) in element.children.iter().enumerate() {
            match child {
                // A file that is laid out in lines has line breaks between tags, where the text has no space.
                Node::Text(text)
                    if text.trim().is_empty()
                        && text.contains('\n')
                        && (scope.height != Height::Level || is_script(element.children.get(index + 1))) => {}
                Node::Text(text) => self.write(text, scope.height),
                Node::Element(child) => self.element(child, (self.dialect)(child, element), scope),
            }
        }
    }

    fn write(&mut self, text: &str, height: Height) {
        self.holds_only_label &= text.trim().is_empty();
        self.phrase.push_str(text, height);
    }

    fn element(&mut self, element: &'a Element, part: Part, scope: Scope) {
        match part {
            Part::Skip => {}
            Part::Inline => self.children(element, scope),
            Part::Raised | Part::Citation if self.is_citation_mark(element, &part) => {
                self.children(element, Scope { height: Height::Citing, ..scope })
            }
            Part::Citation => self.children(element, scope),
            Part::Raised | Part::Lowered if scope.height != Height::Level => self.children(element, scope),
            Part::Raised => self.children(element, Scope { height: Height::Raised, ..scope }),
            Part::Lowered => self.children(element, Scope { height: Height::Lowered, ..scope }),
            Part::Math => math::write(element, scope.height, &mut self.phrase),
            Part::Text(text) => {
                for letter in text.iter() {
                    let height = if letter.height == Height::Level { scope.height } else { letter.height };
                    self.write(letter.character.encode_utf8(&mut [0; 4]), height);
                }
            }
            Part::Label => {
                let is_first = self.phrase.is_blank();
                self.element(element, Part::Spaced, scope);
                self.holds_only_label = is_first;
            }
            Part::Float(kind) if !self.holds_only_label && !self.phrase.is_blank() => self.floats.push((element, kind)),
            Part::Block if !scope.is_whole => self.block(element, scope, scope),
            Part::Region(kind) | Part::Float(kind) if !scope.is_whole => {
                self.block(element, scope, Scope { kind, ..scope })
            }
            Part::Whole(kind) if !scope.is_whole => {
                // A heading within references or back matter is set apart with them.
                let kind =
                    if kind == BlockKind::Heading && scope.kind != BlockKind::Paragraph { scope.kind } else { kind };
                self.block(element, scope, Scope { kind, is_whole: true, ..scope });
            }
            Part::Table if !scope.is_whole => {
                self.holds_only_label = false;
                self.end_block(scope.kind);
                if let Some(caption) = element.child("caption") {
                    self.block(caption, scope, Scope { kind: BlockKind::Caption, is_whole: true, ..scope });
                }
                let rows = table::rows(element, |cell| {
                    self.children(cell, Scope { is_whole: true, ..scope });
                    take(&mut self.phrase)
                });
                self.builder.push_table(rows);
            }
            _ => {
                self.phrase.push_char(' ');
                self.children(element, scope);
                self.phrase.push_char(' ');
            }
        }
    }

    fn block(&mut self, element: &'a Element, outer: Scope, inner: Scope) {
        self.end_block(outer.kind);
        self.children(element, inner);
        self.holds_only_label &= inner.kind == outer.kind;
        self.end_block(inner.kind);
    }

    fn end_block(&mut self, kind: BlockKind) {
        if self.holds_only_label {
            return;
        }
        match take(&mut self.phrase) {
            phrase if phrase.is_blank() => {}
            phrase if kind == BlockKind::Paragraph => self.builder.push_unmarked(phrase),
            phrase => self.builder.push(kind, phrase),
        }
        for (float, kind) in take(&mut self.floats) {
            self.add(float, kind);
        }
    }

    /// Whether the element is a numbered link to references that the text neither brackets nor speaks of.
    fn is_citation_mark(&self, element: &Element, part: &Part) -> bool {
        let is_link = matches!(part, Part::Citation);
        let holds_link = || element.elements().any(|child| matches!((self.dialect)(child, element), Part::Citation));
        let numbers = regex!(r"^[\[(\s]*[0-9]{1,3}[a-z]?([,–−\s-]+[0-9]{0,3}[a-z]?)*[\])\s]*$");
        let near = &self.phrase[self.phrase.len().saturating_sub(80)..];
        let before = spelled(near.rsplit(|letter| letter.height == Height::Citing).next().unwrap_or_default());
        let is_introduced = regex!(r"([\[(]|\b[Rr]ef(erence)?s?\.?|[0-9] and)[0-9,;–−\s-]*$").is_match(&before);
        (is_link || holds_link()) && numbers.is_match(&element.text()) && !(is_link && is_introduced)
    }
}
