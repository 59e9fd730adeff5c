use longarc_engine::{
    ContentHash,
    wire::{Deal, Edit, Order, ReviewCard, SchemaEdit, Settle, Status},
};
use longarc_text::{Mark, Marks, Scored};
use serde_json::json;

use crate::{Lab, TEXT, add, having, mention};

fn deal(paper: Option<&ContentHash>, order: Order) -> Deal {
    Deal { paper: paper.cloned(), order, labels: Vec::new(), except: Vec::new(), from: 0 }
}

fn marks(cards: &[ReviewCard]) -> Vec<&Mark> {
    cards.iter().map(|card| &card.shown.mark).collect()
}

#[tokio::test]
async fn every_order_deals_each_open_mark_once_over_all_papers() {
    let mut lab = Lab::online().await;
    let other = lab.import("other.txt", "The band gap of ZnO is 3.3 eV.").await.added.remove(0);
    let id = lab.paper(TEXT).await;
    let mut open = having(&lab.read(&other).await, Status::Suggested);
    open.extend(having(&lab.read(&id).await, Status::Suggested));
    open.sort();

    for order in [Order::Teaching, Order::Confidence, Order::Paper] {
        let (mut request, mut dealt) = (deal(None, order), Vec::new());
        loop {
            let hand = lab.engine.deal(&request).await.unwrap();
            assert_eq!(hand.left, open.len());
            if order == Order::Confidence {
                assert!(hand.cards.is_sorted_by(|one, other| one.shown.score >= other.shown.score));
            }
            let Some(card) = hand.cards.into_iter().next() else { break };
            request.except.push((card.excerpt.paper, card.shown.mark.clone()));
            dealt.push(card.shown.mark);
        }
        dealt.sort();
        assert_eq!(dealt, open);
    }

    // The other paper is not the open one.
    let cards = lab.engine.deal(&deal(Some(&other), Order::Paper)).await.unwrap().cards;
    let mark = cards[0].shown.mark.clone();
    let settled = lab.engine.edit(&other, Edit::Accept { mark }).await.unwrap().changes.marks.len();
    assert_eq!(lab.engine.papers().await.unwrap()[0].suggested, cards.len() - settled);
    assert_eq!(lab.engine.deal(&deal(None, Order::Paper)).await.unwrap().left, open.len() - settled);
}

#[tokio::test]
async fn a_disagreement_is_dealt_with_both_sides_until_it_is_settled() {
    let lab = Lab::offline().await;
    let id = lab.paper(TEXT).await;
    let film = mention(TEXT, "film", "Form");
    lab.engine.edit(&id, add("film", "Form")).await.unwrap();
    lab.import("theirs.jsonl", &json!({"text": TEXT, "rejected": [film]}).to_string()).await;
    lab.paper("Another paper, which is now the open one.").await;

    let cards = lab.engine.deal(&deal(None, Order::Teaching)).await.unwrap().cards;
    assert_eq!(marks(&cards), [&film]);
    assert_eq!(cards[0].stances.iter().filter(|stance| stance.is_accepted).count(), 1);
    assert_eq!(cards[0].stances.len(), 2);
    assert_eq!(cards[0].excerpt.stretches[0].text, TEXT.lines().next().unwrap());
    lab.engine.edit(&id, Edit::Accept { mark: film }).await.unwrap();
    assert_eq!(lab.engine.deal(&deal(None, Order::Teaching)).await.unwrap().cards, []);
}

#[tokio::test]
async fn one_undo_takes_back_what_was_applied_to_all_papers() {
    let lab = Lab::offline().await;
    let text = "Zirconia is hard, and zirconia is tough, unlike zirconias.";
    let other = lab.import("other.txt", text).await.added.remove(0);
    let id = lab.paper(TEXT).await;
    let mark = lab.engine.edit(&id, add("Zirconia", "Material")).await.unwrap().made.unwrap();
    assert_eq!(lab.engine.matches(&id, &mark, Settle::Accept, false).await.unwrap(), []);

    let matches = lab.engine.matches(&id, &mark, Settle::Accept, true).await.unwrap();
    lab.engine.edit_all(matches.into_iter().map(|found| (found.excerpt.paper, found.edit)).collect()).await.unwrap();
    let accepted = async || having(&lab.engine.open_paper(&other).await.unwrap(), Status::Accepted);
    assert_eq!(accepted().await, ["Zirconia", "zirconia"].map(|words| mention(text, words, "Material")));
    lab.engine.undo().await.unwrap();
    assert_eq!(accepted().await, []);
}

#[tokio::test]
async fn changes_to_the_labels_survive_a_restart_and_are_undone() {
    let lab = Lab::offline().await;
    let id = lab.paper(TEXT).await;
    let before = lab.engine.overview().await.unwrap().schema;
    lab.engine.edit(&id, add("film", "Form")).await.unwrap();
    lab.engine.edit_schema(SchemaEdit::Merge { label: "Form".into(), into: "Material".into() }).await.unwrap();

    let lab = lab.reopened().await;
    assert_eq!(lab.exported(false).await[0]["entities"][0]["label"], "Material");
    lab.engine.undo().await.unwrap();
    assert_eq!(lab.engine.overview().await.unwrap().schema, before);
    assert_eq!(lab.exported(false).await[0]["entities"][0]["label"], "Form");
}

#[tokio::test]
async fn a_glimpse_of_a_long_paper_has_the_marks_near_the_place() {
    let lab = Lab::offline().await;
    let text = format!("Steel is hard.\n\n{}Mullite is light.", "Nothing is said here.\n\n".repeat(3500));
    let id = lab.import("long.txt", &text).await.added.remove(0);
    let [first, last] = ["Steel", "Mullite"].map(|words| mention(&text, words, "Material"));
    let adding = [&first, &last].map(|mark| (id.clone(), Edit::Add { mark: mark.clone() }));
    lab.engine.edit_all(adding.into()).await.unwrap();
    for (offset, near) in [(0, first), (text.len(), last)] {
        let paper = lab.engine.glimpse(&id, offset).await.unwrap().unwrap();
        assert_eq!((having(&paper, Status::Accepted), paper.text.len()), (vec![near], text.len()));
    }
    assert_eq!(lab.engine.glimpse(&lab.paper(TEXT).await, 0).await.unwrap(), None);
}

/// Papers of one word each, which the model has read and suggests under a label.
async fn read_already(papers: &[(&str, &str)]) -> Lab {
    let lab = Lab::offline().await;
    for (words, label) in papers {
        let id = lab.import("paper.txt", words).await.added.remove(0);
        let Mark::Mention(mark) = mention(words, words, label) else { unreachable!() };
        let marks = Marks { mentions: vec![Scored { mark, score: Some(0.9) }], ..Marks::default() };
        lab.engine.take_as_read(&id, &marks).await.unwrap();
    }
    lab.reopened().await
}

#[tokio::test]
async fn the_cards_left_with_a_label_are_counted_over_all_papers_and_follow_a_merge() {
    let names: Vec<String> = (0..45).map(|number| format!("Ti{number}")).collect();
    let papers: Vec<_> = names.iter().map(|name| (name.as_str(), "Material")).chain([("film", "Form")]).collect();
    let mut lab = read_already(&papers).await;
    let only = |label: &str| Deal { labels: vec![label.into()], ..deal(None, Order::Teaching) };
    for (label, left) in [("Material", 45), ("Form", 1), ("Value", 0)] {
        assert_eq!(lab.engine.deal(&only(label)).await.unwrap().left, left);
    }
    lab.engine.edit_schema(SchemaEdit::Merge { label: "Form".into(), into: "Value".into() }).await.unwrap();
    while lab.engine.deal(&only("Value")).await.unwrap().left != 1 {
        lab.wait_for(Some).await;
    }
}

#[tokio::test]
async fn marks_alike_are_found_in_other_papers_however_they_are_hyphenated() {
    let lab = read_already(&["Ti-6Al-4V", "Ti 6Al 4V", "Ti6Al7Nb", "Ti6Al4V"].map(|words| (words, "Material"))).await;
    let (first, mark) =
        (lab.engine.papers().await.unwrap().remove(0).id, mention("Ti-6Al-4V", "Ti-6Al-4V", "Material"));
    let matches = lab.engine.matches(&first, &mark, Settle::Reject, true).await.unwrap();
    let found: Vec<_> = matches.iter().map(|found| found.excerpt.stretches[0].text.as_str()).collect();
    assert_eq!(found, ["Ti-6Al-4V", "Ti 6Al 4V", "Ti6Al4V"]);
}
