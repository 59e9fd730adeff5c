use std::sync::Arc;

use longarc_text::{About, Annotated, ContentHash};
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};

use crate::{
    Action, Error, Result, Store,
    log::{Event, Log, Subject, Value},
    read::events_about,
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
    pub has_pages: bool,
    /// The characters that could not be read.
    pub doubtful: usize,
    /// The hash of the whole document, with its sentences and blocks, where the paper's id covers only the text.
    pub edition: ContentHash,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PaperRow {
    pub id: ContentHash,
    /// Its place in the order of import.
    pub position: i64,
    pub description: Description,
    /// The hash of the file that it was read from.
    pub file: ContentHash,
    /// False once it is removed, or its import is undone.
    pub present: bool,
    /// The log's revision when its state last changed.
    pub revision: i64,
    pub accepted: usize,
    pub rejected: usize,
    pub finished: usize,
}

impl Store {
    /// Adds a file's documents, without their marks, as part of `action`.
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
        for paper in papers {
            let id = paper.document.hash();
            action.sets.insert(Subject::Paper(id.clone()), Some(Value::Present));
            if is_stored(&mut transaction, &id).await? {
                continue;
            }
            if !std::mem::replace(&mut is_file_stored, true) {
                let insert = sqlx::query("INSERT OR IGNORE INTO files (hash, bytes) VALUES (?, ?)");
                insert.bind(file.as_str()).bind(bytes).execute(&mut *transaction).await?;
            }
            insert(&mut transaction, file.as_str(), file_name.into(), paper).await?;
        }
        self.record_in(&mut transaction, action).await?;
        Ok(transaction.commit().await?)
    }

    /// Whether a text is stored, as a paper of the project or as one that was.
    pub async fn has_text(&self, id: &ContentHash) -> Result<bool> {
        is_stored(&mut *self.readers.acquire().await?, id).await
    }

    /// Stores another text from a paper's file. It is no part of the project until the log says so.
    pub async fn add_edition(&self, of: &ContentHash, edition: &Annotated) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        let query = sqlx::query_as("SELECT file, description->>'file_name' FROM papers WHERE id = ?").bind(of.as_str());
        let (file, file_name): (String, String) = query.fetch_one(&mut *transaction).await?;
        if !is_stored(&mut transaction, &edition.document.hash()).await? {
            insert(&mut transaction, &file, file_name, edition).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The position, id and text of some present papers, in order, from after a position. At the end there are none.
    pub async fn texts_after(&self, position: i64) -> Result<Vec<(i64, ContentHash, String)>> {
        let query = "SELECT position, id, text FROM papers CROSS JOIN tallies ON tallies.paper = id
            CROSS JOIN texts ON texts.paper = id WHERE position > ? AND present ORDER BY position LIMIT 128";
        let rows: Vec<(i64, String, String)> = sqlx::query_as(query).bind(position).fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(position, id, text)| (position, ContentHash::stored(id), text)).collect())
    }

    /// Every event about a paper, and those that undo or redo them.
    pub async fn history(&self, paper: &ContentHash) -> Result<Vec<Event>> {
        history(&mut *self.readers.begin().await?, paper).await
    }

    /// The live events that put one text in the place of another.
    pub async fn replacements(&self) -> Result<Vec<Event>> {
        let mut snapshot = self.readers.begin().await?;
        let query = r#"SELECT subject FROM state WHERE subject GLOB '{"paper":*' AND live GLOB '*"replaced"*'"#;
        let subjects = parsed(sqlx::query_scalar(query).fetch_all(&mut *snapshot).await?)?;
        let events = events_about(&mut snapshot, subjects.iter().collect()).await?;
        let log = Log::new(&events);
        let live = subjects.iter().flat_map(|subject| log.live(subject));
        Ok(live.filter(|event| matches!(event.value, Some(Value::Replaced(_)))).cloned().collect())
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

pub(crate) async fn history(connection: &mut SqliteConnection, paper: &ContentHash) -> Result<Vec<Event>> {
    let query = sqlx::query_scalar("SELECT subject FROM state WHERE paper = ?").bind(paper.as_str());
    let subjects = parsed(query.fetch_all(&mut *connection).await?)?;
    events_about(connection, subjects.iter().collect()).await
}

fn parsed(subjects: Vec<String>) -> Result<Vec<Subject>> {
    subjects.iter().map(|subject| Ok(from_str(subject)?)).collect()
}

/// A text that is stored already is kept as it is.
pub(crate) async fn is_stored(connection: &mut SqliteConnection, id: &ContentHash) -> Result<bool> {
    Ok(sqlx::query("SELECT 1 FROM papers WHERE id = ?").bind(id.as_str()).fetch_optional(connection).await?.is_some())
}

pub(crate) async fn insert(
    connection: &mut SqliteConnection,
    file: &str,
    file_name: String,
    paper: &Annotated,
) -> Result<()> {
    let Annotated { id: name, document, meta, .. } = paper;
    let (id, text, json) = (document.hash(), document.text().as_str(), to_string(document)?);
    let description = Description {
        name: name.clone(),
        file_name,
        about: document.about().clone(),
        words: text.split_whitespace().count(),
        passages: document.blocks().iter().filter(|block| block.kind.is_prose()).count(),
        has_pages: !document.boxes().is_empty(),
        doubtful: text.matches(char::REPLACEMENT_CHARACTER).count(),
        edition: ContentHash::of(&json),
    };
    let insert = sqlx::query("INSERT INTO papers (id, file, description) VALUES (?, ?, ?)").bind(id.as_str());
    insert.bind(file).bind(to_string(&description)?).execute(&mut *connection).await?;
    let insert = sqlx::query("INSERT INTO documents (paper, meta, document) VALUES (?, ?, ?)").bind(id.as_str());
    insert.bind(to_string(meta)?).bind(json).execute(&mut *connection).await?;
    sqlx::query("INSERT INTO texts (paper, text) VALUES (?, ?)")
        .bind(id.as_str())
        .bind(text)
        .execute(connection)
        .await?;
    Ok(())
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
            file: ContentHash::stored(row.try_get("file")?),
            present: row.try_get("present")?,
            revision: row.try_get("revision")?,
            accepted: count("accepted")?,
            rejected: count("rejected")?,
            finished: count("finished")?,
        })
    };
    sqlx::query(query).bind(revision).fetch_all(connection).await?.into_iter().map(paper_row).collect()
}
