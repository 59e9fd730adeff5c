//! What an annotated file can be trusted to say.

use std::collections::HashSet;

use longarc_text::{Annotated, Coverage, LabelId, Mark, Marks, Mention, Schema};

/// Removes the marks that have a score, since they are a model's guesses. If there were any, it says so.
pub fn drop_suggestions(documents: &mut [Annotated]) -> Option<String> {
    let mut dropped = 0;
    for Annotated { marks, coverage, .. } in documents {
        let mentions = marks.mentions.iter().filter(|scored| scored.score.is_some());
        let relations = marks.relations.iter().filter(|scored| scored.score.is_some());
        let is_covered = mentions.clone().any(|scored| coverage.covers(&scored.mark.label, scored.mark.span))
            || relations.clone().map(|scored| &scored.mark).any(|relation| {
                [&relation.head, &relation.tail].iter().all(|end| coverage.covers(&relation.label, end.span))
            });
        if is_covered {
            // Nobody finished a text in which guesses still stand, and dropping them must not make them wrong.
            *coverage = Coverage::default();
        }
        let before = marks.mentions.len() + marks.relations.len();
        marks.relations.retain(|scored| scored.score.is_none());
        let ends = marks.relations().flat_map(|relation| [&relation.head, &relation.tail]);
        let ends: HashSet<Mention> = ends.cloned().collect();
        retain_mentions(marks, |mention, score| score.is_none() || ends.contains(mention));
        dropped += before - marks.mentions.len() - marks.relations.len();
    }
    (dropped > 0).then(|| format!("{dropped} marks have a score, so they are a model's suggestions, and were left out"))
}

/// Keeps some mentions, with the relations and groups among them.
pub fn retain_mentions(marks: &mut Marks, keep: impl Fn(&Mention, Option<f32>) -> bool) {
    marks.mentions.retain(|scored| keep(&scored.mark, scored.score));
    let kept: HashSet<Mention> = marks.mentions().cloned().collect();
    marks.relations.retain(|scored| kept.contains(&scored.mark.head) && kept.contains(&scored.mark.tail));
    marks.groups.iter_mut().for_each(|group| group.retain(|mention| kept.contains(mention)));
    marks.groups.retain(|group| !group.is_empty());
}

/// Adds the labels that the documents use, in marks right or wrong.
pub fn extend_schema(schema: &mut Schema, documents: &[Annotated]) {
    for document in documents {
        let mut rejected = Marks::default();
        for mark in &document.rejected {
            match mark {
                Mark::Mention(mention) => rejected.mentions.push(mention.clone().into()),
                Mark::Relation(relation) => {
                    rejected.mentions.extend([&relation.head, &relation.tail].map(|end| end.clone().into()));
                    rejected.relations.push(relation.clone().into());
                }
            }
        }
        schema.extend_to(&document.marks);
        schema.extend_to(&rejected);
    }
}

/// The schema's labels that a file neither uses nor names in `annotated_for`.
pub fn unused_labels(file: &[Annotated], schema: &Schema) -> Vec<LabelId> {
    let mut used = Schema::default();
    extend_schema(&mut used, file);
    let named = file.iter().flat_map(|document| document.coverage.narrowed().keys());
    let used: HashSet<&LabelId> = used.ids().chain(named).collect();
    schema.ids().filter(|label| !used.contains(label)).cloned().collect()
}

/// A file that never uses a label was not annotated for it, so its silence is no "no".
pub fn uncover_unused_labels(file: &mut [Annotated], schema: &Schema) {
    for label in unused_labels(file, schema) {
        file.iter_mut().for_each(|document| document.coverage.narrow(label.clone(), Vec::new()));
    }
}
