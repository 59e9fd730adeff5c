use std::path::{Path, PathBuf};

use longarc_model::{DEFAULT_ENCODER, Encoder, Training};
use longarc_text::Annotated;

use super::{Batch, load_model, says_anything};
use crate::{
    Error, Result, assets, corpus,
    error::At,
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
}

impl Batch<'_> {
    pub fn train(&self, recipe: &Recipe, to: &Path) -> Result<()> {
        let (train, dev) = (input::find(&recipe.train), input::find(&recipe.dev));
        let base_path = if let Base::File(path) = &recipe.base { Some(path.as_path()) } else { None };
        let mut output = Output::create(Some(to), train.iter().chain(&dev).filter_map(Found::file).chain(base_path))?;
        let (train, dev) = (self.read_annotated(&train)?, self.read_annotated(&dev)?);
        for (files, paths) in [(&train, &recipe.train), (&dev, &recipe.dev)] {
            if let Some(path) = paths.first().filter(|_| !files.iter().flatten().any(says_anything)) {
                return Err(Error::file(
                    path,
                    "it has no marks and no annotated ranges, so there is nothing to learn from",
                ));
            }
        }

        let base = (!matches!(recipe.base, Base::None)).then(|| load_model(base_path)).transpose()?;
        let mut schema = base.as_ref().map(|base| base.schema().clone()).unwrap_or_default();
        train.iter().for_each(|file| corpus::extend_schema(&mut schema, file));
        let [examples, dev]: [Vec<Annotated>; 2] = [train, dev].map(|mut files| {
            files.iter_mut().for_each(|file| corpus::uncover_unused_labels(file, &schema));
            files.into_iter().flatten().collect()
        });
        let encoder = match &base {
            Some(base) => self.encoder_for(base)?,
            None => self.new_encoder()?,
        };
        let Recipe { seed, epochs, .. } = *recipe;
        let training = Training { base: base.as_ref(), schema: &schema, examples: &examples, dev: &dev, seed, epochs };
        let model = training.run(&encoder, &assets::parser()?, &|progress| self.watch(progress))?;
        output.write_bytes(&model.to_bytes()?)?;
        output.finish()
    }

    /// The model records its encoder's name. A folder's is its full path, which holds wherever the model is used from.
    fn new_encoder(&self) -> Result<Encoder> {
        let (name, folder) = (self.encoder.unwrap_or(DEFAULT_ENCODER), self.fetch_encoder(DEFAULT_ENCODER)?);
        let full_path = (folder == Path::new(name)).then(|| folder.canonicalize().at(&folder)).transpose()?;
        let name = full_path.as_ref().map_or(name.into(), |path| path.to_string_lossy());
        Ok(Encoder::load(&name, &folder, assets::DEVICE)?)
    }
}
