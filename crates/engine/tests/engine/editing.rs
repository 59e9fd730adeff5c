use std::fs;

use longarc_engine::{
    DeviceChoice, Engine,
    wire::{Edit, Format, Notice, Status},
};
use longarc_text::{Mark, Relation};

use crate::{Lab, TEXT, add, folders, having, mention};

#[tokio::test]
async fn marks_by_hand_and_their_undoing_survive_a_restart_without_a_network() {
    let lab = Lab::offline().await;
    let id = lab.paper(TEXT).await;
    let mut ends = Vec::new();
    for edit in [add("TiO", "Material"), add("hardness", "Property")] {
        let Some(Mark::Mention(made)) = lab.engine.edit(&id, edit).await.unwrap().made else { panic!() };
        ends.push(made);
    }
    let arc = Mark::Relation(Relation { head: ends[0].clone(), tail: ends[1].clone(), label: "has_property".into() });
    let changes = lab.engine.edit(&id, Edit::Add { mark: arc.clone() }).await.unwrap().changes;
    assert_eq!(changes.marks.iter().map(|shown| (&shown.mark, shown.distance)).collect::<Vec<_>>(), [(&arc, Some(3))]);
    let before = lab.engine.open_paper(&id).await.unwrap().marks;

    let material = mention(TEXT, "TiO2", "Material");
    let changes = lab.engine.edit(&id, Edit::Delete { mark: material.clone() }).await.unwrap().changes;
    assert_eq!(changes.removed, [material, arc]);

    let lab = lab.reopened().await;
    assert_eq!(lab.engine.overview().await.unwrap().undo.unwrap().name, "delete");
    assert_eq!(lab.engine.undo().await.unwrap().unwrap().paper, Some(id.clone()));
    assert_eq!(lab.engine.open_paper(&id).await.unwrap().marks, before);

    let lab = lab.reopened().await;
    lab.engine.redo().await.unwrap().unwrap();
    assert_eq!(lab.engine.papers().await.unwrap()[0].accepted, 1);
    lab.engine.close().await;
    assert_eq!(fs::read_dir(lab.folder.path().join("data")).unwrap().count(), 1);
}

#[tokio::test]
async fn a_removed_paper_comes_back_with_its_decisions() {
    let lab = Lab::offline().await;
    let id = lab.paper(TEXT).await;
    lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    lab.engine.remove_papers(vec![id.clone()]).await.unwrap();
    assert_eq!(lab.engine.papers().await.unwrap(), []);
    assert!(lab.engine.edit(&id, add("film", "Form")).await.is_err());
    lab.engine.undo().await.unwrap();
    assert_eq!(
        having(&lab.engine.open_paper(&id).await.unwrap(), Status::Accepted),
        [mention(TEXT, "TiO2", "Material")]
    );
}

#[tokio::test]
async fn another_programs_edit_reaches_the_open_paper() {
    let mut lab = Lab::offline().await;
    let id = lab.paper(TEXT).await;
    let folders = folders(&lab.folder, &lab.hub);
    let other = Engine::open_idle(&folders.default_project(), folders, DeviceChoice::Auto, drop).await.unwrap();
    other.open_paper(&id).await.unwrap();
    let edited = other.edit(&id, add("film", "Form")).await.unwrap();
    other.close().await;

    let heard = lab.wait_for(|notice| if let Notice::Marks { changes } = notice { Some(changes) } else { None }).await;
    assert_eq!(heard.marks, edited.changes.marks);
}

#[tokio::test]
async fn an_export_never_replaces_its_project() {
    let lab = Lab::offline().await;
    lab.paper(TEXT).await;
    let project = folders(&lab.folder, &lab.hub).default_project();
    assert!(lab.engine.export(Format::Jsonl, false, Some(&project)).await.is_err());
    assert_eq!(lab.reopened().await.engine.papers().await.unwrap().len(), 1);
}
