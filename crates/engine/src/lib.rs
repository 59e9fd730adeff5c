//! What a user can do, for the window and the command alike: [`Engine`] works on a project, and [`Batch`] on files.

mod assets;
mod batch;
mod carry;
mod corpus;
mod corpus_output;
#[cfg(target_os = "linux")]
mod cuda_build;
mod error;
mod folders;
mod input;
mod labels;
mod output;
mod preferences;
mod project;
mod review;
mod runner;
mod sheet;
mod tables;
mod threads;
mod trial;
pub mod wire;

pub use batch::{Base, Batch, Evaluation, Recipe, Report};
pub use corpus::uncover_unused_labels;
#[cfg(target_os = "linux")]
pub use cuda_build::hand_over_to_cuda_build;
pub use error::{Error, Result};
pub use folders::Folders;
pub use input::isolate_reading;
pub use longarc_formats::EXTENSIONS;
pub use longarc_model::{DeviceChoice, Hub};
pub use longarc_text::{ContentHash, Counts, DISTANCE_BANDS, Mark, Span, Tree};
pub use output::Target;
pub use project::Engine;
pub use review::{Doubt, teaching_order};
pub use threads::{give_way_to_the_window, limit_threads};
