//! Joins relations into rows that each hang on one measured value.

use std::collections::{BTreeMap, HashMap};

use longarc_text::{Marks, Mention, Relation, Scored, Text};

use crate::{
    Quantity,
    labels::{HAS_PROPERTY, HAS_VALUE, REACHES, UNDER, VALUE},
    quantities_at,
};

pub type Link<'a> = &'a Scored<Relation>;

/// A measured value, with what it is a value of.
#[derive(Clone, Debug)]
pub struct Joined<'a> {
    pub value: &'a Mention,
    /// Which of the mention's quantities this is, where it is a list.
    pub item: usize,
    pub quantity: Option<Quantity>,
    /// From the property to the value.
    pub of_property: Option<Link<'a>>,
    /// From the material to the value, or else to the property.
    pub of_material: Option<Link<'a>>,
    pub conditions: Vec<JoinedCondition<'a>>,
}

#[derive(Clone, Debug)]
pub struct JoinedCondition<'a> {
    pub link: Link<'a>,
    /// Absent if it is not understood, or is a list that does not pair off with the values.
    pub quantity: Option<Quantity>,
}

impl<'a> Joined<'a> {
    pub fn material(&self) -> Option<&'a Mention> {
        self.of_material.map(|link| &link.mark.head)
    }

    pub fn property(&self) -> Option<&'a Mention> {
        self.of_property.map(|link| &link.mark.head)
    }
}

/// A text's relations, by their label and either end, in the order of the text.
pub struct Links<'a> {
    from: HashMap<(&'a str, &'a Mention), Vec<Link<'a>>>,
    to: HashMap<(&'a str, &'a Mention), Vec<Link<'a>>>,
}

impl<'a> Links<'a> {
    pub fn new(marks: &'a Marks) -> Self {
        let mut sorted: Vec<Link> = marks.relations.iter().collect();
        sorted.sort_by_key(|link| &link.mark);
        let (mut from, mut to): (HashMap<_, Vec<_>>, HashMap<_, Vec<_>>) = Default::default();
        for link in sorted {
            from.entry((link.mark.label.as_str(), &link.mark.head)).or_default().push(link);
            to.entry((link.mark.label.as_str(), &link.mark.tail)).or_default().push(link);
        }
        Self { from, to }
    }

    pub fn from(&self, head: &'a Mention, label: &'a str) -> &[Link<'a>] {
        self.from.get(&(label, head)).map_or(&[], Vec::as_slice)
    }

    pub fn to(&self, tail: &'a Mention, label: &'a str) -> &[Link<'a>] {
        self.to.get(&(label, tail)).map_or(&[], Vec::as_slice)
    }
}

/// A person's mark outranks any suggestion.
fn weight(link: Link) -> f32 {
    link.score.unwrap_or(2.)
}

/// The surest link and, among equals, the shortest.
pub fn best<'a>(links: &[Link<'a>]) -> Option<Link<'a>> {
    let length = |link: Link| link.mark.head.span.join(link.mark.tail.span).len();
    links.iter().copied().max_by(|a, b| weight(a).total_cmp(&weight(b)).then(length(b).cmp(&length(a))))
}

/// One row for each measured value, in the order of the text. A value that is another's condition has none.
///
/// Lists pair off in order, so "A and B reached 1 and 2 GPa" gives two rows however it is marked. Where they do not
/// pair off, and no link is surer than the others, a row has no material rather than a guessed one.
pub fn join<'a>(text: &Text, marks: &'a Marks) -> Vec<Joined<'a>> {
    let links = Links::new(marks);
    let mut values: Vec<&Mention> = marks.mentions().filter(|mention| mention.label.as_str() == VALUE).collect();
    values.sort();
    let mut rows: Vec<Joined> = values.into_iter().flat_map(|value| items(text, &links, value)).collect();
    add_conditions(text, &links, &mut rows);

    let mut rivals: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in rows {
        let owners = owners(&links, &row);
        let materials: Vec<&Mention> = owners.iter().map(|link| &link.mark.head).collect();
        rivals.entry((row.property(), materials)).or_default().push((row, owners));
    }
    let mut joined = Vec::new();
    for rows in rivals.into_values() {
        let count = rows.len();
        for (index, (row, owners)) in rows.into_iter().enumerate() {
            let is_level = owners.windows(2).all(|pair| weight(pair[0]) == weight(pair[1]));
            let chosen = match owners.len() {
                0 => vec![None],
                1 => vec![Some(owners[0])],
                _ if count == 1 => owners.into_iter().map(Some).collect(),
                materials if materials == count => vec![Some(owners[index])],
                _ if is_level => vec![None],
                _ => vec![best(&owners)],
            };
            joined.extend(chosen.into_iter().map(|of_material| Joined { of_material, ..row.clone() }));
        }
    }
    joined.sort_by_key(|row| (row.value, row.item, row.material()));
    joined
}

fn items<'a>(text: &Text, links: &Links<'a>, value: &'a Mention) -> Vec<Joined<'a>> {
    let (properties, reached) = (links.to(value, HAS_VALUE), best(links.to(value, REACHES)));
    let is_condition = best(links.to(value, UNDER)).is_some_and(|under| weight(under) >= reached.map_or(0., weight));
    if is_condition || (properties.is_empty() && reached.is_none()) {
        return Vec::new();
    }
    let mut found: Vec<_> = quantities_at(text, value.span).into_iter().map(Some).collect();
    found.resize(found.len().max(1), None);
    let pairs_off = properties.len() == found.len();
    let row = |(item, quantity)| {
        let of_property = if pairs_off { Some(properties[item]) } else { best(properties) };
        Joined { value, item, quantity, of_property, of_material: None, conditions: Vec::new() }
    };
    found.into_iter().enumerate().map(row).collect()
}

/// The materials that reach a value or, failing those, that have its property and reach no other value of it.
fn owners<'a>(links: &Links<'a>, row: &Joined<'a>) -> Vec<Link<'a>> {
    let direct = links.to(row.value, REACHES);
    let Some(property) = row.property().filter(|_| direct.is_empty()) else { return direct.to_vec() };
    let is_taken = |owner: Link<'a>| {
        let mut reached = links.from(&owner.mark.head, REACHES).iter();
        reached.any(|link| links.to(&link.mark.tail, HAS_VALUE).iter().any(|link| &link.mark.head == property))
    };
    let all = links.to(property, HAS_PROPERTY);
    all.iter().copied().filter(|owner| all.len() == 1 || !is_taken(owner)).collect()
}

/// "1 and 2 GPa at 300 and 400 K" pairs off too, whether the conditions are one mention or two.
fn add_conditions<'a>(text: &Text, links: &Links<'a>, rows: &mut [Joined<'a>]) {
    let mut sharing: BTreeMap<Vec<&Mention>, Vec<&mut Joined<'a>>> = BTreeMap::new();
    for row in rows {
        let conditions = links.from(row.value, UNDER).iter().map(|link| &link.mark.tail).collect();
        sharing.entry(conditions).or_default().push(row);
    }
    for (conditions, rows) in sharing {
        let mut by_dimension: BTreeMap<String, Vec<(usize, Option<Quantity>)>> = BTreeMap::new();
        for (place, condition) in conditions.iter().enumerate() {
            let found = quantities_at(text, condition.span);
            if found.is_empty() {
                by_dimension.insert(place.to_string(), vec![(place, None)]);
            }
            for quantity in found {
                by_dimension.entry(quantity.unit.dimension.clone()).or_default().push((place, Some(quantity)));
            }
        }
        let count = rows.len();
        for (index, row) in rows.into_iter().enumerate() {
            let mut chosen: Vec<(usize, Option<Quantity>)> = Vec::new();
            for alike in by_dimension.values() {
                match alike.len() {
                    1 => chosen.push(alike[0].clone()),
                    several if several == count => chosen.push(alike[index].clone()),
                    _ => chosen.extend(alike.chunk_by(|a, b| a.0 == b.0).map(|mention| (mention[0].0, None))),
                }
            }
            chosen.sort_by_key(|(place, _)| *place);
            let own = links.from(row.value, UNDER);
            row.conditions =
                chosen.into_iter().map(|(place, quantity)| JoinedCondition { link: own[place], quantity }).collect();
        }
    }
}
