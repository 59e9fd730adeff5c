use longarc_text::{Mark, Reason, Scored, Span};

use super::{FAR, FILM, HARDNESS, HAS, REACHES, mark, marks, mention, sheet};
use crate::wire::{
    Edit, Note,
    Status::{Accepted, Rejected, Suggested},
};

#[test]
fn moving_an_edge_keeps_arcs_and_notes_as_they_were() {
    let mut sheet = sheet();
    let (old, new) = (mention("film", "Material"), mention("α-YSZ film", "Material"));
    sheet.apply(Edit::Accept { mark: mark(HAS) });
    sheet.apply(Edit::Note { spans: vec![old.span], text: " Which phase? ".into() });
    sheet.apply(Edit::Resize { mention: old, span: Span::new(new.span.start - 1, new.span.end) });

    let moved = |written| match mark(written) {
        Mark::Relation(mut arc) => {
            arc.head = new.clone();
            sheet.shown_status(&Mark::Relation(arc))
        }
        Mark::Mention(_) => sheet.shown_status(&Mark::Mention(new.clone())),
    };
    assert_eq!([FILM, HAS, REACHES, FAR].map(moved), [Accepted, Accepted, Suggested, Suggested].map(Some));
    assert_eq!(sheet.statuses([FILM, HAS, REACHES]), [Some(Rejected), None, None]);
    assert_eq!(sheet.notes(), [Note { spans: vec![new.span], text: "Which phase?".into() }]);
}

#[test]
fn an_exact_mark_may_end_inside_a_word() {
    let mut sheet = sheet();
    sheet.apply(Edit::AddExactly { mention: mention("YS", "Material") });
    assert_eq!(sheet.statuses(["YS:Material"]), [Some(Accepted)]);
    assert!(sheet.plan(Edit::AddExactly { mention: mention("GPa.\n\nIts", "Value") }).is_err());
}

#[test]
fn a_relation_flips_only_as_the_schema_allows() {
    let flip = |written| match mark(written) {
        Mark::Relation(relation) => Edit::Flip { relation },
        Mark::Mention(_) => unreachable!(),
    };
    let mut sheet = sheet();
    assert!(sheet.plan(flip(HAS)).is_err());

    let back = "hardness:Property describes film:Material";
    let mut schema = sheet.schema.as_ref().clone();
    schema.extend_to(&marks(&[FILM, HARDNESS, back]));
    sheet.set_schema(schema.into());
    sheet.apply(flip(HAS));
    assert_eq!(sheet.statuses([HAS, back]), [Rejected, Accepted].map(Some));
}

#[test]
fn an_arc_keeps_its_reasons_when_an_end_moves_and_offers_only_what_the_schema_allows() {
    let arc = |written| match mark(written) {
        Mark::Relation(relation) => relation,
        Mark::Mention(_) => unreachable!(),
    };
    let mut suggested = marks(&[FILM, HARDNESS, HAS, "film:Material raises hardness:Property"]);
    let mut sheet = sheet();
    let mut schema = sheet.schema.as_ref().clone();
    schema.extend_to(&suggested);
    let runner_up = Some(Scored { mark: "raises".into(), score: Some(0.3) });
    let pairs = vec![Scored { mark: arc(FAR), score: Some(0.2) }];
    suggested.reasons.push(Reason { relation: arc(HAS), runner_up, pairs });
    sheet.suggest(&suggested, 0);
    assert_eq!(sheet.background(&mark(HAS)).runner_up, None);

    sheet.set_schema(schema.into());
    sheet.apply(Edit::Resize { mention: mention("film", "Material"), span: mention("fil", "").span });
    let background = sheet.background(&mark("fil:Material has_property hardness:Property"));
    assert_eq!(background.runner_up, Some(("raises".into(), 0.3)));
    assert_eq!(background.other_pairs, [(arc(FAR), 0.2)]);
}
