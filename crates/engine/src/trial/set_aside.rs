//! Which finished text is set aside for good, so that there is always some that no model has trained on.

use std::collections::{BTreeMap, HashMap};

use longarc_text::{ContentHash, LabelId, Span};

use super::{Passage, Sample, ends, starts_in};
use crate::wire::TestSize;

/// At most one finished word in so many.
const SHARE: usize = 5;
/// More would narrow the intervals little, and slow every retraining.
const MOST_WORDS: usize = 20_000;
/// From so many papers with finished passages, whole papers are set aside: one paper's passages are too much alike.
const ENOUGH_PAPERS: usize = 10;

pub struct SetAside(pub BTreeMap<ContentHash, Vec<Span>>);

/// The finished part of a passage or of a paper.
struct Unit<'a> {
    sample: &'a Sample,
    span: Span,
    sentences: Vec<Span>,
    amount: Amount<'a>,
}

#[derive(Default)]
struct Amount<'a> {
    words: usize,
    /// Those that have a mark.
    passages: usize,
    marks: HashMap<&'a LabelId, usize>,
}

impl SetAside {
    pub fn holds(&self, paper: &ContentHash, sentence: Span) -> bool {
        self.0.get(paper).into_iter().flatten().any(|span| starts_in(sentence, *span))
    }

    /// What to set aside besides. `is_seen` says whether a model has already trained on a sentence.
    pub fn more(&self, papers: &[Sample], is_seen: impl Fn(&str) -> bool) -> Vec<(ContentHash, Span)> {
        let by_paper: Vec<Vec<Unit>> = papers.iter().map(Unit::passages).collect();
        let mut wholes: Vec<Unit> = by_paper.iter().filter_map(|passages| Unit::paper(passages)).collect();
        let mut passages: Vec<Unit> = by_paper.into_iter().flatten().collect();
        let all = Amount::of(&passages);
        let is_held = |unit: &mut Unit| self.holds(&unit.sample.paper, unit.sentences[0]);
        let mut held = Amount::of(&passages.extract_if(.., is_held).collect::<Vec<_>>());
        let is_fresh = |unit: &Unit| unit.sentences.iter().all(|sentence| !is_seen(unit.sample.quote(*sentence)));

        let has_enough_papers = wholes.len() >= ENOUGH_PAPERS;
        wholes
            .retain(|unit| has_enough_papers && !self.0.contains_key(&unit.sample.paper) && unit.is_mostly_finished());
        let mut chosen = Vec::new();
        for unit in shuffled(wholes) {
            if is_fresh(&unit) && held.admit(&unit.amount, &all) {
                passages.retain(|passage| passage.sample.paper != unit.sample.paper);
                chosen.push((unit.sample.paper.clone(), unit.span));
            }
        }
        for unit in shuffled(passages) {
            let needs_passages = !has_enough_papers || !held.size().is_enough();
            if needs_passages && is_fresh(&unit) && held.admit(&unit.amount, &all) {
                chosen.push((unit.sample.paper.clone(), unit.span));
            }
        }
        chosen
    }
}

/// In an order that looks random, and is the same for everyone.
fn shuffled(mut units: Vec<Unit>) -> Vec<Unit> {
    units.sort_by_cached_key(|unit| ContentHash::of(format!("{} {}", unit.sample.paper, unit.span.start)));
    units
}

impl<'a> Unit<'a> {
    fn passages(sample: &'a Sample) -> Vec<Self> {
        let mentions = sample.known.marks.mentions().map(|mention| (mention.span, &mention.label));
        let relations = sample.known.marks.relations().map(|relation| (relation.head.span, &relation.label));
        let mut marks: Vec<_> = mentions.chain(relations).collect();
        marks.sort();
        let unit = |Passage { span, sentences }| {
            let [first, last] = [span.start, span.end].map(|edge| marks.partition_point(|mark| mark.0.start < edge));
            let mut amount =
                Amount { words: sample.words(&sentences), passages: usize::from(first < last), marks: HashMap::new() };
            marks[first..last].iter().for_each(|(_, label)| *amount.marks.entry(label).or_default() += 1);
            Self { sample, span, sentences, amount }
        };
        sample.finished_passages().into_iter().map(unit).collect()
    }

    fn paper(passages: &[Self]) -> Option<Self> {
        let sample = passages.first()?.sample;
        let sentences = passages.iter().flat_map(|passage| &passage.sentences).copied().collect();
        Some(Self { sample, span: sample.known.document.text().whole(), sentences, amount: Amount::of(passages) })
    }

    /// Decisions outside finished passages test nothing, so setting many aside would waste them.
    fn is_mostly_finished(&self) -> bool {
        let rejected = self.sample.known.rejected.iter().filter(|mark| self.sample.is_finished(ends(mark)[0].span));
        (self.sample.decisions() - self.amount.size().marks - rejected.count()) * SHARE <= self.sample.decisions()
    }
}

impl<'a> Amount<'a> {
    fn of(units: &[Unit<'a>]) -> Self {
        let mut amount = Self::default();
        units.iter().for_each(|unit| amount.add(&unit.amount));
        amount
    }

    fn size(&self) -> TestSize {
        TestSize { passages: self.passages, marks: self.marks.values().sum() }
    }

    fn add(&mut self, more: &Self) {
        self.words += more.words;
        self.passages += more.passages;
        more.marks.iter().for_each(|(label, count)| *self.marks.entry(label).or_default() += count);
    }

    /// Adds more if it fits the share, and leaves at least half of each label's marks to learn from.
    fn admit(&mut self, more: &Self, all: &Self) -> bool {
        let fits = self.words + more.words <= (all.words / SHARE).min(MOST_WORDS)
            && more
                .marks
                .iter()
                .all(|(label, count)| 2 * (count + self.marks.get(label).unwrap_or(&0)) <= all.marks[label]);
        if fits {
            self.add(more);
        }
        fits
    }
}
