//! The encoder: from words to vectors.

mod bert;
mod family;
pub(crate) mod folder;
mod memory;
mod pickled;

use std::{
    num::NonZero,
    ops::Range,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use candle_core::{DType, Device, Tensor};
use longarc_nn::{Edges, Precision, Runs, Weights};
use longarc_text::{ContentHash, flatten_raised};
use lru::LruCache;
use tokenizers::Tokenizer;

use crate::{
    Error, Result,
    device::batch_factor,
    file::{self, Tensors},
    fit::grouped,
};
use bert::Bert;
pub(crate) use bert::{ADAPTERS, Adapters, Learning};
use memory::Memory;

/// How many of the encoder's layers, evenly spaced and ending with the last, stand for a word.
pub(crate) const LAYERS: usize = 3;

/// Attention costs the square of a window's length, so a longer sentence is read in several.
const WINDOW_PIECES: usize = 256;

const PASS_PIECES: usize = 320;

/// An old and a new model take turns while they are compared.
const KEPT_MERGED: NonZero<usize> = NonZero::new(2).unwrap();

/// Clones share their weights.
#[derive(Clone)]
pub struct Encoder {
    name: String,
    fingerprint: ContentHash,
    tokenizer: Arc<Tokenizer>,
    special: [u32; 4],
    window: usize,
    width: usize,
    bert: Arc<Bert>,
    /// The adapters that `bert` holds, if any.
    adaptation: Option<ContentHash>,
    merged: Arc<Mutex<LruCache<ContentHash, Arc<Bert>>>>,
    memory: Option<Arc<Memory>>,
}

/// What deep training changed in an encoder.
pub(crate) struct Adaptation {
    pub tensors: Tensors,
    hash: ContentHash,
}

impl Adaptation {
    /// There is none in a model that was only ever trained quickly.
    pub fn among(tensors: &Tensors) -> Result<Option<Self>> {
        let mut tensors = tensors.clone();
        tensors.retain(|name, _| name.starts_with(ADAPTERS));
        let hash = ContentHash::of(file::write(ADAPTERS, &(), &tensors)?);
        Ok((!tensors.is_empty()).then_some(Self { tensors, hash }))
    }
}

/// A stretch of a batch's pieces that is encoded as one sequence, and the part of it whose output is used.
struct Window {
    seen: Range<usize>,
    kept: Range<usize>,
}

impl Encoder {
    pub fn load(name: &str, folder: &Path, device: &Device) -> Result<Self> {
        Self::with_precision(name, folder, device, Precision::Fast)
    }

    pub fn with_precision(name: &str, folder: &Path, device: &Device, precision: Precision) -> Result<Self> {
        let folder::Contents { tokenizer, special, bert } = folder::read(folder, device, precision)?;
        // Any training of an encoder changes the embedding that opens each sequence.
        let opening = bert.pieces.get(special[0] as usize)?.to_vec1::<f32>()?;
        Ok(Self {
            name: name.to_owned(),
            fingerprint: ContentHash::of(opening.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()),
            tokenizer: Arc::new(tokenizer),
            special,
            window: bert.positions.dim(0)?.min(WINDOW_PIECES) - 2,
            width: opening.len(),
            bert: Arc::new(bert),
            adaptation: None,
            merged: Arc::new(Mutex::new(LruCache::new(KEPT_MERGED))),
            memory: None,
        })
    }

    /// The encoder as a model's adapters make it.
    pub(crate) fn adapted(&self, adaptation: Option<&Adaptation>) -> Result<Self> {
        let Some(Adaptation { tensors, hash }) = adaptation else { return Ok(self.clone()) };
        // Merging uses no other thread, so a thread of the pool may wait for this lock.
        let merge = || self.bert.merged(&self.bert.adapters(&mut Weights::stored(tensors.clone(), self.device()))?);
        let mut merged = self.merged.lock().unwrap_or_else(PoisonError::into_inner);
        let bert = merged.try_get_or_insert(hash.clone(), || merge().map(Arc::new)).map_err(file::damaged("model"))?;
        Ok(Self { bert: bert.clone(), adaptation: Some(hash.clone()), ..self.clone() })
    }

    pub(crate) fn adapters(&self, weights: &mut Weights) -> Result<Adapters> {
        Ok(self.bert.adapters(weights)?)
    }

    /// The same encoder, keeping up to so many bytes of its latest output for predictions and training to use again.
    pub fn remembering(&self, bytes: usize) -> Self {
        Self { memory: Some(Arc::new(Memory::new(bytes))), ..self.clone() }
    }

    /// The hub name or folder that it was asked for by.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn fingerprint(&self) -> &ContentHash {
        &self.fingerprint
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn device(&self) -> &Device {
        self.bert.pieces.device()
    }

    /// Each sentence's encoding, in the 16-bit floats in which it is kept.
    pub fn recall(&self, sentences: &[Vec<&str>]) -> Result<Vec<Tensor>> {
        let key = |words: &[&str]| (self.adaptation.clone(), words.join(" "));
        let mut outputs: Vec<_> = sentences.iter().map(|words| self.memory.as_ref()?.get(&key(words))).collect();
        let missing: Vec<_> = (0..sentences.len()).filter(|&index| outputs[index].is_none()).collect();
        if !missing.is_empty() {
            let fresh: Vec<_> = missing.iter().map(|&index| sentences[index].clone()).collect();
            let rows = self.encode(&fresh)?.to_dtype(DType::F16)?;
            for (index, run) in missing.into_iter().zip(Runs::of_lengths(fresh.iter().map(Vec::len)).iter()) {
                let output = outputs[index].insert(rows.narrow(0, run.start, run.len())?);
                if let Some(memory) = &self.memory {
                    // A slice would keep its whole batch alive.
                    memory.put(key(&sentences[index]), output.force_contiguous()?);
                }
            }
        }
        Ok(outputs.into_iter().flatten().collect())
    }

    /// A row for each word of the sentences: the mean of its pieces in each of three layers, side by side.
    pub fn encode(&self, sentences: &[Vec<&str>]) -> Result<Tensor> {
        self.encode_for(sentences, None)
    }

    pub(crate) fn encode_for(&self, sentences: &[Vec<&str>], mut learning: Option<Learning>) -> Result<Tensor> {
        let (mut pieces, mut lengths, mut windows) = (Vec::new(), Vec::new(), Vec::new());
        for sentence in sentences {
            let start = pieces.len();
            for word in sentence {
                // RoBERTa's pieces tell by the space that a word begins.
                let split = self.tokenizer.encode_fast(format!(" {}", flatten_raised(word)), false);
                let split = split.map_err(|cause| Error::Pieces(cause.to_string()))?;
                let ids = if split.is_empty() { &self.special[2..3] } else { split.get_ids() };
                let is_hidden =
                    learning.as_mut().is_some_and(|learning| learning.dropout.happens(learning.hidden_words));
                pieces.extend(ids.iter().map(|&id| if is_hidden { self.special[3] } else { id }));
                lengths.push(ids.len());
            }
            windows.extend(self.windows(start..pieces.len()));
        }
        // A GPU pads each pass to its longest window.
        windows.sort_by_key(|window| window.seen.len());
        let passes = grouped(windows, PASS_PIECES * batch_factor(self.device()), |window| window.seen.len());
        let (mut outputs, mut rows, mut next) = (Vec::new(), vec![0; pieces.len()], 0);
        for pass in &passes {
            outputs.push(self.pass(&pieces, pass, learning.as_mut())?);
            for Window { seen, kept } in pass {
                kept.clone().for_each(|piece| rows[piece] = next + 1 + piece - seen.start);
                next += seen.len() + 2;
            }
        }
        let words = Edges::gathering(Runs::of_lengths(lengths).iter().map(|word| rows[word].iter().copied()));
        Ok(words.mean(&Tensor::cat(&outputs, 0)?)?)
    }

    /// Neighbouring windows overlap, so that every piece is read with context on both sides.
    fn windows(&self, sentence: Range<usize>) -> Vec<Window> {
        let margin = if sentence.len() <= self.window { 0 } else { self.window / 8 };
        let stride = self.window - 2 * margin;
        let window = |start: usize| Window {
            seen: start.saturating_sub(margin).max(sentence.start)..(start + stride + margin).min(sentence.end),
            kept: start..(start + stride).min(sentence.end),
        };
        sentence.clone().step_by(stride).map(window).collect()
    }

    /// The chosen layers' output for the windows, each between its two special pieces.
    fn pass(&self, pieces: &[u32], windows: &[Window], learning: Option<&mut Learning>) -> Result<Tensor> {
        let framed = |window: &Window| [&self.special[..1], &pieces[window.seen.clone()], &self.special[1..2]].concat();
        let ids: Vec<_> = windows.iter().flat_map(framed).collect();
        let outputs =
            self.bert.forward(&ids, &Runs::of_lengths(windows.iter().map(|window| window.seen.len() + 2)), learning)?;
        let chosen: Vec<_> =
            (1..=LAYERS).map(|third| &outputs[((outputs.len() - 1) * third).div_ceil(LAYERS)]).collect();
        Ok(Tensor::cat(&chosen, 1)?)
    }
}
