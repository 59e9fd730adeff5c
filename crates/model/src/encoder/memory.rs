//! Encoder output that is kept, so that a retrained model need not read the same sentences again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use candle_core::Tensor;
use longarc_text::ContentHash;
use lru::LruCache;

/// Each memory belongs to one encoder, so its adapters and a sentence's words are all that an output depends on.
pub type Key = (Option<ContentHash>, String);

pub struct Memory {
    limit: usize,
    kept: Mutex<Kept>,
}

struct Kept {
    outputs: LruCache<Key, Tensor>,
    bytes: usize,
}

impl Memory {
    pub fn new(limit: usize) -> Self {
        Self { limit, kept: Mutex::new(Kept { outputs: LruCache::unbounded(), bytes: 0 }) }
    }

    pub fn get(&self, key: &Key) -> Option<Tensor> {
        self.kept().outputs.get(key).cloned()
    }

    /// Forgets the sentences that were used longest ago, to stay within the limit.
    pub fn put(&self, key: Key, output: Tensor) {
        let size = |output: &Tensor| output.elem_count() * output.dtype().size_in_bytes();
        let mut kept = self.kept();
        kept.bytes += size(&output);
        kept.bytes -= kept.outputs.put(key, output).as_ref().map_or(0, size);
        while kept.bytes > self.limit
            && let Some((_, oldest)) = kept.outputs.pop_lru()
        {
            kept.bytes -= size(&oldest);
        }
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use candle_core::{Device, Tensor};

    #[test]
    fn it_keeps_the_most_recently_used_within_its_limit() {
        let memory = super::Memory::new(8);
        let key = |word: &str| (None, word.to_owned());
        let put = |word| memory.put(key(word), Tensor::new(&[0f32], &Device::Cpu).unwrap());
        ["a", "a", "b"].into_iter().for_each(put);
        memory.get(&key("a"));
        put("c");
        assert_eq!(["a", "b", "c"].map(|word| memory.get(&key(word)).is_some()), [true, false, true]);
    }
}
