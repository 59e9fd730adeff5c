//! The project file and its log, and the cache beside it, in SQLite. All SQL is here.

mod cache;
mod colleagues;
mod disputes;
mod error;
mod facts;
mod history;
pub mod log;
mod models;
mod nearby;
pub mod omissions;
mod open;
mod papers;
mod read;
mod write;

pub use cache::{Cache, Count};
pub use error::Error;
pub use history::Step;
pub use models::{Automatic, MODELS_KEPT, ModelRow};
pub use open::Store;
pub use papers::{Description, PaperRow};
pub use read::News;
pub use write::{Action, ActionId};

pub type Result<T> = std::result::Result<T, Error>;
