//! `pytorch_model.bin`. Candle's reader takes the tensors' descriptions from the pickle, and runs none of its code.

use std::{collections::HashMap, fs, io::Read, path::Path};

use candle_core::{
    Device, Error, Result, Tensor, bail,
    pickle::{self, Object, Stack},
};

/// How the files of PyTorch before 1.6 begin, such as SciBERT's. Later ones are zip archives.
const OLD_MAGIC: &[u8] = b"\x80\x02\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19.";

pub fn read(path: &Path) -> Result<HashMap<String, Tensor>> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(OLD_MAGIC.len() as u64).read_to_end(&mut start)?;
    let read = || match start == OLD_MAGIC {
        true => read_old(&fs::read(path)?[OLD_MAGIC.len()..]),
        false => Ok(pickle::read_all(path)?.into_iter().collect()),
    };
    // Candle indexes into the pickle's tuples without checking their length.
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err(Error::msg("it is damaged")))
}

/// Four pickles (a version, the system, the tensors, their storages' keys), then each storage after its length.
fn read_old(mut bytes: &[u8]) -> Result<HashMap<String, Tensor>> {
    let mut next = || {
        let mut stack = Stack::empty();
        stack.read_loop(&mut bytes).and_then(|()| stack.finalize())
    };
    let (_, _, Object::Dict(entries), Object::List(keys)) = (next()?, next()?, next()?, next()?) else {
        bail!("it holds no dictionary of weights")
    };
    let mut infos = Vec::new();
    for (name, value) in entries {
        infos.extend(value.into_tensor_info(name, Path::new(""))?);
    }
    let mut tensors = HashMap::new();
    for key in keys {
        let path = format!("/{}", key.unicode()?);
        let users: Vec<_> = infos.iter().filter(|info| info.path == path).collect();
        let length = users.first().map(|info| size_of::<u64>() + info.storage_size * info.dtype.size_in_bytes());
        let Some((storage, rest)) = length.and_then(|length| bytes.split_at_checked(length)) else {
            bail!("it is cut off")
        };
        bytes = rest;
        for pickle::TensorInfo { name, dtype, layout, .. } in users {
            // Checkpoints that were converted from TensorFlow store their matrices by columns.
            let is_by_columns = !layout.is_contiguous() && layout.is_fortran_contiguous();
            if !layout.is_contiguous() && !is_by_columns {
                continue;
            }
            let values = &storage[size_of::<u64>() + layout.start_offset()..];
            let values = &values[..layout.shape().elem_count() * dtype.size_in_bytes()];
            let tensor = |dims: &[usize]| Tensor::from_raw_buffer(values, *dtype, dims, &Device::Cpu);
            let tensor = match layout.dims() {
                &[rows, columns] if is_by_columns => tensor(&[columns, rows])?.t()?,
                dims => tensor(dims)?,
            };
            tensors.insert(name.clone(), tensor);
        }
    }
    Ok(tensors)
}
