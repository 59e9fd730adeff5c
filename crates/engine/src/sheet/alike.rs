//! The places that have the same words as a mark, so that one decision can settle them all.

use std::collections::BTreeSet;

use longarc_text::{BlockKind, LabelId, Mark, Mention, Span, normalised};
use regex::Regex;

use super::{Sheet, ends_of};
use crate::wire::{Caution, Edit, Match, Settle, Status};

/// A mark apart from its place.
pub struct Pattern {
    label: LabelId,
    /// The label and normalised name of each end.
    ends: Vec<(LabelId, String)>,
    /// For a mention, its words as written, and the labels that they were rejected under.
    mention: Option<(String, Vec<LabelId>)>,
    /// Finds the start of each end's name, however it is spaced, hyphenated and capitalised.
    traces: Vec<Regex>,
}

impl Pattern {
    /// A quick look, by which most papers need not be laid out.
    pub fn may_be_in(&self, text: &str) -> bool {
        self.traces.iter().all(|trace| trace.is_match(text))
    }
}

fn trace(words: &str) -> Option<Regex> {
    const LONGEST: usize = 40;
    let letters = words.chars().filter(|letter| letter.is_alphanumeric()).take(LONGEST);
    Regex::new(&format!("(?i){}", letters.map(String::from).collect::<Vec<_>>().join("[^a-z0-9]*"))).ok()
}

impl Sheet {
    pub fn pattern(&self, mark: &Mark) -> Pattern {
        let mention = if let Mark::Mention(mention) = mark { Some(mention) } else { None }.map(|mention| {
            let rivals = self.mentions_over(mention.span).filter(|rival| rival.span == mention.span);
            let rejected = rivals.filter(|rival| self.is_decided(rival, Status::Rejected)).map(|rival| rival.label);
            (self.document.text().slice(mention.span).into(), rejected.collect())
        });
        let traces = ends_of(mark).filter_map(|end| trace(self.document.text().slice(end.span))).collect();
        Pattern { label: mark.label().clone(), ends: self.named_ends(mark), mention, traces }
    }

    fn named_ends(&self, mark: &Mark) -> Vec<(LabelId, String)> {
        ends_of(mark).map(|end| (end.label.clone(), normalised(self.document.text().slice(end.span)))).collect()
    }

    /// The open suggestions that fit and, for accepting a mention, the unmarked places with its words. Nothing that
    /// was decided is among them.
    pub fn matches(&self, pattern: &Pattern, verdict: Settle) -> Vec<Match> {
        let fits = |mark: &Mark| *mark.label() == pattern.label && self.named_ends(mark) == pattern.ends;
        let open = self.shown.iter().filter(|(mark, (status, _))| *status == Status::Suggested && fits(mark));
        let mut matches: Vec<Match> = Vec::new();
        for mark in open.map(|(mark, _)| mark.clone()) {
            let edit = match verdict {
                Settle::Accept => Edit::Accept { mark: mark.clone() },
                Settle::Reject => Edit::Reject { mark: mark.clone() },
            };
            matches.push(Match { excerpt: self.excerpt(&mark), mark, edit, caution: None });
        }
        if let (Some((words, rejected)), Settle::Accept) = (&pattern.mention, verdict) {
            let mentions =
                self.occurrences(words).into_iter().map(|span| Mention { span, label: pattern.label.clone() });
            let unmarked = mentions.filter(|mention| self.mention_status(mention).is_none());
            matches.extend(unmarked.map(|mention| self.marking(mention, rejected)));
        }
        matches.sort_by(|one, other| one.mark.cmp(&other.mark));
        matches
    }

    /// Where the model repeats the label that was corrected, the match is a relabelling.
    fn marking(&self, mention: Mention, rejected: &[LabelId]) -> Match {
        let standing = |other: &Mention| !matches!(self.mention_status(other), None | Some(Status::Rejected));
        let others: Vec<Mention> = self.mentions_over(mention.span).filter(standing).collect();
        let is_mistake = |other: &&Mention| {
            other.span == mention.span
                && rejected.contains(&other.label)
                && self.mention_status(other) == Some(Status::Suggested)
        };
        let edit = match others.iter().find(is_mistake) {
            Some(mistake) => Edit::Relabel { mark: Mark::Mention(mistake.clone()), label: mention.label.clone() },
            None => Edit::AddExactly { mention: mention.clone() },
        };
        let caution = match others.iter().any(|other| other.label == mention.label) {
            true => Some(Caution::Overlaps),
            false => self.passages.covers(&mention.label, mention.span).then_some(Caution::Finished),
        };
        let mark = Mark::Mention(mention);
        Match { excerpt: self.excerpt(&mark), mark, edit, caution }
    }

    /// Where `words` stand as whole words, also with the capital that a sentence's start gives or takes.
    fn occurrences(&self, words: &str) -> BTreeSet<Span> {
        let (text, blocks) = (self.document.text(), self.document.blocks());
        let (first, rest) = words.split_at(words.chars().next().map_or(0, char::len_utf8));
        let spellings = [first.to_uppercase(), first.to_lowercase()].map(|first| first + rest);
        let spellings = spellings.iter().filter(|spelling| normalised(spelling) == normalised(words));
        let found = spellings.flat_map(|spelling| text.as_str().match_indices(spelling)).filter_map(|(byte, found)| {
            Some(Span::new(text.point_at_byte(byte)?, text.point_at_byte(byte + found.len())?))
        });
        let is_read = |span: &Span| {
            let mut blocks = blocks[span.overlapped(blocks, |block| block.span)].iter();
            blocks.all(|block| !matches!(block.kind, BlockKind::Reference | BlockKind::Boilerplate))
        };
        found.filter(is_read).filter(|&span| self.snapped(span).is_ok_and(|whole| whole == span)).collect()
    }
}
