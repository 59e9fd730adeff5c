//! The frozen encoder: from words to vectors.

mod bert;
mod memory;

use std::{fs, ops::Range, path::Path, sync::Arc};

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use longarc_nn::{Edges, Precision, Runs};
use longarc_text::{ContentHash, flatten_raised};
use tokenizers::Tokenizer;

use crate::{Error, Result, device::batch_factor, fit::grouped};
use bert::{Bert, Config};
use memory::Memory;

/// What an encoder's folder holds, the weights last.
pub(crate) const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];

/// How many of the encoder's layers, evenly spaced and ending with the last, stand for a word.
pub(crate) const LAYERS: usize = 3;

/// Attention costs the square of a window's length, so a longer sentence is read in several.
const WINDOW_PIECES: usize = 256;

const PASS_PIECES: usize = 320;

/// Clones share their weights.
#[derive(Clone)]
pub struct Encoder {
    name: String,
    fingerprint: ContentHash,
    tokenizer: Arc<Tokenizer>,
    /// The pieces that open and close a sequence, and the one for an unknown word.
    special: [u32; 3],
    window: usize,
    width: usize,
    bert: Arc<Bert>,
    memory: Option<Arc<Memory>>,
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
        let unfit = |file: &str, cause: &dyn ToString| Error::UnfitEncoder {
            folder: folder.to_owned(),
            cause: format!("{file}: {}", cause.to_string().lines().next().unwrap_or_default()),
        };
        let read = |file: &str| fs::read(folder.join(file)).map_err(|cause| unfit(file, &cause));
        let [config_file, tokenizer_file, weights_file] = FILES;
        let config: Config = serde_json::from_slice(&read(config_file)?).map_err(|cause| unfit(config_file, &cause))?;
        let tokenizer = || {
            let mut tokenizer =
                Tokenizer::from_bytes(read(tokenizer_file)?).map_err(|cause| unfit(tokenizer_file, &cause))?;
            tokenizer.with_padding(None).with_truncation(None).map_err(|cause| unfit(tokenizer_file, &cause))?;
            Ok::<_, Error>(tokenizer)
        };
        let bert = || {
            let weights = VarBuilder::from_buffered_safetensors(read(weights_file)?, DType::F32, device);
            weights
                .and_then(|weights| Bert::load(weights, &config, precision))
                .map_err(|cause| unfit(weights_file, &cause))
        };
        let (tokenizer, bert) = rayon::join(tokenizer, bert);
        let (tokenizer, bert) = (tokenizer?, bert?);
        let id =
            |piece| tokenizer.token_to_id(piece).ok_or_else(|| unfit(tokenizer_file, &format!("it has no {piece}")));
        let special = [id("[CLS]")?, id("[SEP]")?, id("[UNK]")?];
        // Any training of an encoder changes the embedding that opens each sequence.
        let opening = bert.pieces.get(special[0] as usize)?.to_vec1::<f32>()?;
        Ok(Self {
            name: name.to_owned(),
            fingerprint: ContentHash::of(opening.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>()),
            tokenizer: Arc::new(tokenizer),
            special,
            window: config.max_position_embeddings.min(WINDOW_PIECES) - 2,
            width: config.hidden_size,
            bert: Arc::new(bert),
            memory: None,
        })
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

    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn device(&self) -> &Device {
        self.bert.pieces.device()
    }

    /// Each sentence's encoding, in the 16-bit floats in which it is kept.
    pub(crate) fn recall(&self, sentences: &[Vec<&str>]) -> Result<Vec<Tensor>> {
        let mut outputs: Vec<_> = sentences.iter().map(|words| self.memory.as_ref()?.get(words)).collect();
        let missing: Vec<_> = (0..sentences.len()).filter(|&index| outputs[index].is_none()).collect();
        if !missing.is_empty() {
            let fresh: Vec<_> = missing.iter().map(|&index| sentences[index].clone()).collect();
            let rows = self.encode(&fresh)?.to_dtype(DType::F16)?;
            for (index, run) in missing.into_iter().zip(Runs::of_lengths(fresh.iter().map(Vec::len)).iter()) {
                let output = outputs[index].insert(rows.narrow(0, run.start, run.len())?);
                if let Some(memory) = &self.memory {
                    // A slice would keep its whole batch alive.
                    memory.put(&sentences[index], output.force_contiguous()?);
                }
            }
        }
        Ok(outputs.into_iter().flatten().collect())
    }

    /// A row for each word of the sentences: the mean of its pieces in each of three layers, side by side.
    pub fn encode(&self, sentences: &[Vec<&str>]) -> Result<Tensor> {
        let (mut pieces, mut lengths, mut windows) = (Vec::new(), Vec::new(), Vec::new());
        for sentence in sentences {
            let start = pieces.len();
            for word in sentence {
                let split = self.tokenizer.encode_fast(flatten_raised(word), false);
                let split = split.map_err(|cause| Error::Pieces(cause.to_string()))?;
                let ids = if split.is_empty() { &self.special[2..] } else { split.get_ids() };
                pieces.extend_from_slice(ids);
                lengths.push(ids.len());
            }
            windows.extend(self.windows(start..pieces.len()));
        }
        // A GPU pads each pass to its longest window.
        windows.sort_by_key(|window| window.seen.len());
        let passes = grouped(windows, PASS_PIECES * batch_factor(self.device()), |window| window.seen.len());
        let (mut outputs, mut rows, mut next) = (Vec::new(), vec![0; pieces.len()], 0);
        for pass in &passes {
            outputs.push(self.pass(&pieces, pass)?);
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
    fn pass(&self, pieces: &[u32], windows: &[Window]) -> Result<Tensor> {
        let framed = |window: &Window| [&self.special[..1], &pieces[window.seen.clone()], &self.special[1..2]].concat();
        let ids: Vec<_> = windows.iter().flat_map(framed).collect();
        let outputs = self.bert.forward(&ids, &Runs::of_lengths(windows.iter().map(|window| window.seen.len() + 2)))?;
        let chosen: Vec<_> =
            (1..=LAYERS).map(|third| &outputs[((outputs.len() - 1) * third).div_ceil(LAYERS)]).collect();
        Ok(Tensor::cat(&chosen, 1)?)
    }
}
