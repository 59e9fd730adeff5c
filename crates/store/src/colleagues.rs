//! Working beside others: reading their files, and working blind to what they said.

use std::collections::{BTreeSet, HashSet};

use longarc_text::ContentHash;
use sqlx::SqliteConnection;

use crate::{
    Error, PaperRow, Result, Store,
    log::{Event, Log, State, Subject, Value},
    omissions::{Side, omissions},
    papers::{history, insert, is_stored},
};

impl Store {
    /// Copies a paper's text and file, if they are not here. It is no part of the project until the log says so.
    pub async fn copy_paper(&self, from: &Store, row: &PaperRow) -> Result<()> {
        if self.has_text(&row.id).await? {
            return Ok(());
        }
        let paper = from.paper(&row.id).await?;
        let known = sqlx::query("SELECT 1 FROM files WHERE hash = ?").bind(row.file.as_str());
        let bytes = match known.fetch_optional(&self.readers).await? {
            Some(_) => None,
            None => Some(from.original(&row.id).await?),
        };
        if paper.document.hash() != row.id || bytes.as_ref().is_some_and(|bytes| ContentHash::of(bytes) != row.file) {
            return Err(Error::Damaged(format!("{} is not what it was", row.description.file_name)));
        }
        let mut transaction = self.begin_writing().await?;
        if let Some(bytes) = bytes {
            let insert = sqlx::query("INSERT OR IGNORE INTO files (hash, bytes) VALUES (?, ?)");
            insert.bind(row.file.as_str()).bind(bytes).execute(&mut *transaction).await?;
        }
        if !is_stored(&mut transaction, &row.id).await? {
            insert(&mut transaction, row.file.as_str(), row.description.file_name.clone(), &paper).await?;
        }
        Ok(transaction.commit().await?)
    }

    /// The papers in which more than one person finished passages.
    pub async fn shared_papers(&self) -> Result<Vec<ContentHash>> {
        let query = r#"SELECT paper FROM state JOIN events USING (subject) WHERE subject GLOB '{"passage":*'
            GROUP BY paper HAVING count(DISTINCT author) > 1"#;
        let papers: Vec<String> = sqlx::query_scalar(query).fetch_all(&self.readers).await?;
        Ok(papers.into_iter().map(ContentHash::stored).collect())
    }

    /// Everyone who decided on a mark, by name.
    pub async fn authors(&self) -> Result<Vec<String>> {
        let query = r#"SELECT DISTINCT author FROM events WHERE subject GLOB '{"mark":*' ORDER BY 1"#;
        Ok(sqlx::query_scalar(query).fetch_all(&self.readers).await?)
    }

    /// What this author alone has said about a paper.
    pub async fn own_decisions(&self, paper: &ContentHash) -> Result<State> {
        self.own_state(&mut *self.readers.begin().await?, paper).await
    }

    pub(crate) async fn own_state(&self, connection: &mut SqliteConnection, paper: &ContentHash) -> Result<State> {
        Ok(self.seen(&history(connection, paper).await?).state())
    }

    /// The log as its author sees it. One who works blind neither sees nor supersedes what others said of a text.
    pub(crate) fn seen<'a>(&self, events: &'a [Event]) -> Log<'a> {
        let is_hidden = |event: &Event| match event.subject {
            Subject::Predicted(..) => true,
            Subject::Mark(..) | Subject::Passage(..) | Subject::Note(..) | Subject::Entity(..) => {
                event.author != self.author
            }
            _ => false,
        };
        if self.is_blind { Log::new(events).ignoring(is_hidden) } else { Log::new(events) }
    }

    /// Where a blind author's new events, which are in the log, disagree by silence with what others said.
    pub(crate) async fn blind_spots(&self, connection: &mut SqliteConnection, new: &[Event]) -> Result<Vec<Event>> {
        let telling = new.iter().filter(|event| !matches!(event.value, None | Some(Value::Rejected | Value::Present)));
        let papers: BTreeSet<&ContentHash> = telling.filter_map(|event| event.subject.paper()).collect();
        let new: HashSet<_> = new.iter().map(|event| event.id).collect();
        let mut found = Vec::new();
        for paper in papers {
            let events = history(connection, paper).await?;
            let side = |is_own: bool| Side::new(Log::new(&events).ignoring(|it| (it.author == self.author) != is_own));
            found.extend(omissions(&side(true), &side(false), |one, other| {
                new.contains(&one.id) || new.contains(&other.id)
            }));
        }
        Ok(found)
    }
}
