//! Which rows a question is about, and in which order.

use std::{cmp::Ordering, collections::HashSet};

use longarc_text::ContentHash;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    Line, Table, usual_of,
    wanted::{Conditions, Recipe},
};
use crate::{Elements, Origin, Quantity, Refusal, Standing, Unit, paper::only};

/// Every part that is given must hold. Names are given by their keys.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct FactQuery {
    /// Without one, both values and relations.
    pub view: Option<View>,
    pub search: String,
    pub material: Option<String>,
    pub property: Option<String>,
    pub relation: Option<String>,
    /// The head and tail of an edge of the graph.
    pub between: Option<(String, String)>,
    pub paper: Option<ContentHash>,
    /// "has Ti, no Co, Mg > 0.5 wt%".
    pub composition: String,
    /// "> 1 GPa", "200–400 MPa", or a word.
    pub value: String,
    /// "700–900 °C", "ageing > 2 h".
    pub condition: String,
    /// What values are shown in, where they convert.
    pub unit: String,
    /// Without one, all rows that are not rejected. "Suggested" takes in all that are not wholly checked.
    pub standing: Option<Standing>,
    pub origin: Option<Origin>,
    pub is_flagged: bool,
    pub sort: Option<Field>,
    pub is_descending: bool,
    pub group: Option<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum View {
    Values,
    Relations,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    Standing,
    Material,
    Property,
    Value,
    Conditions,
    Process,
    Technique,
    Sample,
    Paper,
    Head,
    Relation,
    Tail,
}

/// The rows that answer a query.
pub struct Found<'a> {
    pub lines: Vec<Line<'a>>,
    /// The unit that was asked for, or else the commonest.
    pub unit: Option<Unit>,
}

impl Table {
    pub(super) fn find(&self, query: &FactQuery) -> Result<Found<'_>, Refusal> {
        let (recipe, conditions) = (Recipe::new(&query.composition)?, Conditions::new(&query.condition)?);
        let search = query.search.to_lowercase();
        let words: Vec<(&str, HashSet<&str>)> =
            search.split_whitespace().map(|word| (word, self.names.holding(word))).collect();
        // A key may have been merged into another since it was chosen.
        let root = |key: &Option<String>| key.as_deref().map(|key| self.names.root(&key.into()).clone());
        let (material, property) = (root(&query.material), root(&query.property));
        let mut lines = Vec::new();
        for (paper, rows) in
            self.papers.iter().filter(|(paper, _)| query.paper.as_ref().is_none_or(|id| *id == paper.id))
        {
            let doi = paper.doi.as_ref().map(|doi| doi.to_lowercase());
            let words: Vec<_> = words.iter().filter(|(word, _)| doi.as_deref() != Some(word)).collect();
            lines.extend(rows.iter().map(|row| Line { paper, row }).filter(|line| {
                let row = line.row;
                let is_named =
                    |roots: &HashSet<&str>| row.material.iter().chain(&row.property).any(|key| roots.contains(&**key));
                let elements = || {
                    row.material.iter().map(|key| self.names.elements(key)).chain(line.sample().map(|it| it.elements))
                };
                (material.is_none() || row.material == material)
                    && (property.is_none() || row.property == property)
                    && is_of_kind(*line, query)
                    && words.iter().all(|(word, roots)| row.searched.contains(word) || is_named(roots))
                    && (recipe.is_empty()
                        || recipe.fits(elements().fold(Elements::default(), |all, more| all | more), line.sample()))
                    && (conditions.is_empty() || conditions.fit(line.conditions()))
            }));
        }
        let asked = Some(query.unit.trim()).filter(|unit| !unit.is_empty()).map(Unit::new);
        let unit =
            asked.or_else(|| usual_of(lines.iter().filter_map(|line| Some(&*line.row.best.amount.as_ref()?.unit))));
        match (only(&query.value), query.value.trim().to_lowercase()) {
            (Some(mut wanted), _) => {
                wanted.unit = unit.clone().filter(|_| wanted.unit.symbol.is_empty()).unwrap_or(wanted.unit);
                lines.retain(|line| line.row.best.amount.as_ref().is_some_and(|amount| amount.meets(&wanted)));
            }
            (None, words) if words.is_empty() => {}
            (None, words) => {
                lines.retain(|line| line.fact().value().is_some_and(|value| value.to_lowercase().contains(&words)))
            }
        }
        Ok(Found { lines, unit })
    }

    /// The words that a row is sorted or grouped by.
    pub(super) fn field<'a>(&'a self, line: Line<'a>, field: Field) -> &'a str {
        let (fact, edge) = (line.fact(), line.row.edge.as_ref());
        let end = |key, own: Option<&'a str>| self.text(key).filter(|text| !text.is_empty()).or(own);
        let found = match field {
            Field::Standing => Some(fact.standing.word()),
            Field::Material => self.text(line.row.material.as_ref()),
            Field::Property => self.text(line.row.property.as_ref()),
            Field::Value => line.row.best.amount.as_ref().map(|it| it.unit.dimension.as_str()).or_else(|| fact.value()),
            Field::Conditions => fact.conditions.first().map(|condition| condition.name.as_str()),
            Field::Process => fact.processes.first().map(|name| self.names.text(self.names.root(&name.key))),
            Field::Technique => fact.technique.as_deref(),
            Field::Sample => line.sample().map(|sample| sample.card.name.text.as_str()),
            Field::Paper => Some(line.paper.title.as_str()),
            Field::Head => end(edge.map(|edge| &edge.0), fact.relation.as_ref().map(|it| &*it.head.text)),
            Field::Relation => fact.relation.as_ref().map(|stated| stated.name.as_str()),
            Field::Tail => end(edge.map(|edge| &edge.2), fact.relation.as_ref().map(|it| &*it.tail.text)),
        };
        found.unwrap_or_default()
    }

    /// Puts the first `needed` rows in order, by group and then as asked. Empty cells come last either way.
    pub(super) fn sort<'a>(&'a self, found: &mut Found<'a>, query: &FactQuery, needed: usize) {
        if query.sort.is_none() && query.group.is_none() {
            return;
        }
        let usual = found.unit.as_ref().map(|unit| unit.dimension.as_str());
        let keyed = found.lines.iter().enumerate().map(|(place, &line)| {
            let [group, words] =
                [query.group, query.sort].map(|field| field.map_or("", |field| self.field(line, field)));
            let amount = line.row.best.amount.as_ref().filter(|_| query.sort == Some(Field::Value));
            let ends = match query.sort {
                Some(Field::Conditions) => {
                    line.fact().conditions.first().and_then(|it| it.quantity.as_ref()).map(Quantity::base_ends)
                }
                _ => amount.map(|amount| amount.ends),
            };
            let number = match query.sort {
                Some(Field::Standing) => line.fact().confidence.map_or(0., |confidence| -f64::from(confidence)),
                _ => ends.map_or(0., |(low, high)| (low + high) / 2.),
            };
            // Values in the usual unit lead, since numbers of different dimensions do not compare.
            let is_usual = amount.is_some_and(|it| !it.is_change && Some(it.unit.dimension.as_str()) == usual);
            let tier = if is_usual {
                0
            } else if ends.is_some() {
                1
            } else if words.is_empty() {
                3
            } else {
                2
            };
            SortKey { group, tier, words, number, place, line }
        });
        let mut keyed: Vec<SortKey> = keyed.collect();
        let order = |one: &SortKey, other: &SortKey| {
            let asked = || alphabetic(one.words, other.words).then(one.number.total_cmp(&other.number));
            (one.group.is_empty().cmp(&other.group.is_empty()).then_with(|| alphabetic(one.group, other.group)))
                .then(one.tier.cmp(&other.tier))
                .then_with(|| if query.is_descending { asked().reverse() } else { asked() })
                .then(one.place.cmp(&other.place))
        };
        let needed = needed.min(keyed.len());
        if needed < keyed.len() {
            keyed.select_nth_unstable_by(needed, order);
        }
        keyed[..needed].sort_unstable_by(order);
        found.lines = keyed.into_iter().map(|key| key.line).collect();
    }
}

struct SortKey<'a> {
    group: &'a str,
    tier: u8,
    words: &'a str,
    number: f64,
    place: usize,
    line: Line<'a>,
}

fn alphabetic(one: &str, other: &str) -> Ordering {
    if one == other {
        return Ordering::Equal;
    }
    let [first, second] = [one, other].map(|words| words.bytes().map(|byte| byte.to_ascii_lowercase()));
    first.cmp(second).then(one.cmp(other))
}

fn is_of_kind(line: Line, query: &FactQuery) -> bool {
    let (fact, edge) = (&line.row.best, line.row.edge.as_ref());
    let stands = match (query.standing, fact.standing) {
        (Some(Standing::Suggested), Standing::PartlyChecked | Standing::Disputed) => true,
        (Some(wanted), standing) => standing == wanted,
        (None, standing) => standing != Standing::Rejected,
    };
    stands
        && query.view.is_none_or(|view| (view == View::Relations) == fact.is_relation)
        && query.origin.is_none_or(|origin| origin == fact.origin)
        && query.relation.as_ref().is_none_or(|label| edge.is_some_and(|edge| *edge.1 == **label))
        && query
            .between
            .as_ref()
            .is_none_or(|(head, tail)| edge.is_some_and(|edge| *edge.0 == **head && *edge.2 == **tail))
        && (!query.is_flagged || line.row.disagrees || fact.is_doubtful)
}
