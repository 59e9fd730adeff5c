//! Plain or pasted text, with a paragraph a line or wrapped by hand.

use std::ops::{Range, RangeInclusive};

use crate::{
    builder::{Builder, Phrase},
    prose::ends_sentence,
};

/// The line lengths at which editors and pages wrap text.
const WRAP_WIDTHS: RangeInclusive<usize> = 30..=160;

pub fn read(source: &str) -> Builder {
    let mut builder = Builder::default();
    for paragraph in paragraphs(source) {
        builder.push_unmarked(Phrase::from_lines(source[paragraph].lines().map(Phrase::from)));
    }
    builder
}

/// The byte ranges of the paragraphs, without the white space around them.
pub fn paragraphs(source: &str) -> Vec<Range<usize>> {
    let lines: Vec<&str> = source.lines().map(str::trim).collect();
    let mut found = Vec::new();
    for run in lines.split(|line| line.is_empty()) {
        let width = run.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let is_full = |line: &str, next: &str| {
            let word = next.split(' ').next().unwrap_or_default();
            WRAP_WIDTHS.contains(&width) && (line.chars().count() + 1 + word.chars().count()) * 10 > width * 9
        };
        let is_wrapped = run.windows(2).any(|pair| is_full(pair[0], pair[1]) && !ends_sentence(pair[0]));
        let goes_on = |line: &&str, next: &&str| {
            (is_wrapped && is_full(line, next))
                || (!ends_sentence(line) && next.starts_with(|c: char| c.is_ascii_lowercase()))
        };
        let offset = |line: &str| line.as_ptr().addr() - source.as_ptr().addr();
        for paragraph in run.chunk_by(goes_on) {
            let last = paragraph[paragraph.len() - 1];
            found.push(offset(paragraph[0])..offset(last) + last.len());
        }
    }
    found
}
