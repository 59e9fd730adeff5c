use longarc_text::{ContentHash, Span};
use serde_json::from_str;

use crate::{Result, Store, log::State};

impl Store {
    /// What the log says about a paper, less the marks that start outside a span. It costs as much as it returns.
    pub async fn decisions_near(&self, paper: &ContentHash, span: Span) -> Result<State> {
        let query = sqlx::query_as(
            "SELECT subject, live FROM state WHERE paper = ?1 AND start IS NULL
             UNION ALL SELECT subject, live FROM state WHERE paper = ?1 AND start >= ?2 AND start < ?3",
        );
        let query = query.bind(paper.as_str()).bind(span.start as i64).bind(span.end as i64);
        let rows: Vec<(String, String)> = query.fetch_all(&self.readers).await?;
        rows.iter().map(|(subject, live)| Ok((from_str(subject)?, from_str(live)?))).collect()
    }
}
