//! The text around a mark, for showing it away from its paper.

use longarc_text::{Mark, Span};

use super::{Sheet, ends_of};
use crate::wire::{Quotation, Stretch};

/// The most characters on either side of an end, for sentences without end and for tables.
const CONTEXT: usize = 400;
/// The most characters that are kept between two ends' sentences.
const LONGEST_GAP: usize = 1000;

impl Sheet {
    pub fn excerpt(&self, mark: &Mark) -> Quotation {
        let mut spans: Vec<Span> = ends_of(mark).map(|end| self.context(end.span)).collect();
        spans.sort();
        if let [first, second] = spans[..]
            && second.start <= first.end + LONGEST_GAP
        {
            spans = vec![first.join(second)];
        }
        let stretch = |span: Span| Stretch { start: span.start, text: self.document.text().slice(span).into() };
        Quotation { paper: self.paper.clone(), stretches: spans.into_iter().map(stretch).collect() }
    }

    /// A span's sentences or, outside prose, its block.
    fn context(&self, span: Span) -> Span {
        let (sentences, blocks) = (self.document.sentences(), self.document.blocks());
        let own = sentences[span.overlapped(sentences, |sentence| *sentence)].iter().copied().reduce(Span::join);
        let block = || blocks[span.overlapped(blocks, |block| block.span)].first().map(|block| block.span);
        let whole = own.or_else(block).unwrap_or(span).join(span);
        Span::new(whole.start.max(span.start.saturating_sub(CONTEXT)), whole.end.min(span.end + CONTEXT))
    }
}
