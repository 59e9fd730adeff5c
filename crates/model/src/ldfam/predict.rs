//! From a document to its suggestions.

use std::{
    collections::{BTreeMap, HashSet},
    ops::{ControlFlow, Range},
};

use candle_core::Tensor;
use longarc_nn::{Dropout, Runs};
use longarc_text::{Document, Level, Marks, Mention, Relation, Scored, Tree};
use rayon::prelude::*;

use super::{
    Model,
    entities::Entity,
    pairs::pairs,
    sentence::{self, Batch, Candidate, Sentence, runs_on},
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
    /// Pairs of mentions, each with the odds of its relation.
    odds: Vec<(Relation, f32)>,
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
        self.check_encoder(encoder)?;
        Ok(|stretch: Range<usize>| sentence::encode(encoder, trees[stretch].iter().map(|tree| (document.text(), tree))))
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
        for wave in waves(trees, first_stretch, STRETCH_WORDS * batch_factor(self.network.transitions.device())) {
            let find = |stretch: &Range<usize>| self.find(encode, document, trees, stretch.clone());
            let mut marks = Marks::default();
            for Findings { mentions, odds } in wave.par_iter().map(find).collect::<Result<Vec<_>>>()? {
                suggested.extend(mentions.iter().map(|mention| mention.mark.clone()));
                marks.mentions.extend(mentions);
                // A sentence that two stretches share may round to other mentions in each.
                let joined =
                    odds.into_iter().filter(|(it, _)| suggested.contains(&it.head) && suggested.contains(&it.tail));
                let (now, last): (Vec<_>, Vec<_>) =
                    joined.partition(|(relation, _)| self.level(relation) == Level::Mention);
                marks.relations.extend(self.pooled(document, now));
                between_entities.extend(last);
            }
            hand_over(trees[wave[wave.len() - 1].end - 1].span().end, marks)?;
        }
        let mut marks = Marks { relations: self.pooled(document, between_entities), ..Marks::default() };
        let labels = self.schema().relations.iter().filter(|label| label.level == Level::Entity);
        marks.entity_level = labels.map(|label| label.id.clone()).collect();
        if !marks.entity_level.is_empty() {
            marks.groups = self.groups(document, suggested);
        }
        hand_over(document.text().len(), marks)
    }

    fn level(&self, relation: &Relation) -> Level {
        self.schema().relation(&relation.label).map(|label| label.level).unwrap_or_default()
    }

    /// The sentence before the stretch is read again, for the relations that reach back into it.
    fn find(
        &self,
        encode: &impl Encode,
        document: &Document,
        trees: &[Tree],
        stretch: Range<usize>,
    ) -> Result<Findings> {
        let continues = |index: usize| index > 0 && runs_on(document, trees[index - 1].span(), trees[index].span());
        let context = usize::from(continues(stretch.start));
        let read = stretch.start - context..stretch.end;
        let sentence = |index| Sentence { text: document.text(), tree: &trees[index], continues: continues(index) };
        let batch = Batch::new(read.clone().map(sentence).collect(), Tensor::cat(&encode(read)?, 0)?);
        let reading = self.network.read(&self.header, &batch, &mut Dropout::none())?;
        let candidates = without_overlaps(self.network.candidates(&batch, &reading, LEAST_MENTION)?);
        let mentions: Vec<_> = candidates.iter().map(|candidate| batch.mention(candidate, self.schema())).collect();
        let is_new = |index: usize| candidates[index].sentence >= context;

        let mut pairs = pairs(&batch, &candidates, self.schema());
        pairs.retain(|pair| is_new(pair.head) || is_new(pair.tail));
        let mut odds = Vec::new();
        if !pairs.is_empty() {
            let scores = self.network.relate(&batch, &reading, &candidates, &pairs, &mut Dropout::none())?;
            for (pair, scores) in pairs.iter().zip(super::loss::odds(&scores)?.to_vec2::<f32>()?) {
                for &label in pair.relations.iter().filter(|&&label| scores[label] > NEGLIGIBLE_ODDS) {
                    let (head, tail) = (mentions[pair.head].clone(), mentions[pair.tail].clone());
                    odds.push((
                        Relation { head, tail, label: self.schema().relations[label].id.clone() },
                        scores[label],
                    ));
                }
            }
        }
        let scored = |(index, mark): (usize, Mention)| Scored { mark, score: Some(candidates[index].probability) };
        Ok(Findings {
            mentions: mentions.into_iter().enumerate().filter(|it| is_new(it.0)).map(scored).collect(),
            odds,
        })
    }

    /// Sums the odds of the mention pairs behind each relation, which is log-sum-exp of their scores. A likely
    /// relation is drawn between its best pair.
    fn pooled(&self, document: &Document, mut odds: Vec<(Relation, f32)>) -> Vec<Scored<Relation>> {
        odds.sort_by(|one, other| other.1.total_cmp(&one.1));
        let mut pools = BTreeMap::new();
        for (relation, odds) in odds {
            let entity = |end| Entity::of(end, self.level(&relation), document.text(), self.schema());
            let key = (entity(&relation.head), entity(&relation.tail), relation.label.clone());
            pools.entry(key).or_insert((relation, 0.)).1 += odds;
        }
        let likely = pools
            .into_values()
            .map(|(relation, odds)| (relation, odds / (1. + odds)))
            .filter(|it| it.1 >= LEAST_RELATION);
        likely.map(|(mark, probability)| Scored { mark, score: Some(probability) }).collect()
    }

    fn groups(&self, document: &Document, mentions: HashSet<Mention>) -> Vec<Vec<Mention>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for mention in mentions {
            groups
                .entry(Entity::of(&mention, Level::Entity, document.text(), self.schema()))
                .or_default()
                .push(mention);
        }
        groups.values_mut().for_each(|group| group.sort());
        groups.into_values().filter(|group| group.len() > 1).collect()
    }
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

/// Of overlapping mentions with one label, the likelier stays. The result is in the order of the text.
fn without_overlaps(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by_key(|it| (it.sentence, it.label, it.words.start));
    candidates.dedup_by(|next, last| {
        let overlaps = (next.sentence, next.label) == (last.sentence, last.label) && next.words.start < last.words.end;
        if overlaps && next.probability > last.probability {
            *last = next.clone();
        }
        overlaps
    });
    candidates.sort_by_key(Candidate::order);
    candidates
}
