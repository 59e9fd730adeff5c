use serde_json::Value;

use crate::{Shell, TAUGHT, TEXT, corpus, lines};

#[test]
fn import_retrain_and_export() {
    let paper = "Pure nickel was shipped from Oslo in a barrel.";
    let shell = Shell::with(&[("corpus.jsonl", &corpus(&TAUGHT)), ("paper.txt", paper)]);
    shell.succeed("import p.longarc corpus.jsonl paper.txt");
    let decisions = shell.succeed("export p.longarc --to jsonl");
    assert_eq!(lines(&decisions).len(), TAUGHT.len() + 1);
    assert!(!decisions.contains("score"));

    shell.succeed("retrain p.longarc");
    assert_eq!(shell.succeed("export p.longarc"), decisions);
    let suggested = lines(&shell.succeed("export p.longarc --suggestions")).pop().unwrap();
    for label in ["Cargo", "City"] {
        let is_suggested = |entity: &Value| entity["label"] == label && entity["score"].is_number();
        assert!(suggested["entities"].as_array().unwrap().iter().any(is_suggested), "{suggested}");
    }
    assert!(shell.succeed("export p.longarc --to conllu").contains("B-Cargo"));
    assert_eq!(shell.names(), ["corpus.jsonl", "p.longarc", "paper.txt"]);
}

#[test]
fn import_goes_on_past_a_bad_file_and_notices_a_paper_it_has() {
    let shell = Shell::with(&[("empty.txt", ""), ("a.txt", TEXT)]);
    shell.fail("import p.longarc empty.txt a.txt", "empty.txt: the file is empty");
    assert!(shell.run("import p.longarc a.txt").stderr.contains("already in the project"));
    assert_eq!(lines(&shell.succeed("export p.longarc")).len(), 1);
    shell.fail("retrain p.longarc", "nothing to learn from");
}

#[test]
fn a_mistyped_project_harms_and_creates_nothing() {
    let shell = Shell::with(&[("a.txt", TEXT), ("b.txt", TEXT), ("empty.txt", "")]);
    shell.fail("import a.txt b.txt", "a.txt: it is not a Longarc project");
    shell.fail("import empty.txt b.txt", "must end in .longarc");
    shell.fail("import new b.txt", "must end in .longarc");
    shell.fail("export gone.longarc", "no such project");
    shell.fail("retrain gone.longarc", "no such project");
    assert_eq!(shell.names(), ["a.txt", "b.txt", "empty.txt"]);
    assert_eq!([shell.read("a.txt"), shell.read("empty.txt")], [TEXT.as_bytes(), b""]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_list_that_cannot_be_written_is_a_failure() {
    let shell = Shell::with(&[("a.txt", TEXT)]);
    shell.succeed("import p.longarc a.txt");
    let ran = shell.command("model p.longarc").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert!(!ran.status.success() && String::from_utf8_lossy(&ran.stderr).contains("standard output: No space"));
}
