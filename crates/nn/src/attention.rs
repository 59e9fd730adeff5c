use candle_core::{Result, Shape, Tensor};
use rten_gemm::{GemmInputB::Unpacked, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use crate::{
    Op, Runs,
    crf::IMPOSSIBLE,
    indexes,
    matmul::{matrix, multiply},
    op::Input,
};

/// Self-attention within each run. A row of its input holds the query, the key and the value.
#[derive(Clone)]
pub struct Attention {
    pub runs: Runs,
    pub heads: usize,
}

impl Op<1> for Attention {
    type Saved = ();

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

    fn forward(&self, [input]: [Input; 1]) -> (Vec<f32>, Shape, ()) {
        let width = input.width() / 3;
        let size = width / self.heads;
        let mut output = vec![0.; input.dims[0] * width];
        let (mut scores, mut mixed) = (Vec::new(), Vec::new());
        for run in self.runs.iter() {
            scores.resize(run.len() * run.len(), 0.);
            mixed.resize(run.len() * size, 0.);
            for head in 0..self.heads {
                let [query, key, value] = [0, 1, 2].map(|part| {
                    let values = &input.values[(run.start * 3 + part) * width + head * size..];
                    Matrix::from_slice_with_strides([run.len(), size], values, [3 * width, 1])
                        .expect("the rows are there")
                });
                let scaled = GemmOptions { alpha: (size as f32).powf(-0.5), ..Default::default() };
                multiply(&mut scores, query, Unpacked(key.transposed()), scaled);
                for row in scores.chunks_mut(run.len()) {
                    Softmax::new_mut(row).dispatch();
                }
                multiply(&mut mixed, matrix(&scores, run.len()), Unpacked(value), GemmOptions::default());
                for (row, mixed) in run.clone().zip(mixed.chunks(size)) {
                    output[row * width + head * size..][..size].copy_from_slice(mixed);
                }
            }
        }
        (output, (input.dims[0], width).into(), ())
    }
}
