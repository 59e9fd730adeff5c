//! What ships inside the program.

use std::{path::Path, sync::LazyLock};

use longarc_model::{Device, Encoder, Model, Parser};
use longarc_text::ContentHash;

use crate::Result;

pub const DEVICE: &Device = &Device::Cpu;
pub const SAMPLE_NAME: &str = "Sample paper.pdf";
pub static SAMPLE: &[u8] = include_bytes!("../../../assets/sample-paper.pdf");
static STARTER: &[u8] = include_bytes!("../../../assets/starter.safetensors");
static PARSER: &[u8] = include_bytes!("../../../assets/parser.safetensors");

pub static STARTER_HASH: LazyLock<ContentHash> = LazyLock::new(|| ContentHash::of(STARTER));
pub static PARSER_HASH: LazyLock<ContentHash> = LazyLock::new(|| ContentHash::of(PARSER));

pub fn starter() -> Result<Model> {
    Ok(Model::from_bytes(STARTER, DEVICE)?)
}

pub fn parser() -> Result<Parser> {
    Ok(Parser::from_bytes(PARSER, DEVICE)?)
}

/// The encoder in `folder`, if it is the one that `model` was trained on.
pub fn encoder_for(model: &Model, folder: &Path) -> Result<Encoder> {
    let encoder = Encoder::load(model.encoder_name(), folder, DEVICE)?;
    model.check_encoder(&encoder)?;
    Ok(encoder)
}
