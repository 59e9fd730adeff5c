use std::sync::{Arc, OnceLock};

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

impl Then {
    pub(crate) fn twin(self, values: Tensor) -> Result<Tensor> {
        if self == Self::Gelu { values.gelu_erf() } else { Ok(values) }
    }

    pub(crate) fn apply(self, values: &mut [f32]) {
        if self == Self::Gelu {
            Gelu {}.map_mut(values);
        }
    }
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
pub struct FrozenLinear(pub(crate) Arc<Parts>);

pub(crate) struct Parts {
    pub weight: Tensor,
    bias: Tensor,
    pub then: Then,
    pub precision: Precision,
    /// Made on first use: an encoder whose adapters are merged in needs neither, and only training needs the second.
    onward: OnceLock<(Quantised, Vec<f32>)>,
    back: OnceLock<Quantised>,
}

impl FrozenLinear {
    /// The weight has a row for each output, as checkpoints store it.
    pub fn new(weight: Tensor, bias: Tensor, then: Then, precision: Precision) -> Result<Self> {
        let precision = if weight.device().is_cpu() { precision } else { Precision::Exact };
        let (weight, onward, back) = (weight.contiguous()?, OnceLock::new(), OnceLock::new());
        Ok(Self(Arc::new(Parts { weight, bias: bias.contiguous()?, then, precision, onward, back })))
    }

    /// The same layer, with `change` added to its weight.
    pub(crate) fn changed(&self, change: &Tensor) -> Result<Self> {
        Self::new((&self.0.weight + change)?, self.0.bias.clone(), self.0.then, self.0.precision)
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        if self.0.precision == Precision::Fast { self.clone().apply([rows]) } else { self.twin([rows]) }
    }
}

impl Parts {
    pub fn plain_product(&self, rows: &Tensor) -> Result<Tensor> {
        rows.matmul(&self.weight.t()?)?.broadcast_add(&self.bias)
    }

    pub fn product(&self, rows: &[f32], then: Then) -> Vec<f32> {
        let quantise = |values: &[&[f32]]| (Quantised::new(values[0], self.weight.dims()[1]), values[1].to_vec());
        let (weight, bias) =
            self.onward.get_or_init(|| with_values(&[&self.weight, &self.bias], quantise).expect(HERE));
        weight.product(rows, bias, |values| then.apply(values))
    }

    /// From the gradient of the product, that of its input.
    pub fn product_back(&self, gradient: &[f32]) -> Vec<f32> {
        let [outputs, inputs] = [0, 1].map(|axis| self.weight.dims()[axis]);
        let quantise = || with_values(&[&self.weight.t()?.contiguous()?], |values| Quantised::new(values[0], outputs));
        self.back.get_or_init(|| quantise().expect(HERE)).product(gradient, &vec![0.; inputs], |_| {})
    }
}

const HERE: &str = "only a layer on the processor is applied as a kernel";

impl Op<1> for FrozenLinear {
    type Saved = ();

    fn twin(&self, [rows]: [&Tensor; 1]) -> Result<Tensor> {
        self.0.then.twin(self.0.plain_product(rows)?)
    }

    fn forward(&self, [rows]: [Input; 1]) -> (Vec<f32>, Shape, ()) {
        (self.0.product(rows.values, self.0.then), (rows.dims[0], self.0.weight.dims()[0]).into(), ())
    }
}
