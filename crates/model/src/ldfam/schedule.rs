//! How long and how fast each part of the network trains.

use longarc_text::{Annotated, LabelId};

use super::{Model, Training};
use crate::{encoder::ADAPTERS, fit::Schedule};

/// More new labels than this are another schema, for which the shared layers must change.
const FEW_LABELS: usize = 2;

/// Adam takes full steps on the slightest gradient, so whatever has nothing to learn would only drift at a higher rate.
const IDLE_RATE: f32 = 1e-4;

/// Each row of these is seldom used, and has far to go.
const TABLES: [(&str, f32); 4] = [("dependencies", 3.), ("pair.features", 3.), ("pair.order", 3.), ("tags", 3.)];

pub struct Plan {
    pub schedule: Schedule,
    /// For deep training: when the adapters start to learn, and the share of words that is hidden from the encoder.
    pub first_epoch: usize,
    pub hidden_words: f32,
    pub relation_weight: f64,
}

impl Training<'_> {
    /// For so many taught words.
    pub(super) fn plan(&self, words: usize) -> Plan {
        let schedule = self.schedule(words);
        Plan { first_epoch: schedule.epochs / 5, hidden_words: 0.4 * schedule.dropout, relation_weight: 1., schedule }
    }

    /// For a model that has settled: less noise, and more weight on relations.
    pub(super) fn later_plan(&self, words: usize) -> Plan {
        let hastened = TABLES.into_iter().chain([(ADAPTERS, 1.5)]).collect();
        let schedule = Schedule { rate: 1e-3, hastened, dropout: 0.25, ..self.schedule(words) };
        Plan { schedule, first_epoch: 0, hidden_words: 0.08, relation_weight: 2. }
    }

    fn schedule(&self, words: usize) -> Schedule {
        let epochs = |wanted: f32, most: f32| self.epochs.unwrap_or(wanted.clamp(3., most).round() as usize).max(1);
        let (seed, root) = (self.seed, (words as f32).sqrt());
        let Some(base) = self.base else {
            return Schedule {
                epochs: epochs(5500. / root, 60.),
                rate: 2e-3,
                hastened: TABLES.into(),
                dropout: 0.35,
                seed,
            };
        };
        let Novelty { added, adds_relations, teaches_entities, teaches_relations } = self.novelty(base);
        // The shared layers hold all that the base knows, so they move no more than the new labels need.
        let (epochs, rate, dropout) = match added {
            0 => (epochs(500. / root, 30.), 2e-4, 0.1),
            _ if added > FEW_LABELS => (epochs(120_000. / words as f32, 40.), 2e-3, 0.25),
            _ if adds_relations => (epochs(1000. / root, 60.), 1e-3, 0.1),
            _ => (epochs(800. / root, 60.), if teaches_entities || teaches_relations { 2e-4 } else { IDLE_RATE }, 0.1),
        };
        // What belongs to one label or one phrase must get there in the few steps that there are.
        let own_rates = [
            ("tagger.output", if teaches_entities || added > FEW_LABELS { 4e-3 } else { 1e-3 }),
            ("tagger.added", if (1..=FEW_LABELS).contains(&added) { 0.01 } else { 4e-3 }),
            ("pair.output", if teaches_relations { 4e-3 } else { rate }),
            ("transitions", if added > 0 { 2e-3 } else { rate }),
            ("phrases", 0.6),
            (ADAPTERS, 5e-4),
        ];
        let tables = TABLES.into_iter().filter(|_| teaches_relations);
        let hastened = own_rates.into_iter().map(|(name, own)| (name, own / rate)).chain(tables).collect();
        Schedule { epochs, rate, hastened, dropout, seed }
    }

    fn novelty(&self, base: &Model) -> Novelty {
        let is_taught = |label: &LabelId| self.examples.iter().any(|example| teaches(example, label));
        let added: Vec<_> = self.schema.ids().filter(|id| !base.schema().has(id) && is_taught(id)).collect();
        Novelty {
            added: added.len(),
            adds_relations: added.iter().any(|id| self.schema.relation(id).is_some()),
            teaches_entities: base.schema().entities.iter().any(|label| is_taught(&label.id)),
            teaches_relations: self.schema.relations.iter().any(|label| is_taught(&label.id)),
        }
    }
}

/// What the examples have to teach a base.
struct Novelty {
    /// The number of labels that it lacks.
    added: usize,
    adds_relations: bool,
    /// Any entity label that it has.
    teaches_entities: bool,
    teaches_relations: bool,
}

fn teaches(Annotated { marks, rejected, coverage, .. }: &Annotated, label: &LabelId) -> bool {
    coverage.includes(label)
        || marks.mentions().any(|it| it.label == *label)
        || marks.relations().any(|it| it.label == *label)
        || rejected.iter().any(|it| it.label() == label)
}
