//! Which suggestions teach the model most.

use std::collections::HashMap;

use longarc_text::{Mark, Text, normalised};

use crate::sheet::ends_of;

/// An open suggestion, in the text of its paper.
pub struct Doubt<'a> {
    pub text: &'a Text,
    pub mark: &'a Mark,
    pub score: f32,
}

/// Accepting an arc settles its ends too.
const ARC_WORTH: f32 = 1.5;
/// What a suggestion is still worth after each better one with the same words and label.
const REPEAT_WORTH: f32 = 0.3;

/// The indexes of the suggestions, best first: those that the model is least sure of, and whose words it meets often,
/// but each wording once before any twice.
pub fn teaching_order(doubts: &[Doubt]) -> Vec<usize> {
    let mut by_wording = HashMap::<_, Vec<usize>>::new();
    for (index, Doubt { text, mark, .. }) in doubts.iter().enumerate() {
        let words: Vec<String> = ends_of(mark).map(|end| normalised(text.slice(end.span))).collect();
        by_wording.entry((mark.label(), words)).or_default().push(index);
    }
    let doubt = |index: usize| doubts[index].score * (1. - doubts[index].score);
    let mut worths = vec![0.; doubts.len()];
    for mut alike in by_wording.into_values() {
        alike.sort_by(|&one, &other| doubt(other).total_cmp(&doubt(one)));
        let reach = (1. + (alike.len() as f32).ln()).sqrt();
        for (rank, index) in alike.into_iter().enumerate() {
            let kind = if matches!(doubts[index].mark, Mark::Relation(_)) { ARC_WORTH } else { 1. };
            worths[index] = doubt(index) * reach * kind * REPEAT_WORTH.powi(rank as i32);
        }
    }
    let mut order: Vec<usize> = (0..doubts.len()).collect();
    order.sort_by(|&one, &other| worths[other].total_cmp(&worths[one]));
    order
}
