//! A long training's state, saved now and then so that it can go on after any interruption.

use std::{fs, io::Write, path::Path};

use longarc_text::ContentHash;
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result,
    file::{self, Tensors},
};

const KIND: &str = "checkpoint";
const BEST: &str = "best/";

pub struct Checkpoint<'a> {
    pub path: &'a Path,
    /// A hash of all that the training depends on. Another training's file is passed over.
    pub run: ContentHash,
}

/// The weights that did best on the dev set so far, and their score.
pub type Best = Option<(Option<f64>, Tensors)>;

pub struct State {
    pub step: usize,
    pub optimizer: Tensors,
    pub best: Best,
}

#[derive(Serialize, Deserialize)]
struct Header {
    run: ContentHash,
    step: usize,
    best_score: Option<f64>,
}

impl Checkpoint<'_> {
    /// The file is either the earlier one or this one, whenever the process ends.
    pub(crate) fn save(&self, State { step, mut optimizer, best }: State) -> Result<()> {
        let (best_score, best) = best.unwrap_or_default();
        optimizer.extend(best.into_iter().map(|(name, tensor)| (format!("{BEST}{name}"), tensor)));
        let bytes = file::write(KIND, &Header { run: self.run.clone(), step, best_score }, &optimizer)?;
        let save = || {
            // It may lie in a cache, which can be deleted at any time.
            let folder = std::path::absolute(self.path)?.with_file_name("");
            fs::create_dir_all(&folder)?;
            let mut staged = tempfile::NamedTempFile::new_in(folder)?;
            staged.write_all(&bytes).and_then(|()| staged.as_file().sync_all())?;
            Ok(staged.persist(self.path).map(drop)?)
        };
        save().map_err(Error::at(self.path))
    }

    pub(crate) fn load(&self) -> Option<State> {
        let file::Contents { header, tensors: mut optimizer, .. } =
            file::read::<Header>(KIND, &fs::read(self.path).ok()?).ok()?;
        let best = optimizer.extract_if(.., |name, _| name.starts_with(BEST));
        let best: Tensors = best.map(|(name, tensor)| (name[BEST.len()..].to_owned(), tensor)).collect();
        let best = (!best.is_empty()).then_some((header.best_score, best));
        (header.run == self.run).then_some(State { step: header.step, optimizer, best })
    }
}
