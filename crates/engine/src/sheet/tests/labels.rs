use longarc_text::{Annotated, EntityLabel, Schema};

use super::{FILM, FIRST, HARDNESS, HAS, REACHES, mark, marks, sheet};
use crate::{
    labels,
    sheet::Sheet,
    wire::{
        Edit, SchemaEdit, Settle,
        Status::{Accepted, Rejected, Suggested},
        Template,
    },
};

impl Sheet {
    fn change_labels(&mut self, edit: SchemaEdit) {
        let (_, schema) = labels::edited(&self.schema, edit, &sheet().schema).unwrap();
        self.set_schema(schema.into());
        self.changes(0);
    }

    fn to_train_on(&self) -> Annotated {
        self.example(&Annotated::unmarked("a".into(), self.document.clone()))
    }
}

fn merge(label: &str, into: &str) -> SchemaEdit {
    SchemaEdit::Merge { label: label.into(), into: into.into() }
}

#[test]
fn a_merged_label_brings_its_decisions_and_suggestions_and_takes_them_back() {
    let mut sheet = sheet();
    sheet.apply(Edit::Accept { mark: mark(HAS) });
    sheet.apply(Edit::Reject { mark: mark("porosity:Property") });
    let before = sheet.marks();

    sheet.change_labels(merge("Material", "Form"));
    let merged = [FILM, HAS, REACHES].map(|written| written.replace("Material", "Form"));
    assert_eq!(sheet.statuses(merged.each_ref().map(String::as_str)), [Accepted, Accepted, Suggested].map(Some));
    assert_eq!(sheet.statuses([FILM, HAS]), [None; 2]);
    assert!(sheet.annotated_alone().marks.mentions().all(|mention| mention.label.as_str() != "Material"));

    sheet.change_labels(SchemaEdit::Restore { label: "Material".into() });
    assert_eq!(sheet.marks(), before);
}

#[test]
fn a_mark_that_was_relabelled_between_two_merged_labels_is_right() {
    let mut sheet = sheet();
    sheet.apply(Edit::Relabel { mark: mark(FILM), label: "Form".into() });
    sheet.change_labels(merge("Form", "Material"));
    assert_eq!((sheet.statuses([FILM]), sheet.annotated_alone().rejected), ([Some(Accepted)], vec![]));

    sheet.apply(Edit::Reject { mark: mark(FILM) });
    assert_eq!(sheet.statuses([FILM]), [Some(Rejected)]);
    assert_eq!(sheet.to_train_on().rejected, [mark(FILM), mark("film:Form")]);
}

#[test]
fn a_retired_label_is_hidden_and_not_trained_away() {
    let mut sheet = sheet();
    sheet.apply(Edit::Finish { passage: FIRST, suggestions: Settle::Accept });
    let before = sheet.marks();
    sheet.change_labels(SchemaEdit::Retire { label: "Property".into() });
    assert_eq!(sheet.statuses([FILM, HARDNESS, HAS]), [Some(Accepted), None, None]);
    let coverage = sheet.to_train_on().coverage;
    assert!(coverage.covers(&"Material".into(), FIRST) && !coverage.covers(&"Property".into(), FIRST));

    sheet.change_labels(SchemaEdit::AddEntity { name: "property".into() });
    assert_eq!(sheet.marks(), before);
}

#[test]
fn the_published_template_takes_the_starters_claims_by_their_heads() {
    let mut sheet = sheet();
    let claims = ["film:Material lowers porosity:Property", "had:Process raises hardness:Property"];
    sheet.suggest(&marks(&["had:Process", claims[0], claims[1]]), 0);
    sheet.change_labels(SchemaEdit::UseTemplate { template: Template::ComponentProcessPerformance });
    let shown = ["film:Material has_property porosity:Property", "had:Process process_performance hardness:Property"];
    assert_eq!(sheet.statuses(shown), [Some(Suggested); 2]);
    assert_eq!(sheet.statuses([claims[0], claims[1], REACHES, "12:Value"]), [None; 4]);

    sheet.change_labels(SchemaEdit::UseTemplate { template: Template::Empty });
    assert_eq!((sheet.marks(), sheet.schema.ids().count()), (vec![], 0));
    sheet.change_labels(SchemaEdit::UseTemplate { template: Template::Starter });
    assert_eq!(sheet.marks(), super::sheet().marks());
}

#[test]
fn labels_keep_names_and_keys_apart() {
    let schema = labels::dressed(sheet().schema.as_ref().clone());
    let edited = |edit| labels::edited(&schema, edit, &Schema::default()).map(|(_, schema)| schema);
    assert!(edited(SchemaEdit::AddEntity { name: " material ".into() }).is_err());
    assert!(edited(SchemaEdit::AddRelation { name: " ".into() }).is_err());
    assert!(edited(merge("Material", "Material")).is_err() && edited(merge("Material", "reaches")).is_err());
    let added = edited(SchemaEdit::AddEntity { name: "reaches".into() }).unwrap();
    assert_eq!(added.entities.last().unwrap().id.as_str(), "reaches_2");

    let mut label = schema.entities[0].clone();
    label.custom.key = Some('2');
    let swapped = edited(SchemaEdit::SetEntity { label }).unwrap();
    assert_eq!(swapped.entities.iter().filter_map(|label| label.custom.key).collect::<String>(), "2134");
}

#[test]
fn a_label_is_not_restored_while_another_has_its_name() {
    let edited = |schema: &Schema, edit| labels::edited(schema, edit, schema).map(|(_, schema)| schema);
    let schema = edited(&sheet().schema, SchemaEdit::Retire { label: "Value".into() }).unwrap();
    let label = EntityLabel { name: "value".into(), ..schema.entities[0].clone() };
    let renamed = edited(&schema, SchemaEdit::SetEntity { label }).unwrap();
    let restore = |schema| edited(schema, SchemaEdit::Restore { label: "Value".into() });
    assert!(restore(&schema).is_ok() && restore(&renamed).is_err());
}

#[test]
fn only_a_change_to_its_own_marks_has_a_paper_counted_again() {
    let bears = |edit| {
        let mut sheet = sheet();
        let before = sheet.count(sheet.paper().clone(), 0).bearing;
        sheet.change_labels(edit);
        sheet.count(sheet.paper().clone(), 0).bearing != before
    };
    let mut label = sheet().schema.entity(&"Material".into()).unwrap().clone();
    (label.name, label.custom.colour) = ("Substance".into(), Some(7));
    assert!(!bears(SchemaEdit::SetEntity { label: label.clone() }));
    assert!(!bears(SchemaEdit::AddEntity { name: "Defect".into() }));
    assert!(bears(SchemaEdit::SetEntity { label: EntityLabel { groups: !label.groups, ..label } }));
    assert!(bears(merge("Material", "Value")));
}
