//! The list of papers, and how they come in and go out.

use longarc_text::{About, ContentHash, Span, WordBox};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A row in the list of papers.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PaperSummary {
    pub id: ContentHash,
    /// Grows with the order of import.
    pub position: usize,
    /// The paper's own title or, without one, its file's name.
    pub title: String,
    pub file_name: String,
    pub about: About,
    pub words: usize,
    pub has_pages: bool,
    /// The characters that could not be read.
    pub doubtful: usize,
    pub accepted: usize,
    pub rejected: usize,
    /// The suggestions that await a decision.
    pub suggested: usize,
    pub passages: usize,
    pub finished_passages: usize,
    pub reading: Reading,
}

/// How far the project's current model has read a paper.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "state", rename_all = "snake_case")]
pub enum Reading {
    /// For its turn, or for the encoder. An earlier model's suggestions may still be shown.
    Waiting,
    /// `fraction` runs from 0 to 1.
    Reading {
        fraction: f32,
    },
    Read,
    Failed {
        message: String,
    },
}

/// What became of one file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Imported {
    pub file: String,
    pub added: Vec<ContentHash>,
    /// Its papers that the project already had.
    pub duplicates: Vec<ContentHash>,
    pub warnings: Vec<String>,
    /// The other annotation tool that made it.
    pub tool: Option<String>,
    /// Why the file could not be imported. It does not repeat the file's name.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Jsonl,
    Conllu,
    Brat,
    Webanno,
    LabelStudio,
    Bioc,
}

/// Where some spans stand in a paper's original file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Places {
    /// Only a PDF has them.
    pub has_pages: bool,
    /// In reading order, each cut to the part that a span covers.
    pub words: Vec<WordBox>,
}

/// A paper that a search found.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Hit {
    pub paper: ContentHash,
    /// How often the terms stand in it.
    pub count: usize,
    /// The first place of the term that is rarest in it.
    pub span: Span,
    /// The text before, in and after that span.
    pub excerpt: [String; 3],
}

/// A character that could not be read, with the text around it.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct DoubtfulGlyph {
    pub offset: usize,
    pub before: String,
    pub after: String,
}

/// What became of a paper's decisions when another text took its place.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Carried {
    /// The new text.
    pub paper: ContentHash,
    pub placed: usize,
    pub unplaced: Vec<Unplaced>,
}

/// A decision that found no place in the new text.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Unplaced {
    pub what: String,
    pub words: String,
}
