//! An encoder's folder, as the hub lays it out.

use std::{
    fs,
    path::{Path, PathBuf},
};

use candle_core::{DType, Device};
use candle_nn::VarBuilder;
use longarc_nn::Precision;
use tokenizers::{
    Tokenizer, models::wordpiece::WordPiece, normalizers::BertNormalizer, pre_tokenizers::bert::BertPreTokenizer,
};

use super::{bert::Bert, family, pickled};
use crate::{Error, Result};

/// What the folder holds, the weights last. Of each set of names, the first that is there counts.
pub const FILES: [&[&str]; 3] =
    [&["config.json"], &["tokenizer.json", "vocab.txt"], &["model.safetensors", "pytorch_model.bin"]];

/// The names of a folder's files. One that is missing goes by its usual name.
pub fn files(folder: &Path) -> [&'static str; 3] {
    FILES.map(|names| names.iter().copied().find(|name| folder.join(name).is_file()).unwrap_or(names[0]))
}

pub struct Contents {
    pub tokenizer: Tokenizer,
    /// The pieces that open and close a sequence, and those for an unknown and for a hidden word.
    pub special: [u32; 4],
    pub bert: Bert,
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

pub fn read(folder: &Path, device: &Device, precision: Precision) -> Result<Contents> {
    let unfit = |file: &'static str| {
        move |cause: Cause| Error::UnfitEncoder {
            folder: folder.to_owned(),
            cause: format!("{file}: {}", cause.to_string().lines().next().unwrap_or_default()),
        }
    };
    let [config_file, tokenizer_file, weights_file] = files(folder);
    let config = || Ok(family::read(&fs::read(folder.join(config_file))?)?);
    let (config, family) = config().map_err(unfit(config_file))?;
    let bert = || Ok(Bert::load(weights(folder.join(weights_file), device)?, &config, &family, precision)?);
    let (tokenizer, bert) = rayon::join(|| tokenizer(&folder.join(tokenizer_file), config.vocab_size), bert);
    let (tokenizer, special) = tokenizer.map_err(unfit(tokenizer_file))?;
    Ok(Contents { tokenizer, special, bert: bert.map_err(unfit(weights_file))? })
}

fn weights(path: PathBuf, device: &Device) -> Result<VarBuilder<'static>, Cause> {
    Ok(match path.ends_with(FILES[2][0]) {
        true => VarBuilder::from_buffered_safetensors(fs::read(path)?, DType::F32, device)?,
        false => VarBuilder::from_tensors(pickled::read(&path)?, DType::F32, device),
    })
}

fn tokenizer(path: &Path, embeddings: usize) -> Result<(Tokenizer, [u32; 4]), Cause> {
    let mut tokenizer = match path.ends_with(FILES[1][0]) {
        true => Tokenizer::from_file(path)?,
        false => word_pieces(&fs::read_to_string(path)?)?,
    };
    tokenizer.with_padding(None).with_truncation(None)?;
    if tokenizer.get_vocab_size(false) > embeddings {
        return Err("it has more pieces than the network has embeddings".into());
    }
    let id = |names: [&str; 2]| {
        names.into_iter().find_map(|name| tokenizer.token_to_id(name)).ok_or_else(|| format!("it has no {}", names[0]))
    };
    let unknown = id(["[UNK]", "<unk>"])?;
    let special = [id(["[CLS]", "<s>"])?, id(["[SEP]", "</s>"])?, unknown, id(["[MASK]", "<mask>"]).unwrap_or(unknown)];
    Ok((tokenizer, special))
}

/// BERT's own tokenizer. The vocabulary says whether it is cased, since many folders have no file that does.
fn word_pieces(vocabulary: &str) -> Result<Tokenizer, Cause> {
    let capitals = vocabulary.lines().filter(|piece| piece.starts_with(|it: char| it.is_ascii_uppercase())).count();
    let is_uncased = capitals < 26;
    let mut tokenizer =
        Tokenizer::new(WordPiece::builder().vocab(WordPiece::read_bytes(vocabulary.as_bytes())?).build()?);
    tokenizer.with_normalizer(Some(BertNormalizer::new(true, true, None, is_uncased)))?;
    tokenizer.with_pre_tokenizer(Some(BertPreTokenizer));
    Ok(tokenizer)
}
