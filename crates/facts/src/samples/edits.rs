//! What each edit of a paper's samples says to the log.

use std::collections::BTreeMap;

use longarc_text::{ContentHash, Document, Span};
use regex::regex;
use serde::Deserialize;
use ts_rs::TS;

use super::{ColumnRole, TableDraft, cards, grid::without_citation, id_for, lineage, sources};
use crate::{
    Decisions, Origin, Plan, Refusal,
    paper::{cites, only},
    said::{Card, Entry, Said, Share, Sourced, Topic},
};

/// One action, and one undo step.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SampleEdit {
    /// Without an id, the card is a new one.
    Save {
        id: Option<String>,
        card: Box<Card>,
    },
    /// Removes a card, or dismisses a suggested one. Its facts stay, without a sample.
    Remove {
        id: String,
    },
    ReadTable {
        table: TableDraft,
    },
    /// Values that stand only in a figure, or that the model missed. Without a caption or page, each is looked for.
    Type {
        values: Vec<TypedValue>,
        caption: Option<Span>,
        page: Option<u32>,
    },
}

#[derive(Clone, Debug, Deserialize, TS)]
pub struct TypedValue {
    /// A sample's name, which may be a new one, or nothing.
    pub sample: String,
    pub property: String,
    pub value: String,
    pub conditions: String,
}

struct Planner<'a> {
    paper: ContentHash,
    document: &'a Document,
    cards: BTreeMap<String, Card>,
    plan: Plan,
}

impl SampleEdit {
    pub fn plan(self, document: &Document, decisions: &Decisions) -> Result<Plan, Refusal> {
        let cards = cards(decisions).into_iter().map(|(id, card)| (id.into(), card.clone())).collect();
        let mut planner = Planner { paper: document.hash(), document, cards, plan: Plan::default() };
        planner.plan.name = match self {
            Self::Save { id, card } => planner.save(id, *card).and(Ok("save sample")),
            Self::Remove { id } => planner.remove(id).and(Ok("remove sample")),
            Self::ReadTable { table } => planner.read_table(&table).and(Ok("read table")),
            Self::Type { values, caption, page } => planner.type_values(&values, caption, page).and(Ok("type values")),
        }?;
        Ok(planner.plan)
    }
}

impl Planner<'_> {
    fn say(&mut self, topic: Topic, said: Said) {
        self.plan.said.insert((self.paper.clone(), topic), Some(said));
    }

    fn put(&mut self, id: &str, card: Card) {
        self.cards.insert(id.into(), card.clone());
        self.say(Topic::Sample(id.into()), Said::Card(card));
    }

    fn free_id(&self, name: &str) -> String {
        let mut ids = (1..).map(|count| if count == 1 { id_for(name) } else { format!("{}#{count}", id_for(name)) });
        ids.find(|id| !self.cards.contains_key(id)).unwrap_or_default()
    }

    fn save(&mut self, id: Option<String>, mut card: Card) -> Result<(), Refusal> {
        card.name.text = card.name.text.trim().into();
        card.aliases.retain(|alias| !alias.trim().is_empty());
        card.composition.retain(|share| !(share.of.trim().is_empty() && share.amount.text.trim().is_empty()));
        card.steps.retain(|step| !(step.name.text.trim().is_empty() && step.conditions.is_empty()));
        let has_gap = card.composition.iter().any(|share| share.of.trim().is_empty())
            || card.steps.iter().any(|step| step.name.text.trim().is_empty());
        if card.name.text.is_empty() || has_gap {
            return Err(Refusal::new("The sample, and each of its steps and parts, needs a name."));
        }
        if self.cards.iter().any(|(other, known)| Some(other) != id.as_ref() && known.goes_by(&card.name.text)) {
            return Err(Refusal::new(format!("This paper already has a sample called “{}”.", card.name.text)));
        }
        let id = id.unwrap_or_else(|| self.free_id(&card.name.text));
        let known = self.cards.iter().map(|(id, card)| (id.as_str(), card)).collect();
        if card.parent.as_ref().is_some_and(|parent| lineage(&known, parent).iter().any(|(earlier, _)| *earlier == id))
        {
            return Err(Refusal::new("A sample cannot derive from itself, or from one that derives from it."));
        }
        sources::link(self.document, &mut card);
        self.put(&id, card);
        Ok(())
    }

    fn remove(&mut self, id: String) -> Result<(), Refusal> {
        if let Some(heir) = self.cards.values().find(|card| card.parent.as_ref() == Some(&id)) {
            return Err(Refusal::new(format!(
                "“{}” derives from this sample. Change or remove that one first.",
                heir.name.text
            )));
        }
        self.say(Topic::Sample(id), Said::Dismissed);
        Ok(())
    }

    /// The id of the sample that goes by a name, which is made if need be.
    fn sample(&mut self, name: &Sourced) -> Option<String> {
        let name = Sourced::new(&without_citation(&name.text), name.source);
        if name.text.is_empty() {
            return None;
        }
        let known = self.cards.iter().find(|(_, card)| card.goes_by(&name.text)).map(|(id, _)| id.clone());
        Some(known.unwrap_or_else(|| {
            let (id, mut card) = (self.free_id(&name.text), Card { name, ..Card::default() });
            sources::link(self.document, &mut card);
            self.put(&id, card);
            id
        }))
    }

    fn read_table(&mut self, table: &TableDraft) -> Result<(), Refusal> {
        let with_role = |role| table.columns.iter().enumerate().filter(move |(_, column)| column.role == role);
        if table.columns.iter().any(|column| {
            column.name.trim().is_empty() && matches!(column.role, ColumnRole::Property | ColumnRole::Composition)
        }) {
            return Err(Refusal::new("Give each column of properties or composition a name, or skip it."));
        }
        let mut name = Sourced::new(&table.sample, None);
        for (index, row) in table.cells.iter().enumerate().skip(table.header_rows) {
            let cells = |role| with_role(role).filter_map(|(place, column)| Some((place, column, row.get(place)?)));
            // An empty name is a cell that reaches down from the row above.
            let names: Vec<&Sourced> =
                cells(ColumnRole::Sample).map(|it| it.2).filter(|cell| !cell.text.is_empty()).collect();
            if let Some(first) = names.first() {
                name = Sourced::new(
                    &names.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" "),
                    first.source,
                );
            }
            let unit = cells(ColumnRole::Unit).map(|it| it.2.text.as_str()).find(|unit| !unit.is_empty());
            let values = |role| {
                let unit = unit.filter(|_| role != ColumnRole::Condition);
                cells(role)
                    .filter_map(move |(place, column, cell)| Some((place, column, column.value(cell, unit)?, cell)))
            };
            if table.skipped.contains(&index)
                || values(ColumnRole::Composition).chain(values(ColumnRole::Property)).next().is_none()
            {
                continue;
            }
            let sample = self.sample(&name);
            let source = |cell: &Sourced| cell.source.or(table.caption.source);
            for (_, column, value, cell) in values(ColumnRole::Composition) {
                let id = sample.as_ref().ok_or_else(|| Refusal::new("Say which sample this composition is of."))?;
                let mut card = self.cards[id].clone();
                // An amount by weight and one by atoms can stand side by side.
                let kind = |amount: &str| only(amount).map(|quantity| quantity.unit.dimension);
                card.composition.retain(|share| share.of != column.name || kind(&share.amount.text) != kind(&value));
                card.composition.push(Share { of: column.name.clone(), amount: Sourced::new(&value, source(cell)) });
                self.put(id, card);
            }
            let conditions: Vec<_> =
                values(ColumnRole::Condition).map(|(_, column, value, _)| (Some(column.name.clone()), value)).collect();
            let is_row_cited =
                cells(ColumnRole::Sample).chain(cells(ColumnRole::Skip)).any(|(.., cell)| cites(&cell.text));
            for (place, column, value, cell) in values(ColumnRole::Property) {
                let entry = Entry {
                    sample: sample.clone(),
                    property: column.name.clone(),
                    conditions: conditions.clone(),
                    source: source(cell),
                    page: None,
                    origin: if is_row_cited || cites(&cell.text) { Origin::Cited } else { Origin::Measured },
                    is_typed: cell.source.is_none(),
                    value,
                };
                // Reading a table again replaces what its cells gave before.
                let identity = cell.source.map_or(format!("{entry:?} {index} {place}"), |source| format!("{source:?}"));
                self.enter(&identity, entry);
            }
        }
        if self.plan.said.is_empty() {
            Err(Refusal::new("No column of this table is set to give a property or a composition."))
        } else {
            Ok(())
        }
    }

    fn enter(&mut self, identity: &str, entry: Entry) {
        self.say(Topic::Entry(format!("{:.16}", ContentHash::of(identity).as_str())), Said::Entry(entry));
    }

    fn type_values(&mut self, values: &[TypedValue], caption: Option<Span>, page: Option<u32>) -> Result<(), Refusal> {
        for (number, typed) in (1..).zip(values) {
            let (property, value) = (typed.property.trim(), typed.value.trim());
            if property.is_empty() || value.is_empty() {
                return Err(Refusal::new(format!("Row {number} needs a property and a value.")));
            }
            let found = || {
                let found = |topic| Some(sources::find_together(self.document, &[value], topic)?.1[0]);
                // A value with its uncertainty is particular enough to be known without its property.
                found(property).or_else(|| found("").filter(|_| value.contains(['±', '+'])))
            };
            let source = if page.is_some() { caption } else { caption.or_else(found) };
            if source.is_none() && page.is_none() {
                return Err(Refusal::new(format!(
                    "The text does not have “{value}” beside “{property}”. Choose the caption or the page where it stands."
                )));
            }
            let conditions = regex!(r"[,;] ").split(&typed.conditions).map(str::trim).filter(|it| !it.is_empty());
            let entry = Entry {
                sample: self.sample(&Sourced::new(&typed.sample, None)),
                property: property.into(),
                value: value.into(),
                conditions: conditions.map(|condition| (None, condition.into())).collect(),
                origin: Origin::Measured,
                is_typed: true,
                source,
                page,
            };
            self.enter(&format!("{entry:?}"), entry);
        }
        Ok(())
    }
}
