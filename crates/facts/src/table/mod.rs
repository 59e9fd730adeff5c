//! All papers' facts as one table, and the questions that it answers.

mod filter;
mod fold;
mod graph;
mod listing;
mod page;
mod plot;
mod sheet;
mod spot;
mod wanted;

use std::{
    collections::{BTreeMap, HashMap},
    mem,
    sync::Arc,
};

use self::fold::{Row, Shared};
pub use self::{
    filter::{FactQuery, Field, View},
    graph::Neighbours,
    listing::{Cell, Listing},
    page::{FactPage, FactRow},
    plot::{Axis, Plot},
    sheet::SampleSheet,
    spot::SpotCheck,
};
use crate::{
    Fact, NameClass, NameHint, PaperFacts, Quantity, Refusal, RowId, Unit,
    fact::Condition,
    names::{Merges, Names},
    samples::Sample,
};

#[derive(Default)]
pub struct Table {
    papers: Vec<(Arc<PaperFacts>, Vec<Row>)>,
    pub(crate) names: Names,
    shared: Shared,
}

/// A row, with its paper.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub paper: &'a PaperFacts,
    row: &'a Row,
}

impl Table {
    /// Only the papers that are new to it, or that have a name which was merged or separated, are folded again.
    pub fn update(&mut self, papers: Vec<Arc<PaperFacts>>, merges: Merges) {
        let mut known: HashMap<_, _> =
            mem::take(&mut self.papers).into_iter().map(|it| (Arc::as_ptr(&it.0), it)).collect();
        let kept: Vec<_> = papers.iter().map(|paper| known.remove(&Arc::as_ptr(paper)).map(|(_, rows)| rows)).collect();
        let come = papers.iter().zip(&kept).filter(|(_, rows)| rows.is_none()).map(|(paper, _)| &**paper);
        let earlier = (merges != self.names.merges).then(|| mem::replace(&mut self.names, Names::new(merges)));
        match earlier {
            Some(_) => self.names.recount(&[], &Vec::from_iter(papers.iter().map(|paper| &**paper))),
            None => self.names.recount(&Vec::from_iter(known.values().map(|it| &*it.0)), &Vec::from_iter(come)),
        }
        for (paper, rows) in papers.into_iter().zip(kept) {
            let has_moved = |earlier: &Names| {
                paper.names.iter().any(|used| earlier.root(&used.name.key) != self.names.root(&used.name.key))
            };
            let rows = rows.filter(|_| !earlier.as_ref().is_some_and(has_moved));
            let rows = rows.unwrap_or_else(|| fold::rows(&paper, &self.names, &mut self.shared));
            self.papers.push((paper, rows));
        }
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.papers.iter().flat_map(|(paper, rows)| rows.iter().map(move |row| Line { paper, row }))
    }

    pub(crate) fn line(&self, id: &RowId) -> Result<Line<'_>, Refusal> {
        let paper = self.papers.iter().filter(|(paper, _)| paper.id == id.paper);
        let mut lines = paper.flat_map(|(paper, rows)| rows.iter().map(move |row| Line { paper, row }));
        lines
            .find(|line| line.facts().any(|fact| fact.anchor == id.anchor))
            .ok_or_else(|| Refusal::new("That row is no longer there."))
    }

    pub fn find_names(&self, words: &str, most: usize) -> Vec<NameClass> {
        self.names.find(words, most)
    }

    pub fn name_hints(&self, most: usize) -> Vec<NameHint> {
        self.names.hints(self.papers.iter().map(|(paper, _)| &**paper), most)
    }

    fn text(&self, key: Option<&Arc<str>>) -> Option<&str> {
        key.map(|key| self.names.text(key))
    }
}

impl<'a> Line<'a> {
    /// The best checked of the facts that were folded into the row.
    pub fn fact(self) -> &'a Fact {
        &self.paper.facts[self.row.best.index]
    }

    pub fn facts(self) -> impl Iterator<Item = &'a Fact> {
        self.row.facts.iter().map(move |&index| &self.paper.facts[index])
    }

    fn id(self) -> RowId {
        RowId { paper: self.paper.id.clone(), anchor: self.fact().anchor.clone() }
    }

    fn quantity(self) -> Option<&'a Quantity> {
        self.fact().quantity.as_ref()
    }

    fn sample(self) -> Option<&'a Sample> {
        self.fact().sample.as_ref().map(|owner| &self.paper.samples[owner.sample])
    }

    /// Its own, and then those of its sample's steps.
    fn conditions(self) -> impl Iterator<Item = &'a Condition> + Clone {
        self.fact().conditions.iter().chain(self.sample().into_iter().flat_map(|sample| &sample.conditions))
    }

    /// What a reader should know before trusting it.
    fn warnings(self) -> Vec<&'static str> {
        let fact = self.fact();
        let warnings = [
            (self.row.disagrees, "the paper also gives another value"),
            (fact.is_doubtful, "a character could not be read"),
        ];
        warnings.into_iter().filter_map(|(holds, warning)| holds.then_some(warning)).collect()
    }
}

/// The commonest unit of the commonest dimension.
fn usual_unit<'a>(quantities: impl Iterator<Item = &'a Quantity>) -> Option<Unit> {
    usual_of(quantities.map(|quantity| &quantity.unit))
}

fn usual_of<'a>(units: impl Iterator<Item = &'a Unit>) -> Option<Unit> {
    let mut counts: BTreeMap<&str, (&Unit, usize, usize)> = BTreeMap::new();
    for (place, unit) in units.enumerate() {
        counts.entry(&unit.symbol).or_insert((unit, 0, place)).1 += 1;
    }
    let mut dimensions: HashMap<&str, usize> = HashMap::new();
    counts.values().for_each(|(unit, count, _)| *dimensions.entry(&unit.dimension).or_default() += count);
    let (unit, ..) = counts
        .values()
        .max_by_key(|(unit, count, first)| (dimensions[&*unit.dimension], *count, usize::MAX - first))?;
    let mut alike = counts.values().filter(|(other, ..)| other.dimension == unit.dimension);
    Some(if alike.all(|(other, ..)| other.converts_to(unit)) { (*unit).clone() } else { unit.general() })
}
