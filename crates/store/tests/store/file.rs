use std::{fs, path::Path};

use longarc_store::{Error, Store, log::Value};
use sqlx::{ConnectOptions, Connection, sqlite::SqliteConnectOptions};
use tempfile::{TempDir, tempdir};

use crate::{TEXT, mark, paper, project, said, step};

async fn execute(path: &Path, sql: &'static str) -> sqlx::Result<()> {
    let mut connection = SqliteConnectOptions::new().filename(path).create_if_missing(true).connect().await?;
    let outcome = sqlx::raw_sql(sql).execute(&mut connection).await;
    connection.close().await?;
    outcome.map(drop)
}

fn contents(folder: &TempDir) -> Vec<Vec<u8>> {
    fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

async fn refusal(folder: &TempDir) -> Error {
    let before = contents(folder);
    let error = Store::open(&folder.path().join("one.longarc"), "one").await.err().unwrap();
    assert!(contents(folder) == before, "the refused file was touched");
    error
}

#[tokio::test]
async fn a_closed_project_is_one_file_that_can_be_copied() {
    let (folder, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let store = project(&folder, "one").await;
    store.record(step([(mark(0), Some(Value::Accepted))])).await.unwrap();
    let state = said(&store).await;
    store.close().await;
    assert_eq!(contents(&folder).len(), 1);

    let copy = elsewhere.path().join("é 100% #1?.longarc");
    fs::copy(folder.path().join("one.longarc"), &copy).unwrap();
    let store = Store::open(&copy, "one").await.unwrap();
    assert_eq!(said(&store).await, state);
    assert_eq!(store.paper(&paper()).await.unwrap().document.text().as_str(), TEXT);
}

#[tokio::test]
async fn other_files_are_refused_untouched() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("one.longarc");
    for text in ["x", &TEXT.repeat(100)] {
        fs::write(&path, text).unwrap();
        assert!(matches!(refusal(&folder).await, Error::Foreign));
    }
    fs::remove_file(&path).unwrap();
    execute(&path, "PRAGMA journal_mode = WAL; CREATE TABLE recipes (name)").await.unwrap();
    assert!(matches!(refusal(&folder).await, Error::Foreign));
}

#[tokio::test]
async fn a_newer_project_is_refused_untouched() {
    let folder = tempdir().unwrap();
    project(&folder, "one").await.close().await;
    let migrate = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                   VALUES (9999, 'later', 1, x'00', 0)";
    execute(&folder.path().join("one.longarc"), migrate).await.unwrap();
    assert!(matches!(refusal(&folder).await, Error::Newer));
}

#[tokio::test]
async fn no_statement_changes_an_event() {
    let folder = tempdir().unwrap();
    let (store, path) = (project(&folder, "one").await, folder.path().join("one.longarc"));
    let events = store.events().await.unwrap();
    for sql in ["UPDATE events SET author = 'other'", "DELETE FROM events"] {
        assert!(execute(&path, sql).await.unwrap_err().to_string().contains("append-only"));
    }
    let replace =
        "REPLACE INTO events SELECT revision, id, action, 'other', time, subject, value, supersedes FROM events";
    execute(&path, replace).await.unwrap();
    assert_eq!(store.events().await.unwrap(), events);
}

#[tokio::test]
async fn two_programs_write_to_one_project_and_hear_of_each_other() {
    let folder = tempdir().unwrap();
    let (window, command) = (project(&folder, "one").await, project(&folder, "one").await);
    let since = window.news(0, None).await.unwrap().unwrap().revision;
    let accept = async |store: &Store, starts: std::ops::Range<usize>| {
        for start in starts {
            store.record(step([(mark(start), Some(Value::Accepted))])).await.unwrap();
        }
    };
    tokio::join!(accept(&window, 0..9), accept(&command, 9..18));

    let news = window.news(since, Some(&paper())).await.unwrap().unwrap();
    assert_eq!((news.watched.len(), news.papers[0].accepted), (18, 18));
    assert!(window.news(news.revision, None).await.unwrap().is_none());
}
