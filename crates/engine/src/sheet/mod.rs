//! One paper as its user sees it: the model's suggestions, overlaid with what the log says. There is no I/O here.
//!
//! A change costs as much as the marks that it touches, however many the paper has.

mod annotated;
mod edits;
pub mod passages;
mod status;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    mem,
    sync::Arc,
};

use longarc_store::log::{State, Subject, Value};
use longarc_text::{ContentHash, Document, LabelId, Mark, Marks, Mention, Relation, Schema, Span, words_between};

use self::passages::Passages;
use crate::wire::{Changes, ShownMark, Status};

pub struct Sheet {
    paper: ContentHash,
    document: Arc<Document>,
    schema: Arc<Schema>,
    suggestions: HashMap<Mark, f32>,
    /// An earlier reading's suggestions, by where they end, until the new reading has passed them.
    outdated: BTreeSet<(usize, Mark)>,
    decisions: HashMap<Mark, Status>,
    passages: Passages,
    /// Every mark that was ever suggested or decided, by the spans that it stands on.
    places: BTreeMap<Span, Place>,
    /// Where `shown` may be out of date.
    touched: BTreeSet<Span>,
    touched_passages: BTreeSet<Span>,
    shown: BTreeMap<Mark, (Status, Option<f32>)>,
    suggested: usize,
}

#[derive(Default)]
struct Place {
    labels: BTreeSet<LabelId>,
    arcs: BTreeSet<Relation>,
}

impl Sheet {
    pub fn new(
        paper: ContentHash,
        document: Arc<Document>,
        schema: Arc<Schema>,
        log: State,
        suggestions: &Marks,
    ) -> Self {
        let mut sheet = Self {
            paper,
            document,
            schema,
            suggestions: HashMap::new(),
            outdated: BTreeSet::new(),
            decisions: HashMap::new(),
            passages: Passages::default(),
            places: BTreeMap::new(),
            touched: BTreeSet::new(),
            touched_passages: BTreeSet::new(),
            shown: BTreeMap::new(),
            suggested: 0,
        };
        sheet.hear(log);
        sheet.suggest(suggestions, 0);
        sheet.touched_passages.clear();
        sheet.refresh();
        sheet
    }

    pub fn paper(&self) -> &ContentHash {
        &self.paper
    }

    /// The number of suggestions that await a decision.
    pub fn suggested(&self) -> usize {
        self.suggested
    }

    pub fn marks(&self) -> Vec<ShownMark> {
        self.shown.keys().filter_map(|mark| self.shown_mark(mark)).collect()
    }

    pub fn finished(&self) -> Vec<Span> {
        self.passages.finished().collect()
    }

    pub fn set_schema(&mut self, schema: Arc<Schema>) {
        if schema != self.schema {
            self.schema = schema;
            self.touched.extend(self.places.keys());
        }
    }

    /// Takes in what the log now says about some subjects.
    pub fn hear(&mut self, log: State) {
        for (subject, live) in log {
            match subject {
                Subject::Mark(_, mark) => {
                    self.place(&mark);
                    match live.as_slice() {
                        [] => self.decisions.remove(&mark),
                        [Value::Accepted] => self.decisions.insert(mark, Status::Accepted),
                        [Value::Rejected] => self.decisions.insert(mark, Status::Rejected),
                        _ => self.decisions.insert(mark, Status::Conflict),
                    };
                }
                Subject::Passage(_, passage) => {
                    self.passages.set(passage, live);
                    self.touched.extend(self.spans_in(passage));
                    self.touched_passages.insert(passage);
                }
                _ => {}
            }
        }
    }

    /// From now on, [`Self::suggest`] replaces the present suggestions.
    pub fn begin_reading(&mut self) {
        self.outdated = self.suggestions.keys().map(|mark| (end_of(mark), mark.clone())).collect();
    }

    /// Adds suggestions, and drops the outdated ones that end by `reached`.
    pub fn suggest(&mut self, marks: &Marks, reached: usize) {
        let mentions = marks.mentions.iter().map(|scored| (Mark::Mention(scored.mark.clone()), scored.score));
        let relations = marks.relations.iter().map(|scored| (Mark::Relation(scored.mark.clone()), scored.score));
        for (mark, score) in mentions.chain(relations).filter_map(|(mark, score)| Some((mark, score?))) {
            if self.suggestions.insert(mark.clone(), score) != Some(score) {
                self.place(&mark);
            }
            self.outdated.remove(&(end_of(&mark), mark));
        }
        while self.outdated.first().is_some_and(|(end, _)| *end <= reached)
            && let Some((_, mark)) = self.outdated.pop_first()
        {
            self.suggestions.remove(&mark);
            self.place(&mark);
        }
    }

    /// What is shown differently since the last call.
    pub fn changes(&mut self, revision: usize) -> Changes {
        let (kept, removed): (Vec<_>, _) = self.refresh().into_iter().partition(|mark| self.shown.contains_key(mark));
        let marks = kept.iter().filter_map(|mark| self.shown_mark(mark)).collect();
        let passages = mem::take(&mut self.touched_passages).into_iter();
        let (finished, reopened) = passages.partition(|passage| self.passages.is_finished(*passage));
        Changes { paper: self.paper.clone(), revision, marks, removed, finished, reopened }
    }

    /// Brings `shown` up to date, and returns the marks that changed in it.
    fn refresh(&mut self) -> Vec<Mark> {
        let touched = mem::take(&mut self.touched);
        let marks: BTreeSet<Mark> = touched.into_iter().flat_map(|span| self.marks_at(span)).collect();
        let is_open = |look: Option<(Status, _)>| usize::from(matches!(look, Some((Status::Suggested, _))));
        let mut changed = Vec::new();
        for mark in marks {
            let now = self.status(&mark).map(|status| (status, self.score(&mark)));
            let before = match now {
                Some(look) => self.shown.insert(mark.clone(), look),
                None => self.shown.remove(&mark),
            };
            self.suggested = self.suggested + is_open(now) - is_open(before);
            if now != before {
                changed.push(mark);
            }
        }
        changed
    }

    fn place(&mut self, mark: &Mark) {
        for end in ends_of(mark) {
            let place = self.places.entry(end.span).or_default();
            place.labels.insert(end.label.clone());
            if let Mark::Relation(relation) = mark {
                place.arcs.insert(relation.clone());
            }
            self.touched.insert(end.span);
        }
    }

    /// The spans with marks that start in a passage.
    fn spans_in(&self, passage: Span) -> Vec<Span> {
        let starts = Span::new(passage.start, 0)..Span::new(passage.end.max(passage.start), 0);
        self.places.range(starts).map(|(span, _)| *span).collect()
    }

    fn mentions_at(&self, span: Span) -> impl Iterator<Item = Mention> {
        let labels = self.places.get(&span).into_iter().flat_map(|place| &place.labels);
        labels.map(move |label| Mention { span, label: label.clone() })
    }

    /// Every mark that could be shown on a span. That includes each arc with its ends relabelled.
    fn marks_at(&self, span: Span) -> Vec<Mark> {
        let arcs = self.places.get(&span).into_iter().flat_map(|place| &place.arcs);
        let arcs: BTreeSet<Relation> = arcs.flat_map(|arc| self.variants(arc)).collect();
        self.mentions_at(span).map(Mark::Mention).chain(arcs.into_iter().map(Mark::Relation)).collect()
    }

    /// The arc with every label that its ends' spans have had.
    fn variants(&self, arc: &Relation) -> impl Iterator<Item = Relation> {
        self.mentions_at(arc.head.span).flat_map(move |head| {
            let tails = self.mentions_at(arc.tail.span);
            tails.map(move |tail| Relation { head: head.clone(), tail, label: arc.label.clone() })
        })
    }

    fn shown_mark(&self, mark: &Mark) -> Option<ShownMark> {
        let &(status, score) = self.shown.get(mark)?;
        let distance = match mark {
            Mark::Mention(_) => None,
            Mark::Relation(arc) => Some(words_between(self.document.text(), arc.head.span, arc.tail.span)),
        };
        Some(ShownMark { mark: mark.clone(), status, score, distance })
    }
}

/// A mention itself, or a relation's head and tail.
fn ends_of(mark: &Mark) -> impl Iterator<Item = &Mention> {
    match mark {
        Mark::Mention(mention) => [Some(mention), None],
        Mark::Relation(relation) => [Some(&relation.head), Some(&relation.tail)],
    }
    .into_iter()
    .flatten()
}

fn label_of(mark: &Mark) -> &LabelId {
    match mark {
        Mark::Mention(Mention { label, .. }) | Mark::Relation(Relation { label, .. }) => label,
    }
}

fn end_of(mark: &Mark) -> usize {
    ends_of(mark).map(|end| end.span.end).fold(0, usize::max)
}
