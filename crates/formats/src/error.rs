use longarc_text::DocumentError;

use crate::EXTENSIONS;

/// Why a file cannot be read, in words that follow its name and a colon.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FormatError {
    #[error("the file is empty")]
    Empty,
    #[error("the file holds no text")]
    NoText,
    #[error("the file is past the limit of {0}. Split it into smaller files")]
    PastLimit(String),
    #[error("the PDF is a scan: its pages are pictures, with no text. Run text recognition (OCR) on it first")]
    Scanned,
    #[error("the file is locked with a password. Save a copy without one")]
    Locked,
    #[error("the file is cut off before its end. Download or copy it again")]
    CutOff,
    #[error("the PDF's fonts do not say which letters they draw. Run text recognition (OCR) on it first")]
    Undecodable,
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("the file is named .{extension}, but it holds {found}")]
    Misnamed { extension: String, found: &'static str },
    #[error("Longarc does not read this kind of file. It reads .{}", EXTENSIONS.join(", ."))]
    Unsupported,
    #[error("the file is not UTF-8 text. If it is text, save it again with the encoding UTF-8")]
    NotText,
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error(transparent)]
    Document(#[from] DocumentError),
}
