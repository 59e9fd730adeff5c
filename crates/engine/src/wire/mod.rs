//! What the engine and the window say to each other: plain data, in the user's vocabulary.
//!
//! Offsets count Unicode code points. A paper's id is the hash of its text.

mod exchange;
mod facts;
mod labels;
mod marks;
mod models;
mod papers;
mod preferences;
mod project;
mod review;

pub use exchange::*;
pub use facts::*;
pub use labels::*;
pub use longarc_store::Backup;
pub use marks::*;
pub use models::*;
pub use papers::*;
pub use preferences::*;
pub use project::*;
pub use review::*;
