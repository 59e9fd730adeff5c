use crate::Shell;

/// A material's name is whatever a paper prints.
fn corpus(materials: &[&str]) -> String {
    let line = |material: &&str| {
        let (text, end) = (format!("{material} has a density of 2 × 10¹⁸ cm⁻³."), material.chars().count());
        let entity =
            |id: &str, start: usize, end: usize| serde_json::json!({"id": id, "label": id, "start": start, "end": end});
        let entities =
            [entity("Material", 0, end), entity("Property", end + 7, end + 14), entity("Value", end + 18, end + 31)];
        let relations = [("Material", "reaches"), ("Property", "has_value")];
        let relations =
            relations.map(|(head, label)| serde_json::json!({"head": head, "label": label, "tail": "Value"}));
        format!("{}\n", serde_json::json!({"text": text, "entities": entities, "relations": relations}))
    };
    materials.iter().map(line).collect()
}

#[test]
fn numbers_are_numbers_and_text_stays_text() {
    let shell = Shell::with(&[("corpus.jsonl", &corpus(&["=1+1", "a;=2", "3-4", "MAR1", "<b>TiN</b>"]))]);
    shell.succeed("import p.longarc corpus.jsonl");
    let csv = shell.succeed("export p.longarc --to csv");
    assert!(csv.starts_with("\u{feff}status,material,form,property,qualifier,value,up to,±,unit,as printed,"), "{csv}");
    for material in ["'=1+1", "a; =2", "'3-4", "'MAR1", "<b>TiN</b>"] {
        assert!(csv.contains(&format!("\r\nchecked,{material},,density,,2E18,,,cm⁻³,2 × 10¹⁸ cm⁻³,")), "{csv}");
    }
    shell.succeed("convert corpus.jsonl -o facts.html");
    let report = String::from_utf8(shell.read("facts.html")).unwrap();
    assert!(report.contains("&lt;b&gt;TiN") && !report.contains("<b>") && report.matches("<svg").count() == 5);
    shell.fail("convert corpus.jsonl --to samples", "Samples are confirmed in a project");
}

#[test]
fn a_models_rows_say_that_they_are_suggested() {
    let shell = Shell::with(&[("a.txt", "The YSZ coating has a thermal conductivity of 1.1 W/mK.")]);
    let extracted = shell.succeed("extract a.txt --to csv");
    assert!(extracted.contains(",1.1,,,W m⁻¹ K⁻¹,"), "{extracted}");
    assert!(extracted.lines().skip(1).all(|row| row.starts_with("suggested,")));
    shell.succeed("import p.longarc a.txt");
    assert_eq!(shell.succeed("export p.longarc --to csv").lines().count(), 1);
    assert_eq!(shell.succeed("export p.longarc --to csv --suggestions"), extracted);
}
