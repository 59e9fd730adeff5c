//! One paper as its user sees it: the model's suggestions, overlaid with what the log says. There is no I/O here.
//!
//! A change costs as much as the marks that it touches, however many the paper has.

mod alike;
mod annotated;
mod background;
mod edits;
mod entities;
mod excerpts;
pub mod passages;
mod status;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    iter, mem,
    sync::Arc,
};

use longarc_store::{
    Count,
    log::{Member, State, Subject, Value},
};
use longarc_text::{
    ContentHash, Document, LabelId, Level, Mark, Marks, Mention, Reason, Relation, Schema, Span, words_between,
};

use self::passages::Passages;
use crate::{
    corpus::marks_of,
    labels,
    wire::{Changes, Note, Paper, ShownMark, Status},
};

pub struct Sheet {
    paper: ContentHash,
    document: Arc<Document>,
    schema: Arc<Schema>,
    /// These and the decisions keep the labels that they were made with.
    suggestions: HashMap<Mark, f32>,
    /// The suggestions that came in an imported file, which outlast every reading.
    predictions: HashMap<Mark, f32>,
    /// An earlier reading's suggestions, by where they end, until the new reading has passed them.
    outdated: BTreeSet<(usize, Mark)>,
    decisions: HashMap<Mark, Status>,
    /// The marks with absorbed labels, under the mark that they count as.
    absorbed: HashMap<Mark, BTreeSet<Mark>>,
    passages: Passages,
    reasons: HashMap<Mark, Reason>,
    /// The merges and splits of entities.
    links: HashMap<Member, Member>,
    notes: BTreeMap<Vec<Span>, String>,
    /// Every mark that was ever suggested, decided or shown, by the spans that it stands on.
    places: BTreeMap<Span, Place>,
    /// The length of the longest of those spans.
    longest: usize,
    /// The arcs among them that hold between entities, and those of them that a decision on another settles.
    between_entities: BTreeSet<Relation>,
    settled: HashSet<Relation>,
    /// Where `shown` may be out of date.
    touched: BTreeSet<Span>,
    touched_passages: BTreeSet<Span>,
    touched_notes: BTreeSet<Vec<Span>>,
    shown: BTreeMap<Mark, (Status, Option<f32>)>,
    /// Every label that a mark has had or counted as, with the suggestions that await a decision.
    labels: BTreeMap<LabelId, usize>,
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
            predictions: HashMap::new(),
            outdated: BTreeSet::new(),
            decisions: HashMap::new(),
            absorbed: HashMap::new(),
            passages: Passages::default(),
            reasons: HashMap::new(),
            links: HashMap::new(),
            notes: BTreeMap::new(),
            places: BTreeMap::new(),
            longest: 0,
            between_entities: BTreeSet::new(),
            settled: HashSet::new(),
            touched: BTreeSet::new(),
            touched_passages: BTreeSet::new(),
            touched_notes: BTreeSet::new(),
            shown: BTreeMap::new(),
            labels: BTreeMap::new(),
        };
        sheet.hear(log);
        sheet.suggest(suggestions, 0);
        sheet.touched_passages.clear();
        sheet.touched_notes.clear();
        sheet.refresh();
        sheet
    }

    pub fn paper(&self) -> &ContentHash {
        &self.paper
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    pub fn schema(&self) -> &Arc<Schema> {
        &self.schema
    }

    /// What the list of papers keeps of it, given the stamp on its suggestions and the revision of its decisions.
    pub fn count(&self, stamp: ContentHash, revision: i64) -> Count {
        let bearing = labels::bearing(&self.schema, |label| self.labels.contains_key(label));
        Count { stamp, revision, labels: self.labels.clone(), bearing }
    }

    pub fn as_paper(&self, title: String, revision: usize) -> Paper {
        Paper {
            id: self.paper.clone(),
            title,
            text: self.document.text().as_str().into(),
            blocks: self.document.blocks().to_vec(),
            sentences: self.document.sentences().to_vec(),
            lowered: self.document.lowered().to_vec(),
            marks: self.marks(),
            finished: self.finished(),
            notes: self.notes(),
            revision,
        }
    }

    pub fn marks(&self) -> Vec<ShownMark> {
        self.shown.iter().map(|(mark, look)| self.described(mark, *look)).collect()
    }

    /// The marks that await a decision. An arc that is in conflict only through an end is settled with that end.
    pub fn open(&self) -> impl Iterator<Item = ShownMark> {
        let is_open = |mark: &Mark, status| match (status, mark) {
            (Status::Conflict, Mark::Relation(_)) => {
                self.decision(mark) == Some(status) || ends_of(mark).all(|end| self.mention_status(end) != Some(status))
            }
            _ => matches!(status, Status::Suggested | Status::Conflict),
        };
        let open = self.shown.iter().filter(move |(mark, (status, _))| is_open(mark, *status));
        open.map(|(mark, look)| self.described(mark, *look))
    }

    pub fn notes(&self) -> Vec<Note> {
        self.notes.keys().map(|spans| self.note(spans.clone())).collect()
    }

    fn note(&self, spans: Vec<Span>) -> Note {
        Note { text: self.notes.get(&spans).cloned().unwrap_or_default(), spans }
    }

    pub fn finished(&self) -> Vec<Span> {
        self.passages.finished().collect()
    }

    pub fn set_schema(&mut self, schema: Arc<Schema>) {
        if schema != self.schema {
            self.schema = schema;
            self.touched.extend(self.places.keys());
            self.absorbed.clear();
            self.between_entities.clear();
            self.settled.clear();
            let known: Vec<Mark> =
                self.decisions.keys().chain(self.suggestions.keys()).chain(self.predictions.keys()).cloned().collect();
            known.iter().for_each(|mark| self.place(mark));
        }
    }

    /// Takes in what the log now says about some subjects.
    pub fn hear(&mut self, log: State) {
        for (subject, live) in log {
            match subject {
                Subject::Mark(_, mark) => {
                    self.place(&mark);
                    if let Mark::Mention(mention) = &mark {
                        // The arcs of the mentions that it overlaps may pass to it, or back.
                        let around: Vec<Span> = self.overlapping(mention.span).map(|(span, _)| *span).collect();
                        self.touched.extend(around);
                    }
                    match live.as_slice() {
                        [] => self.decisions.remove(&mark),
                        [Value::Accepted] => self.decisions.insert(mark, Status::Accepted),
                        [Value::Rejected] => self.decisions.insert(mark, Status::Rejected),
                        _ => self.decisions.insert(mark, Status::Conflict),
                    };
                }
                Subject::Predicted(_, mark) => {
                    self.place(&mark);
                    match live.last() {
                        Some(Value::Percent(score)) => self.predictions.insert(mark, f32::from(*score) / 100.),
                        _ => self.predictions.remove(&mark),
                    };
                }
                Subject::Passage(_, passage) => {
                    self.passages.set(passage, live);
                    self.touched.extend(self.spans_in(passage));
                    self.touched_passages.insert(passage);
                }
                Subject::Entity(_, member) => {
                    // Where live values conflict the first stands, so that everyone sees the same.
                    match live.into_iter().next() {
                        Some(Value::SameAs(other)) => self.links.insert(member, other),
                        _ => self.links.remove(&member),
                    };
                    // Any one arc between entities has them all looked at again.
                    self.touched.extend(self.between_entities.first().map(|arc| arc.head.span));
                }
                Subject::Note(_, spans) => {
                    // Two people's notes on one place are both shown.
                    let texts =
                        live.into_iter().filter_map(|it| if let Value::Note(text) = it { Some(text) } else { None });
                    match texts.reduce(|all, text| format!("{all}\n\n{text}")) {
                        Some(text) => self.notes.insert(spans.clone(), text),
                        None => self.notes.remove(&spans),
                    };
                    self.touched_notes.insert(spans);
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
        for (mark, score) in marks_of(marks).filter_map(|(mark, score)| Some((mark, score?))) {
            if self.suggestions.insert(mark.clone(), score) != Some(score) {
                self.place(&mark);
            }
            self.reasons.remove(&mark);
            self.outdated.remove(&(end_of(&mark), mark));
        }
        while self.outdated.first().is_some_and(|(end, _)| *end <= reached)
            && let Some((_, mark)) = self.outdated.pop_first()
        {
            self.suggestions.remove(&mark);
            self.reasons.remove(&mark);
            self.place(&mark);
        }
        self.reasons.extend(marks.reasons.iter().map(|it| (Mark::Relation(it.relation.clone()), it.clone())));
    }

    /// What is shown differently since the last call.
    pub fn changes(&mut self, revision: usize) -> Changes {
        let (kept, removed): (Vec<_>, _) = self.refresh().into_iter().partition(|mark| self.shown.contains_key(mark));
        let marks = kept.iter().filter_map(|mark| self.shown_mark(mark)).collect();
        let passages = mem::take(&mut self.touched_passages).into_iter();
        let (finished, reopened) = passages.partition(|passage| self.passages.is_finished(*passage));
        let notes = mem::take(&mut self.touched_notes).into_iter().map(|spans| self.note(spans)).collect();
        Changes { paper: self.paper.clone(), revision, marks, removed, finished, reopened, notes }
    }

    /// Brings `shown` up to date, and returns the marks that changed in it.
    fn refresh(&mut self) -> Vec<Mark> {
        let touched = mem::take(&mut self.touched);
        let marks = touched.into_iter().flat_map(|span| self.marks_at(span));
        let (mut mentions, mut arcs): (Vec<_>, Vec<_>) = marks.partition(|mark| matches!(mark, Mark::Mention(_)));
        self.look_again(&mut mentions);
        if arcs.iter().any(|mark| matches!(mark, Mark::Relation(arc) if self.is_between_entities(arc))) {
            let settled = self.arcs_between_decided_entities();
            arcs.extend(settled.symmetric_difference(&self.settled).cloned().map(Mark::Relation));
            self.settled = settled;
        }
        self.look_again(&mut arcs);
        mentions.append(&mut arcs);
        mentions
    }

    /// Keeps the marks that are now shown differently.
    fn look_again(&mut self, marks: &mut Vec<Mark>) {
        marks.sort_unstable();
        marks.dedup();
        let is_open = |look: Option<(Status, _)>| usize::from(matches!(look, Some((Status::Suggested, _))));
        marks.retain(|mark| {
            let now = self.status(mark).map(|status| (status, self.score(mark)));
            let before = match now {
                Some(look) => self.shown.insert(mark.clone(), look),
                None => self.shown.remove(mark),
            };
            if matches!((before, now, mark), (None, Some((Status::Suggested, _)), Mark::Relation(_))) {
                // It may be an inherited arc, which must be found again when it is to go.
                self.file(mark);
            }
            if is_open(now) != is_open(before) {
                let open = self.labels.entry(mark.label().clone()).or_default();
                *open = *open + is_open(now) - is_open(before);
            }
            now != before
        });
    }

    fn place(&mut self, mark: &Mark) {
        let current = self.schema.current(mark);
        self.file(&current);
        self.touched.extend(ends_of(mark).map(|end| end.span));
        for label in ends_of(mark).map(|end| &end.label).chain([mark.label()]) {
            self.labels.entry(label.clone()).or_default();
        }
        if current != *mark {
            self.absorbed.entry(current).or_default().insert(mark.clone());
        }
    }

    fn file(&mut self, mark: &Mark) {
        for end in ends_of(mark) {
            let place = self.places.entry(end.span).or_default();
            place.labels.insert(end.label.clone());
            if let Mark::Relation(arc) = mark {
                place.arcs.insert(arc.clone());
            }
            self.longest = self.longest.max(end.span.len());
        }
        if let Mark::Relation(arc) = mark
            && self.is_between_entities(arc)
        {
            self.between_entities.insert(arc.clone());
        }
    }

    fn is_between_entities(&self, arc: &Relation) -> bool {
        self.schema.level(&arc.label) == Level::Entity
    }

    /// A mark, and those with absorbed labels that count as it.
    pub fn forms_of<'a>(&'a self, mark: &'a Mark) -> impl Iterator<Item = &'a Mark> {
        iter::once(mark).chain(self.absorbed.get(mark).into_iter().flatten())
    }

    /// The spans with marks that start in a passage.
    fn spans_in(&self, passage: Span) -> Vec<Span> {
        let starts = Span::new(passage.start, 0)..Span::new(passage.end.max(passage.start), 0);
        self.places.range(starts).map(|(span, _)| *span).collect()
    }

    fn overlapping(&self, span: Span) -> impl Iterator<Item = (&Span, &Place)> {
        let starts = Span::new(span.start.saturating_sub(self.longest), 0)..Span::new(span.end.max(span.start), 0);
        self.places.range(starts).filter(move |(other, _)| other.overlaps(span))
    }

    fn mentions_over(&self, span: Span) -> impl Iterator<Item = Mention> {
        self.overlapping(span).flat_map(|(&span, place)| place.mentions(span))
    }

    /// Every mark that could be shown on a span, and the arcs that others inherit from it.
    fn marks_at(&self, span: Span) -> impl Iterator<Item = Mark> {
        self.places.get(&span).into_iter().flat_map(move |place| {
            let arcs = place.arcs.iter().flat_map(|arc| self.with_heirs(arc));
            place.mentions(span).map(Mark::Mention).chain(arcs.map(Mark::Relation))
        })
    }

    pub fn shown_mark(&self, mark: &Mark) -> Option<ShownMark> {
        self.shown.get(mark).map(|look| self.described(mark, *look))
    }

    fn described(&self, mark: &Mark, (status, score): (Status, Option<f32>)) -> ShownMark {
        let distance = match mark {
            Mark::Mention(_) => None,
            Mark::Relation(arc) => Some(words_between(self.document.text(), arc.head.span, arc.tail.span)),
        };
        ShownMark { mark: mark.clone(), status, score, distance }
    }
}

impl Place {
    fn mentions(&self, span: Span) -> impl Iterator<Item = Mention> {
        self.labels.iter().map(move |label| Mention { span, label: label.clone() })
    }
}

/// A mention itself, or a relation's head and tail.
pub fn ends_of(mark: &Mark) -> impl Iterator<Item = &Mention> {
    match mark {
        Mark::Mention(mention) => [Some(mention), None],
        Mark::Relation(relation) => [Some(&relation.head), Some(&relation.tail)],
    }
    .into_iter()
    .flatten()
}

fn end_of(mark: &Mark) -> usize {
    ends_of(mark).map(|end| end.span.end).fold(0, usize::max)
}
