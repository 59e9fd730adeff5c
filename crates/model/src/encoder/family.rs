//! The BERT family: one network, under several sets of names.

use serde::Deserialize;

#[derive(Deserialize)]
pub struct Config {
    pub vocab_size: usize,
    #[serde(alias = "dim")]
    pub hidden_size: usize,
    #[serde(alias = "n_layers")]
    pub num_hidden_layers: usize,
    #[serde(alias = "n_heads")]
    pub num_attention_heads: usize,
    #[serde(alias = "hidden_dim")]
    pub intermediate_size: usize,
    #[serde(alias = "activation")]
    hidden_act: String,
    pub max_position_embeddings: usize,
    position_embedding_type: Option<String>,
    /// DistilBERT has none.
    pub type_vocab_size: Option<usize>,
    pub layer_norm_eps: Option<f32>,
}

pub struct Family {
    /// What a checkpoint with a task's head puts before the encoder's names.
    pub prefix: &'static str,
    /// The row of the first piece's position.
    pub first_position: usize,
    pub names: LayerNames,
}

pub struct LayerNames {
    pub layers: &'static str,
    pub query_key_value: [&'static str; 3],
    pub attention_output: &'static str,
    pub attention_norm: &'static str,
    pub widen: &'static str,
    pub narrow: &'static str,
    pub output_norm: &'static str,
}

const BERT: LayerNames = LayerNames {
    layers: "encoder.layer",
    query_key_value: ["attention.self.query", "attention.self.key", "attention.self.value"],
    attention_output: "attention.output.dense",
    attention_norm: "attention.output.LayerNorm",
    widen: "intermediate.dense",
    narrow: "output.dense",
    output_norm: "output.LayerNorm",
};

const DISTILBERT: LayerNames = LayerNames {
    layers: "transformer.layer",
    query_key_value: ["attention.q_lin", "attention.k_lin", "attention.v_lin"],
    attention_output: "attention.out_lin",
    attention_norm: "sa_layer_norm",
    widen: "ffn.lin1",
    narrow: "ffn.lin2",
    output_norm: "output_layer_norm",
};

/// Reads a `config.json`, or says why its network is unfit.
pub fn read(json: &[u8]) -> Result<(Config, Family), String> {
    let json: serde_json::Value = serde_json::from_slice(json).map_err(|cause| cause.to_string())?;
    // The oldest checkpoints name no type.
    let family = match json["model_type"].as_str().unwrap_or("bert") {
        "bert" => Family { prefix: "bert", first_position: 0, names: BERT },
        "electra" => Family { prefix: "electra", first_position: 0, names: BERT },
        "distilbert" => Family { prefix: "distilbert", first_position: 0, names: DISTILBERT },
        "roberta" | "xlm-roberta" | "camembert" => Family { prefix: "roberta", first_position: 2, names: BERT },
        other => return Err(format!("it is a {other} model, and not BERT, DistilBERT, ELECTRA or RoBERTa")),
    };
    let config = Config::deserialize(json).map_err(|cause| cause.to_string())?;
    let is_usual = config.hidden_act == "gelu"
        && config.position_embedding_type.as_ref().is_none_or(|kind| kind == "absolute")
        && config.hidden_size > 0
        && config.hidden_size.is_multiple_of(config.num_attention_heads)
        && config.max_position_embeddings >= 16;
    is_usual.then_some((config, family)).ok_or_else(|| "it describes an unusual network".into())
}
