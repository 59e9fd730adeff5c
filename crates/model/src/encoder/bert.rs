//! BERT's forward pass over unpadded sequences.

use candle_core::{Result, Tensor, bail};
use candle_nn::VarBuilder;
use longarc_nn::{AddNorm, Attention, FrozenLinear, Op, Precision, Runs, Then, indexes};
use rayon::prelude::*;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Config {
    #[serde(default)]
    model_type: Option<String>,
    vocab_size: usize,
    pub hidden_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    intermediate_size: usize,
    hidden_act: String,
    pub max_position_embeddings: usize,
    type_vocab_size: usize,
    layer_norm_eps: f32,
}

pub struct Bert {
    pub pieces: Tensor,
    /// With the first segment's embedding added.
    positions: Tensor,
    embedding_norm: Tensor,
    layers: Vec<Layer>,
    heads: usize,
    norm: AddNorm,
}

struct Layer {
    query_key_value: FrozenLinear,
    attention_output: FrozenLinear,
    attention_norm: Tensor,
    widen: FrozenLinear,
    narrow: FrozenLinear,
    output_norm: Tensor,
}

impl Bert {
    pub fn load(weights: VarBuilder, config: &Config, precision: Precision) -> Result<Self> {
        let (width, heads) = (config.hidden_size, config.num_attention_heads);
        if let Some(other) = config.model_type.as_ref().filter(|kind| *kind != "bert") {
            bail!("it is a {other} model");
        }
        if config.hidden_act != "gelu"
            || width == 0
            || !width.is_multiple_of(heads)
            || config.max_position_embeddings < 16
        {
            bail!("its config.json describes an unusual network");
        }
        let has_prefix = weights.contains_tensor("bert.embeddings.word_embeddings.weight");
        let weights = if has_prefix { weights.pp("bert") } else { weights };
        let table =
            |name: &str, rows: usize| weights.get((rows, width), &format!("embeddings.{name}_embeddings.weight"));
        let segment = table("token_type", config.type_vocab_size)?.get(0)?;
        let layer = |index| Layer::load(weights.pp(format!("encoder.layer.{index}")), config, precision);
        Ok(Self {
            pieces: table("word", config.vocab_size)?,
            positions: table("position", config.max_position_embeddings)?.broadcast_add(&segment)?,
            embedding_norm: norm(weights.pp("embeddings"), width)?,
            layers: (0..config.num_hidden_layers).into_par_iter().map(layer).collect::<Result<_>>()?,
            heads,
            norm: AddNorm { epsilon: config.layer_norm_eps },
        })
    }

    /// The embeddings, then each layer's output.
    pub fn forward(&self, pieces: &[u32], runs: &Runs) -> Result<Vec<Tensor>> {
        let device = self.pieces.device();
        let positions = self.positions.index_select(&indexes(runs.iter().flat_map(|run| 0..run.len()), device)?, 0)?;
        let pieces = self.pieces.index_select(&Tensor::new(pieces, device)?, 0)?;
        let mut rows = self.norm.apply([&pieces, &positions, &self.embedding_norm])?;
        let mut outputs = vec![rows.clone()];
        for layer in &self.layers {
            let attention = Attention { runs: runs.clone(), heads: self.heads };
            let attended = attention.apply([&layer.query_key_value.forward(&rows)?])?;
            rows = self.norm.apply([&rows, &layer.attention_output.forward(&attended)?, &layer.attention_norm])?;
            rows =
                self.norm.apply([&rows, &layer.narrow.forward(&layer.widen.forward(&rows)?)?, &layer.output_norm])?;
            outputs.push(rows.clone());
        }
        Ok(outputs)
    }
}

impl Layer {
    fn load(weights: VarBuilder, config: &Config, precision: Precision) -> Result<Self> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let linear = |names: &[&str], inputs: usize, outputs: usize, then| {
            let joined = |part: &str, dims: &[usize]| {
                let parts = names.iter().map(|name| weights.get(dims, &format!("{name}.{part}")));
                Tensor::cat(&parts.collect::<Result<Vec<_>>>()?, 0)
            };
            FrozenLinear::new(joined("weight", &[outputs, inputs])?, joined("bias", &[outputs])?, then, precision)
        };
        let attention = ["attention.self.query", "attention.self.key", "attention.self.value"];
        Ok(Self {
            query_key_value: linear(&attention, width, width, Then::Nothing)?,
            attention_output: linear(&["attention.output.dense"], width, width, Then::Nothing)?,
            attention_norm: norm(weights.pp("attention.output"), width)?,
            widen: linear(&["intermediate.dense"], width, inner, Then::Gelu)?,
            narrow: linear(&["output.dense"], inner, width, Then::Nothing)?,
            output_norm: norm(weights.pp("output"), width)?,
        })
    }
}

fn norm(weights: VarBuilder, width: usize) -> Result<Tensor> {
    let weights = weights.pp("LayerNorm");
    let [scale, shift] = if weights.contains_tensor("gamma") { ["gamma", "beta"] } else { ["weight", "bias"] };
    Tensor::stack(&[weights.get(width, scale)?, weights.get(width, shift)?], 0)
}
