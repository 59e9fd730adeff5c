//! All that a training is given. A deep one saves this, so that it can go on although decisions have changed since.

use std::{fs, iter::successors, path::PathBuf};

use longarc_store::ModelRow;
use longarc_text::{ContentHash, Schema};
use serde::{Deserialize, Serialize};

use crate::{
    Engine, Error, Result, assets,
    output::Output,
    project::worker,
    sheet::Sheet,
    trial::{Sample, set_aside::SetAside},
    wire::{Effort, Origin, Taught},
};

/// Papers without decisions hold the model near its base's output. A few are enough.
const UNTOUCHED_PAPERS: usize = 4;
const PLAN: &str = "plan.json";

#[derive(Serialize, Deserialize)]
pub struct Plan {
    /// Without one, the starter.
    pub base: Option<ContentHash>,
    starter: ContentHash,
    pub is_deep: bool,
    pub schema: Schema,
    pub taught: Taught,
    pub samples: Vec<Sample>,
}

impl Plan {
    pub fn recipe(&self) -> ContentHash {
        ContentHash::of(self.to_json())
    }

    fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

impl Engine {
    pub(super) async fn plan(&self, effort: Effort) -> Result<Plan> {
        if effort == Effort::Resume {
            return self.stopped_plan().await?.ok_or_else(|| Error::refused("There is no deep training to resume."));
        }
        let (papers, schema, in_use) = {
            let desk = self.desk().await?;
            let (decided, untouched): (Vec<_>, Vec<_>) =
                desk.shelf.in_order().into_iter().partition(|entry| entry.has_decisions());
            let chosen = decided.iter().chain(untouched.iter().take(UNTOUCHED_PAPERS));
            let papers: Vec<_> = chosen.map(|entry| entry.row.id.clone()).collect();
            (papers, Schema::clone(&desk.schema), desk.shelf.model().cloned())
        };
        let is_deep = effort == Effort::Deep;
        let base = base(&self.0.store.models().await?, in_use.as_ref(), is_deep);
        let (papers, set_aside) =
            (self.samples_as(Sheet::example, &papers).await?, SetAside(self.0.store.set_aside().await?));
        worker::run(move |_| {
            let excerpt = |sample: &Sample| sample.excerpt(|sentence| !set_aside.holds(&sample.paper, sentence));
            let papers = papers.iter().map(excerpt).collect::<Result<Vec<_>>>()?;
            // A rejection is repeated for each label that was merged into its own.
            let rejections = |sample: &Sample| sample.known.rejected.iter().filter(|it| schema.has(it.label())).count();
            let sizes =
                papers.iter().map(|sample| (sample.marks() + rejections(sample), sample.finished_passages().len()));
            let (decisions, passages): (Vec<_>, Vec<_>) = sizes.filter(|size| *size != (0, 0)).unzip();
            if decisions.is_empty() {
                return Err(Error::refused(
                    "There is nothing to learn from yet. First accept or reject some suggestions, add marks of your \
                     own, or finish a passage.",
                ));
            }
            let taught =
                Taught { decisions: decisions.iter().sum(), passages: passages.iter().sum(), papers: decisions.len() };
            Ok(Plan { base, starter: assets::STARTER_HASH.clone(), is_deep, schema, taught, samples: papers })
        })
        .await
    }

    /// The plan of a deep training that did not end, if what it started from is still there.
    pub(super) async fn stopped_plan(&self) -> Result<Option<Plan>> {
        let (engine, rows) = (self.clone(), self.0.store.models::<Origin>().await?);
        let plan = worker::run(move |_| Ok(engine.0.trainer.stopped.plan())).await?;
        Ok(plan.filter(|plan| match &plan.base {
            Some(base) => rows.iter().any(|row| &row.hash == base),
            None => plan.starter == *assets::STARTER_HASH,
        }))
    }
}

/// Each training learns all decisions afresh, so that one taken back is unlearned. It starts from the loaded model
/// that the one in use goes back to or, if it is quick, from the deep one.
fn base(rows: &[ModelRow<Origin>], in_use: Option<&ContentHash>, is_deep: bool) -> Option<ContentHash> {
    let find = |hash: Option<&ContentHash>| rows.iter().find(|row| Some(&row.hash) == hash);
    let mut ancestors = successors(find(in_use), |row| find(row.base.as_ref())).take(rows.len());
    let is_base = |row: &&ModelRow<Origin>| match row.story {
        Origin::Trained { is_deep: was_deep, .. } => was_deep && !is_deep,
        Origin::Starter | Origin::Loaded { .. } => true,
    };
    ancestors.find(is_base).map(|row| row.hash.clone())
}

/// The folder with a deep training's plan and checkpoint.
pub struct Stopped(PathBuf);

impl Stopped {
    pub fn new(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn checkpoint(&self) -> PathBuf {
        self.0.join("checkpoint")
    }

    fn plan(&self) -> Option<Plan> {
        serde_json::from_slice(&fs::read(self.0.join(PLAN)).ok()?).ok()
    }

    /// The checkpoint, if it is of this very plan.
    pub fn checkpoint_of(&self, plan: &Plan) -> Option<PathBuf> {
        fs::read(self.0.join(PLAN)).is_ok_and(|saved| saved == plan.to_json()).then(|| self.checkpoint())
    }

    pub fn begin(&self, plan: &Plan) -> Result<()> {
        if self.checkpoint_of(plan).is_some() {
            return Ok(());
        }
        self.clear();
        Output::keep(&self.0.join(PLAN), &plan.to_json())
    }

    pub fn clear(&self) {
        fs::remove_dir_all(&self.0).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_training_builds_on_deep_training_and_both_on_a_loaded_model() {
        let hash = |number: u32| ContentHash::of(number.to_string());
        let trained = |is_deep| {
            let taught = Taught { decisions: 1, passages: 0, papers: 1 };
            Origin::Trained { is_deep, taught, recipe: hash(0), verdict: None }
        };
        let row = |number, base: Option<u32>, story| ModelRow {
            number,
            hash: hash(number),
            time: 0,
            base: base.map(hash),
            story,
        };
        let rows = [
            row(1, None, trained(false)),
            row(2, None, Origin::Loaded { file: "theirs".into() }),
            row(3, Some(2), trained(true)),
            row(4, Some(3), trained(false)),
        ];
        let bases = |in_use| [false, true].map(|is_deep| base(&rows, Some(&hash(in_use)), is_deep));
        assert_eq!(bases(1), [None, None]);
        assert_eq!(bases(2), [Some(hash(2)), Some(hash(2))]);
        assert_eq!(bases(4), [Some(hash(3)), Some(hash(2))]);
    }
}
