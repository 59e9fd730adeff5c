use longarc_store::log::State;
use longarc_text::{Document, Level, Mark, Marks, Mention, Relation, Schema, Scored, Span};

use crate::{
    sheet::Sheet,
    wire::{Caution, Edit, Settle, Status},
};

const TEXT: &str = "Zinc oxide (ZnO) raises hardness. ZnO raises hardness. Zincite raises hardness. ZnO2 or ZnO film.";

/// The `nth` place of some words.
fn mention(words: &str, nth: usize) -> Mention {
    let start = TEXT.match_indices(words).nth(nth).unwrap().0;
    let label = if words == "hardness" { "Property" } else { "Material" };
    Mention { span: Span::new(start, start + words.len()), label: label.into() }
}

fn materials() -> [Mention; 4] {
    [mention("Zinc oxide", 0), mention("ZnO", 0), mention("ZnO", 1), mention("Zincite", 0)]
}

fn claims() -> [Relation; 3] {
    let raises = |nth: usize| Relation {
        head: materials()[nth + 1].clone(),
        tail: mention("hardness", nth),
        label: "raises".into(),
    };
    [0, 1, 2].map(raises)
}

fn sheet() -> Sheet {
    let mentions = materials().into_iter().chain(claims().map(|claim| claim.tail));
    let marks = Marks {
        mentions: mentions.map(|mark| Scored { mark, score: Some(0.9) }).collect(),
        relations: claims().map(|mark| Scored { mark, score: Some(0.8) }).into(),
        ..Marks::default()
    };
    let mut schema = Schema::default();
    schema.extend_to(&marks);
    schema.relations[0].level = Level::Entity;
    let document = Document::paragraph(TEXT);
    Sheet::new(document.hash(), document.into(), schema.into(), State::new(), &marks)
}

fn entity_of(sheet: &Sheet, mention: &Mention) -> Vec<Mention> {
    sheet.background(&Mark::Mention(mention.clone())).entity
}

#[test]
fn entities_merge_and_split() {
    let (mut sheet, [long, short, again, mineral]) = (sheet(), materials());
    assert_eq!(entity_of(&sheet, &again), materials()[..3]);
    sheet.apply(Edit::Merge { mention: again.clone(), into: mineral.clone() });
    assert_eq!(entity_of(&sheet, &long), materials());

    // A mention that is marked later joins by its name.
    let late = mention("ZnO", 3);
    sheet.apply(Edit::Add { mark: Mark::Mention(late.clone()) });
    assert!(entity_of(&sheet, &mineral).contains(&late));

    sheet.apply(Edit::Split { mention: short.clone(), with_namesakes: true });
    assert_eq!(entity_of(&sheet, &again), [short.clone(), again.clone(), late.clone()]);
    sheet.apply(Edit::Split { mention: short.clone(), with_namesakes: false });
    let groups = sheet.annotated_alone().marks.groups;
    assert_eq!(groups[..2], [vec![long, mineral], vec![short.clone()]]);
    assert!(groups.contains(&vec![again, late]));
    assert!(sheet.plan(Edit::Split { mention: short, with_namesakes: false }).is_err());
}

#[test]
fn one_decision_covers_both_entities() {
    let mut sheet = sheet();
    let statuses = |sheet: &Sheet| claims().map(|claim| sheet.shown_status(&Mark::Relation(claim)));
    sheet.apply(Edit::Reject { mark: Mark::Relation(claims()[0].clone()) });
    assert_eq!(statuses(&sheet), [Some(Status::Rejected), None, Some(Status::Suggested)]);
    sheet.apply(Edit::Merge { mention: mention("Zincite", 0), into: mention("ZnO", 0) });
    assert_eq!(statuses(&sheet), [Some(Status::Rejected), None, None]);
    sheet.apply(Edit::Split { mention: mention("ZnO", 1), with_namesakes: false });
    assert_eq!(statuses(&sheet), [Some(Status::Rejected), Some(Status::Suggested), None]);
}

#[test]
fn the_like_of_a_mark_are_whole_words_that_nobody_decided() {
    let mut sheet = sheet();
    let like = |sheet: &Sheet, mention: Mention, verdict| -> Vec<_> {
        let matches = sheet.matches(&sheet.pattern(&Mark::Mention(mention)), verdict);
        matches.into_iter().map(|found| (found.edit, found.caution)).collect()
    };
    let [first, second, unmarked] = [0, 1, 3].map(|nth| mention("ZnO", nth));
    sheet.apply(Edit::Reject { mark: Mark::Mention(first.clone()) });
    let suggested = Mark::Mention(second);
    assert_eq!(like(&sheet, first.clone(), Settle::Reject), [(Edit::Reject { mark: suggested.clone() }, None)]);

    sheet.apply(Edit::Add { mark: Mark::Mention(mention("ZnO film", 0)) });
    let adding = Edit::AddExactly { mention: unmarked.clone() };
    let expected = [(Edit::Accept { mark: suggested.clone() }, None), (adding, Some(Caution::Overlaps))];
    assert_eq!(like(&sheet, first.clone(), Settle::Accept), expected);

    let label = "Property".into();
    sheet.apply(Edit::Relabel { mark: Mark::Mention(first.clone()), label });
    let [first, unmarked] = [first, unmarked].map(|mention| Mention { label: "Property".into(), ..mention });
    let relabelling = Edit::Relabel { mark: suggested, label: "Property".into() };
    assert_eq!(
        like(&sheet, first, Settle::Accept),
        [(relabelling, None), (Edit::AddExactly { mention: unmarked }, None)]
    );
}
