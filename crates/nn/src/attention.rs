use candle_core::{Result, Shape, Tensor};
use rten_gemm::{GemmInputB::Unpacked, GemmOptions};
use rten_simd::SimdOp;
use rten_tensor::Matrix;
use rten_vecmath::Softmax;

use crate::{
    Op, Runs,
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

    fn twin(&self, [input]: [&Tensor; 1]) -> Result<Tensor> {
        let attend = |rows: Tensor| {
            let length = rows.dim(0)?;
            let parts = rows.reshape((length, 3, self.heads, ()))?.permute((1, 2, 0, 3))?.contiguous()?;
            let scores = (parts.get(0)?.matmul(&parts.get(1)?.t()?)? / (parts.dim(3)? as f64).sqrt())?;
            let shares = scores.broadcast_sub(&scores.log_sum_exp(2)?.unsqueeze(2)?)?.exp()?;
            shares.matmul(&parts.get(2)?)?.transpose(0, 1)?.reshape((length, ()))
        };
        Tensor::cat(&self.runs.split(input)?.into_iter().map(attend).collect::<Result<Vec<_>>>()?, 0)
    }

    fn forward(&self, [input]: [Input; 1]) -> (Vec<f32>, Shape, ()) {
        let width = input.width() / 3;
        let size = width / self.heads;
        let mut output = vec![0.; input.dims[0] * width];
        let (mut scores, mut mixed) = (Vec::new(), Vec::new());
        for run in self.runs.iter().filter(|run| !run.is_empty()) {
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
