//! The shipped weights keep the accuracy that the manual states, in whole points.

use std::{fs, path::Path};

use longarc_model::{DEFAULT_ENCODER, Device, Encoder, Hub, Model};
use longarc_text::Scores;

use crate::fixtures::{PARSER, go_on};

fn shared(file: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data").join(file);
    fs::read_to_string(&path).inspect_err(|_| println!("skipped: {} is not there", path.display())).ok()
}

#[test]
fn the_parser_attaches_and_labels_at_least_82_percent() {
    let Some(treebank) = shared("treebanks/craft/test.conllu") else { return };
    let score = PARSER.score(&longarc_formats::conllu::read(&treebank).unwrap()).unwrap();
    assert!(score.labelled().unwrap() >= 0.82, "{score:?}");
}

#[test]
fn the_starter_reaches_72_for_entities_and_34_for_relations() {
    let Some(corpus) = shared("corpora/mulms-facts/test.jsonl") else { return };
    let folder = Hub::from_env().fetch(DEFAULT_ENCODER, &go_on).unwrap();
    let encoder = Encoder::load(DEFAULT_ENCODER, &folder, &Device::Cpu).unwrap();
    let starter = Model::from_bytes(include_bytes!("../../../../assets/starter.safetensors"), &Device::Cpu).unwrap();
    let mut scores = Scores::default();
    for mut gold in longarc_formats::read(Path::new("test.jsonl"), corpus.as_bytes()).unwrap().documents {
        for unsought in ["Process", "Equipment", "under", "acts_on", "produces", "raises", "lowers"] {
            gold.coverage.narrow(unsought.into(), Vec::new());
        }
        scores.add(&gold, &starter.predict(&encoder, &gold.document, &PARSER.parse(&gold.document).unwrap()).unwrap());
    }
    assert!(scores.all_entities().f1().unwrap() >= 0.72, "{scores:?}");
    assert!(scores.all_relations().f1().unwrap() >= 0.34, "{scores:?}");
}
