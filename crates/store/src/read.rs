use std::collections::BTreeSet;

use longarc_text::ContentHash;
use serde_json::{from_str, to_string};
use sqlx::{Row, SqliteConnection, sqlite::SqliteRow};
use uuid::Uuid;

use crate::{
    PaperRow, Result, Step, Store,
    log::{Event, State, Subject},
    papers::rows_since,
};

/// What changed in the file after some revision, by this program or another.
#[derive(Debug)]
pub struct News {
    pub revision: i64,
    /// The labels and the model: all of them, if any changed.
    pub settings: Option<State>,
    /// The changed subjects of the paper that was asked about.
    pub watched: State,
    /// In the order of import, with the papers that were removed.
    pub papers: Vec<PaperRow>,
    pub undo: Option<Step>,
    pub redo: Option<Step>,
}

impl Store {
    /// Costs as much as has changed. All that a project holds is news since revision 0.
    pub async fn news(&self, since: i64, watched: Option<&ContentHash>) -> Result<Option<News>> {
        let mut snapshot = self.readers.begin().await?;
        let latest = sqlx::query_scalar("SELECT coalesce(max(revision), 0) FROM events");
        let revision: i64 = latest.fetch_one(&mut *snapshot).await?;
        if revision == since {
            return Ok(None);
        }
        let settings = match state(&mut snapshot, None, since).await?.is_empty() {
            true => None,
            false => Some(state(&mut snapshot, None, 0).await?),
        };
        let watched = match watched {
            Some(paper) if self.is_blind => self.own_state(&mut snapshot, paper).await?,
            Some(_) => state(&mut snapshot, watched, since).await?,
            None => State::new(),
        };
        let papers = rows_since(&mut snapshot, since).await?;
        let (undo, redo) = self.next_steps(&mut snapshot).await?;
        Ok(Some(News { revision, settings, watched, papers, undo, redo }))
    }

    /// All that the log says about one paper.
    pub async fn decisions(&self, paper: &ContentHash) -> Result<State> {
        state(&mut *self.readers.acquire().await?, Some(paper), 0).await
    }

    /// The whole log, in the order of arrival.
    pub async fn events(&self) -> Result<Vec<Event>> {
        events_from_rows(sqlx::query("SELECT * FROM events ORDER BY revision").fetch_all(&self.readers).await?)
    }
}

async fn state(connection: &mut SqliteConnection, paper: Option<&ContentHash>, since: i64) -> Result<State> {
    let rows: Vec<(String, String)> =
        sqlx::query_as("SELECT subject, live FROM state WHERE paper IS ? AND revision > ?")
            .bind(paper.map(ContentHash::as_str))
            .bind(since)
            .fetch_all(connection)
            .await?;
    rows.iter().map(|(subject, live)| Ok((from_str(subject)?, from_str(live)?))).collect()
}

/// The subjects' events, and those that undo or redo them.
pub(crate) async fn events_about(
    connection: &mut SqliteConnection,
    subjects: BTreeSet<&Subject>,
) -> Result<Vec<Event>> {
    let mut events = events_on(connection, &subjects).await?;
    let actions: BTreeSet<Subject> = events.iter().map(|event| Subject::Action(event.action)).collect();
    let unread = actions.iter().filter(|action| !subjects.contains(action)).collect();
    events.extend(events_on(connection, &unread).await?);
    Ok(events)
}

async fn events_on(connection: &mut SqliteConnection, subjects: &BTreeSet<&Subject>) -> Result<Vec<Event>> {
    let keys = subjects.iter().map(to_string).collect::<serde_json::Result<Vec<_>>>()?;
    let query = sqlx::query("SELECT * FROM events WHERE subject IN (SELECT value FROM json_each(?))");
    events_from_rows(query.bind(to_string(&keys)?).fetch_all(connection).await?)
}

pub(crate) fn events_from_rows(rows: Vec<SqliteRow>) -> Result<Vec<Event>> {
    let event = |row: SqliteRow| {
        Ok(Event {
            id: Uuid::parse_str(row.try_get("id")?)?,
            action: Uuid::parse_str(row.try_get("action")?)?,
            author: row.try_get("author")?,
            time: row.try_get("time")?,
            subject: from_str(row.try_get("subject")?)?,
            value: from_str(row.try_get("value")?)?,
            supersedes: from_str(row.try_get("supersedes")?)?,
        })
    };
    rows.into_iter().map(event).collect()
}
