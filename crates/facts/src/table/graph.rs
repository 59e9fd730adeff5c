//! The project as a graph of names. It is only ever shown around a few of them, which keeps it readable.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use super::{FactQuery, Table};
use crate::{
    NameClass, Refusal, Standing,
    labels::{HAS_PROPERTY, LOWERS, RAISES, VALUE},
    names::{Key, label_of},
};

#[derive(Debug, Serialize, TS)]
pub struct Neighbours {
    /// What raises or lowers comes first, and then what most papers say.
    pub edges: Vec<GraphEdge>,
    pub total: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct GraphEdge {
    pub other: NameClass,
    /// Whether it leads from the other name to this one.
    pub is_incoming: bool,
    pub relation: Key,
    pub name: String,
    pub papers: usize,
    pub is_checked: bool,
}

impl Table {
    /// The edges at a name, among the rows that answer the query.
    pub fn neighbours(&self, query: &FactQuery, key: &str, most: usize) -> Result<Neighbours, Refusal> {
        let key = self.names.root(&key.into()).clone();
        let mut edges = HashMap::new();
        for line in self.find(query)?.lines {
            let Some((head, relation, tail)) = line.row.edge.as_ref().filter(|edge| (edge.0 == key) != (edge.2 == key))
            else {
                continue;
            };
            let (other, fact) = (if *head == key { tail } else { head }, line.fact());
            if label_of(other) != VALUE {
                let name = fact.relation.as_ref().map_or(HAS_PROPERTY, |stated| &stated.name);
                let edge = edges.entry((other, relation, *tail == key)).or_insert((name, Vec::new(), false));
                edge.1.push(&line.paper.id);
                edge.1.dedup();
                edge.2 |= fact.standing == Standing::Checked;
            }
        }
        let mut edges: Vec<_> = edges.into_iter().collect();
        edges.sort_by_key(|&(key, (_, ref papers, _))| {
            (![RAISES, LOWERS].contains(&&**key.1), usize::MAX - papers.len(), key)
        });
        let total = edges.len();
        let edges = edges.into_iter().take(most).map(|((other, relation, is_incoming), (name, papers, is_checked))| {
            GraphEdge {
                other: self.names.class(other),
                is_incoming,
                relation: relation.clone(),
                name: name.replace('_', " "),
                papers: papers.len(),
                is_checked,
            }
        });
        Ok(Neighbours { edges: edges.collect(), total })
    }
}
