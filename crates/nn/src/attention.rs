use std::ops::Range;

use candle_core::{Result, Shape, Tensor};
use rten_gemm::{GemmInputB::Unpacked, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use crate::{
    Op, Runs,
    crf::IMPOSSIBLE,
    indexes,
    matmul::{dot, matrix, multiply, product},
    op::{Backward, Input},
};

/// Self-attention within each run. A row of its input holds the query, the key and the value.
#[derive(Clone)]
pub struct Attention {
    pub runs: Runs,
    pub heads: usize,
}

/// One head's columns in one run's rows.
struct Head {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Attention {
    fn each_head(&self, width: usize) -> impl Iterator<Item = Head> {
        let size = width / self.heads;
        let heads = move |rows: Range<usize>| {
            (0..width).step_by(size).map(move |first| Head { rows: rows.clone(), columns: first..first + size })
        };
        self.runs.iter().flat_map(heads)
    }
}

impl Head {
    fn scale(&self) -> f32 {
        (self.columns.len() as f32).powf(-0.5)
    }

    /// Its block among rows of `stride` values.
    fn block<'a>(&self, values: &'a [f32], stride: usize) -> Matrix<'a> {
        let values = &values[self.rows.start * stride + self.columns.start..];
        Matrix::from_slice_with_strides([self.rows.len(), self.columns.len()], values, [stride, 1])
            .expect("the rows are there")
    }

    /// Makes its block the product of two matrices.
    fn fill(&self, values: &mut [f32], stride: usize, left: Matrix, right: Matrix) {
        let block = product(left, Unpacked(right), None);
        for (row, block) in self.rows.clone().zip(block.chunks(self.columns.len())) {
            values[row * stride..][self.columns.clone()].copy_from_slice(block);
        }
    }
}

impl Op<1> for Attention {
    /// In training, the shares of each head in each run.
    type Saved = Vec<Vec<f32>>;

    /// All runs at once, padded to the longest, so it pays to batch runs of like length.
    fn twin(&self, [input]: [&Tensor; 1]) -> Result<Tensor> {
        let (device, count) = (input.device(), self.runs.iter().len());
        let longest = self.runs.iter().map(|run| run.len()).max().unwrap_or(0);
        let cells = || self.runs.iter().flat_map(|run| (run.start..run.start + longest).map(move |row| (row, run.end)));
        let padded = input.index_select(&indexes(cells().map(|(row, end)| row.min(end - 1)), device)?, 0)?;
        let mask = Tensor::from_iter(cells().map(|(row, end)| if row < end { 0. } else { IMPOSSIBLE }), device)?;
        let parts = padded.reshape((count, longest, 3, self.heads, ()))?.permute((2, 0, 3, 1, 4))?.contiguous()?;
        let scores = (parts.get(0)?.matmul(&parts.get(1)?.t()?)? / (parts.dim(4)? as f64).sqrt())?;
        let scores = scores.broadcast_add(&mask.reshape((count, 1, 1, longest))?)?;
        let shares = scores.broadcast_sub(&scores.log_sum_exp(3)?.unsqueeze(3)?)?.exp()?;
        let mixed = shares.matmul(&parts.get(2)?)?.transpose(1, 2)?.reshape((count * longest, ()))?;
        let real = cells().enumerate().filter(|(_, (row, end))| row < end).map(|(cell, _)| cell);
        mixed.index_select(&indexes(real, device)?, 0)
    }

    fn forward(&self, [input]: [Input; 1]) -> (Vec<f32>, Shape, Self::Saved) {
        let width = input.width() / 3;
        let (mut output, mut shares, mut saved) = (vec![0.; input.dims[0] * width], Vec::new(), Vec::new());
        for head in self.each_head(width) {
            let length = head.rows.len();
            let [query, key, value] = [0, 1, 2].map(|part| head.block(&input.values[part * width..], 3 * width));
            shares.resize(length * length, 0.);
            let scaled = GemmOptions { alpha: head.scale(), ..Default::default() };
            multiply(&mut shares, query, Unpacked(key.transposed()), scaled);
            for row in shares.chunks_mut(length) {
                Softmax::new_mut(row).dispatch();
            }
            head.fill(&mut output, width, matrix(&shares, length), value);
            if input.learns {
                saved.push(std::mem::take(&mut shares));
            }
        }
        (output, (input.dims[0], width).into(), saved)
    }

    const BACKWARD: Option<Backward<Self, 1>> = Some(|op, [input], saved, gradient| {
        let (width, mut of_input) = (input.width() / 3, vec![0.; input.values.len()]);
        for (head, shares) in op.each_head(width).zip(saved) {
            let (length, scale, above) = (head.rows.len(), head.scale(), head.block(gradient, width));
            let [query, key, value] = [0, 1, 2].map(|part| head.block(&input.values[part * width..], 3 * width));
            let mut of_scores = product(above, Unpacked(value.transposed()), None);
            for (of_scores, shares) in of_scores.chunks_mut(length).zip(shares.chunks(length)) {
                let mean = dot(of_scores, shares);
                of_scores.iter_mut().zip(shares).for_each(|(above, share)| *above = (*above - mean) * share * scale);
            }
            let (of_scores, shares) = (matrix(&of_scores, length), matrix(shares, length));
            let products = [(of_scores, key), (of_scores.transposed(), query), (shares.transposed(), above)];
            for (part, (left, right)) in products.into_iter().enumerate() {
                head.fill(&mut of_input[part * width..], 3 * width, left, right);
            }
        }
        [Some(of_input)]
    });
}
