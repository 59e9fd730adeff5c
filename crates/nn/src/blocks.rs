use candle_core::{Result, Shape, Tensor};
use rten_gemm::GemmInputB::Unpacked;
use rten_tensor::Matrix;

use crate::{
    Affine, Op, indexes,
    matmul::{add_scaled, column_sums, matrix, product},
    op::{Backward, Input},
};

/// Chosen parts of `rows · weight + bias`, whose columns fall into blocks of one width. Each part is a row of output.
#[derive(Clone)]
pub struct Blocks {
    pub width: usize,
    /// A block and a row, sorted by the block.
    pub cells: Vec<(usize, usize)>,
}

impl Blocks {
    /// For each block in use: its first column, its cells, their rows, and its columns of the weight.
    fn each<'a>(
        &'a self,
        rows: Input<'a>,
        weight: Input<'a>,
    ) -> impl Iterator<Item = (usize, &'a [(usize, usize)], Vec<f32>, Matrix<'a>)> {
        self.cells.chunk_by(|one, other| one.0 == other.0).map(move |cells| {
            let (first, shape) = (cells[0].0 * self.width, [weight.dims[0], self.width]);
            let columns = Matrix::from_slice_with_strides(shape, &weight.values[first..], [weight.width(), 1]);
            let chosen = cells.iter().map(|cell| rows.row(cell.1)).collect::<Vec<_>>().concat();
            (first, cells, chosen, columns.expect("the block is there"))
        })
    }
}

impl Op<3> for Blocks {
    type Saved = ();

    fn twin(&self, inputs: [&Tensor; 3]) -> Result<Tensor> {
        let all = Affine.twin(inputs)?;
        let blocks = all.dim(1)? / self.width;
        let cells = indexes(self.cells.iter().map(|(block, row)| row * blocks + block), all.device())?;
        all.reshape(((), self.width))?.index_select(&cells, 0)
    }

    fn forward(&self, [rows, weight, bias]: [Input; 3]) -> (Vec<f32>, Shape, ()) {
        let mut output = Vec::with_capacity(self.cells.len() * self.width);
        for (first, _, chosen, columns) in self.each(rows, weight) {
            let bias = &bias.values[first..][..self.width];
            output.extend(product(matrix(&chosen, rows.width()), Unpacked(columns), Some(bias)));
        }
        (output, (self.cells.len(), self.width).into(), ())
    }

    const BACKWARD: Option<Backward<Self, 3>> = Some(|op, inputs @ [rows, weight, _], (), mut gradient| {
        let [mut of_rows, mut of_weight, mut of_bias] = inputs.map(|input| vec![0.; input.values.len()]);
        for (first, cells, chosen, columns) in op.each(rows, weight) {
            let own;
            (own, gradient) = gradient.split_at(cells.len() * op.width);
            let (above, width) = (matrix(own, op.width), rows.width());
            for (cell, of_row) in cells.iter().zip(product(above, Unpacked(columns.transposed()), None).chunks(width)) {
                add_scaled(&mut of_rows[cell.1 * width..][..width], 1., of_row);
            }
            let of_columns = product(matrix(&chosen, width).transposed(), Unpacked(above), None);
            for (whole, part) in of_weight.chunks_mut(weight.width()).zip(of_columns.chunks(op.width)) {
                whole[first..][..op.width].copy_from_slice(part);
            }
            of_bias[first..][..op.width].copy_from_slice(&column_sums(own.chunks(op.width), op.width));
        }
        [of_rows, of_weight, of_bias].map(Some)
    });
}
