//! MuLMS: its facts as they are, equipment and conditions from its own labels, and the model-labelled claims.

use std::sync::Arc;

use longarc_text::{Annotated, Block, BlockKind, Document, Entities, Mention, Span, Text};

use crate::{
    labels::{CLAIMS, schema},
    source::{Line, Rewritten, without},
};

/// Where MuLMS's annotators looked for properties, techniques and instruments.
fn measurements(facts: &Annotated) -> &[Span] {
    facts.coverage.narrowed().get(&"Property".into()).map_or(&[], Vec::as_slice)
}

pub fn paper(facts: &Annotated, mulms: &Line, claims: Option<&Line>) -> Annotated {
    let mut paper = Rewritten::new(facts);
    paper.document.marks = facts.marks.clone();
    let (annotated, measured) = (facts.coverage.annotated(), measurements(facts));
    paper.teach(&["Material", "Form", "Value", "has_form", "reaches"], annotated);
    paper.teach(&["Property", "Technique", "Equipment", "has_property", "has_value", "measured_by"], measured);
    for instrument in mulms.entities.iter().filter(|entity| entity.label == "INSTRUMENT") {
        paper.mark(instrument.span(), "Equipment");
    }
    add_conditions(&mut paper, mulms);
    if let Some(claims) = claims {
        add_claims(&mut paper, claims);
    }
    // MuLMS says nothing of a process's conditions.
    let processes = paper.document.marks.mentions().filter(|mention| mention.label.as_str() == "Process");
    let processes: Vec<_> = processes.map(|mention| mention.span).collect();
    paper.teach(&["under"], &without(annotated, &processes));
    paper.finish()
}

/// The paper again, with only the sentences that report a measurement or make a claim. They hold most relations.
pub fn rich_sentences(paper: &Annotated) -> Annotated {
    let claims: Vec<_> = paper.marks.relations().filter(|it| CLAIMS.contains(&it.label.as_str())).collect();
    let is_rich = |&sentence: &Span| {
        paper.coverage.covers(&"has_value".into(), sentence) || claims.iter().any(|it| sentence.contains(it.tail.span))
    };
    let (rich, others): (Vec<_>, Vec<_>) = paper.document.sentences().iter().copied().partition(is_rich);
    let is_kept = |mention: &Mention| rich.iter().any(|sentence| sentence.contains(mention.span));
    let mut again = Rewritten::new(paper);
    for (label, ranges) in paper.coverage.narrowed() {
        again.teach(&[label.as_str()], &without(ranges, &others));
    }
    again.document.marks = paper.marks.clone();
    again.document.marks.mentions.retain(|it| is_kept(&it.mark));
    again.document.marks.relations.retain(|it| is_kept(&it.mark.head) && is_kept(&it.mark.tail));
    again.finish()
}

/// Each value of a measurement stands under each value of its conditions. Two lists of one length pair off in order.
fn add_conditions(paper: &mut Rewritten, mulms: &Line) {
    let tails = |head: &str, label: &str| {
        let links = mulms.relations.iter().chain(&mulms.meta.implicit_relations);
        links.filter(|link| link.head == head && link.label == label).map(|link| link.tail.as_str()).collect::<Vec<_>>()
    };
    let values = |ids: Vec<&str>| {
        let values = ids.into_iter().filter_map(|id| mulms.entity(id)).filter(|entity| entity.label == "VALUE");
        let mut values: Vec<_> = values.map(|it| Mention { span: it.span(), label: "Value".into() }).collect();
        values.sort();
        values
    };
    for measurement in mulms.entities.iter().filter(|entity| entity.label == "MEASUREMENT") {
        let lists = |label| tails(&measurement.id, label).into_iter().map(|it| values(tails(it, "propertyValue")));
        let ambient = values(tails(&measurement.id, "conditionEnvironment"));
        for conditions in lists("conditionProperty").chain([ambient]) {
            for results in lists("measuresProperty") {
                for (place, result) in results.iter().enumerate() {
                    let own = if results.len() == conditions.len() { &conditions[place..=place] } else { &conditions };
                    own.iter().filter(|it| *it != result).for_each(|condition| paper.link(result, condition, "under"));
                }
            }
        }
    }
}

fn add_claims(paper: &mut Rewritten, claims: &Line) {
    paper.teach(&["Process", "Property", CLAIMS[0], CLAIMS[1]], &claims.annotated());
    for entity in &claims.entities {
        paper.mark(entity.span(), &entity.label);
    }
    for link in &claims.relations {
        if let [Some(head), Some(tail)] = [&link.head, &link.tail].map(|id| claims.entity(id)) {
            let [head, tail] = [head, tail].map(|end| paper.mark(end.span(), &end.label));
            paper.link(&head, &tail, &link.label);
        }
    }
}

/// A paper's labelled sentences alone, for scoring claims. A claim between two entities is drawn only once, and in the
/// whole paper that might be in a sentence that nobody labelled.
pub fn claims(facts: &Annotated, claims: &Line) -> anyhow::Result<Annotated> {
    let read = claims.annotated();
    let is_read = |span: Span| read.iter().any(|sentence| sentence.contains(span));
    let characters = facts.document.text().as_str().chars().enumerate();
    let text: String = characters.map(|(at, it)| if is_read(Span::new(at, at + 1)) { it } else { ' ' }).collect();
    // No relation reaches into or out of a caption.
    let blocks = read.iter().map(|&span| Block { span, kind: BlockKind::Caption }).collect();
    let document = Document::with_sentences(Text::new(text), blocks, read.clone(), Default::default())?;
    let mut paper = Rewritten::new(&Annotated::unmarked(facts.id.clone(), Arc::new(document)));
    let ends =
        facts.marks.mentions().filter(|it| ["Material", "Property"].contains(&it.label.as_str()) && is_read(it.span));
    paper.document.marks.mentions = ends.map(|mention| mention.clone().into()).collect();
    paper.teach(&["Material"], &read);
    add_claims(&mut paper, claims);
    let mut paper = paper.finish();
    paper.marks.groups = Entities::new(paper.document.text(), &schema(), paper.marks.mentions()).groups();
    Ok(paper)
}
