use serde_json::json;

use crate::{Shell, TEXT, UNSEEN, corpus, lines};

#[test]
fn extract_scores_its_own_marks_and_ignores_a_files_labels() {
    let labelled = json!({"id": "b", "text": TEXT, "entities": [{"start": 0, "end": 3, "label": "Article"}]});
    let shell = Shell::with(&[("papers/a.txt", TEXT), ("papers/b.jsonl", &labelled.to_string())]);
    let [paper, line] = lines(&shell.succeed("extract papers --threads 1 --device cpu")).try_into().unwrap();
    assert_eq!((&paper["id"], &line["id"], &line["annotated"]), (&json!("a"), &json!("b"), &json!([])));
    assert_eq!(line["entities"], paper["entities"]);
    for marks in ["entities", "relations"].map(|field| paper[field].as_array().unwrap()) {
        assert!(!marks.is_empty() && marks.iter().all(|mark| (0.0..=1.0).contains(&mark["score"].as_f64().unwrap())));
    }
}

#[test]
fn convert_keeps_the_marks_and_adds_trees_for_conllu() {
    let source = corpus(&UNSEEN);
    let shell = Shell::with(&[("a.jsonl", &source)]);
    let converted = lines(&shell.succeed("convert a.jsonl --to jsonl -o -"));
    assert_eq!(converted.len(), UNSEEN.len());
    for (converted, line) in converted.iter().zip(lines(&source)) {
        assert_eq!((&converted["entities"], &converted["relations"]), (&line["entities"], &line["relations"]));
    }
    shell.succeed("convert a.jsonl -o a.conllu");
    let conllu = String::from_utf8(shell.read("a.conllu")).unwrap();
    assert_eq!(conllu.lines().filter(|row| row.split('\t').nth(6) == Some("0")).count(), UNSEEN.len());
    assert!(conllu.contains("B-Cargo"));
}

#[test]
fn a_bad_file_is_named_and_the_others_are_still_written() {
    let shell = Shell::with(&[("empty.txt", ""), ("good.txt", TEXT), ("photo.png", "x")]);
    let ran = shell.run("convert empty.txt gone.txt good.txt photo.png");
    assert_eq!((ran.is_success, lines(&ran.stdout).len()), (false, 1));
    for message in ["empty.txt: the file is empty", "gone.txt: ", "photo.png: Longarc does not read"] {
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
    }
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let source = corpus(&UNSEEN);
    let shell = Shell::with(&[("a.jsonl", &source), ("out.jsonl", "earlier"), ("empty.txt", ""), ("bad.model", "x")]);
    let before = shell.names();
    shell.fail("convert a.jsonl -o ./a.jsonl", "also an input");
    shell.fail("train a.jsonl -o a.jsonl", "also an input");
    shell.fail("extract a.jsonl --model bad.model -o bad.model", "also an input");
    shell.fail("convert empty.txt -o out.jsonl", "empty.txt");
    shell.fail("extract a.jsonl --model bad.model -o out.jsonl", "bad.model: ");
    shell.fail("extract a.jsonl --encoder . -o new.jsonl", "encoder");
    shell.fail("convert a.jsonl -o nowhere/out.jsonl", "nowhere/out.jsonl: ");
    assert_eq!(shell.names(), before);
    assert_eq!([shell.read("a.jsonl"), shell.read("out.jsonl")], [source.as_bytes(), b"earlier"]);
}

#[test]
#[cfg(not(feature = "cuda"))]
fn without_the_gpu_that_was_asked_for_the_work_goes_on_and_says_why() {
    let ran = Shell::with(&[("a.txt", TEXT)]).run("extract a.txt --device cuda");
    assert_eq!((ran.is_success, lines(&ran.stdout).len()), (true, 1));
    assert_eq!(ran.stderr.matches("on the processor, because this build of Longarc has no CUDA").count(), 1);
}

#[test]
fn many_short_documents_come_out_in_order() {
    let line = |number: usize| format!("{}\n", json!({"id": number, "text": TEXT.repeat(1 + number % 7)}));
    let shell = Shell::with(&[("a.jsonl", &(0..70).map(line).collect::<String>())]);
    let ids = lines(&shell.succeed("extract a.jsonl")).into_iter().map(|line| line["id"].clone());
    assert!(ids.eq((0..70).map(|number| json!(number.to_string()))));
}
