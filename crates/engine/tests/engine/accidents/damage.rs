//! Files that go missing or bad, and a second program on the project.

use std::fs;

use longarc_engine::{
    ContentHash, DeviceChoice, Engine,
    wire::{Edit, Effort, EncoderState, Notice, Outcome, Reading, Status},
};

use super::{assert_sound, sql};
use crate::{Lab, TEXT, add, fixtures, folders, having, mention};

const REPORT: &str = "We cast the steel. It reached 24 GPa in air.";

#[tokio::test]
async fn a_deleted_cache_costs_only_time() {
    let mut lab = fixtures::with_model(Lab::offline().await).await;
    let id = lab.paper(REPORT).await;
    lab.read(&id).await;
    fs::remove_dir_all(lab.folder.path().join("cache")).unwrap();
    lab.accept(&id, REPORT, "steel").await;
    let before = lab.read(&id).await.marks;
    assert!(before.iter().any(|mark| mark.status == Status::Suggested));
    assert_eq!(lab.reopened().await.read(&id).await.marks, before);
}

#[tokio::test]
async fn a_damaged_model_is_neither_used_nor_exported_and_retraining_mends_it() {
    let lab = fixtures::with_model(Lab::offline().await).await;
    let id = lab.paper(REPORT).await;
    lab.accept(&id, REPORT, "steel").await;
    lab.engine.retrain(Effort::Quick).await.unwrap();
    lab.engine.close().await;
    let overwrite_some =
        "UPDATE models SET bytes = CAST(substr(bytes, 1, length(bytes) - 64) || printf('%.64c', '1') AS BLOB)
        WHERE number = 2";
    sql(&lab.project(), overwrite_some).await;

    let mut lab = lab.reopened().await;
    let refusal = lab.engine.export_model(2, &lab.folder.path().join("model")).await.unwrap_err().to_string();
    assert!(refusal.contains("damaged") && !lab.folder.path().join("model").exists(), "{refusal}");
    let other = lab.paper("We cut the copper.").await;
    let failure = |notice| match notice {
        Notice::Papers { changed, .. } => changed.into_iter().find_map(|paper| match paper.reading {
            Reading::Failed { message } => Some(message),
            _ => None,
        }),
        _ => None,
    };
    assert!(lab.wait_for(failure).await.contains("Retrain, or go back to another version"));
    lab.engine.undo().await.unwrap();
    assert_eq!(lab.engine.retrain(Effort::Quick).await.unwrap().outcome, Outcome::Adopted);
    lab.engine.redo().await.unwrap();
    assert_ne!(having(&lab.read(&other).await, Status::Suggested), []);
    assert_eq!(lab.accepted_words(&id).await, ["steel"]);
}

#[tokio::test]
async fn trying_again_downloads_a_damaged_encoder_anew() {
    let lab = fixtures::with_model(Lab::offline().await).await;
    fs::write(lab.hub.find(fixtures::ENCODER).unwrap().join("pytorch_model.bin"), "cut short").unwrap();
    let mut lab = lab.reopened().await;
    let failure = |words: &'static str| {
        move |notice| match notice {
            Notice::Overview { overview } => {
                matches!(overview.encoder, EncoderState::Failed { message, .. } if message.contains(words))
                    .then_some(())
            }
            _ => None,
        }
    };
    lab.wait_for(failure("pytorch_model.bin")).await;
    lab.engine.download_encoder();
    lab.wait_for(failure("could not be downloaded")).await;
}

#[tokio::test]
async fn two_programs_create_and_edit_one_project_and_each_keeps_the_others_work() {
    let lab = Lab::offline().await;
    let (path, folders) = (lab.folder.path().join("shared.longarc"), folders(&lab.folder, &lab.hub));
    let open = || Engine::open_idle(&path, folders.clone(), DeviceChoice::Cpu, drop);
    let (one, other) = tokio::try_join!(open(), open()).unwrap();
    let work = async |engine: &Engine, own: &str, marks: [&str; 3]| {
        let files = vec![lab.file("both.txt", TEXT), lab.file(&format!("{own}.txt"), own)];
        let both = engine.import(files).await.unwrap().remove(0);
        let id = both.added.into_iter().chain(both.duplicates).next().unwrap();
        engine.open_paper(&id).await.unwrap();
        for words in marks {
            engine.edit(&id, add(words, "Material")).await.unwrap();
        }
        id
    };
    let (id, _) = tokio::join!(
        work(&one, "Steel", ["TiO2", "film", "hardness"]),
        work(&other, "Brass", ["Zirconia", "coatings", "hardness"])
    );
    one.close().await;
    other.edit(&id, add("GPa", "Material")).await.unwrap();
    other.close().await;

    let again = open().await.unwrap();
    let marks = ["TiO2", "film", "hardness", "GPa", "Zirconia", "coatings"].map(|it| mention(TEXT, it, "Material"));
    assert_eq!(having(&again.open_paper(&id).await.unwrap(), Status::Accepted), marks);
    assert_eq!(again.papers().await.unwrap().len(), 3);
    assert_sound(&path).await;
}

impl Lab {
    async fn accept(&self, paper: &ContentHash, text: &str, material: &str) {
        let mark = mention(text, material, "Material");
        self.engine.edit(paper, Edit::Add { mark }).await.unwrap();
    }
}
