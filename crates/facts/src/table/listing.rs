//! The table as columns of cells, for the files that it is written to.

use std::collections::{BTreeSet, HashMap};

use longarc_text::Span;
use serde::Serialize;
use ts_rs::TS;

use super::{FactQuery, Field, Line, Table, View, plot::with_unit, usual_unit};
use crate::{Quantity, Refusal, Unit, by_count, fact::Condition, names::Key};

/// Rarer conditions and elements stand only in the columns that list them all.
const MOST_NUMBER_COLUMNS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Cell {
    /// Empty for a number that a spreadsheet should set by itself.
    pub text: String,
    pub number: Option<f64>,
    pub source: Option<Span>,
}

impl Cell {
    pub(super) fn text(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn number(number: Option<f64>) -> Self {
        Self { number, ..Self::default() }
    }

    /// A plain value is a number. A range or a bound stays text, since no one number says it.
    pub(super) fn amount(quantity: Option<&Quantity>, unit: &Unit, source: Option<Span>) -> Self {
        let Some(quantity) = quantity.and_then(|quantity| quantity.to(unit)) else { return Self::default() };
        let is_plain = quantity.upper.is_none() && !quantity.is_change && matches!(quantity.qualifier.sign(), "" | "≈");
        Self { text: quantity.to_string(), number: is_plain.then_some(quantity.number), source }
    }
}

type Reader<'a> = Box<dyn Fn(Line<'a>) -> Cell + 'a>;

/// Rows, and how each column is read from one.
pub struct Listing<'a> {
    pub lines: Vec<Line<'a>>,
    columns: Vec<(String, Reader<'a>)>,
}

impl<'a> Listing<'a> {
    pub fn headings(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(heading, _)| heading.as_str())
    }

    pub fn cells(&self, line: Line<'a>) -> Vec<Cell> {
        self.columns.iter().map(|(_, read)| read(line)).collect()
    }

    fn add(&mut self, heading: &str, read: impl Fn(Line<'a>) -> Cell + 'a) {
        self.columns.push((heading.into(), Box::new(read)));
    }

    fn add_text<T: Into<String>>(&mut self, heading: &str, read: impl Fn(Line<'a>) -> Option<T> + 'a) {
        self.add(heading, move |line| read(line).map(Cell::text).unwrap_or_default());
    }
}

fn joined<T: AsRef<str>>(parts: impl Iterator<Item = T>, between: &str) -> Option<String> {
    Some(parts.map(|part| part.as_ref().to_owned()).collect::<Vec<_>>().join(between))
}

/// The commonest names among some quantities, each with its usual unit.
pub(super) fn number_columns<'a>(named: impl Iterator<Item = (&'a str, &'a Quantity)>) -> Vec<(&'a str, Unit)> {
    let named: Vec<_> = named.collect();
    let kinds = by_count(named.iter().map(|(name, quantity)| (*name, quantity.unit.dimension.as_str())));
    let column = |(kind, _): ((&'a str, &str), usize)| {
        let alike = named.iter().filter(|(name, quantity)| (*name, quantity.unit.dimension.as_str()) == kind);
        Some((kind.0, usual_unit(alike.map(|(_, quantity)| *quantity))?))
    };
    kinds.into_iter().take(MOST_NUMBER_COLUMNS).filter_map(column).collect()
}

pub(super) fn condition_cell<'a>(conditions: impl Iterator<Item = &'a Condition>, name: &str, unit: &Unit) -> Cell {
    let named = conditions.filter(|condition| condition.name == name);
    several(named.map(|condition| Cell::amount(condition.quantity.as_ref(), unit, condition.source)))
}

/// One cell as it is, and several as a list in text.
pub(super) fn several(cells: impl Iterator<Item = Cell>) -> Cell {
    let mut cells: Vec<Cell> = cells.filter(|cell| !cell.text.is_empty()).collect();
    cells.dedup_by(|one, other| one.text == other.text);
    match &cells[..] {
        [first, _, ..] => Cell {
            source: first.source,
            ..Cell::text(joined(cells.iter().map(|cell| &cell.text), "; ").unwrap_or_default())
        },
        _ => cells.pop().unwrap_or_default(),
    }
}

impl Table {
    pub fn listing(&self, query: &FactQuery) -> Result<Listing<'_>, Refusal> {
        let mut found = self.find(query)?;
        self.sort(&mut found, query, usize::MAX);
        let asked = found.unit.filter(|_| !query.unit.trim().is_empty());
        let mut listing = Listing { lines: found.lines, columns: Vec::new() };
        listing.add_text("status", |line| Some(line.fact().standing.word()));
        if query.view != Some(View::Relations) {
            self.add_values(&mut listing, asked);
        }
        if query.view != Some(View::Values) {
            for (heading, field) in [("from", Field::Head), ("relation", Field::Relation), ("to", Field::Tail)] {
                listing.add_text(heading, move |line| line.fact().relation.as_ref().map(|_| self.field(line, field)));
            }
        }
        listing.add_text("origin", |line| line.fact().printed.as_ref().map(|_| line.fact().origin.word()));
        add_circumstances(&mut listing);
        add_samples(&mut listing);
        let own: BTreeSet<&String> = listing.lines.iter().flat_map(|line| line.fact().own_columns.keys()).collect();
        for column in own {
            listing.add(column, move |line| {
                let text = line.fact().own_columns.get(column).cloned().unwrap_or_default();
                Cell {
                    number: text.parse().ok().filter(|number: &f64| number.to_string() == text && number.is_finite()),
                    ..Cell::text(text)
                }
            });
        }
        add_sources(&mut listing);
        Ok(listing)
    }

    fn add_values<'a>(&'a self, listing: &mut Listing<'a>, asked: Option<Unit>) {
        // So that a column can be sorted and plotted, each property is given in one unit for each dimension.
        let mut kinds: HashMap<(Option<&Key>, &str), Vec<&Quantity>> = HashMap::new();
        let kind = |line: Line<'a>| Some((line.row.property.as_ref(), line.quantity()?.unit.dimension.as_str()));
        for &line in &listing.lines {
            kind(line).into_iter().for_each(|kind| kinds.entry(kind).or_default().extend(line.quantity()));
        }
        let unit = |quantities: Vec<&Quantity>| {
            asked
                .clone()
                .filter(|asked| quantities[0].unit.converts_to(asked))
                .or(usual_unit(quantities.iter().copied()))
        };
        let units: HashMap<_, _> = kinds.into_iter().map(|(kind, quantities)| (kind, unit(quantities))).collect();
        let units = std::rc::Rc::new(units);
        let converted = move |line: Line<'a>| {
            let own = line.quantity()?;
            // A hardness keeps its load.
            let unit = units[&kind(line)?].as_ref().filter(|unit| own.unit.general().symbol != unit.symbol);
            unit.and_then(|unit| own.to(unit)).or(Some(own.clone()))
        };
        listing.add_text("material", |line| line.fact().material.as_ref().map(|_| self.field(line, Field::Material)));
        listing.add_text("form", |line| line.fact().form.as_deref());
        listing.add_text("property", |line| Some(self.field(line, Field::Property)));
        listing.add_text("qualifier", |line| {
            line.quantity()
                .map(|it| format!("{}{}", if it.is_change { "by " } else { "" }, it.qualifier.sign()).trim().to_owned())
        });
        let [value, upper, uncertainty, unit] = [(); 4].map(|()| converted.clone());
        listing.add("value", move |line| {
            let word = || Cell::text(line.fact().value().unwrap_or_default());
            value(line).map_or_else(word, |quantity| Cell::number(Some(quantity.number)))
        });
        listing.add("up to", move |line| Cell::number(upper(line).and_then(|quantity| quantity.upper)));
        listing.add("±", move |line| Cell::number(uncertainty(line).and_then(|quantity| quantity.uncertainty)));
        listing.add_text("unit", move |line| unit(line).map(|quantity| quantity.unit.symbol));
        listing.add_text("as printed", |line| line.fact().printed.as_deref());
        listing.add_text("corrected to", |line| line.fact().correction.as_ref()?.value.as_deref());
        listing.add_text("reason", |line| Some(&line.fact().correction.as_ref()?.reason));
    }
}

fn add_circumstances(listing: &mut Listing<'_>) {
    listing.add_text("conditions", |line| joined(line.fact().conditions.iter().map(Condition::text), "; "));
    let conditions = listing.lines.iter().flat_map(|line| &line.fact().conditions);
    for (name, unit) in number_columns(conditions.filter_map(|it| Some((it.name.as_str(), it.quantity.as_ref()?)))) {
        listing
            .add(&with_unit(name, Some(&unit)), move |line| condition_cell(line.fact().conditions.iter(), name, &unit));
    }
    listing.add_text("technique", |line| line.fact().technique.as_deref());
    listing.add_text("process", |line| joined(line.fact().processes.iter().map(|name| &name.text), "; "));
}

fn add_samples(listing: &mut Listing<'_>) {
    let samples: Vec<_> = listing.lines.iter().filter_map(|line| line.sample()).collect();
    if samples.is_empty() {
        return;
    }
    listing.add_text("sample", |line| Some(&line.sample()?.card.name.text));
    listing.add_text("sample status", |line| {
        Some(if line.fact().sample.as_ref()?.is_confirmed { "confirmed" } else { "inferred" })
    });
    listing.add_text("sample material", |line| Some(&*line.sample()?.material.text));
    listing.add_text("composition", |line| Some(line.sample()?.composition()));
    listing.add_text("treatment", |line| Some(line.sample()?.treatment()));
    for (heading, read) in super::sheet::recipe_columns(&samples) {
        listing.add(&format!("sample {heading}"), move |line| line.sample().map(&read).unwrap_or_default());
    }
}

fn add_sources(listing: &mut Listing<'_>) {
    listing.add_text("paper", |line| Some(&line.paper.title));
    listing.add_text("DOI", |line| line.paper.doi.as_deref());
    listing.add("page", |line| Cell::number(line.fact().page.map(f64::from)));
    listing.add_text("sentence", |line| joined(line.facts().map(|fact| fact.sentence()), " ‖ "));
    listing.add("sources", |line| Cell::number(Some(line.facts().count() as f64)));
    listing
        .add("confidence", |line| Cell::number(line.fact().confidence.map(|it| (f64::from(it) * 100.).round() / 100.)));
    listing.add_text("checked by", |line| joined(line.fact().checked_by.iter(), ", "));
    listing.add_text("notes", |line| {
        joined(line.fact().is_typed().then_some("entered by hand").into_iter().chain(line.warnings()), "; ")
    });
}
