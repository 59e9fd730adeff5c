use std::{collections::BTreeMap, fs, ops::ControlFlow};

use longarc_engine::{
    Hub, Span,
    wire::{EncoderState, Notice, Reading, Status},
};
use longarc_model::DEFAULT_ENCODER;

use crate::{Lab, TEXT, add, having, unreachable_hub};

#[tokio::test]
async fn without_a_network_there_are_trees_and_a_folder_brings_suggestions_the_open_paper_first() {
    let mut lab = Lab::offline().await;
    let earlier = lab.import("earlier.txt", "Steel is hard.").await.added.remove(0);
    let id = lab.paper(TEXT).await;
    let advice = lab.wait_for(|notice| match notice {
        Notice::Overview { overview } => match overview.encoder {
            EncoderState::Failed { message, .. } => Some(message),
            _ => None,
        },
        _ => None,
    });
    assert!(advice.await.contains("folder"));
    assert_eq!(lab.engine.trees(&id, Span::new(0, TEXT.len())).await.unwrap().len(), 2);
    assert_eq!(lab.engine.trees(&id, Span::new(0, 3)).await.unwrap().len(), 1);

    assert!(lab.engine.use_encoder_folder(lab.folder.path().into()).await.is_err());
    let folder = Hub::from_env().fetch(DEFAULT_ENCODER, &|_| ControlFlow::Continue(())).unwrap();
    lab.engine.use_encoder_folder(folder).await.unwrap();

    let mut drawn = BTreeMap::new();
    let first_read = lab.wait_for(|notice| match notice {
        Notice::Papers { changed, .. } => changed.into_iter().find(|paper| paper.reading == Reading::Read),
        Notice::Marks { changes } => {
            drawn.extend(changes.marks.into_iter().map(|shown| (shown.mark.clone(), shown)));
            None
        }
        _ => None,
    });
    let first_read = first_read.await;
    assert_eq!((&first_read.id, first_read.suggested), (&id, drawn.len()));
    assert!(!drawn.is_empty());
    assert_eq!(drawn.into_values().collect::<Vec<_>>(), lab.read(&id).await.marks);
    lab.read(&earlier).await;
    assert_eq!(lab.reopened().await.engine.overview().await.unwrap().encoder, EncoderState::Ready);
}

#[tokio::test]
async fn suggestions_come_back_from_the_cache_and_without_it() {
    let mut lab = Lab::online().await;
    let id = lab.paper(TEXT).await;
    lab.engine.edit(&id, add("had", "Form")).await.unwrap();
    let paper = lab.read(&id).await;
    assert!(!having(&paper, Status::Suggested).is_empty());

    lab.hub = unreachable_hub(&lab.folder);
    let mut lab = lab.reopened().await;
    assert_eq!(lab.read(&id).await.marks, paper.marks);

    fs::remove_dir_all(lab.folder.path().join("cache")).unwrap();
    assert_eq!(lab.engine.edit(&id, add("showed", "Form")).await.unwrap().changes.marks.len(), 1);
    lab.engine.undo().await.unwrap();
    lab.hub = Hub::from_env();
    assert_eq!(lab.reopened().await.read(&id).await.marks, paper.marks);
}
