use longarc_facts::{
    FactEdit, FactQuery, Origin, Plan, Standing, View,
    said::{Correction, Said, Topic},
};

use crate::lab::{Lab, one_value_each};

#[test]
fn a_row_gathers_what_hangs_on_its_value() {
    let text = "YSZ coatings, annealed at 900 °C, had a hardness of 12 GPa at 300 K by indentation.";
    let lines = [
        "YSZ has_form coatings",
        "annealed acts_on YSZ",
        "annealed under 900 °C",
        "YSZ has_property hardness",
        "hardness has_value 12 GPa",
        "12 GPa under 300 K",
        "hardness measured_by indentation ?0.7",
    ];
    let lab = Lab::with(&[(text, &lines)]);
    assert_eq!(lab.said(FactQuery::default()), ["YSZ hardness 12 GPa", "annealed acts on YSZ"]);
    let row = lab.all().remove(0);
    assert_eq!((row.form.unwrap(), row.technique.unwrap()), ("coatings".into(), "indentation".into()));
    let conditions = [("temperature", "300 K"), ("annealing temperature", "900 °C")];
    assert_eq!(row.conditions, conditions.map(|(name, text)| (name.into(), text.into())));
    assert_eq!((row.standing, row.confidence), (Standing::PartlyChecked, Some(0.7)));
}

#[test]
fn relations_without_a_value_are_rows_in_any_schema() {
    let lines = ["Ageing raises hardness", "nital etches ferrite", "steel has_property hardness"];
    let lab = Lab::with(&[("Ageing raises the hardness of steel, and nital etches ferrite.", &lines)]);
    let relations = FactQuery { view: Some(View::Relations), ..FactQuery::default() };
    assert_eq!(lab.said(relations), ["Ageing raises hardness", "nital etches ferrite", "steel has property hardness"]);
}

#[test]
fn a_cited_or_calculated_value_is_not_the_papers_measurement() {
    for (text, origin) in [
        ("TiN has a hardness of 20 GPa along [110].", Origin::Measured),
        ("TiN has a hardness of 20 GPa [4,7].", Origin::Cited),
        ("Li et al. found a hardness of 20 GPa in TiN.", Origin::Cited),
        ("The hardness of TiN is 20 GPa (Meyer, 2011).", Origin::Cited),
        ("TiN has a hardness of 20 GPa, which is more than the 18 GPa of earlier films [3].", Origin::Measured),
        ("By the method of [3], we found a hardness of 20 GPa in TiN.", Origin::Measured),
        ("Unlike in the simulation, the measured hardness of TiN is 20 GPa, not as predicted.", Origin::Measured),
        ("DFT gives TiN a hardness of 20 GPa.", Origin::Calculated),
    ] {
        assert_eq!(Lab::with(&[(text, &["hardness has_value 20 GPa"])]).all()[0].origin, origin, "{text}");
    }
}

#[test]
fn repeats_fold_and_those_that_disagree_are_flagged() {
    let text = "TiN has a Hardness of 20 GPa. Its hardness is 20000 MPa. Its hardnesses were about 20.4 GPa. In all, HARD is 2 GPa.";
    let lines = [
        ["TiN reaches 20 GPa ?0.9", "Hardness has_value 20 GPa ?0.9"],
        ["TiN reaches 20000 MPa", "hardness has_value 20000 MPa"],
        ["TiN reaches 20.4 GPa", "hardnesses has_value 20.4 GPa"],
        ["TiN reaches 2 GPa", "HARD has_value 2 GPa"],
    ];
    let mut lab = Lab::with(&[(text, &lines.concat())]);
    let gist = |lab: &Lab| lab.all().iter().map(|row| (row.sources.len(), row.warnings.len())).collect::<Vec<_>>();
    assert_eq!(gist(&lab), [(2, 0), (1, 0), (1, 0)]);
    assert_eq!((lab.all()[0].standing, lab.all()[0].value.as_str()), (Standing::Checked, "20000 MPa"));
    lab.edit(FactEdit::Merge { kept: "Property:hardness".into(), other: "Property:HARD".into() });
    assert_eq!(gist(&lab), [(2, 1), (1, 1), (1, 1)]);
}

#[test]
fn rows_are_accepted_and_rejected_in_place() {
    let mut lab = one_value_each(&[("TiN", "hardness", "20 GPa")]);
    let rows = vec![lab.all().remove(0).id];
    assert_eq!((lab.all()[0].standing, lab.all()[0].confidence), (Standing::Suggested, Some(0.6)));
    lab.edit(FactEdit::Reject { rows: rows.clone() });
    assert!(lab.all().is_empty());
    assert_eq!(lab.rows(&FactQuery { standing: Some(Standing::Rejected), ..FactQuery::default() }).len(), 1);
    lab.edit(FactEdit::Accept { rows });
    assert_eq!((lab.all()[0].standing, lab.all()[0].confidence), (Standing::Checked, None));
}

#[test]
fn a_correction_stands_beside_the_printed_value_and_outlasts_the_model() {
    let mut lab = one_value_each(&[("TiN", "hardness", "20 MPa")]);
    let row = lab.all().remove(0).id;
    let mut correction =
        Correction { value: Some("20 GPa".into()), material: Some("CrN".into()), ..Correction::default() };
    assert!(lab.table.plan(FactEdit::Correct { row: row.clone(), correction: correction.clone() }, None).is_err());
    correction.reason = "A misprint".into();
    lab.edit(FactEdit::Correct { row, correction });

    // The wrong material's link was not accepted, so another model may drop it.
    lab.papers[0].0.marks.relations.retain(|link| link.score.is_none());
    assert_eq!(lab.papers[0].0.marks.relations.len(), 1);
    lab.carry_out(Plan::default());
    assert_eq!(lab.said(FactQuery { value: "> 1 GPa".into(), ..FactQuery::default() }), ["CrN hardness 20 GPa"]);
    assert_eq!((lab.all()[0].printed.as_str(), lab.all()[0].standing), ("20 MPa", Standing::Checked));
}

#[test]
fn a_spot_check_states_an_interval_for_the_model_that_was_judged() {
    let values: Vec<String> = (1..=60).map(|number| format!("{number} GPa")).collect();
    let mut lab = one_value_each(&values.iter().map(|value| ("TiN", "hardness", value.as_str())).collect::<Vec<_>>());
    for turn in 0..50 {
        lab.edit(FactEdit::Judge { row: lab.table.spot_check(None).next.unwrap().id, is_right: turn >= 5 });
    }
    let check = lab.table.spot_check(None);
    let [low, high] = check.interval.unwrap();
    assert_eq!((check.judged, check.wrong, format!("{low:.3} {high:.3}")), (50, 5, "0.043 0.214".into()));
    assert_eq!(lab.table.spot_check(Some(&longarc_text::ContentHash::of("another"))).judged, 0);
}

#[test]
fn what_colleagues_dispute_is_not_checked_until_it_is_settled() {
    let mut lab = Lab::with(&[("TiN has a hardness of 20 MPa.", &["hardness has_value 20 MPa"])]);
    let row = lab.all().remove(0).id;
    let said = |value: &str| Said::Correction(Correction { value: Some(value.into()), ..Correction::default() });
    lab.papers[0].1.said.insert(Topic::Correction(row.anchor.clone()), vec![said("2 GPa"), said("20 GPa")]);
    lab.carry_out(Plan::default());
    assert_eq!(lab.all()[0].standing, Standing::Disputed);
    lab.edit(FactEdit::Accept { rows: vec![row] });
    assert_eq!((lab.all()[0].standing, lab.all()[0].value.as_str()), (Standing::Checked, "2 GPa"));
}
