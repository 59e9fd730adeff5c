use crate::{Lab, TEXT, add, folders};

#[tokio::test]
async fn restoring_the_backup_from_before_a_merge_takes_it_back() {
    let (ours, theirs) = (Lab::of("Ours").await, Lab::of("Theirs").await);
    let id = ours.paper(TEXT).await;
    ours.engine.edit(&id, add("TiO2", "Material")).await.unwrap();
    theirs.paper("Steel is hard.").await;
    let before = ours.exported(false).await;
    ours.engine.preview_merge(theirs.project()).await.unwrap();
    for _ in 0..2 {
        ours.engine.merge(theirs.project()).await.unwrap();
    }
    ours.engine.edit(&id, add("film", "Form")).await.unwrap();
    ours.engine.close().await;

    let folders = folders(&ours.folder, &ours.hub);
    let merges: Vec<_> = folders.backups().await.into_iter().filter(|backup| backup.reason != "Daily").collect();
    let [backup] = merges.try_into().unwrap();
    assert_eq!((backup.reason.as_str(), backup.papers, backup.decisions), ("Before merging My papers", 1, 1));
    let replaced = folders.restore(&backup.project, backup.number).await.unwrap().unwrap();
    let ours = ours.reopened().await;
    assert_eq!(ours.exported(false).await, before);

    ours.engine.merge(replaced).await.unwrap();
    assert_eq!(ours.accepted_words(&id).await, ["TiO2", "film"]);
}

#[tokio::test]
async fn without_a_backup_nothing_is_merged() {
    let (ours, theirs) = (Lab::offline().await, Lab::offline().await);
    ours.file("data/backups", "a file in the folder's place");
    ours.paper(TEXT).await;
    theirs.paper("Steel is hard.").await;
    let refusal = ours.engine.merge(theirs.project()).await.unwrap_err().to_string();
    assert!(refusal.starts_with("Nothing was merged, because no backup could be made in"), "{refusal}");
    assert_eq!(ours.ids().await.len(), 1);
}
