//! What the engine and the window say to each other: plain data, in the user's vocabulary.
//!
//! Offsets count Unicode code points. A paper's id is the hash of its text.

mod marks;
mod models;
mod papers;
mod project;

pub use marks::*;
pub use models::*;
pub use papers::*;
pub use project::*;
