//! What everyday decisions in some papers do to the model on others. The user works in the test papers of
//! `mulms-facts`, since the base has trained on its train papers, and the scores are on its dev papers.

use anyhow::Result;
use longarc_text::{Annotated, Counts, LabelId, Scores};

use super::{
    Lab, f1, rows,
    user::{User, shuffled, suggestions},
};
use crate::row;

const DECISIONS: usize = 200;
/// A label of `mulms` that `mulms-facts` lacks, and how many marks the user adds with it.
const NEW_LABEL: &str = "CITE";
const NEW_MARKS: usize = 30;

pub fn scattered(lab: &Lab) -> Result<()> {
    let (own, dev) = (lab.papers("mulms-facts", "test")?, lab.papers("mulms-facts", "dev")?);
    let (suggested, before) = (suggestions(&lab.predict(lab.base, &own)?), lab.score(lab.base, &dev)?);
    let changes = lab.mean(|seed| {
        let mut user = User::new(&own.gold);
        user.review(&shuffled(suggested.clone(), seed), DECISIONS);
        Ok(change(&before, &lab.score(&lab.retrain(lab.base.schema(), &user.papers, seed)?, &dev)?))
    })?;
    rows("the base on `mulms-facts` dev", "F1", f1(&before));
    rows(&format!("after {DECISIONS} scattered decisions"), "change in F1", changes);
    Ok(())
}

pub fn accept_only(lab: &Lab) -> Result<()> {
    let (own, dev) = (lab.papers("mulms-facts", "test")?, lab.papers("mulms-facts", "dev")?);
    let (mut right, before) = (suggestions(&lab.predict(lab.base, &own)?), lab.score(lab.base, &dev)?);
    let judge = User::new(&own.gold);
    right.retain(|suggestion| judge.verdict(suggestion) == Some(true));
    let [entities, relations, entity_growth, relation_growth] = lab.mean(|seed| {
        let mut user = User::new(&own.gold);
        user.review(&shuffled(right.clone(), seed), DECISIONS);
        let after = lab.score(&lab.retrain(lab.base.schema(), &user.papers, seed)?, &dev)?;
        let growth = |of: fn(&Scores) -> Counts| {
            let [before, after] = [of(&before), of(&after)].map(|counts| (counts.hits + counts.false_alarms) as f64);
            after / before
        };
        let [entities, relations] = change(&before, &after);
        Ok([entities, relations, growth(Scores::all_entities), growth(Scores::all_relations)])
    })?;
    rows(&format!("after {DECISIONS} accepts and no reject"), "change in F1", [entities, relations]);
    rows("… its suggestions", "× the base's", [entity_growth, relation_growth]);
    Ok(())
}

pub fn new_label(lab: &Lab) -> Result<()> {
    let label = LabelId::from(NEW_LABEL);
    let with_label_alone = |split| {
        let mut gold = lab.unseen("mulms", split, usize::MAX)?;
        for Annotated { marks, .. } in &mut gold {
            marks.mentions.retain(|scored| scored.mark.label == label);
            marks.relations.clear();
        }
        anyhow::Ok(gold)
    };
    let (own, labelled, dev) =
        (with_label_alone("test")?, lab.parsed(with_label_alone("dev")?)?, lab.papers("mulms-facts", "dev")?);
    let (before, mut schema) = (lab.score(lab.base, &dev)?, lab.base.schema().clone());
    own.iter().for_each(|paper| schema.extend_to(&paper.marks));
    let [entities, relations, learned] = lab.mean(|seed| {
        let mut user = User::new(&own);
        user.review(&shuffled(suggestions(own.iter().map(|paper| &paper.marks)), seed), NEW_MARKS);
        let model = lab.retrain(&schema, &user.papers, seed)?;
        let [entities, relations] = change(&before, &lab.score(&model, &dev)?);
        Ok([entities, relations, f1(&lab.score(&model, &labelled)?)[0]])
    })?;
    rows(&format!("after {NEW_MARKS} marks of a new label, the others"), "change in F1", [entities, relations]);
    row(&format!("… the new label, `mulms`'s {NEW_LABEL}"), "F1", learned, None);
    Ok(())
}

fn change(before: &Scores, after: &Scores) -> [f64; 2] {
    [0, 1].map(|kind| f1(after)[kind] - f1(before)[kind])
}
