//! The list of papers, and how they come in and go out.

use longarc_text::{About, ContentHash, WordBox};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A row in the list of papers.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PaperSummary {
    pub id: ContentHash,
    /// The paper's own title or, without one, its file's name.
    pub title: String,
    pub file_name: String,
    pub about: About,
    pub words: usize,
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
    /// Why the file could not be imported. It does not repeat the file's name.
    pub error: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Jsonl,
    Conllu,
}

/// Where some spans stand in a paper's original file.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Places {
    /// Only a PDF has them.
    pub has_pages: bool,
    /// In reading order, each cut to the part that a span covers.
    pub words: Vec<WordBox>,
}
