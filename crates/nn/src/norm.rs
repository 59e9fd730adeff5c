use candle_core::{Result, Shape, Tensor};
use rten_simd::SimdOp;
use rten_vecmath::{Normalize, NormalizeOptions, Sum, SumSquareSub};

use crate::{
    Op,
    matmul::dot,
    op::{Backward, Input},
};

/// Layer normalisation of the sum of two matrices. The third input has two rows: the scales, then the shifts.
#[derive(Clone, Copy)]
pub struct AddNorm {
    pub epsilon: f32,
}

impl Op<3> for AddNorm {
    /// Each row's mean, and the inverse of its spread.
    type Saved = Vec<(f32, f32)>;

    fn twin(&self, [one, other, affine]: [&Tensor; 3]) -> Result<Tensor> {
        let sum = (one + other)?;
        let centred = sum.broadcast_sub(&sum.mean_keepdim(1)?)?;
        let spread = (centred.sqr()?.mean_keepdim(1)? + f64::from(self.epsilon))?.sqrt()?;
        centred.broadcast_div(&spread)?.broadcast_mul(&affine.get(0)?)?.broadcast_add(&affine.get(1)?)
    }

    fn forward(&self, [one, other, affine]: [Input; 3]) -> (Vec<f32>, Shape, Self::Saved) {
        let mut output: Vec<f32> = one.values.iter().zip(other.values).map(|(one, other)| one + other).collect();
        let normalise = |row: &mut [f32]| {
            let mean = Sum::new(row).dispatch() / row.len() as f32;
            let scale = (SumSquareSub::new(row, mean).dispatch() / row.len() as f32 + self.epsilon).sqrt().recip();
            let (element_scale, element_bias) = (Some(affine.row(0)), Some(affine.row(1)));
            let options = NormalizeOptions { pre_scale_bias: mean, scale, element_scale, bias: 0., element_bias };
            Normalize::new_mut(row, options).dispatch();
            (mean, scale)
        };
        let moments = output.chunks_mut(one.width()).map(normalise).collect();
        (output, one.dims.into(), moments)
    }

    const BACKWARD: Option<Backward<Self, 3>> = Some(|_, [one, other, affine], moments, gradient| {
        let width = one.width();
        let (mut of_sum, mut of_affine) = (Vec::with_capacity(gradient.len()), vec![0.; 2 * width]);
        let (mut normal, mut of_normal) = (Vec::new(), Vec::new());
        for ((row, above), (mean, scale)) in gradient.chunks(width).enumerate().zip(moments) {
            normal.clear();
            normal.extend(one.row(row).iter().zip(other.row(row)).map(|(one, other)| (one + other - mean) * scale));
            of_normal.clear();
            of_normal.extend(above.iter().zip(affine.row(0)).map(|(above, scale)| above * scale));
            let [shift, tilt] =
                [Sum::new(&of_normal).dispatch(), dot(&of_normal, &normal)].map(|sum| sum / width as f32);
            of_sum.extend(of_normal.iter().zip(&normal).map(|(above, normal)| (above - shift - normal * tilt) * scale));
            if affine.learns {
                let terms =
                    above.iter().zip(&normal).map(|(above, normal)| above * normal).chain(above.iter().copied());
                of_affine.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
            }
        }
        [one.learns.then(|| of_sum.clone()), other.learns.then_some(of_sum), affine.learns.then_some(of_affine)]
    });
}
