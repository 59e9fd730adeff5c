use candle_core::{CpuStorage, InplaceOp1, Layout, Result, Tensor, Var, backprop::GradStore};
use rayon::prelude::*;
use std::{collections::BTreeMap, sync::Mutex};

use crate::{Weights, matmul::dot, op::with_values};

const MOMENTUM: f32 = 0.9;
const SMOOTHING: f32 = 0.98;
const EPSILON: f32 = 1e-8;
const DECAY: f32 = 0.01;
const LARGEST_NORM: f32 = 5.;

/// Adam with decoupled weight decay, and gradients clipped by their joint norm.
pub struct Adam {
    slots: Vec<Slot>,
    steps: i32,
}

struct Slot {
    name: String,
    weight: Var,
    /// Its rate, as a multiple of the step's.
    pace: f32,
    /// The running means of the gradient and of its square.
    moments: Moments,
}

enum Moments {
    Host(Vec<f32>, Vec<f32>),
    Device(Tensor, Tensor),
}

/// The factors of one step.
#[derive(Clone, Copy)]
struct Step {
    clip: f32,
    rate: f32,
    kept: f32,
}

impl Adam {
    pub fn new(weights: &Weights) -> Result<Self> {
        Self::with_kernel(weights, |weight| weight.device().is_cpu())
    }

    /// In plain tensor ops on every device: the oracle for the kernel.
    pub fn twin(weights: &Weights) -> Result<Self> {
        Self::with_kernel(weights, |_| false)
    }

    fn with_kernel(weights: &Weights, has_kernel: fn(&Var) -> bool) -> Result<Self> {
        let slot = |(name, weight): (&String, &Var)| {
            let moments = match has_kernel(weight) {
                true => Moments::Host(vec![0.; weight.elem_count()], vec![0.; weight.elem_count()]),
                false => Moments::Device(weight.zeros_like()?, weight.zeros_like()?),
            };
            Ok(Slot { name: name.clone(), weight: weight.clone(), pace: 1., moments })
        };
        Ok(Self { slots: weights.variables().iter().map(slot).collect::<Result<_>>()?, steps: 0 })
    }

    /// Multiplies the rate of the weights whose names start with `prefix`.
    pub fn hasten(&mut self, prefix: &str, pace: f32) {
        self.slots.iter_mut().filter(|slot| slot.name.starts_with(prefix)).for_each(|slot| slot.pace = pace);
    }

    /// The weights and their moments, from which [`Self::resume`] goes on exactly.
    pub fn state(&self) -> Result<BTreeMap<String, Tensor>> {
        let state = |Slot { name, weight, moments, .. }: &Slot| {
            let [mean, square] = match moments {
                Moments::Host(mean, square) => {
                    [mean, square].map(|it| Tensor::from_slice(it, weight.shape(), weight.device()))
                }
                Moments::Device(mean, square) => [mean, square].map(|it| Ok(it.clone())),
            };
            Ok((name.clone(), Tensor::stack(&[weight.as_detached_tensor(), mean?, square?], 0)?))
        };
        self.slots.iter().map(state).collect()
    }

    pub fn resume(&mut self, state: &BTreeMap<String, Tensor>, steps: usize) -> Result<()> {
        for Slot { name, weight, moments, .. } in &mut self.slots {
            let Some(state) = state.get(name) else { candle_core::bail!("the weight {name} is missing") };
            let part = |index| state.get(index)?.to_device(weight.device());
            weight.set(&part(0)?)?;
            *moments = match moments {
                Moments::Host(..) => {
                    Moments::Host(part(1)?.flatten_all()?.to_vec1()?, part(2)?.flatten_all()?.to_vec1()?)
                }
                Moments::Device(..) => Moments::Device(part(1)?, part(2)?),
            };
        }
        self.steps = steps as i32;
        Ok(())
    }

    /// Takes one step on the summed gradients of a batch's shards, and returns their norm. If that is not finite,
    /// nothing has changed. A weight that the batch did not use stays as it is.
    pub fn step(&mut self, shards: &[GradStore], rate: f32) -> Result<f32> {
        let summed = |slot: &Slot| {
            let mut parts = shards.iter().filter_map(|shard| shard.get(&slot.weight));
            let Some(first) = parts.next() else { return Ok(None) };
            let sum = parts.try_fold(first.detach(), |sum, part| sum + part.detach())?.contiguous()?;
            let square = match slot.moments {
                Moments::Host(..) => {
                    Tensor::new(with_values(&[&sum], |values| dot(values[0], values[0]))?, sum.device())?
                }
                Moments::Device(..) => sum.sqr()?.sum_all()?,
            };
            Ok(Some((sum, square)))
        };
        let gradients = self.slots.par_iter().map(summed).collect::<Result<Vec<_>>>()?;
        let squares: Vec<_> = gradients.iter().flatten().map(|(_, square)| square).collect();
        let norm = Tensor::stack(&squares, 0)?.sum_all()?.to_scalar::<f32>()?.sqrt();
        if !norm.is_finite() {
            return Ok(norm);
        }
        self.steps += 1;
        let warmed = (1. - SMOOTHING.powi(self.steps)).sqrt() / (1. - MOMENTUM.powi(self.steps));
        let step = Step { clip: (LARGEST_NORM / norm).min(1.), rate: rate * warmed, kept: 1. - rate * DECAY };
        self.slots.par_iter_mut().zip(gradients).try_for_each(|(slot, gradient)| match gradient {
            Some((gradient, _)) => slot.update(&gradient, Step { rate: step.rate * slot.pace, ..step }),
            None => Ok(()),
        })?;
        Ok(norm)
    }
}

impl Slot {
    fn update(&mut self, gradient: &Tensor, step: Step) -> Result<()> {
        match &mut self.moments {
            Moments::Host(mean, square) => with_values(&[gradient], |values| {
                self.weight.inplace_op1(&Update { gradient: values[0], moments: Mutex::new((mean, square)), step })
            })?,
            Moments::Device(mean, square) => {
                let scaled = |values: &Tensor, factor: f32| values * f64::from(factor);
                let gradient = scaled(gradient, step.clip)?;
                *mean = (scaled(mean, MOMENTUM)? + scaled(&gradient, 1. - MOMENTUM)?)?;
                *square = (scaled(square, SMOOTHING)? + scaled(&gradient.sqr()?, 1. - SMOOTHING)?)?;
                let change = (scaled(mean, step.rate)? / (square.sqrt()? + f64::from(EPSILON))?)?;
                self.weight.set(&(scaled(&self.weight.as_detached_tensor(), step.kept)? - change)?)
            }
        }
    }
}

struct Update<'a> {
    gradient: &'a [f32],
    moments: Mutex<(&'a mut [f32], &'a mut [f32])>,
    step: Step,
}

impl InplaceOp1 for Update<'_> {
    fn name(&self) -> &'static str {
        "adam"
    }

    fn cpu_fwd(&self, storage: &mut CpuStorage, _: &Layout) -> Result<()> {
        let (CpuStorage::F32(weights), Ok(mut moments)) = (storage, self.moments.lock()) else {
            candle_core::bail!("trainable weights are 32-bit floats")
        };
        let ((means, squares), Step { clip, rate, kept }) = (&mut *moments, self.step);
        // The moments of an unused embedding would fade into subnormal numbers, which are many times slower.
        let flushed = |value: f32| if value.abs() < 1e-30 { 0. } else { value };
        for (((weight, gradient), mean), square) in
            weights.iter_mut().zip(self.gradient).zip(&mut **means).zip(&mut **squares)
        {
            let gradient = gradient * clip;
            *mean = flushed(MOMENTUM * *mean + (1. - MOMENTUM) * gradient);
            *square = flushed(SMOOTHING * *square + (1. - SMOOTHING) * gradient * gradient);
            *weight = kept * *weight - rate * *mean / (square.sqrt() + EPSILON);
        }
        Ok(())
    }
}
