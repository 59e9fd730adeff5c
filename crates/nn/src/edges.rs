use candle_core::{DType, Result, Shape, Tensor};

use crate::{
    Op, indexes,
    matmul::{add_scaled, dot},
    op::{Backward, Input},
};

/// A sparse matrix product: each edge adds one row of a source, scaled, to one row of the output.
///
/// It passes messages over a tree, sums a word's embeddings, averages word pieces and pools mention pairs.
#[derive(Clone, Default)]
pub struct Edges {
    targets: usize,
    /// Target and source.
    links: Vec<(usize, usize)>,
}

impl Edges {
    /// No edges yet, into an output of `targets` rows.
    pub fn into_rows(targets: usize) -> Self {
        Self { targets, links: Vec::new() }
    }

    /// One output row for each list of sources.
    pub fn gathering<Sources: IntoIterator<Item = usize>>(rows: impl IntoIterator<Item = Sources>) -> Self {
        let mut edges = Self::default();
        for sources in rows {
            edges.links.extend(sources.into_iter().map(|source| (edges.targets, source)));
            edges.targets += 1;
        }
        edges
    }

    pub fn link(&mut self, target: usize, source: usize) {
        self.links.push((target, source));
    }

    pub fn sum(self, source: &Tensor) -> Result<Tensor> {
        let ones = Tensor::ones(self.links.len(), DType::F32, source.device())?;
        self.apply([source, &ones])
    }

    /// Scales one weight for each edge, so that those into each row sum to one.
    pub fn shares(&self, weights: &Tensor) -> Result<Tensor> {
        let targets = indexes(self.links.iter().map(|link| link.0), weights.device())?;
        let totals = Tensor::zeros(self.targets, DType::F32, weights.device())?.index_add(&targets, weights, 0)?;
        weights / totals.index_select(&targets, 0)?
    }

    pub fn mean(self, source: &Tensor) -> Result<Tensor> {
        let shares = self.shares(&Tensor::ones(self.links.len(), DType::F32, source.device())?)?;
        self.apply([source, &shares])
    }
}

impl Op<2> for Edges {
    type Saved = ();

    fn twin(&self, [source, weights]: [&Tensor; 2]) -> Result<Tensor> {
        let device = source.device();
        let sent = source.index_select(&indexes(self.links.iter().map(|link| link.1), device)?, 0)?;
        let targets = indexes(self.links.iter().map(|link| link.0), device)?;
        let output = Tensor::zeros((self.targets, source.dim(1)?), DType::F32, device)?;
        output.index_add(&targets, &sent.broadcast_mul(&weights.unsqueeze(1)?)?, 0)
    }

    fn forward(&self, [source, weights]: [Input; 2]) -> (Vec<f32>, Shape, ()) {
        let width = source.width();
        let mut output = vec![0.; self.targets * width];
        for (&(target, from), &weight) in self.links.iter().zip(weights.values) {
            add_scaled(&mut output[target * width..][..width], weight, source.row(from));
        }
        (output, (self.targets, width).into(), ())
    }

    const BACKWARD: Option<Backward<Self, 2>> = Some(|edges, [source, weights], (), gradient| {
        let width = source.width();
        let above = |target: usize| &gradient[target * width..][..width];
        let of_source = || {
            let mut sums = vec![0.; source.values.len()];
            for (&(target, from), &weight) in edges.links.iter().zip(weights.values) {
                add_scaled(&mut sums[from * width..][..width], weight, above(target));
            }
            sums
        };
        let of_weights = || edges.links.iter().map(|&(target, from)| dot(above(target), source.row(from))).collect();
        [source.learns.then(of_source), weights.learns.then(of_weights)]
    });
}
