use longarc_text::DocumentError;

use crate::{EXTENSIONS, MAX_FILE_BYTES};

/// Why a file cannot be read, in words that follow its name and a colon.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error("the file is larger than the limit of {} GB", MAX_FILE_BYTES >> 30)]
    TooLarge,
    #[error("Longarc does not read this kind of file. It reads .{}", EXTENSIONS.join(", ."))]
    Unsupported,
    #[error("the file is not UTF-8 text. If it is text, save it again with the encoding UTF-8")]
    NotText,
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error(transparent)]
    Document(#[from] DocumentError),
}
