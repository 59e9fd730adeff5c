use std::{
    ops::ControlFlow,
    sync::{Arc, Weak},
    thread,
};

use tokio::sync::oneshot;

use crate::{Error, Result};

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
