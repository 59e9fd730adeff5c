use std::{io, path::PathBuf};

use sqlx::migrate::MigrateError;

/// The cause alone: the caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it is not a Longarc project")]
    Foreign,
    #[error("it was saved by a newer version of Longarc. Update Longarc to open it")]
    Newer,
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("another program is writing to it. Try again when that has finished")]
    Busy,
    #[error("it is open in a window or a command. Close that, and try again")]
    InUse,
    #[error("the disk is full, so this was not saved. Make room, and try again")]
    Full,
    #[error("it is read-only, or its folder is. Use a folder that you may write to")]
    ReadOnly,
    #[error("it was moved, replaced or deleted while it was open. Open it where it is now, or use Save a copy")]
    Gone,
    #[error("it holds work that this project lacks, which would be lost. Choose another name")]
    Unmerged,
    #[error("no backup could be made in {}: {cause}", folder.display())]
    NoBackup { folder: PathBuf, cause: Box<Error> },
    #[error("that backup of it is no longer kept")]
    NoSuchBackup,
    #[error("{0}")]
    Other(String),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        const BUSY: i32 = 5;
        const READ_ONLY: i32 = 8;
        const INPUT_OUTPUT: i32 = 10;
        const CORRUPT: i32 = 11;
        const FULL: i32 = 13;
        const NOT_A_DATABASE: i32 = 26;
        let Some(cause) = error.as_database_error() else {
            return Self::Other(error.to_string());
        };
        let extended_code = cause.code().and_then(|code| code.parse::<i32>().ok());
        match extended_code.map(|code| code & 0xff) {
            Some(BUSY) => Self::Busy,
            Some(READ_ONLY) => Self::ReadOnly,
            Some(INPUT_OUTPUT) => Self::Other("its disk did not answer. It may be full, or unplugged".into()),
            Some(FULL) => Self::Full,
            Some(CORRUPT) => Self::Damaged(cause.message().into()),
            Some(NOT_A_DATABASE) => Self::Foreign,
            _ => Self::Other(cause.message().into()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::Full,
            io::ErrorKind::ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<MigrateError> for Error {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::Newer,
            MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _) => cause.into(),
            other => Self::Damaged(other.to_string()),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<uuid::Error> for Error {
    fn from(error: uuid::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
