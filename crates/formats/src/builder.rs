//! The one way in which readers put a document together.

use longarc_text::{About, Block, BlockKind, Document, Span, Text};

use crate::FormatError;

#[derive(Default)]
pub struct Builder {
    pub about: About,
    passages: Vec<(BlockKind, String)>,
}

impl Builder {
    /// Adds a block, with each run of white space as one space.
    pub fn push(&mut self, kind: BlockKind, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            self.passages.push((kind, text));
        }
    }

    pub fn finish(self) -> Result<Document, FormatError> {
        let (mut text, mut start, mut blocks) = (Vec::new(), 0, Vec::new());
        for (kind, passage) in self.passages {
            let span = Span::new(start, start + passage.chars().count());
            blocks.push(Block { span, kind });
            text.push(passage);
            start = span.end + 2;
        }
        Ok(Document::new(Text::new(text.join("\n\n")), blocks, Vec::new(), self.about)?)
    }
}
