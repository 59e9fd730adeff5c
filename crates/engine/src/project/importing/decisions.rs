//! What an annotated file says to the log.

use std::collections::BTreeSet;

use longarc_store::log::{Member, Subject, Value};
use longarc_text::{Annotated, Mark, Mention, Schema, normalised};

use crate::{corpus, sheet::passages};

/// `paper` has only what people marked.
pub fn decisions(paper: &Annotated, predictions: Vec<(Mark, f32)>, schema: &Schema) -> BTreeSet<(Subject, Value)> {
    let id = paper.document.hash();
    let right = corpus::marks_of(&paper.marks).map(|(mark, _)| (mark, Value::Accepted));
    let wrong = paper.rejected.iter().map(|mark| (mark.clone(), Value::Rejected));
    let mut said: BTreeSet<_> =
        right.chain(wrong).map(|(mark, value)| (Subject::Mark(id.clone(), mark), value)).collect();

    let passages = passages::from_coverage(paper, schema).into_iter();
    said.extend(passages.map(|(span, value)| (Subject::Passage(id.clone(), span), value)));
    let predicted = |(mark, score): (Mark, f32)| {
        (Subject::Predicted(id.clone(), mark), Value::Percent((100. * score).round() as u8))
    };
    said.extend(predictions.into_iter().map(predicted));

    // Mentions with one name are one entity anyway.
    let name = |mention: &Mention| {
        let groups = schema.entity(&mention.label).is_some_and(|label| label.groups);
        groups.then(|| (mention.label.clone(), normalised(paper.document.text().slice(mention.span))))
    };
    for group in paper.marks.groups.iter().filter(|group| group.len() > 1) {
        if group.iter().any(|mention| name(mention).is_none() || name(mention) != name(&group[0])) {
            let first = Value::SameAs(Member::Mention(group.iter().min().unwrap_or(&group[0]).clone()));
            said.extend(
                group.iter().map(|it| (Subject::Entity(id.clone(), Member::Mention(it.clone())), first.clone())),
            );
        }
    }
    said
}
