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
    #[error("the file is a Longarc project, not a paper. Open it, or merge it into this one")]
    Project,
    #[error("the file is not UTF-8 text. If it is text, save it again with the encoding UTF-8")]
    NotText,
    #[error("the XML is of no kind that Longarc reads: JATS, Elsevier, TEI, USPTO, BioC or UIMA XMI")]
    UnknownXml,
    #[error(
        "the JSON is damaged, or of no kind that Longarc reads: its own, Label Studio's, doccano's, Prodigy's or BioC"
    )]
    UnknownJson,
    #[error("no column holds running text. Head the column to read \"Text\" or \"Abstract\"")]
    NoTextColumn,
    #[error("no record has an abstract. Export the list again, with abstracts")]
    NoAbstracts,
    #[error("the file holds no records")]
    NoRecords,
    #[error("brat keeps the text in a file of its own, and {0} is not beside this one")]
    NoTextBeside(String),
    #[error("the file holds no annotated text. {0}")]
    NoDocuments(String),
    #[error("the archive holds no annotations that Longarc reads. Unpack it to add the papers in it")]
    NoAnnotations,
    #[error("{name}: {cause}")]
    InPart { name: String, cause: Box<FormatError> },
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error(transparent)]
    Document(#[from] DocumentError),
}

impl FormatError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }

    /// A fault at a byte offset in a text.
    pub(crate) fn at(source: &str, offset: usize, cause: impl ToString) -> Self {
        let line = 1 + source.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self::Line { line, cause: cause.to_string() }
    }
}
