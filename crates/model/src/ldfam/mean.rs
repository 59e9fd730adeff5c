//! The mean of the models from several rounds of one training, which is steadier than any of them.

use candle_core::{DType, Tensor};
use longarc_nn::Precision;
use longarc_text::Annotated;

use super::{Model, calibration::calibrate};
use crate::{Encoder, Parser, Result, file::rounded};

impl Model {
    /// Of this round and `earlier` ones, calibrated on `dev`.
    pub fn mean(&self, earlier: &[Self], dev: &[Annotated], encoder: &Encoder, parser: &Parser) -> Result<Self> {
        let mean = |name: &String| {
            let all = earlier.iter().chain([self]).filter_map(|round| round.tensors.get(name));
            let all: Vec<_> = all.map(|tensor| tensor.to_dtype(DType::F32)).collect::<Result<_, _>>()?;
            Ok((name.clone(), Tensor::stack(&all, 0)?.mean(0)?))
        };
        let tensors = rounded(self.tensors.keys().map(mean).collect::<Result<_>>()?)?;
        let mut model = Self::new(self.header.clone(), tensors, encoder.device(), Precision::Fast)?;
        let mut found = Vec::new();
        for example @ Annotated { document, .. } in dev {
            let trees = parser.parse(document)?;
            found.push((example, model.findings(&model.encoding(encoder, document, &trees)?, document, &trees)?));
        }
        calibrate(&mut model.header, &found);
        Ok(model)
    }
}
