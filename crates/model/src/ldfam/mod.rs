//! LDFAM, the Long-Distance Feature Aggregation Model: entities and the relations between them.

mod calibration;
mod course;
mod decide;
mod graph;
mod lesson;
mod loss;
mod mean;
mod network;
mod order;
mod pairs;
mod phrases;
mod predict;
mod prepared;
mod schedule;
mod sentence;
#[cfg(test)]
mod tests;
mod train;

use std::{collections::BTreeSet, sync::Arc};

use candle_core::Device;
use longarc_nn::{Precision, Weights};
use longarc_text::{ContentHash, Schema};
use serde::{Deserialize, Serialize};

use crate::{
    Encoder, Error, Result,
    encoder::Adaptation,
    file::{self, Tensors},
};
use calibration::Calibration;
use network::Network;
use phrases::Phrase;
pub use predict::Part;
pub use train::{Depth, Training};

const KIND: &str = "model";

/// All that a model file holds beside the weights.
#[derive(Clone, Serialize, Deserialize)]
struct Header {
    /// Weights that belong to labels are in its order.
    schema: Schema,
    encoder: String,
    encoder_fingerprint: ContentHash,
    encoder_width: usize,
    /// The dependency labels that have edge weights.
    dependencies: Vec<Arc<str>>,
    /// How many of the entity labels, the last ones, a retraining added.
    #[serde(default)]
    added_labels: usize,
    phrases: Vec<Phrase>,
    calibration: Calibration,
    /// The sentences whose annotations it or its ancestors learned from.
    trained_on: BTreeSet<SentenceHash>,
}

/// The trained layers above an encoder, and any adapters in it.
pub struct Model {
    header: Header,
    tensors: Tensors,
    network: Network,
    adaptation: Option<Adaptation>,
}

impl Model {
    pub fn from_bytes(bytes: &[u8], device: &Device) -> Result<Self> {
        Self::with_precision(bytes, device, Precision::Fast)
    }

    pub fn with_precision(bytes: &[u8], device: &Device, precision: Precision) -> Result<Self> {
        let file::Contents { version, header, mut tensors } = file::read(KIND, bytes)?;
        if version == 1 {
            tensors.extend([network::without_order()?]);
        }
        Self::new(header, tensors, device, precision).map_err(file::damaged(KIND))
    }

    fn new(header: Header, tensors: Tensors, device: &Device, precision: Precision) -> Result<Self> {
        let network = Network::new(&mut Weights::predicting(tensors.clone(), precision, device), &header)?;
        Ok(Self { header, adaptation: Adaptation::among(&tensors)?, tensors, network })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        file::write(KIND, &self.header, &self.tensors)
    }

    pub fn schema(&self) -> &Schema {
        &self.header.schema
    }

    /// The hub name or folder of the encoder that it needs.
    pub fn encoder_name(&self) -> &str {
        &self.header.encoder
    }

    pub fn check_encoder(&self, encoder: &Encoder) -> Result<()> {
        let fits = *encoder.fingerprint() == self.header.encoder_fingerprint;
        fits.then_some(()).ok_or_else(|| Error::WrongEncoder { expected: self.header.encoder.clone() })
    }

    fn adapt(&self, encoder: &Encoder) -> Result<Encoder> {
        self.check_encoder(encoder)?;
        encoder.adapted(self.adaptation.as_ref())
    }

    /// Whether a score on this sentence would flatter the model.
    pub fn has_trained_on(&self, sentence: &str) -> bool {
        self.header.trained_on.contains(&SentenceHash::of(sentence))
    }
}

/// The first 64 bits of the hash of a sentence without its white space, which differs between readers of one paper.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct SentenceHash(String);

impl SentenceHash {
    fn of(sentence: &str) -> Self {
        Self(ContentHash::of(sentence.split_whitespace().collect::<String>()).as_str()[..16].to_owned())
    }
}
