//! The labels of annotated files, and the project's labels that they become.

use std::collections::BTreeMap;

use longarc_text::{Annotated, LabelId, Mark, Mention, Schema};

use crate::{
    Error, Result,
    corpus::{self, plainly},
    wire::{Choices, LabelUse},
};

const EXAMPLES: usize = 3;
const EXAMPLE_LENGTH: usize = 40;

/// The entity labels and the relation labels, each with the commonest first.
pub fn uses<'a>(papers: impl Iterator<Item = &'a Annotated>, schema: &Schema) -> [Vec<LabelUse>; 2] {
    let mut uses = [BTreeMap::<LabelId, LabelUse>::new(), BTreeMap::new()];
    for paper in papers {
        let words = |mention: &Mention| {
            paper.document.text().slice(mention.span).chars().take(EXAMPLE_LENGTH).collect::<String>()
        };
        for mark in corpus::marks_of(&paper.marks).map(|(mark, _)| mark).chain(paper.rejected.iter().cloned()) {
            let (kind, label, example) = match mark {
                Mark::Mention(mention) => (0, mention.label.clone(), words(&mention)),
                Mark::Relation(arc) => (1, arc.label, format!("{} → {}", words(&arc.head), words(&arc.tail))),
            };
            let LabelUse { count, examples, .. } = uses[kind].entry(label.clone()).or_insert_with(|| LabelUse {
                proposed: proposed(&label, names(schema, kind == 1)),
                label,
                count: 0,
                examples: Vec::new(),
            });
            *count += 1;
            if examples.len() < EXAMPLES && !examples.contains(&example) {
                examples.push(example);
            }
        }
    }
    uses.map(|uses| {
        let mut uses: Vec<LabelUse> = uses.into_values().collect();
        uses.sort_by_key(|it| std::cmp::Reverse(it.count));
        uses
    })
}

fn names(schema: &Schema, of_relations: bool) -> Vec<(&LabelId, &str)> {
    match of_relations {
        true => schema.relations.iter().map(|label| (&label.id, label.name.as_str())).collect(),
        false => schema.entities.iter().map(|label| (&label.id, label.name.as_str())).collect(),
    }
}

fn proposed(label: &LabelId, known: Vec<(&LabelId, &str)>) -> LabelId {
    let plain = plainly(label.as_str());
    let same = known.iter().find(|(id, _)| *id == label);
    let alike =
        || known.iter().find(|(id, name)| !plain.is_empty() && [id.as_str(), name].map(plainly).contains(&plain));
    same.or_else(alike).map_or(label, |(id, _)| id).clone()
}

/// The choices, with the proposal for each label that they do not name. The user may name a label in any spelling.
pub fn completed(mut choices: Choices, [entities, relations]: [Vec<LabelUse>; 2], schema: &Schema) -> Result<Choices> {
    let is_used = |label: &&LabelId| entities.iter().chain(&relations).any(|it| it.label == **label);
    if let Some(label) = choices.entities.keys().chain(choices.relations.keys()).find(|label| !is_used(label)) {
        return Err(Error::refused(format!("No mark in these files has the label “{label}”, so none was imported.")));
    }
    for (chosen, uses, of_relations) in
        [(&mut choices.entities, entities, false), (&mut choices.relations, relations, true)]
    {
        for (from, to) in chosen.iter_mut() {
            to.iter_mut().filter(|to| *to != from).for_each(|to| *to = proposed(to, names(schema, of_relations)));
        }
        for LabelUse { label, proposed, .. } in uses {
            chosen.entry(label).or_insert(Some(proposed));
        }
    }
    Ok(choices)
}

pub fn apply_proposed(papers: &mut [Annotated], schema: &Schema) {
    let renaming = |uses: Vec<LabelUse>| uses.into_iter().map(|it| (it.label, Some(it.proposed))).collect();
    let [entities, relations] = uses(papers.iter(), schema).map(renaming);
    papers.iter_mut().for_each(|paper| corpus::relabel(paper, &entities, &relations));
}
