use std::{
    fs,
    path::{Path, PathBuf},
};

use longarc_store::{Action, Error, Occasion, Store, log::Value};
use longarc_text::{Annotated, ContentHash, Document};
use tempfile::{TempDir, tempdir};

use crate::{TEXT, backups, execute, mark, open, paper, project, said, step};

fn archive(folder: &TempDir) -> PathBuf {
    let mut paths = fs::read_dir(folder.path().join("backups")).unwrap().map(|entry| entry.unwrap().path());
    paths.find(|path| path.extension().unwrap() == "backups").unwrap()
}

async fn accept(store: &Store, start: usize) {
    store.record(step([(mark(start), Some(Value::Accepted))])).await.unwrap();
}

async fn let_a_day_pass(folder: &TempDir) {
    execute(&archive(folder), "UPDATE backups SET time = time - 25 * 3600").await.unwrap();
}

async fn decisions_in(path: &Path) -> usize {
    let store = Store::open_to_read(path).await.unwrap();
    let accepted = store.news(0, None).await.unwrap().unwrap().papers[0].accepted;
    store.close().await;
    accepted
}

#[tokio::test]
async fn a_restored_project_is_whole_and_the_one_that_it_replaces_is_kept() {
    let folder = tempdir().unwrap();
    let (store, backups) = (project(&folder, "one").await, backups(&folder));
    accept(&store, 0).await;
    store.add_model(b"weights", None, &"story", true).await.unwrap();
    store.back_up(&backups, Occasion::Daily).await.unwrap();
    let (path, events, state) = (store.path().to_owned(), store.events().await.unwrap(), said(&store).await);
    accept(&store, 1).await;

    let [backup] = backups.list().await.try_into().unwrap();
    assert_eq!((&backup.project, backup.papers, backup.decisions), (&path, 1, 1));
    assert!(matches!(backups.restore(&path, backup.number).await, Err(Error::InUse)));
    accept(&store, 2).await;
    store.close().await;
    assert!(matches!(backups.restore(&path, backup.number + 1).await, Err(Error::NoSuchBackup)));
    let first = backups.restore(&path, backup.number).await.unwrap().unwrap();
    let second = backups.restore(&path, backup.number).await.unwrap().unwrap();
    assert_eq!([decisions_in(&first).await, decisions_in(&second).await], [3, 1]);

    let store = open(&path, "one").await.unwrap();
    assert_eq!((store.events().await.unwrap(), said(&store).await), (events, state));
    assert_eq!(store.original(&paper()).await.unwrap(), TEXT.as_bytes());
    assert_eq!(store.paper(&paper()).await.unwrap().document.text().as_str(), TEXT);
    assert_eq!(store.texts_after(0).await.unwrap()[0].2, TEXT);
    assert_eq!(store.model(&ContentHash::of("weights")).await.unwrap().unwrap(), b"weights");
    assert!(store.undo().await.unwrap().is_some());
    assert_eq!(decisions_in(&path).await, 0);
}

#[tokio::test]
async fn there_is_one_for_each_day_with_work_and_few_in_all_and_a_file_is_held_once() {
    let folder = tempdir().unwrap();
    let (store, backups) = (project(&folder, "one").await, backups(&folder));
    let (large, papers) = (vec![7; 1 << 20], [Annotated::unmarked("b".into(), Document::paragraph("B.").into())]);
    store.add_papers("b.pdf", &large, &papers, Action::default()).await.unwrap();
    for day in 0..12 {
        accept(&store, day).await;
        store.back_up(&backups, Occasion::Daily).await.unwrap();
        store.add_model(&[day as u8], None, &0, false).await.unwrap();
        store.back_up(&backups, Occasion::Daily).await.unwrap();
        store.back_up(&backups, Occasion::Merge("Theirs")).await.unwrap();
        let_a_day_pass(&folder).await;
    }
    for _ in 0..2 {
        store.back_up(&backups, Occasion::Daily).await.unwrap();
        let_a_day_pass(&folder).await;
    }
    let listed = backups.list().await;
    let decisions = |reason| listed.iter().filter(|it| it.reason == reason).map(|it| it.decisions).collect::<Vec<_>>();
    assert_eq!(decisions("Daily"), [12, 12, 11, 10, 9, 8, 7, 6, 5, 4]);
    assert_eq!(decisions("Before merging Theirs"), [12, 11, 10, 9, 8]);
    assert!(archive(&folder).metadata().unwrap().len() < 2 << 20);

    store.close().await;
    fs::remove_file(store.path()).unwrap();
    assert_eq!(backups.restore(store.path(), listed.last().unwrap().number).await.unwrap(), None);
    let store = open(store.path(), "one").await.unwrap();
    assert!(store.original(&papers[0].document.hash()).await.unwrap() == large);
    assert_eq!(store.model(&ContentHash::of([0])).await.unwrap(), Some(vec![0]));
}

#[tokio::test]
async fn a_damaged_project_is_restored_and_damaged_backups_start_afresh() {
    let folder = tempdir().unwrap();
    let (store, backups) = (project(&folder, "one").await, backups(&folder));
    store.back_up(&backups, Occasion::Daily).await.unwrap();
    fs::write(archive(&folder), TEXT.repeat(100)).unwrap();
    assert_eq!(backups.list().await, []);
    accept(&store, 0).await;
    store.back_up(&backups, Occasion::Daily).await.unwrap();
    store.close().await;

    let (path, mut bytes) = (store.path(), fs::read(store.path()).unwrap());
    bytes.truncate(bytes.len() / 2);
    fs::write(path, &bytes).unwrap();
    assert!(matches!(open(path, "one").await, Err(Error::Damaged(_))));
    let damaged = backups.restore(path, backups.list().await[0].number).await.unwrap().unwrap();
    assert!(fs::read(damaged).unwrap() == bytes);
    assert_eq!(decisions_in(path).await, 1);
}

#[tokio::test]
async fn closing_during_a_backup_leaves_one_file_and_the_next_backup_is_made() {
    let folder = tempdir().unwrap();
    let (store, backups) = (project(&folder, "one").await, backups(&folder));
    store.add_model(&vec![7; 20 << 20], None, &0, true).await.unwrap();
    let begun = async {
        while fs::read_dir(folder.path().join("backups")).map_or(0, Iterator::count) < 2 {
            tokio::task::yield_now().await;
        }
    };
    tokio::select! {
        outcome = store.back_up(&backups, Occasion::Daily) => outcome.unwrap(),
        () = begun => {}
    }
    store.close().await;
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the project, and the folder of backups");
    open(store.path(), "one").await.unwrap().back_up(&backups, Occasion::Daily).await.unwrap();
    assert_eq!(backups.list().await.len(), 1);
}

#[tokio::test]
async fn a_copy_is_saved_while_the_project_is_open_and_replaces_no_other_work() {
    let folder = tempdir().unwrap();
    let (store, copy) = (project(&folder, "one").await, folder.path().join("é 'copy'.longarc"));
    for decisions in 1..=2 {
        accept(&store, decisions).await;
        store.save_copy(&copy).await.unwrap();
        assert_eq!(decisions_in(&copy).await, decisions);
    }
    let other = open(&copy, "other").await.unwrap();
    assert!(matches!(store.save_copy(&copy).await, Err(Error::InUse)));
    accept(&other, 3).await;
    other.close().await;
    assert!(matches!(store.save_copy(&copy).await, Err(Error::Unmerged)));
    assert_eq!(decisions_in(&copy).await, 3);
    fs::write(&copy, TEXT).unwrap();
    assert!(matches!(store.save_copy(&copy).await, Err(Error::Foreign)));
    store.close().await;
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[tokio::test]
async fn the_file_alone_holds_all_once_it_has_settled() {
    let folder = tempdir().unwrap();
    let (store, copy) = (project(&folder, "one").await, folder.path().join("copy.longarc"));
    accept(&store, 0).await;
    store.settle().await.unwrap();
    fs::copy(store.path(), &copy).unwrap();
    assert_eq!(decisions_in(&copy).await, 1);
}

#[cfg(unix)]
#[tokio::test]
async fn a_project_that_is_moved_or_deleted_while_open_loses_nothing() {
    let folder = tempdir().unwrap();
    let (store, elsewhere) = (project(&folder, "moved").await, folder.path().join("elsewhere.longarc"));
    accept(&store, 0).await;
    fs::rename(store.path(), &elsewhere).unwrap();
    assert!(matches!(store.record(step([(mark(1), Some(Value::Accepted))])).await, Err(Error::Gone)));
    store.close().await;
    assert_eq!(decisions_in(&elsewhere).await, 1);

    let (store, copy) = (project(&folder, "deleted").await, folder.path().join("copy.longarc"));
    accept(&store, 0).await;
    fs::remove_file(store.path()).unwrap();
    store.save_copy(&copy).await.unwrap();
    assert_eq!(decisions_in(&copy).await, 1);
}
