//! How far the unchecked rows can be trusted, from a random sample of them that the user judges.

use longarc_text::{ContentHash, wilson};
use serde::Serialize;
use ts_rs::TS;

use super::{FactRow, Table};
use crate::Standing;

#[derive(Debug, Serialize, TS)]
pub struct SpotCheck {
    pub judged: usize,
    pub wrong: usize,
    /// Wilson's 95% interval for the share of wrong rows.
    pub interval: Option<[f64; 2]>,
    /// The next unchecked value, in an order that has nothing to do with its content.
    pub next: Option<FactRow>,
}

impl Table {
    /// Only judgements of this model's rows count. Without one, it is the starter.
    pub fn spot_check(&self, model: Option<&ContentHash>) -> SpotCheck {
        let verdicts = self.papers.iter().flat_map(|(paper, _)| &paper.judged).filter(|(of, _)| of.as_ref() == model);
        let (judged, wrong) = (verdicts.clone().count(), verdicts.filter(|(_, is_right)| !is_right).count());
        let open = self.lines().filter(|line| {
            !line.row.best.is_relation
                && matches!(line.row.best.standing, Standing::Suggested | Standing::PartlyChecked)
        });
        let next = open.min_by_key(|line| line.row.best.lot);
        SpotCheck { judged, wrong, interval: wilson(wrong, judged), next: next.map(|line| self.row(line, None)) }
    }
}
