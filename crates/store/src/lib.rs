//! The project file and its log, its backups, and the cache, in SQLite. All SQL is here.

mod backups;
mod cache;
mod colleagues;
mod copy;
mod disputes;
mod error;
mod facts;
mod file;
mod format;
mod history;
pub mod log;
mod models;
mod nearby;
pub mod omissions;
mod open;
mod papers;
mod read;
mod write;

pub use backups::{Backup, Backups, Occasion};
pub use cache::{Cache, Count};
pub use error::Error;
pub use history::Step;
pub use models::{Automatic, MODELS_KEPT, ModelRow};
pub use open::Store;
pub use papers::{Description, PaperRow};
pub use read::News;
pub use write::{Action, ActionId};

pub type Result<T> = std::result::Result<T, Error>;
