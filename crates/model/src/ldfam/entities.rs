//! Entities: the sets of mentions that a relation between entities is pooled over.

use longarc_text::{LabelId, Level, Mention, Schema, Text};

/// One end of a relation. Mentions with equal keys are one entity.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Entity {
    Alone(Mention),
    Named(LabelId, String),
}

impl Entity {
    /// What a mention stands for in a relation at this level.
    pub fn of(mention: &Mention, level: Level, text: &Text, schema: &Schema) -> Self {
        if level == Level::Entity && schema.entity(&mention.label).is_some_and(|label| label.groups) {
            Self::Named(mention.label.clone(), normalised(text.slice(mention.span)))
        } else {
            Self::Alone(mention.clone())
        }
    }
}

/// Spaces and hyphens do not count, nor the capital that a plain word gets at the start of a sentence. Any other
/// capital does: Co is not CO.
pub fn normalised(name: &str) -> String {
    let word = |word: &str| {
        let is_plain = word.chars().count() > 3 && word.chars().skip(1).all(char::is_lowercase);
        if is_plain { word.to_lowercase() } else { word.to_owned() }
    };
    name.split(|character: char| character.is_whitespace() || "-‐‑".contains(character)).map(word).collect()
}
