use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

/// The SHA-256 of some content, in hexadecimal. It identifies texts, files and models.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct ContentHash(String);

impl ContentHash {
    pub fn of(content: impl AsRef<[u8]>) -> Self {
        Self(format!("{:x}", Sha256::digest(content)))
    }

    /// A hash that was computed earlier and stored.
    pub fn stored(hex: String) -> Self {
        Self(hex)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
