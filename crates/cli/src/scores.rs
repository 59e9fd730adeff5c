//! An evaluation, for people and for programs.

use longarc_engine::{Counts, DISTANCE_BANDS, Evaluation};
use serde_json::{Map, Value, json};

struct Section<'a> {
    heading: &'a str,
    rows: Vec<(&'a str, Counts)>,
    all: Counts,
}

fn sections(Evaluation { scores, .. }: &Evaluation) -> [Section<'_>; 3] {
    let [entities, relations] = [&scores.entities, &scores.relations]
        .map(|by_label| by_label.iter().map(|(label, counts)| (label.as_str(), *counts)).collect());
    let distances = DISTANCE_BANDS.into_iter().zip(scores.by_distance).collect();
    [
        Section { heading: "Entities", rows: entities, all: scores.all_entities() },
        Section { heading: "Relations", rows: relations, all: scores.all_relations() },
        Section { heading: "Words apart", rows: distances, all: scores.all_relations() },
    ]
}

pub fn table(evaluation: &Evaluation) -> String {
    let sections = sections(evaluation);
    let names = sections.iter().flat_map(|section| section.rows.iter().map(|row| row.0).chain([section.heading]));
    let width = names.map(|name| name.chars().count()).fold(0, usize::max);
    let line =
        |name: &str, cells: [String; 6]| format!("{name:width$}{}\n", cells.map(|cell| format!("{cell:>11}")).concat());
    let percent = |share: Option<f64>| share.map_or("–".into(), |share| format!("{:.1}", 100.0 * share));

    let mut table = String::new();
    for Section { heading, rows, all } in sections {
        table += &line(heading, ["precision", "recall", "F1", "gold", "predicted", "right"].map(String::from));
        for (name, counts) in rows.into_iter().chain([("all", all)]) {
            let [precision, recall, f1] = [counts.precision(), counts.recall(), counts.f1()].map(percent);
            let [gold, predicted, right] =
                [counts.gold(), predicted(counts), counts.hits].map(|count| count.to_string());
            table += &line(name, [precision, recall, f1, gold, predicted, right]);
        }
        table += "\n";
    }
    let Evaluation { sentences_kept: kept, sentences_left_out: left_out, .. } = evaluation;
    format!("{table}{left_out} of {} sentences were left out because the model trained on them.", kept + left_out)
}

pub fn json(evaluation: &Evaluation) -> Value {
    let [entities, relations, distances] = sections(evaluation);
    let by_name = |section: &Section| -> Map<String, Value> {
        section.rows.iter().map(|(name, counts)| (name.to_string(), scored(*counts))).collect()
    };
    let [mut all_entities, mut all_relations] = [entities.all, relations.all].map(scored);
    all_entities["by_label"] = by_name(&entities).into();
    all_relations["by_label"] = by_name(&relations).into();
    all_relations["by_distance"] = by_name(&distances).into();
    json!({
        "entities": all_entities,
        "relations": all_relations,
        "sentences": { "kept": evaluation.sentences_kept, "left_out": evaluation.sentences_left_out },
    })
}

fn scored(counts: Counts) -> Value {
    json!({
        "precision": counts.precision(),
        "recall": counts.recall(),
        "f1": counts.f1(),
        "gold": counts.gold(),
        "predicted": predicted(counts),
        "right": counts.hits,
    })
}

fn predicted(counts: Counts) -> usize {
    counts.hits + counts.false_alarms
}
