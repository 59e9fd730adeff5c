//! What each edit of the table says to the log.

use std::collections::{BTreeMap, BTreeSet};

use longarc_text::{ContentHash, Mark, Mention};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Fact, Refusal, Table,
    labels::{HAS_PROPERTY, VALUE},
    paper::{anchors, correct},
    said::{Anchor, Correction, Said, Topic},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct RowId {
    pub paper: ContentHash,
    pub anchor: Anchor,
}

/// One action, and one undo step.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FactEdit {
    /// Accepts the relations behind each row, which the model then learns from.
    Accept {
        rows: Vec<RowId>,
    },
    /// A value's row does not say which of its relations is wrong, so only a relation's row teaches the model.
    Reject {
        rows: Vec<RowId>,
    },
    /// Also accepts what it leaves as it was.
    Correct {
        row: RowId,
        correction: Correction,
    },
    /// Accepts or rejects a row that was drawn at random, and counts it.
    Judge {
        row: RowId,
        is_right: bool,
    },
    Assign {
        rows: Vec<RowId>,
        sample: Option<String>,
    },
    /// Writes in a column of the user's own. Empty text clears the cell.
    Fill {
        row: RowId,
        column: String,
        text: String,
    },
    Merge {
        kept: String,
        other: String,
    },
    /// Says that two names are different things, and undoes their merge.
    Separate {
        kept: String,
        other: String,
    },
}

#[derive(Debug, Default)]
pub struct Plan {
    /// Completes "Undo …".
    pub name: &'static str,
    pub said: BTreeMap<(ContentHash, Topic), Option<Said>>,
    pub names: BTreeMap<(String, String), Said>,
    pub accepted: BTreeSet<(ContentHash, Mark)>,
    pub rejected: BTreeSet<(ContentHash, Mark)>,
}

impl Table {
    /// `model` is the one in use, or none for the starter.
    pub fn plan(&self, edit: FactEdit, model: Option<&ContentHash>) -> Result<Plan, Refusal> {
        let mut plan = Plan::default();
        plan.name = match edit {
            FactEdit::Accept { rows } => rows.iter().try_for_each(|row| plan.accept(self, row)).and(Ok("accept")),
            FactEdit::Reject { rows } => rows.iter().try_for_each(|row| plan.reject(self, row)).and(Ok("reject")),
            FactEdit::Correct { row, correction } => plan.correct(self, &row, correction).and(Ok("correct")),
            FactEdit::Judge { row, is_right } => {
                let judged = Said::Judged { is_right, model: model.cloned() };
                plan.said.insert((row.paper.clone(), Topic::SpotCheck(row.anchor.clone())), Some(judged));
                if is_right { plan.accept(self, &row) } else { plan.reject(self, &row) }.and(Ok("spot check"))
            }
            FactEdit::Assign { rows, sample } => {
                for row in rows {
                    let owner = Some(Said::Owner(sample.clone()));
                    self.line(&row)?.facts().for_each(|fact| plan.say(&row.paper, fact, Topic::Owner, owner.clone()));
                }
                Ok("assign to sample")
            }
            FactEdit::Fill { row, column, text } => {
                let said = Some(text.trim()).filter(|text| !text.is_empty()).map(|text| Said::Text(text.into()));
                for fact in self.line(&row)?.facts() {
                    plan.said.insert(
                        (row.paper.clone(), Topic::Column(fact.anchor.clone(), column.trim().into())),
                        said.clone(),
                    );
                }
                if column.trim().is_empty() { Err(Refusal::new("Give the column a name.")) } else { Ok("fill in") }
            }
            FactEdit::Merge { kept, other } => {
                plan.names.insert(pair(&kept, &other), Said::Same(kept));
                Ok("merge names")
            }
            FactEdit::Separate { kept, other } => {
                plan.separate(self, &kept, &other);
                Ok("separate names")
            }
        }?;
        Ok(plan)
    }
}

fn pair(one: &str, other: &str) -> (String, String) {
    (one.min(other).into(), one.max(other).into())
}

impl Plan {
    fn say(&mut self, paper: &ContentHash, fact: &Fact, topic: fn(Anchor) -> Topic, said: Option<Said>) {
        if said.is_none() {
            self.said.extend(anchors(fact).into_iter().map(|anchor| ((paper.clone(), topic(anchor)), None)));
        }
        self.said.insert((paper.clone(), topic(fact.anchor.clone())), said);
    }

    fn accept(&mut self, table: &Table, row: &RowId) -> Result<(), Refusal> {
        let line = table.line(row)?;
        line.facts().for_each(|fact| self.say(&row.paper, fact, Topic::Rejection, None));
        let fact = line.fact();
        // Saying what is shown again settles a dispute over it.
        if let (Anchor::Entry(id), Some(entry)) = (&fact.anchor, &fact.entry) {
            self.said.insert((row.paper.clone(), Topic::Entry(id.clone())), Some(Said::Entry(*entry.clone())));
        }
        if let Some(correction) = &fact.correction {
            self.say(&row.paper, fact, Topic::Correction, Some(Said::Correction(*correction.clone())));
        }
        self.accept_marks(&row.paper, fact);
        Ok(())
    }

    fn accept_marks(&mut self, paper: &ContentHash, fact: &Fact) {
        let open = fact.marks.iter().filter(|link| link.score.is_some());
        self.accepted.extend(open.map(|link| (paper.clone(), Mark::Relation(link.mark.clone()))));
        if let Anchor::Value { value, .. } = fact.anchor {
            self.accepted.insert((paper.clone(), Mark::Mention(Mention { span: value, label: VALUE.into() })));
        }
    }

    fn reject(&mut self, table: &Table, row: &RowId) -> Result<(), Refusal> {
        for fact in table.line(row)?.facts() {
            match &fact.anchor {
                Anchor::Value { .. } => self.say(&row.paper, fact, Topic::Rejection, Some(Said::Wrong(fact.core()))),
                Anchor::Link(relation) => {
                    self.rejected.insert((row.paper.clone(), Mark::Relation(relation.clone())));
                }
                Anchor::Entry(id) => drop(self.said.insert((row.paper.clone(), Topic::Entry(id.clone())), None)),
            }
        }
        Ok(())
    }

    fn correct(&mut self, table: &Table, row: &RowId, correction: Correction) -> Result<(), Refusal> {
        let given = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
        let Correction { material, property, value, origin, reason } = correction;
        let correction =
            Correction { material: given(material), property: given(property), value: given(value), origin, reason };
        if correction.value.is_some() && correction.reason.trim().is_empty() {
            return Err(Refusal::new("Say why the printed value is wrong. The reason stands beside it."));
        }
        let is_empty = Correction { reason: String::new(), ..correction.clone() } == Correction::default();
        for fact in table.line(row)?.facts() {
            // A material that hung on the wrong property would go with it.
            let mut correction = correction.clone();
            if correction.property.is_some() && fact.core().iter().any(|mark| mark.label.as_str() == HAS_PROPERTY) {
                correction.material = correction.material.or(fact.material.as_ref().map(|name| name.text.to_string()));
            }
            self.say(&row.paper, fact, Topic::Rejection, None);
            self.say(&row.paper, fact, Topic::Correction, (!is_empty).then(|| Said::Correction(correction.clone())));
            if !is_empty {
                let mut corrected = fact.clone();
                correct(&mut corrected, &correction, &row.paper);
                self.accept_marks(&row.paper, &corrected);
            }
        }
        Ok(())
    }

    /// Takes `other` out of its class, and leaves the names that were merged into it with `kept`.
    fn separate(&mut self, table: &Table, kept: &str, other: &str) {
        let merged = table.names.merges.iter().filter(|(_, said)| matches!(said, Said::Same(_)));
        let is_one = table.names.root(&other.into()) == table.names.root(&kept.into());
        for ((first, second), _) in merged.filter(|((first, second), _)| is_one && (first == other || second == other))
        {
            let third = if first == other { second } else { first };
            self.names.insert(pair(third, other), Said::Different);
            if third != kept {
                self.names.insert(pair(kept, third), Said::Same(kept.into()));
            }
        }
        self.names.insert(pair(kept, other), Said::Different);
    }
}
