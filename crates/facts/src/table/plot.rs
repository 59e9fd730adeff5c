//! The points of a plot: one property, by material or against another number.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{FactQuery, Field, Line, Table, View, usual_unit};
use crate::{
    Origin, Qualifier, Quantity, Refusal, RowId, Standing, Unit, by_count, commonest, fact::Condition, names::Key,
};

/// More points than this only hide each other, and slow the window.
const MOST_POINTS: usize = 5000;
const MOST_MATERIALS: usize = 24;
const MOST_AXES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Axis {
    Material,
    Sample,
    Condition { name: String },
    Property { key: String },
    Composition { of: String },
}

#[derive(Debug, Serialize, TS)]
pub struct Plot {
    pub property: String,
    pub unit: String,
    /// What the property is plotted against, with its unit.
    pub against: String,
    pub points: Vec<Point>,
    /// The rows that give no point: without a number, in another dimension, or with nothing on the other axis.
    pub left_out: usize,
    /// What else it could be plotted against, each with its name.
    pub axes: Vec<(Axis, String)>,
}

#[derive(Debug, Serialize, TS)]
pub struct Point {
    pub row: RowId,
    /// The material or sample.
    pub name: String,
    pub text: String,
    /// The low end, the middle and the high end, of a range or an uncertainty.
    pub value: [f64; 3],
    /// Absent in a plot by material or sample.
    pub against: Option<[f64; 3]>,
    pub is_checked: bool,
    pub is_measured: bool,
    pub is_bound: bool,
    /// Why it stands out, if it does.
    pub outlier: Option<String>,
}

impl Table {
    /// Without a property in the query, the one that most materials have a number for is plotted.
    pub fn plot(&self, query: &FactQuery, axis: &Axis) -> Result<Plot, Refusal> {
        let mut query = FactQuery { view: Some(View::Values), ..query.clone() };
        if query.property.is_none() {
            let lines = self.find(&query)?.lines;
            let numbered = lines.iter().filter(|line| line.quantity().is_some());
            let owned = numbered.clone().filter(|line| line.row.material.is_some());
            let property = commonest(owned.filter_map(|line| line.row.property.as_ref()));
            let property = property.or_else(|| commonest(numbered.filter_map(|line| line.row.property.as_ref())));
            query.property = Some(property.map(|key| key.to_string()).unwrap_or_default());
        }
        let (found, query) = (self.find(&query)?, &query);
        let Some(unit) = found.unit else { return Err(Refusal::new("None of these rows has a number to plot.")) };
        let numbers =
            found.lines.iter().filter_map(|line| Some((*line, line.quantity().filter(|it| !it.is_change)?.to(&unit)?)));
        let numbers: Vec<(Line, Quantity)> = numbers.collect();
        let judge = Outliers::new(numbers.iter().map(|(_, quantity)| quantity));

        let others = self.other_values(query, &found.lines)?;
        let partners: Vec<Option<&Quantity>> = numbers.iter().map(|(line, _)| partner(*line, axis, &others)).collect();
        let other_unit = usual_unit(partners.iter().flatten().copied());
        let field = if *axis == Axis::Sample { Field::Sample } else { Field::Material };
        let is_named = matches!(axis, Axis::Material | Axis::Sample);
        let names = by_count(numbers.iter().map(|(line, _)| self.field(*line, field)));
        let names: HashSet<&str> = names.into_iter().take(MOST_MATERIALS).map(|(name, _)| name).collect();
        let point = |((line, quantity), partner): (&(Line, Quantity), Option<&Quantity>)| {
            let (name, fact) = (self.field(*line, field), line.fact());
            let against = match is_named {
                true => names.contains(name).then_some(None)?,
                false => Some(spread(&partner?.to(other_unit.as_ref()?)?)),
            };
            Some(Point {
                row: line.id(),
                name: name.into(),
                text: quantity.to_string(),
                value: spread(quantity),
                against,
                is_checked: fact.standing == Standing::Checked,
                is_measured: fact.origin == Origin::Measured,
                is_bound: !matches!(quantity.qualifier, Qualifier::Exact | Qualifier::About),
                outlier: judge.as_ref().and_then(|judge| judge.reason(quantity)),
            })
        };
        let points: Vec<Point> = numbers.iter().zip(partners).filter_map(point).take(MOST_POINTS).collect();
        let axes = self.axes(&found.lines, &others);
        let name = axes.iter().find(|(known, _)| known == axis).map_or("", |(_, name)| name);
        Ok(Plot {
            property: found.lines.first().map_or("", |line| self.field(*line, Field::Property)).into(),
            against: with_unit(name, other_unit.as_ref()),
            left_out: found.lines.len() - points.len(),
            unit: unit.symbol,
            points,
            axes,
        })
    }

    /// The values of other properties, by paper and owner, for the owners of these rows.
    fn other_values<'a>(&'a self, query: &FactQuery, lines: &[Line<'a>]) -> Result<Others<'a>, Refusal> {
        let mut others: Others = lines.iter().filter_map(|line| Some((owner(*line)?, Vec::new()))).collect();
        let alike = FactQuery {
            view: Some(View::Values),
            standing: query.standing,
            origin: query.origin,
            ..FactQuery::default()
        };
        let own = lines.first().map(|line| &line.row.property);
        for line in self.find(&alike)?.lines.into_iter().filter(|line| Some(&line.row.property) != own) {
            owner(line).and_then(|owner| others.get_mut(&owner)).into_iter().for_each(|found| found.push(line));
        }
        Ok(others)
    }

    fn axes(&self, lines: &[Line], others: &Others) -> Vec<(Axis, String)> {
        let conditions = lines.iter().flat_map(|line| line.conditions()).filter(|it| it.quantity.is_some());
        let conditions = by_count(conditions.map(|condition| &condition.name)).into_iter().take(MOST_AXES);
        let shares = lines.iter().filter_map(|line| line.sample()).flat_map(|sample| &sample.card.composition);
        let shares = by_count(shares.map(|share| &share.of)).into_iter().take(MOST_AXES);
        let mut properties =
            by_count(others.values().flatten().filter_map(|line| line.quantity().and(line.row.property.as_ref())));
        properties.sort_by_key(|&(key, count)| (usize::MAX - count, key));
        let mut axes = vec![(Axis::Material, "material".into())];
        axes.extend(lines.iter().any(|line| line.sample().is_some()).then(|| (Axis::Sample, "sample".into())));
        axes.extend(conditions.map(|(name, _)| (Axis::Condition { name: name.clone() }, name.clone())));
        axes.extend(shares.map(|(of, _)| (Axis::Composition { of: of.clone() }, format!("{of} content"))));
        let property = |(key, _): (&Key, _)| (Axis::Property { key: key.to_string() }, self.names.text(key).into());
        axes.extend(properties.into_iter().take(MOST_AXES).map(property));
        axes
    }
}

type Owner<'a> = (&'a str, &'a str, Option<usize>);
type Others<'a> = HashMap<Owner<'a>, Vec<Line<'a>>>;

/// A row's paper, and its sample or else its material.
fn owner(line: Line<'_>) -> Option<Owner<'_>> {
    let sample = line.fact().sample.as_ref().map(|owner| owner.sample);
    Some((line.paper.id.as_str(), if sample.is_some() { "" } else { line.row.material.as_deref()? }, sample))
}

/// A row's number on the other axis. Where it could be one of several, there is none.
fn partner<'a>(line: Line<'a>, axis: &Axis, others: &Others<'a>) -> Option<&'a Quantity> {
    fn sole<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
        items.next().filter(|first| items.all(|other| other == *first))
    }
    match axis {
        Axis::Material | Axis::Sample => None,
        Axis::Condition { name } => {
            let among = |conditions: &'a [Condition]| {
                conditions.iter().filter(|it| it.name == *name).filter_map(|it| it.quantity.as_ref())
            };
            sole(among(&line.fact().conditions)).or_else(|| sole(among(&line.sample()?.conditions)))
        }
        Axis::Composition { of } => {
            let sample = line.sample()?;
            sample.amounts[sample.card.composition.iter().position(|share| share.of == *of)?].as_ref()
        }
        Axis::Property { key } => {
            let of_property =
                others.get(&owner(line)?)?.iter().filter(|other| other.row.property.as_deref() == Some(key));
            let conditions = |line: Line<'a>| line.fact().conditions.iter().map(|condition| &condition.quantity);
            let alike = of_property
                .filter(|other| conditions(**other).eq(conditions(line)) || other.fact().conditions.is_empty());
            let together = alike.clone().filter(|other| other.fact().excerpts.last() == line.fact().excerpts.last());
            sole(alike.filter_map(|other| other.quantity()))
                .or_else(|| sole(together.filter_map(|other| other.quantity())))
        }
    }
    .filter(|quantity| !quantity.is_change)
}

fn spread(quantity: &Quantity) -> [f64; 3] {
    let uncertainty = quantity.uncertainty.unwrap_or(0.);
    [quantity.number - uncertainty, quantity.middle(), quantity.upper.unwrap_or(quantity.number) + uncertainty]
}

pub fn with_unit(name: &str, unit: Option<&Unit>) -> String {
    unit.filter(|unit| !unit.symbol.is_empty()).map_or(name.into(), |unit| format!("{name} ({})", unit.symbol))
}

/// Of numbers in order.
pub fn median(numbers: &[f64]) -> f64 {
    (numbers[(numbers.len() - 1) / 2] + numbers[numbers.len() / 2]) / 2.
}

/// Judges by orders of magnitude, against the median and the median deviation from it.
struct Outliers {
    centre: f64,
    reach: f64,
}

impl Outliers {
    const FEWEST: usize = 4;

    fn magnitude(quantity: &Quantity) -> Option<f64> {
        let (low, high) = quantity.base_ends();
        Some((low + high).abs().log10()).filter(|magnitude| magnitude.is_finite())
    }

    fn new<'a>(quantities: impl Iterator<Item = &'a Quantity>) -> Option<Self> {
        let middle = |mut numbers: Vec<f64>| {
            numbers.sort_by(f64::total_cmp);
            (numbers.len() >= Self::FEWEST).then(|| median(&numbers))
        };
        let magnitudes: Vec<f64> = quantities.filter_map(Self::magnitude).collect();
        let centre = middle(magnitudes.clone())?;
        let deviation = middle(magnitudes.iter().map(|magnitude| (magnitude - centre).abs()).collect())?;
        Some(Self { centre, reach: (5. * deviation).max(0.7) })
    }

    fn reason(&self, quantity: &Quantity) -> Option<String> {
        let off = Self::magnitude(quantity)? - self.centre;
        let is_prefix_away = off.abs() > 2.5 && (off - 3. * (off / 3.).round()).abs() < 0.5;
        let side = if off > 0. { "above" } else { "below" };
        let hint = if is_prefix_away { " Is its unit right?" } else { "" };
        (off.abs() > self.reach).then(|| format!("{:.0} times {side} the median.{hint}", 10f64.powf(off.abs())))
    }
}
