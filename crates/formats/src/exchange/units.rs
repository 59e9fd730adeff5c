//! What an offset counts. It varies even within one tool, so a file's own spans have to tell.

use longarc_text::{Span, Text};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Copy)]
pub enum Unit {
    Points,
    Utf16,
    Bytes,
    Graphemes,
    /// Code points, from when the lines ended in LF alone.
    WithoutCr,
    /// Code points, from when the lines ended in CRLF.
    WithCr,
    /// Code points, of which a byte order mark was the first.
    AfterBom,
}

pub struct Ruler<'a> {
    text: &'a Text,
    unit: Unit,
    /// The offset at each code point, for the units that `Text` does not know.
    offsets: Vec<usize>,
}

impl<'a> Ruler<'a> {
    pub fn new(text: &'a Text, unit: Unit) -> Self {
        let weigh = |special, weight| text.as_str().chars().map(|it| if it == special { weight } else { 1 }).collect();
        let widths: Vec<usize> = match unit {
            Unit::Points | Unit::Utf16 | Unit::Bytes | Unit::AfterBom => Vec::new(),
            Unit::WithoutCr => text.as_str().split("\r\n").flat_map(line_and_break).skip(2).collect(),
            Unit::WithCr => weigh('\n', 2),
            Unit::Graphemes => {
                let characters = text.as_str().graphemes(true).flat_map(|cluster| cluster.char_indices());
                characters.map(|(index, _)| usize::from(index == 0)).collect()
            }
        };
        let sums = widths.iter().scan(0, |sum, width| Some(*sum + width).inspect(|next| *sum = *next));
        Self { text, unit, offsets: [0].into_iter().chain(sums).collect() }
    }

    /// The span of a range that is counted from the code point `base`, unless it is empty, cuts a character in two
    /// or leaves the text.
    pub fn span(&self, base: usize, (start, end): (usize, usize)) -> Option<Span> {
        Some(Span::new(self.point(base, start)?, self.point(base, end)?)).filter(|span| !span.is_empty())
    }

    fn point(&self, base: usize, offset: usize) -> Option<usize> {
        let text = self.text;
        match self.unit {
            Unit::Points => base.checked_add(offset),
            Unit::AfterBom => base.checked_add(offset)?.checked_sub(1),
            Unit::Utf16 => text.point_at_utf16(text.to_utf16(base).checked_add(offset)?),
            Unit::Bytes => text.point_at_byte(text.to_byte(base).checked_add(offset)?),
            Unit::Graphemes | Unit::WithoutCr | Unit::WithCr => {
                let offset = self.offsets.get(base)?.checked_add(offset)?;
                Some(self.offsets.partition_point(|&other| other <= offset) - 1)
                    .filter(|&at| self.offsets[at] == offset)
            }
        }
        .filter(|&point| point <= text.len())
    }
}

/// The widths of a CRLF that counts once, and of the line after it.
fn line_and_break(line: &str) -> impl Iterator<Item = usize> {
    [1, 0].into_iter().chain(line.chars().map(|_| 1))
}

/// What stands between two pieces of text, in a format that keeps only their offsets. It is what Longarc's own texts
/// have between sentences and between paragraphs.
pub fn padding(length: usize) -> String {
    if length == 1 { " ".into() } else { "\n".repeat(length) }
}

/// Nobody skips more between two pieces of text, so a larger gap is a wrong offset.
pub const MOST_PADDING: usize = 10_000;
