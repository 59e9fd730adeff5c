mod backups;
mod cache;
mod file;
mod log;
mod models;

use std::path::Path;

use longarc_store::{
    Action, Backups, Step, Store,
    log::{State, Subject, Value},
};
use longarc_text::{Annotated, ContentHash, Document, Mark, Mention, Span};
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

const TEXT: &str = "YSZ reached 12 GPa.";

fn paper() -> ContentHash {
    ContentHash::of(TEXT)
}

fn mark(start: usize) -> Subject {
    Subject::Mark(paper(), Mark::Mention(Mention { span: Span::new(start, start + 1), label: "Material".into() }))
}

fn step(sets: impl IntoIterator<Item = (Subject, Option<Value>)>) -> Action {
    Action {
        step: Some(Step { name: "edit".into(), paper: None }),
        sets: sets.into_iter().collect(),
        ..Action::default()
    }
}

async fn execute(path: &Path, sql: &'static str) -> sqlx::Result<()> {
    let mut connection = SqliteConnectOptions::new().filename(path).create_if_missing(true).connect().await?;
    let outcome = sqlx::raw_sql(sql).execute(&mut connection).await;
    connection.close().await?;
    outcome.map(drop)
}

fn backups(folder: impl AsRef<Path>) -> Backups {
    Backups::at(folder.as_ref().join("backups"))
}

async fn open(path: &Path, author: &str) -> longarc_store::Result<Store> {
    Store::open(path, author, &backups(path.parent().unwrap())).await
}

/// A project that holds one paper.
async fn project(folder: &TempDir, author: &str) -> Store {
    let store = open(&folder.path().join(format!("{author}.longarc")), author).await.unwrap();
    let papers = [Annotated::unmarked("a".into(), Document::paragraph(TEXT).into())];
    store.add_papers("a.txt", TEXT.as_bytes(), &papers, Action::default()).await.unwrap();
    store
}

/// The subjects about which something is said.
async fn said(store: &Store) -> State {
    let mut state = store.decisions(&paper()).await.unwrap();
    state.retain(|_, values| !values.is_empty());
    state
}
