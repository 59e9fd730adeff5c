use longarc_facts::join;
use longarc_text::{Mention, Text};

use crate::marks;

#[track_caller]
fn check(sentence: &str, lines: &[&str], expected: &[&str]) {
    let (text, marks) = (Text::new(sentence), marks(sentence, lines));
    let words = |mention: Option<&Mention>| mention.map_or("?", |mention| text.slice(mention.span));
    let rows = join(&text, &marks).into_iter().map(|row| {
        let conditions =
            row.conditions.iter().map(|it| it.quantity.as_ref().map_or(" at ?".into(), |it| format!(" at {it}")));
        let conditions: String = conditions.collect();
        format!("{} {} {}{conditions}", words(row.material()), words(row.property()), row.quantity.unwrap())
    });
    assert_eq!(rows.collect::<Vec<_>>(), expected);
}

#[test]
fn two_materials_with_two_values_give_two_rows_however_they_are_marked() {
    let sentence = "A and B reached a hardness of 1 and 2 GPa.";
    let owned = ["A has_property hardness", "B has_property hardness"];
    let apart = ["hardness has_value 1", "hardness has_value 2 GPa"];
    let crossed = ["A reaches 1", "A reaches 2 GPa", "B reaches 1", "B reaches 2 GPa"];
    for lines in [
        [&owned[..], &apart].concat(),
        [&owned[..], &apart, &["A reaches 1", "B reaches 2 GPa"]].concat(),
        [&owned[..], &apart, &["B reaches 2 GPa"]].concat(),
        [&apart[..], &crossed].concat(),
        [&owned[..], &["hardness has_value 1 and 2 GPa"]].concat(),
        vec!["hardness has_value 1 and 2 GPa", "A reaches 1 and 2 GPa", "B reaches 1 and 2 GPa"],
    ] {
        check(sentence, &lines, &["A hardness 1 GPa", "B hardness 2 GPa"]);
    }
}

#[test]
fn a_link_outranks_the_order() {
    let lines = ["hardness has_value 1", "hardness has_value 2 GPa", "B reaches 1", "A reaches 2 GPa"];
    check("A beat B, with a hardness of 1 and 2 GPa.", &lines, &["B hardness 1 GPa", "A hardness 2 GPa"]);
}

#[test]
fn lists_that_do_not_pair_off_get_no_guessed_material() {
    let lines = ["A has_property hardness", "B has_property hardness", "hardness has_value 1, 2 and 3 GPa"];
    let rows = ["? hardness 1 GPa", "? hardness 2 GPa", "? hardness 3 GPa"];
    check("A and B had a hardness of 1, 2 and 3 GPa.", &lines, &rows);
}

#[test]
fn one_value_may_be_shared() {
    let lines = ["A has_property hardness", "B has_property hardness", "hardness has_value 5 GPa"];
    check("A and B had a hardness of 5 GPa.", &lines, &["A hardness 5 GPa", "B hardness 5 GPa"]);
}

#[test]
fn a_condition_is_never_a_row_and_pairs_off_with_its_values() {
    let lines = [
        "A reaches 1 and 2 GPa",
        "temperatures has_value 300 and 400 K",
        "1 and 2 GPa under 300 and 400 K",
        "1 and 2 GPa under 5 h",
    ];
    let rows = ["A ? 1 GPa at 300 K at 5 h", "A ? 2 GPa at 400 K at 5 h"];
    check("A reached 1 and 2 GPa at temperatures of 300 and 400 K after 5 h.", &lines, &rows);
}
