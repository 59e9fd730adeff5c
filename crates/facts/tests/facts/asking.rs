use longarc_facts::{Axis, Elements, FactEdit, FactQuery, Field};

use crate::lab::{Lab, one_value_each};

fn alloys() -> Lab {
    one_value_each(&[
        ("Ti-6Al-4V", "strength", "950 MPa"),
        ("CoCrFeNiTi", "strength", "1.4 GPa"),
        ("titanium", "strength", "300–400 N/mm2"),
        ("PVC", "strength", "<60 MPa"),
        ("Ti-6Al-4V", "hardness", "36 HRC"),
    ])
}

fn query(change: impl FnOnce(&mut FactQuery)) -> FactQuery {
    let mut query = FactQuery::default();
    change(&mut query);
    query
}

#[test]
fn filters_take_any_unit_and_elements() {
    let lab = alloys();
    let materials = |query| lab.rows(&query).into_iter().map(|row| row.material).collect::<Vec<_>>();
    assert_eq!(materials(query(|it| it.value = "> 0.9 GPa".into())), ["Ti-6Al-4V", "CoCrFeNiTi"]);
    assert_eq!(materials(query(|it| it.value = "50–55 ksi".into())), ["titanium"]);
    assert_eq!(materials(query(|it| it.value = "> 10 MPa".into())).len(), 3);
    assert_eq!(materials(query(|it| it.composition = "has Ti, no Co".into())), ["Ti-6Al-4V", "titanium", "Ti-6Al-4V"]);
    assert_eq!(materials(query(|it| it.search = "HARD ti-6".into())), ["Ti-6Al-4V"]);
    let refusal = lab.table.page(&query(|it| it.composition = "has Xx".into()), 0, 1).unwrap_err();
    assert!(refusal.to_string().contains("“Xx” is no element"));
}

#[test]
fn values_sort_and_group_across_units() {
    let lab = alloys();
    let sorted = query(|it| (it.sort, it.is_descending, it.unit) = (Some(Field::Value), true, "GPa".into()));
    let values: Vec<String> = lab.rows(&sorted).into_iter().map(|row| row.value).collect();
    assert_eq!(values, ["1.4 GPa", "0.95 GPa", "0.3–0.4 GPa", "<0.06 GPa", "36 HRC"]);
    assert_eq!(lab.table.page(&sorted, 1, 1).unwrap().rows[0].value, "0.95 GPa");
    let groups = lab.rows(&query(|it| it.group = Some(Field::Property))).into_iter().filter_map(|row| row.group);
    let groups: Vec<_> = groups.map(|group| (group.name, group.rows, group.values)).collect();
    assert_eq!(groups, [("hardness".into(), 1, None), ("strength".into(), 4, Some("60–1400 MPa, median 650".into()))]);
}

#[test]
fn formulas_and_words_give_their_elements() {
    for (name, elements) in [
        ("La0.6Sr0.4Co0.2Fe0.8O3−δ", "O Fe Co Sr La"),
        ("42CrMo4 steel", "Cr Fe Mo"),
        ("Pt/C", "C Pt"),
        ("CO2", "C O"),
        ("Co-free Ni3(Al,Ti)", "Al Ti Ni"),
        ("yttria-stabilised zirconia", "O Y Zr"),
        ("WC", "C W"),
        ("PVC", ""),
        ("YBCO", ""),
        ("S355", ""),
        ("sample B", ""),
    ] {
        assert_eq!(Elements::of(name).symbols().join(" "), elements, "{name}");
    }
}

#[test]
fn names_come_together_by_spelling_and_by_merging_but_local_ones_stay_apart() {
    let mut lab = one_value_each(&[
        ("YSZ", "UTS", "1 MPa"),
        ("YSZ", "tensile strength", "2 MPa"),
        ("yttria-stabilised zirconia", "Tensile strengths", "3 MPa"),
        ("Yttria stabilized zirconia", "tensile strength", "4 MPa"),
        ("sample A", "tensile strength", "5 MPa"),
        ("sample A", "tensile strength", "6 MPa"),
    ]);
    let counts = |lab: &Lab| {
        let page = lab.table.page(&FactQuery::default(), 0, 0).unwrap();
        [page.materials, page.properties].map(|facets| facets.iter().map(|facet| facet.count).collect::<Vec<_>>())
    };
    assert_eq!(counts(&lab), [vec![2, 2, 1, 1], vec![5, 1]]);
    let hints = lab.table.name_hints(9).into_iter().map(|hint| (hint.kept.key.to_string(), hint.other.key.to_string()));
    let hints: Vec<_> = hints.collect();
    for (kept, other) in hints.clone() {
        lab.edit(FactEdit::Merge { kept, other });
    }
    assert_eq!(counts(&lab), [vec![4, 1, 1], vec![6]]);
    assert_eq!(lab.rows(&query(|it| it.composition = "Zr".into())).len(), 4);

    let (kept, other) = hints[0].clone();
    lab.edit(FactEdit::Separate { kept, other });
    assert_eq!((counts(&lab)[1].len(), lab.table.name_hints(9).len()), (2, 0));
}

#[test]
fn a_plot_converts_its_points_and_flags_a_unit_slip() {
    let values = ["20 GPa", "22 GPa", "18000 MPa", "25 GPa", "21 MPa", "60 HRC"];
    let lab = one_value_each(&values.map(|value| ("TiN", "hardness", value)));
    let plot = lab.table.plot(&query(|it| it.property = Some(lab.key("hardness"))), &Axis::Material).unwrap();
    assert_eq!((plot.unit.as_str(), plot.left_out), ("GPa", 1));
    assert_eq!(plot.points.iter().map(|point| point.value[1]).collect::<Vec<_>>(), [20., 22., 18., 25., 0.021]);
    let outliers: Vec<_> = plot.points.iter().filter_map(|point| point.outlier.as_deref()).collect();
    assert_eq!(outliers, ["952 times below the median. Is its unit right?"]);
}

#[test]
fn a_property_is_plotted_against_a_condition_or_another_property() {
    let text = "TiN has a hardness of 20 and 15 GPa at 300 and 900 K, and a density of 5.4 g/cm3.";
    let lines = [
        "TiN reaches 20 and 15 GPa",
        "hardness has_value 20 and 15 GPa",
        "20 and 15 GPa under 300 and 900 K",
        "TiN reaches 5.4 g/cm3",
        "density has_value 5.4 g/cm3",
    ];
    let lab = Lab::with(&[(text, &lines)]);
    let hardness = query(|it| it.property = Some(lab.key("hardness")));
    let plots = lab.table.plot(&hardness, &Axis::Material).unwrap().axes.into_iter().skip(1).map(|(axis, _)| {
        let plot = lab.table.plot(&hardness, &axis).unwrap();
        (plot.against, plot.points.iter().map(|point| (point.against.unwrap()[1], point.value[1])).collect())
    });
    let expected =
        [("temperature (K)", vec![(300., 20.), (900., 15.)]), ("density (g cm⁻³)", vec![(5.4, 20.), (5.4, 15.)])];
    assert_eq!(plots.collect::<Vec<_>>(), expected.map(|(name, points)| (name.to_owned(), points)));
    assert_eq!(lab.said(query(|it| it.condition = "600–700 °C".into())), ["TiN hardness 15 GPa"]);
}

#[test]
fn the_graph_puts_what_raises_or_lowers_first() {
    let lab = Lab::with(&[
        ("The hardness of steel rose on ageing.", &["steel has_property hardness", "ageing raises hardness"]),
        ("Aging raised the hardness of steel.", &["steel has_property hardness", "Aging raises hardness"]),
        ("Welding cut the hardness of steel.", &["steel has_property hardness", "Welding lowers hardness ?0.5"]),
    ]);
    let found = lab.table.neighbours(&FactQuery::default(), &lab.key("hardness"), 2).unwrap();
    let edges: Vec<_> = found.edges.iter().map(|edge| (edge.name.as_str(), edge.papers, edge.is_checked)).collect();
    assert_eq!((edges, found.total), (vec![("raises", 2, true), ("lowers", 1, false)], 3));
    assert_eq!(lab.rows(&query(|it| it.between = Some((lab.key("ageing"), lab.key("hardness"))))).len(), 2);
}
