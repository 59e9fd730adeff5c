use std::sync::Arc;

use candle_core::{Result, Shape, Tensor};
use rten_simd::SimdUnaryOp;
use rten_vecmath::Gelu;

use crate::{
    Op,
    op::{Input, with_values},
    quantised::Quantised,
};

/// What follows a frozen layer's product.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    Nothing,
    Gelu,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    /// 8-bit products on the processor. Other devices compute exactly.
    Fast,
    /// 32-bit floats: the measure of what the fast way costs.
    Exact,
}

/// A linear layer that never trains.
#[derive(Clone)]
pub struct FrozenLinear(Arc<Parts>);

struct Parts {
    weight: Tensor,
    bias: Tensor,
    then: Then,
    quantised: Option<(Quantised, Vec<f32>)>,
}

impl FrozenLinear {
    /// The weight has a row for each output, as checkpoints store it.
    pub fn new(weight: Tensor, bias: Tensor, then: Then, precision: Precision) -> Result<Self> {
        let inputs = weight.dim(1)?;
        let quantise = |values: &[&[f32]]| (Quantised::new(values[0], inputs), values[1].to_vec());
        let is_fast = precision == Precision::Fast && weight.device().is_cpu();
        let quantised = is_fast.then(|| with_values(&[&weight.contiguous()?, &bias], quantise)).transpose()?;
        Ok(Self(Arc::new(Parts { weight, bias, then, quantised })))
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        if self.0.quantised.is_some() { self.clone().apply([rows]) } else { self.twin([rows]) }
    }
}

impl Op<1> for FrozenLinear {
    type Saved = ();

    fn twin(&self, [rows]: [&Tensor; 1]) -> Result<Tensor> {
        let output = rows.matmul(&self.0.weight.t()?)?.broadcast_add(&self.0.bias)?;
        if self.0.then == Then::Gelu { output.gelu_erf() } else { Ok(output) }
    }

    fn forward(&self, [rows]: [Input; 1]) -> (Vec<f32>, Shape, ()) {
        let (weight, bias) = self.0.quantised.as_ref().expect("only a quantised layer is applied as a kernel");
        let finish = |values: &mut [f32]| {
            if self.0.then == Then::Gelu {
                Gelu {}.map_mut(values);
            }
        };
        (weight.product(rows.values, bias, finish), (rows.dims[0], bias.len()).into(), ())
    }
}
