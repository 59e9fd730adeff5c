//! An open project. Every change, whoever makes it, goes into the log first and reaches the window from there.

mod backups;
mod desk;
mod editing;
mod exporting;
mod facts;
mod glimpse;
mod importing;
mod library;
mod models;
mod reading;
mod retraining;
mod reviewing;
mod settings;
mod shelf;
mod team;
mod testing;
mod versions;
mod worker;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use longarc_model::{DEFAULT_ENCODER, DeviceChoice};
use longarc_store::{Action, Backups, Cache, Store};
use longarc_text::{ContentHash, Schema};
use tokio::{
    runtime::Handle,
    sync::{Mutex, MutexGuard, watch},
    task::JoinHandle,
};

use self::{desk::Desk, models::Models, retraining::Trainer, shelf::Job};
use crate::{
    Error, Folders, Result,
    error::At,
    labels,
    runner::Runner,
    wire::{Changes, Notice, Overview, PaperSummary, Person},
};

/// How soon another program's changes to the project show.
const POLL: Duration = Duration::from_millis(500);

/// Holds the trees, suggestions and facts of some two thousand papers.
const CACHE_BYTES: i64 = 2 << 30;

/// A handle on an open project. Its methods need a tokio runtime, and do no model work on that runtime's threads.
#[derive(Clone)]
pub struct Engine(Arc<Project>);

struct Project {
    path: PathBuf,
    is_blind: bool,
    store: Store,
    backups: Backups,
    cache: Cache,
    models: Models,
    desk: Mutex<Desk>,
    facts: Arc<Mutex<facts::Index>>,
    overview: watch::Sender<Overview>,
    /// What the background reader should be working on.
    job: watch::Sender<Option<Job>>,
    importer: importing::Importer,
    trainer: Trainer,
    closed: watch::Sender<bool>,
    runtime: Handle,
    notify: Box<dyn Fn(Notice) + Send + Sync>,
}

impl Engine {
    /// Opens or creates a project, and reads its papers in the background until [`Self::close`].
    ///
    /// `notify` is called while the engine holds its locks, which keeps notices in order. It must not wait.
    pub async fn open(path: &Path, folders: Folders, notify: impl Fn(Notice) + Send + Sync + 'static) -> Result<Self> {
        let person = Person::at(&folders)?;
        let engine = Self::open_as(person, path, folders, DeviceChoice::Auto, notify).await?;
        engine.follow_model();
        engine.spawn(engine.clone().retrain_when_due());
        if !engine.0.is_blind {
            engine.spawn(engine.clone().read_papers());
        }
        engine.spawn(engine.clone().follow_the_file());
        engine.spawn(engine.clone().back_up_when_due());
        Ok(engine)
    }

    /// The same, but nothing is done unasked, and nothing hidden.
    pub async fn open_idle(
        path: &Path,
        folders: Folders,
        device: DeviceChoice,
        notify: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Self> {
        Self::open_as(Person { is_blind: false, ..Person::at(&folders)? }, path, folders, device, notify).await
    }

    async fn open_as(
        person: Person,
        path: &Path,
        folders: Folders,
        device: DeviceChoice,
        notify: impl Fn(Notice) + Send + Sync + 'static,
    ) -> Result<Self> {
        if path.is_dir() {
            return Err(Error::file(path, "it is a folder, and a project is one file"));
        }
        let runner = worker::run(move |_| Ok(Runner::new(device))).await?;
        fs::create_dir_all(path.parent().unwrap_or(path)).at(path)?;
        let (is_blind, backups) = (person.is_blind, folders.archives());
        let store = Store::open(path, &person.name, &backups).await.at(path)?.blind(is_blind);
        let path = store.path().to_owned();
        // Longarc works without a cache.
        fs::create_dir_all(&folders.cache).ok();
        let cache_name = format!("{}.sqlite", ContentHash::of(path.as_os_str().as_encoded_bytes()));
        let cache_path = folders.cache.join(cache_name);
        let cache = Cache::open(&cache_path, CACHE_BYTES).await;

        let (device, models) = (runner.device(), Models::new(folders.hub, runner));
        let overview = Overview {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            path: path.display().to_string(),
            person,
            schema: Schema::default(),
            encoder: models.first_state(DEFAULT_ENCODER),
            device,
            retrained: false,
            retraining: None,
            retrain_every: None,
            undo: None,
            redo: None,
        };
        let engine = Self(Arc::new(Project {
            desk: Mutex::new(Desk::new(cache.counts().await)),
            facts: Arc::default(),
            path,
            is_blind,
            store,
            backups,
            cache,
            models,
            overview: watch::Sender::new(overview),
            job: watch::Sender::new(None),
            importer: importing::Importer::default(),
            trainer: Trainer::new(cache_path.with_extension("deep")),
            closed: watch::Sender::new(false),
            runtime: Handle::current(),
            notify: Box::new(notify),
        }));
        match engine.give_first_schema().await {
            Ok(()) => Ok(engine),
            Err(error) => {
                engine.close().await;
                Err(Error::file(&engine.0.path, error))
            }
        }
    }

    async fn give_first_schema(&self) -> Result<()> {
        let mut desk = self.desk().await?;
        if *desk.schema == Schema::default() {
            let starter = labels::with_guidelines(self.run(|rig, _| rig.model(&None)).await?.schema());
            let sets = settings::label_changes(&desk.schema, &starter);
            self.record(&mut desk, Action { sets, ..Action::default() }).await?;
        }
        Ok(())
    }

    /// Stops all work, and leaves the project as one file.
    pub async fn close(&self) {
        self.0.closed.send_replace(true);
        self.0.store.close().await;
        self.0.cache.close().await;
    }

    pub async fn overview(&self) -> Result<Overview> {
        self.desk().await.map(|_| self.0.overview.borrow().clone())
    }

    /// In the order of import.
    pub async fn papers(&self) -> Result<Vec<PaperSummary>> {
        Ok(self.desk().await?.shelf.in_order().into_iter().map(|entry| entry.summary()).collect())
    }

    /// The desk, up to date with the project file.
    async fn desk(&self) -> Result<MutexGuard<'_, Desk>> {
        let mut desk = self.0.desk.lock().await;
        self.catch_up(&mut desk).await?;
        Ok(desk)
    }

    async fn record(&self, desk: &mut Desk, action: Action) -> Result<Option<Changes>> {
        self.0.store.record(action).await?;
        self.catch_up(desk).await
    }

    /// Returns what changed in the open paper.
    async fn catch_up(&self, desk: &mut Desk) -> Result<Option<Changes>> {
        let Some(news) = self.0.store.news(desk.seen, desk.open_paper()).await? else { return Ok(None) };
        let (undo, redo) = (news.undo.clone().map(Into::into), news.redo.clone().map(Into::into));
        desk.hear(news);
        self.update_overview(|overview| {
            (overview.undo, overview.redo) = (undo, redo);
            overview.schema = Schema::clone(&desk.schema);
            overview.retrained = desk.shelf.model().is_some();
        });
        Ok(self.announce(desk))
    }

    /// Tells the window and the background reader what has changed on the desk.
    fn announce(&self, desk: &mut Desk) -> Option<Changes> {
        let changes = desk.take_changes();
        if let Some(changes) = changes.clone() {
            (self.0.notify)(Notice::Marks { changes });
        }
        if let Some(notice) = desk.shelf.take_notice() {
            (self.0.notify)(notice);
        }
        let next = desk.next_job();
        self.0.job.send_if_modified(|job| std::mem::replace(job, next) != *job);
        changes
    }

    fn update_overview(&self, update: impl FnOnce(&mut Overview)) {
        self.0.overview.send_if_modified(|overview| {
            let before = overview.clone();
            update(overview);
            let is_changed = *overview != before;
            if is_changed {
                (self.0.notify)(Notice::Overview { overview: Box::new(overview.clone()) });
            }
            is_changed
        });
    }

    /// Hears of other programs' changes, and has the file settle whenever nothing changes.
    async fn follow_the_file(self) {
        let (mut was_failing, mut revision) = (false, 0);
        loop {
            tokio::time::sleep(POLL).await;
            let look = async {
                let seen = self.desk().await?.seen;
                if std::mem::replace(&mut revision, seen) == seen {
                    self.0.store.settle().await?;
                }
                Ok(())
            };
            self.report_once(look.await, &mut was_failing);
        }
    }

    /// For background work that is tried again and again.
    fn report_once(&self, outcome: Result<()>, was_failing: &mut bool) {
        if let (Err(error), false) = (&outcome, *was_failing) {
            (self.0.notify)(Notice::Problem { message: error.to_string() });
        }
        *was_failing = outcome.is_err();
    }

    /// Runs `work` to its end, or until the project is closed, whether or not anyone waits for the result.
    fn spawn<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> JoinHandle<Result<T>> {
        let mut closed = self.0.closed.subscribe();
        self.0.runtime.spawn(async move {
            tokio::select! {
                biased;
                _ = closed.wait_for(|closed| *closed) => Err(Error::refused("The project was closed.")),
                outcome = work => Ok(outcome),
            }
        })
    }

    /// For long work, which closing the project stops, and a caller that goes away does not.
    async fn see_through<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.spawn(work).await.map_err(|_| Error::Crashed)??
    }
}
