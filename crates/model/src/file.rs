//! Model and parser files: safetensors with 16-bit weights, and a JSON header under the file's kind.

use std::collections::BTreeMap;

use candle_core::{DType, Device, Tensor};
use safetensors::SafeTensors;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{Error, Result};

pub type Tensors = BTreeMap<String, Tensor>;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<Header> {
    version: u32,
    header: Header,
}

/// Weights as a file holds them, so that a model predicts the same before and after it is saved.
pub fn rounded(tensors: Tensors) -> Result<Tensors> {
    tensors.into_iter().map(|(name, tensor)| Ok((name, tensor.to_dtype(DType::F16)?))).collect()
}

pub fn write(kind: &'static str, header: &impl Serialize, tensors: &Tensors) -> Result<Vec<u8>> {
    let header = serde_json::to_string(&Versioned { version: VERSION, header }).map_err(damaged(kind))?;
    safetensors::serialize(tensors, Some([(key(kind), header)].into())).map_err(damaged(kind))
}

pub fn read<Header: DeserializeOwned>(kind: &'static str, bytes: &[u8]) -> Result<(Header, Tensors)> {
    let (_, layout) = SafeTensors::read_metadata(bytes).map_err(damaged(kind))?;
    let header = layout.metadata().as_ref().and_then(|entries| entries.get(&key(kind)));
    let header = header.ok_or_else(|| damaged(kind)("it holds some other network"))?;
    let Versioned { version, header } = serde_json::from_str(header).map_err(damaged(kind))?;
    if version > VERSION {
        return Err(Error::Newer { kind });
    }
    let tensors = candle_core::safetensors::load_buffer(bytes, &Device::Cpu).map_err(damaged(kind))?;
    Ok((serde_json::from_value(header).map_err(damaged(kind))?, tensors.into_iter().collect()))
}

pub fn damaged<Cause: ToString>(kind: &'static str) -> impl Fn(Cause) -> Error {
    move |cause| Error::Damaged { kind, cause: cause.to_string().lines().next().unwrap_or_default().to_owned() }
}

fn key(kind: &str) -> String {
    format!("longarc.{kind}")
}
