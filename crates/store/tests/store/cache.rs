use std::fs;

use longarc_store::Cache;
use longarc_text::ContentHash;
use tempfile::tempdir;

use crate::{TEXT, paper};

#[tokio::test]
async fn a_damaged_cache_starts_afresh_and_gives_only_what_bears_the_stamp() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("cache.sqlite");
    fs::write(&path, TEXT.repeat(100)).unwrap();
    let cache = Cache::open(&path).await;
    cache.put_trees(&paper(), &ContentHash::of("old"), &[]).await;
    assert_eq!(cache.trees(&paper(), &ContentHash::of("old")).await, Some(vec![]));
    assert_eq!(cache.trees(&paper(), &ContentHash::of("new")).await, None);
}

#[tokio::test]
async fn a_cache_that_cannot_be_written_remembers_nothing() {
    let folder = tempdir().unwrap();
    let cache = Cache::open(&folder.path().join("missing/cache.sqlite")).await;
    cache.put_trees(&paper(), &paper(), &[]).await;
    assert_eq!(cache.trees(&paper(), &paper()).await, None);
}
