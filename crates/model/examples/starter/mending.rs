//! Mistakes that showed on real papers, as a user would correct them.

use longarc_text::{Annotated, Mark, Mention, words};

/// Verbs that it takes for a process, because they stand where a recipe's operations do.
const NO_PROCESS: &str = "taken chosen selected determined detected finished remained generated measured calculated \
    observed recorded investigated distributed consumed form protected";

const REJECTIONS: usize = 4;

/// The papers without their marks, and with each mistake rejected in a few places.
pub fn rejections(papers: &[Annotated]) -> Vec<Annotated> {
    let mut mended: Vec<_> = papers.iter().map(|it| Annotated::unmarked(it.id.clone(), it.document.clone())).collect();
    let all_words: Vec<_> = papers.iter().map(|it| words(it.document.text(), it.document.text().whole())).collect();
    for mistake in NO_PROCESS.split(' ') {
        let first_in = |(index, paper): (usize, &Annotated)| {
            let is_unmarked = |span| paper.marks.mentions().all(|mention| !mention.span.overlaps(span));
            let span =
                all_words[index].iter().find(|&&it| paper.document.text().slice(it) == mistake && is_unmarked(it))?;
            Some((index, Mark::Mention(Mention { span: *span, label: "Process".into() })))
        };
        for (index, mark) in papers.iter().enumerate().filter_map(first_in).take(REJECTIONS) {
            mended[index].rejected.push(mark);
        }
    }
    mended
}
