use std::{
    fs,
    path::{Path, PathBuf},
};

use longarc_model::{DEFAULT_ENCODER, Depth, Encoder, Model, Parser, Training};
use longarc_text::Annotated;

use super::{Batch, models::Models, says_anything};
use crate::{
    Error, Result, corpus,
    input::{self, Found},
    output::Output,
};

/// What training starts from.
#[derive(Clone, Debug)]
pub enum Base {
    Starter,
    None,
    File(PathBuf),
}

#[derive(Debug)]
pub struct Recipe {
    pub train: Vec<PathBuf>,
    /// Chooses among the epochs' models, and is never trained on.
    pub dev: Vec<PathBuf>,
    pub base: Base,
    pub seed: u64,
    /// Without a number, it is chosen from the amount of text.
    pub epochs: Option<usize>,
    /// Trains the encoder's adapters too, with a checkpoint beside the output.
    pub deep: bool,
}

impl Batch<'_> {
    pub fn train(&self, recipe: &Recipe, to: &Path) -> Result<()> {
        let (train, dev) = (input::find(&recipe.train), input::find(&recipe.dev));
        let base_path = if let Base::File(path) = &recipe.base { Some(path.as_path()) } else { None };
        let output = Output::create(Some(to), train.iter().chain(&dev).filter_map(Found::file).chain(base_path))?;
        let (train, dev) = (self.read_annotated(&train)?, self.read_annotated(&dev)?);
        for (files, paths) in [(&train, &recipe.train), (&dev, &recipe.dev)] {
            if let Some(path) = paths.first().filter(|_| !files.iter().flatten().any(says_anything)) {
                return Err(Error::file(
                    path,
                    "it has no marks and no annotated ranges, so there is nothing to learn from",
                ));
            }
        }

        let models = Models::new(self, base_path)?;
        let checkpoint = to.with_added_extension("checkpoint");
        let depth = if recipe.deep { Depth::Deep { checkpoint: Some(&checkpoint) } } else { Depth::Quick };
        let fit = |base: Option<&Model>, encoder: &Encoder, parser: &Parser| {
            let mut schema = base.map(|base| base.schema().clone()).unwrap_or_default();
            train.iter().for_each(|file| corpus::extend_schema(&mut schema, file));
            let [examples, dev]: [Vec<Annotated>; 2] = [train.clone(), dev.clone()].map(|mut files| {
                files.iter_mut().for_each(|file| corpus::uncover_unused_labels(file, &schema));
                files.into_iter().flatten().collect()
            });
            let Recipe { seed, epochs, .. } = *recipe;
            let training = Training { base, schema: &schema, examples: &examples, dev: &dev, seed, epochs, depth };
            Ok(training.run(encoder, parser, &|progress| models.watch(progress))?.to_bytes()?)
        };
        let model = match recipe.base {
            Base::Starter | Base::File(_) => models.with_all(|base, encoder, parser| fit(Some(base), encoder, parser)),
            Base::None => models
                .run(|rig| fit(None, &rig.encoders(&models.encoder_files(DEFAULT_ENCODER)?)?.plain, &*rig.parser()?)),
        };
        output.finish_with(&model?)?;
        if recipe.deep {
            fs::remove_file(&checkpoint).ok();
        }
        Ok(())
    }
}
