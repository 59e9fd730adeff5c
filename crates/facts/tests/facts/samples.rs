use longarc_facts::{
    Axis, ColumnRole, FactEdit, FactQuery, Origin, PaperSamples, SampleEdit, TableDraft, TypedValue,
    said::{Card, Share, Sourced, Treatment},
};
use longarc_text::Schema;

use crate::lab::Lab;

const TEXT: &str = "AA6061 was annealed at 540 °C for 20 min. Sample T6 was then aged at 180 °C. \
                    The hardness of T6 is 110 HV. Its grain size is 30 μm. Others found a modulus of 70 GPa [2].";
const LINES: [&str; 6] = [
    "annealed acts_on AA6061",
    "annealed under 540 °C",
    "annealed under 20 min",
    "hardness has_value 110 HV",
    "grain size has_value 30 μm ?0.5",
    "modulus has_value 70 GPa",
];

fn typed(text: &str) -> Sourced {
    Sourced { text: text.into(), source: None }
}

fn shown(lab: &Lab) -> PaperSamples {
    PaperSamples::new(&lab.papers[0].0, &Schema::default(), &lab.papers[0].1)
}

/// With the suggested card confirmed, and T6 derived from it.
fn lab() -> Lab {
    let mut lab = Lab::with(&[(TEXT, &LINES)]);
    let mut first = shown(&lab).cards.remove(0);
    assert!(!first.is_confirmed);
    first.card.composition.push(Share { of: "Mg".into(), amount: typed("0.8–1.2 wt%") });
    lab.edit_samples(SampleEdit::Save { id: Some(first.id.clone()), card: first.card.into() }).unwrap();
    let steps = vec![Treatment { name: typed("ageing"), conditions: vec![typed("180°C")] }];
    let card = Card { name: typed("T6"), parent: Some(first.id), steps, ..Card::default() };
    lab.edit_samples(SampleEdit::Save { id: None, card: card.into() }).unwrap();
    lab
}

/// A sample's cells, as "heading: text".
fn sheet(lab: &Lab, query: &FactQuery) -> Vec<Vec<String>> {
    let sheet = lab.table.sample_sheet(query).unwrap();
    let rows = sheet.rows.iter().map(|row| {
        let cells = sheet
            .headings
            .iter()
            .zip(&row.cells)
            .filter(|(heading, cell)| *heading != "paper" && !cell.text.is_empty());
        cells.map(|(heading, cell)| format!("{heading}: {}", cell.text)).collect()
    });
    rows.collect()
}

#[test]
fn a_derived_sample_has_the_whole_treatment_and_typed_parts_find_their_source() {
    let mut lab = lab();
    let source = shown(&lab).cards[1].card.steps[0].conditions[0].source.unwrap();
    assert_eq!(lab.papers[0].0.document.text().slice(source), "180 °C");

    let owners: Vec<_> =
        lab.all().into_iter().take(3).map(|row| row.sample.map(|it| (it.name, it.is_confirmed))).collect();
    assert_eq!(owners, [Some(("T6".into(), false)), None, None]);
    let aged =
        FactQuery { composition: "Mg above 0.5 wt%".into(), condition: "aged > 400 K".into(), ..FactQuery::default() };
    assert!(sheet(&lab, &aged)[0].contains(&"hardness (HV), unconfirmed: 110 HV".into()));

    let rows = lab.all().into_iter().take(2).map(|row| row.id).collect();
    lab.edit(FactEdit::Assign { rows, sample: Some("T6".into()) });
    let expected = [
        "sample: T6",
        "material: AA6061",
        "hardness (HV): 110 HV",
        "Mg (wt%): 0.8–1.2 wt%",
        "annealing temperature (°C): 540 °C",
        "annealing time (min): 20 min",
        "ageing temperature (°C): 180 °C",
        "step 1: annealed (540 °C, 20 min)",
        "step 2: ageing (180°C)",
        "grain size (μm), unconfirmed: 30 μm",
    ];
    assert_eq!(sheet(&lab, &aged), [expected]);

    let hardness = FactQuery { property: Some(lab.key("hardness")), ..aged };
    for (axis, at) in
        [(Axis::Condition { name: "ageing temperature".into() }, 180.), (Axis::Composition { of: "Mg".into() }, 1.)]
    {
        assert_eq!(lab.table.plot(&hardness, &axis).unwrap().points[0].against.unwrap()[1], at);
    }
}

#[test]
fn a_sample_cannot_lose_or_become_its_parent() {
    let mut lab = lab();
    let first = shown(&lab).cards.remove(0);
    assert!(lab.edit_samples(SampleEdit::Remove { id: first.id.clone() }).unwrap_err().contains("“T6” derives"));
    let card = Card { parent: Some("T6".into()), ..first.card }.into();
    assert!(lab.edit_samples(SampleEdit::Save { id: Some(first.id), card }).unwrap_err().contains("cannot derive"));
}

#[test]
fn a_table_with_merged_headings_becomes_facts() {
    let cells = "Table 2. Strengths (MPa) after ageing\r\n\
                 Alloy\tAgeing time\tStrength\t\tPhase\r\n\
                 \th\tyield\tultimate\t\r\n\
                 A1\t2\t210 ± 5\t260\tmartensite\r\n\
                 \t8\t–\t1,240 [3]\t\r\n\r\n";
    let table = TableDraft::from_clipboard(cells, "").unwrap();
    let roles: Vec<_> = table.columns.iter().map(|column| column.role).collect();
    assert_eq!(roles[..3], [ColumnRole::Sample, ColumnRole::Condition, ColumnRole::Property]);
    let mut lab = Lab::with(&[("Nothing is marked.", &[])]);
    for _ in 0..2 {
        lab.edit_samples(SampleEdit::ReadTable { table: table.clone() }).unwrap();
    }
    let rows = lab
        .all()
        .into_iter()
        .map(|row| (format!("{} {} {} {}", row.material, row.property, row.value, row.conditions[0].1), row.origin));
    let mut rows: Vec<_> = rows.collect();
    rows.sort();
    let expected = [
        ("A1 Phase martensite 2 h", Origin::Measured),
        ("A1 Strength ultimate 1240 MPa 8 h", Origin::Cited),
        ("A1 Strength ultimate 260 MPa 2 h", Origin::Measured),
        ("A1 Strength yield 210 ± 5 MPa 2 h", Origin::Measured),
    ];
    assert_eq!(rows, expected.map(|(words, origin)| (words.to_owned(), origin)));
}

#[test]
fn a_typed_value_needs_a_place_and_is_marked_as_typed() {
    let mut lab = lab();
    let values = vec![TypedValue {
        sample: "T6".into(),
        property: "phase".into(),
        value: "β″".into(),
        conditions: String::new(),
    }];
    let typing = |page| SampleEdit::Type { values: values.clone(), caption: None, page };
    assert!(lab.edit_samples(typing(None)).unwrap_err().contains("Choose the caption or the page"));
    lab.edit_samples(typing(Some(4))).unwrap();
    let row = lab.rows(&FactQuery { value: "β″".into(), ..FactQuery::default() }).remove(0);
    assert_eq!((row.is_typed, row.sources[0].page, row.material.as_str()), (true, Some(4), "AA6061"));

    lab.edit(FactEdit::Fill { row: row.id, column: "batch".into(), text: "7".into() });
    let listing = lab.table.listing(&FactQuery { value: "β″".into(), ..FactQuery::default() }).unwrap();
    let cells: Vec<_> = listing.headings().zip(listing.cells(listing.lines[0])).collect();
    assert!(cells.iter().any(|(heading, cell)| (*heading, cell.number) == ("batch", Some(7.))));
    assert!(cells.iter().any(|(heading, cell)| (*heading, cell.text.as_str()) == ("notes", "entered by hand")));
}

#[test]
fn a_table_with_decimal_commas_gives_the_same_numbers() {
    let cells = "Phase\tAlloy\tStrength（MPa）\nferrite\tA1\t12,25\nbainite\tA2\t1.210,5\n\tA3\t1,240\nMean\t\t408";
    let mut lab = Lab::with(&[("Nothing is marked.", &[])]);
    lab.edit_samples(SampleEdit::ReadTable { table: TableDraft::from_clipboard(cells, "").unwrap() }).unwrap();
    let mut rows = lab.said(FactQuery { value: "> 0 MPa".into(), ..FactQuery::default() });
    rows.sort();
    assert_eq!(rows, ["A1 Strength 12.25 MPa", "A2 Strength 1210.5 MPa", "A3 Strength 1.24 MPa"]);
}

#[test]
fn a_row_may_have_its_own_unit() {
    let cells = "Point\tElement\tO\tSi\tYb2O3\nwhite\tWt%\t24.4\t10.7\t2\n\tAt%\t61\t15.2\t";
    let mut lab = Lab::with(&[("Nothing is marked.", &[])]);
    lab.edit_samples(SampleEdit::ReadTable { table: TableDraft::from_clipboard(cells, "").unwrap() }).unwrap();
    let expected =
        ["O (wt%): 24.4 wt%", "Si (wt%): 10.7 wt%", "Yb2O3 (wt%): 2 wt%", "O (at%): 61 at%", "Si (at%): 15.2 at%"];
    assert_eq!(sheet(&lab, &FactQuery::default())[0][1..], expected);
}

#[test]
fn a_corner_of_the_sheet_says_that_it_is_not_all() {
    let table = lab().table;
    let corner = |size| table.sample_sheet_within(&FactQuery::default(), size).unwrap();
    let shape = |size| (corner(size).rows.len(), corner(size).total, corner(size).is_cut);
    assert_eq!([(9, 99), (1, 99), (9, 3)].map(shape), [(2, 2, false), (1, 2, true), (2, 2, true)]);
    assert_eq!((corner((9, 3)).headings.len(), corner((9, 3)).rows[1].cells.len()), (3, 3));
}
