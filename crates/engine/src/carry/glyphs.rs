//! Characters that could not be read, and the readings that a user types for them.

use std::collections::BTreeMap;

use longarc_formats::DOUBTFUL;
use longarc_text::{About, Block, BlockKind, Document, DocumentError, Span, Text, WordBox};

use super::alignment::{Alignment, MISREAD};

/// By the offset of the doubtful character.
pub type Readings = BTreeMap<usize, String>;

pub const LONGEST_READING: usize = MISREAD;

pub fn doubtful(text: &Text) -> impl Iterator<Item = usize> {
    text.as_str().chars().enumerate().filter(|(_, character)| *character == DOUBTFUL).map(|(point, _)| point)
}

/// What an earlier text of the paper has in place of the doubtful characters of a new one.
pub fn known_from(earlier: &Text, text: &Text) -> Readings {
    let alignment = Alignment::new(text, earlier);
    let place = |point| alignment.place(Span::new(point, point + 1));
    let reading = |point: usize| {
        let span = place(point)?;
        // Neighbours may share one reading, which then belongs to neither.
        let is_shared = point.checked_sub(1).and_then(place) == Some(span) || place(point + 1) == Some(span);
        (!is_shared && !earlier.slice(span).contains(DOUBTFUL)).then(|| (point, earlier.slice(span).into()))
    };
    doubtful(text).filter_map(reading).collect()
}

/// No reading may be empty.
pub fn typed_in(document: &Document, readings: &Readings) -> Result<Document, DocumentError> {
    let (mut string, mut offsets, mut length) = (String::new(), Vec::new(), 0);
    for (point, character) in document.text().as_str().chars().enumerate() {
        offsets.push(length);
        let reading = readings.get(&point);
        match reading {
            Some(reading) => string.push_str(reading),
            None => string.push(character),
        }
        length += reading.map_or(1, |reading| reading.chars().count());
    }
    offsets.push(length);
    let (text, moved) = (Text::new(string), |span: Span| Span::new(offsets[span.start], offsets[span.end]));

    let blocks: Vec<Block> =
        document.blocks().iter().map(|block| Block { span: moved(block.span), ..*block }).collect();
    let mut about: About = document.about().clone();
    if let Some(title) = about.title.as_mut().filter(|title| title.contains(DOUBTFUL))
        && let Some(block) = blocks.iter().find(|block| block.kind == BlockKind::Title)
    {
        *title = text.slice(block.span).into();
    }
    let boxes: Vec<WordBox> = document.boxes().iter().map(|word| WordBox { span: moved(word.span), ..*word }).collect();
    // A corpus may have given its own sentences.
    let typed = match boxes.is_empty() {
        true => {
            Document::with_sentences(text, blocks, document.sentences().iter().copied().map(moved).collect(), about)
        }
        false => Document::new(text, blocks, boxes, about),
    };
    typed?.with_lowered(document.lowered().iter().copied().map(moved).collect())
}
