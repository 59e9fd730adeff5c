use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Every message is fit for users.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("The project file could not be used: {0}")]
    Project(#[from] longarc_store::Error),
    #[error(transparent)]
    Model(#[from] longarc_model::Error),
    #[error(transparent)]
    Facts(#[from] longarc_facts::Refusal),
    /// A request that cannot be met, and what to do instead.
    #[error("{0}")]
    Refused(String),
    #[error("{0} of the files could not be read")]
    Unread(usize),
    /// The program that was reading standard output has had enough.
    #[error("the output was closed")]
    OutputClosed,
    #[error("The work stopped at a fault in Longarc. Nothing that was saved is lost.")]
    Crashed,
    #[error("the threads could not be started: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn is_unusable_model(&self) -> bool {
        matches!(self, Self::Model(longarc_model::Error::Damaged { .. } | longarc_model::Error::Newer { .. }))
    }

    pub(crate) fn refused(message: impl Into<String>) -> Self {
        Self::Refused(message.into())
    }
}

pub(crate) trait At<T> {
    /// Names the file that an error is about.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::file(path, cause))
    }
}
