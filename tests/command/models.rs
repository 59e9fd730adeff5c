use serde_json::{Value, json};

use crate::{Shell, TAUGHT, TEXT, UNSEEN, corpus, lines};

#[test]
fn a_model_learns_new_labels_and_is_scored_only_on_what_it_never_saw() {
    let mixed = corpus(&TAUGHT[..2]) + &corpus(&UNSEEN);
    let shell = Shell::with(&[("train.jsonl", &corpus(&TAUGHT)), ("mixed.jsonl", &mixed)]);
    shell.succeed("train train.jsonl --from none -o m");

    let scores: Value = serde_json::from_str(&shell.succeed("evaluate mixed.jsonl --model m --json")).unwrap();
    assert_eq!(scores["sentences"], json!({"kept": 3, "left_out": 2}));
    assert_eq!(
        (&scores["entities"]["gold"], &scores["relations"]["by_distance"]["0-9"]["gold"]),
        (&json!(6), &json!(3))
    );
    assert!(scores["entities"]["by_label"]["City"]["f1"].as_f64().unwrap() > 0.7, "{scores}");
    assert!(shell.succeed("evaluate mixed.jsonl --model m").contains("2 of 5 sentences were left out"));
    shell.fail("evaluate train.jsonl --model m", "trained on these sentences");
}

#[test]
fn one_seed_gives_one_model() {
    let shell = Shell::with(&[("train.jsonl", &corpus(&TAUGHT)), ("dev.jsonl", &corpus(&UNSEEN))]);
    let [one, again, other] = [1, 1, 2].map(|seed| {
        shell.succeed(&format!("train train.jsonl --dev dev.jsonl --epochs 1 --from none --seed {seed} -o m"));
        shell.read("m")
    });
    assert!(one == again && one != other);
}

#[test]
fn a_label_that_a_file_never_uses_is_not_unlearned() {
    let unlabelled = json!({"text": TEXT, "entities": []}).to_string();
    let shell =
        Shell::with(&[("train.jsonl", &(corpus(&TAUGHT) + &format!("{unlabelled}\n").repeat(5))), ("a.txt", TEXT)]);
    shell.succeed("train train.jsonl -o m");
    let extracted = lines(&shell.succeed("extract a.txt --model m")).remove(0);
    assert!(extracted["entities"].as_array().unwrap().iter().any(|entity| entity["label"] == "Material"));
}

#[test]
fn files_without_marks_teach_and_prove_nothing() {
    let guessed = json!({"text": TEXT, "entities": [{"start": 4, "end": 8, "label": "Material", "score": 0.9}]});
    let shell = Shell::with(&[("a.txt", TEXT), ("guessed.jsonl", &guessed.to_string())]);
    for file in ["a.txt", "guessed.jsonl"] {
        shell.fail(&format!("train {file} -o m"), &format!("{file}: it has no marks"));
        shell.fail(&format!("evaluate {file}"), &format!("{file}: it has no marks"));
    }
}

#[test]
fn deep_training_takes_a_cased_encoder_that_pytorch_saved() {
    let shell = Shell::with(&[("train.jsonl", &corpus(&TAUGHT)), ("unseen.jsonl", &corpus(&UNSEEN))]);
    let encoder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../model/tests/encoders/cased");
    shell.succeed(&format!("train train.jsonl --from none --deep --encoder {} -o m", encoder.display()));
    let scores: Value = serde_json::from_str(&shell.succeed("evaluate unseen.jsonl --model m --json")).unwrap();
    assert!(scores["entities"]["f1"].as_f64().unwrap() > 0.7, "{scores}");
}
