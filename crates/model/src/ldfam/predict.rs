//! From a document to its suggestions.

use std::{
    collections::{BTreeMap, HashSet},
    ops::{ControlFlow, Range},
};

use candle_core::Tensor;
use longarc_nn::{Dropout, Runs};
use longarc_text::{Document, Entities, Entity, LabelId, Level, Marks, Mention, Reason, Relation, Scored, Tree};
use rayon::prelude::*;

use super::{
    Model, graph,
    pairs::pairs,
    sentence::{Batch, Candidate, Sentence, runs_on, words_of},
};
use crate::{Encoder, Error, Result, device::batch_factor, fit::grouped};

/// The probabilities from which marks are suggested, chosen for F1 on held-out papers.
pub(super) const LEAST_MENTION: f32 = 0.35;
const LEAST_RELATION: f32 = 0.35;

/// Too small to matter even in a sum.
const NEGLIGIBLE_ODDS: f32 = 1e-3;

/// Stretches start short, so that the first suggestions come at once, and double up to the longest.
const FIRST_STRETCH_WORDS: usize = 128;
const STRETCH_WORDS: usize = 1024;

/// A stretch is read after this many sentences: the one that its relations reach into, and those that this one hears.
const CONTEXT: usize = 1 + graph::REACH;

/// New suggestions, and how far into the text they reach.
#[derive(Clone, Debug)]
pub struct Part {
    pub reached: usize,
    pub marks: Marks,
}

/// Gives the encoder's output for a range of a document's trees.
pub(super) trait Encode: Fn(Range<usize>) -> Result<Vec<Tensor>> + Sync {}

impl<F: Fn(Range<usize>) -> Result<Vec<Tensor>> + Sync> Encode for F {}

/// What one stretch of sentences holds.
struct Findings {
    mentions: Vec<Scored<Mention>>,
    guesses: Vec<Guess>,
}

/// A relation between two mentions.
struct Guess {
    relation: Relation,
    odds: f32,
    runner_up: Option<Scored<LabelId>>,
}

impl Model {
    pub fn predict(&self, encoder: &Encoder, document: &Document, trees: &[Tree]) -> Result<Marks> {
        self.predict_from(&self.encoding(encoder, document, trees)?, document, trees)
    }

    /// Hands over suggestions in the order of the text, as they are ready. Relations between entities need the whole
    /// text, and so come last.
    pub fn suggest(
        &self,
        encoder: &Encoder,
        document: &Document,
        trees: &[Tree],
        receive: &mut dyn FnMut(Part) -> ControlFlow<()>,
    ) -> Result<()> {
        self.read_through(&self.encoding(encoder, document, trees)?, document, trees, FIRST_STRETCH_WORDS, receive)
    }

    pub(super) fn predict_from(&self, encode: &impl Encode, document: &Document, trees: &[Tree]) -> Result<Marks> {
        let mut marks = Marks::default();
        self.read_through(encode, document, trees, STRETCH_WORDS, &mut |part| {
            marks.extend(part.marks);
            ControlFlow::Continue(())
        })?;
        Ok(marks)
    }

    fn encoding(&self, encoder: &Encoder, document: &Document, trees: &[Tree]) -> Result<impl Encode> {
        let encoder = self.adapt(encoder)?;
        Ok(move |stretch: Range<usize>| {
            encoder.recall(&trees[stretch].iter().map(|tree| words_of(document.text(), tree)).collect::<Vec<_>>())
        })
    }

    fn read_through(
        &self,
        encode: &impl Encode,
        document: &Document,
        trees: &[Tree],
        first_stretch: usize,
        receive: &mut dyn FnMut(Part) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut hand_over = |reached, marks| receive(Part { reached, marks }).continue_value().ok_or(Error::Cancelled);
        let (mut suggested, mut between_entities) = (HashSet::new(), Vec::new());
        // The Bi-GRU's states in this wave's sentences and their context, by the sentence's index.
        let mut sequences = BTreeMap::new();
        for wave in waves(trees, first_stretch, STRETCH_WORDS * batch_factor(self.network.transitions.device())) {
            sequences = sequences.split_off(&wave[0].start.saturating_sub(CONTEXT));
            let read = |stretch: &Range<usize>| {
                let batch = batch(document, trees, stretch.clone());
                let encoded = Tensor::cat(&encode(stretch.clone())?, 0)?;
                let states = self.network.sequences(&batch, &encoded, &mut Dropout::none())?;
                let of_sentence =
                    |(index, run): (_, Range<usize>)| Ok((index, states.narrow(0, run.start, run.len())?));
                stretch.clone().zip(batch.runs.iter()).map(of_sentence).collect()
            };
            sequences.extend(wave.par_iter().map(read).collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten());
            let find = |stretch: &Range<usize>| self.find(&sequences, document, trees, stretch.clone());
            let mut marks = Marks::default();
            for Findings { mentions, guesses } in wave.par_iter().map(find).collect::<Result<Vec<_>>>()? {
                suggested.extend(mentions.iter().map(|mention| mention.mark.clone()));
                marks.mentions.extend(mentions);
                // A sentence that two stretches share may round to other mentions in each.
                let is_joined =
                    |it: &Guess| suggested.contains(&it.relation.head) && suggested.contains(&it.relation.tail);
                let (now, last): (Vec<_>, Vec<_>) = guesses
                    .into_iter()
                    .filter(is_joined)
                    .partition(|guess| self.level(&guess.relation) == Level::Mention);
                marks.extend(self.pooled(now, |end| Entity::Alone(end.clone())));
                between_entities.extend(last);
            }
            hand_over(trees[wave[wave.len() - 1].end - 1].span().end, marks)?;
        }
        let entities = Entities::new(document.text(), self.schema(), &suggested);
        let labels = self.schema().relations.iter().filter(|label| label.level == Level::Entity);
        let (groups, entity_level) = (entities.groups(), labels.map(|label| label.id.clone()).collect());
        hand_over(
            document.text().len(),
            Marks { groups, entity_level, ..self.pooled(between_entities, |end| entities.of(end)) },
        )
    }

    fn level(&self, relation: &Relation) -> Level {
        self.schema().relation(&relation.label).map(|label| label.level).unwrap_or_default()
    }

    fn find(
        &self,
        sequences: &BTreeMap<usize, Tensor>,
        document: &Document,
        trees: &[Tree],
        stretch: Range<usize>,
    ) -> Result<Findings> {
        let context = stretch.start.min(CONTEXT);
        let read = stretch.start - context..stretch.end;
        let batch = batch(document, trees, read.clone());
        let sequences = Tensor::cat(&sequences.range(read).map(|(_, states)| states).collect::<Vec<_>>(), 0)?;
        let reading = self.network.read_sequences(&self.header, &batch, &sequences, &mut Dropout::none())?;
        let mut candidates = without_overlaps(self.network.candidates(&batch, &reading, LEAST_MENTION)?);
        candidates.retain(|candidate| candidate.sentence + 1 >= context);
        let mentions: Vec<_> = candidates.iter().map(|candidate| batch.mention(candidate, self.schema())).collect();
        let is_new = |index: usize| candidates[index].sentence >= context;

        let mut pairs = pairs(&batch, &candidates, self.schema());
        pairs.retain(|pair| is_new(pair.head) || is_new(pair.tail));
        let mut guesses = Vec::new();
        if !pairs.is_empty() {
            let scores = self.network.relate(&batch, &reading, &candidates, &pairs, &mut Dropout::none())?;
            for (pair, odds) in pairs.iter().zip(super::loss::odds(&scores)?.to_vec2::<f32>()?) {
                let id = |label: usize| self.schema().relations[label].id.clone();
                for &label in pair.relations.iter().filter(|&&label| odds[label] > NEGLIGIBLE_ODDS) {
                    let others = pair.relations.iter().copied().filter(|&other| other != label);
                    let runner_up = others.max_by(|&one, &other| odds[one].total_cmp(&odds[other]));
                    guesses.push(Guess {
                        relation: Relation {
                            head: mentions[pair.head].clone(),
                            tail: mentions[pair.tail].clone(),
                            label: id(label),
                        },
                        odds: odds[label],
                        runner_up: runner_up.map(|other| scored(id(other), odds[other])),
                    });
                }
            }
        }
        let scored = |(index, mark): (usize, Mention)| Scored { mark, score: Some(candidates[index].probability) };
        Ok(Findings {
            mentions: mentions.into_iter().enumerate().filter(|it| is_new(it.0)).map(scored).collect(),
            guesses,
        })
    }

    /// Sums the odds of the mention pairs behind each relation, which is log-sum-exp of their scores. A likely
    /// relation is drawn between its best pair.
    fn pooled(&self, mut guesses: Vec<Guess>, entity: impl Fn(&Mention) -> Entity) -> Marks {
        guesses.sort_by(|one, other| other.odds.total_cmp(&one.odds));
        let mut pools = BTreeMap::<_, Vec<_>>::new();
        for guess in guesses {
            let Relation { head, tail, label } = &guess.relation;
            pools.entry((entity(head), entity(tail), label.clone())).or_default().push(guess);
        }
        let mut marks = Marks::default();
        for mut pool in pools.into_values() {
            let odds = pool.iter().map(|guess| guess.odds).sum::<f32>();
            let Guess { relation, runner_up, .. } = pool.remove(0);
            if odds / (1. + odds) < LEAST_RELATION {
                continue;
            }
            marks.relations.push(scored(relation.clone(), odds));
            if runner_up.is_some() || !pool.is_empty() {
                let pairs = pool.into_iter().map(|guess| scored(guess.relation, guess.odds)).collect();
                marks.reasons.push(Reason { relation, runner_up, pairs });
            }
        }
        marks
    }
}

fn scored<T>(mark: T, odds: f32) -> Scored<T> {
    Scored { mark, score: Some(odds / (1. + odds)) }
}

fn batch<'a>(document: &'a Document, trees: &'a [Tree], sentences: Range<usize>) -> Batch<'a> {
    let continues = |index: usize| index > 0 && runs_on(document, trees[index - 1].span(), trees[index].span());
    let sentence = |index| Sentence { text: document.text(), tree: &trees[index], continues: continues(index) };
    Batch::new(sentences.map(sentence).collect())
}

/// Stretches of sentences, in sets that are read side by side and handed over together.
fn waves(trees: &[Tree], first: usize, longest: usize) -> Vec<Vec<Range<usize>>> {
    let (threads, mut left) = (rayon::current_num_threads(), trees.iter().map(|tree| tree.words.len()).sum::<usize>());
    let (mut waves, mut start, mut words) = (Vec::new(), 0, first);
    while start < trees.len() {
        let mut filled = 0;
        let wave = trees[start..].iter().take_while(|tree| {
            filled += tree.words.len();
            filled - tree.words.len() < words * threads
        });
        let share = words.min(left.div_ceil(threads).max(first / 2));
        let stretches = grouped(wave.map(|tree| tree.words.len()), share, |&length| length);
        left -= stretches.iter().flatten().sum::<usize>();
        let stretches = Runs::of_lengths(stretches.iter().map(Vec::len));
        waves.push(stretches.iter().map(|stretch| start + stretch.start..start + stretch.end).collect());
        (start, words) = (start + stretches.rows(), (2 * words).min(longest));
    }
    waves
}

/// Of overlapping mentions in one chain, the likelier stays. The result is in the order of the text.
fn without_overlaps(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let chain = |it: &Candidate| (it.sentence, it.label, it.is_inner);
    candidates.sort_by_key(|it| (chain(it), it.words.start));
    candidates.dedup_by(|next, last| {
        let overlaps = chain(next) == chain(last) && next.words.start < last.words.end;
        if overlaps && next.probability > last.probability {
            *last = next.clone();
        }
        overlaps
    });
    candidates.sort_by_key(Candidate::order);
    candidates
}
