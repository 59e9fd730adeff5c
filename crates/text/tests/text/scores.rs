use std::sync::Arc;

use longarc_text::{Annotated, Counts, Coverage, Document, Mark, Marks, Mention, Relation, Scores, Span};

const TEXT: &str = "A a a a a a a a a a a B. C D. A E.";

fn mention(start: usize, label: &str) -> Mention {
    Mention { span: Span::new(start, start + 1), label: label.into() }
}

fn relation(head: usize, tail: usize) -> Relation {
    Relation { head: mention(head, "X"), tail: mention(tail, "X"), label: "r".into() }
}

fn marks(mentions: &[usize], relations: &[(usize, usize)]) -> Marks {
    Marks {
        mentions: mentions.iter().map(|&start| mention(start, "X").into()).collect(),
        relations: relations.iter().map(|&(head, tail)| relation(head, tail).into()).collect(),
        ..Marks::default()
    }
}

fn gold(marks: Marks, annotated: usize) -> Annotated {
    let unmarked = Annotated::unmarked("a".into(), Arc::new(Document::paragraph(TEXT)));
    Annotated { marks, coverage: Coverage::new(vec![Span::new(0, annotated)]), ..unmarked }
}

fn score(gold: &Annotated, predicted: Marks) -> Scores {
    let mut scores = Scores::default();
    scores.add(gold, &predicted);
    scores
}

fn counts(hits: usize, false_alarms: usize, misses: usize) -> Counts {
    Counts { hits, false_alarms, misses }
}

#[test]
fn offsets_labels_and_direction_must_all_be_right() {
    let gold = gold(marks(&[0, 22, 25, 27], &[(0, 22), (25, 27)]), 34);
    let mut predicted = marks(&[0, 22, 25, 27, 30], &[(0, 22), (27, 25)]);
    predicted.mentions.push(mention(0, "Y").into());
    let scores = score(&gold, predicted);
    assert_eq!((scores.all_entities(), scores.all_relations()), (counts(4, 2, 0), counts(1, 1, 1)));
    assert_eq!(scores.by_distance[..2], [counts(0, 1, 1), counts(1, 0, 0)]);
    assert_eq!(scores.all_entities().f1(), Some(0.8));
    assert_eq!(Counts::default().f1(), None);
}

#[test]
fn silence_is_no_only_where_the_label_was_looked_for_but_all_gold_counts() {
    let predicted = || marks(&[0, 22, 25, 27], &[(0, 22), (22, 25)]);
    let mut gold = gold(marks(&[0, 30], &[]), 24);
    let scores = score(&gold, predicted());
    assert_eq!((scores.all_entities(), scores.all_relations()), (counts(1, 1, 1), counts(0, 1, 0)));

    gold.coverage.narrow("X".into(), vec![Span::new(0, 5)]);
    let scores = score(&gold, predicted());
    assert_eq!((scores.all_entities(), scores.all_relations()), (counts(1, 0, 1), counts(0, 0, 0)));

    gold.rejected.push(Mark::Mention(mention(25, "X")));
    let scores = score(&gold, predicted());
    assert_eq!((scores.all_entities(), scores.all_relations()), (counts(1, 1, 1), counts(0, 1, 0)));
}

#[test]
fn a_relation_between_entities_may_be_drawn_between_any_of_their_mentions() {
    let mut gold = gold(marks(&[0, 30, 32], &[(0, 32)]), 34);
    gold.marks.groups.push(vec![mention(0, "X"), mention(30, "X")]);
    let predicted = || marks(&[0, 30, 32], &[(30, 32)]);
    assert_eq!(score(&gold, predicted()).all_relations(), counts(0, 1, 1));
    gold.marks.entity_level.insert("r".into());
    assert_eq!(score(&gold, predicted()).by_distance[0], counts(1, 0, 0));
}

#[test]
fn scores_are_held_to_the_share_that_is_right() {
    let mut predicted = marks(&[0, 22, 25, 30], &[(0, 22), (22, 30)]);
    predicted.mentions.iter_mut().for_each(|mention| mention.score = Some(0.875));
    let scores = score(&gold(marks(&[0, 22, 30], &[(22, 30)]), 34), predicted);
    assert_eq!((scores.entity_calibration.error(), scores.relation_calibration.error()), (Some(0.125), None));
    assert_eq!(scores.across_sentences, counts(1, 0, 0));
}

#[test]
fn an_interval_is_wilsons_carried_over_to_f1() {
    // Wilson's interval for 5 of 10 is 0.2366 to 0.7634.
    let [low, high] = counts(5, 2, 3).interval().unwrap();
    assert!((low - 0.3827).abs() < 1e-3 && (high - 0.8658).abs() < 1e-3);
    assert_eq!(Counts::default().interval(), None);
}
