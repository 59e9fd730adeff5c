use std::collections::BTreeMap;

use candle_core::{DType, Device, Result, Tensor, Var, bail};
use rand::{Rng, SeedableRng};

use crate::{Precision, Random};

/// How a weight starts.
#[derive(Clone, Copy)]
pub enum Init<'a> {
    /// Evenly between minus and plus this bound.
    Uniform(f32),
    /// These values, repeated.
    Repeat(&'a [f32]),
}

impl Init<'_> {
    pub const ZERO: Self = Self::Repeat(&[0.]);

    /// Keeps the scale of a signal through a layer with so many inputs.
    pub fn for_inputs(inputs: usize) -> Self {
        Self::Uniform((inputs as f32).powf(-0.5))
    }
}

/// What layers ask for their weights, by name, so that one definition of a network both trains and predicts.
pub struct Weights {
    given: BTreeMap<String, Tensor>,
    device: Device,
    pub(crate) precision: Precision,
    /// Present when the weights are to be trained.
    random: Option<Random>,
    variables: BTreeMap<String, Var>,
}

impl Weights {
    /// Constant weights. Each must be there, in its shape.
    pub fn stored(given: BTreeMap<String, Tensor>, device: &Device) -> Self {
        Self { given, device: device.clone(), precision: Precision::Exact, random: None, variables: BTreeMap::new() }
    }

    /// Constant weights for prediction, whose inner layers may compute in 8 bits.
    pub fn predicting(given: BTreeMap<String, Tensor>, precision: Precision, device: &Device) -> Self {
        Self { precision, ..Self::stored(given, device) }
    }

    /// Weights to train, which start from copies of those given. A weight that is missing is drawn from the seed,
    /// and so is the far end of one that has grown to hold more labels.
    pub fn trainable(given: BTreeMap<String, Tensor>, seed: u64, device: &Device) -> Self {
        Self { random: Some(Random::seed_from_u64(seed)), ..Self::stored(given, device) }
    }

    pub fn get(&mut self, name: &str, dims: &[usize], init: Init) -> Result<Tensor> {
        let given = self.given.get(name).map(|given| given.to_device(&self.device)?.to_dtype(DType::F32));
        let given = given.transpose()?;
        let Some(random) = &mut self.random else {
            return match given {
                Some(given) if given.dims() == dims => Ok(given),
                Some(given) => bail!("the weight {name} has the shape {:?}, not {dims:?}", given.dims()),
                None => bail!("the weight {name} is missing"),
            };
        };
        let count = dims.iter().product();
        let fresh: Vec<f32> = match init {
            Init::Uniform(bound) => (0..count).map(|_| random.random_range(-bound..bound)).collect(),
            Init::Repeat(values) => values.iter().copied().cycle().take(count).collect(),
        };
        let mut start = Tensor::from_vec(fresh, dims, &self.device)?;
        match given {
            Some(given) if given.dims() == dims => start = given,
            Some(given) if given.elem_count() > 0 => {
                start = start.slice_assign(&given.dims().iter().map(|&size| 0..size).collect::<Vec<_>>(), &given)?;
            }
            _ => {}
        }
        let variable = Var::from_tensor(&start)?;
        self.variables.insert(name.to_owned(), variable.clone());
        Ok(variable.into_inner())
    }

    /// The trainable weights that have been asked for.
    pub fn variables(&self) -> &BTreeMap<String, Var> {
        &self.variables
    }

    /// A copy of the trainable weights as they are now.
    pub fn snapshot(&self) -> Result<BTreeMap<String, Tensor>> {
        self.variables.iter().map(|(name, variable)| Ok((name.clone(), variable.detach().copy()?))).collect()
    }
}
