use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{ContentHash, Span, Text, sentences};

/// A paper's text, which never changes, with its blocks, its sentences and each word's place on the page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parts")]
pub struct Document {
    text: Text,
    blocks: Vec<Block>,
    sentences: Vec<Span>,
    boxes: Vec<WordBox>,
    lowered: Vec<Span>,
    about: About,
}

/// A paragraph, heading or the like: the passage that a user can mark finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Block {
    pub span: Span,
    pub kind: BlockKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum BlockKind {
    Title,
    Heading,
    Paragraph,
    Caption,
    Table,
    Reference,
    /// Authors, affiliations, licences, acknowledgements and the like.
    Boilerplate,
}

impl BlockKind {
    /// Whether the block is split into sentences, and so read by the model.
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Title | Self::Heading | Self::Paragraph | Self::Caption)
    }
}

/// Where a word stands in the original file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct WordBox {
    pub span: Span,
    /// Counted from 1.
    pub page: u32,
    /// Left, top, right and bottom, in points from the page's top left corner.
    pub rect: [f32; 4],
}

/// What a file says about its paper.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct About {
    pub title: Option<String>,
    pub authors: Vec<String>,
    pub year: Option<u16>,
    pub doi: Option<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DocumentError {
    #[error("the {what} at {}–{} is empty or lies outside the text of {length} characters", span.start, span.end)]
    Outside { what: &'static str, span: Span, length: usize },
    #[error("the {what} at {}–{} starts before the one before it ends", span.start, span.end)]
    Disordered { what: &'static str, span: Span },
}

impl Document {
    /// A document whose prose blocks are split into sentences by rule.
    pub fn new(text: Text, blocks: Vec<Block>, boxes: Vec<WordBox>, about: About) -> Result<Self, DocumentError> {
        // First, since blocks that lie over one another would each be split.
        check_order("block", blocks.iter().map(|block| block.span), &text)?;
        let prose = blocks.iter().filter(|block| block.kind.is_prose());
        let sentences = prose.flat_map(|block| sentences(&text, block.span)).collect();
        Parts { text, blocks, sentences, boxes, lowered: Vec::new(), about }.try_into()
    }

    /// A document whose sentences are given, as in a corpus.
    pub fn with_sentences(
        text: Text,
        blocks: Vec<Block>,
        sentences: Vec<Span>,
        about: About,
    ) -> Result<Self, DocumentError> {
        Parts { text, blocks, sentences, boxes: Vec::new(), lowered: Vec::new(), about }.try_into()
    }

    pub fn with_lowered(self, lowered: Vec<Span>) -> Result<Self, DocumentError> {
        check_order("subscript", lowered.iter().copied(), &self.text)?;
        Ok(Self { lowered, ..self })
    }

    /// A document of one paragraph.
    pub fn paragraph(string: &str) -> Self {
        let text = Text::new(string);
        let whole = Block { span: text.whole(), kind: BlockKind::Paragraph };
        let blocks = if text.is_empty() { Vec::new() } else { vec![whole] };
        let sentences = sentences(&text, whole.span);
        Self { sentences, text, blocks, boxes: Vec::new(), lowered: Vec::new(), about: About::default() }
    }

    pub fn text(&self) -> &Text {
        &self.text
    }

    /// In order and disjoint.
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// In order and disjoint.
    pub fn sentences(&self) -> &[Span] {
        &self.sentences
    }

    /// In order and disjoint. Empty for a file without pages.
    pub fn boxes(&self) -> &[WordBox] {
        &self.boxes
    }

    /// The subscripts, which the text holds flat. In order and disjoint.
    pub fn lowered(&self) -> &[Span] {
        &self.lowered
    }

    pub fn about(&self) -> &About {
        &self.about
    }

    /// The identity that annotations refer to. It covers just what their offsets depend on, the characters,
    /// so that two people who read the same text share it.
    pub fn hash(&self) -> ContentHash {
        ContentHash::of(self.text.as_str())
    }
}

#[derive(Deserialize)]
struct Parts {
    text: Text,
    blocks: Vec<Block>,
    sentences: Vec<Span>,
    boxes: Vec<WordBox>,
    lowered: Vec<Span>,
    about: About,
}

impl TryFrom<Parts> for Document {
    type Error = DocumentError;

    fn try_from(Parts { text, blocks, sentences, boxes, lowered, about }: Parts) -> Result<Self, DocumentError> {
        check_order("block", blocks.iter().map(|block| block.span), &text)?;
        check_order("sentence", sentences.iter().copied(), &text)?;
        check_order("word box", boxes.iter().map(|word| word.span), &text)?;
        Self { text, blocks, sentences, boxes, lowered: Vec::new(), about }.with_lowered(lowered)
    }
}

fn check_order(what: &'static str, spans: impl Iterator<Item = Span>, text: &Text) -> Result<(), DocumentError> {
    let mut reached = 0;
    for span in spans {
        if span.is_empty() || span.end > text.len() {
            return Err(DocumentError::Outside { what, span, length: text.len() });
        }
        if span.start < reached {
            return Err(DocumentError::Disordered { what, span });
        }
        reached = span.end;
    }
    Ok(())
}
