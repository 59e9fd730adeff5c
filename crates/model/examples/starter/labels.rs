//! The starter's labels.

use longarc_text::{EntityLabel, LabelId, Level, RelationLabel, Schema};

pub const ENTITIES: [&str; 7] = ["Material", "Form", "Property", "Value", "Technique", "Process", "Equipment"];

/// Each with the labels of its heads, and that of its tail.
const RELATIONS: [(&str, &[&str], &str); 10] = [
    ("has_form", &["Material"], "Form"),
    ("has_property", &["Material"], "Property"),
    ("has_value", &["Property"], "Value"),
    ("reaches", &["Material"], "Value"),
    ("measured_by", &["Property"], "Technique"),
    ("under", &["Value", "Process"], "Value"),
    ("acts_on", &["Process"], "Material"),
    ("produces", &["Process"], "Material"),
    ("raises", &["Material", "Process"], "Property"),
    ("lowers", &["Material", "Process"], "Property"),
];

pub const CLAIMS: [&str; 2] = ["raises", "lowers"];

pub fn schema() -> Schema {
    let entity = |name: &str| EntityLabel {
        id: name.into(),
        name: name.into(),
        groups: name != "Value",
        custom: Default::default(),
    };
    let relation = |(name, heads, tail): (&str, &[&str], &str)| RelationLabel {
        id: name.into(),
        name: name.into(),
        joins: heads.iter().map(|&head| (LabelId::from(head), tail.into())).collect(),
        level: if CLAIMS.contains(&name) { Level::Entity } else { Level::Mention },
        custom: Default::default(),
    };
    Schema { entities: ENTITIES.map(entity).into(), relations: RELATIONS.map(relation).into(), ..Schema::default() }
}
