//! How far two people agree, on what each decided without seeing the other's decision.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use longarc_store::log::{Event, Log, Subject};
use longarc_text::{Annotated, ContentHash, Counts, LabelId, Marks, Schema, Scores, Span};

use crate::{
    Engine, Result, corpus,
    project::worker,
    sheet::Sheet,
    wire::{Agreed, Agreement},
};

/// The scores and the number of passages, for each two people.
type Tally = BTreeMap<[String; 2], (Scores, usize)>;

impl Engine {
    pub(super) async fn agreements(&self) -> Result<Vec<Agreement>> {
        let (mut tally, schema) = (Tally::new(), self.desk().await?.schema.clone());
        for id in self.0.store.shared_papers().await? {
            if self.desk().await?.shelf.get(&id).is_ok() {
                let (paper, events, schema) =
                    (self.0.store.paper(&id).await?, self.0.store.history(&id).await?, schema.clone());
                tally = worker::run(move |_| Ok(count_paper(tally, &id, &paper, &events, &schema))).await?;
            }
        }
        let agreement = |(people, (scores, passages)): (_, (Scores, _))| Agreement {
            people,
            passages,
            entities: rows(&scores.entities, |id| schema.entity(id).map(|label| label.name.clone())),
            relations: rows(&scores.relations, |id| schema.relation(id).map(|label| label.name.clone())),
        };
        Ok(tally.into_iter().map(agreement).collect())
    }
}

fn rows(counts: &BTreeMap<LabelId, Counts>, name: impl Fn(&LabelId) -> Option<String>) -> Vec<Agreed> {
    let labels = counts.iter().map(|(id, counts)| (name(id), *counts));
    let rows = [(None, counts.values().copied().sum::<Counts>())].into_iter().chain(labels);
    rows.map(|(label, counts)| Agreed { label, counts, f1: counts.f1() }).collect()
}

fn count_paper(mut tally: Tally, id: &ContentHash, paper: &Annotated, events: &[Event], schema: &Arc<Schema>) -> Tally {
    let author_of: HashMap<_, _> = events.iter().map(|event| (event.id, &event.author)).collect();
    // Settling a disagreement must not make two people look as if they had agreed.
    let is_answer = |event: &Event| event.supersedes.iter().any(|id| author_of.get(id) != Some(&&event.author));
    let finishers = events.iter().filter(|event| matches!(event.subject, Subject::Passage(..)));
    let people: BTreeSet<&String> = finishers.map(|event| &event.author).collect();
    let own_log = |person: &String| Log::new(events).ignoring(|event| event.author != *person || is_answer(event));
    let logs: Vec<(&String, Log)> = people.into_iter().map(|person| (person, own_log(person))).collect();

    let view = |own: &Log, other: &Log| {
        let mut state = own.state();
        // A mark that the other left out without seeing it has an event that says so. Any other they saw, and let be.
        state.retain(|subject, _| !matches!(subject, Subject::Mark(..)) || other.in_force(subject).next().is_some());
        state.retain(|subject, _| !matches!(subject, Subject::Predicted(..)));
        Sheet::new(id.clone(), paper.document.clone(), schema.clone(), state, &Marks::default()).annotated(paper)
    };
    for (index, (first, first_log)) in logs.iter().enumerate() {
        for (second, second_log) in &logs[index + 1..] {
            let [mut one, mut other] = [view(first_log, second_log), view(second_log, first_log)];
            let coverages = [one.coverage.clone(), other.coverage.clone()];
            let both_read = |label: &LabelId, span: Span| coverages.iter().all(|coverage| coverage.covers(label, span));
            for Annotated { marks, .. } in [&mut one, &mut other] {
                corpus::retain_mentions(marks, |mention, _| both_read(&mention.label, mention.span));
                marks
                    .relations
                    .retain(|it| [&it.mark.head, &it.mark.tail].iter().all(|end| both_read(&it.mark.label, end.span)));
            }
            let is_shared =
                |block: Span| coverages.iter().all(|it| !block.overlapped(it.annotated(), |range| *range).is_empty());
            let passages = paper.document.blocks().iter().filter(|block| is_shared(block.span)).count();
            if passages > 0 {
                let (scores, count) = tally.entry([(*first).clone(), (*second).clone()]).or_default();
                scores.add(&one, &other.marks);
                *count += passages;
            }
        }
    }
    tally
}
