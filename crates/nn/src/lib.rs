//! Layers and fused kernels as candle ops.
//!
//! Sentences are never padded. A batch is one matrix with a row for each word, and [`Runs`] says where each
//! sentence lies in it.

mod adapter;
mod attention;
mod biaffine;
mod blocks;
pub mod crf;
mod dropout;
mod edges;
mod frozen;
mod gru;
mod linear;
mod matmul;
mod norm;
mod op;
mod optimizer;
mod quantised;
mod runs;
mod split;
mod threads;
mod weights;

pub use adapter::Adapter;
pub use attention::Attention;
pub use biaffine::{Biaffine, PairDots};
pub use blocks::Blocks;
pub use dropout::{Dropout, Thinning};
pub use edges::Edges;
pub use frozen::{FrozenLinear, Precision, Then};
pub use gru::{BiGru, GruScan};
pub use linear::{Affine, FeedForward, Linear};
pub use norm::AddNorm;
pub use op::{Op, indexes};
pub use optimizer::Adam;
pub use runs::Runs;
pub use weights::{Init, Weights};

/// The generator behind initial weights, dropout and shuffling. Candle's own cannot be seeded.
pub type Random = rand_pcg::Pcg64Mcg;
