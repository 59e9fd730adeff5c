//! A page of rows, as the window shows them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use longarc_text::{Mention, Span};
use serde::Serialize;
use ts_rs::TS;

use super::{FactQuery, Field, Line, Table, plot::median, usual_unit};
use crate::{
    Excerpt, Fact, Origin, Quantity, Refusal, RowId, Standing, Unit, by_count, names::Key, quantity::written,
    said::Correction,
};

const MOST_FACETS: usize = 40;

#[derive(Debug, Serialize, TS)]
pub struct FactPage {
    pub rows: Vec<FactRow>,
    /// Of all the rows that answer the query.
    pub total: usize,
    pub checked: usize,
    pub papers: usize,
    /// The commonest among them, to narrow the query by.
    pub properties: Vec<Facet>,
    pub materials: Vec<Facet>,
    pub relations: Vec<Facet>,
    /// The unit of a number that is typed without one.
    pub unit: String,
}

#[derive(Debug, PartialEq, Serialize, TS)]
pub struct Facet {
    pub key: Key,
    pub text: String,
    pub count: usize,
}

#[derive(Debug, Serialize, TS)]
pub struct FactRow {
    pub id: RowId,
    /// Set on the first row of each group.
    pub group: Option<GroupHead>,
    pub standing: Standing,
    pub confidence: Option<f32>,
    pub checked_by: BTreeSet<String>,
    pub material: String,
    /// Whether the material is that of a sample which nobody has confirmed as the row's.
    pub is_material_inferred: bool,
    pub form: Option<String>,
    pub property: String,
    /// In the unit that was asked for, where it converts.
    pub value: String,
    pub printed: String,
    pub correction: Option<Correction>,
    /// Each with its name.
    pub conditions: Vec<(String, String)>,
    pub technique: Option<String>,
    pub processes: Vec<String>,
    /// For a relation without a value: its head, name and tail.
    pub relation: Option<[String; 3]>,
    pub origin: Origin,
    pub is_typed: bool,
    pub warnings: Vec<&'static str>,
    pub sample: Option<RowSample>,
    pub own_columns: BTreeMap<String, String>,
    pub title: String,
    pub doi: Option<String>,
    pub year: Option<u16>,
    pub sources: Vec<FactSource>,
}

#[derive(Debug, Serialize, TS)]
pub struct GroupHead {
    pub name: String,
    pub rows: usize,
    /// The span and the median of the measured values in the usual unit.
    pub values: Option<String>,
}

#[derive(Debug, Serialize, TS)]
pub struct RowSample {
    pub id: String,
    pub name: String,
    pub is_confirmed: bool,
    pub composition: String,
    pub treatment: String,
}

#[derive(Debug, Serialize, TS)]
pub struct FactSource {
    pub place: Option<Span>,
    pub page: Option<u32>,
    pub excerpts: Vec<Excerpt>,
    pub mentions: BTreeSet<Mention>,
}

impl Table {
    pub fn page(&self, query: &FactQuery, start: usize, length: usize) -> Result<FactPage, Refusal> {
        let mut found = self.find(query)?;
        let papers = found.lines.chunk_by(|one, other| std::ptr::eq(one.paper, other.paper)).count();
        let lines = found.lines.iter();
        let facets = |keys: Vec<(&Key, usize)>| {
            let facet =
                |(key, count): (&Key, usize)| Facet { key: key.clone(), text: self.names.text(key).into(), count };
            keys.into_iter().take(MOST_FACETS).map(facet).collect()
        };
        let properties = facets(by_count(lines.clone().filter_map(|line| line.row.property.as_ref())));
        let materials = facets(by_count(lines.clone().filter_map(|line| line.row.material.as_ref())));
        let relations = by_count(
            lines
                .clone()
                .filter(|line| line.row.best.is_relation)
                .filter_map(|line| line.fact().relation.as_ref().map(|it| (it.label.as_str(), &it.name))),
        );
        let relations = relations
            .into_iter()
            .map(|((key, name), count)| Facet { key: key.into(), text: name.clone(), count })
            .collect();
        let checked = lines.filter(|line| line.row.best.standing == Standing::Checked).count();

        self.sort(&mut found, query, start.saturating_add(length));
        let shown = &found.lines[start.min(found.lines.len())..start.saturating_add(length).min(found.lines.len())];
        let asked = found.unit.as_ref().filter(|_| !query.unit.trim().is_empty());
        let mut rows: Vec<FactRow> = shown.iter().map(|line| self.row(*line, asked)).collect();
        if let Some(field) = query.group {
            let mut heads = self.group_heads(&found.lines, shown, field, asked);
            rows.iter_mut().zip(shown).for_each(|(row, line)| row.group = heads.remove(self.field(*line, field)));
        }
        let unit = found.unit.map(|unit| unit.symbol).unwrap_or_default();
        Ok(FactPage { rows, total: found.lines.len(), checked, papers, properties, materials, relations, unit })
    }

    pub fn row_of(&self, id: &RowId) -> Option<FactRow> {
        self.line(id).ok().map(|line| self.row(line, None))
    }

    fn group_heads<'a>(
        &'a self,
        all: &[Line<'a>],
        shown: &[Line<'a>],
        field: Field,
        unit: Option<&Unit>,
    ) -> HashMap<&'a str, GroupHead> {
        let mut groups: HashMap<&str, Vec<Line>> =
            shown.iter().map(|line| (self.field(*line, field), Vec::new())).collect();
        for line in all {
            groups.get_mut(self.field(*line, field)).into_iter().for_each(|group| group.push(*line));
        }
        let head = |name: &str, lines: &[Line]| GroupHead {
            name: name.into(),
            rows: lines.len(),
            values: summary(lines, unit),
        };
        groups.into_iter().map(|(name, lines)| (name, head(name, &lines))).collect()
    }

    pub(super) fn row(&self, line: Line, unit: Option<&Unit>) -> FactRow {
        let fact = line.fact();
        let converted =
            fact.quantity.as_ref().map(|quantity| unit.and_then(|unit| quantity.to(unit)).unwrap_or(quantity.clone()));
        let sample = line.sample().zip(fact.sample.as_ref()).map(|(sample, owner)| RowSample {
            id: sample.id.clone(),
            name: sample.card.name.text.clone(),
            is_confirmed: owner.is_confirmed,
            composition: sample.composition(),
            treatment: sample.treatment(),
        });
        let source = |fact: &Fact| FactSource {
            place: fact.place,
            page: fact.page,
            excerpts: fact.excerpts.clone(),
            mentions: fact.marks.iter().flat_map(|link| [link.mark.head.clone(), link.mark.tail.clone()]).collect(),
        };
        FactRow {
            id: line.id(),
            group: None,
            standing: fact.standing,
            confidence: fact.confidence,
            checked_by: fact.checked_by.clone(),
            material: self.field(line, Field::Material).into(),
            is_material_inferred: fact.material.is_none()
                && fact.sample.as_ref().is_some_and(|owner| !owner.is_confirmed),
            form: fact.form.clone(),
            property: self.field(line, Field::Property).into(),
            value: converted.map(|quantity| quantity.to_string()).or(fact.value().map(Into::into)).unwrap_or_default(),
            printed: fact.printed.clone().unwrap_or_default(),
            correction: fact.correction.as_deref().cloned(),
            conditions: fact.conditions.iter().map(|condition| (condition.name.clone(), condition.text())).collect(),
            technique: fact.technique.clone(),
            processes: fact.processes.iter().map(|name| name.text.to_string()).collect(),
            relation: fact
                .relation
                .as_ref()
                .map(|_| [Field::Head, Field::Relation, Field::Tail].map(|it| self.field(line, it).into())),
            origin: fact.origin,
            is_typed: fact.is_typed(),
            warnings: line.warnings(),
            sample,
            own_columns: line.facts().flat_map(|fact| fact.own_columns.clone()).collect(),
            title: line.paper.title.clone(),
            doi: line.paper.doi.clone(),
            year: line.paper.year,
            sources: line.facts().map(source).collect(),
        }
    }
}

/// Only values of one property have a span worth stating.
fn summary(lines: &[Line], asked: Option<&Unit>) -> Option<String> {
    let properties: HashSet<_> = lines.iter().map(|line| &line.row.property).collect();
    let measured = lines.iter().filter(|line| properties.len() == 1 && line.fact().origin == Origin::Measured);
    let quantities = measured.filter_map(|line| line.quantity()).filter(|quantity| !quantity.is_change);
    let unit = asked.cloned().or_else(|| usual_unit(quantities.clone()))?;
    let mut numbers: Vec<f64> = quantities.filter_map(|quantity| quantity.middle_in(&unit)).collect();
    numbers.sort_by(f64::total_cmp);
    let [low, .., high] = numbers[..] else { return None };
    let span = Quantity { upper: (high > low).then_some(high), ..Quantity::exact(low, unit) };
    Some(format!("{span}, median {}", written(median(&numbers))))
}
