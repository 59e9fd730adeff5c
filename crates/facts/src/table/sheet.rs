//! A row for each sample: what it is made of, how it was treated, and what was measured.

use std::collections::{BTreeMap, HashMap};

use longarc_text::ContentHash;
use serde::Serialize;
use ts_rs::TS;

use super::{
    Cell, FactQuery, Field, Line, Table, View,
    listing::{condition_cell, number_columns, several},
    plot::with_unit,
    usual_unit,
    wanted::{Conditions, Recipe},
};
use crate::{Origin, Refusal, Standing, Unit, said::Sourced, samples::Sample};

#[derive(Debug, Serialize, TS)]
pub struct SampleSheet {
    pub headings: Vec<String>,
    pub rows: Vec<SampleRow>,
    /// Of the samples that fit the query.
    pub total: usize,
    /// Whether rows or columns were left out.
    pub is_cut: bool,
}

#[derive(Debug, Serialize, TS)]
pub struct SampleRow {
    pub paper: ContentHash,
    pub cells: Vec<Cell>,
}

type Column<'a> = (String, Box<dyn Fn(&Sample) -> Cell + 'a>);

/// A column for each part of the compositions, and for each condition of the steps.
pub fn recipe_columns<'a>(samples: &[&'a Sample]) -> Vec<Column<'a>> {
    let mut columns: Vec<Column> = Vec::new();
    let shares = samples.iter().flat_map(|sample| sample.card.composition.iter().zip(&sample.amounts));
    for (of, unit) in number_columns(shares.filter_map(|(share, amount)| Some((share.of.as_str(), amount.as_ref()?)))) {
        let heading = with_unit(of, Some(&unit));
        let read = move |sample: &Sample| {
            let own = sample.card.composition.iter().zip(&sample.amounts).filter(|(share, _)| share.of == of);
            several(own.map(|(share, amount)| {
                amount.as_ref().map_or(sourced(&share.amount), |it| Cell::amount(Some(it), &unit, share.amount.source))
            }))
        };
        columns.push((heading, Box::new(read)));
    }
    let conditions = samples.iter().flat_map(|sample| &sample.conditions);
    for (name, unit) in number_columns(conditions.filter_map(|it| Some((it.name.as_str(), it.quantity.as_ref()?)))) {
        let heading = with_unit(name, Some(&unit));
        columns.push((heading, Box::new(move |sample| condition_cell(sample.conditions.iter(), name, &unit))));
    }
    columns
}

fn sourced(words: &Sourced) -> Cell {
    Cell { source: words.source, ..Cell::text(&words.text) }
}

impl Table {
    /// Of the query, the paper, composition and conditions choose the samples, and the rest their values.
    ///
    /// A value that is unchecked, not measured, or only inferred to be the sample's stands in a column that says so.
    pub fn sample_sheet(&self, query: &FactQuery) -> Result<SampleSheet, Refusal> {
        self.sample_sheet_within(query, (usize::MAX, usize::MAX))
    }

    /// Its first rows and columns. Both grow with the project, so the whole grows with its square.
    pub fn sample_sheet_within(
        &self,
        query: &FactQuery,
        (height, width): (usize, usize),
    ) -> Result<SampleSheet, Refusal> {
        let (recipe, conditions) = (Recipe::new(&query.composition)?, Conditions::new(&query.condition)?);
        let papers = self
            .papers
            .iter()
            .map(|(paper, _)| &**paper)
            .filter(|paper| query.paper.as_ref().is_none_or(|id| *id == paper.id));
        let samples = papers.flat_map(|paper| paper.samples.iter().map(move |sample| (paper, sample)));
        let mut samples: Vec<_> = samples
            .filter(|(_, it)| recipe.fits(it.elements, Some(it)) && conditions.fit(it.conditions.iter()))
            .collect();
        let (total, mut is_cut) = (samples.len(), samples.len() > height);
        samples.truncate(height);
        let places: HashMap<_, _> =
            samples.iter().enumerate().map(|(place, (paper, sample))| ((&paper.id, &sample.id), place)).collect();

        let mut headings: Vec<String> = ["sample", "material"].map(Into::into).into();
        let mut rows: Vec<Vec<Cell>> =
            samples.iter().map(|(_, it)| vec![sourced(&it.card.name), sourced(&it.card.material)]).collect();
        let mut add = |heading: String, cell: &dyn Fn(usize) -> Cell| {
            if headings.len() == width {
                is_cut = true;
                return;
            }
            headings.push(heading);
            rows.iter_mut().enumerate().for_each(|(place, row)| row.push(cell(place)));
        };

        let mut measured: BTreeMap<_, HashMap<usize, Vec<Line>>> = BTreeMap::new();
        for line in self.find(&FactQuery { view: Some(View::Values), ..query.clone() })?.lines {
            let (fact, property) = (line.fact(), self.field(line, Field::Property));
            let Some(&place) = line.sample().and_then(|sample| places.get(&(&line.paper.id, &sample.id))) else {
                continue;
            };
            let is_sure =
                fact.standing == Standing::Checked && fact.sample.as_ref().is_some_and(|owner| owner.is_confirmed);
            let dimension = line.quantity().map(|quantity| &quantity.unit.dimension);
            if !property.is_empty() {
                measured
                    .entry((!is_sure, property, dimension, fact.origin))
                    .or_default()
                    .entry(place)
                    .or_default()
                    .push(line);
            }
        }
        let mut unsure = Vec::new();
        for ((is_unsure, property, _, origin), by_sample) in &measured {
            let unit = usual_unit(by_sample.values().flatten().filter_map(|line| line.quantity()));
            let notes = [(*origin != Origin::Measured).then(|| origin.word()), is_unsure.then_some("unconfirmed")];
            let heading = notes
                .into_iter()
                .flatten()
                .fold(with_unit(property, unit.as_ref()), |heading, note| format!("{heading}, {note}"));
            let cell = move |place: usize| {
                several(by_sample.get(&place).into_iter().flatten().map(|line| value_cell(*line, unit.as_ref())))
            };
            if *is_unsure { unsure.push((heading, cell)) } else { add(heading, &cell) }
        }
        for (heading, read) in recipe_columns(&samples.iter().map(|(_, sample)| *sample).collect::<Vec<_>>()) {
            add(heading, &|place| read(samples[place].1));
        }
        for index in 0..samples.iter().map(|(_, sample)| sample.card.steps.len()).max().unwrap_or(0) {
            let step = |place: usize| samples[place].1.card.steps.get(index);
            add(format!("step {}", index + 1), &|place| {
                step(place).map(|it| Cell { source: it.name.source, ..Cell::text(it.text()) }).unwrap_or_default()
            });
        }
        unsure.into_iter().for_each(|(heading, cell)| add(heading, &cell));
        add("paper".into(), &|place| Cell::text(&samples[place].0.title));
        add("DOI".into(), &|place| Cell::text(samples[place].0.doi.as_deref().unwrap_or_default()));
        let rows =
            samples.iter().zip(rows).map(|((paper, _), cells)| SampleRow { paper: paper.id.clone(), cells }).collect();
        Ok(SampleSheet { headings, rows, total, is_cut })
    }
}

/// Its text names the conditions, which tell several values in one cell apart.
fn value_cell(line: Line, unit: Option<&Unit>) -> Cell {
    let fact = line.fact();
    let cell = match unit {
        Some(unit) => Cell::amount(line.quantity(), unit, fact.place),
        None => Cell { source: fact.place, ..Cell::text(fact.value().unwrap_or_default()) },
    };
    let conditions: Vec<String> = fact.conditions.iter().map(|condition| condition.text()).collect();
    if conditions.is_empty() {
        cell
    } else {
        Cell { text: format!("{} at {}", cell.text, conditions.join(", ")), ..cell }
    }
}
