//! What an annotated file can be trusted to say.

use std::collections::{BTreeMap, HashSet};

use longarc_text::{Annotated, Coverage, LabelId, Mark, Marks, Mention, Relation, Schema, Scored};

use crate::sheet::ends_of;

/// Removes the marks that have a score, since they are a model's guesses. If there were any, it says so.
pub fn drop_suggestions(documents: &mut [Annotated]) -> Option<String> {
    documents.iter_mut().for_each(reopen_if_guessed);
    let dropped: usize = documents.iter_mut().map(|paper| take_suggestions(&mut paper.marks).len()).sum();
    (dropped > 0).then(|| format!("{dropped} marks have a score, so they are a model's suggestions, and were left out"))
}

/// Nobody finished a text in which guesses still stand, and taking them out must not make them wrong.
pub fn reopen_if_guessed(Annotated { marks, coverage, .. }: &mut Annotated) {
    let is_covered = |mark: &Mark| ends_of(mark).all(|end| coverage.covers(mark.label(), end.span));
    if marks_of(marks).any(|(mark, score)| score.is_some() && is_covered(&mark)) {
        *coverage = Coverage::default();
    }
}

/// Takes out the marks that have a score, but for the ends of a relation that has none.
pub fn take_suggestions(marks: &mut Marks) -> Vec<(Mark, f32)> {
    let decided = marks.relations.iter().filter(|scored| scored.score.is_none());
    let ends: HashSet<Mention> = decided.flat_map(|it| [&it.mark.head, &it.mark.tail]).cloned().collect();
    marks.mentions.iter_mut().filter(|scored| ends.contains(&scored.mark)).for_each(|scored| scored.score = None);
    let taken = marks_of(marks).filter_map(|(mark, score)| Some((mark, score?))).collect();
    marks.relations.retain(|scored| scored.score.is_none());
    retain_mentions(marks, |_, score| score.is_none());
    taken
}

/// The mentions and then the relations, with their scores.
pub fn marks_of(marks: &Marks) -> impl Iterator<Item = (Mark, Option<f32>)> {
    let mentions = marks.mentions.iter().map(|scored| (Mark::Mention(scored.mark.clone()), scored.score));
    mentions.chain(marks.relations.iter().map(|scored| (Mark::Relation(scored.mark.clone()), scored.score)))
}

/// What labels become. One that is not named stays, and one that becomes nothing goes with its marks.
pub type Renaming = BTreeMap<LabelId, Option<LabelId>>;

pub fn relabel(paper: &mut Annotated, entities: &Renaming, relations: &Renaming) {
    let renamed = |label: &LabelId, by: &Renaming| by.get(label).cloned().unwrap_or(Some(label.clone()));
    let mention = |it: &Mention| Some(Mention { span: it.span, label: renamed(&it.label, entities)? });
    let relation = |it: &Relation| {
        let relation =
            Relation { head: mention(&it.head)?, tail: mention(&it.tail)?, label: renamed(&it.label, relations)? };
        (relation.head != relation.tail || it.head == it.tail).then_some(relation)
    };
    let mark = |it: &Mark| match it {
        Mark::Mention(it) => mention(it).map(Mark::Mention),
        Mark::Relation(it) => relation(it).map(Mark::Relation),
    };

    let old = std::mem::take(&mut paper.marks);
    let mut all: Vec<_> = marks_of(&old).filter_map(|(it, score)| Some((mark(&it)?, score))).collect();
    // Where two become one, a decision outranks a suggestion.
    all.sort_by(|one, other| (&one.0, one.1.is_some()).cmp(&(&other.0, other.1.is_some())));
    all.dedup_by(|next, kept| next.0 == kept.0);
    for (mark, score) in all {
        match mark {
            Mark::Mention(mark) => paper.marks.mentions.push(Scored { mark, score }),
            Mark::Relation(mark) => paper.marks.relations.push(Scored { mark, score }),
        }
    }
    let mut grouped = HashSet::new();
    let mut group =
        |group: &Vec<Mention>| group.iter().filter_map(mention).filter(|it| grouped.insert(it.clone())).collect();
    paper.marks.groups = old.groups.iter().map(&mut group).collect();
    paper.marks.entity_level = old.entity_level.iter().filter_map(|label| renamed(label, relations)).collect();
    paper.rejected = paper.rejected.iter().filter_map(mark).collect();

    let mut coverage = Coverage::new(paper.coverage.annotated().to_vec());
    for (label, ranges) in paper.coverage.narrowed() {
        let by = if entities.contains_key(label) { entities } else { relations };
        if let Some(label) = renamed(label, by) {
            let is_agreed = coverage.narrowed().get(&label).is_none_or(|other| other == ranges);
            coverage.narrow(label, if is_agreed { ranges.clone() } else { Vec::new() });
        }
    }
    paper.coverage = coverage;
}

/// A label's name without its case, spaces and punctuation, in which tools differ.
pub fn plainly(name: &str) -> String {
    name.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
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
