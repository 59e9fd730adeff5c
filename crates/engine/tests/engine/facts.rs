use longarc_engine::wire::{FactEdit, FactQuery, FactRow, SampleEdit, SchemaEdit};
use longarc_facts::{
    Standing,
    said::{Card, Correction, Sourced},
};

use crate::{Lab, folders};

const CORPUS: &str = r#"{"text": "TiN has 20 MPa.", "entities": [
    {"id": "m", "label": "Material", "start": 0, "end": 3}, {"id": "v", "label": "Value", "start": 8, "end": 14}],
    "relations": [{"head": "m", "tail": "v", "label": "reaches"}]}"#;

async fn lab() -> Lab {
    let lab = Lab::offline().await;
    lab.import("corpus.jsonl", &CORPUS.replace('\n', "")).await;
    lab
}

async fn row(lab: &Lab) -> FactRow {
    lab.engine.facts(FactQuery::default(), 0, 9).await.unwrap().answer.rows.remove(0)
}

async fn correct(lab: &Lab, value: &str) {
    let correction = Correction { value: Some(value.into()), reason: "A misprint".into(), ..Correction::default() };
    lab.engine.edit_facts(FactEdit::Correct { row: row(lab).await.id, correction }).await.unwrap();
}

#[tokio::test]
async fn corrections_and_samples_are_saved_undone_and_merged() {
    let (ours, theirs) = (lab().await, lab().await);
    correct(&ours, "20 GPa").await;
    let ours = ours.reopened().await;
    assert_eq!(row(&ours).await.value, "20 GPa");
    ours.engine.undo().await.unwrap();
    assert_eq!(row(&ours).await.value, "20 MPa");
    ours.engine.redo().await.unwrap();

    correct(&theirs, "2 GPa").await;
    let card = Card { name: Sourced { text: "TiN".into(), source: None }, ..Card::default() }.into();
    theirs.engine.edit_samples(&row(&theirs).await.id.paper, SampleEdit::Save { id: None, card }).await.unwrap();
    ours.engine.merge(folders(&theirs.folder, &theirs.hub).default_project()).await.unwrap();
    let merged = row(&ours).await;
    assert_eq!((merged.standing, merged.sample.unwrap().name.as_str()), (Standing::Disputed, "TiN"));
    correct(&ours, "20 GPa").await;
    assert_eq!(row(&ours).await.standing, Standing::Checked);
}

#[tokio::test]
async fn accepting_a_suggested_row_accepts_its_marks_in_one_step() {
    let mut lab = Lab::online().await;
    let paper = lab.paper("The YSZ coating has a thermal conductivity of 1.1 W/mK.").await;
    lab.read(&paper).await;
    let suggested = row(&lab).await;
    assert_eq!((suggested.standing, suggested.checked_by.len()), (Standing::Suggested, 0));
    lab.engine.edit_facts(FactEdit::Accept { rows: vec![suggested.id] }).await.unwrap();
    assert_eq!(row(&lab).await.standing, Standing::Checked);
    assert!(!lab.exported(false).await[0]["relations"].as_array().unwrap().is_empty());
    lab.engine.undo().await.unwrap();
    assert_eq!(row(&lab).await.standing, Standing::Suggested);
}

#[tokio::test]
async fn the_table_follows_a_change_to_a_label_that_a_counted_paper_uses() {
    let lab = lab().await;
    lab.engine.take_as_read(&row(&lab).await.id.paper, &Default::default()).await.unwrap();
    let lab = lab.reopened().await;
    let total = async || lab.engine.facts(FactQuery::default(), 0, 9).await.unwrap().answer.total;
    for (label, rows) in [("Equipment", 1), ("reaches", 0), ("Material", 0)] {
        lab.engine.edit_schema(SchemaEdit::Retire { label: label.into() }).await.unwrap();
        assert_eq!(total().await, rows, "{label}");
        lab.engine.undo().await.unwrap();
        assert_eq!(total().await, 1, "{label}");
    }
}
