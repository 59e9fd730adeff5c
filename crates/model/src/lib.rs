//! The encoder, the dependency parser and LDFAM: prediction, training and model files.
//!
//! Every call blocks, and spreads its work over rayon's pool.

mod checkpoint;
mod device;
mod encoder;
mod error;
mod file;
pub mod fit;
mod hub;
mod ldfam;
mod parser;
mod progress;
mod spelling;

pub use candle_core::Device;
pub use device::{DeviceChoice, Placement};
pub use encoder::Encoder;
pub use error::{Error, Result};
pub use hub::{DEFAULT_ENCODER, Hub};
pub use ldfam::{Depth, Model, Part, Training};
pub use longarc_nn::Precision;
pub use parser::{Attachment, Parser, ParserTraining};
pub use progress::{Progress, Stage, Watch};
