//! From a document to what the network finds in it, stretch by stretch.

use std::{
    collections::{BTreeMap, HashMap},
    ops::{ControlFlow, Range},
};

use candle_core::Tensor;
use longarc_nn::{Dropout, Runs};
use longarc_text::{Document, Marks, Relation, Tree};
use rayon::prelude::*;

use super::{
    Model,
    decide::{Decider, Findings, Guess, Sighting},
    graph,
    pairs::pairs,
    sentence::{Batch, Sentence, runs_on, words_of},
};
use crate::{Encoder, Error, Result, device::batch_factor, fit::grouped};

/// A less likely mention is not suggested, whatever else speaks for it.
const LEAST_SIGHTING: f32 = 0.1;

/// Too small to matter even in a sum.
const NEGLIGIBLE_ODDS: f32 = 5e-3;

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

impl Model {
    pub fn predict(&self, encoder: &Encoder, document: &Document, trees: &[Tree]) -> Result<Marks> {
        let findings = self.findings(&self.encoding(encoder, document, trees)?, document, trees)?;
        Ok(Decider::new(&self.header, document.text()).all(findings))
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
        let mut hand_over = |reached, marks| receive(Part { reached, marks }).continue_value().ok_or(Error::Cancelled);
        let (encode, mut decider) =
            (self.encoding(encoder, document, trees)?, Decider::new(&self.header, document.text()));
        self.read_through(&encode, document, trees, FIRST_STRETCH_WORDS, |reached, findings| {
            hand_over(reached, decider.next(findings))
        })?;
        hand_over(document.text().len(), decider.finish())
    }

    pub(super) fn encoding(&self, encoder: &Encoder, document: &Document, trees: &[Tree]) -> Result<impl Encode> {
        let encoder = self.adapt(encoder)?;
        Ok(move |stretch: Range<usize>| {
            encoder.recall(&trees[stretch].iter().map(|tree| words_of(document.text(), tree)).collect::<Vec<_>>())
        })
    }

    pub(super) fn findings(&self, encode: &impl Encode, document: &Document, trees: &[Tree]) -> Result<Findings> {
        let mut all = Findings::default();
        self.read_through(encode, document, trees, STRETCH_WORDS, |_, findings| {
            all.extend(findings);
            Ok(())
        })?;
        Ok(all)
    }

    fn read_through(
        &self,
        encode: &impl Encode,
        document: &Document,
        trees: &[Tree],
        first_stretch: usize,
        mut receive: impl FnMut(usize, Findings) -> Result<()>,
    ) -> Result<()> {
        // The Bi-GRU's states in this wave's sentences and their context, by the sentence's index.
        let mut sequences = BTreeMap::new();
        for wave in waves(trees, first_stretch, STRETCH_WORDS * batch_factor(self.network.transitions.device())) {
            sequences = sequences.split_off(&wave[0].start.saturating_sub(CONTEXT));
            let read = |stretch: &Range<usize>| {
                let batch = batch(document, trees, stretch.clone());
                let encoded = Tensor::cat(&encode(stretch.clone())?, 0)?;
                let states = self.network.sequences(&self.header, &batch, &encoded, &mut Dropout::none())?;
                let of_sentence =
                    |(index, run): (_, Range<usize>)| Ok((index, states.narrow(0, run.start, run.len())?));
                stretch.clone().zip(batch.runs.iter()).map(of_sentence).collect()
            };
            sequences.extend(wave.par_iter().map(read).collect::<Result<Vec<Vec<_>>>>()?.into_iter().flatten());
            let find = |stretch: &Range<usize>| self.find(&sequences, document, trees, stretch.clone());
            let mut findings = Findings::default();
            wave.par_iter().map(find).collect::<Result<Vec<_>>>()?.into_iter().for_each(|more| findings.extend(more));
            receive(trees[wave[wave.len() - 1].end - 1].span().end, findings)?;
        }
        Ok(())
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
        let mut candidates = self.network.candidates(&batch, &reading, LEAST_SIGHTING)?;
        candidates.retain(|candidate| candidate.sentence + 1 >= context);
        let mentions: Vec<_> = candidates.iter().map(|candidate| batch.mention(candidate, self.schema())).collect();

        let mut pairs = pairs(&batch, &candidates, &self.header);
        let later_sentence = |ends: [usize; 2]| candidates[ends[0].max(ends[1])].sentence;
        pairs.retain(|pair| later_sentence([pair.head, pair.tail]) >= context);
        let odds: Vec<Vec<f32>> = match pairs.is_empty() {
            true => Vec::new(),
            false => {
                let scores = self.network.relate(&batch, &reading, &candidates, &pairs, &mut Dropout::none())?;
                super::loss::odds(&scores)?.to_vec2()?
            }
        };
        let guessed = || {
            let cells = pairs
                .iter()
                .zip(&odds)
                .flat_map(|(pair, odds)| pair.relations.iter().map(move |&label| (pair, label, odds)));
            cells.filter(|(_, label, odds)| odds[*label] > NEGLIGIBLE_ODDS)
        };
        // Rivals are sought among pairs that end in one sentence, so that they do not depend on where stretches end.
        let key = |ends: [usize; 2], label: usize, side: usize| (later_sentence(ends), label, side, ends[side]);
        let mut sharing = HashMap::<_, Vec<_>>::new();
        for (pair, label, odds) in guessed() {
            let ends = [pair.head, pair.tail];
            (0..2).for_each(|side| sharing.entry(key(ends, label, side)).or_default().push((ends, odds[label])));
        }
        let guesses = guessed().map(|(pair, label, odds)| {
            let (ends, id) = ([pair.head, pair.tail], |label: usize| self.schema().relations[label].id.clone());
            let rival = |side| {
                sharing[&key(ends, label, side)].iter().filter(|it| it.0 != ends).map(|it| it.1).fold(0., f32::max)
            };
            let others = pair.relations.iter().filter(|&&other| other != label).map(|&other| (id(other), odds[other]));
            Guess {
                relation: Relation {
                    head: mentions[pair.head].clone(),
                    tail: mentions[pair.tail].clone(),
                    label: id(label),
                },
                odds: odds[label],
                ends: candidates[pair.head].probability * candidates[pair.tail].probability,
                rivals: [0, 1].map(rival),
                runner_up: others.max_by(|one, other| one.1.total_cmp(&other.1)),
            }
        });
        let guesses = guesses.collect();
        let new = mentions.into_iter().zip(candidates).filter(|(_, candidate)| candidate.sentence >= context);
        let sightings =
            new.map(|(mention, it)| Sighting { mention, probability: it.probability, is_inner: it.is_inner });
        Ok(Findings { sightings: sightings.collect(), guesses })
    }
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
