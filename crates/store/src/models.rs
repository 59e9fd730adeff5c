//! The project's models, the text that is set aside to test them on, and the switch that retrains unasked.

use std::collections::{BTreeMap, BTreeSet};

use longarc_text::{ContentHash, Span};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_str, to_string};
use sqlx::SqliteConnection;

use crate::{
    Action, Result, Store,
    log::{Log, Subject, Value},
    read::events_about,
};

/// Bounds what models add to the project file.
pub const MODELS_KEPT: usize = 10;
const DECISIONS: &str = "SELECT coalesce(sum(accepted + rejected), 0) FROM tallies";

/// A model without its file. The store does not look into the story.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelRow<Story> {
    /// Counted from 1 in this file, and never used again.
    pub number: u32,
    pub hash: ContentHash,
    /// Seconds since 1970.
    pub time: u32,
    /// The model that its training started from, which is kept as long as this one is.
    pub base: Option<ContentHash>,
    pub story: Story,
}

/// Retraining after every so many decisions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Automatic {
    pub every: u32,
    /// Made or taken back since the last retraining began.
    pub decisions: u32,
}

impl Store {
    /// Keeps a model and perhaps puts it to use, all or nothing, and gives its number. A known model keeps its story.
    pub async fn add_model(
        &self,
        bytes: &[u8],
        base: Option<&ContentHash>,
        story: &impl Serialize,
        adopt: bool,
    ) -> Result<u32> {
        let hash = ContentHash::of(bytes);
        let mut transaction = self.begin_writing().await?;
        let insert = "INSERT INTO models (number, hash, time, base, story, bytes)
            VALUES ((SELECT coalesce(max(number), 0) + 1 FROM models), ?, unixepoch(), ?, ?, ?)
            ON CONFLICT (hash) DO UPDATE SET bytes = excluded.bytes RETURNING number";
        let insert = sqlx::query_scalar(insert).bind(hash.as_str()).bind(base.map(ContentHash::as_str));
        let number = insert.bind(to_string(story)?).bind(bytes).fetch_one(&mut *transaction).await?;
        if adopt {
            self.record_in(&mut transaction, adoption(Some(hash))).await?;
        }
        thin_out(&mut transaction).await?;
        transaction.commit().await?;
        Ok(number)
    }

    /// Puts a kept model to use or, without one, the starter. Says whether the model is still there.
    pub async fn adopt_model(&self, hash: Option<ContentHash>) -> Result<bool> {
        let mut transaction = self.begin_writing().await?;
        if let Some(hash) = &hash {
            let kept = sqlx::query("SELECT 1 FROM models WHERE hash = ?").bind(hash.as_str());
            if kept.fetch_optional(&mut *transaction).await?.is_none() {
                return Ok(false);
            }
        }
        self.record_in(&mut transaction, adoption(hash)).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Nothing, if it is not kept or its bytes have been damaged.
    pub async fn model(&self, hash: &ContentHash) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar("SELECT bytes FROM models WHERE hash = ?").bind(hash.as_str());
        let bytes: Option<Vec<u8>> = query.fetch_optional(&self.readers).await?;
        Ok(bytes.filter(|bytes| ContentHash::of(bytes) == *hash))
    }

    /// Oldest first.
    pub async fn models<Story: DeserializeOwned>(&self) -> Result<Vec<ModelRow<Story>>> {
        let query = sqlx::query_as("SELECT number, hash, time, base, story FROM models ORDER BY number");
        let row = |(number, hash, time, base, story): (u32, String, u32, Option<String>, String)| {
            let (hash, base) = (ContentHash::stored(hash), base.map(ContentHash::stored));
            Ok(ModelRow { number, hash, time, base, story: from_str(&story)? })
        };
        query.fetch_all(&self.readers).await?.into_iter().map(row).collect()
    }

    /// The parts of each paper that are never trained on.
    pub async fn set_aside(&self) -> Result<BTreeMap<ContentHash, Vec<Span>>> {
        let query = r#"SELECT subject FROM state WHERE subject GLOB '{"set_aside":*' AND live != '[]'"#;
        let mut papers = BTreeMap::<_, Vec<_>>::new();
        for subject in sqlx::query_scalar::<_, String>(query).fetch_all(&self.readers).await? {
            if let Subject::SetAside(paper, span) = from_str(&subject)? {
                papers.entry(paper).or_default().push(span);
            }
        }
        Ok(papers)
    }

    pub async fn automatic(&self) -> Result<Option<Automatic>> {
        let query = sqlx::query_as("SELECT every, since FROM automatic");
        let Some((every, since)) = query.fetch_optional(&self.readers).await? else { return Ok(None) };
        let now: u32 = sqlx::query_scalar(DECISIONS).fetch_one(&self.readers).await?;
        Ok(Some(Automatic { every, decisions: now.abs_diff(since) }))
    }

    /// Decisions are counted afresh from now.
    pub async fn set_automatic(&self, every: Option<u32>) -> Result<()> {
        let mut transaction = self.begin_writing().await?;
        sqlx::query("DELETE FROM automatic").execute(&mut *transaction).await?;
        if let Some(every) = every {
            let since: u32 = sqlx::query_scalar(DECISIONS).fetch_one(&mut *transaction).await?;
            sqlx::query("INSERT INTO automatic VALUES (?, ?)")
                .bind(every)
                .bind(since)
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }
}

/// No undo step: a retraining ends in the background, between a user's edits.
fn adoption(hash: Option<ContentHash>) -> Action {
    Action { sets: [(Subject::Model, hash.map(Value::Model))].into(), ..Action::default() }
}

/// Drops the models that will be missed least, so that the gaps between those kept widen with their age.
async fn thin_out(connection: &mut SqliteConnection) -> Result<()> {
    let events = events_about(connection, [&Subject::Model].into()).await?;
    let in_use = Log::new(&events).values(&Subject::Model);
    loop {
        let query = sqlx::query_as("SELECT number, hash, base FROM models ORDER BY number");
        let rows: Vec<(u32, String, Option<String>)> = query.fetch_all(&mut *connection).await?;
        let bases: BTreeSet<&String> = rows.iter().filter_map(|row| row.2.as_ref()).collect();
        let is_spare = |&index: &usize| {
            let hash = &rows[index].1;
            !bases.contains(hash) && !in_use.contains(&Value::Model(ContentHash::stored(hash.clone())))
        };
        let loss = |index: usize| {
            let before = index.checked_sub(1).map_or(0, |before| rows[before].0);
            f64::from(rows[index + 1].0 - before) / f64::from(rows[rows.len() - 1].0 - rows[index].0)
        };
        let spare = (0..rows.len() - 1).filter(is_spare).min_by(|&one, &other| loss(one).total_cmp(&loss(other)));
        let Some(spare) = spare.filter(|_| rows.len() > MODELS_KEPT) else { return Ok(()) };
        sqlx::query("DELETE FROM models WHERE number = ?").bind(rows[spare].0).execute(&mut *connection).await?;
    }
}
