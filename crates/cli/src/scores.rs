//! An evaluation, for people and for programs.

use longarc_engine::{Counts, DISTANCE_BANDS, Evaluation};
use serde_json::{Map, Value, json};

struct Section<'a> {
    heading: &'a str,
    rows: Vec<(&'a str, Counts)>,
    totals: Vec<(&'a str, Counts)>,
}

fn sections(Evaluation { scores, whole_facts, .. }: &Evaluation) -> [Section<'_>; 3] {
    let [entities, relations] = [&scores.entities, &scores.relations]
        .map(|by_label| by_label.iter().map(|(label, counts)| (label.as_str(), *counts)).collect());
    let distances = DISTANCE_BANDS.into_iter().zip(scores.by_distance).collect();
    [
        Section { heading: "Entities", rows: entities, totals: vec![("all", scores.all_entities())] },
        Section {
            heading: "Relations",
            rows: relations,
            totals: vec![("all", scores.all_relations()), ("whole facts", *whole_facts)],
        },
        Section {
            heading: "Words apart",
            rows: distances,
            totals: vec![("20+", scores.long_relations()), ("across sentences", scores.across_sentences)],
        },
    ]
}

pub fn table(evaluation: &Evaluation) -> String {
    let sections = sections(evaluation);
    let names = sections
        .iter()
        .flat_map(|section| section.rows.iter().chain(&section.totals).map(|row| row.0).chain([section.heading]));
    let width = names.map(|name| name.chars().count()).fold(0, usize::max);
    let line =
        |name: &str, cells: [String; 7]| format!("{name:width$}{}\n", cells.map(|cell| format!("{cell:>11}")).concat());
    let percent = |share: Option<f64>| share.map_or("–".into(), |share| format!("{:.1}", 100.0 * share));

    let mut table = String::new();
    for Section { heading, rows, totals } in sections {
        table += &line(heading, ["precision", "recall", "F1", "95%", "gold", "predicted", "right"].map(String::from));
        for (name, counts) in rows.into_iter().chain(totals) {
            let [precision, recall, f1] = [counts.precision(), counts.recall(), counts.f1()].map(percent);
            let [gold, predicted, right] =
                [counts.gold(), predicted(counts), counts.hits].map(|count| count.to_string());
            let interval = counts.interval().map_or("–".into(), |ends| ends.map(|end| percent(Some(end))).join("–"));
            table += &line(name, [precision, recall, f1, interval, gold, predicted, right]);
        }
        table += "\n";
    }
    let errors = [&evaluation.scores.entity_calibration, &evaluation.scores.relation_calibration];
    let [entities, relations] = errors.map(|it| it.error().map_or("–".into(), |error| format!("{error:.3}")));
    table += &format!("Calibration error: {entities} for entities, {relations} for relations.\n");
    let Evaluation { sentences_kept: kept, sentences_left_out: left_out, .. } = evaluation;
    format!("{table}{left_out} of {} sentences were left out because the model trained on them.", kept + left_out)
}

pub fn json(evaluation: &Evaluation) -> Value {
    let [entities, relations, distances] = sections(evaluation);
    let scores = &evaluation.scores;
    let by_name = |section: &Section| -> Map<String, Value> {
        section.rows.iter().map(|(name, counts)| (name.to_string(), scored(*counts))).collect()
    };
    let [mut all_entities, mut all_relations] = [scores.all_entities(), scores.all_relations()].map(scored);
    all_entities["by_label"] = by_name(&entities).into();
    all_relations["by_label"] = by_name(&relations).into();
    all_relations["by_distance"] = by_name(&distances).into();
    all_relations["at_20_or_more_words"] = scored(scores.long_relations());
    all_relations["across_sentences"] = scored(scores.across_sentences);
    all_entities["calibration_error"] = scores.entity_calibration.error().into();
    all_relations["calibration_error"] = scores.relation_calibration.error().into();
    json!({
        "entities": all_entities,
        "relations": all_relations,
        "whole_facts": scored(evaluation.whole_facts),
        "sentences": { "kept": evaluation.sentences_kept, "left_out": evaluation.sentences_left_out },
    })
}

fn scored(counts: Counts) -> Value {
    json!({
        "precision": counts.precision(),
        "recall": counts.recall(),
        "f1": counts.f1(),
        "interval": counts.interval(),
        "gold": counts.gold(),
        "predicted": predicted(counts),
        "right": counts.hits,
    })
}

fn predicted(counts: Counts) -> usize {
    counts.hits + counts.false_alarms
}
