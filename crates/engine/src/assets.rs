//! What ships inside the program.

use std::sync::LazyLock;

use longarc_text::ContentHash;

pub const SAMPLE_NAME: &str = "Sample paper.pdf";
pub static SAMPLE: &[u8] = include_bytes!("../../../assets/sample-paper.pdf");
pub static STARTER: &[u8] = include_bytes!("../../../assets/starter.safetensors");
pub static PARSER: &[u8] = include_bytes!("../../../assets/parser.safetensors");

pub static STARTER_HASH: LazyLock<ContentHash> = LazyLock::new(|| ContentHash::of(STARTER));
pub static PARSER_HASH: LazyLock<ContentHash> = LazyLock::new(|| ContentHash::of(PARSER));
