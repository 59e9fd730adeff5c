//! Trees and suggestions: from the cache, or from the models in the background.

use std::{ops::ControlFlow, sync::Arc};

use longarc_model::Part;
use longarc_store::Count;
use longarc_text::{Annotated, ContentHash, Marks, Schema, Span, Tree};
use tokio::sync::{Mutex, OnceCell, mpsc};

use super::{
    Engine,
    desk::Desk,
    models::Kit,
    shelf::{Job, stamp},
};
use crate::{Result, sheet::Sheet, wire::Reading};

/// A paper in memory, shared by all who are using it, so that it is parsed once.
pub struct Loaded {
    pub id: ContentHash,
    pub unmarked: Annotated,
    tree_stamp: ContentHash,
    trees: OnceCell<Arc<[Tree]>>,
}

impl Engine {
    /// The trees of the sentences that overlap a span, once the paper is parsed. They need no encoder.
    pub async fn trees(&self, paper: &ContentHash, span: Span) -> Result<Vec<Tree>> {
        let loaded = self.load(&mut *self.desk().await?, paper).await?;
        let trees = self.trees_of(&loaded).await?;
        Ok(trees[span.overlapped(&trees, Tree::span)].to_vec())
    }

    pub(super) async fn load(&self, desk: &mut Desk, paper: &ContentHash) -> Result<Arc<Loaded>> {
        let entry = desk.shelf.get(paper)?;
        if let Some(loaded) = entry.loaded.upgrade() {
            return Ok(loaded);
        }
        let tree_stamp = stamp(&entry.row.description.edition, None);
        let unmarked = self.0.store.paper(paper).await?;
        let loaded = Arc::new(Loaded { id: paper.clone(), unmarked, tree_stamp, trees: OnceCell::new() });
        desk.shelf.update_unseen(paper, |entry| entry.loaded = Arc::downgrade(&loaded));
        Ok(loaded)
    }

    pub(super) async fn sheet_of(&self, loaded: &Loaded, suggestions: &Marks) -> Result<Sheet> {
        let log = self.0.store.decisions(&loaded.id).await?;
        Ok(Sheet::new(loaded.id.clone(), loaded.unmarked.document.clone(), self.schema(), log, suggestions))
    }

    /// As the desk last had it.
    pub(super) fn schema(&self) -> Arc<Schema> {
        Arc::new(self.0.overview.borrow().schema.clone())
    }

    pub(super) async fn trees_of(&self, loaded: &Loaded) -> Result<Arc<[Tree]>> {
        let parse = async {
            if let Some(trees) = self.0.cache.trees(&loaded.id, &loaded.tree_stamp).await {
                return Ok(trees.into());
            }
            let document = loaded.unmarked.document.clone();
            let trees = self.run(move |rig, _| Ok(rig.parser()?.parse(&document)?)).await?;
            self.0.cache.put_trees(&loaded.id, &loaded.tree_stamp, &trees).await;
            Ok(trees.into())
        };
        loaded.trees.get_or_try_init(|| parse).await.cloned()
    }

    pub(super) async fn cached_suggestions(&self, job: &Job) -> Option<Marks> {
        let (stamp, marks) = self.0.cache.suggestions(&job.paper).await?;
        (stamp == job.stamp).then_some(marks)
    }

    /// A paper's suggestions by the job's model, which reads it now if need be.
    pub(super) async fn suggestions(&self, job: &Job, loaded: &Loaded) -> Result<Marks> {
        /// One reading fills the cores, and more would only fill the memory.
        static READING: Mutex<()> = Mutex::const_new(());
        if let Some(marks) = self.cached_suggestions(job).await {
            return Ok(marks);
        }
        let _alone = READING.lock().await;
        self.suggest(job, loaded, mpsc::unbounded_channel().0).await
    }

    /// Takes marks for what the model in use finds in a paper. So a benchmark fills a library in seconds, not an hour.
    #[doc(hidden)]
    pub async fn take_as_read(&self, paper: &ContentHash, marks: &Marks) -> Result<()> {
        let job = self.desk().await.and_then(|desk| Ok(desk.shelf.job(desk.shelf.get(paper)?)))?;
        self.0.cache.put_suggestions(paper, &job.stamp, marks).await;
        self.read(&job).await.map(drop)
    }

    /// Runs the model over a paper, and sends the parts as they are ready.
    async fn suggest(&self, job: &Job, loaded: &Loaded, parts: mpsc::UnboundedSender<Part>) -> Result<Marks> {
        let (trees, Kit { file, encoder, .. }) = tokio::try_join!(self.trees_of(loaded), self.kit(&job.model))?;
        let document = loaded.unmarked.document.clone();
        let is_in_use = self.0.desk.lock().await.is_in_use(&job.paper);
        let marks = self.run(move |rig, wanted| {
            let (encoders, mut marks) = (rig.encoders(&encoder)?, Marks::default());
            let encoder = if is_in_use { &encoders.remembering } else { &encoders.plain };
            rig.model(&file)?.suggest(encoder, &document, &trees, &mut |part: Part| -> ControlFlow<()> {
                marks.extend(part.marks.clone());
                parts.send(part).ok();
                wanted.flow()
            })?;
            Ok(marks)
        });
        let marks = marks.await?;
        self.0.cache.put_suggestions(&job.paper, &job.stamp, &marks).await;
        Ok(marks)
    }

    /// Works on whichever job is first, and drops it as soon as another is.
    pub(super) async fn read_papers(self) {
        let mut jobs = self.0.job.subscribe();
        loop {
            let Some(job) = jobs.borrow_and_update().clone() else {
                jobs.changed().await.ok();
                continue;
            };
            let outcome = tokio::select! {
                outcome = self.read(&job) => Some(outcome),
                _ = jobs.changed() => None,
            };
            let mut desk = self.0.desk.lock().await;
            desk.put_down();
            match outcome {
                Some(Ok((marks, count))) => {
                    if let Some(sheet) = desk.sheet(&job.paper) {
                        sheet.begin_reading();
                        sheet.suggest(&marks, usize::MAX);
                    }
                    desk.shelf.update(&job.paper, |entry| entry.count = Some(count));
                }
                Some(Err(error)) => {
                    let failed = Reading::Failed { message: error.to_string() };
                    desk.shelf.update(&job.paper, |entry| entry.activity = Some(failed));
                }
                None => {}
            }
            self.announce(&mut desk);
        }
    }

    async fn read(&self, job: &Job) -> Result<(Marks, Count)> {
        let (loaded, row, is_in_use) = {
            let mut desk = self.0.desk.lock().await;
            (
                self.load(&mut desk, &job.paper).await?,
                desk.shelf.get(&job.paper)?.row.clone(),
                desk.is_in_use(&job.paper),
            )
        };
        let marks = match self.cached_suggestions(job).await {
            Some(marks) => marks,
            None => self.suggest_on_desk(job, &loaded).await?,
        };
        let sheet = self.sheet_of(&loaded, &marks).await?;
        let count = sheet.count(job.stamp.clone(), row.revision);
        if !is_in_use {
            self.prepare_facts(&row, &count, sheet.schema().clone()).await?;
        }
        self.0.cache.put_count(&job.paper, &count).await;
        Ok((marks, count))
    }

    async fn suggest_on_desk(&self, job: &Job, loaded: &Loaded) -> Result<Marks> {
        tokio::join!(self.trees_of(loaded), self.wait_for_encoder()).0?;
        let (sender, mut parts) = mpsc::unbounded_channel();
        let show = async {
            while let Some(Part { reached, marks }) = parts.recv().await {
                let fraction = reached as f32 / loaded.unmarked.document.text().len().max(1) as f32;
                let mut desk = self.0.desk.lock().await;
                desk.take_part(&job.paper, marks, reached, fraction);
                self.announce(&mut desk);
            }
        };
        tokio::join!(self.suggest(job, loaded, sender), show).0
    }
}
