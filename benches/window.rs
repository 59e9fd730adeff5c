//! What a user spends in the window: time, and actions.

use std::{collections::HashSet, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use longarc_text::{Annotated, LabelId, Marks, Mention, Relation};

use crate::{data::Data, row};

/// The rows come from a script that drives the real window, as `npm test` last built it.
pub fn timings() -> Result<()> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../benches/window.js");
    let status = Command::new("node").arg(script).status().context("the window's benchmark needs Node")?;
    ensure!(status.success(), "the window's benchmark failed: it needs the app and the tools of `npm test`");
    Ok(())
}

/// A drag over the words, and the label's key.
const MARKING: usize = 2;
/// A drag from one entity to the other.
const RELATING: usize = 1;

/// The actions that lead to the gold marks, by hand and from the starter's suggestions.
pub fn actions(data: &Data) -> Result<()> {
    let papers = data.split("mulms-facts", "test")?;
    let (mut by_hand, mut on_cards, mut on_missed) = (0, 0, 0);
    for paper in &papers {
        let suggested = data.starter.predict(&data.encoder, &paper.document, &data.parser.parse(&paper.document)?)?;
        by_hand += reviewing(paper, &Marks::default()).1;
        let (cards, missed) = reviewing(paper, &suggested);
        (on_cards, on_missed) = (on_cards + cards, on_missed + missed);
    }
    row("Marking `mulms-facts` test by hand", "actions", by_hand as f64, None);
    row("… deciding the starter's cards instead", "actions", on_cards as f64, None);
    row("… and then marking what it missed", "actions", on_missed as f64, None);
    Ok(())
}

/// The keys on the cards, relations first, and the actions for what they lack. Only labels that were looked for count.
fn reviewing(gold: &Annotated, suggested: &Marks) -> (usize, usize) {
    let mentions: HashSet<&Mention> = gold.marks.mentions().collect();
    let relations: HashSet<&Relation> = gold.marks.relations().collect();
    let is_asked = |label: &LabelId, end: &Mention| gold.coverage.covers(label, end.span);
    let (mut keys, mut decided) = (0, HashSet::new());
    for relation in suggested.relations() {
        let ends = [&relation.head, &relation.tail];
        let wrong: Vec<&Mention> = ends.into_iter().filter(|end| !mentions.contains(end)).collect();
        let is_dealt = ends.iter().all(|end| is_asked(&relation.label, end) && is_asked(&end.label, end));
        if !is_dealt || wrong.iter().any(|end| decided.contains(end)) {
            continue;
        }
        keys += 1;
        if relations.contains(relation) {
            decided.extend(ends);
        } else if let Some(&end) = wrong.first() {
            // An arrow key before the X rejects the end, and all its arcs with it.
            keys += 1;
            decided.insert(end);
        }
    }
    keys += suggested.mentions().filter(|it| is_asked(&it.label, it) && !decided.contains(it)).count();
    let missed_mentions = mentions.difference(&suggested.mentions().collect()).count();
    let missed_relations = relations.difference(&suggested.relations().collect()).count();
    (keys, missed_mentions * MARKING + missed_relations * RELATING)
}
