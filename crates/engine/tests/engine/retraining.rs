use longarc_engine::wire::{Edit, Effort, Notice, Origin, Outcome, Settle, Stage, Status};
use longarc_text::{Mark, Mention, Span};

use crate::{Lab, TEXT, add, having};

#[tokio::test]
async fn with_no_decisions_it_says_what_is_needed() {
    let lab = Lab::offline().await;
    lab.paper(TEXT).await;
    assert!(lab.engine.retrain(Effort::Quick).await.unwrap_err().to_string().contains("accept or reject"));
    assert_eq!(lab.engine.overview().await.unwrap().retraining, None);
}

#[tokio::test]
async fn editing_goes_on_and_cancelling_leaves_the_model_as_it_was() {
    let mut lab = Lab::online().await;
    let id = lab.paper(TEXT).await;
    lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    let engine = lab.engine.clone();
    let retraining = tokio::spawn(async move { engine.retrain(Effort::Quick).await });
    let begun = |notice| match notice {
        Notice::Overview { overview } => overview.retraining,
        _ => None,
    };
    lab.wait_for(begun).await;
    assert!(lab.engine.retrain(Effort::Quick).await.unwrap_err().to_string().contains("already"));
    lab.engine.edit(&id, add("film", "Form")).await.unwrap();
    lab.engine.cancel_retrain();

    assert_eq!(retraining.await.unwrap().unwrap().outcome, Outcome::Cancelled);
    let overview = lab.engine.overview().await.unwrap();
    assert_eq!((overview.retrained, overview.retraining), (false, None));
    let retrained = lab.engine.retrain(Effort::Quick).await.unwrap();
    assert_eq!(retrained.message, "Retrained on 2 decisions. Version 1 is in use.");
    assert_eq!(lab.engine.retrain(Effort::Quick).await.unwrap().outcome, Outcome::Unchanged);
}

#[tokio::test]
async fn a_retrained_model_suggests_what_it_was_taught_and_touches_no_decision() {
    let taught = ["TiO2", "ZnO", "Al2O3", "SiC", "Fe2O3", "MgO"]
        .map(|name| format!("The {name} sample was inspected by squinting."));
    let untouched = "Cracks in the powder were found by squinting.";
    let text = format!("{}\n\n{untouched}", taught.join(" "));
    let mut lab = Lab::online().await;
    let id = lab.paper(&text).await;
    let marks = text.match_indices("squinting").map(|(start, word)| {
        Mark::Mention(Mention { span: Span::new(start, start + word.len()), label: "Form".into() })
    });
    let mut marks: Vec<Mark> = marks.collect();
    let unmarked = marks.pop().unwrap();
    assert!(!having(&lab.read(&id).await, Status::Suggested).contains(&unmarked));

    for mark in marks {
        lab.engine.edit(&id, Edit::Add { mark }).await.unwrap();
    }
    let passage = lab.read(&id).await.blocks[0].span;
    lab.engine.edit(&id, Edit::Finish { passage, suggestions: Settle::Accept }).await.unwrap();
    let (decisions, undo) = (lab.exported(false).await, lab.engine.overview().await.unwrap().undo);
    assert!(lab.engine.retrain(Effort::Quick).await.unwrap().message.contains("and 1 finished passage."));

    assert!(having(&lab.read(&id).await, Status::Suggested).contains(&unmarked));
    let lab = lab.reopened().await;
    assert_eq!(lab.exported(false).await, decisions);
    let overview = lab.engine.overview().await.unwrap();
    assert_eq!((overview.retrained, overview.undo), (true, undo));
}

#[tokio::test]
async fn the_switch_retrains_after_so_many_decisions_and_outlasts_a_restart() {
    let lab = Lab::online().await;
    let id = lab.paper(TEXT).await;
    lab.engine.retrain_every(Some(2)).await.unwrap();
    lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    let mut lab = lab.reopened().await;
    lab.engine.open_paper(&id).await.unwrap();
    lab.read(&id).await;
    assert_eq!(lab.engine.overview().await.unwrap().retrain_every, Some(2));
    lab.engine.edit(&id, add("film", "Form")).await.unwrap();
    let retrained = |notice| match notice {
        Notice::Retrained { retrained } => Some(retrained),
        _ => None,
    };
    assert_eq!(lab.wait_for(retrained).await.message, "Retrained on 2 decisions. Version 1 is in use.");
}

#[tokio::test]
async fn a_deep_training_that_was_quit_resumes_on_the_decisions_that_it_began_with() {
    let mut lab = Lab::online().await;
    let id = lab.paper(TEXT).await;
    lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    assert!(lab.engine.retrain(Effort::Resume).await.unwrap_err().to_string().contains("no deep training"));
    let engine = lab.engine.clone();
    let training = tokio::spawn(async move { engine.retrain(Effort::Deep).await });
    let stepping = |notice| match notice {
        Notice::Overview { overview } => overview.retraining.filter(|it| it.progress.stage == Stage::Training),
        _ => None,
    };
    lab.wait_for(stepping).await;
    let lab = lab.reopened().await;
    assert!(training.await.unwrap().is_err());
    assert_eq!(lab.engine.versions().await.unwrap().len(), 1);

    lab.engine.open_paper(&id).await.unwrap();
    lab.engine.edit(&id, add("film", "Form")).await.unwrap();
    assert_eq!(lab.engine.stopped_training().await.unwrap().unwrap().decisions, 1);
    assert_eq!(lab.engine.retrain(Effort::Resume).await.unwrap().outcome, Outcome::Adopted);
    let version = lab.engine.versions().await.unwrap().pop().unwrap();
    assert!(matches!(version.origin, Origin::Trained { is_deep: true, taught, .. } if taught.decisions == 1));
    assert_eq!(lab.engine.stopped_training().await.unwrap(), None);
}
