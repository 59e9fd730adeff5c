use std::fs;

use longarc_store::{Cache, Count};
use longarc_text::{ContentHash, Span, Tree, TreeWord};
use tempfile::tempdir;

use crate::{TEXT, paper};

#[tokio::test]
async fn a_damaged_cache_starts_afresh_and_gives_only_what_bears_the_stamp() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("cache.sqlite");
    fs::write(&path, TEXT.repeat(100)).unwrap();
    let cache = Cache::open(&path, 1 << 20).await;
    cache.put_trees(&paper(), &ContentHash::of("old"), &[]).await;
    assert_eq!(cache.trees(&paper(), &ContentHash::of("old")).await, Some(vec![]));
    assert_eq!(cache.trees(&paper(), &ContentHash::of("new")).await, None);
}

#[tokio::test]
async fn a_cache_that_cannot_be_written_remembers_nothing() {
    let folder = tempdir().unwrap();
    let cache = Cache::open(&folder.path().join("missing/cache.sqlite"), 1 << 20).await;
    cache.put_trees(&paper(), &paper(), &[]).await;
    assert_eq!(cache.trees(&paper(), &paper()).await, None);
}

#[tokio::test]
async fn a_full_cache_drops_its_oldest_entries_but_no_count() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("cache.sqlite");
    let cache = Cache::open(&path, 300_000).await;
    let papers: Vec<_> = (0..20u8).map(|paper| ContentHash::of([paper])).collect();
    let tree = Tree { words: vec![TreeWord { span: Span::new(0, 1), head: None, dependency: "root".into() }; 1000] };
    for id in &papers {
        cache.put_trees(id, &paper(), std::slice::from_ref(&tree)).await;
        cache.put_count(id, &Count { stamp: paper(), revision: 0, labels: [].into(), bearing: 0 }).await;
    }
    assert!(cache.trees(&papers[0], &paper()).await.is_none() && cache.trees(&papers[18], &paper()).await.is_some());
    assert_eq!(cache.counts().await.len(), 20);
    cache.close().await;
    assert!(fs::metadata(path).unwrap().len() < 400_000);
}
