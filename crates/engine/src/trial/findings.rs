//! Single cases, gathered by kind and quoted for the user.

use std::{cmp::Reverse, collections::BTreeMap};

use longarc_text::{Mark, Schema, Span};

use super::{Sample, ends};
use crate::wire::{Example, Finding, Findings};

const MOST_KINDS: usize = 10;
const MOST_EXAMPLES: usize = 25;
/// On each side of a mark's end.
const CONTEXT_WORDS: usize = 8;

pub struct Case<'a> {
    /// Shared by the cases of its kind.
    pub title: String,
    pub sample: &'a Sample,
    pub mark: Mark,
    pub note: Option<String>,
}

/// The commonest kinds first.
pub fn gathered<'a>(cases: impl IntoIterator<Item = Case<'a>>) -> Findings {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    cases.into_iter().for_each(|case| kinds.entry(case.title.clone()).or_default().push(case));
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    kinds.sort_by_key(|(_, cases)| Reverse(cases.len()));
    let total = kinds.iter().map(|(_, cases)| cases.len()).sum();
    let finding = |(title, cases): (String, Vec<Case>)| Finding {
        title,
        count: cases.len(),
        examples: cases.into_iter().take(MOST_EXAMPLES).map(Case::example).collect(),
    };
    Findings { total, commonest: kinds.into_iter().take(MOST_KINDS).map(finding).collect() }
}

impl Case<'_> {
    fn example(self) -> Example {
        let mut lit = ends(&self.mark).map(|end| end.span);
        lit.sort();
        let (first, both) = (lit[0], lit[0].join(lit[1]));
        let sentences = &self.sample.sentences()[both.overlapped(self.sample.sentences(), |span| *span)];
        let around = sentences.iter().fold(both, |around, sentence| around.join(*sentence));
        let quote = |start, end| self.sample.quote(Span::new(start, end));
        let mut pieces = vec![folded(quote(around.start, first.start), 0, CONTEXT_WORDS)];
        match first.overlaps(lit[1]) {
            true => pieces.push(self.sample.quote(both).into()),
            false => pieces.extend([
                self.sample.quote(first).into(),
                folded(quote(first.end, lit[1].start), CONTEXT_WORDS, CONTEXT_WORDS),
                self.sample.quote(lit[1]).into(),
            ]),
        }
        pieces.push(folded(quote(both.end, around.end), CONTEXT_WORDS, 0));
        Example { paper: self.sample.paper.clone(), mark: self.mark, quote: pieces, note: self.note }
    }
}

/// Keeps so many words at the start and at the end.
fn folded(text: &str, first: usize, last: usize) -> String {
    let words: Vec<&str> = text.split_inclusive(char::is_whitespace).collect();
    match words.len() > first + last + 1 {
        true => format!("{}… {}", words[..first].concat(), words[words.len() - last..].concat()),
        false => text.into(),
    }
}

/// The words that a mark stands on.
pub fn wording(sample: &Sample, mark: &Mark) -> String {
    match mark {
        Mark::Mention(mention) => sample.quote(mention.span).into(),
        Mark::Relation(arc) => format!("{} → {}", sample.quote(arc.head.span), sample.quote(arc.tail.span)),
    }
}

pub fn label_name(schema: &Schema, mark: &Mark) -> String {
    let name = match mark {
        Mark::Mention(mention) => schema.entity(&mention.label).map_or(mention.label.as_str(), |label| &label.name),
        Mark::Relation(arc) => schema.relation(&arc.label).map_or(arc.label.as_str(), |label| &label.name),
    };
    name.replace('_', " ")
}
