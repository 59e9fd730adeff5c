//! The one way in which readers put a document together, so that a paper reads the same in every format.

mod characters;
mod hyphens;
mod phrase;
mod raised;
mod sections;

use longarc_text::{About, Block, BlockKind, Document, Span, Text, WordBox};
pub use phrase::{Height, Letter, Phrase, Place, spelled};

use self::{characters::tidy, hyphens::Vocabulary};
use crate::{
    FormatError,
    prose::{is_known_heading, opens_caption},
};

/// A paper takes some 40 bytes a character while it is built.
pub const MAX_CHARACTERS: usize = 20_000_000;

#[derive(Default)]
pub struct Builder {
    pub about: About,
    passages: Vec<Passage>,
    characters: usize,
}

/// Only a table has more than one row of one cell.
struct Passage {
    kind: BlockKind,
    rows: Vec<Vec<Phrase>>,
}

impl Builder {
    pub fn push(&mut self, kind: BlockKind, phrase: Phrase) {
        self.push_rows(kind, vec![vec![phrase]]);
    }

    /// In the text, a table has a line for each row and a tab between cells.
    pub fn push_table(&mut self, rows: Vec<Vec<Phrase>>) {
        self.push_rows(BlockKind::Table, rows);
    }

    fn push_rows(&mut self, kind: BlockKind, mut rows: Vec<Vec<Phrase>>) {
        if self.characters > MAX_CHARACTERS {
            return;
        }
        rows.iter_mut().flatten().for_each(|cell| *cell = tidy(cell));
        self.characters += rows.iter().flatten().map(|cell| cell.len()).sum::<usize>();
        rows.retain(|row| !row.iter().all(|cell| cell.is_empty()));
        if !rows.is_empty() {
            self.passages.push(Passage { kind, rows });
        }
    }

    pub fn tidied(phrase: &Phrase) -> String {
        tidy(phrase).to_string()
    }

    pub fn is_empty(&self) -> bool {
        self.passages.is_empty()
    }

    /// Adds a paragraph of a format that does not mark what is a heading or a caption.
    pub fn push_unmarked(&mut self, phrase: Phrase) {
        let index = self.passages.len();
        self.push(BlockKind::Paragraph, phrase);
        if let Some(Passage { kind, rows }) = self.passages.get_mut(index) {
            *kind = match rows[0][0].to_string() {
                text if is_known_heading(&text) => BlockKind::Heading,
                text if opens_caption(&text) => BlockKind::Caption,
                _ => BlockKind::Paragraph,
            };
        }
    }

    pub fn finish(mut self) -> Result<Document, FormatError> {
        if self.characters > MAX_CHARACTERS {
            return Err(FormatError::PastLimit(format!("{} million characters", MAX_CHARACTERS / 1_000_000)));
        }
        let vocabulary = Vocabulary::of(self.passages.iter().flat_map(|passage| &passage.rows).flatten());
        self.passages
            .iter_mut()
            .flat_map(|passage| &mut passage.rows)
            .flatten()
            .for_each(|cell| *cell = vocabulary.join_lines(cell));
        let paragraphs = self.passages.iter().filter(|passage| passage.kind == BlockKind::Paragraph);
        let cites_by_raising = raised::cites_by_raising(paragraphs.map(|passage| &passage.rows[0][0]));

        let (mut kinds, mut texts, mut spans, mut boxes) = (Vec::new(), Vec::new(), Vec::<Span>::new(), Vec::new());
        let mut lowered = Vec::new();
        for Passage { kind, rows } in self.passages {
            let set_row = |row: &Vec<Phrase>| {
                row.iter()
                    .map(|cell| raised::set_on_line(cell, cites_by_raising).0)
                    .collect::<Vec<_>>()
                    .join(&Letter::from('\t'))
            };
            let letters = rows.iter().map(set_row).collect::<Vec<_>>().join(&Letter::from('\n'));
            let start = spans.last().map_or(0, |last| last.end + BLOCK_GAP.len());
            boxes.extend(word_boxes(&letters, start));
            lowered.extend(subscripts(&letters, start));
            spans.push(Span::new(start, start + letters.len()));
            texts.push(spelled(&letters));
            kinds.push(kind);
        }
        if texts.is_empty() {
            return Err(FormatError::NoText);
        }
        sections::set_apart(&mut kinds, &texts);
        if let Some(title) = kinds.iter().position(|kind| *kind == BlockKind::Title) {
            self.about.title = Some(texts[title].trim_end_matches(['†', '‡', '*', ' ']).into());
        }
        let blocks = spans.into_iter().zip(kinds).map(|(span, kind)| Block { span, kind }).collect();
        Ok(Document::new(Text::new(texts.join(BLOCK_GAP)), blocks, boxes, self.about)?.with_lowered(lowered)?)
    }
}

const BLOCK_GAP: &str = "\n\n";

fn subscripts(letters: &[Letter], mut end: usize) -> impl Iterator<Item = Span> {
    letters.chunk_by(|one, next| one.height == next.height).filter_map(move |run| {
        end += run.len();
        (run[0].height == Height::Lowered).then(|| Span::new(end - run.len(), end))
    })
}

/// A box for each run of letters between spaces. A word that was broken over two lines has two.
fn word_boxes(letters: &[Letter], offset: usize) -> Vec<WordBox> {
    let mut boxes: Vec<WordBox> = Vec::new();
    for (point, letter) in (offset..).zip(letters) {
        let Some(Place { page, rect }) = letter.place else { continue };
        let touches = |word: &WordBox| {
            let reach = (rect[2] - rect[0]).max(rect[3] - rect[1]) / 2.0;
            let meets = |axis: usize, reach: f32| {
                rect[axis] < word.rect[axis + 2] + reach && word.rect[axis] < rect[axis + 2] + reach
            };
            word.span.end == point
                && word.page == page
                && ((meets(0, reach) && meets(1, -0.2 * reach))
                    || (meets(1, reach) && meets(0, -0.2 * reach) && rect[3] - rect[1] < rect[2] - rect[0]))
        };
        match boxes.last_mut().filter(|word| touches(word)) {
            Some(word) => {
                word.span.end += 1;
                word.rect = [
                    word.rect[0].min(rect[0]),
                    word.rect[1].min(rect[1]),
                    word.rect[2].max(rect[2]),
                    word.rect[3].max(rect[3]),
                ];
            }
            None => boxes.push(WordBox { span: Span::new(point, point + 1), page, rect }),
        }
    }
    // A tenth of a point is finer than anyone can see, and keeps stored documents short.
    boxes.iter_mut().for_each(|word| word.rect = word.rect.map(|edge| (edge * 10.0).round() / 10.0));
    boxes
}
