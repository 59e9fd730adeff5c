use std::ops::ControlFlow;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Counted in bytes. The total is 0 while it is unknown.
    Downloading,
    /// Parsing and encoding the examples.
    Reading,
    Training,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

/// Hears of progress, and cancels the work by breaking.
pub type Watch<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(crate) fn report(watch: Watch, stage: Stage, done: usize, total: usize) -> Result<()> {
    watch(Progress { stage, done: done as u64, total: total as u64 }).continue_value().ok_or(Error::Cancelled)
}
