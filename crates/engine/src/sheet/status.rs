//! Whether and how a mark is shown.

use longarc_text::{Mark, Mention, Relation};

use super::{Sheet, ends_of, label_of};
use crate::wire::Status;

impl Sheet {
    /// A decision outranks a suggestion, and a finished passage admits no more suggestions.
    pub(super) fn status(&self, mark: &Mark) -> Option<Status> {
        let own = self.decisions.get(mark).copied().or_else(|| {
            let is_settled = ends_of(mark).all(|end| self.passages.covers(label_of(mark), end.span));
            (!is_settled && self.score(mark).is_some()).then_some(Status::Suggested)
        })?;
        let Mark::Relation(relation) = mark else {
            return self.schema.entity(label_of(mark)).map(|_| own);
        };
        self.schema.relation(&relation.label)?;
        let ends = [self.mention_status(&relation.head)?, self.mention_status(&relation.tail)?];
        match own {
            _ if ends.contains(&Status::Rejected) => None,
            // Only two sources that disagree can leave an accepted arc without accepted ends.
            Status::Accepted if ends != [Status::Accepted; 2] => Some(Status::Conflict),
            _ => Some(own),
        }
    }

    pub(super) fn mention_status(&self, mention: &Mention) -> Option<Status> {
        self.status(&Mark::Mention(mention.clone()))
    }

    /// The model's confidence in a mark. A suggested arc follows an end that is relabelled, if the schema allows.
    pub(super) fn score(&self, mark: &Mark) -> Option<f32> {
        self.suggestions.get(mark).copied().or_else(|| {
            let Mark::Relation(arc) = mark else { return None };
            let decision = |mention: &Mention| self.decisions.get(&Mark::Mention(mention.clone())).copied();
            let became = |old: &Mention, new: &Mention| {
                old == new || (decision(old), decision(new)) == (Some(Status::Rejected), Some(Status::Accepted))
            };
            let origins = self.variants(arc).filter(|old| became(&old.head, &arc.head) && became(&old.tail, &arc.tail));
            let open = origins.map(Mark::Relation).filter(|old| self.decisions.get(old) != Some(&Status::Rejected));
            open.filter_map(|old| self.suggestions.get(&old).copied()).reduce(f32::max).filter(|_| self.allows(arc))
        })
    }

    pub(super) fn allows(&self, arc: &Relation) -> bool {
        self.schema.relation(&arc.label).is_some_and(|label| label.allows(&arc.head.label, &arc.tail.label))
    }
}
