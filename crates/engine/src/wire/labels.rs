//! Changes to a project's labels.

use longarc_text::{EntityLabel, LabelId, RelationLabel};
use serde::Deserialize;
use ts_rs::TS;

/// One undo step.
#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SchemaEdit {
    /// A retired label of that name comes back instead.
    AddEntity {
        name: String,
    },
    AddRelation {
        name: String,
    },
    /// Replaces the label with the same id. A key that another label has is swapped with it.
    SetEntity {
        label: EntityLabel,
    },
    SetRelation {
        label: RelationLabel,
    },
    /// Retires a label, and counts its decisions and suggestions as another's.
    Merge {
        label: LabelId,
        into: LabelId,
    },
    Retire {
        label: LabelId,
    },
    /// Brings back a retired or merged label, with its decisions.
    Restore {
        label: LabelId,
    },
    /// Retires the labels that the template lacks.
    UseTemplate {
        template: Template,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Template {
    Starter,
    ComponentProcessPerformance,
    Empty,
}
