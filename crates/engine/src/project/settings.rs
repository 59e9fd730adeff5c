//! The schema and the adopted model, from and to the log.

use std::collections::BTreeMap;

use longarc_store::log::{State, Subject, Value};
use longarc_text::{ContentHash, Schema};

use crate::labels;

/// Where live values conflict the first stands, so that everyone sees the same.
pub fn read(settings: State) -> (Schema, Option<ContentHash>) {
    let mut values: Vec<Value> = settings.into_values().filter_map(|live| live.into_iter().next()).collect();
    values.sort();
    let (mut schema, mut model) = (Schema::default(), None);
    for value in values {
        match value {
            Value::EntityLabel { label, retired: false, .. } => schema.entities.push(label),
            Value::EntityLabel { label, .. } => schema.retired.entities.push(label),
            Value::RelationLabel { label, retired: false, .. } => schema.relations.push(label),
            Value::RelationLabel { label, .. } => schema.retired.relations.push(label),
            Value::Model(hash) => model = Some(hash),
            _ => {}
        }
    }
    (schema, model)
}

/// What the log must be told for `old` to become `new`. Labels that lack a key or a colour get one.
pub fn label_changes(old: &Schema, new: &Schema) -> BTreeMap<Subject, Option<Value>> {
    let before = said_of(old);
    let now = said_of(&labels::dressed(new.clone())).into_iter();
    now.filter(|(subject, value)| before.get(subject) != Some(value)).collect()
}

fn said_of(schema: &Schema) -> BTreeMap<Subject, Option<Value>> {
    let mut said = BTreeMap::new();
    let Schema { entities, relations, retired: out_of_use } = schema;
    for (entities, relations, retired) in
        [(entities, relations, false), (&out_of_use.entities, &out_of_use.relations, true)]
    {
        for (position, label) in entities.iter().cloned().enumerate() {
            said.insert(Subject::EntityLabel(label.id.clone()), Some(Value::EntityLabel { position, label, retired }));
        }
        for (position, label) in relations.iter().cloned().enumerate() {
            let subject = Subject::RelationLabel(label.id.clone());
            said.insert(subject, Some(Value::RelationLabel { position, label, retired }));
        }
    }
    said
}
