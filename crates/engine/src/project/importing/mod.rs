//! Bringing files into a project. All that is added at once is one undo step.

mod annotated;
mod decisions;
mod known;
mod labels;
mod run;

use std::{
    path::{Path, PathBuf},
    pin::pin,
};

use longarc_formats::Reading;
use longarc_store::ActionId;
use tokio::sync::{Mutex, Notify, mpsc};

use self::{annotated::Waiting, run::Run};
use super::{Engine, worker};
use crate::{
    Error, Result, assets,
    input::{self, File, Found},
    wire::{Begun, Choices, Imported, Notice, Preview, Progress, Stage},
};

#[derive(Default)]
pub struct Importer {
    /// One import at a time, so that two cannot both extend the same schema.
    pub alone: Mutex<()>,
    cancel: Notify,
    waiting: Mutex<Waiting>,
}

/// Which files wait, rather than being imported as they are read.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// Those of other tools, which are looked at together.
    Foreign,
    Questionable,
    Annotated,
    /// The annotated ones, and no other is imported either.
    Everything,
}

impl Engine {
    /// Imports files and folders, with the proposed labels. A file that fails stops no other.
    pub async fn import(&self, paths: Vec<PathBuf>) -> Result<Vec<Imported>> {
        self.import_with(paths, Choices::default()).await
    }

    pub async fn import_with(&self, paths: Vec<PathBuf>, choices: Choices) -> Result<Vec<Imported>> {
        let hold =
            if choices.entities.is_empty() && choices.relations.is_empty() { Hold::Foreign } else { Hold::Annotated };
        let (mut results, waiting) = self.see_through(self.clone().read_all(paths, hold)).await?;
        results.extend(self.see_through(waiting.import(self.clone(), choices)).await?);
        Ok(results)
    }

    /// What the annotated files hold, and the files that cannot be read. Nothing is imported.
    pub async fn preview_import(&self, paths: Vec<PathBuf>) -> Result<(Option<Preview>, Vec<Imported>)> {
        let (unread, waiting) = self.see_through(self.clone().read_all(paths, Hold::Everything)).await?;
        Ok((waiting.preview(&self.desk().await?.schema), unread))
    }

    /// Imports the files that raise no question. The others wait for [`Self::finish_import`].
    pub async fn begin_import(&self, paths: Vec<PathBuf>) -> Result<Begun> {
        let (files, more) = self.see_through(self.clone().read_all(paths, Hold::Questionable)).await?;
        let mut waiting = self.0.importer.waiting.lock().await;
        waiting.action = more.action;
        waiting.files.extend(more.files);
        Ok(Begun { files, preview: waiting.preview(&self.desk().await?.schema) })
    }

    /// Without choices, the files that wait are forgotten.
    pub async fn finish_import(&self, choices: Option<Choices>) -> Result<Vec<Imported>> {
        let waiting = std::mem::take(&mut *self.0.importer.waiting.lock().await);
        match choices {
            Some(choices) => self.see_through(waiting.import(self.clone(), choices)).await,
            None => Ok(Vec::new()),
        }
    }

    /// The files that are done stay in the project.
    pub fn cancel_import(&self) {
        self.0.importer.cancel.notify_waiters();
    }

    pub async fn import_sample(&self) -> Result<Imported> {
        self.import_made(File::new(assets::SAMPLE_NAME, assets::SAMPLE.into())).await
    }

    /// Pasted text is read as a text file would be, and named after its first words unless it is given a title.
    pub async fn import_text(&self, title: &str, text: String) -> Result<Imported> {
        let words =
            if title.trim().is_empty() { text.split_whitespace().take(8) } else { title.split_whitespace().take(60) };
        let name = words.collect::<Vec<_>>().join(" ").replace(['/', '\\'], "∕");
        self.import_made(File::new(format!("{}.txt", &name[..name.floor_char_boundary(300)]), text.into())).await
    }

    /// The text of what was copied from a web page or a word processor, with its exponents still raised.
    pub async fn text_of_html(html: String) -> Result<String> {
        let (_, reading) = read(move || Ok(File::new("The copied text.html", html.into()))).await?;
        Ok(reading.documents.iter().map(|paper| paper.document.text().as_str()).collect())
    }

    async fn import_made(&self, file: File) -> Result<Imported> {
        let (file, reading) = read(move || Ok(file)).await?;
        let _alone = self.0.importer.alone.lock().await;
        Run::new(self, ActionId::default(), true).await?.add(file, reading.without_assumptions()).await
    }

    async fn read_all(self, paths: Vec<PathBuf>, hold: Hold) -> Result<(Vec<Imported>, Waiting)> {
        let mut cancelled = pin!(self.0.importer.cancel.notified());
        let finding =
            async { (self.0.importer.alone.lock().await, worker::run(move |_| Ok(input::find(&paths))).await) };
        let (_alone, found) = tokio::select! {
            found = finding => found,
            () = &mut cancelled => return Ok(Default::default()),
        };
        let (found, schema) = (found?, self.desk().await?.schema.clone());
        let (total, mut results, mut waiting) = (found.len(), Vec::new(), Waiting::default());
        let mut run = Run::new(&self, waiting.action, total == 1).await?;
        let (sender, mut reads) = mpsc::channel(1);
        self.spawn(read_ahead(found.iter().filter_map(Found::file).map(Into::into).collect(), sender));
        for (done, found) in found.into_iter().enumerate() {
            self.report_import(done, total);
            let path = match found {
                Found::File(path) => path,
                Found::LeftOut { folder, warning } => {
                    results.push(Imported { warnings: vec![warning], ..named(&folder) });
                    continue;
                }
                Found::Unreadable { path, cause } => {
                    results.push(Imported { error: Some(cause), ..named(&path) });
                    continue;
                }
            };
            let read = tokio::select! {
                biased;
                () = &mut cancelled => return Ok((results, Waiting::default())),
                read = reads.recv() => read.ok_or(Error::Crashed)?,
            };
            match read {
                Ok(read) if annotated::waits(&read.1, hold, &schema) => waiting.files.push(read),
                Ok(_) if hold == Hold::Everything => {}
                Ok((file, mut reading)) => {
                    labels::apply_proposed(&mut reading.documents, &schema);
                    results.push(run.add(file, reading).await.unwrap_or_else(|it| failed(&path, it)))
                }
                Err(error) => results.push(failed(&path, error)),
            }
        }
        self.report_import(total, total);
        Ok((results, waiting))
    }

    fn report_import(&self, done: usize, total: usize) {
        (self.0.notify)(Notice::Importing { progress: Progress { stage: Stage::Importing, done, total } });
    }
}

/// Reads each file while the one before it is stored, for as long as anyone listens.
async fn read_ahead(paths: Vec<PathBuf>, reads: mpsc::Sender<Result<(File, Reading)>>) {
    for path in paths {
        let Ok(place) = reads.reserve().await else { return };
        tokio::select! {
            read = read(move || File::open(&path)) => place.send(read),
            () = reads.closed() => return,
        }
    }
}

async fn read(open: impl FnOnce() -> Result<File> + Send + 'static) -> Result<(File, Reading)> {
    worker::run(move |wanted| {
        let file = open()?;
        file.read(&|| wanted.flow().is_continue()).map(|reading| (file, reading))
    })
    .await
}

fn named(path: &Path) -> Imported {
    Imported { file: path.display().to_string(), ..Imported::default() }
}

fn failed(path: &Path, error: Error) -> Imported {
    let cause = match error {
        Error::File { cause, .. } => cause,
        other => other.to_string(),
    };
    Imported { error: Some(cause), ..named(path) }
}
