//! What the writers share.

use std::collections::{HashMap, HashSet};

use longarc_text::Annotated;
use regex::regex;

use super::Losses;

/// Writes papers one by one, so that an export needs the memory of one.
pub trait Writer: Send {
    fn paper(&mut self, paper: &Annotated, losses: &mut Losses) -> Vec<Piece>;

    /// What follows the last paper.
    fn close(&mut self) -> Vec<Piece>;
}

pub enum Piece {
    /// The next part of a format's one file.
    Stream(String),
    /// A whole file, of a format that fills a folder.
    File { name: String, content: String },
}

/// File names that every system takes, and that differ even where case does not count.
#[derive(Default)]
pub(super) struct FileStems {
    taken: HashSet<String>,
    repeats: HashMap<String, usize>,
}

impl FileStems {
    pub fn next(&mut self, id: &str) -> String {
        let safe = regex!(r"[^\p{L}\p{N}_.-]+").replace_all(id, "_");
        let safe = safe[..safe.floor_char_boundary(120)].trim_matches('.');
        let is_reserved = regex!(r"(?i)^((con|prn|aux|nul|com\d|lpt\d)(\..*)?)?$").is_match(safe);
        let first = if is_reserved { format!("paper{safe}") } else { safe.into() };
        let (mut stem, number) = (first.clone(), self.repeats.entry(first.to_lowercase()).or_insert(1));
        while !self.taken.insert(stem.to_lowercase()) {
            *number += 1;
            stem = format!("{first}-{number}");
        }
        stem
    }
}

/// Counts what none of the other tools' formats can say.
pub(super) fn count_verdicts(paper: &Annotated, losses: &mut Losses) {
    for mark in &paper.rejected {
        losses.add("Rejections left out, which only JSON Lines holds", mark.label());
    }
    if !paper.coverage.annotated().is_empty() {
        losses.add("Papers with finished passages, which only JSON Lines tells from the rest", &paper.id);
    }
}

pub(super) fn count_levels(paper: &Annotated, losses: &mut Losses) {
    for relation in paper.marks.relations().filter(|relation| paper.marks.entity_level.contains(&relation.label)) {
        losses.add("Relations between entities, written between two of their mentions", &relation.label);
    }
}

pub(super) fn count_groups(paper: &Annotated, losses: &mut Losses) {
    for group in paper.marks.groups.iter().filter(|group| group.len() > 1) {
        losses.add("Entities whose mentions are written apart", paper.document.text().slice(group[0].span));
    }
}
