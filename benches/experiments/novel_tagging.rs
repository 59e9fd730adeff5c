//! NovelTagging: one tag a word, made of its position in a mention, a relation and a role.

use candle_core::{Result, Tensor};
use candle_nn::ops::{log_softmax, softmax};
use longarc_nn::{BiGru, Dropout, FeedForward, Linear, Weights, indexes};

use crate::{
    learner::{Learner, Sizes, UNITS, WIDTH},
    passage::{Batch, Named, Passage, Triple},
};

const POSITIONS: usize = 4;
const BEGIN: usize = 0;
const INSIDE: usize = 1;
const END: usize = 2;
const SINGLE: usize = 3;
const OTHER: usize = 0;

/// How much more a mention's word weighs in the loss than any other.
const BIAS: f32 = 10.;

pub struct NovelTagging {
    gru: BiGru,
    tagger: FeedForward,
}

impl NovelTagging {
    pub fn new(weights: &mut Weights, sizes: Sizes) -> Result<Self> {
        let tags = 1 + 2 * sizes.schema.relations.len() * POSITIONS;
        Ok(Self {
            gru: BiGru::new(weights, "gru", sizes.encoder, UNITS, 2)?,
            tagger: FeedForward {
                hidden: Linear::new(weights, "tagger.hidden", 2 * UNITS, WIDTH)?,
                output: Linear::new(weights, "tagger.output", WIDTH, tags)?,
            },
        })
    }

    fn scores(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        self.tagger.forward(&self.gru.forward(&batch.encoded, &batch.sentences, dropout)?, dropout)
    }
}

/// A word has room for one tag, so a triple that needs another on any of its words is lost.
fn gold_tags(passage: &Passage) -> Vec<usize> {
    let mut tags = vec![OTHER; passage.words.len()];
    for Triple { ends, label } in passage.nearest_triples() {
        let tagged = ends.iter().enumerate().flat_map(|(role, Named { words, .. })| {
            let position = |word| match (word == words.start, word + 1 == words.end) {
                (true, true) => SINGLE,
                (true, false) => BEGIN,
                (false, true) => END,
                (false, false) => INSIDE,
            };
            words.clone().map(move |word| (word, 1 + (2 * label + role) * POSITIONS + position(word)))
        });
        if tagged.clone().all(|(word, tag)| [OTHER, tag].contains(&tags[word])) {
            tagged.for_each(|(word, tag)| tags[word] = tag);
        }
    }
    tags
}

/// Each end joins the nearest one with its relation and the other role.
fn decode(passage: &Passage, probabilities: &[Vec<f32>]) -> Vec<(Triple, f32)> {
    let (mut ends, mut open) = (Vec::new(), None);
    for (word, probabilities) in probabilities.iter().enumerate() {
        let best = probabilities.iter().enumerate().max_by(|one, other| one.1.total_cmp(other.1));
        let Some((tag, &probability)) = best.filter(|best| best.0 != OTHER) else {
            open = None;
            continue;
        };
        let (kind, position) = ((tag - 1) / POSITIONS, (tag - 1) % POSITIONS);
        open = match open {
            _ if [BEGIN, SINGLE].contains(&position) => Some((word, kind, probability)),
            Some((first, begun, least)) if begun == kind => Some((first, kind, probability.min(least))),
            _ => None,
        };
        if let Some((first, kind, least)) = open.take_if(|_| [END, SINGLE].contains(&position)) {
            ends.push((passage.named(first..word + 1, 0), kind, least));
        }
    }
    let join = |end: &(Named, usize, f32)| {
        let other = ends.iter().filter(|other| other.1 == end.1 ^ 1).min_by_key(|other| other.0.gap(&end.0))?;
        let pair = if end.1 < other.1 { [end, other] } else { [other, end] };
        Some((Triple { ends: pair.map(|it| it.0.clone()), label: end.1 / 2 }, end.2 * other.2))
    };
    ends.iter().filter_map(join).collect()
}

impl Learner for NovelTagging {
    fn loss(&self, batch: &Batch, dropout: &mut Dropout) -> Result<Tensor> {
        let (scores, device) = (log_softmax(&self.scores(batch, dropout)?, 1)?, batch.encoded.device());
        let tags: Vec<_> = batch.passages.iter().flat_map(|it| gold_tags(it)).collect();
        let weights = Tensor::from_iter(tags.iter().map(|&tag| if tag == OTHER { 1. } else { BIAS }), device)?;
        let right = scores.gather(&indexes(tags, device)?.unsqueeze(1)?, 1)?.flatten_all()?;
        (right * weights)?.sum_all()?.neg()? / batch.passages.len() as f64
    }

    fn predict(&self, batch: &Batch) -> Result<Vec<Vec<(Triple, f32)>>> {
        let probabilities = softmax(&self.scores(batch, &mut Dropout::none())?, 1)?.to_vec2()?;
        Ok(batch.passages.iter().zip(batch.rows.iter()).map(|(it, rows)| decode(it, &probabilities[rows])).collect())
    }
}
