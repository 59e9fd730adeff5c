//! BERT's forward pass over unpadded sequences, with or without adapters.

use candle_core::{Result, Tensor};
use candle_nn::VarBuilder;
use longarc_nn::{Adapter, AddNorm, Attention, Dropout, FrozenLinear, Op, Precision, Runs, Then, Weights, indexes};

use super::family::{Config, Family, LayerNames};

/// The start of the names of the adapters' weights.
pub const ADAPTERS: &str = "adapter";

const LINEARS: [&str; 4] = ["query_key_value", "attention_output", "widen", "narrow"];

#[derive(Clone)]
pub struct Bert {
    pub pieces: Tensor,
    /// With the first segment's embedding added.
    pub positions: Tensor,
    embedding_norm: Tensor,
    layers: Vec<Layer>,
    heads: usize,
    norm: AddNorm,
}

#[derive(Clone)]
struct Layer {
    /// In the order of [`LINEARS`].
    linears: Vec<FrozenLinear>,
    attention_norm: Tensor,
    output_norm: Tensor,
}

/// For each layer, an adapter for each of its linear maps.
pub struct Adapters(Vec<Vec<Adapter>>);

/// What a pass through the encoder needs in order to train it.
pub struct Learning<'a> {
    pub adapters: &'a Adapters,
    /// The share of words that is hidden, so that their context must tell what they are.
    pub hidden_words: f32,
    pub dropout: Dropout,
}

impl Bert {
    pub fn load(weights: VarBuilder, config: &Config, family: &Family, precision: Precision) -> Result<Self> {
        let width = config.hidden_size;
        let has_prefix = weights.contains_tensor(&format!("{}.embeddings.word_embeddings.weight", family.prefix));
        let weights = if has_prefix { weights.pp(family.prefix) } else { weights };
        let table =
            |name: &str, rows: usize| weights.get((rows, width), &format!("embeddings.{name}_embeddings.weight"));
        let mut positions = table("position", config.max_position_embeddings)?;
        if let Some(segments) = config.type_vocab_size {
            positions = positions.broadcast_add(&table("token_type", segments)?.get(0)?)?;
        }
        let layer = |index| Layer::load(weights.pp(family.names.layers).pp(index), config, &family.names, precision);
        Ok(Self {
            pieces: table("word", config.vocab_size)?,
            positions: positions.narrow(0, family.first_position, positions.dim(0)? - family.first_position)?,
            embedding_norm: norm(weights.pp("embeddings.LayerNorm"), width)?,
            layers: (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?,
            heads: config.num_attention_heads,
            norm: AddNorm { epsilon: config.layer_norm_eps.unwrap_or(1e-12) },
        })
    }

    pub fn adapters(&self, weights: &mut Weights) -> Result<Adapters> {
        let of_layer = |(index, layer): (usize, &Layer)| {
            let adapter = |(name, linear)| Adapter::new(weights, &format!("{ADAPTERS}.{index}.{name}"), linear);
            LINEARS.into_iter().zip(&layer.linears).map(adapter).collect()
        };
        self.layers.iter().enumerate().map(of_layer).collect::<Result<_>>().map(Adapters)
    }

    pub fn merged(&self, adapters: &Adapters) -> Result<Self> {
        let mut merged = self.clone();
        let linears = merged.layers.iter_mut().flat_map(|layer| &mut layer.linears);
        for (linear, adapter) in linears.zip(adapters.0.iter().flatten()) {
            *linear = adapter.merged_into(linear)?;
        }
        Ok(merged)
    }

    /// The embeddings, then each layer's output.
    pub fn forward(&self, pieces: &[u32], runs: &Runs, learning: Option<&mut Learning>) -> Result<Vec<Tensor>> {
        let (device, mut none) = (self.pieces.device(), Dropout::none());
        let (adapters, dropout) = learning.map_or((None, &mut none), |it| (Some(it.adapters), &mut it.dropout));
        let positions = self.positions.index_select(&indexes(runs.iter().flat_map(|run| 0..run.len()), device)?, 0)?;
        let pieces = self.pieces.index_select(&Tensor::new(pieces, device)?, 0)?;
        let mut rows = dropout.apply(&self.norm.apply([&pieces, &positions, &self.embedding_norm])?)?;
        let mut outputs = vec![rows.clone()];
        for (depth, layer) in self.layers.iter().enumerate() {
            let [query_key_value, attention_output, widen, narrow] = [0, 1, 2, 3].map(|index| {
                move |rows: &Tensor| match adapters {
                    Some(adapters) => adapters.0[depth][index].forward(&layer.linears[index], rows),
                    None => layer.linears[index].forward(rows),
                }
            });
            let attended = Attention { runs: runs.clone(), heads: self.heads }.apply([&query_key_value(&rows)?])?;
            rows = self.norm.apply([&rows, &dropout.apply(&attention_output(&attended)?)?, &layer.attention_norm])?;
            rows = self.norm.apply([&rows, &dropout.apply(&narrow(&widen(&rows)?)?)?, &layer.output_norm])?;
            outputs.push(rows.clone());
        }
        Ok(outputs)
    }
}

impl Layer {
    fn load(weights: VarBuilder, config: &Config, names: &LayerNames, precision: Precision) -> Result<Self> {
        let (width, inner) = (config.hidden_size, config.intermediate_size);
        let linear = |names: &[&str], inputs: usize, outputs: usize, then| {
            let joined = |part: &str, dims: &[usize]| {
                let parts = names.iter().map(|name| weights.get(dims, &format!("{name}.{part}")));
                Tensor::cat(&parts.collect::<Result<Vec<_>>>()?, 0)
            };
            FrozenLinear::new(joined("weight", &[outputs, inputs])?, joined("bias", &[outputs])?, then, precision)
        };
        Ok(Self {
            linears: vec![
                linear(&names.query_key_value, width, width, Then::Nothing)?,
                linear(&[names.attention_output], width, width, Then::Nothing)?,
                linear(&[names.widen], width, inner, Then::Gelu)?,
                linear(&[names.narrow], inner, width, Then::Nothing)?,
            ],
            attention_norm: norm(weights.pp(names.attention_norm), width)?,
            output_norm: norm(weights.pp(names.output_norm), width)?,
        })
    }
}

fn norm(weights: VarBuilder, width: usize) -> Result<Tensor> {
    let [scale, shift] = if weights.contains_tensor("gamma") { ["gamma", "beta"] } else { ["weight", "bias"] };
    Tensor::stack(&[weights.get(width, scale)?, weights.get(width, shift)?], 0)
}
