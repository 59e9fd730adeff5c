//! What each edit says to the log.

use std::collections::{BTreeMap, BTreeSet};

use longarc_store::log::{Member, Subject, Value};
use longarc_text::{LabelId, Mark, Mention, Relation, Span, words};

use super::{Sheet, ends_of};
use crate::{
    Error, Result,
    wire::{Edit, Settle, Status},
};

const LONGEST_NOTE: usize = 10_000;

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
            Edit::AddExactly { mention } => planner.add_exactly(mention).and(Ok("add")),
            Edit::Resize { mention, span } => planner.resize(mention, span).and(Ok("move edge")),
            Edit::Flip { relation } => planner.flip(relation).and(Ok("flip")),
            Edit::Merge { mention, into } => planner.merge(&mention, &into).and(Ok("merge entities")),
            Edit::Split { mention, with_namesakes } => planner.split(&mention, with_namesakes).and(Ok("split entity")),
            Edit::Note { spans, text } => planner.note(spans, text.trim()).and(Ok("note")),
            Edit::Relabel { mark, label } => planner.relabel(&mark, label).and(Ok("relabel")),
            Edit::Finish { passage, suggestions } => planner.finish(passage, suggestions).and(Ok("finish passage")),
            Edit::Reopen { passage } => planner.set_passage(passage, None).and(Ok("reopen passage")),
        }?;
        Ok(planner.plan)
    }

    pub(super) fn shown_status(&self, mark: &Mark) -> Option<Status> {
        self.shown.get(mark).map(|(status, _)| *status)
    }

    /// A mention's arcs that someone decided on.
    fn decided_arcs(&self, mark: &Mark) -> Vec<(Relation, Status)> {
        let Mark::Mention(mention) = mark else { return Vec::new() };
        let arcs = self.places.get(&mention.span).into_iter().flat_map(|place| &place.arcs);
        let arcs = arcs.filter(|arc| &arc.head == mention || &arc.tail == mention);
        arcs.filter_map(|arc| Some((arc.clone(), self.decision(&Mark::Relation(arc.clone()))?))).collect()
    }

    /// A span without the white space at its edges. It must lie in one block.
    fn trimmed(&self, span: Span) -> Result<Span> {
        let words = self.document.text().slice(span);
        let start = span.start + words.chars().take_while(|character| character.is_whitespace()).count();
        let span = Span::new(start, start + words.trim().chars().count());
        let blocks = self.document.blocks();
        match &blocks[span.overlapped(blocks, |block| block.span)] {
            _ if span.is_empty() => Err(Error::refused("Select at least one word.")),
            [block] if block.span.contains(span) => Ok(span),
            _ => Err(Error::refused("A mark cannot run from one paragraph into the next.")),
        }
    }

    /// The whole words that a span touches, split as the model splits them: sentence by sentence.
    pub(super) fn snapped(&self, span: Span) -> Result<Span> {
        let span = self.trimmed(span)?;
        let (blocks, sentences) = (self.document.blocks(), self.document.sentences());
        let blocks = &blocks[span.overlapped(blocks, |block| block.span)];
        let mut around = sentences[span.overlapped(sentences, |sentence| *sentence)].to_vec();
        if around.is_empty() {
            around.extend(blocks.iter().map(|block| block.span));
        }
        let words = around.into_iter().flat_map(|around| words(self.document.text(), around));
        Ok(words.filter(|word| word.overlaps(span)).fold(span, Span::join))
    }
}

struct Planner<'a> {
    sheet: &'a Sheet,
    plan: Plan,
}

impl Planner<'_> {
    /// What was said under absorbed labels is taken back, or it would outweigh this.
    fn set(&mut self, mark: Mark, value: Option<Value>) {
        let sheet = self.sheet;
        let subject = |mark: &Mark| Subject::Mark(sheet.paper.clone(), mark.clone());
        let earlier = sheet.forms_of(&mark).filter(|form| sheet.decisions.contains_key(form));
        if value == Some(Value::Accepted) && sheet.decision(&mark) == Some(Status::Accepted) {
            sheet.forms_of(&mark).for_each(|form| drop(self.plan.sets.remove(&subject(form))));
        } else {
            self.plan.sets.extend(earlier.map(|form| (subject(form), None)));
            self.plan.sets.insert(subject(&mark), value);
        }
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

    fn add_exactly(&mut self, mention: Mention) -> Result<()> {
        self.make(Mark::Mention(Mention { span: self.sheet.trimmed(mention.span)?, ..mention }))
    }

    fn relabel(&mut self, old: &Mark, label: LabelId) -> Result<()> {
        self.replace(
            old,
            match old {
                Mark::Mention(mention) => Mark::Mention(Mention { span: mention.span, label }),
                Mark::Relation(arc) => Mark::Relation(Relation { label, ..arc.clone() }),
            },
        )
    }

    fn resize(&mut self, old: Mention, span: Span) -> Result<()> {
        let new = Mention { span: self.sheet.trimmed(span)?, label: old.label.clone() };
        self.link(self.sheet.link(&Member::Mention(old.clone())).map(|to| (Member::Mention(new.clone()), to)));
        self.move_notes(old.span, new.span);
        self.replace(&Mark::Mention(old), Mark::Mention(new))
    }

    /// Where the label cannot lead the other way, the one label that can is taken.
    fn flip(&mut self, old: Relation) -> Result<()> {
        let mut new = Relation { head: old.tail.clone(), tail: old.head.clone(), label: old.label.clone() };
        let labels = self.sheet.schema.relations.iter().filter(|label| label.allows(&new.head.label, &new.tail.label));
        if let [only] = labels.collect::<Vec<_>>()[..] {
            new.label = only.id.clone();
        }
        self.replace(&Mark::Relation(old), Mark::Relation(new))
    }

    /// A mention keeps those of its accepted arcs that the schema allows. Suggested ones follow by themselves.
    fn replace(&mut self, old: &Mark, new: Mark) -> Result<()> {
        self.check_shown(old)?;
        if *old != new && self.sheet.shown_status(old) != Some(Status::Rejected) {
            self.delete(old);
        }
        if let (Mark::Mention(before), Mark::Mention(after)) = (old, &new) {
            for (arc, status) in self.sheet.decided_arcs(old) {
                let [head, tail] = [arc.head, arc.tail].map(|end| if &end == before { after.clone() } else { end });
                let moved = Mark::Relation(Relation { head, tail, label: arc.label });
                if status == Status::Accepted && (before.label == after.label || self.check_allowed(&moved).is_ok()) {
                    self.set(moved, Some(Value::Accepted));
                }
            }
        }
        self.make(new)
    }

    fn link(&mut self, links: impl IntoIterator<Item = (Member, Member)>) {
        let paper = &self.sheet.paper;
        let said = links.into_iter().map(|(from, to)| (Subject::Entity(paper.clone(), from), Some(Value::SameAs(to))));
        self.plan.sets.extend(said);
    }

    fn merge(&mut self, one: &Mention, other: &Mention) -> Result<()> {
        let ends = [one, other].map(|mention| Mark::Mention(mention.clone()));
        ends.iter().try_for_each(|end| self.check_shown(end))?;
        self.link(self.sheet.grouping(|label| *label == one.label).merging(one, other)?);
        ends.iter().for_each(|end| self.accept(end));
        Ok(())
    }

    fn split(&mut self, mention: &Mention, with_namesakes: bool) -> Result<()> {
        self.check_shown(&Mark::Mention(mention.clone()))?;
        self.link(self.sheet.grouping(|label| *label == mention.label).splitting(mention, with_namesakes)?);
        Ok(())
    }

    fn note(&mut self, mut spans: Vec<Span>, text: &str) -> Result<()> {
        let length = self.sheet.document.text().len();
        if spans.is_empty() || spans.iter().any(|span| span.is_empty() || span.end > length) {
            return Err(Error::refused("A note needs some words to stand on."));
        }
        if text.chars().count() > LONGEST_NOTE {
            return Err(Error::refused(format!("A note can hold {LONGEST_NOTE} characters.")));
        }
        spans.sort();
        let value = (!text.is_empty()).then(|| Value::Note(text.into()));
        self.plan.sets.insert(Subject::Note(self.sheet.paper.clone(), spans), value);
        Ok(())
    }

    /// A note stays where it is if its new place has one.
    fn move_notes(&mut self, from: Span, to: Span) {
        let Sheet { notes, paper, .. } = self.sheet;
        for (spans, text) in notes.iter().filter(|(spans, _)| spans.contains(&from)) {
            let mut moved: Vec<Span> = spans.iter().map(|&span| if span == from { to } else { span }).collect();
            moved.sort();
            if !notes.contains_key(&moved) {
                self.plan.sets.insert(Subject::Note(paper.clone(), spans.clone()), None);
                self.plan.sets.insert(Subject::Note(paper.clone(), moved), Some(Value::Note(text.clone())));
            }
        }
    }

    fn finish(&mut self, passage: Span, settle: Settle) -> Result<()> {
        let sheet = self.sheet;
        self.set_passage(passage, Some(Value::Finished(sheet.schema.ids().cloned().collect())))?;
        let marks: BTreeSet<Mark> = sheet.spans_in(passage).into_iter().flat_map(|span| sheet.marks_at(span)).collect();
        for mark in marks.iter().filter(|mark| sheet.shown_status(mark) == Some(Status::Suggested)) {
            if ends_of(mark).all(|end| passage.contains(end.span) || sheet.passages.covers(mark.label(), end.span)) {
                match settle {
                    Settle::Accept => self.accept(mark),
                    Settle::Reject => self.reject(mark),
                }
            }
        }
        Ok(())
    }
}
