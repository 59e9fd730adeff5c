//! Cutting a tensor into many parts, at a cost that is linear in the backward pass too.
//!
//! Candle pads the gradient of each slice to the size of its source, so a scan's would cost the square of its length.
//! Here the parts' gradients are collected as they arrive, and joined once.

use std::sync::{Arc, OnceLock};

use candle_core::{
    CpuStorage, CudaStorage, CustomOp1, Layout, MetalStorage, Result, Shape, Tensor, backend::BackendStorage,
};

use crate::Runs;

/// One tensor for each run of rows.
pub fn split(rows: &Tensor, runs: &Runs) -> Result<Vec<Tensor>> {
    let parts = runs.iter().map(|run| rows.detach().narrow(0, run.start, run.len())).collect::<Result<Vec<_>>>()?;
    if !rows.track_op() {
        return Ok(parts);
    }
    let gradients: Arc<[_]> = parts.iter().map(|part| (part.clone(), OnceLock::<Tensor>::new())).collect();
    let collected = gradients.clone();
    let source = rerouted(rows, move |_| {
        let parts = collected.iter().map(|(part, found)| found.get().cloned().map_or_else(|| part.zeros_like(), Ok));
        Tensor::cat(&parts.collect::<Result<Vec<_>>>()?, 0)
    })?;
    // Each part hangs on this zero, so that the backward pass comes to the source only after all of them.
    let tie = source.flatten_all()?.get(0)?;
    let tie = (&tie - tie.detach())?;
    let tied = |(index, part): (usize, &Tensor)| {
        let gradients = gradients.clone();
        rerouted(&part.broadcast_add(&tie)?, move |found| Ok(gradients[index].1.get_or_init(|| found.clone()).clone()))
    };
    parts.iter().enumerate().map(tied).collect()
}

/// The same values, whose gradient is replaced on its way back.
fn rerouted(values: &Tensor, back: impl Fn(&Tensor) -> Result<Tensor> + Send + Sync + 'static) -> Result<Tensor> {
    // Only a fresh tensor fills its storage, which is what is copied.
    values.force_contiguous()?.apply_op1(Rerouted(back))
}

struct Rerouted<Back>(Back);

fn copied<Storage: BackendStorage>(storage: &Storage, layout: &Layout) -> Result<(Storage, Shape)> {
    Ok((storage.try_clone(layout)?, layout.shape().clone()))
}

impl<Back: Fn(&Tensor) -> Result<Tensor>> CustomOp1 for Rerouted<Back> {
    fn name(&self) -> &'static str {
        "rerouted"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> Result<(CpuStorage, Shape)> {
        copied(storage, layout)
    }

    fn cuda_fwd(&self, storage: &CudaStorage, layout: &Layout) -> Result<(CudaStorage, Shape)> {
        copied(storage, layout)
    }

    fn metal_fwd(&self, storage: &MetalStorage, layout: &Layout) -> Result<(MetalStorage, Shape)> {
        copied(storage, layout)
    }

    fn bwd(&self, _: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        self.0(gradient).map(Some)
    }
}
