use candle_core::{Result, Shape, Tensor};
use rten_gemm::GemmInputB::Unpacked;

use crate::{
    Dropout, FrozenLinear, Init, Op, Precision, Then, Weights,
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

pub enum Linear {
    Exact { weight: Tensor, bias: Tensor },
    Fast(FrozenLinear),
}

impl Linear {
    pub fn new(weights: &mut Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self> {
        Self::starting(weights, name, [inputs, outputs], Init::for_inputs(inputs))
    }

    pub fn starting(weights: &mut Weights, name: &str, dims: [usize; 2], start: Init) -> Result<Self> {
        let (weight, bias) = Self::parts(weights, name, dims, [start, Init::ZERO])?;
        match weights.precision {
            Precision::Exact => Ok(Self::Exact { weight, bias }),
            Precision::Fast => FrozenLinear::new(weight.t()?, bias, Then::Nothing, Precision::Fast).map(Self::Fast),
        }
    }

    /// A layer that gives scores, which start near `prior`, repeated. It is always exact.
    pub fn scoring(weights: &mut Weights, name: &str, inputs: usize, outputs: usize, prior: &[f32]) -> Result<Self> {
        let (weight, bias) =
            Self::parts(weights, name, [inputs, outputs], [Init::for_inputs(inputs), Init::Repeat(prior)])?;
        Ok(Self::Exact { weight, bias })
    }

    fn parts(
        weights: &mut Weights,
        name: &str,
        dims: [usize; 2],
        [weight, bias]: [Init; 2],
    ) -> Result<(Tensor, Tensor)> {
        let weight = weights.get(&format!("{name}.weight"), &dims, weight)?;
        Ok((weight, weights.get(&format!("{name}.bias"), &dims[1..], bias)?))
    }

    pub fn forward(&self, rows: &Tensor) -> Result<Tensor> {
        match self {
            Self::Exact { weight, bias } => Affine.apply([rows, weight, bias]),
            Self::Fast(layer) => layer.forward(rows),
        }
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
