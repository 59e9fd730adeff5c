//! Work away from the runtime's threads, and on several papers at once.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Arc, Weak},
    thread,
};

use tokio::{sync::oneshot, task::JoinHandle};

use crate::{Engine, Error, Result};

/// Tells long work whether anyone still waits for it.
pub struct Wanted(Weak<()>);

impl Wanted {
    pub fn flow(&self) -> ControlFlow<()> {
        if self.0.strong_count() > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Runs blocking work on a thread of its own. Dropping the future cancels work that heeds [`Wanted`].
pub async fn run<T: Send + 'static>(work: impl FnOnce(Wanted) -> Result<T> + Send + 'static) -> Result<T> {
    let waiting = Arc::new(());
    let wanted = Wanted(Arc::downgrade(&waiting));
    let (sender, outcome) = oneshot::channel();
    thread::spawn(move || drop(sender.send(work(wanted))));
    outcome.await.unwrap_or(Err(Error::Crashed))
}

type Task<T> = JoinHandle<Result<Result<T>>>;

/// The outcomes of work on many items, in the items' order. It works only a few items ahead of its reader.
pub struct InTurn<T> {
    width: usize,
    begun: VecDeque<Task<T>>,
    /// Taking one begins it.
    rest: Box<dyn Iterator<Item = Task<T>> + Send>,
}

impl<T> InTurn<T> {
    pub async fn next(&mut self) -> Result<Option<T>> {
        self.begun.extend(self.rest.by_ref().take(self.width - self.begun.len()));
        let Some(task) = self.begun.pop_front() else { return Ok(None) };
        task.await.map_err(|_| Error::Crashed)??.map(Some)
    }

    pub async fn all(mut self) -> Result<Vec<T>> {
        let mut outcomes = Vec::new();
        while let Some(outcome) = self.next().await? {
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }
}

impl Engine {
    /// Works on enough items at once to fill the cores.
    pub(super) fn side_by_side<I: Send + 'static, T: Send + 'static, F: Future<Output = Result<T>> + Send + 'static>(
        &self,
        items: Vec<I>,
        work: impl Fn(Engine, I) -> F + Send + 'static,
    ) -> InTurn<T> {
        let engine = self.clone();
        let rest = Box::new(items.into_iter().map(move |item| engine.spawn(work(engine.clone(), item))));
        InTurn { width: thread::available_parallelism().map_or(1, usize::from) + 1, begun: VecDeque::new(), rest }
    }
}
