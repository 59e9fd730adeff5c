//! Repeats within a paper fold into one row, and those that disagree are flagged.

use std::{
    collections::{HashMap, HashSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
};

use crate::{
    Fact, Origin, PaperFacts, Qualifier, Quantity, Standing, Unit,
    labels::HAS_PROPERTY,
    names::{Key, Name, Names},
    quantity::{Amount, rounded},
};

/// It repeats all that most questions need, so that they never wait on memory for the facts themselves.
pub struct Row {
    pub best: Gist,
    /// Indexes of the paper's facts, the best checked first.
    pub facts: Vec<usize>,
    /// Its own material, or else its sample's.
    pub material: Option<Key>,
    pub property: Option<Key>,
    /// Its edge in the graph: head, relation and tail.
    pub edge: Option<(Key, Key, Key)>,
    pub disagrees: bool,
    /// All its words, in lower case.
    pub searched: String,
}

/// Of a row's best checked fact.
pub struct Gist {
    pub index: usize,
    pub standing: Standing,
    pub origin: Origin,
    pub is_relation: bool,
    pub is_doubtful: bool,
    /// Its place in an order that has nothing to do with its content.
    pub lot: u64,
    pub amount: Option<Amount<Arc<Unit>>>,
}

/// One copy of each key and unit for all rows.
#[derive(Default)]
pub struct Shared {
    keys: HashSet<Key>,
    units: HashMap<(String, String), Arc<Unit>>,
}

impl Shared {
    fn key(&mut self, key: &Key) -> Key {
        self.keys.get(key).cloned().unwrap_or_else(|| {
            self.keys.insert(key.clone());
            key.clone()
        })
    }

    fn gist(&mut self, paper: &PaperFacts, index: usize) -> Gist {
        let Fact { standing, origin, is_doubtful, ref anchor, ref relation, ref quantity, .. } = paper.facts[index];
        let amount = quantity.as_ref().map(|quantity| {
            let shared = self.units.entry((quantity.unit.symbol.clone(), quantity.unit.dimension.clone()));
            quantity.amount(shared.or_insert_with(|| Arc::new(quantity.unit.clone())).clone())
        });
        let lot = BuildHasherDefault::<DefaultHasher>::default().hash_one((&paper.id, anchor));
        Gist { index, standing, origin, is_relation: relation.is_some(), is_doubtful, lot, amount }
    }
}

pub fn rows(paper: &PaperFacts, names: &Names, shared: &mut Shared) -> Vec<Row> {
    let has_property = Key::from(HAS_PROPERTY);
    let (mut rows, mut places, mut rivals) = (Vec::<Row>::new(), HashMap::new(), HashMap::<_, Vec<usize>>::new());
    for (index, fact) in paper.facts.iter().enumerate() {
        let mut root = |name: &Name| shared.key(names.root(&name.key));
        let sample = fact.sample.as_ref().map(|owner| &paper.samples[owner.sample]);
        let material = fact.material.as_ref().or(sample.map(|sample| &sample.material)).map(&mut root);
        let property = fact.property.as_ref().map(&mut root);
        let edge = match &fact.relation {
            Some(stated) => Some((root(&stated.head), stated.label.as_str().into(), root(&stated.tail))),
            None => material.clone().zip(property.clone()).map(|(head, tail)| (head, has_property.clone(), tail)),
        };
        let mut conditions: Vec<String> =
            fact.conditions.iter().map(|it| amount(it.quantity.as_ref(), &it.printed)).collect();
        conditions.sort();
        let circumstances = (
            conditions,
            fact.processes.iter().map(&mut root).collect::<Vec<_>>(),
            fact.origin,
            sample.map(|it| &it.id),
        );
        let subject = (material.clone(), property.clone(), edge.clone(), circumstances);
        let value = fact.value().map(|value| amount(fact.quantity.as_ref(), value));
        let is_rejected = fact.standing == Standing::Rejected;
        let place = *places.entry((subject.clone(), value, is_rejected)).or_insert(rows.len());
        if place == rows.len() {
            if edge.is_some() && fact.quantity.is_some() && !is_rejected {
                rivals.entry(subject).or_default().push(place);
            }
            rows.push(Row {
                best: shared.gist(paper, index),
                facts: Vec::new(),
                material,
                property,
                edge,
                disagrees: false,
                searched: String::new(),
            });
        }
        rows[place].facts.push(index);
        rows[place].searched += &words(fact, sample.map_or("", |sample| &sample.card.name.text));
    }
    rows.shrink_to_fit();
    for row in &mut rows {
        row.searched.shrink_to_fit();
        let rank = |&index: &usize| (paper.facts[index].standing, -paper.facts[index].confidence.unwrap_or(1.));
        row.facts.sort_by(|one, other| rank(one).partial_cmp(&rank(other)).unwrap_or(std::cmp::Ordering::Equal));
        if row.best.index != row.facts[0] {
            row.best = shared.gist(paper, row.facts[0]);
        }
    }
    // Far more values than this are a series whose conditions were not marked.
    const MOST_RIVALS: usize = 50;
    for rivals in rivals.values().filter(|rivals| (2..=MOST_RIVALS).contains(&rivals.len())) {
        let facts: Vec<&Fact> = rivals.iter().map(|&place| &paper.facts[rows[place].facts[0]]).collect();
        for (&place, fact) in rivals.iter().zip(&facts) {
            rows[place].disagrees = facts.iter().any(|other| disagree(fact, other));
        }
    }
    rows
}

/// Equal for one amount in two units.
fn amount(quantity: Option<&Quantity>, printed: &str) -> String {
    quantity.map_or(printed.to_lowercase(), |quantity| {
        let (low, high) = quantity.base_ends();
        let Quantity { qualifier, unit, is_change, .. } = quantity;
        format!("{:e} {:e} {qualifier:?} {} {is_change}", rounded(low), rounded(high), unit.dimension)
    })
}

/// Values in one sentence are a list, and a bound or a rounded repeat contradicts nothing.
fn disagree(one: &Fact, other: &Fact) -> bool {
    let (Some(first), Some(second)) = (&one.quantity, &other.quantity) else { return false };
    let is_together = one.excerpts.iter().any(|excerpt| other.place.is_some_and(|place| excerpt.span.contains(place)));
    let is_bound = |quantity: &Quantity| !matches!(quantity.qualifier, Qualifier::Exact | Qualifier::About);
    let is_alike = first.unit.dimension == second.unit.dimension && first.is_change == second.is_change;
    let general = |quantity: &Quantity| Quantity { unit: quantity.unit.general(), ..quantity.clone() };
    let is_met = is_bound(first) || is_bound(second) || first.meets(&general(second)) || second.meets(&general(first));
    is_alike
        && !is_together
        && !is_met
        && (one.technique == other.technique || one.technique.is_none() || other.technique.is_none())
}

fn words(fact: &Fact, sample: &str) -> String {
    let excerpts = fact.excerpts.iter().map(|excerpt| &*excerpt.text);
    let own = fact.own_columns.values().map(String::as_str);
    let relation = fact.relation.as_ref().map(|stated| stated.name.as_str());
    excerpts
        .chain(own)
        .chain(fact.value())
        .chain(relation)
        .chain([sample, ""])
        .collect::<Vec<_>>()
        .join("\n")
        .to_lowercase()
}
