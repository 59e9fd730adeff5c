//! What can be computed again: a project's trees and suggestions, in a database of their own.
//!
//! Each paper has one entry of each kind, stamped with a hash of all that it was made from. Nothing here fails: an
//! entry that cannot be read or written is simply made again.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
};

use longarc_facts::PaperFacts;
use longarc_text::{ContentHash, LabelId, Marks, Tree};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use sqlx::{
    SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use crate::{Error, Result};

pub struct Cache {
    pool: Option<SqlitePool>,
    most_bytes: i64,
}

/// A paper's open suggestions, counted so that a list of papers need not load them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Count {
    /// The stamp of the suggestions.
    pub stamp: ContentHash,
    /// The paper's revision in the log.
    pub revision: i64,
    /// Every label that the paper's marks have or count as, with its open suggestions.
    pub labels: BTreeMap<LabelId, usize>,
    /// A hash of what the schema said about those labels.
    pub bearing: u64,
}

impl Count {
    /// The open suggestions with some labels or, without any, with all.
    pub fn suggested(&self, labels: &[LabelId]) -> usize {
        self.labels.iter().filter(|(label, _)| labels.is_empty() || labels.contains(label)).map(|(_, open)| open).sum()
    }
}

impl Cache {
    /// A damaged cache is started afresh. Where none can be written, nothing is remembered.
    pub async fn open(path: &Path, most_bytes: i64) -> Self {
        let mut pool = connect(path).await;
        if matches!(pool, Err(Error::Foreign | Error::Damaged(_))) && fs::remove_file(path).is_ok() {
            pool = connect(path).await;
        }
        Self { pool: pool.ok(), most_bytes }
    }

    pub async fn close(&self) {
        if let Some(pool) = &self.pool {
            pool.close().await;
        }
    }

    pub async fn trees(&self, paper: &ContentHash, stamp: &ContentHash) -> Option<Vec<Tree>> {
        let (stored, trees): (ContentHash, _) = self.get("trees", paper).await?;
        (&stored == stamp).then_some(trees)
    }

    pub async fn put_trees(&self, paper: &ContentHash, stamp: &ContentHash, trees: &[Tree]) {
        self.put("trees", paper, &(stamp, trees)).await;
    }

    /// The latest suggestions with their stamp, since old ones are shown until new ones are ready.
    pub async fn suggestions(&self, paper: &ContentHash) -> Option<(ContentHash, Marks)> {
        self.get("suggestions", paper).await
    }

    pub async fn put_suggestions(&self, paper: &ContentHash, stamp: &ContentHash, marks: &Marks) {
        self.put("suggestions", paper, &(stamp, marks)).await;
    }

    pub async fn facts(&self, paper: &ContentHash, stamp: &ContentHash) -> Option<PaperFacts> {
        let (stored, facts): (ContentHash, _) = self.get("facts", paper).await?;
        (&stored == stamp).then_some(facts)
    }

    pub async fn put_facts(&self, paper: &ContentHash, stamp: &ContentHash, facts: &PaperFacts) {
        self.put("facts", paper, &(stamp, facts)).await;
    }

    pub async fn counts(&self) -> HashMap<ContentHash, Count> {
        let Some(pool) = &self.pool else { return HashMap::new() };
        let query = sqlx::query_as("SELECT paper, json FROM entries WHERE kind = 'count'");
        let rows: Vec<(String, String)> = query.fetch_all(pool).await.unwrap_or_default();
        let count =
            |(paper, json): (String, String)| Some((ContentHash::stored(paper), serde_json::from_str(&json).ok()?));
        rows.into_iter().filter_map(count).collect()
    }

    pub async fn put_count(&self, paper: &ContentHash, count: &Count) {
        self.put("count", paper, count).await;
    }

    async fn get<T: DeserializeOwned>(&self, kind: &str, paper: &ContentHash) -> Option<T> {
        let query = sqlx::query_scalar("SELECT json FROM entries WHERE kind = ? AND paper = ?");
        let json: String = query.bind(kind).bind(paper.as_str()).fetch_one(self.pool.as_ref()?).await.ok()?;
        serde_json::from_str(&json).ok()
    }

    async fn put(&self, kind: &str, paper: &ContentHash, value: &impl Serialize) {
        if let (Some(pool), Ok(json)) = (&self.pool, serde_json::to_string(value)) {
            let query = sqlx::query("INSERT OR REPLACE INTO entries (kind, paper, json) VALUES (?, ?, ?)");
            query.bind(kind).bind(paper.as_str()).bind(json).execute(pool).await.ok();
            self.trim(pool).await.ok();
        }
    }

    /// Drops the entries that were written longest ago. Counts stay, or their papers would be read again unasked.
    async fn trim(&self, pool: &SqlitePool) -> Result<()> {
        let drop_oldest = "DELETE FROM entries
            WHERE (SELECT (page_count - freelist_count) * page_size
                   FROM pragma_page_count(), pragma_freelist_count(), pragma_page_size()) > ?
            AND rowid = (SELECT min(rowid) FROM entries WHERE kind != 'count')";
        while sqlx::query(drop_oldest).bind(self.most_bytes).execute(pool).await?.rows_affected() > 0 {}
        Ok(())
    }
}

async fn connect(path: &Path) -> Result<SqlitePool> {
    let options = SqliteConnectOptions::new()
        .filename(path)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Normal);
    // The one connection is kept, and so goes on working if the file is deleted.
    let pool = SqlitePoolOptions::new().max_connections(1).idle_timeout(None).max_lifetime(None);
    let pool = pool.connect_with(options).await?;
    let create = "CREATE TABLE IF NOT EXISTS entries (kind TEXT, paper TEXT, json TEXT, PRIMARY KEY (kind, paper))";
    sqlx::query(create).execute(&pool).await?;
    Ok(pool)
}
