use std::sync::Arc;

use candle_core::{Result, Shape, Tensor};
use rten_gemm::{GemmInputB::Packed, PackedBMatrix};
use rten_simd::SimdUnaryOp;
use rten_vecmath::Gelu;

use crate::{
    Op,
    matmul::{matrix, pack, product},
    op::{Input, with_values},
};

/// What follows a frozen layer's product.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    Nothing,
    Gelu,
}

/// A linear layer that never trains, with its weight laid out once for the processor.
#[derive(Clone)]
pub struct FrozenLinear(Arc<Parts>);

struct Parts {
    weight: Tensor,
    bias: Tensor,
    then: Then,
    packed: Option<(PackedBMatrix<f32>, Vec<f32>)>,
}

impl FrozenLinear {
    /// The weight has a row for each output, as checkpoints store it.
    pub fn new(weight: Tensor, bias: Tensor, then: Then) -> Result<Self> {
        let inputs = weight.dim(1)?;
        let lay_out = |values: &[&[f32]]| (pack(matrix(values[0], inputs).transposed()), values[1].to_vec());
        let packed = weight.device().is_cpu().then(|| with_values(&[&weight, &bias], lay_out)).transpose()?;
        Ok(Self(Arc::new(Parts { weight, bias, then, packed })))
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        self.clone().apply([rows])
    }
}

impl Op<1> for FrozenLinear {
    type Saved = ();

    fn twin(&self, [rows]: [&Tensor; 1]) -> Result<Tensor> {
        let output = rows.matmul(&self.0.weight.t()?)?.broadcast_add(&self.0.bias)?;
        if self.0.then == Then::Gelu { output.gelu_erf() } else { Ok(output) }
    }

    fn forward(&self, [rows]: [Input; 1]) -> (Vec<f32>, Shape, ()) {
        let (weight, bias) = self.0.packed.as_ref().expect("the layer is on the processor, like its input");
        let mut output = product(rows.matrix(), Packed(weight), Some(bias));
        if self.0.then == Then::Gelu {
            Gelu {}.map_mut(&mut output);
        }
        (output, (rows.dims[0], bias.len()).into(), ())
    }
}
