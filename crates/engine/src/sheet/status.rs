//! Whether and how a mark is shown.

use std::iter;

use longarc_text::{Mark, Mention, Relation};

use super::{Sheet, ends_of};
use crate::wire::Status;

impl Sheet {
    /// A decision outranks a suggestion. A finished passage admits no more suggestions, nor do two entities between
    /// which that relation was decided.
    pub(super) fn status(&self, mark: &Mark) -> Option<Status> {
        let own = self.decision(mark).or_else(|| {
            self.score(mark)?;
            let is_finished = ends_of(mark).all(|end| self.passages.covers(mark.label(), end.span));
            let is_settled = matches!(mark, Mark::Relation(arc) if self.settled.contains(arc));
            (!is_finished && !is_settled).then_some(Status::Suggested)
        });
        let own = own.filter(|_| self.is_in_use(mark))?;
        let Mark::Relation(relation) = mark else { return Some(own) };
        let ends = [self.mention_status(&relation.head)?, self.mention_status(&relation.tail)?];
        match own {
            // Merging two labels can make a relation's ends one mention.
            _ if ends.contains(&Status::Rejected) || relation.head == relation.tail => None,
            // Only two sources that disagree can leave an accepted arc without accepted ends.
            Status::Accepted if ends != [Status::Accepted; 2] => Some(Status::Conflict),
            _ => Some(own),
        }
    }

    pub(super) fn mention_status(&self, mention: &Mention) -> Option<Status> {
        self.status(&Mark::Mention(mention.clone()))
    }

    pub(super) fn is_in_use(&self, mark: &Mark) -> bool {
        ends_of(mark).all(|end| self.schema.entity(&end.label).is_some())
            && (matches!(mark, Mark::Mention(_)) || self.schema.relation(mark.label()).is_some())
    }

    /// What is right under one of two merged labels is right under the merged one.
    pub(super) fn decision(&self, mark: &Mark) -> Option<Status> {
        let said = self.forms_of(mark).filter_map(|form| self.decisions.get(form).copied());
        said.max_by_key(|&status| (status == Status::Conflict, status == Status::Accepted))
    }

    pub(super) fn is_decided(&self, mention: &Mention, status: Status) -> bool {
        self.decision(&Mark::Mention(mention.clone())) == Some(status)
    }

    /// The model's confidence in a mark that the schema allows.
    pub(super) fn score(&self, mark: &Mark) -> Option<f32> {
        self.suggestion_behind(mark).map(|(_, score)| score)
    }

    /// The suggestion that a mark is, or is the heir of, as the model made it.
    pub(super) fn suggestion_behind(&self, mark: &Mark) -> Option<(&Mark, f32)> {
        let likelier = |one: &(_, f32), other: &(_, f32)| one.1.total_cmp(&other.1);
        let own = |mark: &Mark| {
            let suggested = |form| self.suggestions.get_key_value(form).or(self.predictions.get_key_value(form));
            let forms = self.forms_of(mark).filter_map(suggested);
            forms.map(|(form, score)| (form, *score)).max_by(likelier)
        };
        match mark {
            Mark::Mention(_) => own(mark),
            Mark::Relation(arc) if !self.allows(arc) => None,
            Mark::Relation(arc) => own(mark).or_else(|| {
                let origins = self.kin(arc, Status::Accepted, Status::Rejected).skip(1).map(Mark::Relation);
                let open = origins.filter(|old| self.decision(old) != Some(Status::Rejected));
                open.filter_map(|old| own(&old)).max_by(likelier)
            }),
        }
    }

    /// An arc, then its heirs: a suggested arc follows an end that is relabelled or has its edges moved.
    pub(super) fn with_heirs(&self, arc: &Relation) -> impl Iterator<Item = Relation> {
        self.kin(arc, Status::Rejected, Status::Accepted)
    }

    /// The arc, then the same with each end decided as `from` replaced by an overlapping mention decided as `to`.
    fn kin(&self, arc: &Relation, from: Status, to: Status) -> impl Iterator<Item = Relation> {
        let ends = move |end: &Mention| {
            let others = self.is_decided(end, from).then(|| self.mentions_over(end.span)).into_iter().flatten();
            iter::once(end.clone()).chain(others.filter(move |other| self.is_decided(other, to)))
        };
        ends(&arc.head).flat_map(move |head| {
            ends(&arc.tail).map(move |tail| Relation { head: head.clone(), tail, label: arc.label.clone() })
        })
    }

    pub(super) fn allows(&self, arc: &Relation) -> bool {
        self.schema.relation(&arc.label).is_some_and(|label| label.allows(&arc.head.label, &arc.tail.label))
    }
}
