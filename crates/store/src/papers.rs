use std::sync::Arc;

use longarc_text::{About, Annotated, ContentHash};
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use crate::{
    Action, Error, Result, Store,
    log::{Subject, Value},
};

/// What a list of papers needs, kept apart from the text so that listing reads no text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Description {
    /// Its id in a corpus, or its file's stem.
    pub name: String,
    pub file_name: String,
    pub about: About,
    pub words: usize,
    pub passages: usize,
    /// The hash of the whole document, with its sentences and blocks, where the paper's id covers only the text.
    pub edition: ContentHash,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PaperRow {
    pub id: ContentHash,
    /// Its place in the order of import.
    pub position: i64,
    pub description: Description,
    /// False once it is removed, or its import is undone.
    pub present: bool,
    /// The log's revision when its state last changed.
    pub revision: i64,
    pub accepted: usize,
    pub rejected: usize,
    pub finished: usize,
}

impl Store {
    /// Adds a file's documents, without their marks, as part of `action`. A text that is stored already is kept as it is.
    pub async fn add_papers(
        &self,
        file_name: &str,
        bytes: &[u8],
        papers: &[Annotated],
        mut action: Action,
    ) -> Result<()> {
        let file = ContentHash::of(bytes);
        let mut transaction = self.begin_writing().await?;
        let mut is_file_stored = false;
        for Annotated { id: name, document, meta, .. } in papers {
            let id = document.hash();
            action.sets.insert(Subject::Paper(id.clone()), Some(Value::Present));
            let known = sqlx::query("SELECT 1 FROM papers WHERE id = ?").bind(id.as_str());
            if known.fetch_optional(&mut *transaction).await?.is_some() {
                continue;
            }
            if !std::mem::replace(&mut is_file_stored, true) {
                let insert = sqlx::query("INSERT OR IGNORE INTO files (hash, bytes) VALUES (?, ?)");
                insert.bind(file.as_str()).bind(bytes).execute(&mut *transaction).await?;
            }
            let json = to_string(document)?;
            let description = Description {
                name: name.clone(),
                file_name: file_name.into(),
                about: document.about().clone(),
                words: document.text().as_str().split_whitespace().count(),
                passages: document.blocks().iter().filter(|block| block.kind.is_prose()).count(),
                edition: ContentHash::of(&json),
            };
            let insert = sqlx::query("INSERT INTO papers (id, file, description) VALUES (?, ?, ?)");
            insert
                .bind(id.as_str())
                .bind(file.as_str())
                .bind(to_string(&description)?)
                .execute(&mut *transaction)
                .await?;
            let insert = sqlx::query("INSERT INTO documents (paper, meta, document) VALUES (?, ?, ?)");
            insert.bind(id.as_str()).bind(to_string(meta)?).bind(json).execute(&mut *transaction).await?;
        }
        self.record_in(&mut transaction, action).await?;
        Ok(transaction.commit().await?)
    }

    /// A paper's document, name and corpus fields, without marks.
    pub async fn paper(&self, id: &ContentHash) -> Result<Annotated> {
        let query = "SELECT description->>'name', meta, document FROM papers JOIN documents ON paper = id WHERE id = ?";
        let row: Option<(String, String, String)> =
            sqlx::query_as(query).bind(id.as_str()).fetch_optional(&self.readers).await?;
        let (name, meta, document) = row.ok_or_else(|| Error::Damaged("a paper's text is missing".into()))?;
        Ok(Annotated { meta: from_str(&meta)?, ..Annotated::unmarked(name, Arc::new(from_str(&document)?)) })
    }

    /// The file that a paper was read from.
    pub async fn original(&self, id: &ContentHash) -> Result<Vec<u8>> {
        let query = sqlx::query_scalar("SELECT bytes FROM papers JOIN files ON hash = file WHERE id = ?");
        let bytes = query.bind(id.as_str()).fetch_optional(&self.readers).await?;
        bytes.ok_or_else(|| Error::Damaged("a paper's file is missing".into()))
    }
}

pub(crate) async fn rows_since(connection: &mut SqliteConnection, revision: i64) -> Result<Vec<PaperRow>> {
    // CROSS JOIN keeps SQLite from walking all papers for the sake of their order.
    let query = "SELECT * FROM tallies CROSS JOIN papers ON id = paper WHERE revision > ? ORDER BY position";
    let paper_row = |row: SqliteRow| {
        let count = |column| row.try_get::<u32, _>(column).map(|count| count as usize);
        Ok(PaperRow {
            id: ContentHash::stored(row.try_get("id")?),
            position: row.try_get("position")?,
            description: from_str(row.try_get("description")?)?,
            present: row.try_get("present")?,
            revision: row.try_get("revision")?,
            accepted: count("accepted")?,
            rejected: count("rejected")?,
            finished: count("finished")?,
        })
    };
    sqlx::query(query).bind(revision).fetch_all(connection).await?.into_iter().map(paper_row).collect()
}
