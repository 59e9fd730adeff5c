//! Putting models to the test: what is set aside for it, the scores, and the mistakes. There is no I/O here.

pub mod findings;
pub mod mistakes;
pub mod odd_ones;
pub mod scores;
pub mod set_aside;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use longarc_text::{Annotated, Block, BlockKind, ContentHash, Document, Mark, Mention, Span};
use serde::{Deserialize, Serialize};

use crate::{Error, Result, corpus};

/// A paper, or some of its sentences, with what is known about them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sample {
    pub paper: ContentHash,
    pub known: Annotated,
}

/// A block, with those of its sentences that are finished.
pub struct Passage {
    pub span: Span,
    pub sentences: Vec<Span>,
}

impl Sample {
    pub fn quote(&self, span: Span) -> &str {
        self.known.document.text().slice(span)
    }

    pub fn sentences(&self) -> &[Span] {
        self.known.document.sentences()
    }

    pub fn words(&self, sentences: &[Span]) -> usize {
        sentences.iter().map(|sentence| self.quote(*sentence).split_whitespace().count()).sum()
    }

    pub fn marks(&self) -> usize {
        self.known.marks.mentions.len() + self.known.marks.relations.len()
    }

    pub fn decisions(&self) -> usize {
        self.marks() + self.known.rejected.len()
    }

    pub fn is_finished(&self, sentence: Span) -> bool {
        !sentence.overlapped(self.known.coverage.annotated(), |range| *range).is_empty()
    }

    pub fn finished_passages(&self) -> Vec<Passage> {
        let passage = |block: &Block| {
            let sentences = self.sentences()[block.span.overlapped(self.sentences(), |span| *span)].iter().copied();
            let sentences = sentences.filter(|&sentence| starts_in(sentence, block.span) && self.is_finished(sentence));
            Passage { span: block.span, sentences: sentences.collect() }
        };
        self.known.document.blocks().iter().map(passage).filter(|passage| !passage.sentences.is_empty()).collect()
    }

    /// In order, and perhaps with repeats.
    pub fn marked_sentences(&self) -> Vec<Span> {
        let around = |mention: &Mention| &self.sentences()[mention.span.overlapped(self.sentences(), |span| *span)];
        let mut sentences: Vec<Span> = self.known.marks.mentions().flat_map(around).copied().collect();
        sentences.sort();
        sentences
    }

    /// Excerpts that together have about so many words, from the sentences that `pick` gives in order.
    pub fn first_words(samples: &[Self], mut words: usize, pick: impl Fn(&Self) -> Vec<Span>) -> Result<Vec<Self>> {
        let mut excerpts = Vec::new();
        for sample in samples {
            if words == 0 {
                break;
            }
            let picked = pick(sample);
            excerpts.push(sample.excerpt(|sentence| {
                let is_taken = words > 0 && picked.binary_search(&sentence).is_ok();
                words = words.saturating_sub(if is_taken { sample.words(&[sentence]) } else { 0 });
                is_taken
            })?);
        }
        Ok(excerpts)
    }

    /// Only some sentences, and the decisions within them. Offsets stay as they are.
    pub fn excerpt(&self, mut keep: impl FnMut(Span) -> bool) -> Result<Self> {
        let (whole, all) = (&self.known.document, self.sentences());
        let kept: Vec<Span> = all.iter().copied().filter(|sentence| keep(*sentence)).collect();
        let overlaps = |span: Span, sentences: &[Span]| span.overlapped(sentences, |sentence| *sentence).len();
        let is_kept = |mention: &Mention| overlaps(mention.span, &kept) == overlaps(mention.span, all).max(1);

        let mut known = self.known.clone();
        corpus::retain_mentions(&mut known.marks, |mention, _| is_kept(mention));
        known.rejected.retain(|mark| ends(mark).into_iter().all(is_kept));
        // The model reads on from paragraph to paragraph, and must not read on across one that is left out.
        let block = |&block: &Block| match overlaps(block.span, &kept) {
            0 => Block { kind: BlockKind::Boilerplate, ..block },
            _ => block,
        };
        let blocks = whole.blocks().iter().map(block).collect();
        let document = Document::with_sentences(whole.text().clone(), blocks, kept, whole.about().clone());
        known.document = Arc::new(document.map_err(|_| Error::Crashed)?);
        Ok(Self { paper: self.paper.clone(), known })
    }
}

pub fn starts_in(span: Span, within: Span) -> bool {
    (within.start..within.end).contains(&span.start)
}

/// A relation's head and tail, or a mention twice.
fn ends(mark: &Mark) -> [&Mention; 2] {
    match mark {
        Mark::Mention(mention) => [mention; 2],
        Mark::Relation(relation) => [&relation.head, &relation.tail],
    }
}
