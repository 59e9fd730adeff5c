//! The shipped weights keep the accuracy that the manual states, in whole points.

use std::{fs, path::Path, sync::LazyLock};

use longarc_model::{DEFAULT_ENCODER, Device, Encoder, Hub, Model};
use longarc_text::{Document, Marks, Mention, Scores};

use crate::fixtures::{PARSER, go_on};

fn shared(file: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(file);
    fs::read_to_string(&path).inspect_err(|_| println!("skipped: {} is not there", path.display())).ok()
}

fn suggestions(document: &Document) -> Marks {
    static SHIPPED: LazyLock<(Encoder, Model)> = LazyLock::new(|| {
        let folder = Hub::from_env().fetch(DEFAULT_ENCODER, &go_on).unwrap();
        let starter = Model::from_bytes(include_bytes!("../../../../assets/starter.safetensors"), &Device::Cpu);
        (Encoder::load(DEFAULT_ENCODER, &folder, &Device::Cpu).unwrap(), starter.unwrap())
    });
    SHIPPED.1.predict(&SHIPPED.0, document, &PARSER.parse(document).unwrap()).unwrap()
}

/// The starter's relations of one label in a text, as `head > tail`.
fn links(text: &str, label: &str) -> Vec<String> {
    let document = Document::paragraph(text);
    let (marks, words) = (suggestions(&document), |end: &Mention| document.text().slice(end.span));
    let relations = marks.relations().filter(|it| it.label.as_str() == label);
    relations.map(|it| format!("{} > {}", words(&it.head), words(&it.tail))).collect()
}

#[test]
fn the_starter_gives_each_material_in_a_list_its_own_value() {
    let text = "The hardness of CuNi30 and CuZn37 came to 95 HV and 120 HV, respectively.";
    assert_eq!(links(text, "reaches"), ["CuNi30 > 95 HV", "CuZn37 > 120 HV"]);
}

#[test]
fn the_starter_knows_a_heat_treatment_and_what_it_does() {
    let text = "Solution annealing at 540 °C lowered the hardness of the extrusions.";
    assert_eq!(links(text, "under"), ["Solution annealing > 540 °C"]);
    assert_eq!(links(text, "lowers"), ["Solution annealing > hardness"]);
    assert_eq!([links(text, "raises"), links(text, "acts_on")].concat(), [""; 0]);
}

#[test]
fn the_parser_attaches_and_labels_at_least_82_percent() {
    let Some(treebank) = shared("treebanks/craft/test.conllu") else { return };
    let score = PARSER.score(&longarc_formats::conllu::read(&treebank).unwrap()).unwrap();
    assert!(score.labelled().unwrap() >= 0.82, "{score:?}");
}

#[test]
fn the_starter_reaches_74_for_entities_and_35_for_relations() {
    let Some(corpus) = shared("corpora/mulms-facts/test.jsonl") else { return };
    let mut scores = Scores::default();
    for mut gold in longarc_formats::read(Path::new("test.jsonl"), corpus.as_bytes()).unwrap().documents {
        for unsought in ["Process", "Equipment", "under", "acts_on", "produces", "raises", "lowers"] {
            gold.coverage.narrow(unsought.into(), Vec::new());
        }
        scores.add(&gold, &suggestions(&gold.document));
    }
    assert!(scores.all_entities().f1().unwrap() >= 0.74, "{scores:?}");
    assert!(scores.all_relations().f1().unwrap() >= 0.35, "{scores:?}");
}
