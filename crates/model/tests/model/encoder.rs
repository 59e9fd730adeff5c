use std::{fs, path::Path};

use candle_core::{DType, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::BertModel;
use longarc_model::{DEFAULT_ENCODER, Device, Encoder, Hub, Precision};
use tokenizers::Tokenizer;

use crate::fixtures::{TINY, go_on, largest_difference, write_tiny_encoder};

/// Each word's mean over its pieces, in the last layer.
fn oracle(folder: &Path, words: &[&str]) -> candle_core::Result<Tensor> {
    let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json")).unwrap();
    let pieces = tokenizer.with_padding(None).encode(words, false).unwrap();
    let [open, close] = ["[CLS]", "[SEP]"].map(|piece| tokenizer.token_to_id(piece).unwrap());
    let ids = Tensor::new([&[open], pieces.get_ids(), &[close]].concat(), &Device::Cpu)?.unsqueeze(0)?;
    let weights =
        VarBuilder::from_buffered_safetensors(fs::read(folder.join("model.safetensors"))?, DType::F32, &Device::Cpu)?;
    let model = BertModel::load(weights, &serde_json::from_slice(&fs::read(folder.join("config.json"))?).unwrap())?;
    let output = model.forward(&ids, &ids.zeros_like()?, None)?.get(0)?;
    let mean = |word| {
        let (first, end) = pieces.word_to_tokens(word, 0).unwrap();
        output.narrow(0, first + 1, end - first)?.mean(0)
    };
    Tensor::stack(&(0..words.len() as u32).map(mean).collect::<Result<Vec<_>, _>>()?, 0)
}

fn assert_matches_bert_model(folder: &Path) {
    let sentences = [vec!["8YSZ", "reached", "12", "GPa", "."], vec!["La0.6Sr0.4CoO3", "films", "were", "annealed"]];
    let [exact, fast] = [Precision::Exact, Precision::Fast].map(|precision| {
        let encoder = Encoder::with_precision("any", folder, &Device::Cpu, precision).unwrap();
        encoder.encode(&sentences).unwrap().chunk(3, 1).unwrap().remove(2)
    });
    let expected = Tensor::cat(&sentences.map(|words| oracle(folder, &words).unwrap()), 0).unwrap();
    assert!(largest_difference(&exact, &expected) < 1e-4);
    let length = |values: &Tensor| values.sqr().unwrap().sum_all().unwrap().to_scalar::<f32>().unwrap().sqrt();
    let error = length(&(fast - &expected).unwrap()) / length(&expected);
    assert!(error < 0.15, "8-bit products are off by {error}");
}

#[test]
fn a_batch_matches_bert_model_on_each_sentence_alone() {
    let folder = tempfile::tempdir().unwrap();
    write_tiny_encoder(folder.path(), 0);
    assert_matches_bert_model(folder.path());
}

#[test]
fn the_default_encoder_matches_bert_model() {
    assert_matches_bert_model(&Hub::from_env().fetch(DEFAULT_ENCODER, &go_on).unwrap());
}

/// The folders hold `pytorch_model.bin` in both its formats, and all but RoBERTa's have only a `vocab.txt`.
#[test]
fn each_member_of_the_family_matches_transformers() {
    for name in ["cased", "old", "electra", "roberta", "distilbert"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/encoders").join(name);
        let encoder = Encoder::with_precision(name, &folder, &Device::Cpu, Precision::Exact).unwrap();
        let found = encoder.encode(&[vec!["Co", "and", "CO", "reached", "12", "GPa"]]).unwrap().chunk(3, 1).unwrap();
        let expected = fs::read_to_string(folder.join("expected.txt")).unwrap();
        let expected = expected.split_whitespace().map(|value| value.parse::<f32>().unwrap()).collect();
        assert!(
            largest_difference(&found[2], &Tensor::from_vec(expected, (6, 8), &Device::Cpu).unwrap()) < 1e-3,
            "{name}"
        );

        let (home, cut) = (tempfile::tempdir().unwrap(), fs::read(folder.join("pytorch_model.bin")).unwrap());
        let copy = Hub::new("", home.path()).adopt(name, &folder).unwrap();
        fs::write(copy.join("pytorch_model.bin"), &cut[..cut.len() - 100]).unwrap();
        assert!(Encoder::load(name, &copy, &Device::Cpu).err().unwrap().to_string().contains("pytorch_model.bin"));
    }
}

#[test]
fn a_sentence_longer_than_the_encoder_reads_is_not_cut_off() {
    let encode = |last| TINY.encode(&[[vec!["steel"; 200], vec![last]].concat()]).unwrap();
    let (one, other) = (encode("Al"), encode("Mg"));
    assert_eq!(one.dim(0).unwrap(), 201);
    let differs = |word| largest_difference(&one.get(word).unwrap(), &other.get(word).unwrap()) > 1e-4;
    assert_eq!([0, 199, 200].map(differs), [false, true, true]);
}

#[test]
fn a_folder_without_a_fit_encoder_is_refused_with_the_file_named() {
    let folder = tempfile::tempdir().unwrap();
    let refusal = || Encoder::load("any", folder.path(), &Device::Cpu).err().unwrap().to_string();
    assert!(refusal().contains("config.json"));
    write_tiny_encoder(folder.path(), 0);
    let config = folder.path().join("config.json");
    fs::write(&config, fs::read_to_string(&config).unwrap().replace("\"bert\"", "\"gpt2\"")).unwrap();
    assert!(refusal().contains("it is a gpt2 model"));
    write_tiny_encoder(folder.path(), 0);
    fs::write(folder.path().join("model.safetensors"), "cut off").unwrap();
    assert!(refusal().contains("model.safetensors"));
}
