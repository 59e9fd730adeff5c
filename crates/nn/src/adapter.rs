//! Low-rank adapters: what lets a frozen layer learn, at a hundredth of its size.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use candle_core::{Result, Shape, Tensor};
use rten_gemm::{GemmInputB::Unpacked, GemmOptions};
use rten_simd::SimdUnaryOp;
use rten_vecmath::{Erf, Exp};

use crate::{
    FrozenLinear, Init, Op, Precision, Then, Weights,
    matmul::{matrix, multiply, product, vectorised},
    op::{Backward, Input},
};

const RANK: usize = 16;

/// A change of `upᵀ · down` to a frozen layer's weight.
pub struct Adapter {
    down: Tensor,
    up: Tensor,
}

impl Adapter {
    /// It starts by changing nothing.
    pub fn new(weights: &mut Weights, name: &str, layer: &FrozenLinear) -> Result<Self> {
        let (outputs, inputs) = layer.0.weight.dims2()?;
        Ok(Self {
            down: weights.get(&format!("{name}.down"), &[RANK, inputs], Init::for_inputs(inputs))?,
            up: weights.get(&format!("{name}.up"), &[RANK, outputs], Init::ZERO)?,
        })
    }

    /// For training.
    pub fn forward(&self, layer: &FrozenLinear, rows: &Tensor) -> Result<Tensor> {
        let (op, inputs) = (Adapted(layer.clone()), [rows, &self.down, &self.up]);
        if layer.0.precision == Precision::Fast { op.apply(inputs) } else { op.twin(inputs) }
    }

    /// For prediction, where the adapter then costs nothing.
    pub fn merged_into(&self, layer: &FrozenLinear) -> Result<FrozenLinear> {
        layer.changed(&self.up.t()?.matmul(&self.down)?)
    }
}

/// A frozen layer and its adapter. The frozen products are in 8 bits, in both directions.
struct Adapted(FrozenLinear);

/// The rows in the adapter's rank, and the GELU's input if there is one.
struct Kept {
    narrowed: Vec<f32>,
    before_gelu: Option<Vec<f32>>,
}

impl Op<3> for Adapted {
    type Saved = Kept;

    fn twin(&self, [rows, down, up]: [&Tensor; 3]) -> Result<Tensor> {
        let layer = &self.0.0;
        layer.then.twin((layer.plain_product(rows)? + rows.matmul(&down.t()?)?.matmul(up)?)?)
    }

    fn forward(&self, [rows, down, up]: [Input; 3]) -> (Vec<f32>, Shape, Kept) {
        let layer = &self.0.0;
        let narrowed = product(rows.matrix(), Unpacked(down.matrix().transposed()), None);
        let mut output = layer.product(rows.values, Then::Nothing);
        multiply(&mut output, matrix(&narrowed, RANK), Unpacked(up.matrix()), adding());
        let before_gelu = (layer.then == Then::Gelu).then(|| output.clone());
        layer.then.apply(&mut output);
        (output, (rows.dims[0], up.width()).into(), Kept { narrowed, before_gelu })
    }

    const BACKWARD: Option<Backward<Self, 3>> = Some(|op, [rows, down, up], kept, gradient| {
        let through_gelu = kept.before_gelu.as_ref().map(|before| through_gelu(before, gradient));
        let gradient = through_gelu.as_deref().unwrap_or(gradient);
        let above = matrix(gradient, up.width());
        let of_narrowed = product(above, Unpacked(up.matrix().transposed()), None);
        let of_narrowed = matrix(&of_narrowed, RANK);
        let of_rows = || {
            let mut of_rows = op.0.0.product_back(gradient);
            multiply(&mut of_rows, of_narrowed, Unpacked(down.matrix()), adding());
            of_rows
        };
        [
            rows.learns.then(of_rows),
            Some(product(of_narrowed.transposed(), Unpacked(rows.matrix()), None)),
            Some(product(matrix(&kept.narrowed, RANK).transposed(), Unpacked(above), None)),
        ]
    });
}

fn adding() -> GemmOptions<'static, f32, f32, f32> {
    GemmOptions { beta: 1., ..Default::default() }
}

/// The GELU's slope is the normal distribution at `x`, plus `x` times its density.
fn through_gelu(before: &[f32], gradient: &[f32]) -> Vec<f32> {
    const BLOCK: usize = 1024;
    let (mut through, mut erfs, mut bells) = (Vec::with_capacity(before.len()), [0.; BLOCK], [0.; BLOCK]);
    for (before, gradient) in before.chunks(BLOCK).zip(gradient.chunks(BLOCK)) {
        vectorised(|| {
            for ((x, erf), bell) in before.iter().zip(&mut erfs).zip(&mut bells) {
                // The bound keeps the density from fading into subnormal numbers, which are slow.
                (*erf, *bell) = (x * FRAC_1_SQRT_2, (-0.5 * x * x).max(-30.));
            }
        });
        Erf {}.map_mut(&mut erfs[..before.len()]);
        Exp {}.map_mut(&mut bells[..before.len()]);
        let slopes =
            before.iter().zip(&erfs).zip(&bells).map(|((x, erf), bell)| 0.5 + 0.5 * erf + x * bell / TAU.sqrt());
        vectorised(|| through.extend(slopes.zip(gradient).map(|(slope, above)| slope * above)));
    }
    through
}
