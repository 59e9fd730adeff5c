use std::fs;

use longarc_store::{Error, Store, log::Value};
use tempfile::{TempDir, tempdir};

use crate::{TEXT, execute, mark, open, paper, project, said, step};

fn contents(folder: &TempDir) -> Vec<Vec<u8>> {
    fs::read_dir(folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap()).collect()
}

async fn refusal(folder: &TempDir) -> Error {
    let before = contents(folder);
    let error = open(&folder.path().join("one.longarc"), "one").await.err().unwrap();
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
    let store = open(&copy, "one").await.unwrap();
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
    assert!(matches!(Store::open_to_read(&folder.path().join("one.longarc")).await, Err(Error::Newer)));
}

#[tokio::test]
async fn a_project_with_a_trigger_or_a_view_of_another_program_is_refused_untouched() {
    for sql in [
        "CREATE TRIGGER lost BEFORE INSERT ON events BEGIN SELECT RAISE(IGNORE); END",
        "DROP TABLE tallies; CREATE VIEW tallies AS WITH RECURSIVE r AS (SELECT 1 UNION ALL SELECT * FROM r) SELECT * FROM r",
    ] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("one.longarc");
        project(&folder, "one").await.close().await;
        execute(&path, sql).await.unwrap();
        assert!(refusal(&folder).await.to_string().contains("another program has added"));
        assert!(matches!(Store::open_to_read(&path).await, Err(Error::Damaged(_))));
    }
}

#[tokio::test]
async fn a_project_opens_after_a_crash_halfway_through_folding_in_its_log() {
    let (folder, crashed) = (tempdir().unwrap(), tempdir().unwrap());
    let store = project(&folder, "one").await;
    store.add_model(&[7; 100_000], None, &0, true).await.unwrap();
    let (events, mut bytes) = (store.events().await.unwrap(), fs::read(store.path()).unwrap());
    fs::copy(folder.path().join("one.longarc-wal"), crashed.path().join("one.longarc-wal")).unwrap();
    store.close().await;
    // The first page is written first, and counts the pages that are still to come.
    bytes[..4096].copy_from_slice(&fs::read(store.path()).unwrap()[..4096]);
    fs::write(crashed.path().join("one.longarc"), bytes).unwrap();
    assert_eq!(open(&crashed.path().join("one.longarc"), "one").await.unwrap().events().await.unwrap(), events);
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
