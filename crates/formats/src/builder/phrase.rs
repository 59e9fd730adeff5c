//! A block's text as a reader finds it, before it is tidied.

use std::{fmt, ops::Deref};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Height {
    #[default]
    Level,
    Raised,
    Lowered,
    /// Raised, and known from the file to be a citation mark.
    Citing,
}

/// A box on a page, as in [`longarc_text::WordBox`].
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub page: u32,
    pub rect: [f32; 4],
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub character: char,
    pub height: Height,
    pub place: Option<Place>,
}

impl From<char> for Letter {
    fn from(character: char) -> Self {
        Self { character, height: Height::Level, place: None }
    }
}

/// Stands where a printed line ends, so that a word that was broken there can be mended.
pub const LINE_END: char = '\u{2028}';

#[derive(Clone, Default)]
pub struct Phrase(pub(super) Vec<Letter>);

impl Phrase {
    pub fn from_lines(lines: impl Iterator<Item = Phrase>) -> Self {
        lines.flat_map(|line| line.0.into_iter().chain([LINE_END.into()])).collect()
    }

    pub fn push_char(&mut self, character: char) {
        self.0.push(character.into());
    }

    pub fn push_str(&mut self, text: &str, height: Height) {
        self.extend(text.chars().map(|character| Letter { character, height, place: None }));
    }

    pub fn extend(&mut self, letters: impl IntoIterator<Item = Letter>) {
        self.0.extend(letters);
    }

    pub fn split_off(&mut self, at: usize) -> Self {
        Self(self.0.split_off(at))
    }

    pub fn is_blank(&self) -> bool {
        self.iter().all(|letter| letter.character.is_whitespace())
    }
}

impl Deref for Phrase {
    type Target = [Letter];

    fn deref(&self) -> &[Letter] {
        &self.0
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.chars().map(Letter::from).collect()
    }
}

impl FromIterator<Letter> for Phrase {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        Self(letters.into_iter().collect())
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&spelled(self))
    }
}

pub fn spelled(letters: &[Letter]) -> String {
    letters.iter().map(|letter| letter.character).collect()
}
