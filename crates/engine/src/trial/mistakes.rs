//! Where a model and the user disagree. On set-aside text these are the model's confusions, and where the model is
//! sure they may be the user's slips.

use std::collections::HashSet;

use longarc_text::{Judge, Level, Mark, Marks, Mention, Schema};

use super::{
    Sample, ends,
    findings::{Case, label_name, wording},
};
use crate::corpus::marks_of;

/// The confidence from which a model's disagreement is worth a second look.
const SURE: f32 = 0.9;

pub enum Mistake {
    /// The user's mark, for which the model has nothing.
    Missed(Mark),
    /// The model's mark, and the user's in its place if there is one.
    Wrong { found: Mark, score: f32, instead: Option<(Swap, Mark)> },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Swap {
    Label,
    Edges,
    Direction,
}

/// A relation counts only if both agree on its ends: otherwise the mistake is the end's.
pub fn between(sample: &Sample, predicted: &Marks) -> Vec<Mistake> {
    let known = &sample.known;
    let (found, right): (Vec<_>, Vec<_>) = (marks_of(predicted).collect(), marks_of(&known.marks).collect());
    // A relation between entities may be drawn between any of their mentions.
    let identity = |mark: &Mark| match mark {
        Mark::Relation(relation) if known.marks.level(&relation.label) == Level::Entity => {
            Err((relation.label.clone(), wording(sample, mark).to_lowercase()))
        }
        _ => Ok(mark.clone()),
    };
    let [found_ids, right_ids]: [HashSet<_>; 2] =
        [&found, &right].map(|marks| marks.iter().map(|(mark, _)| identity(mark)).collect());
    let is_agreed =
        |end: &Mention| [&found_ids, &right_ids].iter().all(|it| it.contains(&Ok(Mark::Mention(end.clone()))));
    let stands_alone = |mark: &Mark| matches!(mark, Mark::Mention(_)) || ends(mark).into_iter().all(is_agreed);
    let judge = Judge::new(known);
    let is_refuted = |mark: &Mark| match mark {
        Mark::Mention(mention) => judge.mention(mention) == Some(false),
        Mark::Relation(relation) => judge.relation(relation) == Some(false),
    };

    let missed = right.into_iter().map(|(mark, _)| mark);
    let mut missed: Vec<Mark> =
        missed.filter(|mark| !found_ids.contains(&identity(mark)) && stands_alone(mark)).collect();
    let mut mistakes = Vec::new();
    for (found, score) in found {
        if !right_ids.contains(&identity(&found)) && stands_alone(&found) && is_refuted(&found) {
            let nearest =
                missed.iter().enumerate().filter_map(|(index, right)| Some((swap(&found, right)?, index))).min();
            let instead = nearest.map(|(swap, index)| (swap, missed.remove(index)));
            mistakes.push(Mistake::Wrong { found, score: score.unwrap_or(0.), instead });
        }
    }
    mistakes.extend(missed.into_iter().map(Mistake::Missed));
    mistakes
}

fn swap(found: &Mark, right: &Mark) -> Option<Swap> {
    match (found, right) {
        (Mark::Mention(found), Mark::Mention(right)) if found.span == right.span => Some(Swap::Label),
        (Mark::Mention(found), Mark::Mention(right)) => {
            (found.label == right.label && found.span.overlaps(right.span)).then_some(Swap::Edges)
        }
        (Mark::Relation(_), Mark::Relation(_)) if ends(found) == ends(right) => Some(Swap::Label),
        (Mark::Relation(found), Mark::Relation(right)) => {
            ((&found.head, &found.tail) == (&right.tail, &right.head)).then_some(Swap::Direction)
        }
        _ => None,
    }
}

impl Mistake {
    /// As the model's fault.
    pub fn confusion<'a>(self, sample: &'a Sample, schema: &Schema) -> Case<'a> {
        let name = |mark: &Mark| label_name(schema, mark);
        let (title, mark, note) = match self {
            Self::Missed(right) => (format!("Misses {}", name(&right)), right, None),
            Self::Wrong { found, instead: None, .. } => {
                (format!("Sees {} where there is none", name(&found)), found, None)
            }
            Self::Wrong { found, instead: Some((swap, right)), .. } => match swap {
                Swap::Label => (format!("Takes {} for {}", name(&right), name(&found)), right, None),
                Swap::Direction => (format!("Turns {} round", name(&right)), right, None),
                Swap::Edges => {
                    let note = format!("The model marks “{}”", wording(sample, &found));
                    (format!("Marks too much or too little of {}", name(&right)), right, Some(note))
                }
            },
        };
        Case { title, sample, mark, note }
    }

    /// As the user's, if the model is sure.
    pub fn doubt<'a>(self, sample: &'a Sample, schema: &Schema) -> Option<Case<'a>> {
        let Self::Wrong { found, score, instead } = self else { return None };
        let name = |mark: &Mark| label_name(schema, mark);
        let mut note = format!("{:.0}% sure", 100. * score.min(0.99));
        let (title, mark) = match instead {
            None if sample.known.rejected.contains(&found) => {
                (format!("Rejected, but looks like {}", name(&found)), found)
            }
            None => (format!("Not marked, but looks like {}", name(&found)), found),
            Some((Swap::Label, right)) => (format!("Marked {}, but looks like {}", name(&right), name(&found)), right),
            Some((Swap::Direction, right)) => (format!("{} may point the wrong way", name(&right)), right),
            Some((Swap::Edges, right)) => {
                note += &format!(" of “{}”", wording(sample, &found));
                (format!("{} may cover too much or too little", name(&right)), right)
            }
        };
        (score >= SURE).then_some(Case { title, sample, mark, note: Some(note) })
    }
}
