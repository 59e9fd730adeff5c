//! What the table of facts needs from the log.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use longarc_facts::{Decisions, said::Said};
use longarc_text::Mark;
use serde_json::from_str;

use crate::{
    Result, Store,
    log::{State, Subject, Value},
};

fn said(live: Vec<Value>) -> Vec<Said> {
    live.into_iter().filter_map(|value| if let Value::Said(said) = value { Some(*said) } else { None }).collect()
}

impl Store {
    /// What a paper's state says about its facts and samples, and who said it.
    pub async fn fact_decisions(&self, state: State) -> Result<Decisions> {
        let has_author =
            |subject: &&Subject| matches!(subject, Subject::Fact(..) | Subject::Mark(_, Mark::Relation(_)));
        let subjects: Vec<Subject> = state.keys().filter(has_author).cloned().collect();
        let (mut said_by, mut accepted_by) = (HashMap::<_, BTreeSet<_>>::new(), HashMap::<_, BTreeSet<_>>::new());
        for event in self.live_events(&subjects).await?.into_iter().filter(|event| !event.author.is_empty()) {
            match (event.subject, event.value) {
                (Subject::Fact(_, topic), Some(_)) => said_by.entry(topic).or_default().insert(event.author),
                (Subject::Mark(_, Mark::Relation(relation)), Some(Value::Accepted)) => {
                    accepted_by.entry(relation).or_default().insert(event.author)
                }
                _ => false,
            };
        }
        let topics = state.into_iter().filter_map(|(subject, live)| match subject {
            Subject::Fact(_, topic) => Some((topic, said(live))),
            _ => None,
        });
        Ok(Decisions { said: topics.collect(), said_by, accepted_by })
    }

    /// What was said about pairs of names. Where people disagree, the names stay apart.
    pub async fn name_merges(&self) -> Result<BTreeMap<(String, String), Said>> {
        let query =
            sqlx::query_as(r#"SELECT subject, live FROM state WHERE paper IS NULL AND subject LIKE '{"names":%'"#);
        let rows: Vec<(String, String)> = query.fetch_all(&self.readers).await?;
        let mut merges = BTreeMap::new();
        for (subject, live) in rows {
            if let (Subject::Names(one, other), Some(last)) = (from_str(&subject)?, said(from_str(&live)?).pop()) {
                merges.insert((one, other), last);
            }
        }
        Ok(merges)
    }
}
