use candle_core::{Result, Shape, Tensor};

use crate::{
    Blocks, Init, Linear, Op, Weights, indexes,
    matmul::{add_scaled, dot},
    op::{Backward, Input},
};

/// A score for each label of each chosen pair of rows: `[left, 1] · U · [right, 1]`.
pub struct Biaffine(Linear);

impl Biaffine {
    /// It starts at zero: a random one would swamp every other term of a score.
    pub fn new(weights: &mut Weights, name: &str, width: usize, labels: usize) -> Result<Self> {
        Linear::starting(weights, name, [width, labels * (width + 1)], Init::ZERO).map(Self)
    }

    pub fn forward(&self, left: &Tensor, right: &Tensor, pairs: Vec<(usize, usize)>) -> Result<Tensor> {
        PairDots(pairs).apply([&self.0.forward(left)?, right])
    }

    /// A column of scores for just these triples of a left row, a right row and a label. In training, it costs
    /// nothing for the labels that a left row is never asked about.
    pub fn chosen(&self, left: &Tensor, right: &Tensor, triples: &[[usize; 3]]) -> Result<Tensor> {
        let width = left.dim(1)? + 1;
        let (stretches, pairs) = match &self.0 {
            Linear::Fast(layer) => {
                let all = layer.forward(left)?;
                let labels = all.dim(1)? / width;
                let pairs = triples.iter().map(|&[one, other, label]| (one * labels + label, other)).collect();
                (all.reshape(((), width))?, pairs)
            }
            Linear::Exact { weight, bias } => {
                let mut cells: Vec<_> = triples.iter().map(|&[row, _, label]| (label, row)).collect();
                cells.sort_unstable();
                cells.dedup();
                let pair = |&[one, other, label]: &[usize; 3]| (cells.partition_point(|&it| it < (label, one)), other);
                let pairs = triples.iter().map(pair).collect();
                (Blocks { width, cells }.apply([left, weight, bias])?, pairs)
            }
        };
        PairDots(pairs).apply([&stretches, right])
    }
}

/// For each pair, the dot product of its right row and a one with each such stretch of its left row.
#[derive(Clone)]
pub struct PairDots(pub Vec<(usize, usize)>);

impl Op<2> for PairDots {
    type Saved = ();

    fn twin(&self, [left, right]: [&Tensor; 2]) -> Result<Tensor> {
        let (device, width) = (left.device(), right.dim(1)?);
        let left = left.index_select(&indexes(self.0.iter().map(|pair| pair.0), device)?, 0)?;
        let right = right.index_select(&indexes(self.0.iter().map(|pair| pair.1), device)?, 0)?;
        let right = Tensor::cat(&[&right, &right.narrow(1, 0, 1)?.ones_like()?], 1)?;
        left.reshape((self.0.len(), (), width + 1))?.broadcast_mul(&right.unsqueeze(1)?)?.sum(2)
    }

    fn forward(&self, [left, right]: [Input; 2]) -> (Vec<f32>, Shape, ()) {
        let width = right.width();
        let labels = left.width() / (width + 1);
        let mut scores = Vec::with_capacity(self.0.len() * labels);
        for &(one, other) in &self.0 {
            let score = |stretch: &[f32]| dot(&stretch[..width], right.row(other)) + stretch[width];
            scores.extend(left.row(one).chunks(width + 1).map(score));
        }
        (scores, (self.0.len(), labels).into(), ())
    }

    const BACKWARD: Option<Backward<Self, 2>> = Some(|pairs, [left, right], (), gradient| {
        let width = right.width();
        let (mut of_left, mut of_right) = (vec![0.; left.values.len()], vec![0.; right.values.len()]);
        for (&(one, other), above) in pairs.0.iter().zip(gradient.chunks(left.width() / (width + 1))) {
            for (label, &above) in above.iter().enumerate().filter(|(_, above)| **above != 0.) {
                let stretch = one * left.width() + label * (width + 1);
                add_scaled(&mut of_left[stretch..][..width], above, right.row(other));
                of_left[stretch + width] += above;
                add_scaled(&mut of_right[other * width..][..width], above, &left.values[stretch..][..width]);
            }
        }
        [Some(of_left), Some(of_right)]
    });
}
