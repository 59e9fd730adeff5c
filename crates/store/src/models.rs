use longarc_text::ContentHash;

use crate::{
    Action, Result, Store,
    log::{Subject, Value},
};

/// The adopted model and those just before it. Any other can be trained again from the log.
const MODELS_KEPT: i64 = 4;

impl Store {
    /// Stores a model and puts it to use. This is no undo step: it ends in the background, between a user's edits.
    pub async fn adopt_model(&self, bytes: &[u8]) -> Result<()> {
        let hash = ContentHash::of(bytes);
        let mut transaction = self.begin_writing().await?;
        let insert = sqlx::query("INSERT OR REPLACE INTO models (hash, bytes) VALUES (?, ?)");
        insert.bind(hash.as_str()).bind(bytes).execute(&mut *transaction).await?;
        sqlx::query("DELETE FROM models WHERE position NOT IN (SELECT position FROM models ORDER BY 1 DESC LIMIT ?)")
            .bind(MODELS_KEPT)
            .execute(&mut *transaction)
            .await?;
        let sets = [(Subject::Model, Some(Value::Model(hash)))].into();
        self.record_in(&mut transaction, Action { sets, ..Action::default() }).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn model(&self, hash: &ContentHash) -> Result<Option<Vec<u8>>> {
        let query = sqlx::query_scalar("SELECT bytes FROM models WHERE hash = ?").bind(hash.as_str());
        Ok(query.fetch_optional(&self.readers).await?)
    }
}
