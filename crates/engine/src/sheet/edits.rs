//! What each edit says to the log.

use std::collections::{BTreeMap, BTreeSet};

use longarc_store::log::{Subject, Value};
use longarc_text::{LabelId, Mark, Mention, Relation, Span, words};

use super::{Sheet, ends_of, label_of};
use crate::{
    Error, Result,
    wire::{Edit, Settle, Status},
};

#[derive(Default)]
pub struct Plan {
    /// Completes "Undo …".
    pub name: &'static str,
    pub sets: BTreeMap<Subject, Option<Value>>,
    pub made: Option<Mark>,
}

impl Sheet {
    pub fn plan(&self, edit: Edit) -> Result<Plan> {
        let mut planner = Planner { sheet: self, plan: Plan::default() };
        planner.plan.name = match edit {
            Edit::Accept { mark } => planner.check_shown(&mark).map(|()| planner.accept(&mark)).and(Ok("accept")),
            Edit::Reject { mark } => planner.check_shown(&mark).map(|()| planner.reject(&mark)).and(Ok("reject")),
            Edit::Delete { mark } => planner.check_shown(&mark).map(|()| planner.delete(&mark)).and(Ok("delete")),
            Edit::Add { mark } => planner.add(mark).and(Ok("add")),
            Edit::Relabel { mark, label } => planner.relabel(&mark, label).and(Ok("relabel")),
            Edit::Finish { passage, suggestions } => planner.finish(passage, suggestions).and(Ok("finish passage")),
            Edit::Reopen { passage } => planner.set_passage(passage, None).and(Ok("reopen passage")),
        }?;
        Ok(planner.plan)
    }

    fn shown_status(&self, mark: &Mark) -> Option<Status> {
        self.shown.get(mark).map(|(status, _)| *status)
    }

    /// A mention's arcs that someone decided on.
    fn decided_arcs(&self, mark: &Mark) -> Vec<(Relation, Status)> {
        let Mark::Mention(mention) = mark else { return Vec::new() };
        let arcs = self.places.get(&mention.span).into_iter().flat_map(|place| &place.arcs);
        let arcs = arcs.filter(|arc| &arc.head == mention || &arc.tail == mention);
        arcs.filter_map(|arc| Some((arc.clone(), *self.decisions.get(&Mark::Relation(arc.clone()))?))).collect()
    }

    /// The whole words that a span touches, split as the model splits them: sentence by sentence.
    fn snapped(&self, span: Span) -> Result<Span> {
        let (blocks, sentences) = (self.document.blocks(), self.document.sentences());
        let blocks = &blocks[span.overlapped(blocks, |block| block.span)];
        if blocks.len() > 1 {
            return Err(Error::refused("A mark cannot run from one paragraph into the next."));
        }
        let mut around = sentences[span.overlapped(sentences, |sentence| *sentence)].to_vec();
        if around.is_empty() {
            around.extend(blocks.iter().map(|block| block.span));
        }
        let words = around.into_iter().flat_map(|around| words(self.document.text(), around));
        let snapped = words.filter(|word| !span.is_empty() && word.overlaps(span)).reduce(Span::join);
        snapped.ok_or_else(|| Error::refused("Select at least one word."))
    }
}

struct Planner<'a> {
    sheet: &'a Sheet,
    plan: Plan,
}

impl Planner<'_> {
    fn set(&mut self, mark: Mark, value: Option<Value>) {
        self.plan.sets.insert(Subject::Mark(self.sheet.paper.clone(), mark), value);
    }

    fn set_passage(&mut self, passage: Span, value: Option<Value>) -> Result<()> {
        let blocks = self.sheet.document.blocks();
        blocks.binary_search_by_key(&passage, |block| block.span).map_err(|_| Error::refused("That is no passage."))?;
        self.plan.sets.insert(Subject::Passage(self.sheet.paper.clone(), passage), value);
        Ok(())
    }

    fn check_shown(&self, mark: &Mark) -> Result<()> {
        self.sheet.shown_status(mark).map(drop).ok_or_else(|| Error::refused("That mark is no longer there."))
    }

    fn check_allowed(&self, mark: &Mark) -> Result<()> {
        let schema = &self.sheet.schema;
        let unknown = |label| Error::refused(format!("This project has no label “{label}”."));
        let name = |end: &Mention| {
            schema.entity(&end.label).map(|label| &label.name).ok_or_else(|| unknown(end.label.clone()))
        };
        let arc = match mark {
            Mark::Mention(mention) => return name(mention).map(drop),
            Mark::Relation(arc) => arc,
        };
        let label = schema.relation(&arc.label).ok_or_else(|| unknown(arc.label.clone()))?;
        let (head, tail) = (name(&arc.head)?, name(&arc.tail)?);
        if arc.head == arc.tail {
            return Err(Error::refused("A relation needs two different ends."));
        }
        if !self.sheet.allows(arc) {
            return Err(Error::refused(format!("“{}” cannot lead from {head} to {tail}.", label.name)));
        }
        Ok(())
    }

    fn accept(&mut self, mark: &Mark) {
        for end in ends_of(mark) {
            self.set(Mark::Mention(end.clone()), Some(Value::Accepted));
        }
        self.set(mark.clone(), Some(Value::Accepted));
    }

    fn reject(&mut self, mark: &Mark) {
        self.withdraw(mark, Some(Value::Rejected));
    }

    /// Only a rejection keeps a suggestion from coming straight back.
    fn delete(&mut self, mark: &Mark) {
        let would_return = self.sheet.score(mark).is_some() && self.sheet.shown_status(mark) != Some(Status::Rejected);
        self.withdraw(mark, would_return.then_some(Value::Rejected));
    }

    /// Suggested arcs need no event: they are hidden for as long as an end is.
    fn withdraw(&mut self, mark: &Mark, value: Option<Value>) {
        for (arc, status) in self.sheet.decided_arcs(mark) {
            if status != Status::Rejected {
                self.set(Mark::Relation(arc), None);
            }
        }
        self.set(mark.clone(), value);
    }

    fn add(&mut self, mut mark: Mark) -> Result<()> {
        match &mut mark {
            Mark::Mention(mention) => mention.span = self.sheet.snapped(mention.span)?,
            Mark::Relation(Relation { head, tail, .. }) => {
                if [head, tail]
                    .iter()
                    .any(|end| matches!(self.sheet.mention_status(end), None | Some(Status::Rejected)))
                {
                    return Err(Error::refused("Both ends of a relation must be marked, and not rejected."));
                }
            }
        }
        self.make(mark)
    }

    fn make(&mut self, mark: Mark) -> Result<()> {
        self.check_allowed(&mark)?;
        self.accept(&mark);
        self.plan.made = Some(mark);
        Ok(())
    }

    fn relabel(&mut self, old: &Mark, label: LabelId) -> Result<()> {
        self.check_shown(old)?;
        if label_of(old) != &label && self.sheet.shown_status(old) != Some(Status::Rejected) {
            self.delete(old);
        }
        let mention = match old {
            Mark::Relation(arc) => return self.make(Mark::Relation(Relation { label, ..arc.clone() })),
            Mark::Mention(mention) => mention,
        };
        let new = Mention { span: mention.span, label };
        for (arc, status) in self.sheet.decided_arcs(old) {
            let [head, tail] = [arc.head, arc.tail].map(|end| if &end == mention { new.clone() } else { end });
            let moved = Mark::Relation(Relation { head, tail, label: arc.label });
            if status == Status::Accepted && self.check_allowed(&moved).is_ok() {
                self.set(moved, Some(Value::Accepted));
            }
        }
        self.make(Mark::Mention(new))
    }

    fn finish(&mut self, passage: Span, settle: Settle) -> Result<()> {
        let sheet = self.sheet;
        self.set_passage(passage, Some(Value::Finished(sheet.schema.ids().cloned().collect())))?;
        let marks: BTreeSet<Mark> = sheet.spans_in(passage).into_iter().flat_map(|span| sheet.marks_at(span)).collect();
        for mark in marks.iter().filter(|mark| sheet.shown_status(mark) == Some(Status::Suggested)) {
            if ends_of(mark).all(|end| passage.contains(end.span) || sheet.passages.covers(label_of(mark), end.span)) {
                match settle {
                    Settle::Accept => self.accept(mark),
                    Settle::Reject => self.reject(mark),
                }
            }
        }
        Ok(())
    }
}
