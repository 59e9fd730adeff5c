//! MSPT and PcMSP, the two corpora of synthesis procedures.

use std::collections::HashMap;

use longarc_text::{Annotated, Mention, Span, Text};

use crate::source::{Entity, Line, Rewritten, without};

/// Both corpora count these as operations, though nothing happens to the material.
const NO_PROCESS: [&str; 16] = [
    "used",
    "using",
    "use",
    "purchased",
    "received",
    "employed",
    "supplied",
    "provided",
    "utilized",
    "carried out",
    "performed",
    "conducted",
    "denoted",
    "named",
    "labeled",
    "designated",
];

/// What one of their entities is among the starter's labels.
enum Meaning {
    Is(&'static str),
    /// It may be one of these to MuLMS, and so teaches nothing about them.
    Unsure(&'static [&'static str]),
    Nothing,
}

fn meaning(entity: &Entity, text: &Text) -> Meaning {
    let written = text.slice(entity.span());
    let is_quantity = written.contains(|it: char| it.is_ascii_digit()) || written == "room temperature";
    match entity.label.as_str() {
        "Operation" if NO_PROCESS.contains(&written.to_lowercase().as_str()) => Meaning::Nothing,
        "Operation" => Meaning::Is("Process"),
        "Meta" => Meaning::Unsure(&["Process"]),
        "Synthesis-Apparatus" | "Device" => Meaning::Is("Equipment"),
        "Characterization-Apparatus" => Meaning::Unsure(&["Equipment"]),
        "Material-Descriptor" | "Apparatus-Descriptor" | "Descriptor" | "Property-Misc" => {
            Meaning::Unsure(&["Material", "Process", "Equipment"])
        }
        label if label.contains("Material") => Meaning::Is("Material"),
        "Number"
        | "Value"
        | "Condition-Misc"
        | "Property-temperature"
        | "Property-time"
        | "Property-rate"
        | "Property-pressure"
            if is_quantity =>
        {
            Meaning::Is("Value")
        }
        "Brand" | "Reference" => Meaning::Nothing,
        _ => Meaning::Unsure(&["Value", "Material"]),
    }
}

pub fn recipe(source: &Annotated, line: &Line) -> Annotated {
    let (mut recipe, text) = (Rewritten::new(source), source.document.text());
    let (mut mentions, mut unsure) = (HashMap::<&str, Vec<Mention>>::new(), HashMap::<_, Vec<_>>::new());
    for entity in &line.entities {
        match meaning(entity, text) {
            Meaning::Is(label) => {
                // MSPT keeps a number and its unit apart, and hangs a condition on the unit.
                let units = line.relations.iter().filter(|link| link.head == entity.id && link.label == "Number_Of");
                let units: Vec<_> = units.filter_map(|link| line.entity(&link.tail)).collect();
                let follows = |unit: &Span| (0..=1).contains(&(unit.start as isize - entity.span().end as isize));
                let span = units
                    .iter()
                    .map(|unit| unit.span())
                    .find(follows)
                    .map_or(entity.span(), |unit| entity.span().join(unit));
                let mention = recipe.mark(span, label);
                for named in units.into_iter().chain([entity]) {
                    mentions.entry(&named.id).or_default().push(mention.clone());
                }
            }
            Meaning::Unsure(labels) => {
                labels.iter().for_each(|label| unsure.entry(*label).or_default().push(entity.span()))
            }
            Meaning::Nothing => {}
        }
    }
    for link in &line.relations {
        let is_target = line.entity(&link.head).is_some_and(|head| head.label == "Material-target");
        let (process, other, label) = match link.label.as_str() {
            "Condition_Of" | "Condition-of" => (&link.tail, &link.head, "under"),
            "Participant_Material" | "Recipe_Precursor" | "Solvent_Material" => (&link.head, &link.tail, "acts_on"),
            "Recipe_Target" => (&link.head, &link.tail, "produces"),
            "Participant-material" => (&link.tail, &link.head, if is_target { "produces" } else { "acts_on" }),
            _ => continue,
        };
        let [processes, others] = [process, other].map(|id| mentions.get(id.as_str()).map_or(&[][..], Vec::as_slice));
        for process in processes.iter().filter(|mention| mention.label.as_str() == "Process") {
            others.iter().for_each(|other| recipe.link(process, other, label));
        }
    }
    let annotated = source.coverage.annotated();
    recipe.teach(&["under", "acts_on", "produces"], annotated);
    for label in ["Material", "Value", "Process", "Equipment"] {
        recipe.teach(&[label], &without(annotated, unsure.get(label).map_or(&[], Vec::as_slice)));
    }
    recipe.finish()
}
