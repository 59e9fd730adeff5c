//! MultiDecoder: a decoder for each triple, which emits a relation and then copies the first and last word of each end.

use candle_core::{D, Result, Tensor};
use candle_nn::ops::{log_softmax, sigmoid, softmax};
use longarc_nn::{BiGru, Dropout, Edges, Init, Linear, Weights, crf::IMPOSSIBLE, indexes};

use crate::{
    learner::{LEAST_SCORE, Learner, Sizes, UNITS},
    passage::{Batch, Named, Triple},
};

const DECODERS: usize = 5;
const COPIES: usize = 4;
const STATE: usize = 128;
const LONGEST_MENTION: usize = 10;

pub struct MultiDecoder {
    gru: BiGru,
    /// A word's vector to attend to and to feed back, then one to be pointed at for each copy.
    keys: [Linear; 1 + COPIES],
    summary: Linear,
    /// The relations, and last "no more triples".
    relations: Tensor,
    decoders: Vec<Decoder>,
}

struct Decoder {
    input: Linear,
    recurrent: Linear,
    relation: Linear,
    pointer: Linear,
}

/// The sentences, padded to the longest.
struct Memory {
    keys: Vec<Tensor>,
    mask: Tensor,
    summary: Tensor,
}

impl Memory {
    fn scores(&self, key: usize, query: &Tensor) -> Result<Tensor> {
        self.keys[key].matmul(&query.unsqueeze(2)?)?.squeeze(2)? + &self.mask
    }

    fn mixed(&self, shares: &Tensor) -> Result<Tensor> {
        shares.unsqueeze(1)?.matmul(&self.keys[0])?.squeeze(1)
    }
}

impl Decoder {
    /// A GRU's step, on what was emitted last and on the words that the state attends to.
    fn step(&self, memory: &Memory, state: &Tensor, emitted: &Tensor) -> Result<Tensor> {
        let context = memory.mixed(&softmax(&memory.scores(0, state)?, 1)?)?;
        let given = self.input.forward(&Tensor::cat(&[emitted, &context], 1)?)?.chunk(3, 1)?;
        let terms = self.recurrent.forward(state)?.chunk(3, 1)?;
        let gate = |part: usize| sigmoid(&(&given[part] + &terms[part])?);
        let candidate = (&given[2] + gate(0)? * &terms[2])?.tanh()?;
        &candidate + gate(1)? * (state - &candidate)?
    }
}

impl MultiDecoder {
    pub fn new(weights: &mut Weights, sizes: Sizes) -> Result<Self> {
        let choices = sizes.schema.relations.len() + 1;
        let decoder = |number| {
            let mut linear =
                |name, inputs, outputs| Linear::new(weights, &format!("decoder.{number}.{name}"), inputs, outputs);
            Ok(Decoder {
                input: linear("input", 2 * STATE, 3 * STATE)?,
                recurrent: linear("recurrent", STATE, 3 * STATE)?,
                relation: linear("relation", STATE, choices)?,
                pointer: linear("pointer", STATE, STATE)?,
            })
        };
        let decoders = (0..DECODERS).map(decoder).collect::<Result<_>>()?;
        let mut linear = |name| Linear::new(weights, name, 2 * UNITS, STATE);
        Ok(Self {
            decoders,
            keys: [
                linear("word")?,
                linear("head.first")?,
                linear("head.last")?,
                linear("tail.first")?,
                linear("tail.last")?,
            ],
            summary: linear("summary")?,
            gru: BiGru::new(weights, "gru", sizes.encoder, UNITS, 2)?,
            relations: weights.get("relations", &[choices, STATE], Init::Uniform(0.5))?,
        })
    }

    fn read(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Memory> {
        let (words, device) = (self.gru.forward(&batch.encoded, &batch.sentences, dropout)?, batch.encoded.device());
        let shape = (batch.passages.len(), batch.rows.iter().map(|rows| rows.len()).max().unwrap_or(0));
        let cells =
            || batch.rows.iter().flat_map(|rows| (rows.start..rows.start + shape.1).map(move |row| (row, rows.end)));
        let padded = indexes(cells().map(|(row, end)| row.min(end - 1)), device)?;
        let key = |layer: &Linear| layer.forward(&words)?.index_select(&padded, 0)?.reshape((shape.0, shape.1, STATE));
        let mask = Tensor::from_iter(cells().map(|(row, end)| if row < end { 0. } else { IMPOSSIBLE }), device)?;
        Ok(Memory {
            keys: self.keys.iter().map(key).collect::<Result<_>>()?,
            mask: mask.reshape(shape)?,
            summary: self.summary.forward(&Edges::gathering(batch.rows.iter()).mean(&words)?)?.tanh()?,
        })
    }

    /// Runs so many decoders. `choose` hears the decoder, the step and each sentence's log probabilities, and says
    /// what each sentence emits.
    fn decode(
        &self,
        memory: &Memory,
        decoders: usize,
        mut choose: impl FnMut(usize, usize, Tensor) -> Result<Vec<usize>>,
    ) -> Result<()> {
        let (mut state, mut emitted) = (memory.summary.clone(), memory.summary.zeros_like()?);
        let (device, longest) = (memory.mask.device(), memory.mask.dim(1)?);
        for (number, decoder) in self.decoders.iter().take(decoders).enumerate() {
            state = decoder.step(memory, &((state + &memory.summary)? / 2.)?, &emitted)?;
            let relations = choose(number, 0, log_softmax(&decoder.relation.forward(&state)?, D::Minus1)?)?;
            emitted = self.relations.index_select(&indexes(relations, device)?, 0)?;
            for copy in 1..=COPIES {
                state = decoder.step(memory, &state, &emitted)?;
                let scores = memory.scores(copy, &decoder.pointer.forward(&state)?)?;
                let words = choose(number, copy, log_softmax(&scores, D::Minus1)?)?;
                let rows = words.into_iter().enumerate().map(|(sentence, word)| sentence * longest + word);
                emitted = memory.keys[0].flatten_to(1)?.index_select(&indexes(rows, device)?, 0)?;
            }
        }
        Ok(())
    }
}

impl Learner for MultiDecoder {
    fn loss(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        let (memory, no_more) = (self.read(batch, dropout)?, self.relations.dim(0)? - 1);
        let gold: Vec<_> = batch.passages.iter().map(|it| it.nearest_triples()).collect();
        let (mut losses, device) = (Vec::new(), memory.mask.device());
        self.decode(&memory, 1 + gold.iter().map(Vec::len).max().unwrap_or(0), |number, step, scores| {
            let target = |triples: &Vec<Triple>| match triples.get(number) {
                Some(Triple { ends: [Named { words: head, .. }, Named { words: tail, .. }], label }) => {
                    Some([*label, head.start, head.end - 1, tail.start, tail.end - 1][step])
                }
                None => (number == triples.len() && step == 0).then_some(no_more),
            };
            let targets: Vec<_> = gold.iter().map(|it| target(it).unwrap_or(0)).collect();
            let counts = Tensor::from_iter(gold.iter().map(|it| f32::from(target(it).is_some())), device)?;
            let right = scores.gather(&indexes(targets.iter().copied(), device)?.unsqueeze(1)?, 1)?;
            losses.push((right.flatten_all()? * counts)?);
            Ok(targets)
        })?;
        Tensor::cat(&losses, 0)?.sum_all()?.neg()? / gold.len() as f64
    }

    /// Every decoder emits its best triple. Its score is the chance that none has stopped, times that of each choice.
    fn predict(&self, batch: &Batch) -> Result<Vec<Vec<(Triple, f32)>>> {
        let (memory, no_more) = (self.read(batch, &mut Dropout::none())?, self.relations.dim(0)? - 1);
        let mut triples: Vec<_> = batch.passages.iter().map(|_| Vec::new()).collect();
        let mut drafts = vec![([0; 1 + COPIES], 1f32, 1f32); triples.len()];
        self.decode(&memory, DECODERS, |_, step, scores| {
            let emit = |(sentence, chances): (usize, Vec<f32>)| {
                let (passage, (choices, going_on, score)) = (batch.passages[sentence], &mut drafts[sentence]);
                let allowed = match step {
                    0 => 0..no_more,
                    1 | 3 => 0..passage.words.len(),
                    _ => choices[step - 1]..passage.words.len().min(choices[step - 1] + LONGEST_MENTION),
                };
                choices[step] = allowed.max_by(|&one, &other| chances[one].total_cmp(&chances[other])).unwrap_or(0);
                if step == 0 {
                    (*score, *going_on) = (*going_on, *going_on * (1. - chances[no_more]));
                }
                *score *= chances[choices[step]];
                if step == COPIES && *score >= LEAST_SCORE {
                    let ends = [1, 3].map(|first| passage.named(choices[first]..choices[first + 1] + 1, 0));
                    triples[sentence].push((Triple { ends, label: choices[0] }, *score));
                }
                choices[step]
            };
            Ok(scores.exp()?.to_vec2()?.into_iter().enumerate().map(emit).collect())
        })?;
        Ok(triples)
    }
}
