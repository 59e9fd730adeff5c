use serde::{Deserialize, Serialize};

use crate::Span;

/// A string addressed in code points. It is the one place where offsets convert to bytes and UTF-16 units.
///
/// An offset past the end converts to the end.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(from = "String")]
pub struct Text {
    string: String,
    /// The position after each character outside ASCII. Between two of them, all units advance together.
    landmarks: Vec<Position>,
    end: Position,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Position {
    point: usize,
    byte: usize,
    utf16: usize,
}

impl Text {
    pub fn new(string: impl Into<String>) -> Self {
        let string = string.into();
        let mut end = Position::default();
        let mut landmarks = Vec::new();
        for character in string.chars() {
            end.point += 1;
            end.byte += character.len_utf8();
            end.utf16 += character.len_utf16();
            if !character.is_ascii() {
                landmarks.push(end);
            }
        }
        Self { string, landmarks, end }
    }

    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// The length in code points.
    pub fn len(&self) -> usize {
        self.end.point
    }

    pub fn is_empty(&self) -> bool {
        self.string.is_empty()
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.len())
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.string[self.to_byte(span.start)..self.to_byte(span.end.max(span.start))]
    }

    pub fn to_byte(&self, point: usize) -> usize {
        self.convert(point, |at| at.point, |at| at.byte)
    }

    pub fn to_utf16(&self, point: usize) -> usize {
        self.convert(point, |at| at.point, |at| at.utf16)
    }

    /// The code point offset of a byte offset, unless that is inside a character or past the end.
    pub fn point_at_byte(&self, byte: usize) -> Option<usize> {
        let point = self.convert(byte, |at| at.byte, |at| at.point);
        (self.to_byte(point) == byte).then_some(point)
    }

    /// The code point offset of a UTF-16 offset, unless that is inside a character or past the end.
    pub fn point_at_utf16(&self, unit: usize) -> Option<usize> {
        let point = self.convert(unit, |at| at.utf16, |at| at.point);
        (self.to_utf16(point) == unit).then_some(point)
    }

    fn convert(&self, offset: usize, from: fn(&Position) -> usize, to: fn(&Position) -> usize) -> usize {
        let offset = offset.min(from(&self.end));
        let passed = self.landmarks.partition_point(|at| from(at) <= offset);
        let landmark = self.landmarks[..passed].last().copied().unwrap_or_default();
        to(&landmark) + offset - from(&landmark)
    }
}

impl From<String> for Text {
    fn from(string: String) -> Self {
        Self::new(string)
    }
}

impl Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.string)
    }
}
