use std::{fs, path::PathBuf};

use longarc_engine::{
    ContentHash, Counts, Span,
    wire::{Edit, Merged, Person, SchemaEdit, Settle, Status},
};
use longarc_text::Mark;
use serde_json::json;

use crate::{Lab, TEXT, add, folders, having, mention};

const FIRST_PASSAGE: Span = Span::new(0, 71);

impl Lab {
    pub async fn of(name: &str) -> Self {
        Self::offline().await.signed(name, false).await
    }

    async fn signed(self, name: &str, is_blind: bool) -> Self {
        Person { name: name.into(), is_blind }.save(&folders(&self.folder, &self.hub)).unwrap();
        self.reopened().await
    }

    pub fn project(&self) -> PathBuf {
        folders(&self.folder, &self.hub).default_project()
    }

    async fn merge(&self, other: &Lab) -> Merged {
        self.engine.merge(other.project()).await.unwrap()
    }

    /// Marks some words, and finishes the first passage.
    async fn finish(&self, marks: &[(&str, &str)]) -> ContentHash {
        let imported = self.import("paper.txt", TEXT).await;
        let id = imported.added.into_iter().chain(imported.duplicates).next().unwrap();
        self.engine.open_paper(&id).await.unwrap();
        for (words, label) in marks {
            self.engine.edit(&id, add(words, label)).await.unwrap();
        }
        self.engine.edit(&id, Edit::Finish { passage: FIRST_PASSAGE, suggestions: Settle::Reject }).await.unwrap();
        id
    }

    async fn marks(&self, id: &ContentHash, status: Status) -> Vec<Mark> {
        having(&self.engine.open_paper(id).await.unwrap(), status)
    }
}

const TITANIA: (&str, &str) = ("TiO2", "Material");
const FILM: (&str, &str) = ("film", "Form");

fn counts(hits: usize, misses: usize, false_alarms: usize) -> Counts {
    Counts { hits, misses, false_alarms }
}

#[tokio::test]
async fn what_one_marked_and_the_other_finished_without_is_disputed_until_settled() {
    let (ana, ben) = (Lab::of("Ana").await, Lab::of("Ben").await);
    let id = ana.finish(&[TITANIA, FILM, ("Zirconia", "Material")]).await;
    ben.finish(&[TITANIA]).await;
    ben.import("other.txt", "Steel is hard.").await;

    let preview = ana.engine.preview_merge(ben.project()).await.unwrap();
    assert_eq!((preview.papers, preview.decisions["Ben"], preview.disagreements, ana.ids().await.len()), (1, 1, 1, 1));
    assert_eq!(ana.merge(&ben).await, preview);
    let film = mention(TEXT, "film", "Form");
    assert_eq!(ana.marks(&id, Status::Conflict).await, std::slice::from_ref(&film));
    assert_eq!(ana.accepted_words(&id).await, ["TiO2", "Zirconia"]);
    let exported = ana.exported(false).await.remove(0);
    assert_eq!(exported["annotated_for"]["Form"], json!([[0, 9], [13, 71]]), "it is neither right nor wrong");

    ana.engine.edit(&id, Edit::Accept { mark: film }).await.unwrap();
    assert!(!ana.merge(&ben).await.is_news);
    ben.merge(&ana).await;
    assert_eq!(ben.accepted_words(&id).await, ["TiO2", "film", "Zirconia"]);

    let team = ben.engine.team().await.unwrap();
    let [agreement] = team.agreements.try_into().unwrap();
    assert_eq!((agreement.people, agreement.passages, team.disagreements), (["Ana".into(), "Ben".into()], 1, 0));
    let rows: Vec<_> = agreement.entities.iter().map(|row| (row.label.as_deref(), row.counts)).collect();
    assert_eq!(rows, [(None, counts(1, 1, 0)), (Some("Form"), counts(0, 1, 0)), (Some("Material"), counts(1, 0, 0))]);
}

#[tokio::test]
async fn the_order_of_merging_does_not_matter() {
    let people = [Lab::of("Ana").await, Lab::of("Ben").await, Lab::of("Cy").await];
    let id = people[0].finish(&[TITANIA, FILM]).await;
    people[1].finish(&[TITANIA, ("hardness", "Property")]).await;
    people[2].finish(&[TITANIA, FILM, ("Zirconia", "Material")]).await;
    people[2].engine.edit(&id, Edit::Reject { mark: mention(TEXT, "film", "Form") }).await.unwrap();

    let mut outcomes = Vec::new();
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        let lab = Lab::offline().await;
        for person in order {
            lab.merge(&people[person]).await;
        }
        assert!(!lab.merge(&people[order[0]]).await.is_news);
        outcomes.push((
            lab.exported(false).await,
            lab.marks(&id, Status::Conflict).await,
            lab.engine.team().await.unwrap(),
        ));
    }
    assert_eq!((outcomes[0].1.len(), outcomes[0].2.agreements.len()), (2, 3));
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:#?}");
}

#[tokio::test]
async fn a_mark_added_to_a_passage_that_is_known_to_be_finished_is_a_correction() {
    let (ana, ben) = (Lab::of("Ana").await, Lab::of("Ben").await);
    let id = ana.finish(&[TITANIA]).await;
    ben.merge(&ana).await;
    ben.engine.edit(&id, add("film", "Form")).await.unwrap();
    assert_eq!(ana.merge(&ben).await.disagreements, 0);
    assert_eq!(ana.accepted_words(&id).await, ["TiO2", "film"]);
}

#[tokio::test]
async fn a_merge_removes_no_paper_and_follows_a_new_text() {
    let (ana, ben) = (Lab::of("Ana").await, Lab::of("Ben").await);
    let (doubtful, share) = (ana.paper(&format!("{TEXT} \u{fffd}")).await, ana.paper("Steel is hard.").await);
    ben.merge(&ana).await;
    ben.engine.remove_papers(vec![share.clone()]).await.unwrap();
    ben.engine.edit(&doubtful, add("TiO2", "Material")).await.unwrap();
    let typed = ana.engine.type_readings(&doubtful, vec![(TEXT.len() + 1, "μ".into())]).await.unwrap().paper;

    for (one, other) in [(&ana, &ben), (&ben, &ana)] {
        one.merge(other).await;
        assert_eq!(one.ids().await, [share.clone(), typed.clone()]);
        assert_eq!(one.accepted_words(&typed).await, ["TiO2"]);
        assert!(!one.merge(other).await.is_news);
    }
}

#[tokio::test]
async fn a_renamed_label_outranks_one_that_nobody_touched() {
    let (ana, ben) = (Lab::of("Ana").await, Lab::of("Ben").await);
    let mut label = ben.engine.overview().await.unwrap().schema.entities.remove(0);
    label.name = "Substance".into();
    ben.engine.edit_schema(SchemaEdit::SetEntity { label }).await.unwrap();
    ana.merge(&ben).await;
    assert_eq!(ana.engine.overview().await.unwrap().schema.entities[0].name, "Substance");
}

#[tokio::test]
async fn blind_work_sees_and_overrules_nobody() {
    let lab = Lab::of("Ana").await;
    let id = lab.finish(&[TITANIA, FILM]).await;
    let lab = lab.signed("Ben", true).await;
    let paper = lab.engine.open_paper(&id).await.unwrap();
    assert_eq!((paper.marks, paper.finished), (vec![], vec![]));
    assert_eq!(lab.engine.edit(&id, add("TiO2", "Material")).await.unwrap().changes.marks.len(), 1);
    lab.finish(&[("hardness", "Property")]).await;
    assert_eq!(lab.engine.open_paper(&id).await.unwrap().marks.len(), 2);

    let lab = lab.signed("Ben", false).await;
    assert_eq!((lab.accepted_words(&id).await, lab.marks(&id, Status::Conflict).await.len()), (vec!["TiO2".into()], 2));
    assert_eq!(lab.engine.team().await.unwrap().agreements[0].entities[0].counts, counts(1, 1, 1));
}

#[tokio::test]
async fn the_other_file_is_only_read_and_must_be_a_project() {
    let (ana, ben) = (Lab::of("Ana").await, Lab::of("Ben").await);
    ben.finish(&[TITANIA]).await;
    ben.engine.close().await;
    let listing = || fs::read_dir(ben.project().parent().unwrap()).unwrap().count();
    let before = (fs::read(ben.project()).unwrap(), listing());
    ana.merge(&ben).await;
    assert!((fs::read(ben.project()).unwrap(), listing()) == before);
    for content in ["", TEXT] {
        let refusal = ana.engine.merge(ana.file("b.longarc", content)).await.unwrap_err();
        assert!(refusal.to_string().ends_with("b.longarc: it is not a Longarc project"), "{refusal}");
    }
}
