//! A project in memory, which carries out plans as the engine does.

use std::{collections::BTreeMap, sync::Arc};

use longarc_facts::{Decisions, FactEdit, FactQuery, FactRow, PaperFacts, Plan, SampleEdit, Table, said::Said};
use longarc_text::{Annotated, Document, Mark, Schema};

use crate::marks;

#[derive(Default)]
pub struct Lab {
    pub papers: Vec<(Annotated, Decisions)>,
    pub table: Table,
    merges: BTreeMap<(String, String), Said>,
}

impl Lab {
    /// Each paper is its text and its marks.
    pub fn with(papers: &[(&str, &[&str])]) -> Self {
        let paper = |(text, lines): &(&str, &[&str])| Annotated {
            marks: marks(text, lines),
            ..Annotated::unmarked("paper".into(), Arc::new(Document::paragraph(text)))
        };
        Self::of(papers.iter().map(paper))
    }

    pub fn of(papers: impl IntoIterator<Item = Annotated>) -> Self {
        let mut lab =
            Self { papers: papers.into_iter().map(|paper| (paper, Decisions::default())).collect(), ..Self::default() };
        lab.carry_out(Plan::default());
        lab
    }

    pub fn edit(&mut self, edit: FactEdit) {
        self.carry_out(self.table.plan(edit, None).unwrap());
    }

    /// In the first paper.
    pub fn edit_samples(&mut self, edit: SampleEdit) -> Result<(), String> {
        let (paper, decisions) = &self.papers[0];
        self.carry_out(edit.plan(&paper.document, decisions).map_err(|refusal| refusal.to_string())?);
        Ok(())
    }

    pub fn carry_out(&mut self, plan: Plan) {
        self.merges.extend(plan.names);
        for (paper, decisions) in &mut self.papers {
            let id = paper.document.hash();
            let said = plan.said.iter().filter(|((of, _), _)| *of == id);
            decisions.said.extend(said.map(|((_, topic), said)| (topic.clone(), Vec::from_iter(said.clone()))));
            paper.marks.relations.retain_mut(|link| {
                let mark = (id.clone(), Mark::Relation(link.mark.clone()));
                link.score.take_if(|_| plan.accepted.contains(&mark));
                !plan.rejected.contains(&mark)
            });
        }
        let facts = self
            .papers
            .iter()
            .map(|(paper, decisions)| Arc::new(PaperFacts::new(paper, &Schema::default(), decisions)));
        self.table.update(facts.collect(), self.merges.clone());
    }

    pub fn rows(&self, query: &FactQuery) -> Vec<FactRow> {
        self.table.page(query, 0, 100).unwrap().rows
    }

    pub fn all(&self) -> Vec<FactRow> {
        self.rows(&FactQuery::default())
    }

    pub fn said(&self, query: FactQuery) -> Vec<String> {
        let words =
            |row: FactRow| row.relation.unwrap_or([row.material, row.property, row.value]).join(" ").trim().to_owned();
        self.rows(&query).into_iter().map(words).collect()
    }

    pub fn key(&self, name: &str) -> String {
        self.table.find_names(name, 1)[0].key.to_string()
    }
}

/// Papers that each give one material's value of one property.
pub fn one_value_each(values: &[(&str, &str, &str)]) -> Lab {
    Lab::of(values.iter().enumerate().map(|(number, (material, property, value))| {
        let text = format!("{material} has a {property} of {value} (run {number}).");
        let lines = [format!("{material} reaches {value} ?0.8"), format!("{property} has_value {value} ?0.6")];
        let marks = marks(&text, &[&lines[0], &lines[1]]);
        Annotated { marks, ..Annotated::unmarked(number.to_string(), Arc::new(Document::paragraph(&text))) }
    }))
}
