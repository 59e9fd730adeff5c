//! Where the models run. All model work goes through [`Runner::run`], which blocks.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use longarc_model::{DEFAULT_ENCODER, Device, DeviceChoice, Encoder, Model, Parser, Placement};

use crate::{Error, Result, assets};

/// Encoder output takes some 2 KB a word, so this holds the training passages and the last few papers.
const REMEMBERED_BYTES: usize = 128 << 20;

/// The one in use, a new one, and the base of both.
pub const MODELS_AT_HAND: usize = 3;

/// A model file's content or, without any, the starter.
pub type ModelFile = Option<Arc<Vec<u8>>>;

pub struct EncoderFiles {
    pub name: String,
    pub folder: PathBuf,
}

pub struct Encoders {
    pub plain: Encoder,
    /// For text that will be read again after retraining.
    pub remembering: Encoder,
}

pub struct Runner(Mutex<Arc<Rig>>);

/// A device, and what has been loaded on it. Loading holds a lock and uses rayon, so never ask from a rayon thread.
pub struct Rig {
    placement: Placement,
    is_gpu: bool,
    parser: Slot<(), Parser>,
    starter: Slot<(), Model>,
    model: Slot<Vec<u8>, Model>,
    encoders: Slot<EncoderFiles, Encoders>,
}

impl Runner {
    pub fn new(choice: DeviceChoice) -> Self {
        Self(Mutex::new(Arc::new(Rig::new(Placement::new(choice)))))
    }

    /// Completes "Running on …".
    pub fn device(&self) -> String {
        lock(&self.0).placement.to_string()
    }

    /// Work that a GPU fails at is done again on the processor, and so is all later work. `tell` hears where it runs.
    pub fn run<T>(&self, tell: impl Fn(String), work: impl Fn(&Rig) -> Result<T>) -> Result<T> {
        use longarc_model::Error::{Damaged, Tensor, UnfitEncoder};
        loop {
            let rig = lock(&self.0).clone();
            tell(rig.placement.to_string());
            match work(&rig) {
                // Weights that do not fit on the GPU look like a damaged file to their reader.
                Err(Error::Model(cause @ (Tensor(_) | Damaged { .. } | UnfitEncoder { .. }))) if rig.is_gpu => {
                    let placement = Placement::processor(format!("the work failed on the GPU: {cause}"));
                    *lock(&self.0) = Arc::new(Rig::new(placement));
                }
                outcome => return outcome,
            }
        }
    }
}

impl Rig {
    fn new(placement: Placement) -> Self {
        let (parser, starter, model, encoders) = (Slot::new(1), Slot::new(1), Slot::new(MODELS_AT_HAND), Slot::new(2));
        Self { is_gpu: !placement.device.is_cpu(), placement, parser, starter, model, encoders }
    }

    fn device(&self) -> &Device {
        &self.placement.device
    }

    pub fn parser(&self) -> Result<Arc<Parser>> {
        self.parser.get(None, || Parser::from_bytes(assets::PARSER, self.device()))
    }

    pub fn model(&self, file: &ModelFile) -> Result<Arc<Model>> {
        match file {
            None => self.starter.get(None, || Model::from_bytes(assets::STARTER, self.device())),
            Some(bytes) => self.model.get(Some(bytes), || Model::from_bytes(bytes, self.device())),
        }
    }

    pub fn encoders(&self, files: &Arc<EncoderFiles>) -> Result<Arc<Encoders>> {
        self.encoders.get(Some(files), || {
            let plain = Encoder::load(&files.name, &files.folder, self.device()).map_err(|error| match error {
                longarc_model::Error::UnfitEncoder { folder, cause } if files.name == DEFAULT_ENCODER => {
                    let cause = format!("{cause}. It is damaged: delete that folder, and it is downloaded again");
                    longarc_model::Error::UnfitEncoder { folder, cause }
                }
                other => other,
            })?;
            Ok(Encoders { remembering: plain.remembering(REMEMBERED_BYTES), plain })
        })
    }
}

/// The latest things loaded of one kind, the latest used last.
struct Slot<Source, T> {
    most: usize,
    filled: Mutex<Vec<Filled<Source, T>>>,
}

struct Filled<Source, T> {
    source: Option<Arc<Source>>,
    value: Arc<T>,
}

impl<Source, T> Slot<Source, T> {
    fn new(most: usize) -> Self {
        Self { most, filled: Mutex::new(Vec::new()) }
    }

    fn get(&self, source: Option<&Arc<Source>>, load: impl FnOnce() -> longarc_model::Result<T>) -> Result<Arc<T>> {
        let mut filled = lock(&self.filled);
        let value = match filled.iter().position(|it| it.source.as_ref().map(Arc::as_ptr) == source.map(Arc::as_ptr)) {
            Some(index) => filled.remove(index).value,
            None => Arc::new(load()?),
        };
        filled.push(Filled { source: source.cloned(), value: value.clone() });
        if filled.len() > self.most {
            filled.remove(0);
        }
        Ok(value)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::{cell::RefCell, io};

    use super::*;

    fn on_a_gpu() -> Runner {
        Runner(Mutex::new(Arc::new(Rig { is_gpu: true, ..Rig::new(Placement::new(DeviceChoice::Cpu)) })))
    }

    fn out_of_memory<T>() -> Result<T> {
        Err(longarc_model::Error::Tensor(io::Error::other("out of memory").into()).into())
    }

    #[test]
    fn work_that_fails_on_the_gpu_goes_on_on_the_processor_and_says_why() {
        let (runner, told) = (on_a_gpu(), RefCell::new(String::new()));
        let work = |rig: &Rig| if rig.is_gpu { out_of_memory() } else { Ok(7) };
        assert_eq!(runner.run(|device| drop(told.replace(device)), work).unwrap(), 7);
        assert_eq!(*told.borrow(), "the processor, because the work failed on the GPU: out of memory");
        assert_eq!(runner.device(), *told.borrow());
        assert!(runner.run(drop, |_| out_of_memory::<()>()).is_err());
    }

    #[test]
    fn cancelled_work_stays_on_the_gpu() {
        let runner = on_a_gpu();
        assert!(runner.run::<()>(drop, |_| Err(longarc_model::Error::Cancelled.into())).is_err());
        assert!(runner.run(drop, |rig| Ok(rig.is_gpu)).unwrap());
    }
}
