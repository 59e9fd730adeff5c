use longarc_engine::wire::{Edit, Settle, Status};
use serde_json::json;

use crate::{Lab, TEXT, add, having, mention};

#[tokio::test]
async fn each_bad_file_gets_its_cause_and_the_rest_are_imported() {
    let lab = Lab::offline().await;
    let named = [lab.file("empty.txt", ""), lab.file("photo.png", "x"), lab.folder.path().join("gone.txt")];
    for (name, content) in
        [("a.txt", TEXT), ("b.jsonl", "{"), ("c/again.TXT", TEXT), ("notes.xyz", "x"), (".d.txt", "x")]
    {
        lab.file(&format!("papers/{name}"), content);
    }
    let results = lab.engine.import(named.into_iter().chain([lab.folder.path().join("papers")]).collect()).await;

    let [empty, photo, gone, good, cut, again, folder] = results.unwrap().try_into().unwrap();
    let failures = [(empty, "empty.txt", "empty"), (photo, "photo.png", "kind"), (gone, "gone.txt", "os error")];
    for (result, name, cause) in failures.into_iter().chain([(cut, "b.jsonl", "line 1")]) {
        assert!(result.file.ends_with(name) && result.error.as_ref().unwrap().contains(cause), "{result:?}");
    }
    assert_eq!((again.added, again.duplicates), (vec![], good.added));
    assert!(folder.warnings[0].ends_with(": notes.xyz"));
    assert_eq!(lab.engine.papers().await.unwrap().len(), 1);
}

#[tokio::test]
async fn the_sample_is_a_whole_paper() {
    let lab = Lab::offline().await;
    let added = lab.engine.import_sample().await.unwrap().added;
    assert!(lab.engine.papers().await.unwrap()[0].words > 3000);
    assert_eq!(lab.engine.import_sample().await.unwrap().duplicates, added);
}

#[tokio::test]
async fn a_corpus_becomes_decisions_in_one_step_and_only_once() {
    let lab = Lab::offline().await;
    let starter = lab.engine.overview().await.unwrap().schema;
    let line = json!({
        "id": "p1", "text": "YSZ was fired. It cracked.", "annotated": [[0, 14]], "meta": {"fold": 2},
        "entities": [{"id": "e1", "start": 0, "end": 3, "label": "Material"}, {"id": "e2", "start": 8, "end": 13, "label": "Step"}],
        "relations": [{"head": "e2", "tail": "e1", "label": "acts_on"}],
    });
    lab.import("corpus.jsonl", &line.to_string()).await;
    assert_eq!(lab.import("corpus.jsonl", &line.to_string()).await.duplicates.len(), 1);

    let [exported] = lab.exported(false).await.try_into().unwrap();
    for field in ["id", "text", "annotated", "meta", "entities", "relations"] {
        assert_eq!(exported[field], line[field], "{field}");
    }
    assert_eq!(exported["annotated_for"]["Value"], json!([]), "a label that the file never uses stays unknown");

    lab.engine.undo().await.unwrap().unwrap();
    assert_eq!(lab.engine.papers().await.unwrap(), []);
    assert_eq!(lab.engine.overview().await.unwrap().schema, starter);
    assert_eq!(lab.engine.undo().await.unwrap(), None);
}

#[tokio::test]
async fn an_export_imports_as_it_was() {
    let (lab, other) = (Lab::offline().await, Lab::offline().await);
    let id = lab.paper(TEXT).await;
    let passage = lab.engine.open_paper(&id).await.unwrap().blocks[0].span;
    let reject = Edit::Reject { mark: mention(TEXT, "had", "Form") };
    let finish = Edit::Finish { passage, suggestions: Settle::Accept };
    for edit in [add("TiO2", "Material"), add("Zirconia", "Material"), add("had", "Form"), reject, finish] {
        lab.engine.edit(&id, edit).await.unwrap();
    }
    let exported = lab.exported(false).await;
    other.import("from a colleague.jsonl", &exported[0].to_string()).await;
    assert_eq!(other.exported(false).await, exported);
    assert_eq!(other.engine.open_paper(&id).await.unwrap().finished, [passage]);
}

#[tokio::test]
async fn scored_marks_become_neither_decisions_nor_denials() {
    let lab = Lab::offline().await;
    let line = json!({"text": "YSZ and TiO2.", "entities": [
        {"start": 0, "end": 3, "label": "Material"}, {"start": 8, "end": 12, "label": "Material", "score": 0.7},
    ]});
    let id = lab.import("guesses.jsonl", &line.to_string()).await.added.remove(0);
    assert_eq!(having(&lab.engine.open_paper(&id).await.unwrap(), Status::Suggested).len(), 1);
    let [exported] = lab.exported(false).await.try_into().unwrap();
    assert_eq!((exported["entities"].as_array().unwrap().len(), &exported["annotated"]), (1, &json!([])));
}

#[tokio::test]
async fn a_file_that_contradicts_a_decision_makes_a_conflict() {
    let lab = Lab::offline().await;
    let (id, film) = (lab.paper(TEXT).await, mention(TEXT, "film", "Form"));
    lab.engine.edit(&id, Edit::Add { mark: film.clone() }).await.unwrap();
    lab.import("theirs.jsonl", &json!({"text": TEXT, "rejected": [film]}).to_string()).await;
    assert_eq!(having(&lab.engine.open_paper(&id).await.unwrap(), Status::Conflict), [film]);
}
