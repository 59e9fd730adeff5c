//! The bridge from kernels on slices to candle's graph.

use std::{array, sync::OnceLock};

use candle_core::{CpuStorage, CustomOp1, CustomOp2, CustomOp3, Device, Layout, Result, Shape, Storage, Tensor, bail};

/// An operation on `N` tensors, written twice: as a fused kernel for the processor, and in plain tensor ops.
pub trait Op<const N: usize>: Sized + Send + Sync + 'static {
    /// What the forward pass keeps for the backward pass.
    type Saved: Send + Sync;

    /// The kernel's test oracle, and what runs wherever the kernel cannot.
    fn twin(&self, inputs: [&Tensor; N]) -> Result<Tensor>;

    fn forward(&self, inputs: [Input; N]) -> (Vec<f32>, Shape, Self::Saved);

    /// Without a backward kernel, inputs that need gradients go through the twin.
    const BACKWARD: Option<Backward<Self, N>> = None;

    fn apply(self, inputs: [&Tensor; N]) -> Result<Tensor> {
        let learns = inputs.map(Tensor::track_op);
        if !inputs[0].device().is_cpu() || (Self::BACKWARD.is_none() && learns.contains(&true)) {
            return self.twin(inputs);
        }
        let inputs = inputs.iter().map(|input| input.contiguous()).collect::<Result<Vec<_>>>()?;
        let node = Node { op: self, learns, saved: OnceLock::new() };
        match &inputs[..] {
            [a] => a.apply_op1(node),
            [a, b] => a.apply_op2(b, node),
            [a, b, c] => a.apply_op3(b, c, node),
            _ => bail!("an op takes one to three tensors"),
        }
    }
}

/// From the inputs, what was saved and the output's gradient, the gradient of each input that learns.
pub type Backward<O, const N: usize> = fn(&O, [Input; N], &<O as Op<N>>::Saved, &[f32]) -> [Option<Vec<f32>>; N];

/// A contiguous tensor, as a kernel sees it.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub values: &'a [f32],
    pub dims: &'a [usize],
    /// Whether anything trainable lies behind it. If not, its gradient may be skipped.
    pub learns: bool,
}

impl<'a> Input<'a> {
    pub fn width(&self) -> usize {
        self.dims[self.dims.len() - 1]
    }

    pub fn row(&self, index: usize) -> &'a [f32] {
        &self.values[index * self.width()..][..self.width()]
    }
}

/// Row numbers as a tensor, for `index_select` and its kin.
pub fn indexes(rows: impl IntoIterator<Item = usize>, device: &Device) -> Result<Tensor> {
    Tensor::from_iter(rows.into_iter().map(|row| row as u32), device)
}

pub(crate) fn values<'a>(storage: &'a CpuStorage, layout: &Layout) -> Result<&'a [f32]> {
    let Some((start, end)) = layout.contiguous_offsets() else { bail!("a kernel needs contiguous input") };
    Ok(&storage.as_slice()?[start..end])
}

/// Lends the values of contiguous tensors that live on the processor.
pub(crate) fn with_values<T>(tensors: &[&Tensor], read: impl FnOnce(&[&[f32]]) -> T) -> Result<T> {
    let held: Vec<_> = tensors.iter().map(|tensor| tensor.storage_and_layout()).collect();
    let slices = held.iter().map(|(storage, layout)| match &**storage {
        Storage::Cpu(storage) => values(storage, layout),
        _ => bail!("a kernel needs its input on the processor"),
    });
    Ok(read(&slices.collect::<Result<Vec<_>>>()?))
}

struct Node<O: Op<N>, const N: usize> {
    op: O,
    learns: [bool; N],
    saved: OnceLock<O::Saved>,
}

impl<O: Op<N>, const N: usize> Node<O, N> {
    fn forward(&self, inputs: &[(&CpuStorage, &Layout)]) -> Result<(CpuStorage, Shape)> {
        let slices = inputs.iter().map(|(storage, layout)| values(storage, layout)).collect::<Result<Vec<_>>>()?;
        let input = |at: usize| Input { values: slices[at], dims: inputs[at].1.dims(), learns: self.learns[at] };
        let (output, shape, saved) = self.op.forward(array::from_fn(input));
        self.saved.get_or_init(|| saved);
        Ok((CpuStorage::F32(output), shape))
    }

    fn backward(&self, inputs: &[&Tensor], gradient: &Tensor) -> Result<[Option<Tensor>; 3]> {
        let (Some(backward), Some(saved)) = (O::BACKWARD, self.saved.get()) else {
            bail!("{} has no backward pass", std::any::type_name::<O>())
        };
        let found = with_values(&[inputs, &[&gradient.contiguous()?]].concat(), |slices| {
            let input = |at: usize| Input { values: slices[at], dims: inputs[at].dims(), learns: self.learns[at] };
            backward(&self.op, array::from_fn(input), saved, slices[N])
        })?;
        let mut gradients = [None, None, None];
        for ((slot, found), input) in gradients.iter_mut().zip(found).zip(inputs) {
            *slot = found.map(|found| Tensor::from_vec(found, input.shape(), &Device::Cpu)).transpose()?;
        }
        Ok(gradients)
    }
}

impl<O: Op<N>, const N: usize> CustomOp1 for Node<O, N> {
    fn name(&self) -> &'static str {
        std::any::type_name::<O>()
    }

    fn cpu_fwd(&self, a: &CpuStorage, at: &Layout) -> Result<(CpuStorage, Shape)> {
        self.forward(&[(a, at)])
    }

    fn bwd(&self, a: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<Option<Tensor>> {
        self.backward(&[a], gradient).map(|[a, ..]| a)
    }
}

impl<O: Op<N>, const N: usize> CustomOp2 for Node<O, N> {
    fn name(&self) -> &'static str {
        std::any::type_name::<O>()
    }

    fn cpu_fwd(&self, a: &CpuStorage, at: &Layout, b: &CpuStorage, bt: &Layout) -> Result<(CpuStorage, Shape)> {
        self.forward(&[(a, at), (b, bt)])
    }

    fn bwd(&self, a: &Tensor, b: &Tensor, _: &Tensor, gradient: &Tensor) -> Result<(Option<Tensor>, Option<Tensor>)> {
        self.backward(&[a, b], gradient).map(|[a, b, _]| (a, b))
    }
}

impl<O: Op<N>, const N: usize> CustomOp3 for Node<O, N> {
    fn name(&self) -> &'static str {
        std::any::type_name::<O>()
    }

    fn cpu_fwd(
        &self,
        a: &CpuStorage,
        at: &Layout,
        b: &CpuStorage,
        bt: &Layout,
        c: &CpuStorage,
        ct: &Layout,
    ) -> Result<(CpuStorage, Shape)> {
        self.forward(&[(a, at), (b, bt), (c, ct)])
    }

    fn bwd(
        &self,
        a: &Tensor,
        b: &Tensor,
        c: &Tensor,
        _: &Tensor,
        gradient: &Tensor,
    ) -> Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        self.backward(&[a, b, c], gradient).map(Into::into)
    }
}
