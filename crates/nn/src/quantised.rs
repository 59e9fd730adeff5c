//! Matrix products in 8-bit integers. Weights are scaled once for each output, and inputs as they come for each
//! row, so that a word's result does not depend on its batch.

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, PackedBMatrix, QuantParams};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::MinMax;

use crate::matmul::vectorised;

thread_local!(static GEMM: GemmExecutor<u8, i8, i32> = GemmExecutor::new());

/// Processors without VNNI add two products in 16 bits, which cannot overflow if weights keep to seven. All
/// processors use this range, so that all give the same integers.
const LARGEST_WEIGHT: f32 = 63.;

/// Few enough rows that their sums are still in the cache when they are scaled back.
const BLOCK_ROWS: usize = 66;

pub struct Quantised {
    packed: PackedBMatrix<i8>,
    scales: Vec<f32>,
    inputs: usize,
}

impl Quantised {
    /// The weight has a row for each output.
    pub fn new(weight: &[f32], inputs: usize) -> Self {
        let (mut whole, mut scales) = (Vec::with_capacity(weight.len()), Vec::new());
        for row in weight.chunks(inputs) {
            let (least, most) = MinMax::new(row).dispatch();
            let scale = (most.max(-least) / LARGEST_WEIGHT).max(f32::MIN_POSITIVE);
            vectorised(|| whole.extend(row.iter().map(|value| low_byte(value / scale) as i8)));
            scales.push(scale);
        }
        let whole = Matrix::from_data([scales.len(), inputs], whole.as_slice());
        Self { packed: GEMM.with(|gemm| gemm.prepack_b(whole.transposed())), scales, inputs }
    }

    /// `rows · weight + bias`, with `finish` applied to each stretch of the result.
    pub fn product(&self, rows: &[f32], bias: &[f32], finish: impl Fn(&mut [f32])) -> Vec<f32> {
        let outputs = self.scales.len();
        let mut output = Vec::with_capacity(rows.len() / self.inputs * outputs);
        let (mut whole, mut sums) =
            (Vec::<u8>::with_capacity(BLOCK_ROWS * self.inputs), Vec::with_capacity(BLOCK_ROWS * outputs));
        for block in rows.chunks(BLOCK_ROWS * self.inputs) {
            whole.clear();
            let quantise = |row: &[f32]| {
                let (least, most) = MinMax::new(row).dispatch();
                let scale = ((most.max(0.) - least.min(0.)) / 255.).max(f32::MIN_POSITIVE);
                let zero = (0.5 - least / scale) as u8;
                let (factor, shift) = (scale.recip(), f32::from(zero));
                vectorised(|| whole.extend(row.iter().map(|value| low_byte((value * factor + shift).clamp(0., 255.)))));
                (scale, zero)
            };
            let (scales, zeros): (Vec<f32>, Vec<u8>) = block.chunks(self.inputs).map(quantise).unzip();
            let left = Matrix::from_data([scales.len(), self.inputs], whole.as_slice());
            let space = &mut sums.spare_capacity_mut()[..scales.len() * outputs];
            let sums = GEMM.with(|gemm| {
                let left = gemm.prepack_a_quantized(left, QuantParams { zero_point: &zeros })?;
                gemm.gemm_uninit(space, GemmInputA::Packed(&left), GemmInputB::Packed(&self.packed), Default::default())
            });
            for (sums, scale) in sums.expect("the shapes agree").chunks(outputs).zip(scales) {
                let start = output.len();
                let columns = sums.iter().zip(&self.scales).zip(bias);
                vectorised(|| output.extend(columns.map(|((&sum, own), bias)| sum as f32 * scale * own + bias)));
                finish(&mut output[start..]);
            }
        }
        output
    }
}

/// Rounds a small number by adding one so large that only whole numbers fit beside it. Unlike a cast, this
/// becomes vector instructions.
#[inline(always)]
fn low_byte(value: f32) -> u8 {
    (value + 12_582_912.).to_bits() as u8
}
