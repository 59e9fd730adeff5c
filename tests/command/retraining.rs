use std::{process::Stdio, thread, time::Duration};

use serde_json::Value;

use crate::{Shell, TAUGHT, corpus, lines};

const PAPER: &str = "Pure nickel was shipped from Oslo in a barrel.";

#[test]
fn a_model_goes_to_a_colleague_with_its_labels() {
    let shell = Shell::with(&[("corpus.jsonl", &corpus(&TAUGHT)), ("paper.txt", PAPER)]);
    shell.succeed("import mine.longarc corpus.jsonl");
    shell.succeed("retrain mine.longarc");
    shell.succeed("model mine.longarc -o cargo.safetensors");
    shell.succeed("import theirs.longarc paper.txt");
    let suggests_cargo = || {
        let paper = lines(&shell.succeed("export theirs.longarc --suggestions")).remove(0);
        paper["entities"].as_array().unwrap().iter().any(|entity: &Value| entity["label"] == "Cargo")
    };
    assert!(shell.succeed("model theirs.longarc --load cargo.safetensors").contains("1 in use"));
    assert!(suggests_cargo());
    assert!(shell.succeed("model theirs.longarc --use 0").contains("0 in use"));
    assert!(!suggests_cargo());
    shell.fail("model theirs.longarc --use 2", "no version 2");
    shell.fail("model theirs.longarc --load paper.txt", "paper.txt: this is not a Longarc model");
}

#[test]
fn a_kill_at_any_moment_leaves_the_decisions_and_a_whole_model() {
    let shell = Shell::with(&[("corpus.jsonl", &corpus(&TAUGHT[..3])), ("paper.txt", PAPER)]);
    shell.succeed("import p.longarc corpus.jsonl paper.txt");
    let decisions = shell.succeed("export p.longarc");
    let mut patience = Duration::from_millis(20);
    loop {
        let mut retraining = shell.command("retrain p.longarc").stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(patience);
        retraining.kill().unwrap();
        let has_ended = retraining.wait().unwrap().success();
        assert_eq!(shell.succeed("export p.longarc"), decisions);
        let versions = shell.succeed("model p.longarc");
        if versions.contains("1 in use") {
            break;
        }
        assert!(!has_ended && versions.contains("0 in use") && !versions.contains("decisions:"), "{versions}");
        patience *= 3;
    }
    assert!(patience > Duration::from_millis(20));
    assert!(shell.succeed("export p.longarc --suggestions").contains("score"));
}

#[test]
fn deep_training_says_how_long_it_will_take() {
    let shell = Shell::with(&[("corpus.jsonl", &corpus(&TAUGHT[..1]))]);
    shell.succeed("import p.longarc corpus.jsonl");
    shell.fail("retrain p.longarc --resume", "no deep training to resume");
    let ran = shell.run("retrain p.longarc --deep");
    assert!(ran.is_success && ran.stderr.contains("This will take about"), "{}", ran.stderr);
    assert!(shell.succeed("model p.longarc").contains(", deep"));
}
