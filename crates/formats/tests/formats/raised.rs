use crate::support::document;

/// Reads text in which `{…}` is raised and `<…>` lowered, in a paper whose citation marks are raised numbers.
fn set(text: &str) -> String {
    let html = text
        .replace('<', "\u{1}")
        .replace('>', "</sub>")
        .replace('\u{1}', "<sub>")
        .replace('{', "<sup>")
        .replace('}', "</sup>");
    let paper = document("a.html", format!("<p>{html}<p>It is known.<sup>1</sup> So is this.<sup>2</sup>"));
    paper.text().slice(paper.blocks()[0].span).into()
}

#[test]
fn exponents_charges_and_mass_numbers_become_superscripts() {
    for (written, expected) in [
        ("2.9 × 10{−5} S cm{-1}", "2.9 × 10⁻⁵ S cm⁻¹"),
        ("10{12} cycles on 5 cm{2}", "10¹² cycles on 5 cm²"),
        ("9 m/s{2} and 2 W m{−1} K{2}", "9 m/s² and 2 W m⁻¹ K²"),
        ("Zr{4+}, SO<4>{2−} and Fe{+3}", "Zr⁴⁺, SO4²⁻ and Fe⁺³"),
        ("by {13}C NMR", "by ¹³C NMR"),
        ("R{2} of sp{3} and 3d{10}", "R² of sp³ and 3d¹⁰"),
        ("(αhν){2} and MPa m{1/2}", "(αhν)² and MPa m^1/2"),
        ("800{o}C on the 2{nd} day", "800°C on the 2nd day"),
    ] {
        assert_eq!(set(written), expected);
    }
}

#[test]
fn a_citation_mark_never_joins_a_formula_or_a_number() {
    for (written, expected) in [
        ("in graphene{2}.", "in graphene [2]."),
        ("TiO<2>{3} and ZnO{12}", "TiO2 [3] and ZnO [12]"),
        ("at 300 K{2} for 12 h{5}", "at 300 K [2] for 12 h [5]"),
        ("in 2010{3}, as known.{4-6, 9}", "in 2010 [3], as known. [4–6,9]"),
        ("5 nm{2,3} or 3 cm{−1,14}", "5 nm [2,3] or 3 cm⁻¹ [14]"),
        ("Li{+12} cells,{[5b, 9]}", "Li⁺ [12] cells, [5b,9]"),
    ] {
        assert_eq!(set(written), expected);
    }
}

#[test]
fn subscripts_are_flat_in_the_text_and_known_to_the_document() {
    let paper = document("a.html", "<p>Steel.<p>42CrMo4 on Al<sub>2</sub>O<sub>3−δ</sub>");
    let lowered: Vec<&str> = paper.lowered().iter().map(|span| paper.text().slice(*span)).collect();
    assert_eq!(lowered, ["2", "3−δ"]);
}
