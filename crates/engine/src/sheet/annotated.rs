//! A sheet as a training example, or for export.

use std::collections::{BTreeSet, HashSet};

use longarc_text::{Annotated, Coverage, LabelId, Mark, Marks, Mention, Relation, Scored, Span};

use super::{Sheet, ends_of, passages::clipped};
use crate::{corpus, wire::Status};

impl Sheet {
    /// `paper` with its decisions, and the open suggestions if the sheet was given any. Conflicts count neither way.
    pub fn annotated(&self, paper: &Annotated) -> Annotated {
        let mut marks = Marks::default();
        for (mark, &(status, score)) in &self.shown {
            let score = score.filter(|_| status == Status::Suggested);
            match (mark.clone(), status) {
                (_, Status::Rejected | Status::Conflict) => {}
                (Mark::Mention(mark), _) => marks.mentions.push(Scored { mark, score }),
                (Mark::Relation(mark), _) => marks.relations.push(Scored { mark, score }),
            }
        }
        // A suggested arc may lead to a mention in conflict.
        corpus::retain_mentions(&mut marks, |_, _| true);
        marks.entity_level = self.schema.entity_level();
        marks.groups = self.grouping(|_| true).groups(marks.mentions());

        let (mut rejected, mut disputed) = (Vec::new(), Vec::new());
        let decided: BTreeSet<Mark> = self.decisions.keys().map(|mark| self.schema.current(mark)).collect();
        for mark in decided.iter().filter(|mark| self.is_in_use(mark)) {
            match self.decision(mark) {
                Some(Status::Rejected) => rejected.push(mark.clone()),
                _ if self.status(mark) != Some(Status::Accepted) => disputed.push(mark),
                _ => {}
            }
        }
        Annotated { coverage: self.coverage(&marks, &disputed), marks, rejected, ..paper.clone() }
    }

    /// The same, to train on. A model keeps retired labels, so it must hear nothing about them, except that what is
    /// wrong for a label is wrong for those that it absorbs: they would bring the mistake back.
    pub fn example(&self, paper: &Annotated) -> Annotated {
        let mut example = self.annotated(paper);
        let schema = &self.schema;
        let retired = schema.retired.entities.iter().map(|label| &label.id);
        for label in retired.chain(schema.retired.relations.iter().map(|label| &label.id)) {
            example.coverage.narrow(label.clone(), Vec::new());
        }
        let entities = schema.entities.iter().map(|label| (&label.id, &label.custom.absorbs));
        let relations = schema.relations.iter().map(|label| (&label.id, &label.custom.absorbs));
        let absorbed = entities.chain(relations).flat_map(|(id, absorbs)| absorbs.iter().map(move |old| (id, old)));
        let mut also_wrong = Vec::new();
        for (label, old) in absorbed {
            let coverage = &mut example.coverage;
            let ranges = coverage.narrowed().get(label).map_or(coverage.annotated(), Vec::as_slice).to_vec();
            coverage.narrow(old.clone(), ranges);
            let wrong = example.rejected.iter().filter(|mark| mark.label() == label);
            also_wrong.extend(wrong.map(|mark| match mark.clone() {
                Mark::Mention(mention) => Mark::Mention(Mention { label: old.clone(), ..mention }),
                Mark::Relation(arc) => Mark::Relation(Relation { label: old.clone(), ..arc }),
            }));
        }
        example.rejected.extend(also_wrong);
        example
    }

    /// The finished passages, less the disputed marks, which would there be taken for wrong.
    fn coverage(&self, marks: &Marks, disputed: &[&Mark]) -> Coverage {
        let ranges = |label: &LabelId| {
            let holes = disputed.iter().filter(|mark| mark.label() == label).flat_map(|mark| ends_of(mark));
            let holes = merged(holes.map(|end| end.span).collect());
            let starts = [0].into_iter().chain(holes.iter().map(|hole| hole.end));
            let ends = holes.iter().map(|hole| hole.start).chain([usize::MAX]);
            let finished = merged(self.passages.ranges(label));
            merged(starts.zip(ends).flat_map(|(start, end)| clipped(&finished, Span::new(start, end))).collect())
        };
        let by_label: Vec<(&LabelId, Vec<Span>)> = self.schema.ids().map(|label| (label, ranges(label))).collect();
        let mut coverage = Coverage::new(by_label.iter().flat_map(|(_, ranges)| ranges).copied().collect());
        if coverage.annotated().is_empty() {
            return coverage;
        }
        let mentions = marks.mentions.iter().map(|scored| (&scored.mark.label, scored.score));
        let relations = marks.relations.iter().map(|scored| (&scored.mark.label, scored.score));
        let used = mentions.chain(relations).filter_map(|(label, score)| score.is_none().then_some(label));
        let used: HashSet<&LabelId> = used.collect();
        for (label, ranges) in by_label {
            // An unused label is named, or whoever reads the export would take it for unknown.
            if ranges != coverage.annotated() || !used.contains(label) {
                coverage.narrow(label.clone(), ranges);
            }
        }
        coverage
    }
}

fn merged(ranges: Vec<Span>) -> Vec<Span> {
    Coverage::new(ranges).annotated().to_vec()
}
