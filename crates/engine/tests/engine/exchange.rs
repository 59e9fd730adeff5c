use longarc_engine::wire::{Choices, Format, Status};
use serde_json::json;

use crate::{Lab, TEXT, add, having, mention};

impl Lab {
    /// Two brat files, of which only one uses `Num`.
    fn brat_folder(&self) -> std::path::PathBuf {
        self.file("brat/a.txt", "TiO2 reached 12 GPa.");
        self.file(
            "brat/a.ann",
            "T1\tMAT 0 4\tTiO2\nT2\tNum 13 19\t12 GPa\nT3\tVerb 5 12\treached\nR1\tReaches Arg1:T1 Arg2:T2\n",
        );
        self.file("brat/b.txt", "ZrO2 reached 9 GPa.");
        self.file("brat/b.ann", "T1\tMAT 0 4\tZrO2\n");
        self.file("brat/paper.txt", TEXT);
        self.file("brat/annotation.conf", "[entities]").parent().unwrap().into()
    }
}

#[tokio::test]
async fn labels_are_previewed_and_mapped_in_one_undo_step() {
    let lab = Lab::offline().await;
    let schema = lab.engine.overview().await.unwrap().schema;
    let begun = lab.engine.begin_import(vec![lab.brat_folder()]).await.unwrap();
    let preview = begun.preview.unwrap();
    assert_eq!((begun.files.len(), preview.texts, &preview.tools[..]), (1, 2, &["brat".to_owned()][..]));
    assert_eq!(
        (preview.entities[0].count, &preview.entities[0].examples[..]),
        (2, &["TiO2".to_owned(), "ZrO2".into()][..])
    );

    let entities = [("MAT", Some("material")), ("Num", Some("Value")), ("Verb", None)];
    let entities = entities.map(|(from, to)| (from.into(), to.map(Into::into))).into();
    let choices =
        Choices { finished: true, entities, relations: [("Reaches".into(), Some("has_value".into()))].into() };
    let results = lab.engine.finish_import(Some(choices.clone())).await.unwrap();
    assert!(results[0].warnings[0].ends_with("by your choice of labels: 1."));
    let exported = lab.exported(false).await;
    let labels =
        |kind: &str| exported[1][kind].as_array().unwrap().iter().map(|it| it["label"].clone()).collect::<Vec<_>>();
    assert_eq!(
        (labels("entities"), labels("relations")),
        (vec![json!("Material"), json!("Value")], vec![json!("has_value")])
    );
    assert_eq!(
        exported[2]["annotated_for"]["Value"],
        json!([[0, 19]]),
        "a label that one file uses was looked for in all"
    );
    assert_eq!(exported[2]["annotated_for"]["Form"], json!([]));

    lab.engine.import_with(vec![lab.brat_folder()], choices).await.unwrap();
    assert_eq!(lab.exported(false).await, exported);
    lab.engine.undo().await.unwrap();
    assert_eq!((lab.ids().await, lab.engine.overview().await.unwrap().schema), (vec![], schema));
}

#[tokio::test]
async fn texts_are_not_finished_unless_the_user_says_so() {
    let lab = Lab::offline().await;
    lab.engine.begin_import(vec![lab.brat_folder()]).await.unwrap();
    lab.engine.finish_import(None).await.unwrap();
    assert_eq!(lab.ids().await.len(), 1);
    lab.engine.import(vec![lab.folder.path().join("brat/a.txt")]).await.unwrap();
    let exported = lab.exported(false).await.remove(1);
    assert_eq!((exported["entities"].as_array().unwrap().len(), &exported["annotated"]), (3, &json!([])));
}

#[tokio::test]
async fn predictions_are_suggestions_even_without_a_model() {
    let lab = Lab::offline().await;
    let region = json!({"type": "labels", "value": {"start": 4, "end": 8, "labels": ["Material"]}});
    let task = json!({"data": {"text": TEXT}, "predictions": [{"score": 0.8, "result": [region]}]});
    let id = lab.import("tasks.json", &task.to_string()).await.added.remove(0);
    let paper = lab.engine.open_paper(&id).await.unwrap();
    assert_eq!(
        (having(&paper, Status::Suggested), paper.marks[0].score),
        (vec![mention(TEXT, "TiO2", "Material")], Some(0.8))
    );
    assert_eq!(lab.exported(false).await[0]["entities"], json!([]));
    assert_eq!(lab.engine.papers().await.unwrap()[0].accepted, 0);
}

#[tokio::test]
async fn each_export_comes_back_onto_the_same_paper_and_adds_nothing() {
    let lab = Lab::offline().await;
    let id = lab.paper(TEXT).await;
    lab.engine.edit(&id, add("1.1 W/mK", "Value")).await.unwrap();
    for (format, name) in
        [(Format::Brat, "brat"), (Format::Webanno, "tsv"), (Format::LabelStudio, "a.json"), (Format::Bioc, "a.xml")]
    {
        let path = lab.folder.path().join(name);
        assert_eq!(lab.engine.export(format, false, Some(&path)).await.unwrap(), [""; 0]);
        let [result] = lab.engine.import(vec![path]).await.unwrap().try_into().unwrap();
        assert_eq!((result.duplicates, result.warnings), (vec![id.clone()], vec![]), "{name}");
        assert_eq!(lab.engine.overview().await.unwrap().undo.unwrap().name, "add");
    }
    lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    let refusal = lab.engine.export(Format::Brat, false, Some(&lab.folder.path().join("brat"))).await.unwrap_err();
    assert!(refusal.to_string().contains("it is there already"), "{refusal}");
}
