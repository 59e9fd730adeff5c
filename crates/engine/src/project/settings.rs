//! The schema and the adopted model, from and to the log.

use std::collections::BTreeMap;

use longarc_store::log::{State, Subject, Value};
use longarc_text::{ContentHash, Schema};

/// Where live values conflict the first stands, so that everyone sees the same.
pub fn read(settings: State) -> (Schema, Option<ContentHash>) {
    let mut values: Vec<Value> = settings.into_values().filter_map(|live| live.into_iter().next()).collect();
    values.sort();
    let (mut schema, mut model) = (Schema::default(), None);
    for value in values {
        match value {
            Value::EntityLabel { label, .. } => schema.entities.push(label),
            Value::RelationLabel { label, .. } => schema.relations.push(label),
            Value::Model(hash) => model = Some(hash),
            _ => {}
        }
    }
    (schema, model)
}

/// What the log must be told for `old` to grow into `new`.
pub fn label_changes(old: &Schema, new: &Schema) -> BTreeMap<Subject, Option<Value>> {
    let entities = new.entities.iter().cloned().enumerate().filter(|(_, label)| !old.entities.contains(label));
    let entities = entities.map(|(position, label)| {
        (Subject::EntityLabel(label.id.clone()), Some(Value::EntityLabel { position, label }))
    });
    let relations = new.relations.iter().cloned().enumerate().filter(|(_, label)| !old.relations.contains(label));
    let relations = relations.map(|(position, label)| {
        (Subject::RelationLabel(label.id.clone()), Some(Value::RelationLabel { position, label }))
    });
    entities.chain(relations).collect()
}
