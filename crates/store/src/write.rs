//! The one path by which events enter the log. Rows travel as JSON arrays, so an action of any size takes the same
//! few statements.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::SystemTime,
};

use serde_json::{json, to_string};
use sqlx::SqliteConnection;
use uuid::Uuid;

use crate::{
    Result, Step, Store,
    log::{Event, Log, Subject, Value},
    read::{events_about, events_from_rows},
};

/// Actions that are given the same id are one, and are undone together. The default is a new id.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct ActionId(pub Uuid);

impl Default for ActionId {
    fn default() -> Self {
        Self(Uuid::new_v4())
    }
}

/// What one action says.
#[derive(Clone, Debug, Default)]
pub struct Action {
    pub id: ActionId,
    /// How undo shows it. Without one, the action cannot be undone.
    pub step: Option<Step>,
    /// Values that replace whatever was said before. `None` takes that back.
    pub sets: BTreeMap<Subject, Option<Value>>,
    /// Values from outside, such as a corpus's. One that was said before is skipped, and one that disagrees with the
    /// live value is a conflict.
    pub offers: BTreeSet<(Subject, Value)>,
}

impl Store {
    /// Returns once the action is on disk. One that changes nothing leaves no trace.
    pub async fn record(&self, action: Action) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        self.record_in(&mut transaction, action).await?;
        Ok(transaction.commit().await?)
    }

    /// Makes the log the union of itself and `events`, and then records an action, all or nothing.
    pub async fn record_after(&self, events: &[Event], action: Action) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        append(&mut transaction, events).await?;
        self.record_in(&mut transaction, action).await?;
        Ok(transaction.commit().await?)
    }

    pub(crate) async fn record_in(&self, connection: &mut SqliteConnection, action: Action) -> Result<()> {
        let Action { id: ActionId(action), step, sets, offers } = action;
        let subjects = sets.keys().chain(offers.iter().map(|(subject, _)| subject)).collect();
        let earlier = events_about(connection, subjects).await?;
        let log = self.seen(&earlier);

        let time = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as i64);
        let event = |subject, value, supersedes| {
            let author = self.author.clone();
            Event { id: Uuid::new_v4(), action, author, time, subject, value, supersedes }
        };
        let mut events = Vec::new();
        for (subject, value) in sets {
            if log.values(&subject) != value.as_slice() {
                let live = log.live(&subject).iter().map(|event| event.id).collect();
                events.push(event(subject, value, live));
            }
        }
        for (subject, value) in offers {
            if !log.in_force(&subject).any(|event| event.value.as_ref() == Some(&value)) {
                events.push(event(subject, Some(value), Vec::new()));
            }
        }

        if !events.is_empty() {
            append(connection, &events).await?;
            if self.is_blind {
                let implied = self.blind_spots(connection, &events).await?;
                append(connection, &implied).await?;
            }
            if let Some(step) = step {
                self.push_step(connection, action, step).await?;
            }
        }
        Ok(())
    }
}

async fn append(connection: &mut SqliteConnection, events: &[Event]) -> Result<()> {
    let row = |Event { id, action, author, time, subject, value, supersedes }: &Event| {
        Ok(json!([id, action, author, time, to_string(subject)?, to_string(value)?, to_string(supersedes)?]))
    };
    sqlx::query(
        "INSERT INTO events (id, action, author, time, subject, value, supersedes)
         SELECT value->>0, value->>1, value->>2, value->>3, value->>4, value->>5, value->>6 FROM json_each(?)",
    )
    .bind(to_string(&events.iter().map(row).collect::<Result<Vec<_>>>()?)?)
    .execute(&mut *connection)
    .await?;

    let turned = events.iter().filter_map(|event| match event.subject {
        Subject::Action(action) => Some(action),
        _ => None,
    });
    let turned = sqlx::query("SELECT * FROM events WHERE action IN (SELECT value FROM json_each(?))")
        .bind(to_string(&turned.collect::<Vec<_>>())?)
        .fetch_all(&mut *connection)
        .await?;
    let turned = events_from_rows(turned)?;
    index(connection, events.iter().chain(&turned).map(|event| &event.subject).collect()).await
}

/// Brings the subjects' rows in `state` up to date with the log.
async fn index(connection: &mut SqliteConnection, subjects: BTreeSet<&Subject>) -> Result<()> {
    let state = Log::new(&events_about(connection, subjects).await?).state();
    let row = |(subject, live): (&Subject, &Vec<Value>)| {
        Ok(json!([to_string(subject)?, subject.paper(), to_string(live)?, tally(live)]))
    };
    sqlx::query(
        "INSERT INTO state (subject, paper, live, tally, revision)
         SELECT value->>0, value->>1, value->>2, value->>3, (SELECT max(revision) FROM events) FROM json_each(?) WHERE true
         ON CONFLICT DO UPDATE SET live = excluded.live, tally = excluded.tally, revision = excluded.revision
         WHERE live != excluded.live",
    )
    .bind(to_string(&state.iter().map(row).collect::<Result<Vec<_>>>()?)?)
    .execute(connection)
    .await?;
    Ok(())
}

/// The column of `tallies` that counts a subject.
fn tally(live: &[Value]) -> Option<&'static str> {
    match live {
        [Value::Present] => Some("present"),
        [Value::Accepted] => Some("accepted"),
        [Value::Rejected] => Some("rejected"),
        [Value::Finished(_), ..] => Some("finished"),
        _ => None,
    }
}
