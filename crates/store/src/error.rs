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
    #[error("{0}")]
    Database(String),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        const BUSY: i32 = 5;
        const CORRUPT: i32 = 11;
        const NOT_A_DATABASE: i32 = 26;
        let Some(cause) = error.as_database_error() else {
            return Self::Database(error.to_string());
        };
        let extended_code = cause.code().and_then(|code| code.parse::<i32>().ok());
        match extended_code.map(|code| code & 0xff) {
            Some(BUSY) => Self::Database("another program is writing to it. Try again when that has finished".into()),
            Some(CORRUPT) => Self::Damaged(cause.message().into()),
            Some(NOT_A_DATABASE) => Self::Foreign,
            _ => Self::Database(cause.message().into()),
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
