use candle_core::{Result, Shape, Tensor};
use rand::{Rng, RngCore, SeedableRng};

use crate::{
    Op, Random,
    op::{Backward, Input},
};

/// The noise of one training pass, or its absence in prediction. On the processor, a clone repeats it.
#[derive(Clone)]
pub struct Dropout {
    rate: f32,
    random: Random,
}

impl Dropout {
    pub fn new(rate: f32, seed: u64) -> Self {
        Self { rate, random: Random::seed_from_u64(seed) }
    }

    pub fn none() -> Self {
        Self::new(0., 0)
    }

    /// Noise of its own, at a multiple of the rate.
    pub fn scaled(&mut self, multiple: f32) -> Self {
        Self::new(self.rate * multiple, self.random.random())
    }

    /// Whether to drop a whole feature, which happens at a multiple of the rate.
    pub fn drops(&mut self, multiple: f32) -> bool {
        self.rate > 0. && self.happens(self.rate * multiple)
    }

    pub fn happens(&mut self, chance: f32) -> bool {
        self.random.random::<f32>() < chance
    }

    pub fn apply(&mut self, values: &Tensor) -> Result<Tensor> {
        self.thin(values, false)
    }

    pub fn after_relu(&mut self, values: &Tensor) -> Result<Tensor> {
        self.thin(values, true)
    }

    fn thin(&mut self, values: &Tensor, relu: bool) -> Result<Tensor> {
        if self.rate > 0. && values.device().is_cpu() {
            let mut draws = vec![0; values.elem_count()];
            self.random.fill_bytes(&mut draws);
            return Thinning { draws, least: (self.rate * 256.) as u8, relu }.apply([values]);
        }
        // A GPU draws its own mask: sending one would cost more than the layer.
        let values = if relu { values.relu()? } else { values.clone() };
        if self.rate > 0. { candle_nn::ops::dropout(&values, self.rate) } else { Ok(values) }
    }
}

/// Keeps and scales up the values whose draw is at least `least`, after a ReLU if asked.
#[derive(Clone)]
pub struct Thinning {
    pub draws: Vec<u8>,
    pub least: u8,
    pub relu: bool,
}

impl Thinning {
    fn scale(&self) -> f32 {
        256. / (256. - f32::from(self.least))
    }

    fn gate(&self, values: &[f32], passed: &[f32]) -> Vec<f32> {
        let (scale, least, floor) = (self.scale(), self.least, if self.relu { 0. } else { f32::NEG_INFINITY });
        let factor = |(&draw, &value): (&u8, &f32)| f32::from((draw >= least) & (value > floor)) * scale;
        self.draws.iter().zip(values).map(factor).zip(passed).map(|(factor, passed)| factor * passed).collect()
    }
}

impl Op<1> for Thinning {
    type Saved = ();

    fn twin(&self, [values]: [&Tensor; 1]) -> Result<Tensor> {
        let kept = Tensor::from_slice(&self.draws, values.shape(), values.device())?.ge(self.least)?;
        let values = if self.relu { values.relu()? } else { values.clone() };
        (kept.to_dtype(values.dtype())? * f64::from(self.scale()))? * values
    }

    fn forward(&self, [input]: [Input; 1]) -> (Vec<f32>, Shape, ()) {
        (self.gate(input.values, input.values), input.dims.into(), ())
    }

    const BACKWARD: Option<Backward<Self, 1>> =
        Some(|op, [input], (), gradient| [Some(op.gate(input.values, gradient))]);
}
