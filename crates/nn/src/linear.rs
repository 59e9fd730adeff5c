use candle_core::{Result, Shape, Tensor};
use rten_gemm::GemmInputB::Unpacked;

use crate::{
    Dropout, Init, Op, Weights,
    matmul::{column_sums, matrix, product},
    op::{Backward, Input},
};

/// `rows · weight + bias`.
pub struct Affine;

impl Op<3> for Affine {
    type Saved = ();

    fn twin(&self, [rows, weight, bias]: [&Tensor; 3]) -> Result<Tensor> {
        rows.matmul(weight)?.broadcast_add(bias)
    }

    fn forward(&self, [rows, weight, bias]: [Input; 3]) -> (Vec<f32>, Shape, ()) {
        let output = product(rows.matrix(), Unpacked(weight.matrix()), Some(bias.values));
        (output, (rows.dims[0], weight.width()).into(), ())
    }

    const BACKWARD: Option<Backward<Self, 3>> = Some(|_, [rows, weight, bias], (), gradient| {
        let outputs = weight.width();
        let above = matrix(gradient, outputs);
        [
            rows.learns.then(|| product(above, Unpacked(weight.matrix().transposed()), None)),
            weight.learns.then(|| product(rows.matrix().transposed(), Unpacked(above), None)),
            bias.learns.then(|| column_sums(gradient.chunks(outputs), outputs)),
        ]
    });
}

pub struct Linear {
    weight: Tensor,
    bias: Tensor,
}

impl Linear {
    pub fn new(weights: &mut Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        Self::starting_as(weights, name, [inputs, outputs], Init::for_inputs(inputs), Init::ZERO)
    }

    /// A last layer that gives `prior`, repeated, whatever its input, until it is trained.
    pub fn with_prior(weights: &mut Weights, name: &str, inputs: usize, outputs: usize, prior: &[f32]) -> Result<Self> {
        Self::starting_as(weights, name, [inputs, outputs], Init::ZERO, Init::Repeat(prior))
    }

    fn starting_as(weights: &mut Weights, name: &str, dims: [usize; 2], weight: Init, bias: Init) -> Result<Self> {
        Ok(Self {
            weight: weights.get(&format!("{name}.weight"), &dims, weight)?,
            bias: weights.get(&format!("{name}.bias"), &dims[1..], bias)?,
        })
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        Affine.apply([rows, &self.weight, &self.bias])
    }
}

/// Two linear layers with a ReLU between them.
pub struct FeedForward {
    pub hidden: Linear,
    pub output: Linear,
}

impl FeedForward {
    pub fn new(weights: &mut Weights, name: &str, inputs: usize, width: usize) -> Result<Self> {
        Ok(Self {
            hidden: Linear::new(weights, &format!("{name}.hidden"), inputs, width)?,
            output: Linear::new(weights, &format!("{name}.output"), width, width)?,
        })
    }

    pub fn forward(&self, rows: &Tensor, dropout: &mut Dropout) -> Result<Tensor> {
        self.output.forward(&dropout.after_relu(&self.hidden.forward(rows)?)?)
    }
}
