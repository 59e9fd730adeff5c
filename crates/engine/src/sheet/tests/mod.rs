mod corrections;
mod entities;
mod labels;

use std::collections::BTreeMap;

use longarc_store::log::{State, Subject, Value};
use longarc_text::{
    About, Annotated, Block, BlockKind, Document, Mark, Marks, Mention, Relation, Schema, Scored, Span, Text,
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

use super::{Sheet, ends_of};
use crate::wire::{
    Edit, Settle,
    Status::{self, Accepted, Conflict, Rejected, Suggested},
};

const TEXT: &str = "The α-YSZ film had a hardness of 12 GPa.\n\nIts porosity was low.";
const FIRST: Span = Span::new(0, 40);
const SECOND: Span = Span::new(42, 63);

fn mention(words: &str, label: &str) -> Mention {
    let start = TEXT[..TEXT.find(words).unwrap()].chars().count();
    Mention { span: Span::new(start, start + words.chars().count()), label: label.into() }
}

/// `film:Material`, or `film:Material has_property hardness:Property`.
fn mark(written: &str) -> Mark {
    let end = |written: &str| written.split_once(':').map(|(words, label)| mention(words, label)).unwrap();
    match written.split(' ').collect::<Vec<_>>()[..] {
        [head, label, tail] => Mark::Relation(Relation { head: end(head), tail: end(tail), label: label.into() }),
        _ => Mark::Mention(end(written)),
    }
}

const FILM: &str = "film:Material";
const HARDNESS: &str = "hardness:Property";
const HAS: &str = "film:Material has_property hardness:Property";
const REACHES: &str = "film:Material reaches 12:Value";
const FAR: &str = "film:Material has_property porosity:Property";
const SUGGESTED: [&str; 7] = [FILM, HARDNESS, "12:Value", "porosity:Property", HAS, REACHES, FAR];

fn marks(written: &[&str]) -> Marks {
    let mut marks = Marks::default();
    for mark in written.iter().map(|written| mark(written)) {
        match mark {
            Mark::Mention(mark) => marks.mentions.push(Scored { mark, score: Some(0.9) }),
            Mark::Relation(mark) => marks.relations.push(Scored { mark, score: Some(0.8) }),
        }
    }
    marks
}

fn sheet_with(log: State, suggested: &[&str]) -> Sheet {
    let blocks = [FIRST, SECOND].map(|span| Block { span, kind: BlockKind::Paragraph }).into();
    let document = Document::new(Text::new(TEXT), blocks, Vec::new(), About::default()).unwrap();
    let mut schema = Schema::default();
    schema.extend_to(&marks(&SUGGESTED));
    schema.extend_to(&marks(&["film:Form", "film:Form has_property hardness:Property"]));
    Sheet::new(document.hash(), document.into(), schema.into(), log, &marks(suggested))
}

fn sheet() -> Sheet {
    sheet_with(State::new(), &SUGGESTED)
}

impl Sheet {
    fn said_by(&self, edit: Edit) -> crate::Result<State> {
        Ok(self.plan(edit)?.sets.into_iter().map(|(subject, value)| (subject, value.into_iter().collect())).collect())
    }

    fn apply(&mut self, edit: Edit) {
        self.hear(self.said_by(edit).unwrap());
        self.changes(0);
    }

    fn statuses<const N: usize>(&self, written: [&str; N]) -> [Option<Status>; N] {
        written.map(|written| self.shown.get(&mark(written)).map(|(status, _)| *status))
    }

    fn annotated_alone(&self) -> Annotated {
        self.annotated(&Annotated::unmarked("a".into(), self.document.clone()))
    }
}

/// The open suggestions, as the list of papers counts them.
fn counted(sheet: &Sheet) -> usize {
    sheet.count(sheet.paper().clone(), 0).suggested(&[])
}

#[test]
fn accepting_a_relation_accepts_its_ends() {
    let mut sheet = sheet();
    sheet.apply(Edit::Accept { mark: mark(HAS) });
    assert_eq!(sheet.statuses([HAS, FILM, HARDNESS, REACHES]), [Accepted, Accepted, Accepted, Suggested].map(Some));
    assert_eq!(counted(&sheet), 4);
}

#[test]
fn rejecting_a_mention_takes_its_arcs() {
    let mut sheet = sheet();
    sheet.apply(Edit::Accept { mark: mark(HAS) });
    sheet.apply(Edit::Reject { mark: mark(FILM) });
    assert_eq!(sheet.statuses([FILM, HAS, REACHES, HARDNESS]), [Some(Rejected), None, None, Some(Accepted)]);
    assert_eq!(sheet.annotated_alone().marks.relations, []);
}

#[test]
fn a_deleted_mark_does_not_come_back() {
    let mut sheet = sheet();
    sheet.apply(Edit::Add { mark: mark("low:Value") });
    sheet.apply(Edit::Delete { mark: mark("low:Value") });
    sheet.apply(Edit::Delete { mark: mark(FILM) });
    assert_eq!(sheet.statuses(["low:Value", FILM]), [None, Some(Rejected)]);
    sheet.apply(Edit::Delete { mark: mark(FILM) });
    assert_eq!(sheet.statuses([FILM, HAS]), [Some(Suggested); 2]);
}

#[test]
fn relabelling_keeps_the_arcs_that_the_schema_allows_as_they_were() {
    let mut sheet = sheet();
    sheet.apply(Edit::Accept { mark: mark(HAS) });
    sheet.apply(Edit::Accept { mark: mark(REACHES) });
    sheet.apply(Edit::Relabel { mark: mark(FILM), label: "Form".into() });
    assert_eq!(sheet.statuses([FILM, "film:Form", HAS]), [Some(Rejected), Some(Accepted), None]);
    let moved = [HAS, FAR, REACHES].map(|arc| arc.replace("Material", "Form"));
    assert_eq!(sheet.statuses(moved.each_ref().map(String::as_str)), [Some(Accepted), Some(Suggested), None]);
}

#[test]
fn an_added_span_snaps_to_words() {
    let add = |span| sheet().plan(Edit::Add { mark: Mark::Mention(Mention { span, label: "Value".into() }) });
    let made = |words| add(mention(words, "Value").span).unwrap().made;
    assert_eq!(made("2 G"), Some(Mark::Mention(mention("12 GPa", "Value"))));
    assert_eq!(made("\n\nIts poro"), Some(Mark::Mention(mention("Its porosity", "Value"))));
    for span in [Span::new(3, 4), Span::new(1, 1), Span::new(9, 2), Span::new(30, 50), Span::new(90, 99)] {
        assert!(add(span).is_err(), "{span:?}");
    }
}

#[test]
fn a_relation_needs_marked_ends_that_the_schema_allows() {
    let refusal = |written| sheet().plan(Edit::Add { mark: mark(written) }).err().unwrap().to_string();
    assert_eq!(refusal("film:Material reaches hardness:Property"), "“reaches” cannot lead from Material to Property.");
    assert!(refusal("film:Material reaches low:Value").contains("must be marked"));
    assert!(refusal("film:Colour").contains("no label"));
}

#[test]
fn finishing_settles_a_passage_but_not_an_arc_that_leaves_it() {
    let mut sheet = sheet();
    sheet.apply(Edit::Finish { passage: FIRST, suggestions: Settle::Accept });
    assert_eq!(sheet.statuses([HAS, FAR, "porosity:Property"]), [Accepted, Suggested, Suggested].map(Some));
    sheet.apply(Edit::Finish { passage: SECOND, suggestions: Settle::Reject });
    assert_eq!(sheet.statuses([FAR, "porosity:Property"]), [None, Some(Rejected)]);
    assert_eq!(sheet.annotated_alone().coverage.annotated(), [FIRST, SECOND]);

    sheet.suggest(&marks(&["low:Value"]), 0);
    assert_eq!(sheet.changes(0).marks, []);
    sheet.apply(Edit::Reopen { passage: SECOND });
    assert_eq!((sheet.statuses(["low:Value"]), sheet.finished()), ([Some(Suggested)], vec![FIRST]));
}

#[test]
fn a_passage_is_finished_only_for_the_labels_of_its_day() {
    let finished = Value::Finished(["Material".into()].into());
    let sheet = sheet_with([(Subject::Passage(sheet().paper, FIRST), vec![finished])].into(), &SUGGESTED);
    assert_eq!(sheet.statuses([FILM, HARDNESS]), [None, Some(Suggested)]);
    let coverage = sheet.annotated_alone().coverage;
    assert!(coverage.covers(&"Material".into(), FIRST) && !coverage.covers(&"Property".into(), FIRST));
}

#[test]
fn a_conflict_trains_nothing_even_in_a_finished_passage() {
    let mut sheet = sheet();
    sheet.apply(Edit::Finish { passage: FIRST, suggestions: Settle::Accept });
    sheet.hear([(Subject::Mark(sheet.paper.clone(), mark(HARDNESS)), vec![Value::Accepted, Value::Rejected])].into());
    sheet.changes(0);
    assert_eq!(sheet.statuses([HARDNESS, HAS]), [Some(Conflict); 2]);

    let Annotated { marks, rejected, coverage, .. } = sheet.annotated_alone();
    let hardness = mention("hardness", "Property");
    assert!(rejected.is_empty() && marks.mentions().all(|mention| *mention != hardness));
    assert!(
        !coverage.covers(&"Property".into(), hardness.span) && !coverage.covers(&"has_property".into(), hardness.span)
    );
    assert!(coverage.covers(&"Material".into(), hardness.span));
}

#[test]
fn old_suggestions_stay_until_the_new_reading_passes_them() {
    let mut sheet = sheet();
    sheet.begin_reading();
    sheet.suggest(&marks(&[FILM]), FIRST.end);
    sheet.changes(0);
    assert_eq!(sheet.statuses([FILM, HARDNESS, HAS, FAR]), [Some(Suggested), None, None, Some(Suggested)]);
    sheet.suggest(&Marks::default(), SECOND.end);
    sheet.changes(0);
    assert_eq!(counted(&sheet), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_changes_add_up_to_a_sheet_made_afresh(moves in vec((0..11, any::<Index>(), any::<Index>()), 1..30)) {
        let (mut sheet, mut log, mut suggested) = (sheet(), State::new(), &SUGGESTED[..]);
        let mut window: BTreeMap<Mark, _> = sheet.marks().into_iter().map(|shown| (shown.mark.clone(), shown)).collect();
        for (kind, one, other) in moves {
            let marks: Vec<Mark> = window.keys().cloned().chain([mark(FILM)]).collect();
            let (mark, passage) = (one.get(&marks).clone(), *one.get(&[FIRST, SECOND]));
            let edit = match kind {
                0 => Edit::Accept { mark },
                1 => Edit::Reject { mark },
                2 => Edit::Delete { mark },
                3 | 4 => Edit::Relabel { mark, label: (*other.get(&["Form", "Material", "Property"])).into() },
                5 => Edit::Finish { passage, suggestions: *other.get(&[Settle::Accept, Settle::Reject]) },
                6 => Edit::Reopen { passage },
                7 => Edit::Add { mark },
                8 | 9 => {
                    let mention = ends_of(&mark).next().unwrap().clone();
                    let span = *other.get(&["film", "YSZ film", "film had"].map(|it| self::mention(it, "").span));
                    Edit::Resize { mention, span }
                }
                _ => {
                    suggested = &SUGGESTED[..other.index(SUGGESTED.len() + 1)];
                    sheet.begin_reading();
                    sheet.suggest(&self::marks(suggested), usize::MAX);
                    Edit::Accept { mark }
                }
            };
            let said = sheet.said_by(edit).unwrap_or_default();
            log.extend(said.clone());
            sheet.hear(said);
            let changes = sheet.changes(0);
            window.retain(|mark, _| !changes.removed.contains(mark));
            window.extend(changes.marks.into_iter().map(|shown| (shown.mark.clone(), shown)));

            let afresh = sheet_with(log.clone(), suggested);
            prop_assert_eq!(window.values().cloned().collect::<Vec<_>>(), afresh.marks());
            prop_assert_eq!(counted(&sheet), counted(&afresh));
            for (mark, shown) in window.iter().filter(|(mark, _)| matches!(mark, Mark::Relation(_))) {
                prop_assert_ne!(shown.status, Conflict);
                for end in ends_of(mark) {
                    prop_assert_ne!(window[&Mark::Mention(end.clone())].status, Rejected);
                }
            }
        }
    }
}
