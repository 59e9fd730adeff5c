//! The schemas to start from. Their labels have the starter's ids, or absorb them, and so are suggested at once.

use longarc_text::{Custom, EntityLabel, Level, RelationLabel, Schema};

use crate::wire::Template;

const GUIDELINES: &[(&str, &str)] = &[
    ("Material", "A substance, by name or formula: YSZ, 42CrMo4 steel, TiO2."),
    ("Form", "The shape that a material is in: film, powder, coating, nanowires."),
    ("Property", "What can be measured or observed: hardness, band gap, grain size."),
    ("Value", "A number with its unit, or a range or bound: 12 GPa, 800–900 °C."),
    ("Technique", "A way to measure or calculate: XRD, nanoindentation, DFT."),
    ("Process", "A step in making or treating a material: annealed, ball milling."),
    ("Equipment", "An instrument or a vessel: tube furnace, autoclave."),
    ("has_form", "The material is in this form."),
    ("has_property", "The text speaks of this property of this material."),
    ("has_value", "The property has this value."),
    ("reaches", "This value belongs to this material, and not to another in the sentence."),
    ("measured_by", "The property was found with this technique."),
    ("under", "The value was measured, or the process run, under this condition."),
    ("acts_on", "The process is applied to this material."),
    ("produces", "The process gives this material."),
    ("raises", "The text claims that the material or process increases the property."),
    ("lowers", "The text claims that the material or process decreases the property."),
];

pub fn schema(template: Template, starter: &Schema) -> Schema {
    match template {
        Template::Starter => with_guidelines(starter),
        Template::ComponentProcessPerformance => component_process_performance(),
        Template::Empty => Schema::default(),
    }
}

/// The starter's labels, each with a sentence on what it is for.
pub fn with_guidelines(starter: &Schema) -> Schema {
    let mut schema = starter.clone();
    let entities = schema.entities.iter_mut().map(|label| (&label.id, &mut label.custom));
    for (id, custom) in entities.chain(schema.relations.iter_mut().map(|label| (&label.id, &mut label.custom))) {
        if let Some((_, guideline)) = GUIDELINES.iter().find(|(known, _)| *known == id.as_str()) {
            custom.guideline = (*guideline).into();
        }
    }
    schema
}

/// The schema of LDFAM's own study of materials.
fn component_process_performance() -> Schema {
    let entity = |id: &str, name: &str, guideline: &str| EntityLabel {
        id: id.into(),
        name: name.into(),
        groups: true,
        custom: Custom { guideline: guideline.into(), ..Custom::default() },
    };
    let relation = |id: &str, head: &str, name: &str| RelationLabel {
        id: id.into(),
        name: format!("{name} → Performance"),
        joins: vec![(head.into(), "Property".into())],
        level: Level::Entity,
        custom: Custom {
            guideline: format!("The {} has, raises or lowers this performance.", name.to_lowercase()),
            absorbs: vec!["raises".into(), "lowers".into()],
            ..Custom::default()
        },
    };
    Schema {
        entities: vec![
            entity("Material", "Component", "A material, or an element or phase in it: Mg, YSZ, martensite."),
            entity("Process", "Process", "A step in making or treating a material: annealed, ball milling."),
            entity("Property", "Performance", "A property that is sought or measured: hardness, corrosion resistance."),
        ],
        relations: vec![
            relation("has_property", "Material", "Component"),
            relation("process_performance", "Process", "Process"),
        ],
        ..Schema::default()
    }
}
