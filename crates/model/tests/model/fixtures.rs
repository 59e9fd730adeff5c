use std::{collections::HashMap, fs, ops::ControlFlow, path::Path, sync::LazyLock};

use candle_core::{DType, Tensor};
use candle_nn::{VarBuilder, VarMap};
use candle_transformers::models::bert::BertModel;
use longarc_model::{Device, Encoder, Parser, Progress};
use rand::{Rng, SeedableRng};
use serde_json::json;

pub fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    Parser::from_bytes(include_bytes!("../../../../assets/parser.safetensors"), &Device::Cpu).unwrap()
});

pub static TINY: LazyLock<Encoder> = LazyLock::new(|| tiny_encoder(0));

pub fn tiny_encoder(seed: u64) -> Encoder {
    let folder = tempfile::tempdir().unwrap();
    write_tiny_encoder(folder.path(), seed);
    Encoder::load("tiny", folder.path(), &Device::Cpu).unwrap()
}

/// A BERT of random weights, whose word pieces are single characters.
pub fn write_tiny_encoder(folder: &Path, seed: u64) {
    let characters = ('!'..='~').flat_map(|character| [character.to_string(), format!("##{character}")]);
    let pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]"].map(String::from).into_iter().chain(characters);
    let vocabulary: HashMap<String, usize> = pieces.zip(0..).collect();
    let config = json!({
        "model_type": "bert", "vocab_size": vocabulary.len(), "hidden_size": 16, "num_hidden_layers": 3,
        "num_attention_heads": 2, "intermediate_size": 24, "hidden_act": "gelu", "hidden_dropout_prob": 0.1,
        "max_position_embeddings": 64, "type_vocab_size": 2, "initializer_range": 0.02, "layer_norm_eps": 1e-12,
        "pad_token_id": 0,
    });
    let tokenizer = json!({
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {
            "type": "WordPiece", "vocab": vocabulary, "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
        },
    });
    fs::write(folder.join("config.json"), config.to_string()).unwrap();
    fs::write(folder.join("tokenizer.json"), tokenizer.to_string()).unwrap();

    let shapes = VarMap::new();
    let weights = VarBuilder::from_varmap(&shapes, DType::F32, &Device::Cpu);
    BertModel::load(weights, &serde_json::from_value(config).unwrap()).unwrap();
    let mut variables: Vec<_> = shapes.data().lock().unwrap().clone().into_iter().collect();
    variables.sort_by(|one, other| one.0.cmp(&other.0));
    let mut random = longarc_nn::Random::seed_from_u64(seed);
    for (name, variable) in variables {
        let centre = f32::from(name.ends_with("LayerNorm.weight"));
        let bound: f32 = if name.contains("word_embeddings") { 1. } else { 0.15 };
        let values = (0..variable.elem_count()).map(|_| centre + random.random_range(-bound..bound)).collect();
        variable.set(&Tensor::from_vec(values, variable.shape(), &Device::Cpu).unwrap()).unwrap();
    }
    shapes.save(folder.join("model.safetensors")).unwrap();
}

pub fn largest_difference(one: &Tensor, other: &Tensor) -> f32 {
    (one - other).unwrap().abs().unwrap().max_all().unwrap().to_scalar().unwrap()
}
