use std::{io, path::PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    #[error(
        "The language model could not be downloaded. Connect to the internet and try again. Or, on another computer, \
         save config.json, tokenizer.json and model.safetensors from huggingface.co/{name} in a folder, and use that \
         folder here. (The cause: {cause}.)"
    )]
    Offline { name: String, cause: String },
    #[error("{name} is neither a folder nor an encoder on huggingface.co: {cause}")]
    NoSuchEncoder { name: String, cause: String },
    #[error("{} does not hold an encoder that Longarc can use: {cause}", folder.display())]
    UnfitEncoder { folder: PathBuf, cause: String },
    #[error("the model was trained on the encoder {expected}, and this encoder's weights are not those")]
    WrongEncoder { expected: String },
    #[error("this is not a Longarc {kind} file, or it is damaged: {cause}")]
    Damaged { kind: &'static str, cause: String },
    #[error("this {kind} file is from a newer version of Longarc: update Longarc to use it")]
    Newer { kind: &'static str },
    #[error("there is nothing to learn from: no sentence has a mark, a rejected mark or a finished passage")]
    NothingToLearn,
    #[error("training diverged, so no model was made")]
    Diverged,
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("the text could not be split into word pieces: {0}")]
    Pieces(String),
    #[error(transparent)]
    Tensor(#[from] candle_core::Error),
}

impl Error {
    pub(crate) fn at(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Io { path: path.into(), source }
    }
}
