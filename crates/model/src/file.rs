//! Model and parser files: safetensors with 16-bit weights, and a JSON header under the file's kind.

use std::collections::BTreeMap;

use candle_core::{DType, Device, Tensor};
use safetensors::{SafeTensors, View};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Error, Result};

pub type Tensors = BTreeMap<String, Tensor>;

const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Versioned<Header> {
    version: u32,
    /// Of the weights, where damage would otherwise show only as bad suggestions.
    checksum: Option<u32>,
    header: Header,
}

pub struct Contents<Header> {
    pub version: u32,
    pub header: Header,
    pub tensors: Tensors,
}

/// Weights as a file holds them, so that a model predicts the same before and after it is saved.
pub fn rounded(tensors: Tensors) -> Result<Tensors> {
    tensors.into_iter().map(|(name, tensor)| Ok((name, tensor.to_dtype(DType::F16)?))).collect()
}

pub fn write(kind: &'static str, header: &impl Serialize, tensors: &Tensors) -> Result<Vec<u8>> {
    let header = Versioned { version: VERSION, checksum: Some(checksum(tensors)), header };
    let header = serde_json::to_string(&header).map_err(damaged(kind))?;
    safetensors::serialize(tensors, Some([(key(kind), header)].into())).map_err(damaged(kind))
}

pub fn read<Header: DeserializeOwned>(kind: &'static str, bytes: &[u8]) -> Result<Contents<Header>> {
    let (_, layout) = SafeTensors::read_metadata(bytes).map_err(damaged(kind))?;
    let header = layout.metadata().as_ref().and_then(|entries| entries.get(&key(kind)));
    let header = header.ok_or_else(|| damaged(kind)("it holds some other network"))?;
    let Versioned { version, checksum: stated, header } = serde_json::from_str(header).map_err(damaged(kind))?;
    if version > VERSION {
        return Err(Error::Newer { kind });
    }
    let tensors = candle_core::safetensors::load_buffer(bytes, &Device::Cpu).map_err(damaged(kind))?;
    let tensors = tensors.into_iter().collect();
    if stated.is_some_and(|stated| stated != checksum(&tensors)) {
        return Err(damaged(kind)("its weights have changed since it was saved"));
    }
    Ok(Contents { version, header: serde_json::from_value(header).map_err(damaged(kind))?, tensors })
}

fn checksum(tensors: &Tensors) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    tensors.values().for_each(|tensor| hasher.update(&View::data(tensor)));
    hasher.finalize()
}

pub fn damaged<Cause: ToString>(kind: &'static str) -> impl Fn(Cause) -> Error {
    move |cause| Error::Damaged { kind, cause: cause.to_string().lines().next().unwrap_or_default().to_owned() }
}

fn key(kind: &str) -> String {
    format!("longarc.{kind}")
}
