use candle_core::{Result, Shape, Tensor};
use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

use crate::{Op, op::Input};

/// Layer normalisation of the sum of two matrices. The third input has two rows: the scales, then the shifts.
#[derive(Clone, Copy)]
pub struct AddNorm {
    pub epsilon: f32,
}

impl Op<3> for AddNorm {
    type Saved = ();

    fn twin(&self, [one, other, affine]: [&Tensor; 3]) -> Result<Tensor> {
        let sum = (one + other)?;
        let centred = sum.broadcast_sub(&sum.mean_keepdim(1)?)?;
        let spread = (centred.sqr()?.mean_keepdim(1)? + f64::from(self.epsilon))?.sqrt()?;
        centred.broadcast_div(&spread)?.broadcast_mul(&affine.get(0)?)?.broadcast_add(&affine.get(1)?)
    }

    fn forward(&self, [one, other, affine]: [Input; 3]) -> (Vec<f32>, Shape, ()) {
        let mut output: Vec<f32> = one.values.iter().zip(other.values).map(|(one, other)| one + other).collect();
        for row in output.chunks_mut(one.width()) {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let variance = SumSquareSub::new(row, mean).dispatch() / row.len() as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(affine.row(0)),
                bias: 0.,
                element_bias: Some(affine.row(1)),
            };
            Normalize::new_mut(row, options).dispatch();
        }
        (output, one.dims.into(), ())
    }
}
