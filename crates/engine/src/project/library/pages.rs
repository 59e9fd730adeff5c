use longarc_text::{ContentHash, Span, WordBox};

use crate::{Engine, Result, wire::Places};

impl Engine {
    pub async fn places(&self, paper: &ContentHash, mut spans: Vec<Span>) -> Result<Places> {
        let loaded = self.load(&mut *self.desk().await?, paper).await?;
        let boxes = loaded.unmarked.document.boxes();
        spans.sort();
        spans.dedup();
        let words_of = |span: Span| boxes[span.overlapped(boxes, |word| word.span)].iter().map(move |it| cut(it, span));
        Ok(Places { has_pages: !boxes.is_empty(), words: spans.into_iter().flat_map(words_of).collect() })
    }

    /// The file that a paper was read from.
    pub async fn original(&self, paper: &ContentHash) -> Result<Vec<u8>> {
        Ok(self.0.store.original(paper).await?)
    }
}

/// Takes the letters to be of one width, which is near enough to light `350` in `350μm`.
fn cut(word: &WordBox, within: Span) -> WordBox {
    let span = Span::new(word.span.start.max(within.start), word.span.end.min(within.end));
    let [left, top, right, bottom] = word.rect;
    let edge = |point: usize| left + (right - left) * (point - word.span.start) as f32 / word.span.len() as f32;
    let is_upright = right - left > bottom - top;
    WordBox {
        span,
        rect: if is_upright { [edge(span.start), top, edge(span.end), bottom] } else { word.rect },
        ..*word
    }
}
