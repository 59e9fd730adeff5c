//! Papers and annotations, from and to files. Readers are given bytes, and never open a file or an address.

/// A regular expression that is compiled on first use.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}

mod builder;
mod citation;
pub mod conllu;
mod error;
mod ids;
pub mod jsonl;
mod pdf;
mod plain;
mod prose;

use std::{borrow::Cow, path::Path, sync::Arc};

pub use error::FormatError;
use longarc_text::Annotated;

/// The file name extensions that [`read`] knows, in lower case.
pub const EXTENSIONS: &[&str] = &["pdf", "txt", "jsonl"];

pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// Stands in the text for a glyph that cannot be decoded.
pub const DOUBTFUL: char = char::REPLACEMENT_CHARACTER;

/// What a file holds.
#[derive(Debug)]
pub struct Reading {
    /// Never empty. A paper is one unmarked document.
    pub documents: Vec<Annotated>,
    /// What was left out or is in doubt, in words for the user.
    pub warnings: Vec<String>,
}

/// Reads any supported file. The error gives the cause, to which the caller adds the file's name.
pub fn read(name: &Path, bytes: &[u8]) -> Result<Reading, FormatError> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(FormatError::PastLimit(format!("{} GB", MAX_FILE_BYTES >> 30)));
    }
    std::panic::catch_unwind(|| read_any(name, bytes))
        .unwrap_or_else(|_| Err(FormatError::Damaged("its content is not what its format allows".into())))
}

fn read_any(name: &Path, bytes: &[u8]) -> Result<Reading, FormatError> {
    let mut warnings = Vec::new();
    let stem = name.file_stem().unwrap_or_default().to_string_lossy();
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let documents = match extension.as_str() {
        "jsonl" => jsonl::read(&stem, &decode(bytes)?)?,
        "txt" => vec![Annotated::unmarked(stem.into(), Arc::new(plain::read(&decode(bytes)?).finish()?))],
        _ if bytes.is_empty() => return Err(FormatError::Empty),
        "pdf" if !bytes[..bytes.len().min(1024)].windows(5).any(|window| window == b"%PDF-") => {
            return Err(FormatError::Misnamed { extension, found: "no PDF" });
        }
        "pdf" => vec![Annotated::unmarked(stem.into(), Arc::new(pdf::read(bytes, &mut warnings)?.finish()?))],
        _ => return Err(FormatError::Unsupported),
    };
    Ok(Reading { documents, warnings })
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if text.trim().is_empty() => Err(FormatError::Empty),
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(FormatError::NotText),
    }
}
