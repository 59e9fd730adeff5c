//! What stands behind a mark.

use longarc_text::{Mark, Relation};

use super::Sheet;
use crate::wire::Background;

impl Sheet {
    /// Without the stances, which only the log knows. The model's labels are given as the project's.
    pub fn background(&self, mark: &Mark) -> Background {
        let arc = match mark {
            Mark::Mention(mention) => {
                return Background {
                    entity: self.grouping(|label| *label == mention.label).fellows(mention),
                    ..Background::default()
                };
            }
            Mark::Relation(arc) => arc,
        };
        let Some(reason) = self.suggestion_behind(mark).and_then(|(suggested, _)| self.reasons.get(suggested)) else {
            return Background::default();
        };
        let runner_up = reason.runner_up.as_ref().and_then(|other| {
            let rival = self.schema.current_relation(&Relation { label: other.mark.clone(), ..arc.clone() });
            (rival.label != arc.label && self.allows(&rival)).then_some((rival.label, other.score?))
        });
        let pairs = reason.pairs.iter().filter_map(|it| Some((self.schema.current_relation(&it.mark), it.score?)));
        Background { runner_up, other_pairs: pairs.collect(), ..Background::default() }
    }
}
