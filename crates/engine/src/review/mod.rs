//! The order in which open marks are put to the user.

mod order;

use std::sync::Arc;

use longarc_text::{ContentHash, Document, Mark};

pub use self::order::{Doubt, teaching_order};
use crate::{
    sheet::ends_of,
    wire::{Order, ShownMark, Status},
};

/// Some of a paper's open marks.
pub struct Pile {
    pub paper: ContentHash,
    pub document: Arc<Document>,
    pub marks: Vec<ShownMark>,
}

/// As in the text, but with an arc before its ends, since accepting it decides them too.
pub fn reading_order(mark: &Mark) -> impl Ord + use<> {
    let spans = ends_of(mark).map(|end| end.span);
    let (start, end) = spans.fold((usize::MAX, 0), |(start, end), span| (start.min(span.start), end.max(span.end)));
    (start, matches!(mark, Mark::Mention(_)), end)
}

/// All marks of the piles, each with its pile's index. Disagreements come first.
pub fn ordered(piles: &[Pile], order: Order) -> Vec<(usize, &ShownMark)> {
    let piles_with_index = piles.iter().enumerate();
    let mut marks: Vec<_> =
        piles_with_index.flat_map(|(index, pile)| pile.marks.iter().map(move |shown| (index, shown))).collect();
    marks.sort_by_key(|(pile, shown)| (*pile, reading_order(&shown.mark)));
    let (disputed, mut suggested): (Vec<_>, Vec<_>) =
        marks.into_iter().partition(|(_, shown)| shown.status == Status::Conflict);
    let score = |shown: &ShownMark| shown.score.unwrap_or_default();
    match order {
        Order::Paper => {}
        Order::Confidence => suggested.sort_by(|(_, one), (_, other)| score(other).total_cmp(&score(one))),
        Order::Teaching => {
            let doubts: Vec<Doubt> = suggested
                .iter()
                .map(|&(pile, shown)| Doubt {
                    text: piles[pile].document.text(),
                    mark: &shown.mark,
                    score: score(shown),
                })
                .collect();
            suggested = teaching_order(&doubts).into_iter().map(|index| suggested[index]).collect();
        }
    }
    [disputed, suggested].concat()
}
